//! Things changing hands.

use crate::campaign::action::Goods;
use crate::campaign::event::{GearEvent, Holder, How, Update};
use crate::campaign::resolver::{Decided, Resolver};
use crate::campaign::state::StreamId;
use crate::campaign::{Refusal, Violation};
use crate::content::{Coin, Equipment, Item, Purse, Quantity, Sort, Supply};
use crate::rules::creature::CreatureId;
use crate::rules::throw::Throw;

/// The most things that one command rolls for singly.
const MOST_ROLLED: u32 = 1000;

impl Resolver<'_> {
    pub(in crate::campaign) fn note_move(
        &mut self,
        item: Item,
        from: Holder,
        to: Holder,
        how: How,
    ) {
        let stack = to.holdings(&self.state).into_iter().find(|stack| stack.is_like(&item));
        self.has_overflowed |=
            from != to && stack.is_some_and(|stack| stack.count.checked_add(item.count).is_none());
        self.emit(GearEvent::Moved { item: Box::new(item), from, to, how });
    }

    pub(in crate::campaign) fn use_up(&mut self, who: CreatureId, item: &Item) {
        self.note_move(item.counted(1), Holder::Someone(who), Holder::Nobody, How::Used);
    }

    pub(in crate::campaign) fn best_level(&self) -> u8 {
        self.state
            .living()
            .filter_map(|member| member.sheet())
            .map(|sheet| sheet.level)
            .max()
            .unwrap_or(0)
    }

    /// The stacks that the goods come to, once whatever is random about each is rolled.
    pub(in crate::campaign) fn settle(&mut self, goods: &Goods) -> Decided<Vec<Item>> {
        let mut item = goods.item.clone();
        let sheets = self.game.sheets();
        let level = self.best_level();
        let found = goods.dice.or(item
            .magic
            .as_ref()
            .and_then(|magic| magic.found)
            .filter(|_| !goods.counted));
        let varies = item.magic.as_ref().is_some_and(|magic| {
            magic.charges.is_some() || magic.spells > 0 || item.sort == Sort::Armour
        }) || (item.value == 0 && matches!(item.sort, Sort::Gem | Sort::Jewellery));
        let most = if let Some(Quantity::Dice(dice)) = goods.dice {
            dice.max()
        } else {
            item.count.into()
        };
        if varies && most > MOST_ROLLED.into() {
            return Err(Refusal::Limit("1,000 things that are each rolled for"));
        }
        self.rolling_quietly(StreamId::Treasure, |dice| {
            if let Some(found) = found {
                item.count = Throw::of_quantity(found, dice)?.total().max(1).unsigned_abs();
            }
            if varies {
                (0..item.count).map(|_| sheets.roll_item(item.counted(1), level, dice)).collect()
            } else {
                Ok(vec![item])
            }
        })
    }

    pub(in crate::campaign) fn give(&mut self, who: CreatureId, goods: &Goods) -> Decided {
        if self.creature(who)?.monster().is_some() && goods.item.is_plain_arms() {
            self.arm(who, &goods.item);
            return Ok(());
        }
        self.sheet(who)?;
        for item in self.settle(goods)? {
            self.note_move(item, Holder::Nobody, Holder::Someone(who), How::Given);
        }
        Ok(())
    }

    /// By whole lots.
    pub(in crate::campaign) fn buy(&mut self, who: CreatureId, goods: &Goods) -> Decided {
        if goods.dice.is_some() {
            return Err(Refusal::UncountedPurchase);
        }
        if goods.item.supply == Some(Supply::SpellBook) && goods.item.spells.is_empty() {
            self.forbid(Violation::BlankBook)?;
        }
        let (each, lot) = goods.price.ok_or_else(|| Refusal::NoPrice(goods.item.name.clone()))?;
        let lots = if goods.counted { goods.item.count.div_ceil(lot.max(1)) } else { 1 };
        for item in
            self.settle(&Goods { item: goods.item.counted(lots.saturating_mul(lot)), ..*goods })?
        {
            self.note_move(item, Holder::Nobody, Holder::Someone(who), How::Bought);
        }
        self.pay(who, each.saturating_mul(lots.into()))
    }

    pub(in crate::campaign) fn pay(&mut self, who: CreatureId, price: u64) -> Decided {
        let coins = self.sheet(who)?.coins;
        let purse = coins.after_paying(price);
        let coin = self.game.sheets().coin();
        if purse.is_none() {
            self.forbid(Violation::CannotAfford {
                who: self.name(who),
                price,
                has: coins.in_copper(),
                coin,
            })?;
        }
        let price = price.min(coins.in_copper());
        self.emit(GearEvent::Paid { who, price, coin, purse: purse.unwrap_or_default() });
        // What they buy comes out of their own money, and not out of the haul.
        self.update(Update::Stake(
            who,
            self.sheet(who)?.setting_out.treasure.saturating_sub(price),
        ));
        Ok(())
    }

    /// Treasure fetches its value, and equipment half its price.
    pub(in crate::campaign) fn sell(
        &mut self,
        who: CreatureId,
        item: &Item,
        each: Option<u64>,
    ) -> Decided {
        let listed = self.library.named::<Equipment>(&item.name).filter(|_| item.magic.is_none());
        let usual = match listed {
            _ if item.value > 0 => Some(item.worth()),
            Some(row) => {
                Some(row.price().saturating_mul(item.count.into()) / u64::from(row.lot.max(1)) / 2)
            }
            None => None,
        };
        let price = each
            .map(|each| each.saturating_mul(item.count.into()))
            .or(usual)
            .ok_or_else(|| Refusal::NoPrice(item.name.clone()))?;
        self.transfer(item, &Holder::Someone(who), &Holder::Nobody, How::Sold)?;
        self.earn(who, price, if item.value > 0 { Coin::Gp } else { self.game.sheets().coin() });
        Ok(())
    }

    pub(in crate::campaign) fn earn(&mut self, who: CreatureId, copper: u64, coin: Coin) {
        self.has_overflowed |= Purse::worth(copper).in_copper() != copper;
        let purse = if coin == Coin::Cp {
            u32::try_from(copper).ok().map(|count| Purse::of(count, coin))
        } else {
            None
        };
        for (coin, count) in purse.unwrap_or(Purse::worth(copper)).held() {
            self.note_move(
                Item::coins(count, coin),
                Holder::Nobody,
                Holder::Someone(who),
                How::Earned,
            );
        }
    }

    pub(in crate::campaign) fn transfer(
        &mut self,
        item: &Item,
        from: &Holder,
        to: &Holder,
        how: How,
    ) -> Decided {
        let stack = from.holdings(&self.state).into_iter().find(|stack| stack.is_like(item));
        let there = stack.as_ref().map_or(0, |stack| stack.count);
        if there < item.count {
            return Err(Refusal::TooFew { item: item.name.clone(), there });
        }
        if item.equipped && item.is_cursed() {
            self.forbid(Violation::Cursed(item.name.clone()))?;
        }
        if let Holder::Someone(who) = to {
            self.sheet(*who)?;
        }
        self.note_move(item.clone(), *from, *to, how);
        Ok(())
    }
}
