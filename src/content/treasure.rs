//! The treasure tables.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Coin, Quantity};
use crate::names::{Name, keywords};

keywords! {
    /// One of the tables of magic items.
    pub(crate) enum MagicTable {
        Armour = "armour" | "armor",
        Misc = "misc",
        Potion = "potion",
        Ring = "ring",
        Wand = "wand" | "rod" | "staff",
        Scroll = "scroll",
        Sword = "sword",
        Weapon = "weapon",
    }
}

/// A chance in 100, and all that is there if it comes up. A chance of 100 takes no roll.
pub(crate) type TreasureLine = (u8, Vec<(Quantity, Find)>);

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Find {
    Coins(Coin),
    Gems,
    Jewellery,
    /// From any table but these.
    MagicExcept(Vec<MagicTable>),
    /// From one of these tables, evenly.
    MagicOf(Vec<MagicTable>),
}

/// Rows, each with the last face that gives it. The last row's is the die's size.
pub(crate) type Faces<T> = Vec<(u32, T)>;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Columns<T> {
    pub basic: Faces<T>,
    pub expert: Faces<T>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Treasures {
    pub types: BTreeMap<char, Vec<TreasureLine>>,
    /// Each with the first dungeon level that uses it.
    pub unguarded: Vec<(u8, Vec<TreasureLine>)>,
    pub magic: Columns<MagicTable>,
    /// A row is the items found together.
    pub items: BTreeMap<MagicTable, Columns<Vec<FoundItem>>>,
    pub swords: Swords,
}

/// An item, perhaps with a number of its own: its charges if it has any, else how many.
pub(crate) type FoundItem = (Name, Option<Quantity>);

/// What makes a sword sentient.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Swords {
    /// For INT 7 to 12: how it communicates, then how many sensory and extraordinary powers it has.
    pub minds: [(String, u8, u8); 6],
    pub languages: Faces<SwordRow>,
    pub sensory: Faces<SwordRow>,
    pub extraordinary: Faces<SwordRow>,
    pub purposes: Faces<String>,
}

#[derive(Clone, Debug, Deserialize)]
pub(crate) enum SwordRow {
    /// A power with its effect, or a number of languages.
    Is(String),
    /// Roll this many times more on the same table.
    Again(u8),
    /// Roll on the extraordinary powers instead.
    Extraordinary,
}
