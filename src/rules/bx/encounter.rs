//! Meeting monsters: their hit points, reaction and morale, turning them, and getting away.

use serde::{Deserialize, Serialize};

use super::abilities;
use crate::content::{Ability, HitDice, Monster, Talent};
use crate::names::keywords;
use crate::random::Source;
use crate::rules::creature::Creature;
use crate::rules::throw::{Rolled, Throw};

/// A morale score that never checks, and one that never fights.
pub(crate) const FEARLESS: u8 = 12;
pub(crate) const CRAVEN: u8 = 2;
/// Rounds of running that exhaust.
pub(crate) const STAMINA: u32 = 30;

/// To be raised to 1.
pub(crate) fn hit_points(monster: &Monster, dice: &mut dyn Source) -> Rolled<Throw> {
    let HitDice { count, half, modifier, .. } = monster.hd;
    Ok(match monster.hp {
        Some(fixed) => Throw::fixed(fixed.into()),
        None if half => Throw::roll(1, 4, dice)?.plus(modifier.into()),
        None => Throw::roll(count.into(), 8, dice)?.plus(modifier.into()),
    })
}

pub(crate) fn initiative_modifier(creature: &Creature) -> i32 {
    let talents = creature.sheet().into_iter().flat_map(|sheet| sheet.talents());
    let talent: i32 = talents
        .map(|talent| if let Talent::InitiativeBonus(bonus) = talent { bonus.into() } else { 0 })
        .sum();
    creature
        .overrides
        .initiative
        .map_or(abilities::of(creature, Ability::Dex).lesser + talent, i32::from)
}

keywords! {
    pub(crate) enum Reaction {
        Attacks = "attacks",
        Hostile = "hostile",
        Unfriendly = "unfriendly",
        Uncertain = "uncertain",
        Unsure = "unsure",
        Indifferent = "indifferent",
        Talkative = "talkative",
        Friendly = "friendly",
        Helpful = "helpful",
    }
}

keywords! {
    /// What calls for a morale check.
    pub(crate) enum MoraleTrigger {
        FirstDeath = "first_death",
        HalfDown = "half_down",
        HalfHitPoints = "half_hit_points",
    }
}

pub(crate) const REACTIONS: [Reaction; 5] = [
    Reaction::Attacks,
    Reaction::Hostile,
    Reaction::Uncertain,
    Reaction::Indifferent,
    Reaction::Friendly,
];

/// Which of the five rows a 2d6 total falls in.
pub(crate) fn reaction_row(total: i32) -> usize {
    [2, 5, 8, 11].into_iter().filter(|&end| total > end).count()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Turning {
    Impossible,
    On(i32),
    Certain,
    Destroys,
}

/// Bonuses are ignored, and asterisks matter only at 2 HD.
pub(crate) fn turning(level: u8, undead: HitDice) -> Turning {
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

/// Takes the weakest first, while their Hit Dice fit. Less than one counts as one.
pub(crate) fn within_hit_dice<T>(mut candidates: Vec<(T, u8)>, mut budget: i32) -> Vec<T> {
    candidates.sort_by_key(|&(_, dice)| dice);
    let fits = |(_, dice): &(T, u8)| {
        budget -= i32::from(*dice).max(1);
        budget >= 0
    };
    candidates.into_iter().take_while(fits).map(|(candidate, _)| candidate).collect()
}

/// The chance in 100 of slipping away in the wilderness. Each side is its number and its speed.
pub(crate) fn evasion_chance(
    (fleeing, own_speed): (usize, u32),
    (pursuers, their_speed): (usize, u32),
) -> i32 {
    let (ends, chances) = match fleeing {
        ..=4 => ([1, 3], [50, 70, 90]),
        5..=12 => ([3, 8], [35, 50, 70]),
        13..=24 => ([6, 16], [25, 35, 50]),
        25.. => ([10, 30], [10, 25, 35]),
    };
    let pace =
        25 * (i32::from(own_speed >= their_speed * 2) - i32::from(their_speed >= own_speed * 2));
    (chances[ends.into_iter().filter(|&end| pursuers > end).count()] + pace).max(5)
}

#[cfg(test)]
mod tests {
    use super::Turning::{Certain, Destroys, Impossible, On};
    use super::*;

    #[test]
    fn the_turning_table() {
        let row = |level| {
            ["1", "2", "2*", "3*", "4", "5+1", "6", "9", "10"]
                .map(|dice| turning(level, dice.parse().unwrap()))
        };
        assert_eq!(
            row(1),
            [
                On(7),
                On(9),
                On(11),
                Impossible,
                Impossible,
                Impossible,
                Impossible,
                Impossible,
                Impossible
            ]
        );
        assert_eq!(
            row(6),
            [Destroys, Destroys, Destroys, Certain, Certain, On(7), On(9), On(11), Impossible]
        );
        assert_eq!(row(11)[7], Destroys);
    }

    #[test]
    fn few_slip_away_from_many() {
        assert_eq!(evasion_chance((4, 90), (4, 90)), 90);
        assert_eq!(evasion_chance((5, 60), (3, 120)), 10);
        assert_eq!(evasion_chance((30, 30), (1, 120)), 5);
    }
}
