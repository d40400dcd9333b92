//! Who carries what.

mod equipping;
mod trade;

use super::{Decided, Resolver};
use crate::campaign::action::GearAction;
use crate::campaign::event::Alteration;

impl Resolver<'_> {
    pub(super) fn gear(&mut self, action: &GearAction) -> Decided {
        match action {
            GearAction::Give { who, goods } => who
                .iter()
                .try_for_each(|&who| goods.iter().try_for_each(|goods| self.give(who, goods))),
            GearAction::Buy { who, goods } => who
                .iter()
                .try_for_each(|&who| goods.iter().try_for_each(|goods| self.buy(who, goods))),
            GearAction::Kit(who) => who.iter().try_for_each(|&who| self.buy_kit(who)),
            GearAction::Sell { who, items, price } => {
                items.iter().try_for_each(|item| self.sell(*who, item, *price))
            }
            GearAction::Move { items, from, to, how } => {
                items.iter().try_for_each(|item| self.transfer(item, from, to, *how))
            }
            GearAction::Spend { who, copper } => self.pay(*who, *copper),
            GearAction::Recharge { who, item, charges } => {
                self.alter(*who, item, Alteration::Charges(*charges))
            }
            GearAction::Repair { who, item } => self.repair(*who, item),
            GearAction::Equip { who, items } => {
                items.iter().try_for_each(|item| self.equip(*who, item))
            }
            GearAction::Alter { who, item, changes } => self.alter_all(*who, item, changes),
        }
    }
}
