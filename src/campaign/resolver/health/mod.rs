//! Hit points, death, conditions and timed effects, for anyone.

mod death_saves;
mod dying;
mod effects;
mod wounds;

pub(super) use wounds::Wound;

use super::effects::Origin;
use super::{Decided, Resolver};
use crate::campaign::action::HealthAction;
use crate::campaign::event::HealthEvent;
use crate::campaign::state::Occasion;

impl Resolver<'_> {
    pub(super) fn health(&mut self, action: &HealthAction) -> Decided {
        match action {
            HealthAction::Damage { who, amount, damage_types, ruin } => {
                self.damage(who, amount, damage_types, *ruin)
            }
            HealthAction::Splinter(who) => self.splinter(*who),
            HealthAction::DeathSave(who, edge) => self.death_saves(who, *edge),
            HealthAction::SpendHitDice(who, count) => self.spend_hit_dice(*who, *count),
            HealthAction::Heal { who, amount } => self.heal(who, amount),
            HealthAction::Afflict { who, effect, lasts } => {
                let effect = effect
                    .clone()
                    .until(lasts.map(|lasts| self.end_of(lasts, 0)).transpose()?.or(effect.ends));
                if who.is_empty() {
                    self.begin_effect(None, effect)
                } else {
                    self.each_living(who, |resolver, who| resolver.afflict(who, effect.clone()))
                }
            }
            HealthAction::Apply { who, status } => self.each_living(who, |resolver, who| {
                let occasion = Occasion::default();
                let origin = Origin::new(status.name.clone(), resolver.creature(who)?, &occasion);
                resolver.lay(&origin, status, &[who])
            }),
            HealthAction::Relieve { who, effect } if who.is_empty() => {
                self.done(HealthEvent::EffectEnded { who: None, name: effect.clone() })
            }
            HealthAction::Relieve { who, effect } => who
                .iter()
                .try_for_each(|&who| self.relieve(who, |each| each.name == *effect).map(drop)),
        }
    }
}
