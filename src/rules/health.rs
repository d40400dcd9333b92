//! Harm and rest.

use serde::{Deserialize, Serialize};

use crate::content::{Ability, SaveKind};
use crate::names::keywords;
use crate::random::Source;
use crate::rules::Ruleset;
use crate::rules::check::{Check, Terms};
use crate::rules::creature::Creature;
use crate::rules::own::{HarmRule, RestRule};
use crate::rules::throw::{Rolled, Throw};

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

pub(crate) trait Health {
    /// What becomes of a creature brought to `hp`, which is 0 or less.
    fn fate(
        &self,
        creature: &Creature,
        hp: i32,
        ruleset: &Ruleset,
        dice: &mut dyn Source,
    ) -> Rolled<Fate>;

    fn healing(&self, creature: &Creature, rest: Rest) -> Healing;

    /// In a game that is data, in place of [`Self::fate`].
    fn harm(&self) -> Option<&HarmRule> {
        None
    }

    /// Where there are any, they are the only ones.
    fn rests(&self) -> &[RestRule] {
        &[]
    }

    /// Whether each day away from town takes food and water.
    fn eats_daily(&self) -> bool {
        false
    }

    /// The roll for a magic item to outlast its owner's destruction, in a game that allows one.
    fn item_save(
        &self,
        _owner: &Creature,
        _kind: SaveKind,
        _terms: Terms,
        _dice: &mut dyn Source,
    ) -> Rolled<Option<Check>> {
        Ok(None)
    }
}
