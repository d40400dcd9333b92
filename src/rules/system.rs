//! The seam between game systems: whatever differs among them is a method of [`Game`].

use std::ops::RangeInclusive;

use super::bx::encounter::{Alarm, Reaction};
use super::check::Check;
use super::creature::Creature;
use super::initiative::Method;
use super::recipe::{Made, Recipe};
use super::strike::{Damage, Strike};
use super::throw::{Rolled, Throw};
use super::{Flag, Ruleset, Setting, bx, fifth, knave};
use crate::content::{Ability, Item, Monster};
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

/// In coins.
#[derive(Clone, Copy)]
pub(crate) struct Load {
    pub carried: u64,
    pub most: Option<u64>,
}

/// Where a method has a body, that is the B/X rule, which other games keep unless they have their own.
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

    /// The descending AC of a monster given this AC in the game's own terms.
    fn descending(&self, armour_class: i8) -> i8 {
        armour_class
    }

    /// In feet.
    fn movement(&self, creature: &Creature, ruleset: &Ruleset) -> u32;

    fn load(&self, creature: &Creature, ruleset: &Ruleset) -> Load {
        let most = Some(bx::load::MOST_COINS)
            .filter(|_| ruleset.get(Flag::Encumbrance) != Setting::Ignored);
        Load { carried: creature.sheet().map_or(0, |sheet| bx::load::weight(sheet, ruleset)), most }
    }

    /// Of one such thing, in coins.
    fn weight(&self, item: &Item) -> u64 {
        item.weight.into()
    }

    /// To be raised to 1.
    fn monster_hit_points(&self, monster: &Monster, dice: &mut dyn Source) -> Rolled<Throw> {
        bx::encounter::hit_points(monster, dice)
    }

    /// From the worst to the best.
    fn reactions(&self) -> [Reaction; 5] {
        bx::encounter::REACTIONS
    }

    fn reaction_modifier(&self, speaker: &Creature) -> i32 {
        bx::abilities::of(speaker, Ability::Cha).lesser
    }

    fn initiative(&self, ruleset: &Ruleset) -> Method {
        if ruleset.is_on(Flag::IndividualInitiative) {
            Method::ByIndividual
        } else {
            Method::BySide
        }
    }

    fn initiative_modifier(&self, creature: &Creature) -> i32 {
        bx::encounter::initiative_modifier(creature)
    }

    /// `None` where it cannot miss.
    fn attack_roll(
        &self,
        strike: &Strike,
        ruleset: &Ruleset,
        dice: &mut dyn Source,
    ) -> Rolled<Option<Check>> {
        bx::attack::roll(strike, ruleset, dice)
    }

    /// `None` for a blow that only carries an effect.
    fn damage(
        &self,
        strike: &Strike,
        ruleset: &Ruleset,
        dice: &mut dyn Source,
    ) -> Rolled<Option<Damage>> {
        bx::attack::damage(strike, ruleset, dice)
    }

    fn alarms(&self) -> &'static [Alarm] {
        &[Alarm::FirstDeath, Alarm::HalfDown]
    }
}
