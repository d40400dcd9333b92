//! Knave, first edition, by Ben Milton.

use std::ops::RangeInclusive;

use super::creature::Creature;
use super::recipe::{CreationRolls, Made, Recipe};
use super::sheet::Sheet;
use super::throw::{Rolled, Throw};
use super::{Flag, Game, Ruleset};
use crate::content::Ability::{self, Cha, Con, Dex, Int, Str, Wis};
use crate::random::Source;

const ROLLING_ORDER: [Ability; 6] = [Str, Dex, Con, Int, Wis, Cha];
const UNARMOURED: i32 = 11;
const XP_PER_LEVEL: u32 = 1000;

pub(super) struct Knave;

impl Game for Knave {
    fn title(&self) -> &'static str {
        "Knave"
    }

    fn flags(&self) -> &'static [Flag] {
        &[]
    }

    fn score_range(&self) -> RangeInclusive<i8> {
        -10..=10
    }

    fn roll_character(&self, recipe: &Recipe, _: &Ruleset, dice: &mut dyn Source) -> Rolled<Made> {
        let mut rolls = CreationRolls::default();
        let earned = u8::try_from(recipe.xp().unwrap_or(0) / XP_PER_LEVEL + 1).unwrap_or(u8::MAX);
        let level = recipe.level().unwrap_or(earned);
        let mut sheet = Sheet {
            level,
            xp: u32::from(level.saturating_sub(1)) * XP_PER_LEVEL,
            ..Sheet::default()
        };
        for ability in ROLLING_ORDER.into_iter().filter(|&ability| recipe.score(ability).is_none())
        {
            let throw = Throw::roll(3, 6, dice)?;
            sheet.scores[ability] =
                throw.faces.iter().map(|face| face.value as i8).min().unwrap_or(1);
            rolls.scores.insert(ability, throw);
        }
        if recipe.max_hp().is_none() {
            rolls.hp.push(Throw::roll(level.max(1).into(), 8, dice)?);
        }
        let hp = recipe.max_hp().unwrap_or_else(|| rolls.hp.iter().map(Throw::total).sum());
        Ok(Made { creature: Creature::character(recipe.name.clone(), hp, sheet), rolls })
    }

    fn armour_class(&self, creature: &Creature) -> i32 {
        creature.fixed.ac.map_or(UNARMOURED, i32::from)
    }

    fn movement(&self, creature: &Creature, _: &Ruleset) -> u32 {
        creature.fixed.movement.unwrap_or(120).into()
    }
}
