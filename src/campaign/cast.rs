//! Whom an event is about.

use super::expedition::ExpeditionEvent as Expedition;
use super::fight::FightEvent as Fight;
use super::gear::{GearEvent as Gear, Holder};
use super::health::HealthEvent as Health;
use super::party::PartyEvent as Party;
use super::{Entry, Event};
use crate::names::Name;

impl Entry {
    /// The creatures that its events name, with repeats.
    pub fn cast(&self) -> impl Iterator<Item = &Name> {
        self.events.iter().flat_map(Event::cast)
    }
}

impl Event {
    /// The one who acts comes first.
    pub fn cast(&self) -> Vec<&Name> {
        match self {
            Self::Party(event) => party(event),
            Self::Health(event) => health(event),
            Self::Fight(event) => fight(event),
            Self::Gear(Gear::Paid { who, .. } | Gear::Altered { who, .. }) => vec![who],
            Self::Gear(Gear::Moved { from, to, .. }) => [from, to]
                .into_iter()
                .filter_map(
                    |holder| if let Holder::Someone(who) = holder { Some(who) } else { None },
                )
                .collect(),
            Self::Invoked(invocation) => vec![&invocation.who],
            Self::Expedition(
                Expedition::LightLow { who, .. }
                | Expedition::NoMeal(who)
                | Expedition::WagesPaid { who, .. },
            ) => vec![who],
            Self::Expedition(Expedition::Fed(who)) => who.iter().collect(),
            Self::Expedition(Expedition::DayEnded { wanting, .. }) => {
                wanting.iter().map(|(who, _)| who).collect()
            }
            Self::Expedition(Expedition::Split { purses, .. }) => {
                purses.iter().map(|(who, _)| who).collect()
            }
            _ => Vec::new(),
        }
    }
}

fn party(event: &Party) -> Vec<&Name> {
    match event {
        Party::Joined { who, .. } => vec![&who.name],
        Party::Renamed { who, to } => vec![who, to],
        Party::Levelled(change) | Party::Drained(change) => vec![&change.who],
        Party::Corrected { who, .. }
        | Party::Retired(who)
        | Party::Recalled(who)
        | Party::XpGained { who, .. }
        | Party::MayRaise(who)
        | Party::Raised(who)
        | Party::Swapped(who)
        | Party::Spell { who, .. }
        | Party::Tested { who, .. } => vec![who],
        Party::Ordered(_) | Party::XpShared { .. } | Party::TheftNoticed => Vec::new(),
    }
}

fn health(event: &Health) -> Vec<&Name> {
    match event {
        Health::Wounded(change) | Health::Healed(change) => vec![&change.who],
        Health::Died { who, .. }
        | Health::Revived(who)
        | Health::Absorbed { who, .. }
        | Health::Fated(who, _)
        | Health::Unharmed(who) => vec![who],
        Health::EffectBegan { who, .. } | Health::EffectEnded { who, .. } => who.iter().collect(),
        Health::Potency(_) => Vec::new(),
    }
}

/// Standing in a round's order is not being in its story.
fn fight(event: &Fight) -> Vec<&Name> {
    match event {
        Fight::Spawned { arrivals, .. } => arrivals.iter().map(|arrival| &arrival.name).collect(),
        Fight::Attacked { who, target, .. } => vec![who, target],
        Fight::Caught { by, who } => by.iter().map(|(by, _)| by).chain(who).collect(),
        Fight::Morale { who, .. } | Fight::Departed { who, .. } => who.iter().collect(),
        Fight::Declared { who, .. }
        | Fight::Special { who, .. }
        | Fight::Marked(who, _)
        | Fight::Repelled { who, .. } => vec![who],
        _ => Vec::new(),
    }
}
