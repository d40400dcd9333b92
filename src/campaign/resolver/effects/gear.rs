//! Outcomes that make, mar and take away things.

use super::Origin;
use crate::campaign::action::Goods;
use crate::campaign::event::{Alteration, GearEvent, Holder, How, Update};
use crate::campaign::resolver::{Decided, Resolver};
use crate::campaign::state::StreamId;
use crate::content::{Alignment, Equipment, Gear, Item, MagicItem, Sort, enchanted};
use crate::names::Name;
use crate::rules::creature::CreatureId;
use crate::rules::field::Field;
use crate::rules::sheet::Deprivation;
use crate::rules::throw::die;

/// The chance in 100, for each plus, that a magic item does not rust.
const RUST_ESCAPE: u32 = 10;

impl Resolver<'_> {
    pub(super) fn conjure(
        &mut self,
        origin: &Origin,
        who: CreatureId,
        name: &Name,
        count: u16,
    ) -> Decided {
        let item = match self.listed::<Equipment>(origin, name) {
            Ok(row) => row.item.clone(),
            Err(_) => enchanted(self.listed::<MagicItem>(origin, name)?, None),
        };
        let goods =
            Goods { item: item.counted(count.into()), dice: None, counted: true, price: None };
        if self.creature(who)?.monster().is_some() {
            self.arm(who, &goods.item);
            return Ok(());
        }
        self.give(who, &goods)
    }

    pub(super) fn wear_out(&mut self, origin: &Origin, who: CreatureId, gear: Gear) -> Decided {
        self.belongings(origin, who, gear).iter().try_for_each(|item| self.wear(who, Some(item)))
    }

    /// The things of theirs that are meant, the likeliest first.
    fn belongings(&self, origin: &Origin, who: CreatureId, gear: Gear) -> Vec<Item> {
        let mut items = Holder::Someone(who).holdings(&self.state);
        match gear {
            Gear::Everything => return items,
            Gear::Weapon if origin.occasion.with.is_empty() => {
                items.retain(|item| item.equipped && item.weapon.is_some())
            }
            Gear::Launcher => {
                items.retain(|item| item.weapon.as_ref().is_some_and(|it| it.shoots.is_some()));
                items.sort_by_key(|item| !item.equipped);
                items.truncate(1);
            }
            Gear::Ammunition => {
                items.retain(|item| item.sort == Sort::Ammunition);
                items.truncate(1);
            }
            Gear::Weapon => {
                items.retain(|item| origin.occasion.weapon().is_some_and(|it| it.is_like(item)))
            }
            Gear::Armour => items.retain(|item| item.equipped && item.sort == Sort::Armour),
            Gear::Protection => {
                items.retain(|item| {
                    item.equipped && matches!(item.sort, Sort::Armour | Sort::Shield)
                });
                items.sort_by_key(|item| item.sort);
                items.truncate(1);
            }
            Gear::Equipped => {
                let order = [Sort::Armour, Sort::Shield, Sort::Helmet, Sort::Weapon];
                items.retain(|item| item.equipped && order.contains(&item.sort));
                items.sort_by_key(|item| order.iter().position(|&sort| sort == item.sort));
            }
        }
        items.into_iter().map(|item| item.counted(1)).collect()
    }

    pub(super) fn rust(&mut self, origin: &Origin, who: CreatureId, gear: Gear) -> Decided {
        let Some(item) = self.belongings(origin, who, gear).into_iter().find(Item::is_metal) else {
            return Ok(());
        };
        let Ok(bonus @ 1..) = i8::try_from(item.bonus()) else {
            self.note_move(item, Holder::Someone(who), Holder::Nobody, How::Destroyed);
            return Ok(());
        };
        let roll = self.rolling_quietly(StreamId::Combat, |dice| die(100, dice))?;
        if roll <= RUST_ESCAPE * u32::from(bonus.unsigned_abs()) {
            return self.unharmed(who);
        }
        self.alter(who, &item, Alteration::Bonus(bonus - 1))
    }

    pub(super) fn destroy(&mut self, origin: &Origin, who: CreatureId, gear: Gear) -> Decided {
        for item in self.belongings(origin, who, gear) {
            self.note_move(item, Holder::Someone(who), Holder::Nobody, How::Destroyed);
        }
        Ok(())
    }

    pub(super) fn let_fall(&mut self, origin: &Origin, who: CreatureId, gear: Gear) -> Decided {
        for item in self.belongings(origin, who, gear) {
            self.note_move(item, Holder::Someone(who), Holder::Ground, How::Dropped);
        }
        Ok(())
    }

    pub(super) fn uncurse(&mut self, who: CreatureId) -> Decided {
        let items = Holder::Someone(who).holdings(&self.state);
        if let Some(item) = items.into_iter().find(|item| item.equipped && item.is_cursed()) {
            self.emit(GearEvent::Altered {
                who,
                item: Box::new(item),
                change: Alteration::Equipped(false),
            });
        }
        Ok(())
    }

    pub(super) fn align(&mut self, who: CreatureId, alignment: Alignment) -> Decided {
        if self.creature(who)?.sheet().is_none() {
            return self.unharmed(who);
        }
        self.correct(who, &[Field::Alignment(Some(alignment))])
    }

    pub(super) fn quench(&mut self) {
        self.update(Update::Dry(false));
        self.update_each(|who, sheet| {
            Update::Deprivation(who, Deprivation { water: 0, ..sheet.deprivation })
        });
    }
}
