//! The seam between game systems: whatever differs among them is a method of [`Game`].

use std::ops::RangeInclusive;

use super::creature::Creature;
use super::recipe::{Made, Recipe};
use super::throw::Rolled;
use super::{Flag, Ruleset, bx, fifth, knave};
use crate::names::keywords;
use crate::random::Source;

keywords! {
    /// The game that a campaign is played in.
    #[derive(Default)]
    #[non_exhaustive]
    pub enum System {
        /// The Basic and Expert rules of 1981.
        #[default]
        Bx = "bx" | "b/x",
        /// Knave, first edition.
        Knave = "knave",
        /// Any d20 game in the manner of the fifth edition.
        Fifth = "5e" | "fifth",
    }
}

impl System {
    /// The flags that mean something in this system.
    pub fn flags(self) -> &'static [Flag] {
        self.game().flags()
    }

    pub(crate) fn game(self) -> &'static dyn Game {
        match self {
            Self::Bx => &bx::Bx,
            Self::Knave => &knave::Knave,
            Self::Fifth => &fifth::Fifth,
        }
    }
}

pub(crate) trait Game: Sync {
    /// As players write it.
    fn title(&self) -> &'static str;

    fn flags(&self) -> &'static [Flag];

    fn has_classes(&self) -> bool {
        false
    }

    /// The values that an ability may have.
    fn score_range(&self) -> RangeInclusive<i8>;

    /// Rolls what the recipe leaves out. The caller then stores the given fields.
    fn roll_character(
        &self,
        recipe: &Recipe,
        ruleset: &Ruleset,
        dice: &mut dyn Source,
    ) -> Rolled<Made>;

    fn armour_class(&self, creature: &Creature) -> i32;

    /// In feet.
    fn movement(&self, creature: &Creature, ruleset: &Ruleset) -> u32;
}
