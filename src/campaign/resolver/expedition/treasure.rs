//! Treasure: rolling it, stocking a room with it, and carrying it off.

use std::cmp::Reverse;
use std::sync::Arc;

use crate::campaign::Refusal;
use crate::campaign::action::{Goods, Meet, TreasureSource};
use crate::campaign::event::{ExpeditionEvent, Hazard, Holder, How};
use crate::campaign::resolver::{Decided, Resolver};
use crate::campaign::state::StreamId;
use crate::content::follower::Trait;
use crate::content::{Item, Monster};
use crate::rules::Game;
use crate::rules::creature::{Creature, CreatureId};
use crate::rules::exploration::Environment;
use crate::rules::initiative::Side;
use crate::rules::load::{Load, share_by_load};
use crate::rules::throw::Throw;
use crate::rules::treasure::{Contents, Hoard};

#[derive(Clone, Copy, PartialEq)]
enum Sharing {
    Everything,
    /// Whatever would stop someone moving is left.
    WithinLimits,
}

impl Resolver<'_> {
    pub(super) fn treasure(&mut self, source: &TreasureSource) -> Decided {
        let level =
            if let Environment::Dungeon(level) = self.state.environment() { level } else { 1 };
        let owners;
        let hoard = match source {
            TreasureSource::Types(letters) => Hoard::Types(letters),
            TreasureSource::Unguarded => Hoard::Unguarded(level),
            TreasureSource::Magic(table) => Hoard::Magic(*table),
            TreasureSource::Of { monster, in_lair } => {
                owners = monster.clone().map_or_else(|| self.owners(), |named| Ok(vec![named]))?;
                if *in_lair { Hoard::Lair(&owners) } else { Hoard::Carried(&owners) }
            }
        };
        self.lay_out(hoard)
    }

    pub(in crate::campaign) fn lay_out(&mut self, hoard: Hoard) -> Decided {
        let treasure = self.part(Game::treasure)?;
        let best = self.best_level();
        let found = self
            .rolling_quietly(StreamId::Treasure, |dice| treasure.roll_hoard(hoard, best, dice))?;
        let mut stacks: Vec<Item> = Vec::new();
        for item in found.into_iter().filter(|item| item.count > 0) {
            match stacks.iter_mut().find(|stack| stack.magic.is_none() && stack.is_like(&item)) {
                Some(stack) => stack.count = stack.count.saturating_add(item.count),
                None => stacks.push(item),
            }
        }
        if stacks.is_empty() {
            self.emit(ExpeditionEvent::NoTreasure);
        }
        stacks
            .into_iter()
            .for_each(|item| self.note_move(item, Holder::Nobody, Holder::Hoard, How::Found));
        Ok(())
    }

    /// Each kind of foe here, or else last overcome, with its number.
    fn owners(&mut self) -> Decided<Vec<(Arc<Monster>, u32)>> {
        let mut owners: Vec<(Arc<Monster>, u32)> = Vec::new();
        for monster in self.state.side(Side::Foes).filter_map(|foe| foe.monster()) {
            match owners.iter_mut().find(|(kind, _)| kind.name == monster.name) {
                Some((_, count)) => *count += 1,
                None => owners.push((monster.clone(), 1)),
            }
        }
        if owners.is_empty() {
            let vanquished = self.state.expedition.vanquished.clone();
            owners.extend(
                vanquished.iter().filter_map(|(name, count)| {
                    Some((self.library.named(name)?, (*count).min(1000)))
                }),
            );
        }
        if owners.is_empty() { Err(Refusal::WhoseTreasure) } else { Ok(owners) }
    }

    pub(super) fn stock(&mut self) -> Decided {
        if self.state.encounter.is_some() {
            return Err(Refusal::EncounterUnended);
        }
        let throw = Throw::roll(1, 6, &mut self.dice(StreamId::Exploration))?;
        let (contents, chance) = self.part(Game::treasure)?.stocking(throw.total());
        self.emit(ExpeditionEvent::Stocked { throw, contents });
        let has_treasure = chance > 0 && self.chance(Hazard::Treasure, chance)?;
        if contents == Contents::Monster {
            self.meet(&Meet::default())?;
        }
        if has_treasure { self.occupants_treasure() } else { Ok(()) }
    }

    /// A monster with no treasure of its own sits on what the level would leave unguarded.
    pub(in crate::campaign) fn occupants_treasure(&mut self) -> Decided {
        let is_theirs = self
            .state
            .side(Side::Foes)
            .any(|foe| foe.monster().is_some_and(|monster| !monster.treasure.is_empty()));
        self.treasure(&if is_theirs {
            TreasureSource::Of { monster: None, in_lair: true }
        } else {
            TreasureSource::Unguarded
        })
    }

    pub(super) fn loot(&mut self, goods: &[Goods]) -> Decided {
        for goods in goods {
            self.settle(goods)?
                .iter()
                .try_for_each(|item| self.share_out(item, &Holder::Nobody, Sharing::Everything))?;
        }
        Ok(())
    }

    pub(super) fn strip(&mut self, who: CreatureId) -> Decided {
        let body = Holder::Someone(who);
        match &body.holdings(&self.state)[..] {
            [] => Err(Refusal::NothingToTake),
            items => {
                items.iter().try_for_each(|item| self.share_out(item, &body, Sharing::Everything))
            }
        }
    }

    pub(super) fn take(&mut self, who: Option<CreatureId>, named: &[Item]) -> Decided {
        let mut items = if named.is_empty() {
            [self.state.hoard.clone(), self.state.ground.clone()].concat()
        } else {
            named.to_vec()
        };
        // Magic first, and then whatever is worth most for its weight.
        items.sort_by_key(|item| {
            Reverse((item.magic.is_some(), item.value / u64::from(item.weight.max(1))))
        });
        let told = self.events().len();
        for item in &items {
            let from = if self
                .state
                .hoard
                .iter()
                .any(|stack| stack.is_like(item) && stack.count >= item.count)
            {
                Holder::Hoard
            } else {
                Holder::Ground
            };
            match who {
                Some(who) => self.transfer(item, &from, &Holder::Someone(who), How::Taken)?,
                None if from
                    .holdings(&self.state)
                    .iter()
                    .all(|stack| !stack.is_like(item) || stack.count < item.count) =>
                {
                    return Err(Refusal::TooFew { item: item.name.clone(), there: 0 });
                }
                None => self.share_out(
                    item,
                    &from,
                    if named.is_empty() { Sharing::WithinLimits } else { Sharing::Everything },
                )?,
            }
        }
        match (self.events().len() > told, items.is_empty()) {
            (true, _) => Ok(()),
            (_, true) => Err(Refusal::NothingToTake),
            (_, false) => Err(Refusal::Laden),
        }
    }

    /// Coins go first to porters, beasts and carts, as far as that does not slow them. Returns the rest.
    fn load_bearers(&mut self, item: &Item, from: &Holder) -> Item {
        let mut rest = item.clone();
        let Some(rules) = self.game.encumbrance().filter(|_| item.coin.is_some()) else {
            return rest;
        };
        for bearer in self.state.company().cloned().collect::<Vec<_>>() {
            let Some(follower) =
                bearer.follower().filter(|follower| follower.kind.has(Trait::Bearer))
            else {
                continue;
            };
            let load = rules.load(&bearer, &self.state.ruleset);
            let easy = follower.easy_load().or(load.most.map(|most| most / 2)).unwrap_or(0);
            let count = u32::try_from(easy.saturating_sub(load.carried))
                .unwrap_or(u32::MAX)
                .min(rest.count);
            if count > 0 {
                self.note_move(item.counted(count), *from, Holder::Someone(bearer.id), How::Taken);
                rest.count -= count;
            }
        }
        rest
    }

    fn share_out(&mut self, item: &Item, from: &Holder, sharing: Sharing) -> Decided {
        let item = &self.load_bearers(item, from);
        let encumbrance = self.game.encumbrance();
        let load = |member: &Creature| {
            encumbrance.map_or(Load { carried: 0, most: None }, |rules| {
                rules.load(member, &self.state.ruleset)
            })
        };
        let bearers: Vec<_> = self.state.living().map(|member| (member.id, load(member))).collect();
        if bearers.is_empty() {
            return Err(Refusal::NobodyAlive);
        }
        let loads: Vec<_> = bearers.iter().map(|(_, load)| load.carried).collect();
        let weight = encumbrance.map_or(1, |rules| rules.weight(item));
        for ((who, load), share) in
            bearers.into_iter().zip(share_by_load(&loads, item.count.into(), weight))
        {
            let room = load
                .most
                .filter(|_| sharing == Sharing::WithinLimits)
                .and_then(|most| most.saturating_sub(load.carried).checked_div(weight));
            let count = u32::try_from(share.min(room.unwrap_or(share))).unwrap_or(0);
            if count > 0 {
                self.note_move(item.counted(count), *from, Holder::Someone(who), How::Taken);
            }
        }
        Ok(())
    }

    /// Whatever lies here is given up.
    pub(super) fn leave(&mut self) -> Decided {
        if self.state.hoard.is_empty() && self.state.ground.is_empty() {
            return Err(Refusal::NothingToLeave);
        }
        self.abandon();
        Ok(())
    }

    pub(in crate::campaign) fn abandon(&mut self) {
        for holder in [Holder::Hoard, Holder::Ground] {
            holder
                .holdings(&self.state)
                .into_iter()
                .for_each(|item| self.note_move(item, holder, Holder::Nobody, How::Dropped));
        }
    }
}
