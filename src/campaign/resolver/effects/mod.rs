//! The one interpreter of outcomes, for spells, items, monsters' specials and conditions alike.

mod figures;
mod gear;
mod harm;
mod lasting;
mod saving;
mod senses;
mod summons;
mod triggers;
mod work;

use std::sync::Arc;

use super::{Decided, Resolver};
use crate::campaign::event::{FightEvent, HealthEvent, Mark};
use crate::campaign::state::{Asker, Killer, Occasion, StreamId};
use crate::campaign::{Event, Refusal};
use crate::content::{Condition, Listed, Magic, Outcome, SaveKind, Test, Whom};
use crate::names::Name;
use crate::rules::advancement::DrainedTo;
use crate::rules::check::SaveRequest;
use crate::rules::creature::{Creature, CreatureId};
use crate::rules::effect::Effect;
use crate::rules::throw::Throw;
use crate::rules::treasure::Hoard;

pub(super) use triggers::Interruption;

/// Effects that set each other off more deeply or more often than this are taken to be endless.
const DEEPEST: u8 = 32;
const MOST_OUTCOMES: u32 = 200_000;

/// Where some outcomes come from.
#[derive(Clone)]
pub(in crate::campaign) struct Origin<'a> {
    /// Of the spell, item, feature or condition.
    pub name: Name,
    /// Whoever casts it or has it.
    pub owner: Arc<Creature>,
    pub level: u8,
    pub occasion: &'a Occasion,
    /// The spell or item that it is part of.
    pub magic: Option<&'a Magic>,
    /// The condition that it is part of.
    pub effect: Option<&'a Effect>,
    pub is_potion: bool,
    /// Of the saves that it calls for with a stat.
    pub dc: Option<i32>,
    /// What it lays ends with its owner's concentration.
    pub concentrates: bool,
}

impl<'a> Origin<'a> {
    pub fn new(name: Name, owner: Arc<Creature>, occasion: &'a Occasion) -> Self {
        let level = owner.hit_dice().count.max(1);
        Self {
            name,
            owner,
            level,
            occasion,
            magic: None,
            effect: None,
            is_potion: false,
            dc: None,
            concentrates: false,
        }
    }

    pub fn of_effect(effect: &'a Effect, bearer: Arc<Creature>, occasion: &'a Occasion) -> Self {
        Self {
            level: effect.level,
            effect: Some(effect),
            dc: effect.dc,
            ..Self::new(effect.name.clone(), bearer, occasion)
        }
    }

    /// Whoever is behind it.
    fn source(&self) -> Option<CreatureId> {
        self.effect.map_or(Some(self.owner.id), |effect| effect.source)
    }

    fn is_magic(&self) -> bool {
        self.magic.is_some() || self.effect.is_some_and(|effect| effect.magical)
    }

    fn killer(&self) -> Option<Killer> {
        match self.effect.and_then(|effect| effect.condition) {
            Some(Condition::Poisoned) => Some(Killer::Poison),
            Some(Condition::Diseased) => Some(Killer::Disease),
            // Nobody is slain by themselves, when a condition of their own runs its course.
            _ => self
                .source()
                .filter(|&source| self.effect.is_none() || source != self.owner.id)
                .map(Killer::Creature),
        }
    }

    fn asker(&self) -> Asker<'_> {
        let source = self.effect.and_then(|effect| effect.source);
        Asker { owner: &self.owner, source, level: self.level, occasion: self.occasion }
    }
}

/// How far this command's effects have gone.
#[derive(Default)]
pub(super) struct Progress {
    depth: u8,
    performed: u32,
    interruption: Option<Interruption>,
}

impl Resolver<'_> {
    /// Does each outcome to all the targets before the next.
    pub(in crate::campaign) fn perform(
        &mut self,
        origin: &Origin,
        outcomes: &[Outcome],
        targets: &[CreatureId],
    ) -> Decided {
        if outcomes.is_empty() || targets.is_empty() {
            return Ok(());
        }
        self.progress.performed += 1;
        if self.progress.depth >= DEEPEST || self.progress.performed > MOST_OUTCOMES {
            return Err(Refusal::Endless(origin.name.clone()));
        }
        self.progress.depth += 1;
        let mut targets = targets.to_vec();
        let done = outcomes.iter().try_for_each(|outcome| self.one(origin, outcome, &mut targets));
        self.progress.depth -= 1;
        done
    }

    /// It may spare some of the targets what follows.
    fn one(
        &mut self,
        origin: &Origin,
        outcome: &Outcome,
        targets: &mut Vec<CreatureId>,
    ) -> Decided {
        if targets.is_empty() {
            return Ok(());
        }
        let all = &targets.clone();
        let living = &self.those(all, |target| !target.dead);
        match outcome {
            Outcome::Damage(dice, types) => *targets = self.smite(origin, all, *dice, 1, types)?,
            Outcome::DamagePerLevel(dice, types) => {
                *targets = self.smite(origin, all, *dice, origin.level, types)?
            }
            Outcome::Missiles(dice) => self.darts(origin, all, *dice)?,
            Outcome::Heal(dice) => {
                self.each(living, |it, who| it.heal_by_magic(origin, who, *dice))?
            }
            Outcome::Deal(formula, types) => {
                self.each(living, |it, who| it.deal_by_formula(origin, who, formula, types))?
            }
            Outcome::Mend(formula) => {
                self.each(living, |it, who| it.mend_by_formula(origin, who, formula))?
            }
            Outcome::Harm { .. } => self.harm(origin, outcome, living)?,
            Outcome::TempHp(formula) => {
                self.each(living, |it, who| it.lend_hit_points(origin, who, formula))?
            }
            Outcome::Strike(blow) => self.strike_with_own(origin, blow, aimed(origin, all))?,
            Outcome::HitPointPool(pool, next) => self.drowse(origin, pool, next, living)?,
            Outcome::ApplyWith { name, lasts, repeat, bond } => {
                self.impose(origin, name, (*lasts, *repeat, *bond), living)?
            }
            Outcome::EndOne(name) => self.each(all, |it, who| it.ease(who, name))?,
            Outcome::Kill => self.each(living, |it, who| it.slay(origin, who))?,
            Outcome::Raise => self.each(all, Self::raise_dead)?,
            Outcome::Poison { modifier, onset } => {
                self.each(living, |it, who| it.poison(origin, who, *modifier, *onset))?
            }
            Outcome::Drain { levels, midway } => {
                let to = if *midway { DrainedTo::Midway } else { DrainedTo::Minimum };
                self.each(living, |it, who| it.drain(who, *levels, to, origin.killer()))?
            }
            Outcome::Maul(next) => self.each(living, |it, who| it.maul(origin, who, next))?,

            Outcome::Inflict(condition) => self.inflict(origin, *condition, None, living)?,
            Outcome::Afflict { condition, save, modifier, lasts, spares } => {
                for &who in living {
                    if self.catches(
                        origin,
                        who,
                        *condition,
                        spares,
                        save.map(|kind| (kind, *modifier)),
                    )? {
                        self.inflict(origin, *condition, *lasts, &[who])?;
                    }
                }
            }
            Outcome::Grant(modifiers) => self.grant(origin, modifiers, living)?,
            Outcome::Lasting(status) => self.lay(origin, status, living)?,
            Outcome::Apply(name) => self.impose(origin, name, (None, None, None), living)?,
            Outcome::Cure(conditions) => *targets = self.cure(conditions, all)?,
            Outcome::End(name) => {
                self.each(all, |it, who| it.relieve(who, |each| each.is_called(name)).map(drop))?
            }
            Outcome::Wane => self.wane(origin)?,
            Outcome::Lose(modifiers) => {
                self.each(all, |it, who| it.lose(origin, who, modifiers))?
            }
            Outcome::Dispel => self.each(all, |it, who| it.dispel(origin, who))?,
            Outcome::Forget(name) => self.each(all, |it, who| {
                it.done(FightEvent::Marked(who, Mark::Forgets(name.clone())))
            })?,
            Outcome::Remember(name, lasts) => {
                let until = self.end_of(*lasts, origin.level)?;
                for &who in all {
                    self.emit(FightEvent::Marked(who, Mark::Remembers(name.clone(), until)));
                }
            }

            Outcome::Save { against, modifier, adds_level, failed, passed } => {
                let level = if *adds_level { origin.level.into() } else { 0 };
                let fallen =
                    self.failing(origin, living, *against, i32::from(*modifier) + level)?;
                self.perform(origin, failed, &fallen)?;
                self.perform(origin, passed, &without(living, &fallen))?
            }
            Outcome::SaveWith { stat, dc, failed, passed } => {
                let origin = &Origin { dc: dc.or(origin.dc), ..origin.clone() };
                let fallen = self.failing_with(origin, living, stat, *dc)?;
                self.perform(origin, failed, &fallen)?;
                self.perform(origin, passed, &without(living, &fallen))?
            }
            Outcome::Lookup(formula, rows) => {
                self.each(all, |it, who| it.choose(origin, who, formula, rows))?
            }
            Outcome::If(tests, next) => {
                self.perform(origin, next, &self.passing(origin, tests, all))?
            }
            Outcome::IfElse(tests, next, otherwise) => {
                let passing = self.passing(origin, tests, all);
                self.perform(origin, next, &passing)?;
                self.perform(origin, otherwise, &without(all, &passing))?
            }
            Outcome::Roll(dice, rows) => self.each(all, |it, who| {
                let throw = Throw::of_quantity(*dice, &mut it.dice(StreamId::Combat))?;
                let row = rows.iter().find(|(last, _)| throw.total() <= (*last).into());
                it.emit(Event::Threw(vec![throw]));
                row.map_or(Ok(()), |(_, next)| it.perform(origin, next, &[who]))
            })?,
            Outcome::To(whom, next) => self.perform(origin, next, &self.whom(origin, *whom))?,
            Outcome::Magic(magic) => {
                self.work(&Origin { magic: Some(magic), ..origin.clone() }, &aimed(origin, all))?
            }
            Outcome::Cast(spell, level) => {
                self.cast_listed(origin, spell, *level, &aimed(origin, all))?
            }
            Outcome::Negate => self.progress.interruption = Some(Interruption::Negated),
            Outcome::Reflect => self.progress.interruption = Some(Interruption::Reflected),

            Outcome::Summon(count, what) => self.summon(origin, Some(*count), what)?,
            Outcome::SummonByLevel(what) => self.summon(origin, None, what)?,
            Outcome::Flee => self.run_off(all)?,
            Outcome::Morale => self.check_nerve(living)?,
            Outcome::Distance(feet) => self.part_the_sides(*feet)?,
            Outcome::Wanderers => self.wanderers(&Default::default())?,
            Outcome::Learn(list, slots) => {
                self.each(living, |it, who| it.learn_at_random(who, *list, slots))?
            }

            Outcome::Give(name, count) => {
                self.each(living, |it, who| it.conjure(origin, who, name, *count))?
            }
            Outcome::Hoard(finds) => self.lay_out(Hoard::Listed(finds))?,
            // Whatever kills looks for this.
            Outcome::Destroys => {}
            Outcome::Rust(gear) => self.each(all, |it, who| it.rust(origin, who, *gear))?,
            Outcome::Ruin(gear) => self.each(all, |it, who| it.destroy(origin, who, *gear))?,
            Outcome::Drop(gear) => self.each(all, |it, who| it.let_fall(origin, who, *gear))?,
            Outcome::Uncurse => self.each(all, Self::uncurse)?,
            Outcome::Align(alignment) => self.each(living, |it, who| it.align(who, *alignment))?,
            Outcome::Water => self.quench(),
            Outcome::Reveal(sought) => self.sense(*sought, all)?,
            Outcome::Open => self.open_by_magic(),

            Outcome::Change(name, by) => {
                self.each(living, |it, who| it.change_track(origin, who, name, by))?
            }
            Outcome::Improve(name, by) => {
                self.each(living, |it, who| it.improve(origin, who, name, by))?
            }
            Outcome::Consume(name) => self.each(all, |it, who| it.consume(who, name))?,
            Outcome::Wear(gear) => self.each(all, |it, who| it.wear_out(origin, who, *gear))?,
            Outcome::Pass(lasts) => self.let_time_pass(origin, *lasts)?,
            Outcome::Draw(table) => _ = self.draw(table, Default::default())?,
            Outcome::Note(text) => self.each(all, |it, who| it.add_note(who, text))?,
            Outcome::NoteFrom(table) => self.each(all, |it, who| it.note_from(who, table))?,

            Outcome::Tell(text) => self.show_special(origin.owner.id, &origin.name, text),
            Outcome::See(name) => {
                let special = origin.owner.monster().and_then(|monster| monster.special(name));
                special
                    .into_iter()
                    .for_each(|special| self.show_special(origin.owner.id, name, &special.2));
            }
        }
        Ok(())
    }

    fn each(
        &mut self,
        targets: &[CreatureId],
        mut act: impl FnMut(&mut Self, CreatureId) -> Decided,
    ) -> Decided {
        targets.iter().try_for_each(|&who| act(self, who))
    }

    fn those(&self, among: &[CreatureId], is_such: impl Fn(&Creature) -> bool) -> Vec<CreatureId> {
        let is_kept = |&who: &CreatureId| self.state.creature(who).is_some_and(|it| is_such(it));
        among.iter().copied().filter(is_kept).collect()
    }

    fn passing(&self, origin: &Origin, tests: &[Test], among: &[CreatureId]) -> Vec<CreatureId> {
        // The owner may have changed since its effect began to run.
        let owner = self.state.creature(origin.owner.id).unwrap_or(&origin.owner);
        self.those(among, |it| {
            self.state.passes(tests, Asker { owner, ..origin.asker() }, Some(it))
        })
    }

    /// Has each save, and returns those who fail.
    fn failing(
        &mut self,
        origin: &Origin,
        targets: &[CreatureId],
        kind: SaveKind,
        modifier: i32,
    ) -> Decided<Vec<CreatureId>> {
        let mut fallen = Vec::new();
        for &who in targets {
            let request = SaveRequest { modifier, ..self.request(origin, who, kind)? };
            if !self.save(who, &request)? {
                fallen.push(who);
            }
        }
        Ok(fallen)
    }

    fn request(&self, origin: &Origin, who: CreatureId, kind: SaveKind) -> Decided<SaveRequest> {
        let target = self.creature(who)?;
        let source = origin.source().and_then(|source| self.state.creature(source));
        Ok(SaveRequest {
            magical: origin.is_magic(),
            warded: source.is_some_and(|source| source.id != who && target.wards_apply(source)),
            ..SaveRequest::of(kind)
        })
    }

    fn whom(&self, origin: &Origin, whom: Whom) -> Vec<CreatureId> {
        let side = origin.owner.side();
        match whom {
            Whom::Itself => vec![origin.owner.id],
            Whom::Source => self.those(origin.source().as_slice(), |_| true),
            Whom::Allies => self.state.present(side).map(|each| each.id).collect(),
            Whom::Enemies => self.state.present(side.other()).map(|each| each.id).collect(),
            Whom::Engaged if self.state.gap() > 0 => Vec::new(),
            Whom::Engaged => self.state.front_rank(side.other()).map(|each| each.id).collect(),
        }
    }

    fn listed<T: Listed>(&mut self, origin: &Origin, name: &Name) -> Decided<Arc<T>> {
        let found = self.library.topmost(|entry: &T| entry.name().is(name));
        found.ok_or_else(|| Refusal::NotListed { by: origin.name.clone(), name: name.clone() })
    }

    fn unharmed(&mut self, who: CreatureId) -> Decided {
        self.done(HealthEvent::Unharmed(who))
    }
}

fn without(all: &[CreatureId], some: &[CreatureId]) -> Vec<CreatureId> {
    all.iter().copied().filter(|who| !some.contains(who)).collect()
}

/// The owner alone stands for nobody named, and then the magic finds its own targets.
fn aimed(origin: &Origin, targets: &[CreatureId]) -> Vec<CreatureId> {
    if targets == [origin.owner.id] { Vec::new() } else { targets.to_vec() }
}
