//! Effects that fill an area: blasts and breath.

use crate::campaign::action::Blast;
use crate::campaign::event::{FightEvent, HealthEvent, Mark};
use crate::campaign::resolver::effects::Origin;
use crate::campaign::resolver::health::Wound;
use crate::campaign::resolver::{Decided, Resolver};
use crate::campaign::state::{Killer, Occasion, StreamId};
use crate::campaign::{Event, Violation};
use crate::content::{Blow, DamageType, Deed, Delivery, Outcome, SaveKind, Trigger, Whom};
use crate::names::Name;
use crate::rules::Flag;
use crate::rules::check::SaveRequest;
use crate::rules::creature::{Creature, CreatureId};
use crate::rules::defences::{self, IncomingDamage};
use crate::rules::initiative::Side;
use crate::rules::strike::Damage;
use crate::rules::throw::Throw;

/// One amount of damage, of which each victim may save for half.
#[derive(Default)]
pub(in crate::campaign) struct Burst {
    pub amount: i32,
    pub incoming: IncomingDamage,
    pub save: Option<SaveRequest>,
    pub by: Option<Killer>,
    pub ruin: Option<SaveKind>,
    /// More, of another sort, under the same save.
    pub also: Option<(i32, DamageType)>,
    /// A save leaves none of it.
    pub save_spares: bool,
}

impl Resolver<'_> {
    /// Who is in an area of this span laid over these creatures, from the front.
    pub(in crate::campaign) fn catch(
        &mut self,
        aimed_at: &[CreatureId],
        span: u32,
        by: Option<(CreatureId, Name)>,
        caster: Option<CreatureId>,
    ) -> Vec<CreatureId> {
        let places = self
            .state
            .abreast()
            .map_or(usize::MAX, |abreast| abreast.saturating_mul(span.div_ceil(10) as usize));
        let mut who: Vec<_> = aimed_at.iter().take(places).cloned().collect();
        let is_foe = |&id: &CreatureId| {
            self.state.creature(id).is_some_and(|creature| creature.side() == Side::Foes)
        };
        let engaged = self.state.encounter.as_ref().is_some_and(|encounter| encounter.is_melee())
            && who.iter().all(is_foe)
            && !self.game.is_srd();
        let bystanders = self
            .state
            .front_rank(Side::Party)
            .map(|member| member.id)
            .filter(|&id| engaged && Some(id) != caster);
        let bystanders: Vec<_> = bystanders.take(places - who.len()).collect();
        let cut_short = who.len() < aimed_at.len();
        let mattered = !bystanders.is_empty();
        who.extend(
            bystanders.into_iter().filter(|_| self.state.ruleset.is_on(Flag::AoeFriendlyFire)),
        );
        self.emit(FightEvent::Caught { by, who: who.clone() });
        for (flag, _) in [(Flag::FormationWidthLimit, cut_short), (Flag::AoeFriendlyFire, mattered)]
            .into_iter()
            .filter(|&(_, acted)| acted)
        {
            self.credit(flag);
        }
        who
    }

    pub(super) fn blast(&mut self, blast: &Blast) -> Decided {
        let (amount, roll) = self.amount(&blast.amount, StreamId::Combat)?;
        let dice = roll.as_ref().map_or(0, |roll| roll.faces().count());
        roll.into_iter().for_each(|roll| self.emit(Event::Rolled(roll)));
        let caught = self.catch(&blast.at, blast.span, None, None);
        let incoming = IncomingDamage {
            dice,
            is_breath: blast.ruin == Some(SaveKind::Breath),
            ..IncomingDamage::of(blast.damage_types.clone())
        };
        self.burst(
            &caught,
            &Burst {
                amount,
                incoming,
                save: blast.save.clone(),
                by: None,
                ruin: blast.ruin,
                ..Burst::default()
            },
        )
        .map(drop)
    }

    /// Returns those who saved.
    pub(in crate::campaign) fn burst(
        &mut self,
        caught: &[CreatureId],
        burst: &Burst,
    ) -> Decided<Vec<CreatureId>> {
        let mut saved = Vec::new();
        let mut occasion =
            Occasion { damage_types: burst.incoming.damage_types.clone(), ..Occasion::default() };
        let other = if let Some(Killer::Creature(other)) = burst.by { Some(other) } else { None };
        for &who in caught {
            let target = self.creature(who)?;
            occasion.dealt = 0;
            let target = self.state.situated(&target, None, &occasion);
            let is_immune = defences::is_immune(&target, &burst.incoming);
            if is_immune && burst.also.is_none() {
                self.emit(HealthEvent::Unharmed(who));
                self.trigger(Trigger::Struck, who, other, &occasion)?;
                continue;
            }
            if burst.save.is_none() {
                self.disrupt(who)?;
            }
            let halved = match &burst.save {
                Some(_) if defences::saves_without_rolling(&target, &burst.incoming) => true,
                Some(request) if !target.dead => self.save(
                    who,
                    &SaveRequest {
                        damage_types: burst.incoming.damage_types.clone(),
                        ..request.clone()
                    },
                )?,
                _ => false,
            };
            if halved && burst.save_spares {
                saved.push(who);
                continue;
            }
            let mut felt = burst.amount / (1 + i32::from(halved));
            let mut amount =
                if is_immune { 0 } else { defences::resisted(&target, &burst.incoming, felt) };
            if let Some((more, damage_type)) = burst.also {
                let more = more / (1 + i32::from(halved));
                let incoming = IncomingDamage::of(vec![damage_type, DamageType::Magic]);
                felt = felt.saturating_add(more);
                amount = amount.saturating_add(defences::after_all(&target, &incoming, more));
            }
            let damage = Some(Damage {
                halved,
                doubled: amount > felt,
                resisted: amount < felt,
                ..Damage::default()
            });
            self.wound(
                who,
                Wound {
                    amount,
                    damage,
                    damage_types: burst.incoming.damage_types.clone(),
                    by: burst.by,
                    ruin: burst.ruin,
                    ..Wound::default()
                },
            )?;
            saved.extend(halved.then_some(who));
            occasion.dealt = amount;
            self.trigger(Trigger::Struck, who, other, &occasion)?;
        }
        Ok(saved)
    }

    pub(super) fn breathe(
        &mut self,
        breather: &Creature,
        blow: &Blow,
        target: &Creature,
        named: &[CreatureId],
    ) -> Decided {
        let (who, Delivery::Breath { span, daily }) = (breather.id, blow.by) else {
            return Ok(());
        };
        if daily.is_some_and(|daily| breather.fight.breaths >= daily) {
            self.forbid(Violation::OutOfBreath(self.name(who)))?;
        }
        self.require_free(breather, Deed::Attack)?;
        // What is thrown spreads where it lands.
        let gap = self.state.gap().saturating_sub(blow.ranges.map_or(0, |ranges| ranges[2].into()));
        if span.is_some_and(|span| u32::from(span) <= gap) {
            self.forbid(Violation::OutOfRange { with: blow.name.clone(), feet: gap })?;
        }
        self.emit(FightEvent::Marked(who, Mark::Acted));
        self.emit(FightEvent::Marked(who, Mark::Breathed));
        let is_for_all = matches!(blow.riders[..], [Outcome::To(Whom::Enemies, _)]);
        let named = if is_for_all { &[] } else { named };
        let others = self
            .state
            .present(target.side())
            .map(|other| other.id)
            .filter(|&id| span.is_some() && id != who)
            // With no ranks to go by, whoever is named is who is caught.
            .filter(|id| !self.game.is_srd() || named.is_empty() || named.contains(id));
        let in_line: Vec<_> =
            [target.id].into_iter().chain(others.filter(|&id| id != target.id)).collect();
        let by = Some((who, blow.name.clone()));
        let caught = match span {
            Some(span) => {
                self.catch(&in_line, u32::from(span).saturating_sub(gap).max(1), by, Some(who))
            }
            None => {
                self.emit(FightEvent::Caught { by, who: in_line.clone() });
                in_line
            }
        };
        let kind = blow.save.unwrap_or(SaveKind::Breath);
        if blow.damage.is_some() || blow.riders.is_empty() {
            let throw = blow.damage.map_or(Ok(Throw::fixed(breather.hp)), |dice| {
                Throw::of_quantity(dice, &mut self.dice(StreamId::Combat))
            })?;
            let amount = throw.total().max(0);
            let dice = throw.faces.len();
            self.emit(HealthEvent::Potency(throw));
            // Breath that is not rolled counts a die for each of the breather's own.
            let dice = if dice > 0 {
                dice
            } else {
                breather.monster().map_or(0, |monster| monster.hd.count.into())
            };
            let incoming = IncomingDamage {
                dice,
                is_breath: true,
                ..IncomingDamage::of(blow.damage_types.clone())
            };
            let save = Some(SaveRequest::of(kind));
            self.burst(
                &caught,
                &Burst {
                    amount,
                    incoming,
                    save,
                    by: Some(Killer::Creature(who)),
                    ruin: Some(SaveKind::Breath),
                    ..Burst::default()
                },
            )?;
        }
        let occasion =
            Occasion { with: blow.name.clone(), save: Some(kind), ..Occasion::default() };
        self.perform(
            &Origin::new(blow.name.clone(), self.creature(who)?, &occasion),
            &blow.riders,
            &caught,
        )
    }
}
