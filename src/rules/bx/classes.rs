//! Choosing a class, thieves' skills, and turning the undead.

use std::cmp::Reverse;
use std::sync::Arc;

use super::{Bx, abilities};
use crate::content::{Ability, Class, HitDice, Scores, Skill};
use crate::names::Keyword;
use crate::random::Source;
use crate::rules::check::{Check, Goal, roll_under};
use crate::rules::classes::{Classes, Turning};
use crate::rules::throw::Rolled;

impl Classes for Bx {
    /// Those that the scores allow. First come the classes open to anyone, by prime requisite and then by hit die.
    fn classes_for(&self, mut classes: Vec<Arc<Class>>, scores: Scores) -> Vec<Arc<Class>> {
        classes.retain(|class| class.unmet_requirement(scores).is_none());
        classes.sort_by_key(|class| {
            Reverse((
                class.requires.is_empty(),
                class.prime.first().map(|&prime| scores[prime]),
                class.hit_die,
            ))
        });
        classes
    }

    /// The scores that may be lowered to raise a prime requisite, each with the most points that it can yield.
    fn tradable(&self, class: &Class, scores: Scores) -> Vec<(Ability, i8)> {
        let spare = [Ability::Str, Ability::Int, Ability::Wis]
            .into_iter()
            .filter(|ability| !class.prime.contains(ability) && !class.keeps.contains(ability));
        spare
            .map(move |ability| (ability, (scores[ability] - 9) / 2))
            .filter(|&(_, points)| points > 0)
            .collect()
    }

    /// Each point costs two. Points that would take `raised` past 18 are not traded.
    fn traded(
        &self,
        mut scores: Scores,
        raised: Ability,
        points_from: &dyn Fn(Ability) -> i8,
    ) -> Scores {
        for &ability in Ability::ALL {
            let points = points_from(ability).min(18 - scores[raised]);
            scores[ability] -= 2 * points;
            scores[raised] += points;
        }
        scores
    }

    fn extra_languages(&self, scores: Scores) -> u8 {
        abilities::band(scores[Ability::Int]).languages
    }

    fn skill_check(
        &self,
        skill: Skill,
        chance: u8,
        modifier: i32,
        dice: &mut dyn Source,
    ) -> Rolled<Check> {
        let check = roll_under(
            (1, if skill == Skill::Hear { 6 } else { 100 }),
            chance.into(),
            modifier,
            dice,
        )?;
        Ok(if skill == Skill::Pockets { check.with_naturals(0, 100) } else { check })
    }

    /// A failed theft is noticed on more than twice the chance.
    fn theft_is_noticed(&self, check: &Check) -> bool {
        matches!(check.goal, Goal::AtMost(chance) if check.throw.total() > chance.saturating_add(check.terms.sum()).saturating_mul(2))
    }

    /// Bonuses are ignored, and asterisks matter only at 2 HD.
    fn turning(&self, level: u8, undead: HitDice) -> Turning {
        let column = match (undead.count, undead.stars) {
            (..=1, _) => 0,
            (2, 0) => 1,
            (count @ 2..=9, _) => i32::from(count.min(7)),
            (10.., _) => return Turning::Impossible,
        };
        match i32::from(level) - 1 - column {
            ..-2 => Turning::Impossible,
            lead @ -2..=0 => Turning::On(7 - 2 * lead),
            1..=2 => Turning::Certain,
            3.. => Turning::Destroys,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Turning::{Certain, Destroys, Impossible as No, On};
    use super::*;

    #[test]
    fn the_turning_table() {
        let row = |level| {
            ["1", "2", "2*", "3*", "4", "5+1", "6", "9", "10"]
                .map(|dice| Bx.turning(level, dice.parse().unwrap()))
        };
        assert_eq!(row(1), [On(7), On(9), On(11), No, No, No, No, No, No]);
        assert_eq!(
            row(6),
            [Destroys, Destroys, Destroys, Certain, Certain, On(7), On(9), On(11), No]
        );
        assert_eq!(row(11)[7], Destroys);
    }
}
