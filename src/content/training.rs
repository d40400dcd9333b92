//! What 5e's stat blocks and sheets hold beyond those of B/X.

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::quantity::stored_as_text;
use super::{Ability, Blow, Defence, Scores, is_default};
use crate::names::{Name, keywords};

/// The part of a monster that only a 5e stat block has.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Block {
    pub cr: Challenge,
    pub size: Name,
    /// Its type, such as `fiend`.
    pub kind: Name,
    pub scores: Scores,
    /// Whole bonuses, where they are not the ability's modifier.
    #[serde(skip_serializing_if = "is_default")]
    pub saves: BTreeMap<Ability, i8>,
    #[serde(skip_serializing_if = "is_default")]
    pub skills: BTreeMap<Name, i8>,
    #[serde(skip_serializing_if = "is_default")]
    pub senses: String,
    #[serde(skip_serializing_if = "is_default")]
    pub languages: String,
    /// Of saves against its spells.
    #[serde(skip_serializing_if = "is_default")]
    pub dc: Option<i8>,
    #[serde(skip_serializing_if = "is_default")]
    pub spell_attack: Option<i8>,
    #[serde(skip_serializing_if = "is_default")]
    pub caster_level: u8,
    #[serde(skip_serializing_if = "is_default")]
    pub casts: Option<Ability>,
    /// For each spell level, from the first.
    #[serde(skip_serializing_if = "is_default")]
    pub slots: Vec<u8>,
    #[serde(skip_serializing_if = "is_default")]
    pub at_will: Vec<Name>,
    #[serde(skip_serializing_if = "is_default")]
    pub legendary_actions: u8,
    #[serde(skip_serializing_if = "is_default")]
    pub legendary_resistance: u8,
}

/// What a referee copies from a 5e character's sheet.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Training {
    #[serde(skip_serializing_if = "is_default")]
    pub saves: Vec<Ability>,
    #[serde(skip_serializing_if = "is_default")]
    pub skills: Vec<Proficiency>,
    #[serde(skip_serializing_if = "is_default")]
    pub expertise: Vec<Proficiency>,
    /// The first is their usual one.
    #[serde(skip_serializing_if = "is_default")]
    pub attacks: Vec<Blow>,
    /// Without one, they cast with the best of INT, WIS and CHA.
    #[serde(skip_serializing_if = "is_default")]
    pub casts: Option<Ability>,
    #[serde(skip_serializing_if = "is_default")]
    pub dc: Option<i8>,
    #[serde(skip_serializing_if = "is_default")]
    pub hit_die: Option<u8>,
    #[serde(skip_serializing_if = "is_default")]
    pub defences: Vec<Defence>,
}

/// One field of a [`Training`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Trained {
    Saves(Vec<Ability>),
    Skills(Vec<Proficiency>),
    Expertise(Vec<Proficiency>),
    Attacks(Vec<Blow>),
    Casts(Option<Ability>),
    Dc(Option<i8>),
    HitDie(Option<u8>),
    Defences(Vec<Defence>),
}

impl Training {
    /// Returns what it held before.
    pub fn store(&mut self, field: Trained) -> Trained {
        use std::mem::replace;
        match field {
            Trained::Saves(it) => Trained::Saves(replace(&mut self.saves, it)),
            Trained::Skills(it) => Trained::Skills(replace(&mut self.skills, it)),
            Trained::Expertise(it) => Trained::Expertise(replace(&mut self.expertise, it)),
            Trained::Attacks(it) => Trained::Attacks(replace(&mut self.attacks, it)),
            Trained::Casts(it) => Trained::Casts(replace(&mut self.casts, it)),
            Trained::Dc(it) => Trained::Dc(replace(&mut self.dc, it)),
            Trained::HitDie(it) => Trained::HitDie(replace(&mut self.hit_die, it)),
            Trained::Defences(it) => Trained::Defences(replace(&mut self.defences, it)),
        }
    }
}

keywords! {
    /// A 5e skill.
    pub(crate) enum Proficiency {
        Acrobatics = "acrobatics",
        AnimalHandling = "animal_handling" | "animals",
        Arcana = "arcana",
        Athletics = "athletics",
        Deception = "deception",
        History = "history",
        Insight = "insight",
        Intimidation = "intimidation",
        Investigation = "investigation",
        Medicine = "medicine",
        Nature = "nature",
        Perception = "perception",
        Performance = "performance",
        Persuasion = "persuasion",
        Religion = "religion",
        SleightOfHand = "sleight_of_hand" | "sleight",
        Stealth = "stealth",
        Survival = "survival",
    }
}

impl Proficiency {
    pub fn ability(self) -> Ability {
        use Proficiency::*;
        match self {
            Athletics => Ability::Str,
            Acrobatics | SleightOfHand | Stealth => Ability::Dex,
            Arcana | History | Investigation | Nature | Religion => Ability::Int,
            AnimalHandling | Insight | Medicine | Perception | Survival => Ability::Wis,
            Deception | Intimidation | Performance | Persuasion => Ability::Cha,
        }
    }
}

/// A challenge rating, in eighths.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub(crate) struct Challenge(u8);

/// For each whole rating, from 1.
const EXPERIENCE: [u32; 30] = [
    200, 450, 700, 1100, 1800, 2300, 2900, 3900, 5000, 5900, 7200, 8400, 10_000, 11_500, 13_000,
    15_000, 18_000, 20_000, 22_000, 25_000, 33_000, 41_000, 50_000, 62_000, 75_000, 90_000,
    105_000, 120_000, 135_000, 155_000,
];

impl Challenge {
    pub fn xp(self) -> u32 {
        match self.0 {
            0 => 10,
            eighths @ 1..8 => 25 * u32::from(eighths),
            eighths => EXPERIENCE[usize::from(eighths / 8) - 1],
        }
    }

    pub fn number(self) -> f64 {
        f64::from(self.0) / 8.0
    }

    /// The level of a character with the same proficiency bonus.
    pub fn level(self) -> u8 {
        (self.0 / 8).max(1)
    }
}

impl FromStr for Challenge {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let eighths = match text {
            "1/8" | "⅛" | "0.125" => Some(1),
            "1/4" | "¼" | "0.25" => Some(2),
            "1/2" | "½" | "0.5" => Some(4),
            whole => whole.parse::<u8>().ok().filter(|&whole| whole <= 30).map(|whole| whole * 8),
        };
        eighths.map(Self).ok_or_else(|| {
            format!("`{text}` is no challenge rating: those are 0, 1/8, 1/4, 1/2, and 1 to 30")
        })
    }
}

impl fmt::Display for Challenge {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            eighths @ 1..8 => write!(f, "1/{}", 8 / eighths),
            eighths => (eighths / 8).fmt(f),
        }
    }
}

stored_as_text!(Challenge);
