//! Attacks: one creature's, or a whole group's.

use std::sync::Arc;

use crate::campaign::action::Attack;
use crate::campaign::event::{FightEvent, HealthEvent, Holder, How, Mark};
use crate::campaign::resolver::health::Wound;
use crate::campaign::resolver::{Decided, Resolver, amount_of, roll_whole};
use crate::campaign::state::{Killer, StreamId};
use crate::campaign::{Refusal, Violation};
use crate::content::{
    Condition, DamageType, Delivery, Modifier, Moment, Quality, Rider, SaveKind, Sort,
};
use crate::random::as_one_roll;
use crate::rules::Flag;
use crate::rules::advancement::DrainedTo;
use crate::rules::check::{Critical, SaveRequest};
use crate::rules::combat::Hit;
use crate::rules::creature::{Creature, CreatureId};
use crate::rules::defences::{self, IncomingDamage};
use crate::rules::effect::{Aftermath, Effect};
use crate::rules::strike::{Damage, MELEE_FEET, Manoeuvre, Means, Strike};
use crate::rules::time::ROUND;

impl Resolver<'_> {
    /// In a group, whoever the rules would stop is passed over, unless that is all of them.
    pub(in crate::campaign) fn attack(&mut self, attack: &Attack) -> Decided {
        let mut obstacle = None;
        let mut opposite = 0;
        for &who in &attack.who {
            let attacker = self.creature(who)?;
            let told = self.events().len();
            match self.attack_by(&attacker, attack, opposite) {
                Ok(()) => opposite += 1,
                Err(refusal) if refusal.draw_error().is_some() || self.events().len() > told => {
                    return Err(refusal);
                }
                Err(refusal) => _ = obstacle.get_or_insert(refusal),
            }
        }
        obstacle.filter(|_| opposite == 0).map_or(Ok(()), Err)
    }

    /// A group spreads its blows along those that it can reach, and turns to another as each falls.
    fn choose_target(
        &self,
        attacker: &Creature,
        attack: &Attack,
        opposite: usize,
    ) -> Option<Arc<Creature>> {
        if let [only] = attack.targets[..] {
            return self.state.creature(only).cloned();
        }
        let side = attacker.side().other();
        let is_named = |creature: &&Arc<Creature>| {
            attack.targets.is_empty() || attack.targets.contains(&creature.id)
        };
        let mut reachable: Vec<_> = self.state.front_rank(side).filter(is_named).collect();
        if reachable.is_empty() {
            reachable = self
                .state
                .creatures()
                .filter(|other| {
                    other.is_present() && (other.side() == side || !attack.targets.is_empty())
                })
                .filter(is_named)
                .collect();
            reachable.sort_by_key(|creature| creature.is_able());
            reachable.truncate(1);
        }
        reachable.get(opposite % reachable.len().max(1)).map(|&target| target.clone())
    }

    fn attack_by(&mut self, attacker: &Creature, attack: &Attack, opposite: usize) -> Decided {
        let routine = self.routine(attacker, attack)?;
        let hasted = attack.with.is_none()
            && attacker.monster().is_some()
            && attacker.modifiers().any(|modifier| modifier == Modifier::Haste);
        let blows = routine.iter().cycle().take(routine.len() * (1 + usize::from(hasted)));
        for (number, means) in blows.enumerate() {
            let aimed = self
                .choose_target(attacker, attack, opposite)
                .ok_or(Refusal::NoTarget)
                .and_then(|target| {
                    if !target.is_present() && number > 0 {
                        return Err(Refusal::NoTarget);
                    }
                    self.require_target(&target)?;
                    Ok((self.reach(attacker, &target, means, attack)?, target))
                });
            match (aimed, means) {
                (Err(refusal), _) => return if number == 0 { Err(refusal) } else { Ok(()) },
                (Ok((_, target)), Means::Blow(blow)) if blow.is_breath() => {
                    self.breathe(attacker, blow, &target)?
                }
                (Ok((range_modifier, target)), _) => {
                    let manoeuvres = &attack.manoeuvres[..];
                    let modifier = attack.modifier;
                    let edge = attack.edge;
                    let tired = attacker.sheet().is_some() && self.state.is_tired(self.game);
                    self.strike(&Strike {
                        attacker,
                        target: &target,
                        means,
                        range_modifier,
                        manoeuvres,
                        tired,
                        modifier,
                        edge,
                    })?;
                }
            }
        }
        self.reveal(attacker.id)?;
        self.remind(attacker.id, Moment::Attacking)
    }

    /// A monster that may yet get up is still worth hitting.
    fn require_target(&self, target: &Creature) -> Decided {
        if target.dead && !target.is_rising() {
            self.forbid(Violation::Dead(target.name.clone()))
        } else {
            Ok(())
        }
    }

    /// Attacking or casting ends invisibility.
    pub(in crate::campaign) fn reveal(&mut self, who: CreatureId) -> Decided {
        self.relieve(who, |effect| effect.magical && effect.condition == Some(Condition::Invisible))
            .map(drop)
    }

    fn strike(&mut self, strike: &Strike) -> Decided {
        let who = strike.attacker.id;
        let target = strike.target.id;
        let game = self.game;
        let ruleset = self.state.ruleset;
        let is_automatic =
            matches!(strike.means, Means::Blow(blow) if blow.by == Delivery::Automatic);
        let closes = !is_automatic
            && strike.range_modifier.is_none()
            && strike.attacker.side() != strike.target.side();
        if closes && self.state.encounter.as_ref().is_some_and(|encounter| !encounter.is_melee()) {
            self.emit(FightEvent::Distance { feet: MELEE_FEET, throw: None });
        }
        let check = if is_automatic {
            None
        } else {
            game.combat().attack_roll(
                strike,
                &ruleset,
                &mut self.dice_of(
                    if strike.is(Manoeuvre::Defended) { target } else { who },
                    StreamId::Combat,
                ),
            )?
        };
        let (hits, critical) =
            check.as_ref().map_or((true, None), |check| (check.success, check.critical));
        self.emit(FightEvent::Attacked {
            who,
            target,
            with: strike.means.name(),
            check: check.clone().map(Box::new),
        });
        if let Some(flag) =
            check.and_then(|check| game.combat().deciding_flag(strike, &check, &ruleset))
        {
            self.credit(flag);
        }
        self.spend_missile(strike);
        if hits {
            self.disrupt(target)?;
            self.land(strike, critical)?;
        }
        match critical.filter(|_| self.has_rule(Flag::GearQuality)) {
            Some(Critical::Success) if hits => {
                let worn = strike.target.sheet().and_then(|sheet| {
                    [Sort::Armour, Sort::Shield, Sort::Helmet]
                        .into_iter()
                        .find_map(|sort| sheet.equipped(sort))
                });
                self.wear(target, worn)
            }
            Some(Critical::Failure) => self.wear(who, strike.means.items().next()),
            _ => Ok(()),
        }
    }

    fn spend_missile(&mut self, strike: &Strike) {
        let (who, Means::Weapon { item, ammunition }) = (strike.attacker.id, strike.means) else {
            return;
        };
        match (ammunition, item.weapon.as_ref().and_then(|weapon| weapon.shoots)) {
            _ if strike.range_modifier.is_none() => {}
            (Some(ammunition), _) => self.use_up(who, ammunition),
            (None, Some(_)) => {}
            (None, None) if item.is(Quality::Splash) => self.use_up(who, item),
            (None, None) => {
                self.note_move(item.counted(1), Holder::Someone(who), Holder::Nobody, How::Thrown)
            }
        }
        if item.is(Quality::Reload) {
            self.emit(FightEvent::Marked(who, Mark::Fired));
        }
    }

    fn land(&mut self, strike: &Strike, critical: Option<Critical>) -> Decided {
        let Strike { attacker, target, means, .. } = *strike;
        let game = self.game;
        let ruleset = self.state.ruleset;
        let mut incoming = IncomingDamage {
            is_missile: strike.range_modifier.is_some(),
            ..IncomingDamage::of(strike.damage_types())
        };
        if defences::is_immune(target, &incoming) {
            if !(ruleset.is_on(Flag::Hd5CountsAsMagical)
                && defences::counts_as_magical(attacker, target))
            {
                self.emit(HealthEvent::Unharmed(target.id));
                return self.remind(target.id, Moment::Struck);
            }
            incoming.damage_types.push(DamageType::Magic);
            self.credit(Flag::Hd5CountsAsMagical);
        }
        let dealt = |hit: &Hit| {
            if let Hit::Damage(damage) = hit { Some(damage.dealt().into()) } else { None }
        };
        let dice = &mut self.dice_of(attacker.id, StreamId::Combat);
        match as_one_roll(
            dice,
            |dice| game.combat().damage(strike, critical, &ruleset, dice),
            dealt,
        )? {
            Hit::NoDamage => {}
            Hit::Roll(dice, kind) => {
                let roll =
                    roll_whole(&dice, kind, &mut self.dice_of(attacker.id, StreamId::Combat))?;
                let amount = amount_of(&roll)?;
                self.wound(
                    target.id,
                    Wound {
                        amount,
                        roll: Some(Box::new(roll)),
                        by: Some(Killer::Creature(attacker.id)),
                        ..Wound::default()
                    },
                )?;
            }
            Hit::Damage(damage) => {
                let weapon = means.items().next().and_then(|item| item.weapon.as_ref());
                let dice = weapon.map(|weapon| game.combat().weapon_dice(weapon.damage, &ruleset));
                if let Some((dice, _)) =
                    dice.filter(|_| means.items().any(|item| item.is(Quality::Splash)))
                {
                    let then = Some(Aftermath::Damage(dice, incoming.damage_types.clone()));
                    let ends = Some(self.state.now.after(ROUND));
                    self.afflict(
                        target.id,
                        Effect {
                            then,
                            ends,
                            ..Effect::named(format!("doused by {}", attacker.name))
                        },
                    )?;
                }
                self.hurt(target, damage, incoming, attacker.id)?;
                dice.and_then(|(_, flag)| flag).into_iter().for_each(|flag| self.credit(flag));
            }
        }
        self.remind(target.id, Moment::Struck)?;
        let Means::Blow(blow) = means else { return Ok(()) };
        blow.riders
            .iter()
            .try_for_each(|rider| self.ride(attacker, target.id, rider, SaveKind::Death))
    }

    fn hurt(
        &mut self,
        target: &Creature,
        mut damage: Damage,
        mut incoming: IncomingDamage,
        by: CreatureId,
    ) -> Decided {
        incoming.dice = damage.throws.iter().map(|throw| throw.faces.len()).sum();
        let amount = defences::resisted(target, &incoming, damage.dealt());
        damage.resisted = amount != damage.dealt();
        self.wound(
            target.id,
            Wound {
                amount,
                damage: Some(damage),
                damage_types: incoming.damage_types,
                by: Some(Killer::Creature(by)),
                ..Wound::default()
            },
        )
    }

    /// What a blow does besides damage, to one who is still alive.
    pub(super) fn ride(
        &mut self,
        attacker: &Creature,
        who: CreatureId,
        rider: &Rider,
        against_poison: SaveKind,
    ) -> Decided {
        let target = self.creature(who)?;
        let request = |kind, modifier: i8| SaveRequest {
            modifier: modifier.into(),
            warded: target.wards_apply(attacker),
            ..SaveRequest::of(kind)
        };
        match rider {
            Rider::See(name) => {
                let special = attacker.monster().and_then(|monster| monster.special(name));
                special
                    .into_iter()
                    .for_each(|special| self.show_special(attacker.id, name, &special.2));
                Ok(())
            }
            _ if target.dead => Ok(()),
            Rider::Drain { levels, midway } => self.drain(
                who,
                *levels,
                if *midway { DrainedTo::Midway } else { DrainedTo::Minimum },
                Some(Killer::Creature(attacker.id)),
            ),
            Rider::Poison { .. } if defences::is_unaffected(&target, Condition::Poisoned) => {
                self.done(HealthEvent::Unharmed(who))
            }
            Rider::Poison { modifier, onset } => {
                match (self.save(who, &request(against_poison, *modifier))?, onset) {
                    (true, _) => Ok(()),
                    (false, None) => self.kill(who, Some(Killer::Creature(attacker.id))),
                    // A second dose does not put off the first.
                    (false, Some(_)) if target.is_doomed() => Ok(()),
                    (false, Some(onset)) => {
                        let ends = self.end_of(*onset, 0)?;
                        self.afflict(
                            who,
                            Effect {
                                then: Some(Aftermath::Death),
                                ..Effect::of(Condition::Poisoned).until(Some(ends))
                            },
                        )
                    }
                }
            }
            Rider::Inflict { condition, save, modifier, lasts, spares } => {
                if spares.iter().any(|&kind| target.is_kind(kind))
                    || defences::is_unaffected(&target, *condition)
                {
                    return self.done(HealthEvent::Unharmed(who));
                }
                if target.is(*condition)
                    || save.map(|kind| self.save(who, &request(kind, *modifier))).transpose()?
                        == Some(true)
                {
                    return Ok(());
                }
                let ends = lasts.map(|lasts| self.end_of(lasts, 0)).transpose()?;
                self.afflict(who, Effect::of(*condition).until(ends))
            }
        }
    }
}
