//! Hoards, and what stands in a room with them.

use std::sync::Arc;

use crate::content::{Find, Item, MagicTable, Monster, Quantity};
use crate::names::keywords;
use crate::random::Source;
use crate::rules::throw::Rolled;

keywords! {
    pub(crate) enum Contents {
        Empty = "empty",
        Monster = "monster",
        Special = "special",
        Trap = "trap",
    }
}

pub(crate) enum Hoard<'a> {
    Types(&'a [char]),
    Listed(&'a [(Quantity, Find)]),
    /// On this level of a dungeon.
    Unguarded(u8),
    /// One item, from this table or from any.
    Magic(Option<MagicTable>),
    /// What so many of each kind carry.
    Carried(&'a [(Arc<Monster>, u32)]),
    /// That, and what they keep at home.
    Lair(&'a [(Arc<Monster>, u32)]),
}

pub(crate) trait Treasure {
    /// For a party whose best has this level.
    fn roll_hoard(&self, hoard: Hoard, level: u8, dice: &mut dyn Source) -> Rolled<Vec<Item>>;

    /// What a d6 puts in a room, and the chance in 6 of treasure with it.
    fn stocking(&self, face: i32) -> (Contents, i32);
}
