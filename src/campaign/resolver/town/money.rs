//! Stashes, the party's fund, wages and upkeep.

use crate::campaign::Refusal;
use crate::campaign::event::{ExpeditionEvent, Holder, How, TownEvent, Update};
use crate::campaign::resolver::{Decided, Resolver};
use crate::content::{Coin, Item};
use crate::rules::creature::{Creature, CreatureId};

fn worth(items: &[Item]) -> u64 {
    items.iter().map(Item::worth).fold(0, u64::saturating_add)
}

impl Resolver<'_> {
    /// What is stored or fetched is their own, and no part of a haul that `split` shares.
    fn change_stake(&mut self, who: CreatureId, change: impl FnOnce(u64) -> u64) -> Decided {
        self.update(Update::Stake(who, change(self.sheet(who)?.setting_out.treasure)));
        Ok(())
    }

    pub(super) fn store(&mut self, who: CreatureId, items: &[Item], to: Holder) -> Decided {
        self.require_town()?;
        items
            .iter()
            .try_for_each(|item| self.transfer(item, &Holder::Someone(who), &to, How::Stored))?;
        self.change_stake(who, |stake| stake.saturating_sub(worth(items)))
    }

    pub(super) fn withdraw(&mut self, who: CreatureId, items: &[Item], from: Holder) -> Decided {
        self.require_town()?;
        items.iter().try_for_each(|item| {
            self.transfer(item, &from, &Holder::Someone(who), How::Withdrawn)
        })?;
        self.change_stake(who, |stake| stake.saturating_add(worth(items)))
    }

    /// As much of the price as is there. Returns the rest.
    fn pay_out_of(&mut self, from: Holder, price: u64) -> u64 {
        let coins = from
            .stash(&self.state)
            .filter(|_| self.state.is_in_town())
            .map(|stash| stash.coins)
            .unwrap_or_default();
        let paid = price.min(coins.in_copper());
        if paid > 0 {
            self.emit(TownEvent::Paid {
                from,
                price: paid,
                purse: coins.after_paying(paid).unwrap_or_default(),
            });
        }
        price - paid
    }

    /// In town, what the purse lacks comes out of the stash.
    pub(super) fn pay_with_savings(&mut self, who: CreatureId, price: u64) -> Decided {
        let lacking = price.saturating_sub(self.sheet(who)?.coins.in_copper());
        let saved = lacking - self.pay_out_of(Holder::Stash(who), lacking);
        if saved > 0 && saved == price { Ok(()) } else { self.pay(who, price - saved) }
    }

    /// The fund pays first.
    fn pay_for_the_party(&mut self, who: CreatureId, price: u64) -> Decided {
        match self.pay_out_of(Holder::Fund, price) {
            0 if price > 0 => Ok(()),
            rest => self.pay_with_savings(who, rest),
        }
    }

    /// The employer, or else the richest.
    pub(super) fn paymaster(&self, employer: Option<CreatureId>) -> Decided<CreatureId> {
        let masters = self.state.living().filter(|member| member.retainer().is_none());
        let wealth = |member: &Creature| {
            (Some(member.id) == employer, member.sheet().map(|sheet| sheet.coins.in_copper()))
        };
        Ok(masters.max_by_key(|member| wealth(member)).ok_or(Refusal::NobodyAlive)?.id)
    }

    pub(super) fn pay_wage(&mut self, who: CreatureId) -> Decided {
        let servant = self.creature(who)?;
        let Some((days, price)) = servant.wages_due(self.state.now.day()) else { return Ok(()) };
        let payer = self.paymaster(servant.employer())?;
        self.emit(ExpeditionEvent::WagesPaid { who, days });
        self.pay_for_the_party(payer, price)?;
        match servant.follower() {
            None => self.earn(who, price, Coin::Gp),
            Some(follower) if follower.marches() => {
                self.earn(who, price, Coin::Gp);
                self.change_stake(who, |stake| stake.saturating_add(price))?;
            }
            Some(_) => {}
        }
        Ok(())
    }

    /// Retainers and followers live on their wages.
    pub(super) fn pay_upkeep(&mut self) -> Decided {
        let price = self.state.town.upkeep_due();
        if price == 0 {
            return Ok(());
        }
        self.emit(TownEvent::UpkeepPaid { days: self.state.town.upkeep_days });
        let lodgers: Vec<_> = self
            .state
            .living()
            .filter(|member| member.retainer().is_none())
            .map(|member| member.id)
            .collect();
        lodgers.into_iter().try_for_each(|who| self.pay_for_the_party(who, price))
    }

    /// Wages up to and including today, and upkeep. Says whether anything was owed.
    pub(in crate::campaign) fn pay_what_is_owed(&mut self) -> Decided<bool> {
        let told = self.events().len();
        let living: Vec<_> =
            self.state.party.iter().filter(|member| !member.dead).map(|member| member.id).collect();
        living.into_iter().try_for_each(|who| self.pay_wage(who))?;
        self.pay_upkeep()?;
        Ok(self.events().len() > told)
    }
}
