//! What the resolver knows without looking at every creature, for as long as only the usual events of a fight come.

use std::cell::Cell;

use super::Resolver;
use crate::campaign::Event;
use crate::campaign::event::{ExpeditionEvent, FightEvent, HealthEvent, Mark, PartyEvent, Update};
use crate::rules::creature::Creature;

#[derive(Default)]
pub(super) struct Calm {
    /// The answer of [`Resolver::is_quiet`].
    is_quiet: Cell<Option<bool>>,
    /// At least so many more must fall before the foes owe a morale check.
    pub falls_before_morale: usize,
}

impl Calm {
    /// Any event that is not known to leave it true makes it forget.
    #[inline]
    pub fn allow_for(&mut self, event: &Event) {
        match event {
            Event::Health(HealthEvent::Died { .. }) => self.count_a_fall(),
            Event::Health(HealthEvent::EffectBegan { effect, .. })
                if effect.features.is_empty()
                    && effect.modifiers.is_empty()
                    && effect.bond.is_none() =>
            {
                self.count_a_fall()
            }
            Event::Fight(
                FightEvent::Attacked { .. }
                | FightEvent::Marked(_, Mark::Acted | Mark::Disturbed | Mark::Fell | Mark::Replaced)
                | FightEvent::Chose { .. }
                | FightEvent::Special { .. }
                | FightEvent::RoundBegan { .. }
                | FightEvent::Up(..)
                | FightEvent::MoraleDue(_)
                | FightEvent::MoraleNow
                | FightEvent::Morale { .. },
            )
            | Event::Health(HealthEvent::Wounded(_) | HealthEvent::Unharmed(_))
            | Event::Party(PartyEvent::Tested { .. })
            | Event::Expedition(ExpeditionEvent::Passed(_))
            | Event::Updated(Update::MoraleDue(_))
            | Event::Threw(_)
            | Event::RuleMattered(..) => {}
            _ => *self = Self::default(),
        }
    }

    fn count_a_fall(&mut self) {
        self.falls_before_morale = self.falls_before_morale.saturating_sub(1);
    }
}

impl Resolver<'_> {
    /// Whether nobody has a feature that waits to be set off, an effect that hangs on another, or magical daylight.
    /// Once it is false, it may stay so after its cause has died.
    #[inline]
    pub fn is_quiet(&self) -> bool {
        self.calm.is_quiet.get().unwrap_or_else(|| self.find_quiet())
    }

    fn find_quiet(&self) -> bool {
        let is_quiet = self.common_features.is_empty()
            && self.state.creatures_that(Creature::has_triggers).next().is_none()
            && self.state.effects().all(|(_, effect)| effect.bond.is_none())
            && !self.state.has_magical_daylight();
        self.calm.is_quiet.set(Some(is_quiet));
        is_quiet
    }
}
