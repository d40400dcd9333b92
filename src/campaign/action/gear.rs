//! Commands of things and money.

use crate::campaign::event::{Alteration, Holder, How};
use crate::content::{Equipment, Item, Quantity, Sort};
use crate::rules::creature::CreatureId;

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
        who: Vec<CreatureId>,
        goods: Vec<Goods>,
    },
    Buy {
        who: Vec<CreatureId>,
        goods: Vec<Goods>,
    },
    Kit(Vec<CreatureId>),
    /// The price is in copper, for each.
    Sell {
        who: CreatureId,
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
        who: CreatureId,
        copper: u64,
    },
    Recharge {
        who: CreatureId,
        item: Item,
        charges: u32,
    },
    Repair {
        who: CreatureId,
        item: Item,
    },
    Equip {
        who: CreatureId,
        items: Vec<Item>,
    },
    Alter {
        who: CreatureId,
        item: Item,
        changes: Vec<Alteration>,
    },
}

impl Goods {
    pub(crate) fn lot_of(equipment: &Equipment) -> Self {
        let price = Some((equipment.price(), equipment.lot))
            .filter(|_| !matches!(equipment.item.sort, Sort::Gem | Sort::Jewellery));
        Self { item: equipment.item.counted(equipment.lot), dice: None, counted: false, price }
    }
}
