//! One blow or shot: the roll, the damage, and what it sets off.

use crate::campaign::Event;
use crate::campaign::event::{FightEvent, HealthEvent, Holder, How, Mark};
use crate::campaign::resolver::effects::Origin;
use crate::campaign::resolver::health::Wound;
use crate::campaign::resolver::{Decided, Resolver, amount_of, roll_whole};
use crate::campaign::state::{Killer, Occasion, StreamId};
use crate::content::{DamageType, Delivery, Moment, Outcome, Quality, Rolls, Sort, Trigger};
use crate::dice::Roll;
use crate::random::as_one_roll;
use crate::rules::Flag;
use crate::rules::check::{Check, Critical, Goal};
use crate::rules::combat::Hit;
use crate::rules::creature::CreatureId;
use crate::rules::defences::{self, IncomingDamage};
use crate::rules::effect::Effect;
use crate::rules::strike::{Damage, MELEE_FEET, Manoeuvre, Means, Strike};
use crate::rules::time::ROUND;

/// The die, and how far the total passed what was needed.
fn roll_of(check: &Check) -> (i32, i32) {
    let total = check.throw.total();
    let margin = match check.goal {
        Goal::AtLeast(least) => total.saturating_add(check.terms.sum()).saturating_sub(least),
        Goal::AtMost(most) => most.saturating_add(check.terms.sum()).saturating_sub(total),
    };
    let first = |roll: &Roll| i32::try_from(roll.faces().next()?.1.value).ok();
    (check.rolls.first().and_then(first).unwrap_or_else(|| check.throw.natural()), margin)
}

/// A blow under way. Its sorts of damage are one hurt, for concentration and for death saves.
#[derive(Clone, Copy)]
pub(in crate::campaign::resolver) struct Landing {
    pub on: CreatureId,
    pub dealt: i32,
    pub is_in_riders: bool,
}

impl Resolver<'_> {
    /// A hit is added to the occasion's.
    pub(super) fn strike(&mut self, strike: &Strike, occasion: &mut Occasion) -> Decided {
        let who = strike.attacker.id;
        let target = strike.target.id;
        let game = self.game;
        let ruleset = self.state.ruleset;
        let is_automatic =
            matches!(strike.means, Means::Blow(blow) if blow.by == Delivery::Automatic);
        if occasion.is_melee
            && strike.attacker.side() != strike.target.side()
            && self.state.gap() > 0
        {
            self.emit(FightEvent::Distance { feet: MELEE_FEET, throw: None });
        }
        let roller = if strike.is(Manoeuvre::Defended) { target } else { who };
        let mut check = match is_automatic {
            true => None,
            false => game.combat().attack_roll(
                strike,
                &ruleset,
                &mut self.dice_of(roller, StreamId::Combat),
            )?,
        };
        if let Some(check) = check.as_mut().filter(|_| !strike.attacker.is_plain()) {
            self.with_luck(strike.attacker, Rolls::Attack, check)?;
        }
        let critical = check.as_ref().and_then(|check| check.critical);
        occasion.is_critical = critical == Some(Critical::Success);
        let is_hit = check.as_ref().is_none_or(|check| check.success);
        occasion.roll = check.as_ref().map(roll_of);
        let follows = check.as_ref().map_or(&[][..], |check| game.combat().follows_attack(check));
        let flag =
            check.as_ref().and_then(|check| game.combat().deciding_flag(strike, check, &ruleset));
        self.emit(FightEvent::Attacked {
            who,
            target,
            with: strike.means.name(),
            check: self.working(check),
        });
        flag.into_iter().for_each(|flag| self.credit(flag));
        self.spend_missile(strike);
        let is_stopped = self.trigger(Trigger::Attacked, target, Some(who), occasion)?.is_some();
        let hits = is_hit && !is_stopped && (strike.target.dead || !self.creature(target)?.dead);
        if hits {
            // A gaze that is saved against disturbs nobody.
            if !is_automatic || matches!(strike.means, Means::Blow(blow) if blow.damage.is_some()) {
                self.disrupt(target)?;
            }
            occasion.hits.push(strike.means.name());
            let before = self.creature(target)?;
            self.land_as_one(strike, critical, occasion)?;
            if !is_automatic {
                self.note_blow(&before)?;
            }
        }
        if !follows.is_empty() {
            self.perform(
                &Origin::new(strike.means.name(), self.creature(who)?, occasion),
                follows,
                &[who],
            )?;
        }
        self.trigger(Trigger::Attack, who, Some(target), occasion)?;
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

    fn land_as_one(
        &mut self,
        strike: &Strike,
        critical: Option<Critical>,
        occasion: &mut Occasion,
    ) -> Decided {
        let on = strike.target.id;
        let outer = self.landing.replace(Landing { on, dealt: 0, is_in_riders: false });
        let landed = self.land(strike, critical, occasion);
        let dealt = std::mem::replace(&mut self.landing, outer).map_or(0, |blow| blow.dealt);
        landed.and_then(|()| self.check_concentration(on, dealt))
    }

    fn land(
        &mut self,
        strike: &Strike,
        critical: Option<Critical>,
        occasion: &mut Occasion,
    ) -> Decided {
        let Strike { attacker, target, means, .. } = *strike;
        let mut incoming = IncomingDamage {
            is_missile: occasion.is_missile,
            is_blow: occasion.is_missile || occasion.is_melee,
            ..IncomingDamage::of(occasion.damage_types.clone())
        };
        let mut is_immune = defences::is_immune(target, &incoming);
        if is_immune
            && self.state.ruleset.is_on(Flag::Hd5CountsAsMagical)
            && defences::counts_as_magical(attacker, target)
        {
            incoming.damage_types.push(DamageType::Magic);
            self.credit(Flag::Hd5CountsAsMagical);
            is_immune = false;
        }
        if is_immune {
            self.emit(HealthEvent::Unharmed(target.id));
        } else {
            occasion.dealt = self.deal(strike, critical, incoming)?;
        }
        self.remind(target.id, Moment::Struck)?;
        self.trigger(Trigger::Struck, target.id, Some(attacker.id), occasion)?;
        // In 5e a blow's other sorts of damage, and its riders, are judged apart.
        if is_immune && !self.game.combat().options().types_damage {
            return Ok(());
        }
        self.landing.iter_mut().for_each(|blow| blow.is_in_riders = occasion.dealt > 0);
        if let Means::Blow(blow) = means
            && !blow.riders.is_empty()
        {
            let origin = Origin::new(blow.name.clone(), self.creature(attacker.id)?, occasion);
            self.perform(&origin, &blow.riders, &[target.id])?;
        }
        self.trigger(Trigger::Hit, attacker.id, Some(target.id), occasion).map(drop)
    }

    /// Rolls the damage, and returns how much got through.
    fn deal(
        &mut self,
        strike: &Strike,
        critical: Option<Critical>,
        incoming: IncomingDamage,
    ) -> Decided<i32> {
        let Strike { attacker, target, means, .. } = *strike;
        let game = self.game;
        let ruleset = self.state.ruleset;
        let dealt = |hit: &Hit| {
            if let Hit::Damage(damage) = hit { Some(damage.dealt().into()) } else { None }
        };
        let dice = &mut self.dice_of(attacker.id, StreamId::Combat);
        match as_one_roll(
            dice,
            |dice| game.combat().damage(strike, critical, &ruleset, dice),
            dealt,
        )? {
            Hit::NoDamage => Ok(0),
            Hit::Roll(dice, kind) => {
                let roll =
                    roll_whole(&dice, kind, &mut self.dice_of(attacker.id, StreamId::Combat))?;
                let rolled = amount_of(&roll)?;
                let amount = defences::resisted(target, &incoming, rolled);
                let damage = Damage {
                    doubled: amount > rolled,
                    resisted: amount < rolled,
                    ..Damage::default()
                };
                let amount = self.beyond_the_worst(target.id, amount)?;
                self.wound_by_blow(
                    strike,
                    Wound {
                        amount,
                        roll: Some(Box::new(roll)),
                        damage: game.combat().options().types_damage.then_some(damage),
                        by: Some(Killer::Creature(attacker.id)),
                        damage_types: incoming.damage_types,
                        is_critical: critical == Some(Critical::Success),
                        spills_to: means.blow().and_then(|blow| blow.spills_to.clone()),
                        ..Wound::default()
                    },
                )?;
                Ok(amount)
            }
            Hit::Damage(damage) => {
                let weapon = means.items().next().and_then(|item| item.weapon.as_ref());
                let dice = weapon.map(|weapon| game.combat().weapon_dice(weapon.damage, &ruleset));
                if let Some((dice, _)) =
                    dice.filter(|_| means.items().any(|item| item.is(Quality::Splash)))
                {
                    let doused = Effect {
                        then: vec![Outcome::Damage(dice, incoming.damage_types.clone())],
                        ends: Some(self.state.now.after(ROUND)),
                        ..Effect::named(format!("doused by {}", attacker.name))
                    };
                    self.afflict(target.id, doused)?;
                }
                let amount = self.hurt(strike, damage, incoming)?;
                if critical.is_some() && game.flags().contains(&Flag::CriticalHits) {
                    self.credit(Flag::CriticalHits);
                }
                dice.and_then(|(_, flag)| flag).into_iter().for_each(|flag| self.credit(flag));
                Ok(amount)
            }
        }
    }

    /// Where only a round's worst blow counts, what this one adds. Until rounds are counted, a command is one.
    fn beyond_the_worst(&mut self, who: CreatureId, amount: i32) -> Decided<i32> {
        if !self.game.combat().counts_only_the_worst() {
            return Ok(amount);
        }
        let (round, worst) = self.creature(who)?.fight.worst;
        let is_marked = |event: &Event| matches!(event, Event::Fight(FightEvent::Marked(it, Mark::Worst(_))) if *it == who);
        let is_current =
            round == self.state.round() && (round > 0 || self.events().iter().any(is_marked));
        let worst = if is_current { worst } else { 0 };
        self.emit(FightEvent::Marked(who, Mark::Worst(worst.max(amount))));
        if worst > 0 {
            self.show_special(
                who,
                &Default::default(),
                &format!("Only the worst blow counts, and one has dealt {worst}."),
            );
        }
        Ok((amount - worst).max(0))
    }

    fn hurt(
        &mut self,
        strike: &Strike,
        mut damage: Damage,
        mut incoming: IncomingDamage,
    ) -> Decided<i32> {
        incoming.dice = damage.throws.iter().fold(0, |dice, throw| dice + throw.faces.len());
        let rolled = damage.dealt();
        let amount = defences::resisted(strike.target, &incoming, rolled);
        damage.resisted = amount != rolled;
        self.wound_by_blow(
            strike,
            Wound {
                amount,
                damage: Some(damage),
                damage_types: incoming.damage_types,
                by: Some(Killer::Creature(strike.attacker.id)),
                ..Wound::default()
            },
        )?;
        Ok(amount)
    }
}
