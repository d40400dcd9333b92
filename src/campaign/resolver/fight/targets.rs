//! Whom each of a group attacks: it spreads its blows along those that it can reach, and turns to another as each falls.

use std::sync::Arc;

use crate::campaign::action::Attack;
use crate::campaign::event::{FightEvent, HealthEvent};
use crate::campaign::resolver::Resolver;
use crate::campaign::{Event, State};
use crate::content::{Condition, Modifier};
use crate::rules::creature::{Creature, CreatureId, Ids};
use crate::rules::initiative::Side;

/// The rank is kept from one blow to the next, since there may be thousands on each side.
pub(super) struct Targets {
    /// Sorted. With none, any enemy will do.
    named: Vec<CreatureId>,
    rank: Ids,
    /// What the rank was made for.
    outlook: Option<Outlook>,
    is_alone: bool,
    /// How many events it has allowed for.
    told: usize,
}

/// All about an attacker that decides whom it can reach.
#[derive(Clone, Copy, PartialEq)]
struct Outlook {
    side: Side,
    /// One who attacks its own side, and must leave itself out.
    turncoat: Option<CreatureId>,
    sees_invisible: bool,
}

impl Targets {
    #[inline]
    pub fn of(attack: &Attack) -> Self {
        let mut named = if attack.targets.is_empty() { Vec::new() } else { attack.targets.clone() };
        named.sort_unstable();
        Self { named, rank: Ids::new(), outlook: None, is_alone: attack.who.len() == 1, told: 0 }
    }

    /// For the attacker in this place among its group.
    pub fn choose(
        &mut self,
        resolver: &Resolver,
        attacker: &Creature,
        place: usize,
    ) -> Option<Arc<Creature>> {
        let state = &resolver.state;
        if let [only] = self.named[..] {
            return state.creature(only).cloned();
        }
        let is_plain = attacker.is_plain();
        let outlook = Outlook {
            side: attacker.side(),
            turncoat: (!is_plain && attacker.has(Modifier::Turncoat)).then_some(attacker.id),
            sees_invisible: !is_plain && attacker.has(Modifier::SeesInvisible),
        };
        let side = if outlook.turncoat.is_some() { outlook.side } else { outlook.side.other() };
        let is_meant = |it: &Creature| match self.named.is_empty() {
            true => {
                it.id != attacker.id
                    && (it.is_plain()
                        || !it.is_hidden_from(attacker) && !is_thrall(state, it, outlook.side))
            }
            false => self.named.binary_search(&it.id).is_ok(),
        };
        // One who attacks alone needs no rank.
        if self.is_alone
            && let Some(first) = state.front_rank(side).find(|it| is_meant(it))
        {
            return Some(first.clone());
        }
        let mut is_stale = self.outlook != Some(outlook);
        let news = resolver.events().get(self.told..).filter(|_| !is_stale);
        for event in news.unwrap_or_default() {
            match event {
                Event::Health(
                    HealthEvent::Died { who, .. } | HealthEvent::EffectBegan { who: Some(who), .. },
                ) if state.abreast().is_none() => {
                    let stays = state.creature(*who).is_some_and(|it| it.is_able() && is_meant(it));
                    self.rank.retain(|other| stays || other != who)
                }
                Event::Health(HealthEvent::Wounded(_) | HealthEvent::Unharmed(_))
                | Event::Fight(
                    FightEvent::Attacked { .. }
                    | FightEvent::Marked(..)
                    | FightEvent::Special { .. },
                )
                | Event::Threw(_) => {}
                _ => is_stale = true,
            }
        }
        if is_stale {
            self.rank.clear();
            for creature in state.front_rank(side) {
                if is_meant(creature) {
                    self.rank.push(creature.id);
                }
            }
        }
        (self.outlook, self.told) = (Some(outlook), resolver.events().len());
        match self.rank.as_slice().get(place % self.rank.len().max(1)) {
            Some(&who) => state.creature(who).cloned(),
            None => {
                let others = state
                    .creatures()
                    .filter(|it| it.is_present() && (it.side() == side || !self.named.is_empty()));
                others.filter(|it| is_meant(it)).min_by_key(|it| it.is_able()).cloned()
            }
        }
    }
}

fn is_thrall(state: &State, creature: &Creature, of: Side) -> bool {
    let charms = creature.effects.iter().filter(|it| it.condition == Some(Condition::Charmed));
    charms.filter_map(|it| state.creature(it.source?)).any(|charmer| charmer.side() == of)
}
