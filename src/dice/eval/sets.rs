//! A set from start to finish: what is rolled first, its dice, their judging, and remembering them.

use super::judge::{self, sum};
use super::memory::{Counted, Extremes, Origin};
use super::throw::{Ordinary, Thrower};
use super::{Rolled, Roller};
use crate::dice::custom::CustomDie;
use crate::dice::error::{Fault, OrRefuse, refusal};
use crate::dice::limits::Limit;
use crate::dice::node::{Counts, Node, Purpose, Set};
use crate::dice::shape::Shape;
use crate::dice::syntax::{Amount, Dice, Judging, Members, Pool, Sides, Throwing};
use crate::dice::{RolledDie, canonical};
use crate::random::{Die, Source};

/// A set's count, die and cap on explosions, once they are known.
struct Settled {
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
        // Most sets are a few ordinary dice, with nothing to roll first.
        let Some(mut ordinary) = Ordinary::of(dice) else { return self.any_dice(dice, place) };
        ordinary.count *= self.dice_per_die as u32;
        self.budget.spend(Limit::Dice, ordinary.count.into())?;
        place.fill(ordinary.roll(self.source)?);
        match (place, dice.modifiers.as_ref().map(|it| &it.judging)) {
            (Node::Set(set), judging) if judging.is_some() || self.memory.is_some() => {
                self.conclude_rolled(set, judging)
            }
            _ => Ok(()),
        }
    }

    #[inline(never)]
    fn any_dice(&mut self, dice: &Dice, place: &mut Node) -> Rolled<()> {
        place.fill(Node::Set(Set::default()));
        let Node::Set(set) = place else { return Ok(()) };
        let Settled { count, shape, cap } = self.settle(dice, set)?;
        set.of = Some(shape);
        let die = self.die(shape)?;
        self.budget.spend(Limit::Dice, count)?;

        let modifiers = dice.modifiers.as_deref();
        let throwing = modifiers.map_or(&Throwing::PLAIN, |it| &it.throwing);
        // The parser has judged the set as written, which is all there is to most.
        if set.details.is_some() || self.dice_per_die > 1 {
            shape.check_ends(throwing, Some(count)).or_refuse()?;
        }
        let mut thrower = Thrower { source: self.source, budget: &mut self.budget, shape, die };
        let sum = thrower.under(throwing, count, cap, &mut set.dice)?;
        match (&dice.sides, modifiers.map(|it| &it.judging).filter(|it| !it.is_plain())) {
            (Sides::Custom(custom), _) => {
                name_faces(set, custom);
                if custom.has_values() { self.conclude_rolled(set, None) } else { Ok(()) }
            }
            // With nothing to judge or remember, the sum made while drawing is the total.
            (_, None) if self.memory.is_none() => judge::narrow(sum).map(|sum| set.total = sum),
            (_, judging) => self.conclude_rolled(set, judging),
        }
    }

    #[inline(never)]
    fn conclude_rolled(&mut self, set: &mut Set, judging: Option<&Judging>) -> Rolled<()> {
        let shape = set.of;
        let extremes = |_, die: &RolledDie| Extremes {
            lowest: shape.is_some_and(|shape| die.face() == shape.ends().0),
            highest: shape.is_some_and(|shape| die.face() == shape.ends().1),
        };
        self.conclude(set, judging, extremes, Origin::NewSet)
    }

    /// Rolls whatever has to be rolled before the dice, and records it in `set`.
    #[inline(always)]
    fn settle(&mut self, dice: &Dice, set: &mut Set) -> Rolled<Settled> {
        let mut record = |purpose, (value, node): (u64, Node)| {
            set.details_mut().first.push((purpose, node));
            value
        };
        let count = match &dice.count {
            Amount::Fixed(count) => *count,
            Amount::Rolled(expr) => record(Purpose::Count, self.at_least_one(expr, "count")?),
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
                let (cap, node) = self.steering(expr)?;
                record(Purpose::Cap, (cap.max(0).unsigned_abs(), node))
            }
        };
        Ok(Settled { count: count.saturating_mul(self.dice_per_die), shape, cap })
    }

    #[inline(never)]
    pub(super) fn pool(&mut self, pool: &Pool) -> Rolled<Node> {
        let mut set = Set::default();
        let members = self.members(&pool.members, &mut set)?;
        *set.dice = members.iter().map(|member| member.afresh()).collect();
        let extremes = |place: usize, _: &RolledDie| members[place].extremes;
        let origin =
            if pool.members == Members::PreviousSet { Origin::PreviousSet } else { Origin::NewSet };
        self.conclude(&mut set, Some(&pool.judging), extremes, origin)?;
        Ok(Node::Set(set))
    }

    fn members(&mut self, members: &Members, set: &mut Set) -> Rolled<Vec<Counted>> {
        let number = |value| Counted { value, face: value, extremes: Extremes::default() };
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

    /// Judges and totals the dice, sorts them, and remembers those that count.
    #[inline(always)]
    fn conclude(
        &mut self,
        set: &mut Set,
        judging: Option<&Judging>,
        extremes: impl Fn(usize, &RolledDie) -> Extremes,
        origin: Origin,
    ) -> Rolled<()> {
        match judging {
            None => set.total = sum(&set.dice)?,
            Some(judging) => judge::judge(set, judging, &extremes, &mut self.budget)?,
        }
        let sort = judging.and_then(|judging| judging.sort);
        if let Some(memory) = &mut self.memory {
            memory.finish_set(&set.dice, &extremes, sort, origin);
        }
        if let Some(end) = sort {
            set.dice.sort_by_key(|die| judge::rank(die.value(), end));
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
