//! The passing of time, and all that it wears away.

use crate::campaign::action::Meet;
use crate::campaign::event::{ExpeditionEvent, Hazard, HealthEvent, Passage, Update};
use crate::campaign::resolver::effects::Origin;
use crate::campaign::resolver::health::Wound;
use crate::campaign::resolver::{Decided, Resolver};
use crate::campaign::state::{Killer, Occasion, Stamina, StreamId};
use crate::campaign::{Event, Violation};
use crate::content::{Condition, Deed, Item, Modifier, Supply};
use crate::names::Keyword;
use crate::rules::Flag;
use crate::rules::creature::CreatureId;
use crate::rules::exploration::Environment;
use crate::rules::health::{Healing, Rest};
use crate::rules::initiative::Side;
use crate::rules::own::RestRule;
use crate::rules::sheet::Deprivation;
use crate::rules::strike::Damage;
use crate::rules::throw::Throw;
use crate::rules::time::{DAY, TURN, Time};
use crate::rules::track::Refill;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::campaign) enum Activity {
    /// Nothing interrupts it.
    Fighting,
    /// It stops at the first thing that needs the referee.
    Exploring,
    /// Only a monster or a death stops these two.
    Enduring,
    Resting,
    /// Resting where no monster comes.
    Sheltering,
    /// The same, with bed and board.
    Lodging,
}

impl Resolver<'_> {
    /// Says whether all of the time passed undisturbed.
    pub(in crate::campaign) fn pass(&mut self, rounds: u64, activity: Activity) -> Decided<bool> {
        let until = self.state.now.after(rounds);
        let mut lodged = 0;
        let mut is_undisturbed = true;
        while is_undisturbed && self.state.now < until {
            let before = self.state.now;
            let was_tired = self.state.is_tired(self.game);
            let was_lit = self.state.is_underground() && self.state.light().is_some();
            let alive = (activity != Activity::Fighting).then(|| self.state.living().count());
            let wanderers = self.advance(self.next_stop().min(until), activity)?;
            self.regenerate(before)?;
            let has_effects = self.state.effects().next().is_some();
            if has_effects {
                self.warn_of_low_lights(before);
            }
            let expired = has_effects && self.expire()?;
            if was_lit && self.state.light().is_none() && self.state.is_underground() {
                self.emit(ExpeditionEvent::Darkness);
            }
            let days = self.state.now.day() - before.day();
            if self.state.environment() == Environment::Town || activity == Activity::Lodging {
                lodged += days;
            } else if days > 0 && self.game.health().eats_daily() {
                self.end_day()?;
            }
            if days > 0 {
                self.dawn()?;
            }
            if !was_tired && self.state.is_tired(self.game) {
                self.emit(ExpeditionEvent::Tired);
            }
            if wanderers {
                self.meet(&Meet::default())?;
            }
            let needs_referee = wanderers
                || alive.is_some_and(|alive| self.state.living().count() < alive)
                || (expired && activity == Activity::Exploring);
            is_undisturbed = !needs_referee || activity == Activity::Fighting;
        }
        if self.state.town.upkeep > 0 {
            self.update(Update::UpkeepDays(self.state.town.upkeep_days.saturating_add(lodged)));
        }
        Ok(is_undisturbed)
    }

    /// The next moment at which anything could happen.
    fn next_stop(&self) -> Time {
        let now = self.state.now;
        let step = if self.state.is_underground() { TURN } else { DAY };
        let mut stop = now.after(step - now.0 % step);
        for (_, effect) in self.state.effects() {
            stop = effect.ends.filter(|&end| end > now).map_or(stop, |end| stop.min(end));
        }
        stop
    }

    /// Moves the clock, checking for wanderers if that is due, and says whether they come.
    fn advance(&mut self, to: Time, activity: Activity) -> Decided<bool> {
        let from = self.state.now;
        let mut stamina = self.state.expedition.stamina;
        let turns = u32::try_from(to.0 / TURN - from.0 / TURN).unwrap_or(u32::MAX);
        let is_resting =
            matches!(activity, Activity::Resting | Activity::Sheltering | Activity::Lodging);
        stamina.rested = if is_resting { stamina.rested.saturating_add(turns) } else { 0 };
        let mut is_due = to.day() > from.day() && self.state.environment().is_outdoors();
        let is_watched = self.state.encounter.is_none()
            && !matches!(activity, Activity::Fighting | Activity::Sheltering | Activity::Lodging)
            && !self.state.expedition.wandering.off;
        if self.state.is_underground() && turns > 0 {
            stamina.unrested = if is_resting { 0 } else { stamina.unrested.saturating_add(turns) };
            stamina.unchecked = stamina.unchecked.saturating_add(is_watched.into());
            let between_checks = self.limits()?.turns_between_checks;
            is_due = stamina.unchecked >= between_checks;
            stamina.unchecked %= between_checks;
        }
        let check = if is_due && is_watched { self.wandering_check(activity)? } else { None };
        self.update(Update::Noisy(false));
        let mut passage = match self
            .retract_if(|event| matches!(event, Event::Expedition(ExpeditionEvent::Passed(_))))
        {
            Some(Event::Expedition(ExpeditionEvent::Passed(earlier))) => {
                Passage { to, stamina, ..earlier }
            }
            _ => Passage { from, to, stamina, quiet: None },
        };
        let (quiet, alarming) = check.map_or((None, None), |check| {
            if check.success { (None, Some(check)) } else { (Some(check.throw), None) }
        });
        match (&mut passage.quiet, quiet) {
            (Some(all), Some(another)) => all.faces.extend(another.faces),
            (all, another) => *all = all.take().or(another),
        }
        self.emit(ExpeditionEvent::Passed(passage));
        if self.limits().is_ok_and(|limits| stamina.rested >= limits.recovery_turns) {
            for who in self.state.living_ids() {
                self.relieve(who, |effect| effect.condition == Some(Condition::Exhausted))?;
            }
        }
        Ok(alarming
            .map(|check| {
                self.emit(ExpeditionEvent::Chanced {
                    hazard: Hazard::Wanderers,
                    check: Box::new(check),
                })
            })
            .is_some())
    }

    fn warn_of_low_lights(&mut self, before: Time) {
        let has_one_turn_left =
            |end: Time| before.until(end) > TURN && (1..=TURN).contains(&self.state.now.until(end));
        let low = self.state.effects().filter(|(_, effect)| {
            effect.gives_light() && effect.ends.is_some_and(has_one_turn_left)
        });
        let warnings: Vec<_> = low
            .filter_map(|(who, effect)| {
                Some(ExpeditionEvent::LightLow { who: who?, light: effect.name.clone() })
            })
            .collect();
        warnings.into_iter().for_each(|warning| self.emit(warning));
    }

    /// Their own, or else what a follower carries, with whoever has it.
    fn provision(&self, who: CreatureId, supplies: &[Supply]) -> Option<(CreatureId, Item)> {
        let followers = self.state.company().filter(|member| member.follower().is_some());
        self.state.creature(who).into_iter().chain(followers).find_map(|bearer| {
            Some((
                bearer.id,
                supplies.iter().find_map(|&supply| bearer.sheet()?.supply(supply))?.clone(),
            ))
        })
    }

    fn end_day(&mut self) -> Decided {
        let mut ate = Vec::new();
        let mut deprived = Vec::new();
        for who in self.state.living_ids() {
            let sheet = self.sheet(who)?;
            let food = self.provision(who, &[Supply::Rations, Supply::IronRations]);
            let has_water =
                self.provision(who, &[Supply::Waterskin]).is_some() && !self.state.expedition.dry;
            let days_without = |has: bool, days: u16| if has { 0 } else { days.saturating_add(1) };
            let deprivation = Deprivation {
                food: days_without(food.is_some(), sheet.deprivation.food),
                water: days_without(has_water, sheet.deprivation.water),
            };
            if let Some((bearer, food)) = food {
                self.use_up(bearer, &food);
                ate.push(who);
            }
            deprived.extend((deprivation.days() > 0).then_some((who, deprivation)));
        }
        self.emit(ExpeditionEvent::DayEnded { ate, deprived: deprived.clone() });
        self.update_each(|who, _| {
            let own = deprived.iter().find(|&&(each, _)| each == who);
            Update::Deprivation(who, own.map(|&(_, days)| days).unwrap_or_default())
        });
        if deprived.is_empty() || !self.state.ruleset.is_on(Flag::DeprivationPenalties) {
            return Ok(());
        }
        for &(who, _) in deprived.iter().filter(|(_, without)| without.days() >= 3) {
            let damage =
                Damage::of(Throw::roll(1, 4, &mut self.dice_of(who, StreamId::Exploration))?);
            self.wound(
                who,
                Wound {
                    amount: damage.dealt(),
                    damage: Some(damage),
                    by: Some(Killer::Deprivation),
                    ..Wound::default()
                },
            )?;
        }
        self.credit(Flag::DeprivationPenalties);
        Ok(())
    }

    pub(super) fn pass_turns(&mut self, turns: u32) -> Decided {
        self.pass(u64::from(turns) * TURN, Activity::Exploring).map(drop)
    }

    /// Above ground, a day holds its night's sleep.
    pub(super) fn pass_days(&mut self, days: u32) -> Decided {
        if self.pass(u64::from(days) * DAY, Activity::Enduring)? && !self.state.is_underground() {
            self.sleep()?;
        }
        Ok(())
    }

    pub(in crate::campaign) fn sleep(&mut self) -> Decided {
        if self
            .state
            .living()
            .filter_map(|member| member.sheet())
            .any(|sheet| sheet.spells.needs_sleep)
        {
            self.wake(Rest::Night);
        }
        self.after_rest("night", Refill::Rest)
    }

    pub(super) fn rest(&mut self, rest: Rest, times: u32) -> Decided {
        self.require_peace()?;
        let (rounds, repeats) = match rest {
            Rest::Turn => (TURN * u64::from(times), 1),
            Rest::Night => (self.limits()?.sleep_turns * TURN, times),
            Rest::Day | Rest::Haven => (DAY, times),
        };
        // Nothing wanders into a haven.
        let activity = if rest == Rest::Haven { Activity::Sheltering } else { Activity::Resting };
        for _ in 0..repeats {
            if !self.pass(rounds, activity)? {
                break;
            }
            self.wake(rest);
            self.mend(rest)?;
            self.after_rest(
                rest.word(),
                if rest == Rest::Turn { Refill::Short } else { Refill::Rest },
            )?;
        }
        Ok(())
    }

    fn require_peace(&self) -> Decided {
        let is_unsafe = self.state.present(Side::Foes).any(|foe| !foe.is_defeated());
        if is_unsafe { self.forbid(Violation::FoesPresent) } else { self.require_nobody_dying() }
    }

    pub(super) fn own_rest(&mut self, rule: &RestRule) -> Decided {
        self.require_peace()?;
        let until = self.end_of(rule.lasts, 0)?;
        let activity = if rule.safe { Activity::Sheltering } else { Activity::Resting };
        if !self.pass(self.state.now.until(until), activity)? {
            return Ok(());
        }
        let occasion = Occasion::default();
        for who in self.state.living_ids() {
            self.perform(
                &Origin::new(rule.name.clone(), self.creature(who)?, &occasion),
                &rule.does,
                &[who],
            )?;
            if rule.long && self.creature(who)?.temp_hp > 0 {
                self.emit(HealthEvent::Absorbed { who, left: 0 });
            }
        }
        self.after_rest(&rule.name, if rule.long { Refill::Rest } else { Refill::Short })
    }

    pub(in crate::campaign) fn wake(&mut self, rest: Rest) {
        self.emit(ExpeditionEvent::Rested(rest));
        if rest >= Rest::Day {
            self.update(Update::Stamina(Stamina {
                marched: 0,
                force_marched: false,
                ..self.state.expedition.stamina
            }));
        }
        if rest >= Rest::Night {
            self.update(Update::StudyDue(true));
            self.update_each(|who, _| Update::NeedsSleep(who, false));
        }
    }

    pub(super) fn feed(&mut self, fed: &[CreatureId]) -> Decided {
        self.emit(ExpeditionEvent::Fed(fed.to_vec()));
        fed.iter().for_each(|&who| self.update(Update::Deprivation(who, Deprivation::default())));
        Ok(())
    }

    pub(in crate::campaign) fn mend(&mut self, rest: Rest) -> Decided {
        for creature in self.state.recovering().cloned().collect::<Vec<_>>() {
            let who = creature.id;
            let day = self.state.now.day();
            let is_held_back = |modifier| match modifier {
                Modifier::SlowHealing(days) => !day.is_multiple_of(days.into()),
                _ => modifier == Modifier::Cannot(Deed::Recover),
            };
            let is_hurt = creature.hp < creature.max_hp && !creature.modifiers().any(is_held_back);
            let meal = self.provision(who, &[Supply::Rations, Supply::IronRations]);
            // Followers find their own food.
            let is_fed = creature.follower().is_some();
            match self.game.health().healing(&creature, rest) {
                Healing::Whole if is_hurt => self.restore(who, creature.max_hp, None, None)?,
                Healing::Roll { needs_meal: true, .. } if meal.is_none() && !is_fed => {
                    self.emit(ExpeditionEvent::NoMeal(who))
                }
                Healing::Roll { sides, modifier, needs_meal } => {
                    meal.into_iter()
                        .filter(|_| needs_meal && !is_fed)
                        .for_each(|(bearer, meal)| self.use_up(bearer, &meal));
                    if is_hurt {
                        let throw = Throw::roll_plus(
                            1,
                            sides,
                            modifier,
                            &mut self.dice_of(who, StreamId::Exploration),
                        )?;
                        self.restore(who, throw.total().max(0), None, Some(Damage::of(throw)))?;
                    }
                }
                Healing::Whole | Healing::Nothing => {}
            }
        }
        Ok(())
    }

    /// The first memorising after a sleep takes the party's hour, once a day. Says whether it went undisturbed.
    pub(in crate::campaign) fn study(&mut self) -> Decided<bool> {
        if !self.state.expedition.study_due {
            return Ok(true);
        }
        if self.state.expedition.studied_on == self.state.now.day() {
            self.forbid(Violation::OnceADay)?;
        }
        let undisturbed = self.pass(self.limits()?.memorising_turns * TURN, Activity::Resting)?;
        if undisturbed {
            self.emit(ExpeditionEvent::Studied(self.state.now.day()));
            self.update(Update::StudyDue(false));
        }
        Ok(undisturbed)
    }
}
