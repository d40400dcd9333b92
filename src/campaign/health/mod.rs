//! Hit points, death, conditions and timed effects, for anyone.

mod effects;
mod event;
mod wounds;

pub(crate) use event::{Epitaph, HealthEvent, HpChange};
pub(super) use wounds::Wound;

use super::Amount;
use super::play::{Decided, Play};
use crate::content::{Duration, Harm, SaveKind};
use crate::names::Name;
use crate::rules::effect::Effect;

#[derive(Clone, Debug)]
pub(crate) enum HealthAction {
    /// `ruin` is the save of magic items, if a death by it destroys equipment.
    Damage {
        who: Vec<Name>,
        amount: Amount,
        harms: Vec<Harm>,
        ruin: Option<SaveKind>,
    },
    Heal {
        who: Vec<Name>,
        amount: Amount,
    },
    /// On nobody, it is a timer.
    Afflict {
        who: Vec<Name>,
        effect: Effect,
        lasts: Option<Duration>,
    },
    Relieve {
        who: Vec<Name>,
        effect: Name,
    },
}

impl Play<'_> {
    pub(super) fn health(&mut self, action: &HealthAction) -> Decided {
        match action {
            HealthAction::Damage { who, amount, harms, ruin } => {
                self.damage(who, amount, harms, *ruin)
            }
            HealthAction::Heal { who, amount } => self.heal(who, amount),
            HealthAction::Afflict { who, effect, lasts } => {
                let effect =
                    effect.clone().until(lasts.map(|lasts| self.end_of(lasts, 0)).transpose()?);
                if who.is_empty() {
                    self.begin_effect(None, effect)
                } else {
                    self.each_living(who, |play, who| play.afflict(who, effect.clone()))
                }
            }
            HealthAction::Relieve { who, effect } if who.is_empty() => {
                self.done(HealthEvent::EffectEnded { who: None, name: effect.clone() })
            }
            HealthAction::Relieve { who, effect } => who
                .iter()
                .try_for_each(|who| self.relieve(who, |each| each.name == *effect).map(drop)),
        }
    }
}
