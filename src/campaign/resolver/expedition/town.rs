//! Coming home, and the business of town.

use std::sync::Arc;

use crate::campaign::Refusal;
use crate::campaign::action::{Goods, Newcomer};
use crate::campaign::event::{ExpeditionEvent, Update};
use crate::campaign::resolver::{Decided, Resolver};
use crate::campaign::state::StreamId;
use crate::content::{Ability, Coin, Equipment, Purse};
use crate::rules::Game;
use crate::rules::check::{Cause, Terms};
use crate::rules::creature::{Creature, CreatureId};
use crate::rules::exploration::Environment;
use crate::rules::field::Field;
use crate::rules::morale::{OfferAnswer, reaction_row};
use crate::rules::sheet::Sheet;

impl Resolver<'_> {
    /// What lay on the ground stays there, and a fight that was not ended is.
    pub(in crate::campaign) fn come_home(&mut self) -> Decided {
        if self.state.encounter.is_some() {
            self.end()?;
        }
        self.leave_place();
        self.abandon();
        if self.game.exploration().is_some() {
            self.go(Environment::Town);
        }
        self.reckon()
    }

    fn sell_valuables(&mut self) -> Decided<bool> {
        let carried =
            self.state.party.iter().filter_map(|member| Some((member.id, member.sheet()?)));
        let valuables = carried.flat_map(|(who, sheet)| {
            sheet.items.iter().filter(|item| item.value > 0).map(move |item| (who, item.clone()))
        });
        let valuables: Vec<_> = valuables.collect();
        valuables.iter().try_for_each(|(who, item)| self.sell(*who, item, None))?;
        Ok(!valuables.is_empty())
    }

    pub(super) fn cash(&mut self) -> Decided {
        if self.sell_valuables()? { Ok(()) } else { Err(Refusal::NothingToSell) }
    }

    /// Each keeps what they set out with. The rest, and all that the dead had, is shared; a retainer takes half a share, and a follower none.
    pub(super) fn split(&mut self) -> Decided {
        self.sell_valuables()?;
        let sheets =
            || self.state.party.iter().filter_map(|member| Some((member, member.sheet()?)));
        let total = sheets().map(|(_, sheet)| sheet.coins.in_copper()).fold(0, u64::saturating_add);
        let living: Vec<_> = sheets().filter(|(member, _)| !member.dead).collect();
        let haul = total.saturating_sub(
            living.iter().map(|(_, sheet)| sheet.setting_out.treasure).fold(0, u64::saturating_add),
        );
        let halves = |member: &Creature| match (member.follower(), member.retainer()) {
            (Some(_), _) => 0,
            (None, Some(_)) => 1,
            (None, None) => 2,
        };
        let all_halves: u64 = living.iter().map(|(member, _)| halves(member)).sum();
        let half_share = haul.checked_div(all_halves).ok_or(Refusal::NobodyAlive)?;
        if haul == 0 {
            return Err(Refusal::NoHaul);
        }
        let mut odd_coppers = haul % all_halves;
        let purse = |(member, sheet): &(&Arc<Creature>, &Arc<Sheet>)| {
            (
                member.id,
                Purse::worth(
                    sheet.setting_out.treasure
                        + half_share * halves(member)
                        + std::mem::take(&mut odd_coppers),
                ),
            )
        };
        let purses: Vec<_> = living.iter().map(purse).collect();
        self.has_overflowed |= purses.iter().any(|(_, purse)| purse.get(Coin::Gp) == u32::MAX);
        self.emit(ExpeditionEvent::Split { haul, purses: purses.clone() });
        self.update_each(|who, _| {
            let own = purses.iter().find(|&&(each, _)| each == who);
            Update::Purse(who, own.map(|&(_, purse)| purse).unwrap_or_default())
        });
        self.update_each(|who, sheet| Update::Stake(who, sheet.treasure()));
        Ok(())
    }

    /// Buys back the supplies that each set out with.
    pub(super) fn restock(&mut self, named: &[CreatureId]) -> Decided {
        let told = self.events().len();
        for &who in named {
            let sheet = self.sheet(who)?;
            for (name, packed) in &sheet.setting_out.supplies {
                let left = sheet
                    .items
                    .iter()
                    .filter(|item| item.name == *name)
                    .map(|item| item.count)
                    .fold(0, u32::saturating_add);
                if let Some(row) = self.library.named::<Equipment>(name).filter(|_| left < *packed)
                {
                    self.buy(
                        who,
                        &Goods {
                            item: row.item.counted(packed - left),
                            counted: true,
                            ..Goods::lot_of(&row)
                        },
                    )?;
                }
            }
        }
        if self.events().len() == told { Err(Refusal::FullyStocked) } else { Ok(()) }
    }

    pub(super) fn hire(
        &mut self,
        employer: CreatureId,
        newcomer: &Newcomer,
        modifier: i32,
    ) -> Decided {
        let to = newcomer.recipe.name.clone();
        self.require_free_name(&to)?;
        let hired = self.state.last_creature.next();
        self.check_employer(employer, hired)?;
        let charm = self.part(Game::morale)?.reaction_modifier(&*self.creature(employer)?);
        let terms = Terms::default()
            .with(Cause::Ability(Ability::Cha), charm)
            .with(Cause::Referee, modifier);
        let mut throws = Vec::new();
        let answer = loop {
            let throw = terms.roll(2, 6, &mut self.dice(StreamId::Encounters))?;
            let row = [
                Some(OfferAnswer::IllWill),
                Some(OfferAnswer::Refused),
                None,
                Some(OfferAnswer::Accepted),
                Some(OfferAnswer::Eager),
            ][reaction_row(throw.total() + terms.sum())];
            throws.push(throw);
            if let Some(answer) = row {
                break answer;
            }
        };
        self.emit(ExpeditionEvent::Offered { to: to.clone(), throws, terms, answer });
        if answer >= OfferAnswer::Accepted {
            self.join(newcomer)?;
        }
        match self
            .state
            .creature(hired)
            .and_then(|hired| hired.retainer())
            .filter(|_| answer == OfferAnswer::Eager)
        {
            Some(retainer) => {
                self.correct(hired, &[Field::Loyalty(retainer.loyalty.saturating_add(1))])
            }
            None => Ok(()),
        }
    }

    pub(super) fn wages(&mut self) -> Decided {
        if self.pay_what_is_owed()? { Ok(()) } else { Err(Refusal::NoWagesDue) }
    }
}
