//! Resolving what a spell or an item does.

use std::sync::Arc;

use crate::campaign::event::{FightEvent, HealthEvent};
use crate::campaign::resolver::fight::Burst;
use crate::campaign::resolver::{Decided, Resolver};
use crate::campaign::state::{Killer, StreamId};
use crate::campaign::{Refusal, Violation};
use crate::content::{
    Condition, DamageType, Magic, Modifier, Quantity, Reach, SaveKind, SpellEffect,
};
use crate::names::Name;
use crate::rules::Edge;
use crate::rules::check::SaveRequest;
use crate::rules::combat::within_hit_dice;
use crate::rules::creature::{Creature, CreatureId};
use crate::rules::defences::{self, IncomingDamage};
use crate::rules::effect::Effect;
use crate::rules::strike::{Damage, Means, Strike};
use crate::rules::throw::Throw;
use crate::rules::time::Time;

pub(super) struct Casting<'a> {
    pub caster: Arc<Creature>,
    pub name: &'a Name,
    pub magic: &'a Magic,
    pub level: u8,
}

impl Casting<'_> {
    fn is_hostile(&self) -> bool {
        self.magic.save.is_some()
            || self.magic.does.iter().any(|part| match part {
                SpellEffect::Inflict(condition) => *condition != Condition::Invisible,
                SpellEffect::Damage(..)
                | SpellEffect::DamagePerLevel(..)
                | SpellEffect::Missiles(_)
                | SpellEffect::Kill => true,
                _ => false,
            })
    }

    fn can_affect(&self, target: &Creature) -> bool {
        let resists = |part: &SpellEffect| matches!(part, SpellEffect::Inflict(condition) if defences::is_unaffected(target, *condition));
        self.magic.only.is_none_or(|kind| target.is_kind(kind))
            && !self.magic.spares.iter().any(|&kind| target.is_kind(kind))
            && !self.magic.does.iter().any(resists)
    }

    fn request(&self, kind: SaveKind, target: &Creature, is_alone: bool) -> SaveRequest {
        let modifier = if is_alone { self.magic.lone_save_modifier.into() } else { 0 };
        SaveRequest {
            magical: true,
            modifier,
            warded: target.wards_apply(&self.caster),
            ..SaveRequest::of(kind)
        }
    }

    fn ruin(&self) -> Option<SaveKind> {
        self.magic.does.contains(&SpellEffect::Destroys).then_some(
            if self.magic.save == Some(SaveKind::Wands) {
                SaveKind::Wands
            } else {
                SaveKind::Spells
            },
        )
    }
}

impl Resolver<'_> {
    pub(super) fn work(&mut self, casting: &Casting, named: &[CreatureId]) -> Decided {
        let Casting { name, magic, level, .. } = *casting;
        if magic.does.is_empty() {
            let Some(ends) = magic.lasts.map(|lasts| self.end_of(lasts, level)).transpose()? else {
                return Ok(());
            };
            let bearers =
                if named.is_empty() { std::slice::from_ref(&casting.caster.id) } else { named };
            return bearers.iter().try_for_each(|&who| {
                self.afflict(
                    who,
                    Effect { magical: true, ..Effect::named(name.clone()).until(Some(ends)) },
                )
            });
        }
        let mut targets = Vec::new();
        for who in self.targets(casting, named)? {
            let target = self.creature(who)?;
            if target.dead && !target.is_rising() && !magic.does.contains(&SpellEffect::Raise) {
                self.forbid(Violation::Dead(self.name(who)))?;
            }
            if !casting.can_affect(&target) {
                self.emit(HealthEvent::Unharmed(who));
            } else if self.touches(casting, &target)? {
                targets.push(who);
            }
        }
        let mut ends = None;
        for part in &magic.does {
            match part {
                SpellEffect::Damage(dice, damage_types) => {
                    self.smite(casting, &targets, (*dice, 1), damage_types)?
                }
                SpellEffect::DamagePerLevel(dice, damage_types) => {
                    self.smite(casting, &targets, (*dice, level), damage_types)?
                }
                SpellEffect::Missiles(dice) => self.darts(casting, &targets, *dice)?,
                SpellEffect::Destroys => {}
                SpellEffect::Cure(conditions) => {
                    let cures = |effect: &Effect| {
                        effect.condition.is_some_and(|condition| conditions.contains(&condition))
                    };
                    for who in std::mem::take(&mut targets) {
                        targets.extend(if self.relieve(who, cures)? { None } else { Some(who) });
                    }
                }
                _ => targets.iter().try_for_each(|&who| {
                    self.affect(casting, part, who, targets.len() == 1, &mut ends)
                })?,
            }
        }
        Ok(())
    }

    fn targets(&mut self, casting: &Casting, named: &[CreatureId]) -> Decided<Vec<CreatureId>> {
        let caster = &casting.caster;
        let reach = casting.magic.reach;
        let side = if reach == Reach::Allies || !(casting.is_hostile() || reach == Reach::Enemies) {
            caster.side()
        } else {
            caster.side().other()
        };
        let mut pool = if named.is_empty() {
            self.state.present(side).map(|each| each.id).collect()
        } else {
            named.to_vec()
        };
        let is_darts = matches!(casting.magic.does[..], [SpellEffect::Missiles(_)]);
        match reach {
            Reach::Caster => return Ok(vec![caster.id]),
            Reach::One | Reach::Touch if named.is_empty() && !casting.is_hostile() => {
                return Ok(vec![caster.id]);
            }
            _ if pool.is_empty() => return Err(Refusal::NoTarget),
            Reach::One | Reach::Touch if !is_darts => pool.truncate(1),
            Reach::Area(span) => return Ok(self.catch(&pool, span.into(), None)),
            Reach::Several(count) if pool.len() > 1 => {
                let count = self.force(casting, count, 1)?.total();
                pool.truncate(count.max(0) as usize);
            }
            Reach::HitDice { total, each, or_one } => {
                let rated = pool
                    .iter()
                    .filter_map(|&id| self.state.creature(id))
                    .filter(|each| casting.can_affect(each));
                let rated: Vec<_> = rated
                    .filter(|each| !each.is_helpless())
                    .map(|each| (each.id, each.hit_dice()))
                    .collect();
                let (great, lesser): (Vec<_>, Vec<_>) = rated
                    .into_iter()
                    .partition(|(_, dice)| Some(dice.count) == or_one && dice.modifier > 0);
                let lesser: Vec<_> = lesser
                    .into_iter()
                    .filter(|(_, dice)| dice.count <= each)
                    .map(|(id, dice)| (id, dice.count))
                    .collect();
                let chosen = match lesser.is_empty() {
                    true => great.into_iter().take(1).map(|(id, _)| id).collect(),
                    false => within_hit_dice(lesser, self.force(casting, total, 1)?.total()),
                };
                if chosen.is_empty() {
                    pool.into_iter().take(1).for_each(|who| self.emit(HealthEvent::Unharmed(who)));
                }
                return Ok(chosen);
            }
            _ => {}
        }
        Ok(pool)
    }

    /// Rolls the strength of the magic, for everyone that it reaches.
    fn force(&mut self, casting: &Casting, dice: Quantity, times: u8) -> Decided<Throw> {
        let caster = casting.caster.id;
        let throw = Throw::whole(&mut self.dice_of(caster, StreamId::Combat), |source| {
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

    /// A touch must hit an enemy who can dodge it.
    fn touches(&mut self, casting: &Casting, target: &Creature) -> Decided<bool> {
        let attacker = &*casting.caster;
        let game = self.game;
        let ruleset = self.state.ruleset;
        if casting.magic.reach != Reach::Touch || attacker.side() == target.side() {
            return Ok(true);
        }
        let tired = attacker.sheet().is_some() && self.state.is_tired(self.game);
        let strike = Strike {
            attacker,
            target,
            means: &Means::Unarmed,
            range_modifier: None,
            manoeuvres: &[],
            tired,
            modifier: 0,
            edge: Edge::None,
        };
        let check = game
            .combat()
            .attack_roll(&strike, &ruleset, &mut self.dice_of(attacker.id, StreamId::Combat))?
            .map(Box::new);
        let hits = check.as_ref().is_none_or(|check| check.success);
        self.emit(FightEvent::Attacked {
            who: attacker.id,
            target: target.id,
            with: "touch".into(),
            check,
        });
        Ok(hits)
    }

    fn smite(
        &mut self,
        casting: &Casting,
        targets: &[CreatureId],
        (dice, times): (Quantity, u8),
        damage_types: &[DamageType],
    ) -> Decided {
        if targets.is_empty() {
            return Ok(());
        }
        let throw = self.force(casting, dice, times)?;
        let incoming = IncomingDamage {
            dice: throw.faces.len(),
            ..IncomingDamage::of([damage_types, &[DamageType::Magic]].concat())
        };
        let save =
            casting.magic.save.map(|kind| SaveRequest { magical: true, ..SaveRequest::of(kind) });
        if save.is_none() {
            targets.iter().try_for_each(|&who| self.disrupt(who))?;
        }
        self.burst(
            targets,
            &Burst {
                amount: throw.total().max(0),
                incoming,
                save,
                by: Some(Killer::Creature(casting.caster.id)),
                ruin: casting.ruin(),
            },
        )
    }

    /// Each flies at the first target that still stands.
    fn darts(&mut self, casting: &Casting, targets: &[CreatureId], dice: Quantity) -> Decided {
        for _ in 0..1 + 2 * (casting.level.saturating_sub(1) / 5) {
            let Some(who) = targets
                .iter()
                .find(|who| self.state.creature(**who).is_some_and(|target| !target.dead))
            else {
                break;
            };
            self.smite(casting, std::slice::from_ref(who), (dice, 1), &[])?;
        }
        Ok(())
    }

    /// `ends` is rolled once, for the first who needs it.
    fn affect(
        &mut self,
        casting: &Casting,
        part: &SpellEffect,
        who: CreatureId,
        is_alone: bool,
        ends: &mut Option<Time>,
    ) -> Decided {
        let target = self.creature(who)?;
        // Light cast at an enemy's eyes blinds.
        let dazzles = target.side() != casting.caster.side()
            && matches!(part, SpellEffect::Grant(modifiers) if modifiers.iter().any(|modifier| matches!(modifier, Modifier::Light(_) | Modifier::Daylight(_))));
        let save = casting.magic.save.or(dazzles.then_some(SaveKind::Spells));
        if save.map(|kind| self.save(who, &casting.request(kind, &target, is_alone))).transpose()?
            == Some(true)
        {
            return Ok(());
        }
        let effect = match part {
            _ if dazzles => Effect::of(Condition::Blind),
            SpellEffect::Inflict(condition) => Effect::of(*condition),
            SpellEffect::Grant(modifiers) => {
                Effect { modifiers: modifiers.clone(), ..Effect::named(casting.name.clone()) }
            }
            SpellEffect::Heal(dice) => {
                let throw = Throw::of_quantity(
                    *dice,
                    &mut self.dice_of(casting.caster.id, StreamId::Combat),
                )?;
                return self.restore(who, throw.total().max(0), None, Some(Damage::of(throw)));
            }
            SpellEffect::Raise if target.dead => return self.restore(who, 1, None, None),
            SpellEffect::Dispel => return self.relieve(who, |effect| effect.magical).map(drop),
            SpellEffect::Kill => {
                self.kill(who, Some(Killer::Creature(casting.caster.id)))?;
                return casting.ruin().map_or(Ok(()), |save| self.ruin(&target, save));
            }
            _ => return self.done(HealthEvent::Unharmed(who)),
        };
        if let Some(lasts) = casting.magic.lasts.filter(|_| ends.is_none()) {
            *ends = Some(self.end_of(lasts, casting.level)?);
        }
        self.afflict(who, Effect { magical: true, ..effect.until(*ends) })
    }
}
