//! Who may be met: the tables of wandering monsters.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::Quantity;
use crate::names::{Name, keywords};

keywords! {
    pub(crate) enum Terrain {
        Clear = "clear" | "grassland" | "plains",
        Settled = "settled" | "farmland",
        City = "city",
        Barren = "barren" | "broken",
        Hills = "hills",
        Mountains = "mountains",
        Forest = "forest" | "woods",
        Jungle = "jungle",
        Desert = "desert",
        Swamp = "swamp" | "marsh",
        River = "river" | "lake",
        Ocean = "ocean" | "sea",
    }
}

keywords! {
    /// A party of adventurers who are not the players.
    pub(crate) enum Band {
        Basic = "basic",
        Expert = "expert",
        Cleric = "cleric",
        Fighter = "fighter",
        MagicUser = "mage" | "magic-user",
    }
}

#[derive(Clone, Debug, Deserialize)]
pub(crate) enum Meeting {
    /// One of these monsters, evenly.
    Of(Vec<Name>),
    Band(Band),
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Encounters {
    /// Each table with the first level that uses it. A row is who, and how many; a band has its own number.
    pub dungeon: Vec<(u8, Vec<(Meeting, Quantity)>)>,
    /// For each terrain, the sub-table on each face of a d8.
    pub terrains: BTreeMap<Terrain, [Name; 8]>,
    pub sub_tables: BTreeMap<Name, [Meeting; 12]>,
}
