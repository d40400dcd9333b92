//! Who carries what.

mod equipping;
mod event;
mod trade;

pub(crate) use event::{Alteration, GearEvent, Holder, How};

use super::play::{Decided, Play};
use crate::content::{Item, Quantity};
use crate::names::Name;

/// Something from the library, or made up, before it is anyone's.
#[derive(Clone, Debug)]
pub(crate) struct Goods {
    pub item: Item,
    /// Whether the count was given, rather than left to the library.
    pub counted: bool,
    /// For the count.
    pub dice: Option<Quantity>,
    /// Copper for a lot, and how many that is.
    pub price: Option<(u64, u32)>,
}

#[derive(Clone, Debug)]
pub(crate) enum GearAction {
    Give {
        who: Vec<Name>,
        goods: Vec<Goods>,
    },
    Buy {
        who: Vec<Name>,
        goods: Vec<Goods>,
    },
    Kit(Vec<Name>),
    /// The price is in copper, for each.
    Sell {
        who: Name,
        items: Vec<Item>,
        price: Option<u64>,
    },
    Move {
        items: Vec<Item>,
        from: Holder,
        to: Holder,
        how: How,
    },
    Spend {
        who: Name,
        copper: u64,
    },
    Repair {
        who: Name,
        item: Item,
    },
    Equip {
        who: Name,
        items: Vec<Item>,
    },
    Alter {
        who: Name,
        item: Item,
        changes: Vec<Alteration>,
    },
}

impl Play<'_> {
    pub(super) fn gear(&mut self, action: &GearAction) -> Decided {
        match action {
            GearAction::Give { who, goods } => who
                .iter()
                .try_for_each(|who| goods.iter().try_for_each(|goods| self.give(who, goods))),
            GearAction::Buy { who, goods } => who
                .iter()
                .try_for_each(|who| goods.iter().try_for_each(|goods| self.buy(who, goods))),
            GearAction::Kit(who) => who.iter().try_for_each(|who| self.buy_kit(who)),
            GearAction::Sell { who, items, price } => {
                items.iter().try_for_each(|item| self.sell(who, item, *price))
            }
            GearAction::Move { items, from, to, how } => {
                items.iter().try_for_each(|item| self.transfer(item, from, to, *how))
            }
            GearAction::Spend { who, copper } => self.pay(who, *copper),
            GearAction::Repair { who, item } => self.repair(who, item),
            GearAction::Equip { who, items } => {
                items.iter().try_for_each(|item| self.equip(who, item))
            }
            GearAction::Alter { who, item, changes } => self.alter_all(who, item, changes),
        }
    }
}
