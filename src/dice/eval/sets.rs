//! Rolls one set of dice: first any rolled count or sides, then the dice, then their scoring.

use super::memory::{Extremes, KeptDie, Origin};
use super::score::{self, sum};
use super::throw::{PlainDice, Thrower};
use super::{Rolled, Roller};
use crate::dice::custom::CustomDie;
use crate::dice::error::{Fault, OrRefuse, refusal};
use crate::dice::limits::Limit;
use crate::dice::node::{Counts, Node, Purpose, Set};
use crate::dice::shape::Shape;
use crate::dice::syntax::{Amount, Dice, Members, Pool, Scoring, Sides, Throwing};
use crate::dice::{RolledDie, canonical};
use crate::random::{Die, Source};

/// A set's count, die and cap on explosions, once they are known.
struct Parameters {
    count: u64,
    shape: Shape,
    cap: u64,
}

impl<S: Source> Roller<'_, S> {
    #[inline(always)]
    pub(super) fn die(&self, shape: Shape) -> Rolled<Die> {
        let die = shape.die();
        let die =
            die.ok_or_else(|| refusal(Fault::BelowOne { what: "number of sides", value: 0 }))?;
        self.budget.limits.check(Limit::Sides, die.sides().get()).or_refuse()?;
        Ok(die)
    }

    #[inline(always)]
    pub(super) fn dice(&mut self, dice: &Dice, place: &mut Node) -> Rolled<()> {
        // Most sets are a few plain dice, with nothing to roll first.
        let Some(mut plain) = PlainDice::of(dice) else { return self.any_dice(dice, place) };
        plain.count *= self.dice_per_die as u32;
        self.budget.spend(Limit::Dice, plain.count.into())?;
        place.fill(plain.roll(self.source)?);
        match (place, dice.modifiers.as_ref().map(|it| &it.scoring)) {
            (Node::Set(set), scoring) if scoring.is_some() || self.memory.is_some() => {
                self.finish_rolled_set(set, scoring)
            }
            _ => Ok(()),
        }
    }

    #[inline(never)]
    fn any_dice(&mut self, dice: &Dice, place: &mut Node) -> Rolled<()> {
        place.fill(Node::Set(Set::default()));
        let Node::Set(set) = place else { return Ok(()) };
        let Parameters { count, shape, cap } = self.roll_parameters(dice, set)?;
        set.of = Some(shape);
        let die = self.die(shape)?;
        self.budget.spend(Limit::Dice, count)?;

        let modifiers = dice.modifiers.as_deref();
        let throwing = modifiers.map_or(&Throwing::PLAIN, |it| &it.throwing);
        // The parser has already checked a set with fixed numbers. Check again if any was rolled or doubled.
        if set.details.is_some() || self.dice_per_die > 1 {
            shape.check_finite(throwing, Some(count)).or_refuse()?;
        }
        let mut thrower = Thrower { source: self.source, budget: &mut self.budget, shape, die };
        let sum = thrower.roll_dice(throwing, count, cap, &mut set.dice)?;
        match (&dice.sides, modifiers.map(|it| &it.scoring).filter(|it| !it.is_plain())) {
            (Sides::Custom(custom), _) => {
                name_faces(set, custom);
                if custom.has_values() { self.finish_rolled_set(set, None) } else { Ok(()) }
            }
            // With nothing to score or remember, the sum made while drawing is the total.
            (_, None) if self.memory.is_none() => score::to_i64(sum).map(|sum| set.total = sum),
            (_, scoring) => self.finish_rolled_set(set, scoring),
        }
    }

    #[inline(never)]
    fn finish_rolled_set(&mut self, set: &mut Set, scoring: Option<&Scoring>) -> Rolled<()> {
        let shape = set.of;
        let extremes = |_, die: &RolledDie| Extremes {
            lowest: shape.is_some_and(|shape| die.face() == shape.ends().0),
            highest: shape.is_some_and(|shape| die.face() == shape.ends().1),
        };
        self.finish_set(set, scoring, extremes, Origin::NewSet)
    }

    /// Rolls whatever has to be rolled before the dice, and records it in `set`.
    #[inline(always)]
    fn roll_parameters(&mut self, dice: &Dice, set: &mut Set) -> Rolled<Parameters> {
        let mut record = |purpose, (value, node): (u64, Node)| {
            set.details_mut().first.push((purpose, node));
            value
        };
        let count = match &dice.count {
            Amount::Fixed(count) => *count,
            Amount::Rolled(expr) => {
                let count = record(Purpose::Count, self.at_least_one(expr, "count")?);
                dice.check_count(count).or_refuse()?;
                count
            }
        };
        let shape = match &dice.sides {
            Sides::Fixed(shape) => *shape,
            Sides::Custom(custom) => Shape::with_sides(custom.faces.len() as i64),
            Sides::Rolled(expr) => {
                let sides = record(Purpose::Sides, self.at_least_one(expr, "number of sides")?);
                Shape::with_sides(sides.cast_signed())
            }
        };
        let cap = match dice.modifiers.as_ref().and_then(|it| it.throwing.cap()) {
            None => u64::MAX,
            Some(Amount::Fixed(cap)) => *cap,
            Some(Amount::Rolled(expr)) => {
                let (cap, node) = self.parameter(expr)?;
                record(Purpose::Cap, (cap.max(0).unsigned_abs(), node))
            }
        };
        Ok(Parameters { count: count.saturating_mul(self.dice_per_die), shape, cap })
    }

    #[inline(never)]
    pub(super) fn pool(&mut self, pool: &Pool) -> Rolled<Node> {
        let mut set = Set::default();
        let members = self.members(&pool.members, &mut set)?;
        *set.dice = members.iter().map(|member| member.to_die()).collect();
        let extremes = |place: usize, _: &RolledDie| members[place].extremes;
        let origin =
            if pool.members == Members::PreviousSet { Origin::PreviousSet } else { Origin::NewSet };
        self.finish_set(&mut set, Some(&pool.scoring), extremes, origin)?;
        Ok(Node::Set(set))
    }

    fn members(&mut self, members: &Members, set: &mut Set) -> Rolled<Vec<KeptDie>> {
        let number = |value| KeptDie { value, face: value, extremes: Extremes::default() };
        let counted: Vec<_> = match members {
            Members::Numbers(numbers) => numbers.iter().copied().map(number).collect(),
            Members::Totals(exprs) => {
                let mut totals = Vec::with_capacity(exprs.len());
                for expr in exprs {
                    let (total, node) = self.number(expr)?;
                    set.details_mut().first.push((Purpose::Member, node));
                    totals.push(number(total));
                }
                totals
            }
            Members::PreviousSet => {
                let memory = self.memory.get_or_insert_default();
                memory.dice[memory.previous_set.clone()].to_vec()
            }
            Members::Bound(instructions) | Members::Merged(instructions) => {
                let memory = self.memory.get_or_insert_default();
                if matches!(members, Members::Merged(_)) {
                    memory.merged.extend(instructions);
                }
                instructions.iter().flat_map(|&it| memory.dice_of(it)).copied().collect()
            }
        };
        if !matches!(members, Members::Numbers(_) | Members::Totals(_)) {
            set.details_mut().name = canonical::of_members(members);
        }
        self.budget.spend(Limit::Steps, counted.len() as u64)?;
        Ok(counted)
    }

    /// Scores and sorts the dice, and records the kept ones in the memory.
    #[inline(always)]
    fn finish_set(
        &mut self,
        set: &mut Set,
        scoring: Option<&Scoring>,
        extremes: impl Fn(usize, &RolledDie) -> Extremes,
        origin: Origin,
    ) -> Rolled<()> {
        match scoring {
            None => set.total = sum(&set.dice)?,
            Some(scoring) => score::score(set, scoring, &extremes, &mut self.budget)?,
        }
        let sort = scoring.and_then(|scoring| scoring.sort);
        if let Some(memory) = &mut self.memory {
            memory.finish_set(&set.dice, &extremes, sort, origin);
        }
        if let Some(end) = sort {
            set.dice.sort_by_key(|die| score::rank(die.value(), end));
        }
        Ok(())
    }
}

#[inline(never)]
fn name_faces(set: &mut Set, custom: &CustomDie) {
    for die in set.dice.iter_mut() {
        let place = usize::try_from(die.face()).ok().and_then(|face| face.checked_sub(1));
        if let Some(face) = place.and_then(|place| custom.faces.get(place)) {
            die.set_name(&face.id, &face.label);
            die.set_value(face.value.unwrap_or(die.value()));
        }
    }
    let details = set.details_mut();
    details.name = format!("d{{{}}}", custom.name);
    details.counts = if custom.has_values() { Counts::Sum } else { Counts::Nothing };
}
