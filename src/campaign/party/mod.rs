//! The party: who is in it, and how they fare.

mod event;
mod health;
mod roster;

pub(crate) use event::{HpChange, PartyEvent};

use super::Amount;
use super::play::{Decided, Play};
use crate::names::Name;
use crate::rules::creature::Field;
use crate::rules::recipe::Recipe;

#[derive(Clone, Debug)]
pub(crate) enum PartyAction {
    Join(Recipe),
    Correct { who: Name, fields: Vec<Field> },
    Damage { who: Vec<Name>, amount: Amount },
    Heal { who: Vec<Name>, amount: Amount },
}

impl Play<'_> {
    pub(super) fn party(&mut self, action: &PartyAction) -> Decided {
        match action {
            PartyAction::Join(recipe) => self.join(recipe),
            PartyAction::Correct { who, fields } => self.correct(who, fields),
            PartyAction::Damage { who, amount } => self.damage(who, amount),
            PartyAction::Heal { who, amount } => self.heal(who, amount),
        }
    }
}
