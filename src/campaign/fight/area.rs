//! Effects that fill an area: blasts and breath.

use super::{Blast, FightEvent, Mark};
use crate::campaign::dice_bag::Subject;
use crate::campaign::health::{HealthEvent, Wound};
use crate::campaign::play::{Decided, Play};
use crate::campaign::{Breach, Event};
use crate::content::{Blow, Delivery, SaveKind};
use crate::names::Name;
use crate::rules::Flag;
use crate::rules::bx::defences::{self, Assault};
use crate::rules::bx::trials::Peril;
use crate::rules::creature::Creature;
use crate::rules::initiative::Side;
use crate::rules::strike::Damage;
use crate::rules::throw::Throw;

/// One amount of damage, of which each victim may save for half.
pub(in crate::campaign) struct Burst {
    pub amount: i32,
    pub assault: Assault,
    pub save: Option<Peril>,
    pub by: Option<Name>,
    pub ruin: Option<SaveKind>,
}

impl Play<'_> {
    /// Who is in an area of this span laid over these creatures, from the front.
    pub(in crate::campaign) fn catch(
        &mut self,
        aimed_at: &[Name],
        span: u32,
        by: Option<(Name, Name)>,
    ) -> Vec<Name> {
        let places = self
            .state
            .abreast()
            .map_or(usize::MAX, |abreast| abreast.saturating_mul(span.div_ceil(10) as usize));
        let mut who: Vec<_> = aimed_at.iter().take(places).cloned().collect();
        let is_foe = |name: &Name| {
            self.state.creature(name).is_some_and(|creature| creature.side() == Side::Foes)
        };
        let engaged = self.state.encounter.as_ref().is_some_and(|encounter| encounter.is_melee())
            && who.iter().all(is_foe);
        let bystanders = self
            .state
            .front_rank(Side::Party)
            .map(|member| member.name.clone())
            .filter(|_| engaged);
        let bystanders: Vec<_> = bystanders.take(places - who.len()).collect();
        let (cut_short, mattered) = (who.len() < aimed_at.len(), !bystanders.is_empty());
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
        let (amount, roll) = self.amount(&blast.amount, Subject::Combat)?;
        let dice = roll.as_ref().map_or(0, |roll| roll.faces().count());
        roll.into_iter().for_each(|roll| self.emit(Event::Rolled(roll)));
        let caught = self.catch(&blast.at, blast.span, None);
        let assault = Assault {
            dice,
            is_breath: blast.ruin == Some(SaveKind::Breath),
            ..Assault::of(blast.harms.clone())
        };
        self.burst(
            &caught,
            &Burst { amount, assault, save: blast.save.map(Peril::of), by: None, ruin: blast.ruin },
        )
    }

    pub(in crate::campaign) fn burst(&mut self, caught: &[Name], burst: &Burst) -> Decided {
        for who in caught {
            let target = self.creature(who)?;
            if defences::is_immune(&target, &burst.assault) {
                self.emit(HealthEvent::Unharmed(who.clone()));
                continue;
            }
            let halved = match &burst.save {
                Some(_) if defences::saves_without_rolling(&target, &burst.assault) => true,
                Some(peril) if !target.dead => {
                    self.save(who, &Peril { harms: burst.assault.harms.clone(), ..peril.clone() })?
                }
                _ => false,
            };
            let felt = burst.amount / (1 + i32::from(halved));
            let amount = defences::resisted(&target, &burst.assault, felt);
            let working = Some(Damage { halved, resisted: amount != felt, ..Damage::default() });
            self.wound(
                who,
                Wound {
                    amount,
                    working,
                    harms: burst.assault.harms.clone(),
                    by: burst.by.clone(),
                    ruin: burst.ruin,
                    roll: None,
                },
            )?;
        }
        Ok(())
    }

    pub(super) fn breathe(
        &mut self,
        breather: &Creature,
        blow: &Blow,
        target: &Creature,
    ) -> Decided {
        let (who, Delivery::Breath { span, daily }) = (&breather.name, blow.by) else {
            return Ok(());
        };
        if daily.is_some_and(|daily| breather.fight.breaths >= daily) {
            self.forbid(Breach::OutOfBreath(who.clone()))?;
        }
        let gap = self
            .state
            .encounter
            .as_ref()
            .filter(|encounter| !encounter.is_melee())
            .map_or(0, |encounter| encounter.distance);
        if span.is_some_and(|span| u32::from(span) <= gap) {
            self.forbid(Breach::OutOfRange { with: blow.name.clone(), feet: gap })?;
        }
        self.emit(FightEvent::Marked(who.clone(), Mark::Acted));
        self.emit(FightEvent::Marked(who.clone(), Mark::Breathed));
        let others = self
            .state
            .present(target.side())
            .map(|other| other.name.clone())
            .filter(|name| span.is_some() && name != who);
        let in_line: Vec<_> = [target.name.clone()]
            .into_iter()
            .chain(others.filter(|name| *name != target.name))
            .collect();
        let caught = self.catch(
            &in_line,
            span.map_or(1, |span| u32::from(span).saturating_sub(gap).max(1)),
            Some((who.clone(), blow.name.clone())),
        );
        if blow.damage.is_some() || blow.riders.is_empty() {
            let throw = blow.damage.map_or(Ok(Throw::fixed(breather.hp)), |dice| {
                Throw::of_quantity(dice, &mut self.dice(Subject::Combat))
            })?;
            let (amount, dice) = (throw.total().max(0), throw.faces.len());
            self.emit(HealthEvent::Potency(throw));
            // Breath that is not rolled counts a die for each of the breather's own.
            let dice = if dice > 0 {
                dice
            } else {
                breather.monster().map_or(0, |monster| monster.hd.count.into())
            };
            let assault = Assault { dice, is_breath: true, ..Assault::of(blow.harms.clone()) };
            let save = Some(Peril::of(SaveKind::Breath));
            self.burst(
                &caught,
                &Burst {
                    amount,
                    assault,
                    save,
                    by: Some(who.clone()),
                    ruin: Some(SaveKind::Breath),
                },
            )?;
        }
        caught.iter().try_for_each(|victim| {
            blow.riders
                .iter()
                .try_for_each(|rider| self.ride(breather, victim, rider, SaveKind::Breath))
        })
    }
}
