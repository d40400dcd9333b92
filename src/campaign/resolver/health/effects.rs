//! Conditions and timed effects: beginning, ending, and what time does to them.

use crate::campaign::event::HealthEvent;
use crate::campaign::resolver::{Decided, Resolver};
use crate::campaign::state::StreamId;
use crate::campaign::{Event, State};
use crate::content::{Defence, Duration, Modifier};
use crate::rules::creature::CreatureId;
use crate::rules::effect::Effect;
use crate::rules::throw::Throw;
use crate::rules::time::{Time, rounds_in};

impl Resolver<'_> {
    /// When something that starts now will end.
    pub(in crate::campaign) fn end_of(
        &mut self,
        lasts: Duration,
        caster_level: u8,
    ) -> Decided<Time> {
        let throw = Throw::of_quantity(lasts.base, &mut self.dice(StreamId::Combat))?;
        let units = u64::from(throw.total().max(0).unsigned_abs())
            + u64::from(lasts.per_level) * u64::from(caster_level);
        if !throw.faces.is_empty() {
            self.emit(Event::Threw(vec![throw]));
        }
        Ok(self.state.now.after(units.max(1) * rounds_in(lasts.unit)))
    }

    pub(in crate::campaign) fn begin_effect(
        &mut self,
        who: Option<CreatureId>,
        effect: Effect,
    ) -> Decided {
        self.done(HealthEvent::EffectBegan { who, effect: Box::new(effect), at: self.state.now })
    }

    pub(in crate::campaign) fn afflict(&mut self, who: CreatureId, effect: Effect) -> Decided {
        if effect.condition.is_some_and(|condition| condition.is_helpless()) {
            self.note_fall(who)?;
        }
        self.begin_effect(Some(who), effect)?;
        self.loosen_bonds();
        self.call_for_morale();
        Ok(())
    }

    /// Ends those of a creature's effects, and says whether there were any.
    pub(in crate::campaign) fn relieve(
        &mut self,
        who: CreatureId,
        ends: impl Fn(&Effect) -> bool,
    ) -> Decided<bool> {
        let creature = self.creature(who)?;
        if creature.effects.is_empty() {
            return Ok(false);
        }
        let names: Vec<_> = creature
            .effects
            .iter()
            .filter(|effect| ends(effect))
            .map(|effect| effect.name.clone())
            .collect();
        names.iter().for_each(|name| {
            self.emit(HealthEvent::EffectEnded { who: Some(who), name: name.clone() })
        });
        Ok(!names.is_empty())
    }

    /// Ends what has run its course, and says whether anything had.
    pub(in crate::campaign) fn expire(&mut self) -> Decided<bool> {
        let mut any = false;
        let is_over = |state: &State| {
            let over =
                state.effects().find(|(_, effect)| effect.ends.is_some_and(|end| end <= state.now));
            over.map(|(who, effect)| (who, effect.clone()))
        };
        while let Some((who, effect)) = is_over(&self.state) {
            any = true;
            self.emit(HealthEvent::EffectEnded { who, name: effect.name.clone() });
            self.wind_again(&effect)?;
            match (who, &effect.work) {
                (Some(who), _) => self.run_course(who, &effect)?,
                (None, Some(work)) => self.finish_work(work)?,
                (None, None) => {}
            }
        }
        Ok(any)
    }

    /// For the rounds since `earlier`.
    pub(in crate::campaign) fn regenerate(&mut self, earlier: Time) -> Decided {
        let mut gains = Vec::new();
        for creature in self.state.creatures_that(|it| !it.dead && it.hp < it.max_hp) {
            let by_magic = creature.modifiers().find_map(|modifier| {
                if let Modifier::Regenerates(each_round) = modifier {
                    Some((each_round, 0))
                } else {
                    None
                }
            });
            let by_nature = if let Some(&Defence::Regenerates { each_round, delay, .. }) =
                creature.regeneration()
            {
                Some((each_round, delay))
            } else {
                None
            };
            let Some((each_round, delay)) = by_nature.or(by_magic) else { continue };
            let from = creature.fight.hurt_at.map_or(earlier, |hurt| {
                hurt.after(u64::from(delay).saturating_sub(1)).max(earlier)
            });
            let most = i32::try_from(from.until(self.state.now).saturating_mul(each_round.into()))
                .unwrap_or(i32::MAX);
            let gain = most.min(
                creature
                    .max_hp
                    .saturating_sub(creature.fight.lasting_damage)
                    .saturating_sub(creature.hp),
            );
            gains.extend((gain > 0).then(|| (creature.id, gain)));
        }
        gains.into_iter().try_for_each(|(who, gain)| self.restore(who, gain, None, None))
    }
}
