//! Treasure: rolling it, stocking a room with it, and carrying it off.

use crate::rules::creature::CreatureId;
use crate::rules::exploration::Environment;
use std::cmp::Reverse;
use std::sync::Arc;

use crate::campaign::Refusal;
use crate::campaign::action::{Goods, Meet, TreasureSource};
use crate::campaign::event::{ExpeditionEvent, Hazard, Holder, How};
use crate::campaign::resolver::{Decided, Resolver};
use crate::campaign::state::StreamId;
use crate::content::{Coin, Find, Item, Monster, Quantity, TreasureLine};
use crate::rules::bx::exploration::share_by_load;
use crate::rules::bx::hoard::{self, Contents};
use crate::rules::initiative::Side;
use crate::rules::throw::Throw;

impl Resolver<'_> {
    pub(super) fn treasure(&mut self, source: &TreasureSource) -> Decided {
        let level =
            if let Environment::Dungeon(level) = self.state.environment() { level } else { 1 };
        let (mut lines, mut found): (Vec<TreasureLine>, _) = (Vec::new(), Vec::new());
        match source {
            TreasureSource::Types(letters) => {
                letters.iter().for_each(|&letter| lines.extend_from_slice(hoard::of_type(letter)))
            }
            TreasureSource::Unguarded => lines.extend_from_slice(hoard::unguarded(level)),
            TreasureSource::Magic(table) => {
                let find =
                    table.map_or(Find::MagicExcept(Vec::new()), |table| Find::MagicOf(vec![table]));
                lines.push((100, vec![(Quantity::Fixed(1), find)]));
            }
            TreasureSource::Of { monster, in_lair } => {
                for (monster, count) in
                    monster.clone().map_or_else(|| self.owners(), |named| Ok(vec![named]))?
                {
                    for &letter in &monster.treasure {
                        (0..hoard::times_rolled(letter, count, *in_lair))
                            .for_each(|_| lines.extend_from_slice(hoard::of_type(letter)));
                    }
                    found.extend(
                        (*in_lair && monster.extra_gp > 0)
                            .then(|| Item::coins(monster.extra_gp, Coin::Gp)),
                    );
                }
            }
        }
        let expert = self.is_expert();
        found.extend(
            self.rolling_quietly(StreamId::Treasure, |dice| hoard::roll(&lines, expert, dice))?,
        );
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

    pub(in crate::campaign) fn stock(&mut self) -> Decided<Contents> {
        if self.state.encounter.is_some() {
            return Err(Refusal::EncounterUnended);
        }
        let throw = Throw::roll(1, 6, &mut self.dice(StreamId::Exploration))?;
        let (contents, chance) = hoard::stocking(throw.total());
        self.emit(ExpeditionEvent::Stocked { throw, contents });
        let has_treasure = chance > 0 && self.chance(Hazard::Treasure, chance)?;
        if contents == Contents::Monster {
            self.meet(&Meet::default())?;
        }
        // A monster with no treasure of its own sits on what the level would leave unguarded.
        let is_theirs = self
            .state
            .side(Side::Foes)
            .any(|foe| foe.monster().is_some_and(|monster| !monster.treasure.is_empty()));
        if has_treasure {
            self.treasure(&if is_theirs {
                TreasureSource::Of { monster: None, in_lair: true }
            } else {
                TreasureSource::Unguarded
            })?;
        }
        Ok(contents)
    }

    pub(super) fn loot(&mut self, goods: &[Goods]) -> Decided {
        for goods in goods {
            self.settle(goods)?
                .iter()
                .try_for_each(|item| self.share_out(item, &Holder::Nobody, false))?;
        }
        Ok(())
    }

    pub(super) fn strip(&mut self, who: CreatureId) -> Decided {
        let body = Holder::Someone(who);
        match &body.holdings(&self.state)[..] {
            [] => Err(Refusal::NothingToTake),
            items => items.iter().try_for_each(|item| self.share_out(item, &body, false)),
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
                None => self.share_out(item, &from, named.is_empty())?,
            }
        }
        match (self.events().len() > told, items.is_empty()) {
            (true, _) => Ok(()),
            (_, true) => Err(Refusal::NothingToTake),
            (_, false) => Err(Refusal::Laden),
        }
    }

    /// `within_limits` leaves whatever would stop someone moving.
    fn share_out(&mut self, item: &Item, from: &Holder, within_limits: bool) -> Decided {
        let bearers: Vec<_> = self
            .state
            .living()
            .map(|member| (member.id, self.game.load(member, &self.state.ruleset)))
            .collect();
        if bearers.is_empty() {
            return Err(Refusal::NobodyAlive);
        }
        let loads: Vec<_> = bearers.iter().map(|(_, load)| load.carried).collect();
        let weight = self.game.weight(item);
        for ((who, load), share) in
            bearers.into_iter().zip(share_by_load(&loads, item.count.into(), weight))
        {
            let room = load
                .most
                .filter(|_| within_limits)
                .and_then(|most| most.saturating_sub(load.carried).checked_div(weight));
            let count = u32::try_from(share.min(room.unwrap_or(share))).unwrap_or(0);
            if count > 0 {
                self.note_move(item.counted(count), from.clone(), Holder::Someone(who), How::Taken);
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
            holder.holdings(&self.state).into_iter().for_each(|item| {
                self.note_move(item, holder.clone(), Holder::Nobody, How::Dropped)
            });
        }
    }
}
