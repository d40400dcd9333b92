//! Outcomes that lay conditions and lift them.

use crate::rules::{Flag, defences};
use std::ops::Range;

use super::Origin;
use crate::campaign::event::HealthEvent;
use crate::campaign::resolver::slots::is_concentrating;
use crate::campaign::resolver::{Decided, Resolver};
use crate::campaign::state::{Occasion, StreamId};
use crate::content::{
    Bond, Condition, Duration, Kind, Modifier, Outcome, SaveKind, Status, Trigger,
};
use crate::names::{Keyword, Name};
use crate::rules::creature::{Creature, CreatureId};
use crate::rules::effect::Effect;
use crate::rules::throw::{Throw, die};

/// The chance in 100 that a spell outlasts a dispelling, for each level that its caster has more.
const DISPEL_FAILURE: u32 = 5;

impl Resolver<'_> {
    /// The library may give a built-in condition rules of its own.
    pub(in crate::campaign) fn inflict(
        &mut self,
        origin: &Origin,
        condition: Condition,
        lasts: Option<Duration>,
        targets: &[CreatureId],
    ) -> Decided {
        let listed = self.library.topmost(|status: &Status| status.name.is(condition.word()));
        let status = listed.map_or(Status::of(condition), |status| Status::clone(&status));
        self.lay(origin, &Status { lasts: lasts.or(status.lasts), ..status }, targets)
    }

    /// Whether someone who lacks the condition is open to it, and fails any save.
    pub(super) fn catches(
        &mut self,
        origin: &Origin,
        who: CreatureId,
        condition: Condition,
        spares: &[Kind],
        save: Option<(SaveKind, i8)>,
    ) -> Decided<bool> {
        let target = self.creature(who)?;
        if spares.iter().any(|&kind| target.is_kind(kind))
            || defences::is_unaffected(&target, condition)
        {
            return self.unharmed(who).map(|()| false);
        }
        match save {
            _ if target.is(condition) => Ok(false),
            Some((kind, modifier)) => {
                Ok(!self.failing(origin, &[who], kind, modifier.into())?.is_empty())
            }
            None => Ok(true),
        }
    }

    /// Light that is cast at an enemy is cast at its eyes.
    pub(super) fn grant(
        &mut self,
        origin: &Origin,
        modifiers: &[Modifier],
        targets: &[CreatureId],
    ) -> Decided {
        let status = Status { modifiers: modifiers.to_vec(), ..Status::default() };
        let is_light =
            modifiers.iter().any(|each| matches!(each, Modifier::Light(_) | Modifier::Daylight(_)));
        let dazzled = self.those(targets, |target| {
            is_light && !self.game.is_srd() && target.side() != origin.owner.side()
        });
        let blinding = Outcome::Afflict {
            condition: Condition::Blind,
            save: Some(SaveKind::Spells),
            modifier: 0,
            lasts: None,
            spares: Vec::new(),
        };
        self.perform(origin, &[blinding], &dazzled)?;
        self.lay(origin, &status, &super::without(targets, &dazzled))
    }

    /// Its count and its duration are rolled once for everyone.
    pub(in crate::campaign) fn lay(
        &mut self,
        origin: &Origin,
        status: &Status,
        targets: &[CreatureId],
    ) -> Decided {
        let is_immune = |it: &Creature| {
            status.condition.is_some_and(|its| defences::is_unaffected(it, its))
                || defences::is_proof_against(it, &status.name)
        };
        let immune = self.those(targets, is_immune);
        self.each(&immune, Self::unharmed)?;
        let targets = super::without(targets, &immune);
        if targets.is_empty() {
            return Ok(());
        }
        let count = status.count.map(|count| self.force(origin, count, 1)).transpose()?;
        let lasts = status.lasts.or(origin.magic.and_then(|magic| magic.lasts));
        let name = match status.condition {
            _ if !status.name.is_empty() => status.name.clone(),
            Some(condition) => condition.word().into(),
            None => origin.name.clone(),
        };
        let bond = status.bond.or(origin.concentrates.then_some(Bond::Concentration));
        let is_plain = status.features.is_empty() && status.then.is_empty() && bond.is_none();
        let effect = Effect {
            condition: status.condition,
            modifiers: status.modifiers.clone(),
            features: status.features.clone(),
            ends: lasts.map(|lasts| self.end_of(lasts, origin.level)).transpose()?,
            then: status.then.clone(),
            magical: origin.is_magic() && !status.mundane,
            source: origin.source().filter(|_| !is_plain),
            level: if origin.is_magic() || !is_plain { origin.level } else { 0 },
            bond,
            dc: origin.dc.filter(|_| !is_plain),
            count: count.as_ref().map(Throw::total).map_or(0, |count| count.clamp(1, 9999) as u16),
            stacks: status.stacks,
            secret: status.secret,
            potion: origin.is_potion,
            ..Effect::named(name)
        };
        for who in targets {
            let name = free_name(&*self.creature(who)?, &effect);
            let effect = Effect { name, ..effect.clone() };
            self.afflict(who, effect.clone())?;
            if status.at_once {
                self.set_off_effect(who, &effect, Trigger::Round)?;
            }
        }
        Ok(())
    }

    /// Returns those who had none of the conditions.
    pub(super) fn cure(
        &mut self,
        conditions: &[Condition],
        targets: &[CreatureId],
    ) -> Decided<Vec<CreatureId>> {
        let is_cured =
            |effect: &Effect| effect.condition.is_some_and(|its| conditions.contains(&its));
        let mut uncured = Vec::new();
        for &who in targets {
            if !self.relieve(who, is_cured)? {
                uncured.push(who);
            }
        }
        Ok(uncured)
    }

    /// As it now is, the condition that the outcomes are part of.
    fn own_effect(&self, origin: &Origin, who: CreatureId) -> Option<Effect> {
        let name = &origin.effect?.name;
        self.state.creature(who)?.effects.iter().find(|effect| effect.name == *name).cloned()
    }

    pub(super) fn wane(&mut self, origin: &Origin) -> Decided {
        let who = origin.owner.id;
        match self.own_effect(origin, who) {
            Some(effect) if effect.count > 1 => {
                self.begin_effect(Some(who), Effect { count: effect.count - 1, ..effect })
            }
            Some(effect) => {
                self.done(HealthEvent::EffectEnded { who: Some(who), name: effect.name })
            }
            None => Ok(()),
        }
    }

    pub(super) fn lose(&mut self, origin: &Origin, who: CreatureId, lost: &[Modifier]) -> Decided {
        let Some(mut effect) = self.own_effect(origin, who) else { return Ok(()) };
        let had = effect.modifiers.len();
        effect.modifiers.retain(|modifier| !lost.contains(modifier));
        if effect.modifiers.len() < had { self.begin_effect(Some(who), effect) } else { Ok(()) }
    }

    pub(super) fn dispel(&mut self, origin: &Origin, who: CreatureId) -> Decided {
        for effect in self.creature(who)?.effects.iter().filter(|effect| effect.magical) {
            let failure = DISPEL_FAILURE * u32::from(effect.level.saturating_sub(origin.level));
            if failure > 0
                && self.rolling_quietly(StreamId::Combat, |dice| die(100, dice))? <= failure
            {
                let text =
                    format!("{}'s {} is too strong, and stays.", self.name(who), effect.name);
                self.show_special(origin.owner.id, &origin.name, &text);
                continue;
            }
            self.emit(HealthEvent::EffectEnded { who: Some(who), name: effect.name.clone() });
            // What was summoned goes with the spell.
            if effect.then == [Outcome::Flee] {
                self.run_off(&[who])?;
            }
        }
        Ok(())
    }

    /// What follows from a condition's running its course.
    pub(in crate::campaign) fn run_course(&mut self, who: CreatureId, effect: &Effect) -> Decided {
        let occasion = Occasion::default();
        self.perform(
            &Origin::of_effect(effect, self.creature(who)?, &occasion),
            &effect.then,
            &[who],
        )
    }

    /// Ends the conditions whose sources can no longer keep them up.
    pub(in crate::campaign) fn loosen_bonds(&mut self) {
        self.end_bonded(|resolver, bond, _, source| {
            let Some(source) = source.and_then(|source| resolver.state.creature(source)) else {
                return bond == Bond::Concentration;
            };
            match bond {
                Bond::Concentration => {
                    resolver.has_rule(Flag::Concentration) && !is_concentrating(source)
                }
                Bond::Encounter | Bond::Turn => false,
                Bond::Grip => !source.is_able(),
                Bond::Life => source.dead,
                Bond::Flock => resolver.state.group_of(source).all(|kin| kin.dead),
            }
        })
    }

    pub(in crate::campaign) fn end_with_encounter(&mut self) {
        self.end_bonded(|_, bond, _, _| matches!(bond, Bond::Encounter | Bond::Grip | Bond::Turn))
    }

    /// As these steps of the round are left behind.
    pub(in crate::campaign) fn end_turns(&mut self, steps: Range<usize>) {
        self.end_bonded(|resolver, bond, bearer, _| {
            let order = resolver.state.encounter.iter().flat_map(|encounter| &encounter.steps);
            let mut past = order.take(steps.end).skip(steps.start).flatten();
            bond == Bond::Turn && past.any(|&who| Some(who) == bearer)
        })
    }

    /// `is_over` is given the bond, the bearer and the source.
    #[inline]
    fn end_bonded(
        &mut self,
        is_over: impl Fn(&Self, Bond, Option<CreatureId>, Option<CreatureId>) -> bool,
    ) {
        if self.is_quiet() {
            return;
        }
        let over = self.state.effects().filter(|(bearer, effect)| {
            effect.bond.is_some_and(|bond| is_over(self, bond, *bearer, effect.source))
        });
        let endings: Vec<_> = over
            .map(|(who, effect)| HealthEvent::EffectEnded { who, name: effect.name.clone() })
            .collect();
        endings.into_iter().for_each(|ending| self.emit(ending));
    }
}

/// One that stacks takes a number, so as not to replace the last.
fn free_name(bearer: &Creature, effect: &Effect) -> Name {
    let is_free =
        |name: &Name| !effect.stacks || bearer.effects.iter().all(|each| each.name != *name);
    let numbered = (2..).map(|number: u32| format!("{} {number}", effect.name).into());
    [effect.name.clone()].into_iter().chain(numbered).find(is_free).unwrap_or_default()
}
