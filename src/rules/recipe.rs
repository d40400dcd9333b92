//! What a new character is made from, and the dice that filled the gaps.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::field::Field;
use super::throw::Throw;
use crate::content::{Ability, Class, Race, is_default};
use crate::dice::Roll;
use crate::names::Name;
use crate::rules::sheet::Sheet;
use crate::rules::track::Tracks;

/// Whatever is not given is rolled.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Recipe {
    pub name: Name,
    pub given: Vec<Field>,
}

impl Recipe {
    /// The last value given for something.
    pub fn find<T>(&self, wanted: impl FnMut(&Field) -> Option<T>) -> Option<T> {
        self.given.iter().rev().find_map(wanted)
    }

    pub fn score(&self, ability: Ability) -> Option<i8> {
        self.find(|field| {
            if let Field::Score(which, score) = field {
                (*which == ability).then_some(*score)
            } else {
                None
            }
        })
    }

    pub fn class(&self) -> Option<Arc<Class>> {
        self.find(|field| if let Field::Class(class) = field { class.clone() } else { None })
    }

    pub fn race(&self) -> Option<Arc<Race>> {
        self.find(|field| if let Field::Race(race) = field { race.clone() } else { None })
    }

    pub fn level(&self) -> Option<u8> {
        self.find(|field| if let Field::Level(level) = field { Some(*level) } else { None })
    }

    pub fn xp(&self) -> Option<u32> {
        self.find(|field| if let Field::Xp(xp) = field { Some(*xp) } else { None })
    }

    /// The maximum: `hp=` alone gives it too.
    pub fn max_hp(&self) -> Option<i32> {
        let most = self.find(|field| if let Field::MaxHp(hp) = field { Some(*hp) } else { None });
        most.or(self.find(|field| if let Field::Hp(hp) = field { Some(*hp) } else { None }))
    }

    pub fn has_coins(&self) -> bool {
        self.given.iter().any(|field| matches!(field, Field::Coins(..)))
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct CreationRolls {
    #[serde(skip_serializing_if = "is_default")]
    pub scores: BTreeMap<Ability, Throw>,
    /// First-level hit dice that the ruleset let the player roll again.
    #[serde(skip_serializing_if = "is_default")]
    pub rerolled_hp: Vec<Throw>,
    #[serde(skip_serializing_if = "is_default")]
    pub hp: Vec<Throw>,
    #[serde(skip_serializing_if = "is_default")]
    pub gold: Option<Throw>,
    /// In a game that is data: what was rolled for what, and its stats in their order.
    #[serde(skip_serializing_if = "is_default")]
    pub formulas: Vec<(Name, Roll)>,
    #[serde(skip_serializing_if = "is_default")]
    pub stats: Vec<Name>,
}

pub(crate) struct NewCharacter {
    pub sheet: Sheet,
    pub hp: i32,
    pub rolls: CreationRolls,
    pub tracks: Tracks,
}
