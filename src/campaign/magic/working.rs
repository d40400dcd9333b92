//! Resolving what a spell or an item does.

use std::sync::Arc;

use crate::campaign::dice_bag::Subject;
use crate::campaign::fight::{Burst, FightEvent};
use crate::campaign::health::HealthEvent;
use crate::campaign::play::{Decided, Play};
use crate::campaign::{Breach, Refusal};
use crate::content::{Boon, Condition, Harm, Magic, Quantity, Reach, SaveKind, Working};
use crate::names::Name;
use crate::rules::Edge;
use crate::rules::bx::defences::{self, Assault};
use crate::rules::bx::encounter::within_hit_dice;
use crate::rules::bx::trials::Peril;
use crate::rules::bx::{attack, figures};
use crate::rules::creature::Creature;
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
            || self.magic.does.iter().any(|working| match working {
                Working::Inflict(condition) => *condition != Condition::Invisible,
                Working::Damage(..)
                | Working::DamagePerLevel(..)
                | Working::Missiles(_)
                | Working::Kill => true,
                _ => false,
            })
    }

    fn can_affect(&self, target: &Creature) -> bool {
        let resists = |working: &Working| matches!(working, Working::Inflict(condition) if defences::is_unaffected(target, *condition));
        self.magic.only.is_none_or(|kind| target.is_kind(kind))
            && !self.magic.spares.iter().any(|&kind| target.is_kind(kind))
            && !self.magic.does.iter().any(resists)
    }

    fn peril(&self, kind: SaveKind, target: &Creature, is_alone: bool) -> Peril {
        let modifier = if is_alone { self.magic.lone_save_modifier.into() } else { 0 };
        Peril {
            magical: true,
            modifier,
            warded: attack::wards_apply(target, &self.caster),
            ..Peril::of(kind)
        }
    }

    fn ruin(&self) -> Option<SaveKind> {
        self.magic.does.contains(&Working::Destroys).then_some(
            if self.magic.save == Some(SaveKind::Wands) {
                SaveKind::Wands
            } else {
                SaveKind::Spells
            },
        )
    }
}

impl Play<'_> {
    pub(super) fn work(&mut self, casting: &Casting, named: &[Name]) -> Decided {
        let Casting { name, magic, level, .. } = *casting;
        if magic.does.is_empty() {
            let Some(ends) = magic.lasts.map(|lasts| self.end_of(lasts, level)).transpose()? else {
                return Ok(());
            };
            let bearers =
                if named.is_empty() { std::slice::from_ref(&casting.caster.name) } else { named };
            return bearers.iter().try_for_each(|who| {
                self.afflict(
                    who,
                    Effect { magical: true, ..Effect::named(name.clone()).until(Some(ends)) },
                )
            });
        }
        let mut targets = Vec::new();
        for who in self.targets(casting, named)? {
            let target = self.creature(&who)?;
            if target.dead && !target.is_rising() && !magic.does.contains(&Working::Raise) {
                self.forbid(Breach::Dead(who.clone()))?;
            }
            if !casting.can_affect(&target) {
                self.emit(HealthEvent::Unharmed(who));
            } else if self.touches(casting, &target)? {
                targets.push(who);
            }
        }
        let mut ends = None;
        for working in &magic.does {
            match working {
                Working::Damage(dice, harms) => self.smite(casting, &targets, (*dice, 1), harms)?,
                Working::DamagePerLevel(dice, harms) => {
                    self.smite(casting, &targets, (*dice, level), harms)?
                }
                Working::Missiles(dice) => self.darts(casting, &targets, *dice)?,
                Working::Destroys => {}
                Working::Cure(conditions) => {
                    let cures = |effect: &Effect| {
                        effect.condition.is_some_and(|condition| conditions.contains(&condition))
                    };
                    for who in std::mem::take(&mut targets) {
                        targets.extend(if self.relieve(&who, cures)? { None } else { Some(who) });
                    }
                }
                _ => targets.iter().try_for_each(|who| {
                    self.affect(casting, working, who, targets.len() == 1, &mut ends)
                })?,
            }
        }
        Ok(())
    }

    fn targets(&mut self, casting: &Casting, named: &[Name]) -> Decided<Vec<Name>> {
        let (caster, reach) = (&casting.caster, casting.magic.reach);
        let side = if reach == Reach::Allies || !(casting.is_hostile() || reach == Reach::Enemies) {
            caster.side()
        } else {
            caster.side().other()
        };
        let mut pool = if named.is_empty() {
            self.state.present(side).map(|each| each.name.clone()).collect()
        } else {
            named.to_vec()
        };
        let is_darts = matches!(casting.magic.does[..], [Working::Missiles(_)]);
        match reach {
            Reach::Caster => return Ok(vec![caster.name.clone()]),
            Reach::One | Reach::Touch if named.is_empty() && !casting.is_hostile() => {
                return Ok(vec![caster.name.clone()]);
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
                    .filter_map(|name| self.state.creature(name))
                    .filter(|each| casting.can_affect(each));
                let rated: Vec<_> = rated
                    .filter(|each| !each.is_helpless())
                    .map(|each| (each.name.clone(), figures::hit_dice(each)))
                    .collect();
                let (great, lesser): (Vec<_>, Vec<_>) = rated
                    .into_iter()
                    .partition(|(_, dice)| Some(dice.count) == or_one && dice.modifier > 0);
                let lesser: Vec<_> = lesser
                    .into_iter()
                    .filter(|(_, dice)| dice.count <= each)
                    .map(|(name, dice)| (name, dice.count))
                    .collect();
                let chosen = match lesser.is_empty() {
                    true => great.into_iter().take(1).map(|(name, _)| name).collect(),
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
        let caster = &casting.caster.name;
        let mut throw = Throw::of_quantity(dice, &mut self.dice_of(caster, Subject::Combat))?;
        for _ in 1..times {
            let more = Throw::of_quantity(dice, &mut self.dice_of(caster, Subject::Combat))?;
            throw.faces.extend(more.faces);
            throw = throw.plus(more.modifier);
        }
        self.emit(HealthEvent::Potency(throw.clone()));
        Ok(throw)
    }

    /// A touch must hit an enemy who can dodge it.
    fn touches(&mut self, casting: &Casting, target: &Creature) -> Decided<bool> {
        let (attacker, game, ruleset) = (&*casting.caster, self.game, self.state.ruleset);
        if casting.magic.reach != Reach::Touch || attacker.side() == target.side() {
            return Ok(true);
        }
        let tired = attacker.sheet().is_some() && self.state.is_tired();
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
            .attack_roll(&strike, &ruleset, &mut self.dice_of(&attacker.name, Subject::Combat))?
            .map(Box::new);
        let hits = check.as_ref().is_none_or(|check| check.success);
        self.emit(FightEvent::Attacked {
            who: attacker.name.clone(),
            target: target.name.clone(),
            with: "touch".into(),
            check,
        });
        Ok(hits)
    }

    fn smite(
        &mut self,
        casting: &Casting,
        targets: &[Name],
        (dice, times): (Quantity, u8),
        harms: &[Harm],
    ) -> Decided {
        if targets.is_empty() {
            return Ok(());
        }
        let throw = self.force(casting, dice, times)?;
        let assault =
            Assault { dice: throw.faces.len(), ..Assault::of([harms, &[Harm::Magic]].concat()) };
        let save = casting.magic.save.map(|kind| Peril { magical: true, ..Peril::of(kind) });
        if save.is_none() {
            targets.iter().try_for_each(|who| self.disrupt(who))?;
        }
        self.burst(
            targets,
            &Burst {
                amount: throw.total().max(0),
                assault,
                save,
                by: Some(casting.caster.name.clone()),
                ruin: casting.ruin(),
            },
        )
    }

    /// Each flies at the first target that still stands.
    fn darts(&mut self, casting: &Casting, targets: &[Name], dice: Quantity) -> Decided {
        for _ in 0..1 + 2 * (casting.level.saturating_sub(1) / 5) {
            let Some(who) = targets
                .iter()
                .find(|who| self.state.creature(who).is_some_and(|target| !target.dead))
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
        working: &Working,
        who: &Name,
        is_alone: bool,
        ends: &mut Option<Time>,
    ) -> Decided {
        let target = self.creature(who)?;
        // Light cast at an enemy's eyes blinds.
        let dazzles = target.side() != casting.caster.side()
            && matches!(working, Working::Grant(boons) if boons.iter().any(|boon| matches!(boon, Boon::Light(_) | Boon::Daylight(_))));
        let save = casting.magic.save.or(dazzles.then_some(SaveKind::Spells));
        if save.map(|kind| self.save(who, &casting.peril(kind, &target, is_alone))).transpose()?
            == Some(true)
        {
            return Ok(());
        }
        let effect = match working {
            _ if dazzles => Effect::of(Condition::Blind),
            Working::Inflict(condition) => Effect::of(*condition),
            Working::Grant(boons) => {
                Effect { boons: boons.clone(), ..Effect::named(casting.name.clone()) }
            }
            Working::Heal(dice) => {
                let throw = Throw::of_quantity(
                    *dice,
                    &mut self.dice_of(&casting.caster.name, Subject::Combat),
                )?;
                return self.restore(who, throw.total().max(0), None, Some(Damage::of(throw)));
            }
            Working::Raise if target.dead => return self.restore(who, 1, None, None),
            Working::Dispel => return self.relieve(who, |effect| effect.magical).map(drop),
            Working::Kill => {
                self.kill(who, Some(&casting.caster.name))?;
                return casting.ruin().map_or(Ok(()), |save| self.ruin(&target, save));
            }
            _ => return self.done(HealthEvent::Unharmed(who.clone())),
        };
        if let Some(lasts) = casting.magic.lasts.filter(|_| ends.is_none()) {
            *ends = Some(self.end_of(lasts, casting.level)?);
        }
        self.afflict(who, Effect { magical: true, ..effect.until(*ends) })
    }
}
