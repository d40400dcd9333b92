//! Wearing, wielding, and fitting out a new character.

use crate::campaign::action::Goods;
use crate::campaign::event::{Alteration, GearEvent, Holder, How};
use crate::campaign::resolver::{Decided, Resolver};
use crate::campaign::state::Occasion;
use crate::campaign::{Refusal, Violation};
use crate::content::{Equipment, Feature, Item, ItemClass, Quality, Resolves, Sort, Trigger};
use crate::rules::Flag;
use crate::rules::creature::CreatureId;
use crate::rules::features::{Giver, MOST_RINGS};

/// Whether both cannot be equipped at once.
fn clash(one: &Item, other: &Item) -> bool {
    let both_weapons = one.weapon.is_some() && other.weapon.is_some();
    both_weapons
        || (one.sort == other.sort
            && matches!(one.sort, Sort::Armour | Sort::Shield | Sort::Helmet | Sort::Ammunition))
}

impl Resolver<'_> {
    pub(in crate::campaign) fn alter(
        &mut self,
        who: CreatureId,
        item: &Item,
        change: Alteration,
    ) -> Decided {
        if change == Alteration::Equipped(false) && item.is_cursed() {
            self.forbid(Violation::Cursed(item.name.clone()))?;
        }
        self.emit(GearEvent::Altered { who, item: Box::new(item.clone()), change });
        Ok(())
    }

    pub(super) fn alter_all(
        &mut self,
        who: CreatureId,
        item: &Item,
        changes: &[Alteration],
    ) -> Decided {
        let mut item = item.clone();
        for change in changes {
            self.alter(who, &item, change.clone())?;
            change.apply(&mut item);
        }
        Ok(())
    }

    /// Takes a point of quality from something that they still have. At 0 it is destroyed.
    pub(in crate::campaign) fn wear(&mut self, who: CreatureId, item: Option<&Item>) -> Decided {
        let holder = Holder::Someone(who);
        let Some(item) = holder
            .holdings(&self.state)
            .into_iter()
            .find(|held| item.is_some_and(|item| held.is_like(item)))
        else {
            return Ok(());
        };
        match item.quality {
            Some(quality @ 2..) => self.alter(who, &item, Alteration::Quality(quality - 1))?,
            Some(_) => self.note_move(item.counted(1), holder, Holder::Nobody, How::Destroyed),
            None => return Ok(()),
        }
        if self.has_rule(Flag::GearQuality) {
            self.credit(Flag::GearQuality);
        }
        Ok(())
    }

    pub(super) fn repair(&mut self, who: CreatureId, item: &Item) -> Decided {
        let listed = self.library.named::<Equipment>(item.base_name());
        let worn = listed.and_then(|row| {
            Some((row.item.quality?, row.item.quality?.checked_sub(item.quality?)?, row.price()))
        });
        let (whole, points, price) = worn
            .filter(|&(_, points, _)| points > 0)
            .ok_or_else(|| Refusal::NotWorn(item.name.clone()))?;
        self.alter(who, item, Alteration::Quality(whole))?;
        self.pay(who, (price * u64::from(points)).div_ceil(10))
    }

    fn may_use(&self, who: CreatureId, item: &Item) -> Decided<bool> {
        Ok(self.sheet(who)?.class.as_ref().is_none_or(|class| class.may_use(item)))
    }

    pub(in crate::campaign) fn require_usable(&self, who: CreatureId, item: &Item) -> Decided {
        match self.sheet(who)?.class.as_ref().filter(|class| !class.may_use(item)) {
            Some(class) => self.forbid(Violation::ClassBars {
                class: class.name.clone(),
                item: item.base_name().clone(),
            }),
            None => Ok(()),
        }
    }

    pub(in crate::campaign) fn equip(&mut self, who: CreatureId, item: &Item) -> Decided {
        if item.coin.is_some() {
            return Err(Refusal::NotEquipment(item.name.clone()));
        }
        self.require_usable(who, item)?;
        for other in self
            .sheet(who)?
            .items
            .iter()
            .filter(|other| other.equipped && clash(item, other) && !other.is_like(item))
        {
            self.alter(who, other, Alteration::Equipped(false))?;
        }
        self.alter(who, item, Alteration::Equipped(true))?;
        let Some(magic) = item.magic.as_ref().filter(|_| !item.equipped) else { return Ok(()) };
        if magic.class == ItemClass::Ring && self.creature(who)?.rings_worn() > MOST_RINGS {
            self.show_special(
                who,
                &"Rings".into(),
                "With more than two on, only cursed rings work.",
            );
        }
        if item.weapon.is_some() && !self.sheet(who)?.training.attacks.is_empty() {
            let advice = "The sheet's own attacks are as they were. Put its bonus, and `magic`, in `set WHO attacks=`.";
            self.show_special(who, &item.name, advice);
        }
        let coverage = magic.coverage();
        if coverage.resolves != Resolves::All
            && magic.magic.does.is_empty()
            && !coverage.left.is_empty()
        {
            self.show_special(who, &item.name, &coverage.remark());
        }
        let worn = Item { equipped: true, ..item.clone() };
        for feature in magic.features.iter().filter(|feature| feature.on == Some(Trigger::Equip)) {
            self.set_off(who, Giver::Item(&worn), feature, None, Occasion::none())?;
        }
        Ok(())
    }

    /// Puts on the first armour, shield and weapon that the class allows, and whatever works by being worn.
    pub(in crate::campaign) fn equip_by_default(&mut self, who: CreatureId) -> Decided {
        let mut items = self.sheet(who)?.items.clone();
        items.sort_by_key(|item| !item.is(Quality::Melee));
        for item in items {
            let is_passive =
                |feature: &Feature| !matches!(feature.on, Some(Trigger::Use | Trigger::Equip));
            let is_worn = item.magic.as_ref().is_some_and(|magic| {
                !magic.worn.is_empty() || !magic.carried && magic.features.iter().any(is_passive)
            });
            let is_free =
                self.sheet(who)?.items.iter().all(|other| {
                    !(other.equipped && (clash(&item, other) || other.is_like(&item)))
                });
            if (is_worn
                || matches!(item.sort, Sort::Armour | Sort::Shield | Sort::Helmet | Sort::Weapon))
                && is_free
                && self.may_use(who, &item)?
            {
                self.equip(who, &item)?;
            }
        }
        Ok(())
    }

    pub(in crate::campaign) fn outfit(&mut self, who: CreatureId, goods: &[Goods]) -> Decided {
        goods.iter().try_for_each(|goods| self.give(who, goods))?;
        self.equip_by_default(who)
    }

    /// As much of the class's kit as the purse allows, with the best armour that the rest will buy.
    pub(in crate::campaign) fn buy_kit(&mut self, who: CreatureId) -> Decided {
        let sheet = self.sheet(who)?;
        let mut gold = sheet.coins.in_copper() / 100;
        let mut basket = Vec::new();
        for name in sheet.class.iter().flat_map(|class| &class.kit) {
            if let Some(row) =
                self.library.named::<Equipment>(name).filter(|row| u64::from(row.gp) <= gold)
            {
                gold -= u64::from(row.gp);
                basket.push(row);
            }
        }
        if let Some(suit) = basket.iter_mut().find(|row| row.item.sort == Sort::Armour) {
            let mut suits = self.library.all::<Equipment>();
            suits.retain(|row| {
                row.item.ac.is_some() && u64::from(row.gp) <= gold + u64::from(suit.gp)
            });
            suits.retain(|row| self.may_use(who, &row.item).unwrap_or(false));
            suits
                .into_iter()
                .min_by_key(|row| row.item.ac)
                .into_iter()
                .for_each(|best| *suit = self.library.borrow(best));
        }
        if basket.is_empty() {
            return Err(Refusal::NoKit(self.name(who)));
        }
        basket.iter().try_for_each(|row| self.buy(who, &Goods::lot_of(row)))?;
        self.equip_by_default(who)
    }
}
