//! Any d20 game in the manner of the fifth edition. It has no classes.

use std::ops::RangeInclusive;

use super::creature::Creature;
use super::recipe::{CreationRolls, Made, Recipe};
use super::sheet::Sheet;
use super::throw::{Rolled, Throw};
use super::{Flag, Game, Ruleset};
use crate::content::Ability::{self, Cha, Con, Dex, Int, Str, Wis};
use crate::random::Source;

const ROLLING_ORDER: [Ability; 6] = [Str, Dex, Con, Int, Wis, Cha];
/// With no class to say otherwise, everyone has the middling hit die.
const HIT_DIE: i32 = 8;

pub(super) struct Fifth;

fn modifier(score: i8) -> i32 {
    (i32::from(score) - 10).div_euclid(2)
}

impl Game for Fifth {
    fn title(&self) -> &'static str {
        "5e"
    }

    fn flags(&self) -> &'static [Flag] {
        &[]
    }

    fn score_range(&self) -> RangeInclusive<i8> {
        1..=30
    }

    fn roll_character(&self, recipe: &Recipe, _: &Ruleset, dice: &mut dyn Source) -> Rolled<Made> {
        let mut rolls = CreationRolls::default();
        let mut sheet = Sheet { level: recipe.level().unwrap_or(1), ..Sheet::default() };
        for ability in ROLLING_ORDER {
            sheet.scores[ability] = match recipe.score(ability) {
                Some(score) => score,
                None => {
                    let throw = Throw::roll(4, 6, dice)?;
                    let lowest =
                        throw.faces.iter().map(|face| face.value as i32).min().unwrap_or(0);
                    (rolls.scores.entry(ability).or_insert(throw).total() - lowest) as i8
                }
            };
        }
        if recipe.max_hp().is_none() {
            let con = modifier(sheet.scores[Con]);
            rolls.hp.push(Throw::fixed(HIT_DIE + con));
            for _ in 1..sheet.level {
                rolls.hp.push(Throw::roll(1, HIT_DIE.unsigned_abs(), dice)?.plus(con));
            }
        }
        let hp = recipe
            .max_hp()
            .unwrap_or_else(|| rolls.hp.iter().map(|throw| throw.total().max(1)).sum());
        Ok(Made { creature: Creature::character(recipe.name.clone(), hp, sheet), rolls })
    }

    fn armour_class(&self, creature: &Creature) -> i32 {
        creature
            .fixed
            .ac
            .map_or(10 + creature.sheet().map_or(0, |sheet| modifier(sheet.scores[Dex])), i32::from)
    }

    fn movement(&self, creature: &Creature, _: &Ruleset) -> u32 {
        creature.fixed.movement.unwrap_or(30).into()
    }
}
