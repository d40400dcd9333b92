//! An adventure as its author wrote it: keyed areas joined by exits, or the hexes of a region. Play never changes it.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Direction, Item, Monster, Quantity, Square, Terrain, is_default};
use crate::names::{Name, keywords};
use crate::tables::Table;

pub(crate) const MOST_AREAS: usize = 10_000;
pub(crate) const MOST_HEXES: usize = 100_000;
/// What an exit leads to, in place of a key, when it is known to leave the site.
pub(crate) const OUTSIDE: &str = "outside";

keywords! {
    #[derive(Default)]
    pub(crate) enum Layout {
        /// Rooms and corridors.
        #[default]
        Site = "site",
        /// Hexes, each keyed by its column and row.
        Region = "region",
    }
}

keywords! {
    /// What a file gives. A key and a map of one site are kept apart, so that either can be taken in again.
    #[derive(Default)]
    pub(crate) enum Part {
        #[default]
        Key = "key",
        Map = "map",
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Adventure {
    pub name: Name,
    #[serde(skip_serializing_if = "is_default")]
    pub layout: Layout,
    #[serde(skip_serializing_if = "is_default")]
    pub part: Part,
    /// Whatever belongs to no area, as written.
    #[serde(skip_serializing_if = "is_default")]
    pub text: String,
    /// In the order of the source. No two have the same key.
    #[serde(skip_serializing_if = "is_default")]
    pub areas: Vec<Arc<Area>>,
    /// The key of the area that `enter` goes to, if that is not the first.
    #[serde(skip_serializing_if = "is_default")]
    pub entrance: Option<Name>,
    /// The width of a hex, if the source gives it.
    #[serde(skip_serializing_if = "is_default")]
    pub hex_miles: Option<u16>,
    #[serde(skip_serializing_if = "is_default")]
    pub tables: Vec<Table>,
    /// The name of the one among them that gives wandering monsters.
    #[serde(skip_serializing_if = "is_default")]
    pub wandering: Option<Name>,
    /// Those that it gives stat blocks for.
    #[serde(skip_serializing_if = "is_default")]
    pub monsters: Vec<Arc<Monster>>,
    /// What the reader guessed, and what it did not understand.
    #[serde(skip_serializing_if = "is_default")]
    pub remarks: Vec<String>,
}

/// A room, a corridor or a hex.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Area {
    pub key: Name,
    #[serde(skip_serializing_if = "is_default")]
    pub name: Name,
    /// For the players to hear. It is in `text` too.
    #[serde(skip_serializing_if = "is_default")]
    pub read_aloud: String,
    /// All of it, in Markdown as written.
    #[serde(skip_serializing_if = "is_default")]
    pub text: String,
    /// Of the dungeon.
    #[serde(skip_serializing_if = "is_default")]
    pub level: Option<u8>,
    /// Of a hex.
    #[serde(skip_serializing_if = "is_default")]
    pub terrain: Option<Terrain>,
    /// A way through that a map draws and nobody keyed. The party walks on through it.
    #[serde(rename = "corridor", skip_serializing_if = "is_default")]
    pub is_corridor: bool,
    /// A way that the source gives from either end is listed at both.
    #[serde(skip_serializing_if = "is_default")]
    pub exits: Vec<Exit>,
    #[serde(skip_serializing_if = "is_default")]
    pub monsters: Vec<Group>,
    #[serde(skip_serializing_if = "is_default")]
    pub treasure: Vec<Loot>,
    /// The names that its text links to, such as the sites in a hex.
    #[serde(skip_serializing_if = "is_default")]
    pub links: Vec<Name>,
    /// Its floor, where a map gives one, less its doorways.
    #[serde(skip_serializing_if = "is_default")]
    pub squares: Vec<Square>,
}

keywords! {
    #[derive(Default)]
    pub(crate) enum Passage {
        #[default]
        Open = "open" | "arch" | "passage",
        Door = "door",
        Stuck = "stuck",
        Locked = "locked",
        Portcullis = "portcullis",
        Up = "stairs_up",
        Down = "stairs_down",
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Exit {
    /// A key, which may be of no area in the file. Without one it leads outside, or nobody knows where yet.
    #[serde(skip_serializing_if = "is_default")]
    pub to: Option<Name>,
    #[serde(skip_serializing_if = "is_default")]
    pub direction: Option<Direction>,
    #[serde(skip_serializing_if = "is_default")]
    pub passage: Passage,
    #[serde(skip_serializing_if = "is_default")]
    pub secret: bool,
    /// From the middle of this area to the middle of that one.
    #[serde(skip_serializing_if = "is_default")]
    pub feet: Option<u32>,
    /// Its doorway, on a map.
    #[serde(skip_serializing_if = "is_default")]
    pub at: Option<Square>,
}

/// Monsters of one kind that an area holds.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Group {
    /// That of one of the adventure's monsters, or of the library's.
    pub name: Name,
    pub count: Quantity,
    /// One for each or one for all, where the key gives them.
    #[serde(default, skip_serializing_if = "is_default")]
    pub hit_points: Vec<i32>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Loot {
    pub item: Item,
    /// For its count, where that is rolled.
    #[serde(default, skip_serializing_if = "is_default")]
    pub dice: Option<Quantity>,
}

impl Exit {
    /// The same way, from its other end.
    pub fn reversed(&self, to: &Name) -> Self {
        let passage = match self.passage {
            Passage::Up => Passage::Down,
            Passage::Down => Passage::Up,
            level => level,
        };
        Self {
            to: Some(to.clone()),
            direction: self.direction.map(Direction::opposite),
            passage,
            ..self.clone()
        }
    }
}

impl Passage {
    /// Whether it has to be forced or unlocked.
    pub fn resists(self) -> bool {
        matches!(self, Self::Stuck | Self::Locked | Self::Portcullis)
    }
}

impl Area {
    /// Its north-west and south-east squares.
    pub fn bounds(&self) -> Option<(Square, Square)> {
        let corners = self.squares.iter().map(|&square| (square, square));
        corners.reduce(|(low, high), (next, _)| {
            (
                Square(low.0.min(next.0), low.1.min(next.1)),
                Square(high.0.max(next.0), high.1.max(next.1)),
            )
        })
    }

    /// `2. Guardroom`, or whichever of the two it has.
    pub fn title(&self) -> String {
        if self.name.is_empty() || self.name.is(&self.key) {
            self.key.to_string()
        } else {
            format!("{}. {}", self.key, self.name)
        }
    }
}
