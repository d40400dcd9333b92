//! The seam between game systems: whatever differs among them is a method of [`Game`].

use std::ops::RangeInclusive;

use super::bx::encounter::{MoraleTrigger, Reaction};
use serde::{Deserialize, Serialize};

use super::bx::trials::SaveRequest;
use super::check::{Check, Critical};
use super::creature::Creature;
use super::initiative::Method;
use super::recipe::{NewCharacter, Recipe};
use super::sheet::Sheet;
use super::strike::{Damage, Strike};
use super::throw::{Rolled, Throw};
use super::{Flag, Ruleset, Setting, bx, fifth, knave};
use crate::content::{Ability, Item, Listing, Monster};
use crate::dice::{Expression, Kind};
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

/// What a game's abilities are, and so how its sheets and saves read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Style {
    /// Scores of 3 to 18, a class, and five saving throws.
    Classes,
    /// Bonuses, slots and defences.
    Bonuses,
    /// Scores with modifiers, and nothing else.
    Modifiers,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) enum Fate {
    Dead,
    Unconscious,
    /// Knave's table: the d8, what is lost for good, and the hit points of a survivor.
    Brush {
        table: Throw,
        scar: Option<(Ability, Throw)>,
        hp: Option<(i32, Throw)>,
    },
}

keywords! {
    pub(crate) enum Rest {
        Turn = "turn" | "turns",
        Night = "night" | "nights",
        Day = "day" | "days",
        /// A day somewhere safe.
        Haven = "haven",
    }
}

/// What a rest heals.
pub(crate) enum Healing {
    Nothing,
    Roll { sides: u32, modifier: i32, needs_meal: bool },
    Whole,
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

    fn style(&self) -> Style;

    fn has_classes(&self) -> bool {
        self.style() == Style::Classes
    }

    /// What it lists in place of B/X's.
    fn listings(&self) -> &'static [Listing] {
        &[]
    }

    /// What a new character is given, and any notes on who they are.
    fn outfit(&self, _sheet: &Sheet, _dice: &mut dyn Source) -> Rolled<(Vec<Item>, String)> {
        Ok(Default::default())
    }

    /// The experience at which a level begins, if the character can reach it.
    fn threshold(&self, sheet: &Sheet, level: u8) -> Option<u32> {
        sheet.class.as_ref()?.threshold(level)
    }

    /// The roll for the next level, and the hit points that it adds.
    fn next_level(
        &self,
        _creature: &Creature,
        sheet: &Sheet,
        dice: &mut dyn Source,
    ) -> Rolled<(Throw, i32)> {
        let level = sheet.level.saturating_add(1);
        let throw = sheet.class.as_ref().map_or(Ok(Throw::fixed(1)), |class| {
            bx::character::hit_points_of_level(class, level, sheet.scores, dice)
        })?;
        let gain = throw.total().max(1);
        Ok((throw, gain))
    }

    /// How many abilities a level raises.
    fn raises_per_level(&self) -> u8 {
        0
    }

    fn saving_throw(
        &self,
        creature: &Creature,
        request: &SaveRequest,
        dice: &mut dyn Source,
    ) -> Rolled<Check> {
        bx::trials::saving_throw(creature, request, dice)
    }

    /// Whether missiles need ammunition and room.
    fn counts_missiles(&self) -> bool {
        true
    }

    /// Where damage is any expression of the dice language, that and how to roll it. It may come to 0.
    fn damage_dice(
        &self,
        _strike: &Strike,
        _critical: Option<Critical>,
    ) -> Option<(Expression, Kind)> {
        None
    }

    /// What becomes of a creature brought to `hp`, which is 0 or less.
    fn fate(
        &self,
        _creature: &Creature,
        _hp: i32,
        _ruleset: &Ruleset,
        _dice: &mut dyn Source,
    ) -> Rolled<Fate> {
        Ok(Fate::Dead)
    }

    fn healing(&self, _creature: &Creature, rest: Rest) -> Healing {
        if rest >= Rest::Day {
            Healing::Roll { sides: 3, modifier: 0, needs_meal: false }
        } else {
            Healing::Nothing
        }
    }

    /// Whether each day's end takes food and water.
    fn eats_daily(&self) -> bool {
        true
    }

    /// The values that an ability may have.
    fn score_range(&self) -> RangeInclusive<i8>;

    /// Rolls what the recipe leaves out. The caller then stores the given fields.
    fn roll_character(
        &self,
        recipe: &Recipe,
        ruleset: &Ruleset,
        dice: &mut dyn Source,
    ) -> Rolled<NewCharacter>;

    fn armour_class(&self, creature: &Creature) -> i32;

    /// Where higher is better.
    fn ascending_armour_class(&self, creature: &Creature) -> i32 {
        if self.has_classes() {
            bx::figures::ascending(self.armour_class(creature))
        } else {
            self.armour_class(creature)
        }
    }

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
        _critical: Option<Critical>,
        ruleset: &Ruleset,
        dice: &mut dyn Source,
    ) -> Rolled<Option<Damage>> {
        bx::attack::damage(strike, ruleset, dice)
    }

    /// Whether a fight, with the rest after it, uses up the turn of ten minutes.
    fn fights_take_a_turn(&self) -> bool {
        true
    }

    fn morale_triggers(&self) -> &'static [MoraleTrigger] {
        &[MoraleTrigger::FirstDeath, MoraleTrigger::HalfDown]
    }
}
