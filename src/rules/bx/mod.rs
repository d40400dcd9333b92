//! The Basic and Expert rules.

pub(crate) mod abilities;
pub(crate) mod adventurers;
pub(crate) mod attack;
pub(crate) mod character;
pub(crate) mod defences;
pub(crate) mod encounter;
pub(crate) mod experience;
pub(crate) mod exploration;
pub(crate) mod figures;
pub(crate) mod hoard;
pub(crate) mod load;
pub(crate) mod trials;
pub(crate) mod valuables;

use std::ops::RangeInclusive;

use super::creature::Creature;
use super::recipe::{NewCharacter, Recipe};
use super::system::Style;
use super::throw::Rolled;
use super::{Flag, Game, Ruleset};
use crate::names::Keyword;
use crate::random::Source;

pub(super) struct Bx;

impl Game for Bx {
    fn title(&self) -> &'static str {
        "B/X"
    }

    fn flags(&self) -> &'static [Flag] {
        &Flag::ALL[..Flag::DeathTable as usize]
    }

    fn style(&self) -> Style {
        Style::Classes
    }

    fn score_range(&self) -> RangeInclusive<i8> {
        3..=18
    }

    fn roll_character(
        &self,
        recipe: &Recipe,
        ruleset: &Ruleset,
        dice: &mut dyn Source,
    ) -> Rolled<NewCharacter> {
        character::roll(recipe, ruleset, dice)
    }

    fn armour_class(&self, creature: &Creature) -> i32 {
        figures::armour_class(creature, figures::Exposure::default())
    }

    fn movement(&self, creature: &Creature, ruleset: &Ruleset) -> u32 {
        load::movement(creature, ruleset)
    }
}
