//! Outcomes that hurt, heal, kill and raise.

use super::Origin;
use crate::campaign::event::{FightEvent, HealthEvent, Mark};
use crate::campaign::resolver::fight::Burst;
use crate::campaign::resolver::{Decided, Resolver};
use crate::campaign::state::{Killer, StreamId};
use crate::content::{
    Condition, DamageType, Deed, Duration, Modifier, Outcome, Quantity, SaveKind,
};
use crate::rules::check::SaveRequest;
use crate::rules::creature::CreatureId;
use crate::rules::defences::{self, IncomingDamage};
use crate::rules::effect::Effect;
use crate::rules::strike::Damage;
use crate::rules::throw::Throw;

/// What a death by poison is remembered as, and for how many rounds after that one.
const SLAIN_BY_POISON: (&str, u64) = ("slain by poison", 10);

impl Origin<'_> {
    /// These, and magic if it is that.
    pub(super) fn damage_types(&self, own: &[DamageType]) -> Vec<DamageType> {
        [own, self.is_magic().then_some(DamageType::Magic).as_slice()].concat()
    }

    /// An amount that its magic's save, if it has one, halves.
    pub(super) fn burst(&self, amount: i32, damage_types: &[DamageType], dice: usize) -> Burst {
        let save = self.magic.and_then(|magic| magic.save);
        Burst {
            amount: amount.max(0),
            incoming: IncomingDamage {
                dice,
                ..IncomingDamage::of(self.damage_types(damage_types))
            },
            save: save.map(|kind| SaveRequest { magical: true, ..SaveRequest::of(kind) }),
            by: self.killer(),
            ruin: self.ruin(),
            ..Burst::default()
        }
    }

    /// The save of magic items, if a death by it destroys equipment.
    fn ruin(&self) -> Option<SaveKind> {
        let magic = self.magic.filter(|magic| magic.does.contains(&Outcome::Destroys))?;
        Some(magic.save.filter(|&kind| kind == SaveKind::Wands).unwrap_or(SaveKind::Spells))
    }
}

impl Resolver<'_> {
    /// Rolls the strength of something, for everyone that it reaches.
    pub(super) fn force(&mut self, origin: &Origin, dice: Quantity, times: u8) -> Decided<Throw> {
        let roller = origin.source().unwrap_or_default();
        let throw = Throw::whole(&mut self.dice_of(roller, StreamId::Combat), |source| {
            let mut throw = Throw::of_quantity(dice, source)?;
            for _ in 1..times {
                let more = Throw::of_quantity(dice, source)?;
                throw.faces.extend(more.faces);
                throw = throw.plus(more.modifier);
            }
            Ok(throw)
        })?;
        self.emit(HealthEvent::Potency(throw.clone()));
        Ok(throw)
    }

    /// Returns those who did not save.
    pub(super) fn smite(
        &mut self,
        origin: &Origin,
        targets: &[CreatureId],
        dice: Quantity,
        times: u8,
        damage_types: &[DamageType],
    ) -> Decided<Vec<CreatureId>> {
        let standing = self.those(targets, |target| !target.dead || target.is_rising());
        if standing.is_empty() {
            return Ok(targets.to_vec());
        }
        let throw = self.force(origin, dice, times)?;
        let saved =
            self.burst(&standing, &origin.burst(throw.total(), damage_types, throw.faces.len()))?;
        Ok(super::without(targets, &saved))
    }

    /// Each flies at the first target that still stands.
    pub(super) fn darts(
        &mut self,
        origin: &Origin,
        targets: &[CreatureId],
        dice: Quantity,
    ) -> Decided {
        for _ in 0..1 + 2 * (origin.level.saturating_sub(1) / 5) {
            let mut first = self.those(targets, |target| !target.dead);
            first.truncate(1);
            self.smite(origin, &first, dice, 1, &[])?;
        }
        Ok(())
    }

    pub(super) fn heal_by_magic(
        &mut self,
        origin: &Origin,
        who: CreatureId,
        dice: Quantity,
    ) -> Decided {
        let target = self.creature(who)?;
        if target.has(Modifier::Cannot(Deed::Heal)) {
            return self.unharmed(who);
        }
        let throw = Throw::of_quantity(dice, &mut self.dice_of(origin.owner.id, StreamId::Combat))?;
        let amount = target.healed_by_magic(throw.total());
        let resisted = amount < throw.total();
        self.restore(who, amount, None, Some(Damage { resisted, ..Damage::of(throw) }))
    }

    pub(super) fn slay(&mut self, origin: &Origin, who: CreatureId) -> Decided {
        let victim = self.creature(who)?;
        let by = origin.killer();
        self.kill(who, by)?;
        if by == Some(Killer::Poison) {
            self.remember_poison(who);
        }
        origin.ruin().map_or(Ok(()), |save| self.ruin(&victim, save))
    }

    fn remember_poison(&mut self, who: CreatureId) {
        let (name, rounds) = SLAIN_BY_POISON;
        let until = self.state.now.after(rounds + 1);
        self.emit(FightEvent::Marked(who, Mark::Remembers(name.into(), until)));
    }

    pub(super) fn raise_dead(&mut self, who: CreatureId) -> Decided {
        if self.creature(who)?.dead { self.restore(who, 1, None, None) } else { self.unharmed(who) }
    }

    pub(super) fn poison(
        &mut self,
        origin: &Origin,
        who: CreatureId,
        modifier: i8,
        onset: Option<Duration>,
    ) -> Decided {
        let target = self.creature(who)?;
        if defences::is_unaffected(&target, Condition::Poisoned) {
            return self.unharmed(who);
        }
        // Poison that is breathed is saved against as breath.
        let kind = origin.occasion.save.unwrap_or(SaveKind::Death);
        if self.failing(origin, &[who], kind, modifier.into())?.is_empty() {
            return Ok(());
        }
        let is_dying =
            |effect: &Effect| effect.condition == Some(Condition::Poisoned) && effect.is_fatal();
        let Some(onset) = onset else {
            let by = origin.killer().filter(|&by| by != Killer::Creature(who));
            self.kill(who, by.or(Some(Killer::Poison)))?;
            self.remember_poison(who);
            return Ok(());
        };
        // A second dose does not put off the first.
        if target.effects.iter().any(is_dying) {
            return Ok(());
        }
        let ends = Some(self.end_of(onset, 0)?);
        self.afflict(
            who,
            Effect { then: vec![Outcome::Kill], ..Effect::of(Condition::Poisoned).until(ends) },
        )
    }

    pub(super) fn maul(&mut self, origin: &Origin, who: CreatureId, next: &[Outcome]) -> Decided {
        let target = self.creature(who)?;
        let before = target.fight.mauled;
        let after = before.saturating_add(origin.occasion.dealt);
        self.emit(FightEvent::Marked(who, Mark::Mauled(after)));
        let half = target.max_hp / 2;
        if before <= half && after > half { self.perform(origin, next, &[who]) } else { Ok(()) }
    }
}
