//! A B/X character class. Each character carries a copy, so that a save needs no library.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Ability, Feature, Item, Kind, Saves, Scores, Sort, Spell, is_default};
use crate::names::{Name, keywords};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Class {
    pub name: Name,
    #[serde(default, skip_serializing_if = "is_default")]
    pub aliases: Vec<Name>,
    pub hit_die: u8,
    /// Hit points for each level past the ninth.
    #[serde(default)]
    pub flat_hp: u8,
    pub prime: Vec<Ability>,
    /// The least scores that may take the class.
    #[serde(default, skip_serializing_if = "is_default")]
    pub requires: BTreeMap<Ability, i8>,
    /// Least scores and the percentage that they earn, best first. Without any, the ability table applies.
    #[serde(default, skip_serializing_if = "is_default")]
    pub xp_bonus: Vec<(BTreeMap<Ability, i8>, i8)>,
    /// Scores that may not be lowered to raise the prime requisite.
    #[serde(default, skip_serializing_if = "is_default")]
    pub keeps: Vec<Ability>,
    /// The experience at which each level begins.
    pub xp: Vec<u32>,
    /// First level, THAC0 and saves of each band of levels.
    pub bands: Vec<(u8, i8, Saves)>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub magic: Option<SpellList>,
    /// For each level, the spells of each spell level.
    #[serde(default, skip_serializing_if = "is_default")]
    pub slots: Vec<Vec<u8>>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub armour: ArmourAllowed,
    #[serde(default, skip_serializing_if = "is_default")]
    pub weapons: WeaponsAllowed,
    #[serde(default, skip_serializing_if = "is_default")]
    pub languages: Vec<Name>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub talents: Vec<Talent>,
    /// For each skill, its chance at each level: in 100, or in 6 for hearing.
    #[serde(default, skip_serializing_if = "is_default")]
    pub skills: BTreeMap<Skill, Vec<u8>>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub titles: Vec<Name>,
    /// What a quick start buys, in order of need.
    #[serde(default, skip_serializing_if = "is_default")]
    pub kit: Vec<Name>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub about: String,
    /// How many hit dice the first level brings, if more than one.
    #[serde(default, skip_serializing_if = "is_default")]
    pub first_dice: u8,
    #[serde(default, skip_serializing_if = "is_default")]
    pub own_skills: Vec<OwnSkill>,
    /// Those of each spell level, in place of the whole list of its `magic`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub spells: Vec<Vec<Name>>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub features: Vec<Feature>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub kinds: Vec<Kind>,
}

/// A skill that no built-in class has.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct OwnSkill {
    pub name: Name,
    pub die: u8,
    /// The highest roll that succeeds, at each level.
    pub chances: Vec<u8>,
}

impl OwnSkill {
    pub fn chance(&self, level: u8) -> Option<u8> {
        at_level(&self.chances, level).copied().filter(|&chance| chance > 0)
    }
}

keywords! {
    pub(crate) enum SpellList {
        Arcane = "arcane" | "magic-user",
        Divine = "divine" | "cleric",
    }
}

keywords! {
    #[derive(Default)]
    pub(crate) enum ArmourAllowed {
        /// Shields too.
        #[default]
        Any = "any",
        Light = "light",
        Unarmoured = "unarmoured",
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum WeaponsAllowed {
    #[default]
    Any,
    Only(Vec<Name>),
    Except(Vec<Name>),
}

/// A class ability that the rules apply by themselves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Talent {
    /// Chance in 6.
    Listens(u8),
    FindsSecretDoors(u8),
    FindsRoomTraps(u8),
    /// Feet.
    Infravision(u16),
    MissileBonus(i8),
    InitiativeBonus(i8),
    ArmourAgainstLarge(i8),
    ImmuneToGhouls,
    TurnsUndead,
    Backstabs,
    /// From this level.
    ReadsArcaneScrolls(u8),
}

keywords! {
    pub(crate) enum Skill {
        Climb = "climb" | "cs",
        Traps = "traps" | "tr",
        Hear = "hear" | "hn",
        Hide = "hide" | "hs",
        Sneak = "sneak" | "ms" | "move",
        Locks = "locks" | "ol" | "open",
        Pockets = "pockets" | "pp" | "pick",
        Languages = "languages" | "read",
    }
}

impl Class {
    /// Anyone may swing a torch or throw a flask.
    pub fn may_use(&self, item: &Item) -> bool {
        match (item.sort, &self.weapons) {
            (Sort::Armour, _) => {
                self.armour == ArmourAllowed::Any
                    || (self.armour == ArmourAllowed::Light && item.is_light_armour())
            }
            (Sort::Shield, _) => self.armour == ArmourAllowed::Any,
            (Sort::Weapon, WeaponsAllowed::Only(names)) => {
                names.iter().any(|name| name.is(item.base_name()))
            }
            (Sort::Weapon, WeaponsAllowed::Except(names)) => {
                !names.iter().any(|name| name.is(item.base_name()))
            }
            _ => true,
        }
    }

    /// The first score that is too low for the class, and the least that it asks.
    pub fn unmet_requirement(&self, scores: Scores) -> Option<(Ability, i8)> {
        self.requires
            .iter()
            .map(|(&ability, &least)| (ability, least))
            .find(|&(ability, least)| scores[ability] < least)
    }

    pub fn max_level(&self) -> u8 {
        u8::try_from(self.xp.len()).unwrap_or(u8::MAX).max(1)
    }

    /// The experience at which `level` begins, if the class has that level.
    pub fn threshold(&self, level: u8) -> Option<u32> {
        self.xp.get(usize::from(level).checked_sub(1)?).copied()
    }

    /// THAC0 and saves.
    pub fn band(&self, level: u8) -> (i8, Saves) {
        let band = self.bands.iter().rfind(|band| band.0 <= level.max(1));
        band.map_or((20, Saves::NORMAL_HUMAN), |&(_, thac0, saves)| (thac0, saves))
    }

    /// The spells of each spell level.
    pub fn slots(&self, level: u8) -> &[u8] {
        at_level(&self.slots, level).map_or(&[], Vec::as_slice)
    }

    pub fn skill(&self, skill: Skill, level: u8) -> Option<u8> {
        at_level(self.skills.get(&skill)?, level).copied().filter(|&chance| chance > 0)
    }

    /// The spell at the level that the class has it, unless it is not on the class's list.
    pub fn own_spell(&self, spell: &Arc<Spell>) -> Option<Arc<Spell>> {
        let list = self.magic?;
        if self.spells.is_empty() {
            return (spell.list == list && !spell.exclusive).then(|| spell.clone());
        }
        let mut levels = self.spells.iter().zip(1..=u8::MAX);
        let (_, level) = levels.find(|(names, _)| names.iter().any(|name| name.is(&spell.name)))?;
        Some(Arc::new(Spell { list, level, ..Spell::clone(spell) }))
    }

    pub fn title(&self, level: u8) -> Option<&Name> {
        at_level(&self.titles, level)
    }

    pub fn level_at(&self, xp: u32) -> u8 {
        (1..=self.max_level())
            .rfind(|&level| self.threshold(level).is_some_and(|start| start <= xp))
            .unwrap_or(1)
    }
}

/// Past the last row, the last.
fn at_level<T>(rows: &[T], level: u8) -> Option<&T> {
    rows.get(usize::from(level.max(1)) - 1).or(rows.last())
}
