//! Setting off features, and counting the uses of what is limited.

use super::Origin;
use crate::campaign::event::{Alteration, FightEvent, HealthEvent, Mark};
use crate::campaign::resolver::{Decided, Resolver};
use crate::campaign::state::{Asker, Occasion};
use crate::campaign::{Event, Violation};
use crate::content::{Feature, Limit, Trigger, Unit};
use crate::names::Name;
use crate::rules::creature::{Creature, CreatureId, ids};
use crate::rules::effect::Effect;
use crate::rules::features::Giver;
use crate::rules::time::{DAY, Time};

/// What a feature did to the attack or the spell that set it off.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::campaign) enum Interruption {
    Negated,
    Reflected,
}

/// One target's count is kept apart from the user's.
fn tally_name(name: &str, limit: Limit) -> Name {
    if limit.each { format!("touched by {name}").into() } else { name.into() }
}

impl Resolver<'_> {
    fn common_features<'a>(&self) -> impl Iterator<Item = (Giver<'a>, &'a Feature)> + use<'a> {
        self.common_features.iter().map(|feature| (Giver::Nature, feature))
    }

    #[inline]
    pub(in crate::campaign) fn answers_to(&self, creature: &Creature, trigger: Trigger) -> bool {
        creature.answers_to(trigger) || self.common_features.iter().any(|it| it.on == Some(trigger))
    }

    /// Sets off each of a creature's features that waits for this, until one interrupts.
    #[inline]
    pub(in crate::campaign) fn trigger(
        &mut self,
        trigger: Trigger,
        who: CreatureId,
        other: Option<CreatureId>,
        occasion: &Occasion,
    ) -> Decided<Option<Interruption>> {
        if self.is_quiet() {
            return Ok(None);
        }
        match self.state.creature(who).filter(|it| self.answers_to(it, trigger)) {
            Some(owner) => self.trigger_as(trigger, &owner.clone(), other, occasion),
            None => Ok(None),
        }
    }

    /// With the features that `owner` had, which it may since have lost.
    pub(in crate::campaign) fn trigger_as(
        &mut self,
        trigger: Trigger,
        owner: &Creature,
        other: Option<CreatureId>,
        occasion: &Occasion,
    ) -> Decided<Option<Interruption>> {
        let features = owner.features().chain(self.common_features());
        for (giver, feature) in features.filter(|(_, feature)| feature.on == Some(trigger)) {
            let interruption = self.set_off(owner.id, giver, feature, other, occasion)?;
            if interruption.is_some() {
                return Ok(interruption);
            }
        }
        Ok(None)
    }

    pub(super) fn set_off_effect(
        &mut self,
        who: CreatureId,
        effect: &Effect,
        trigger: Trigger,
    ) -> Decided {
        let mut features = effect.features.iter().filter(|feature| feature.on == Some(trigger));
        features.try_for_each(|feature| {
            self.set_off(who, Giver::Effect(effect), feature, None, Occasion::none()).map(drop)
        })
    }

    pub(in crate::campaign) fn set_off(
        &mut self,
        who: CreatureId,
        giver: Giver,
        feature: &Feature,
        other: Option<CreatureId>,
        occasion: &Occasion,
    ) -> Decided<Option<Interruption>> {
        let owner = self.creature(who)?;
        let name = giver.name(feature);
        let target = other.unwrap_or(who);
        let asker = Asker::new(&owner, occasion).through(giver);
        let facing = other.and_then(|other| self.state.creature(other)).map(|other| &**other);
        if matches!(giver, Giver::Item(item) if item.charges == Some(0))
            || !self.state.passes(&feature.when, asker, facing)
            || self.exhausted(name, feature.limit, who, &[target]).is_some()
        {
            return Ok(None);
        }
        let start = self.events.len();
        self.emit(FightEvent::Triggered { who, name: name.clone() });
        self.count_use(name, feature.limit, who, &[target])?;
        if let Giver::Item(item) = giver
            && let Some(charges) = item.charges
        {
            self.alter(who, item, Alteration::Charges(charges - 1))?;
        }
        let origin = match giver {
            Giver::Effect(effect) => {
                Origin { name: name.clone(), ..Origin::of_effect(effect, owner, occasion) }
            }
            _ => Origin::new(name.clone(), owner, occasion),
        };
        let outer = self.progress.interruption.take();
        self.perform(&origin, &feature.does, &[target])?;
        let interruption = std::mem::replace(&mut self.progress.interruption, outer);
        if interruption == Some(Interruption::Negated) && feature.on != Some(Trigger::Casting) {
            self.emit(HealthEvent::Unharmed(who));
        }
        // What came to nothing needs no heading, nor does a remark that bears its name.
        let is_silent = |event: &Event| {
            matches!(
                event,
                Event::Threw(_) | Event::Fight(FightEvent::Marked(..) | FightEvent::Special { .. })
            ) || matches!(event, Event::Health(HealthEvent::EffectEnded { name: ended, .. }) if ended == name)
        };
        if interruption.is_none()
            && (name.is_empty() || self.events[start + 1..].iter().all(is_silent))
        {
            self.events.remove(start);
        }
        Ok(interruption)
    }

    /// Each creature's features for a new round.
    pub(in crate::campaign) fn trigger_round(&mut self) -> Decided {
        if self.is_quiet() {
            return Ok(());
        }
        let is_due = |it: &Creature| it.is_present() && self.answers_to(it, Trigger::Round);
        for &who in &ids(self.state.creatures_that(is_due)) {
            let owner = self.creature(who)?;
            for (giver, feature) in owner
                .features()
                .chain(self.common_features())
                .filter(|(_, it)| it.on == Some(Trigger::Round))
            {
                let now = self.creature(who)?;
                let holds = match giver {
                    Giver::Nature => now.is_able(),
                    Giver::Effect(effect) => {
                        now.effects.iter().any(|each| each.name == effect.name)
                    }
                    Giver::Item(_) => now.is_present(),
                };
                if holds {
                    self.set_off(who, giver, feature, None, Occasion::none())?;
                }
            }
        }
        Ok(())
    }

    /// Whoever has had all that the limit allows.
    pub(in crate::campaign) fn exhausted(
        &self,
        name: &str,
        limit: Option<Limit>,
        user: CreatureId,
        targets: &[CreatureId],
    ) -> Option<Violation> {
        let limit = limit?;
        let tally = tally_name(name, limit);
        let is_spent =
            |it: &Creature| it.times_lately(&tally, self.state.now) >= limit.times.into();
        let spent =
            self.those(if limit.each { targets } else { std::slice::from_ref(&user) }, is_spent);
        Some(Violation::UsedUp { who: self.name(*spent.first()?), what: name.into(), limit })
    }

    pub(in crate::campaign) fn count_use(
        &mut self,
        name: &str,
        limit: Option<Limit>,
        user: CreatureId,
        targets: &[CreatureId],
    ) -> Decided {
        let Some(limit) = limit else { return Ok(()) };
        self.exhausted(name, Some(limit), user, targets)
            .map_or(Ok(()), |spent| self.forbid(spent))?;
        let mut until = self.end_of(limit.every, 0)?;
        if limit.every.unit == Unit::Days {
            until = Time(until.0 - until.0 % DAY);
        }
        for &who in if limit.each { targets } else { std::slice::from_ref(&user) } {
            self.emit(FightEvent::Marked(who, Mark::Remembers(tally_name(name, limit), until)));
        }
        Ok(())
    }
}
