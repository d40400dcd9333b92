//! The six abilities and the five saving throws.

use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

use crate::names::keywords;

keywords! {
    /// In the order of a B/X character sheet.
    pub(crate) enum Ability {
        Str = "str" | "strength",
        Int = "int" | "intelligence",
        Wis = "wis" | "wisdom",
        Dex = "dex" | "dexterity",
        Con = "con" | "constitution",
        Cha = "cha" | "charisma",
    }
}

/// A number for each ability.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Scores {
    str: i8,
    int: i8,
    wis: i8,
    dex: i8,
    con: i8,
    cha: i8,
}

impl Index<Ability> for Scores {
    type Output = i8;

    #[inline]
    fn index(&self, ability: Ability) -> &i8 {
        [&self.str, &self.int, &self.wis, &self.dex, &self.con, &self.cha][ability as usize]
    }
}

impl IndexMut<Ability> for Scores {
    fn index_mut(&mut self, ability: Ability) -> &mut i8 {
        match ability {
            Ability::Str => &mut self.str,
            Ability::Int => &mut self.int,
            Ability::Wis => &mut self.wis,
            Ability::Dex => &mut self.dex,
            Ability::Con => &mut self.con,
            Ability::Cha => &mut self.cha,
        }
    }
}

/// A row of the ability table.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct AbilityBand {
    pub from: i8,
    /// To melee for STR, saves against magic for WIS, AC and missiles for DEX, hit points for CON.
    pub modifier: i32,
    /// To initiative for DEX, reactions for CHA.
    pub lesser: i32,
    /// Chance in 6, for STR.
    pub doors: u8,
    /// For INT.
    pub languages: u8,
    /// For CHA, as is their loyalty.
    pub retainers: u8,
    pub loyalty: u8,
    /// For a prime requisite.
    pub xp_percent: i8,
}

keywords! {
    pub(crate) enum SaveKind {
        Death = "death" | "poison" | "d",
        Wands = "wands" | "w",
        Paralysis = "paralysis" | "petrification" | "stone" | "p",
        Breath = "breath" | "b",
        Spells = "spells" | "rods" | "staves" | "magic" | "s",
    }
}

/// The least d20 roll that saves, in the printed order D W P B S.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct Saves(pub [u8; 5]);

impl Saves {
    pub const NORMAL_HUMAN: Self = Self([14, 15, 16, 17, 18]);

    pub fn against(self, kind: SaveKind) -> i32 {
        self.0[kind as usize].into()
    }
}

impl Ability {
    /// The order of the games that came after B/X.
    pub const BODY_FIRST: [Self; 6] =
        [Self::Str, Self::Dex, Self::Con, Self::Int, Self::Wis, Self::Cha];
}

/// `D12 W13 P14 B15 S16`
impl std::fmt::Display for Saves {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let [death, wands, paralysis, breath, spells] = self.0;
        write!(f, "D{death} W{wands} P{paralysis} B{breath} S{spells}")
    }
}
