//! How the present fight is likely to end, found by playing it many times.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use rayon::prelude::*;

use super::resolver::{Memory, Resolver};
use super::{Refusal, Rehearsal, State};
use crate::content::training::Challenge;
use crate::content::{Blow, Outcome, Talent, Trigger};
use crate::names::Name;
use crate::rules::Game;
use crate::rules::creature::Creature;
use crate::rules::initiative::Side;

pub(crate) const USUAL_RUNS: u32 = 10_000;
pub(crate) const MOST_RUNS: u32 = 10_000_000;
/// A fight that lasts longer is one that neither side can finish.
pub(crate) const MOST_ROUNDS: u32 = 100;

const RUNS_SHARING_A_MEMORY: usize = 1000;

/// A fight that has someone on each side.
#[derive(Clone, Debug)]
pub(crate) struct Fight(Rehearsal);

/// Whole numbers only, so that the order in which threads add them up cannot matter.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Forecast {
    pub runs: u64,
    pub wins: u64,
    pub wipes: u64,
    pub with_a_death: u64,
    /// For each of [`Fight::characters`].
    pub deaths: Vec<u64>,
    pub rounds: u64,
    pub rounds_squared: u64,
}

impl Fight {
    pub fn of(mut rehearsal: Rehearsal) -> Result<Self, Refusal> {
        share_stat_blocks(&mut rehearsal.state);
        let state = &rehearsal.state;
        if state.encounter.is_none() {
            return Err(Refusal::NoEncounter);
        }
        if state.is_beaten(Side::Foes) || !state.party.iter().any(|member| member.is_present()) {
            return Err(Refusal::NoFight);
        }
        Ok(Self(rehearsal))
    }

    pub fn characters(&self) -> impl Iterator<Item = &Creature> {
        self.0.state.party.iter().filter(|member| member.is_present()).map(|member| &**member)
    }

    pub fn game(&self) -> &'static dyn Game {
        self.0.game()
    }

    /// The rating of each foe that has one, greatest first.
    pub fn challenges(&self) -> Vec<Challenge> {
        let mut all: Vec<_> =
            self.0.state.present(Side::Foes).filter_map(|foe| Some(foe.block()?.cr)).collect();
        all.sort_by(|a, b| b.cmp(a));
        all
    }

    /// Run N has the same dice, whichever thread plays it. `None` if it was cancelled.
    pub fn forecast(&self, runs: u32, cancelled: &AtomicBool) -> Option<Result<Forecast, Refusal>> {
        self.forecast_with(|| Some(Memory::of(self.0.state.clone())), runs, cancelled)
    }

    #[cfg(test)]
    pub fn forecast_by_the_rules_alone(&self, runs: u32) -> Option<Result<Forecast, Refusal>> {
        self.forecast_with(|| None, runs, &AtomicBool::new(false))
    }

    fn forecast_with(
        &self,
        memory: impl Fn() -> Option<Memory> + Sync + Send,
        runs: u32,
        cancelled: &AtomicBool,
    ) -> Option<Result<Forecast, Refusal>> {
        let one = |memory: &mut Option<Memory>, run: u32| {
            self.0.play(run, memory.as_mut(), |mut resolver| {
                resolver.plays_the_party = true;
                self.fight_out(resolver, cancelled)
            })
        };
        let all = (0..runs)
            .into_par_iter()
            .with_min_len(RUNS_SHARING_A_MEMORY)
            .map_init(memory, one)
            .try_reduce(Forecast::default, |left, right| Ok(left.plus(right)));
        all.map(Some).or_else(|stop| stop.map_or(Ok(None), Err)).transpose()
    }

    fn fight_out(
        &self,
        mut resolver: Resolver,
        cancelled: &AtomicBool,
    ) -> Result<Forecast, Option<Refusal>> {
        let before = resolver.state.round().saturating_sub(1);
        let last = before.saturating_add(MOST_ROUNDS).min(u32::MAX - 1);
        let is_over = |state: &State| state.is_beaten(Side::Foes) || state.is_beaten(Side::Party);
        while !is_over(&resolver.state) && resolver.state.round() <= last {
            if cancelled.load(Ordering::Relaxed) {
                return Err(None);
            }
            resolver.forget_events();
            if resolver.state.round() > 0 {
                resolver.play_step()?;
                if is_over(&resolver.state) {
                    break;
                }
            }
            resolver.next()?;
        }
        let is_lost = resolver.state.is_beaten(Side::Party);
        let dies = |member: &Creature| {
            is_lost
                || resolver
                    .state
                    .creature(member.id)
                    .is_none_or(|after| after.dead || after.is_doomed())
        };
        let deaths: Vec<_> = self.characters().map(|member| u64::from(dies(member))).collect();
        let is_wipe = !deaths.contains(&0);
        let rounds = u64::from(resolver.state.round().min(last).saturating_sub(before));
        Ok(Forecast {
            runs: 1,
            wins: (!is_wipe && resolver.state.is_beaten(Side::Foes)).into(),
            wipes: is_wipe.into(),
            with_a_death: deaths.contains(&1).into(),
            deaths,
            rounds,
            rounds_squared: rounds * rounds,
        })
    }

    /// What nobody uses in a forecast: for each character or kind of monster, its magic items, its powers, and
    /// the specials that need a ruling.
    pub fn left_out(&self) -> Vec<(Name, Vec<Name>)> {
        let mut found: Vec<(Name, Vec<Name>)> = Vec::new();
        for creature in self.0.state.creatures().filter(|creature| creature.is_present()) {
            let owner = creature.monster().map_or(&creature.name, |monster| &monster.name);
            let mut unused = powers(creature);
            unused.sort();
            unused.dedup();
            if !unused.is_empty() && found.iter().all(|(known, _)| known != owner) {
                found.push((owner.clone(), unused));
            }
        }
        found
    }
}

/// A save gives each monster its own copy, and what is learnt of one's blows should serve for its neighbours'.
fn share_stat_blocks(state: &mut State) {
    let mut last = None;
    for creature in state.encounter.iter_mut().flat_map(|encounter| &mut encounter.creatures) {
        match last.as_ref().filter(|&last| *last == creature.nature) {
            Some(last) => Arc::make_mut(creature).nature.clone_from(last),
            None => last = Some(creature.nature.clone()),
        }
    }
}

fn powers(creature: &Creature) -> Vec<Name> {
    let mut powers = Vec::new();
    if let Some(sheet) = creature.sheet() {
        powers.extend(sheet.has(Talent::Backstabs).then(|| "back-stab".into()));
        let unused = sheet.items.iter().filter(|item| {
            item.magic.as_ref().is_some_and(|magic| {
                !(item.equipped || magic.carried) || !magic.magic.does.is_empty()
            })
        });
        powers.extend(unused.map(|item| item.name.clone()));
    }
    powers.extend(
        creature.monster().into_iter().flat_map(|it| it.rulings()).map(|special| special.1.clone()),
    );
    let is_chosen = |blow: &Blow| blow.chance.is_some() || blow.is_breath() || blow.is_missile();
    let others = creature.monster().into_iter().flat_map(|monster| monster.attacks.iter().skip(1));
    let legendary = creature.legendary_attack();
    let is_struck = |blow: &Blow| {
        legendary.is_some_and(|it| it.does.contains(&Outcome::Strike(blow.name.clone())))
    };
    let unchosen =
        others.filter(|routine| !routine.iter().any(|it| is_chosen(it) || is_struck(it))).flatten();
    let usual = creature.monster().and_then(|monster| monster.attacks.first());
    let unchosen =
        unchosen.filter(|blow| usual.iter().copied().flatten().all(|it| it.name != blow.name));
    powers.extend(unchosen.map(|blow| blow.name.clone()));
    let at_will = creature
        .features()
        .filter(|(_, feature)| feature.on == Some(Trigger::Use) && Some(*feature) != legendary);
    powers.extend(at_will.map(|(giver, feature)| giver.name(feature).clone()));
    powers
}

impl Forecast {
    fn plus(mut self, other: Self) -> Self {
        self.deaths.resize(self.deaths.len().max(other.deaths.len()), 0);
        self.deaths.iter_mut().zip(other.deaths).for_each(|(deaths, more)| *deaths += more);
        Self {
            runs: self.runs + other.runs,
            wins: self.wins + other.wins,
            wipes: self.wipes + other.wipes,
            with_a_death: self.with_a_death + other.with_a_death,
            deaths: self.deaths,
            rounds: self.rounds + other.rounds,
            rounds_squared: self.rounds_squared + other.rounds_squared,
        }
    }

    pub fn share(&self, count: u64) -> f64 {
        count as f64 / self.runs as f64
    }

    pub fn undecided(&self) -> u64 {
        self.runs - self.wins - self.wipes
    }

    /// The mean, and how far from the truth it may be 19 times in 20.
    pub fn mean_rounds(&self) -> (f64, f64) {
        let mean = self.share(self.rounds);
        let variance = (self.share(self.rounds_squared) - mean * mean).max(0.0);
        (mean, crate::odds::CONFIDENCE * (variance / self.runs as f64).sqrt())
    }
}
