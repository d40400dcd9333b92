//! Work that takes game days: building, research, and the taxes of a domain.

use serde::{Deserialize, Serialize};

use super::creature::CreatureId;
use super::sheet::SpellCopy;
use crate::content::Item;
use crate::names::Name;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Work {
    /// Who gains by it.
    pub who: CreatureId,
    pub name: Name,
    pub product: Product,
    /// In 100.
    pub failure: u8,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Product {
    Building,
    /// It goes in the book, if the caster keeps one.
    Spell(SpellCopy),
    Item(Box<Item>),
    /// In copper.
    Taxes(u64),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Estimate {
    pub gold: u64,
    pub days: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Site {
    Town,
    Wilds,
}

pub(crate) trait Works {
    /// What a part costs there, in gold.
    fn price_on(&self, site: Site, gold: u64, is_wooden: bool) -> u64;

    /// Of a round tower, in feet. One that is too slender has none.
    fn tower_price(&self, width: u32, height: u32) -> Option<u64>;

    fn furnished(&self, gold: u64) -> u64;

    fn days_to_build(&self, gold: u64) -> u64;

    fn engineers_for(&self, gold: u64) -> u64;

    fn new_spell(&self, level: u8) -> Estimate;

    /// For an item that copies a spell so many times.
    fn new_item(&self, level: u8, uses: u32) -> Estimate;

    /// The least at which a caster makes items.
    fn item_making_level(&self) -> u8;

    /// The least chance, in 100.
    fn chance_of_failure(&self) -> u8;

    /// In gold a year.
    fn taxes(&self, settlers: u32) -> u64;
}
