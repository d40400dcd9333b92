//! Hit points, death, conditions and timed effects, for anyone.

mod event;
mod wounds;

pub(crate) use event::{Epitaph, HealthEvent, HpChange};

use super::Amount;
use super::play::{Decided, Play};
use crate::names::Name;

#[derive(Clone, Debug)]
pub(crate) enum HealthAction {
    Damage { who: Vec<Name>, amount: Amount },
    Heal { who: Vec<Name>, amount: Amount },
}

impl Play<'_> {
    pub(super) fn health(&mut self, action: &HealthAction) -> Decided {
        match action {
            HealthAction::Damage { who, amount } => self.damage(who, amount),
            HealthAction::Heal { who, amount } => self.heal(who, amount),
        }
    }
}
