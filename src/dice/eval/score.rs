//! The modifiers that roll no dice, applied in their fixed order.

use super::memory::{Extremes, KeptDie};
use super::{Budget, Rolled, groups};
use crate::dice::arithmetic::Undefined;
use crate::dice::condition::{Condition, Scope, Test};
use crate::dice::error::OrRefuse;
use crate::dice::limits::Limit;
use crate::dice::node::{Counts, Notice, Set};
use crate::dice::syntax::{Counting, End, Look, Scoring, Selection, Trigger};
use crate::dice::{Limits, Mark, RolledDie};

/// Up to this many, finding each in turn is quicker than ranking them all.
const FEW_TO_DROP: usize = 3;

/// The total of dice given as `(value, face)`.
pub(crate) fn total_of(
    dice: impl Iterator<Item = (i64, i64)>,
    scoring: &Scoring,
    limits: &Limits,
) -> Rolled<i64> {
    let mut set = Set::default();
    set.dice.extend(
        dice.map(|(value, face)| KeptDie { value, face, extremes: Extremes::default() }.to_die()),
    );
    let mut budget = Budget { limits, spent: [0; Limit::COUNT] };
    score(&mut set, scoring, &|_, _| Extremes::default(), &mut budget)?;
    Ok(set.total)
}

/// Applies every modifier but the sort, and sets the total.
pub(super) fn score(
    set: &mut Set,
    scoring: &Scoring,
    extremes: &impl Fn(usize, &RolledDie) -> Extremes,
    budget: &mut Budget,
) -> Rolled<()> {
    if !scoring.keeps_values() {
        revalue(&mut set.dice, scoring);
    }
    if let Some(condition) = &scoring.filter {
        filter(&mut set.dice, condition);
    }
    if let Some(selection) = scoring.selection {
        select(&mut set.dice, selection);
    }
    set.total = match &scoring.counting {
        None => sum(&set.dice)?,
        Some(counting) => count(set, counting, budget)?,
    };
    if scoring.critical_success.is_some() || scoring.critical_failure.is_some() {
        mark_criticals(&mut set.dice, scoring, extremes);
    }
    if !scoring.looks.is_empty() {
        give_looks(&mut set.dice, &scoring.looks);
    }
    Ok(())
}

#[inline]
pub(super) fn sum(dice: &[RolledDie]) -> Rolled<i64> {
    to_i64(values(dice).map(i128::from).sum())
}

#[inline]
pub(super) fn to_i64(sum: i128) -> Rolled<i64> {
    i64::try_from(sum).map_err(|_| Undefined::Overflow).or_refuse()
}

/// A sort key that puts the values at `end` first.
#[inline]
pub(super) fn rank(value: i64, end: End) -> i64 {
    if end == End::Highest { !value } else { value }
}

fn values(dice: &[RolledDie]) -> impl Iterator<Item = i64> {
    dice.iter().filter(|die| die.is_kept()).map(RolledDie::value)
}

fn kept(dice: &mut [RolledDie]) -> impl Iterator<Item = &mut RolledDie> {
    dice.iter_mut().filter(|die| die.is_kept())
}

#[inline(never)]
fn revalue(dice: &mut [RolledDie], scoring: &Scoring) {
    for die in kept(dice) {
        die.set_value(scoring.revalued(die.value(), die.face()));
    }
}

#[inline(never)]
fn filter(dice: &mut [RolledDie], condition: &Condition) {
    let verdict = condition.verdict(values(dice));
    for die in kept(dice) {
        if !verdict.unwrap_or_else(|| condition.matches(die.value(), die.face())) {
            die.mark(Mark::Dropped);
        }
    }
}

fn select(dice: &mut [RolledDie], Selection { keeps, end, count }: Selection) {
    let counting = dice.iter().filter(|die| die.is_kept()).count();
    let chosen = counting.min(count.try_into().unwrap_or(usize::MAX));
    let to_drop = if keeps { counting - chosen } else { chosen };
    // The die with the least key is dropped first. Among equal values, `k` and `d` choose the first rolled.
    let order = |(place, die): (usize, &RolledDie)| {
        let order = i128::from(rank(die.value(), end)) << 64 | place as i128;
        die.is_kept().then_some(if keeps { !order } else { order })
    };
    let place_of = |order: i128| (if keeps { !order } else { order }) as usize;
    if to_drop <= FEW_TO_DROP {
        for _ in 0..to_drop {
            let first = dice.iter().enumerate().filter_map(order).fold(i128::MAX, i128::min);
            dice[place_of(first)].mark(Mark::Dropped);
        }
    } else {
        let mut ranked: Vec<_> = dice.iter().enumerate().filter_map(order).collect();
        ranked.select_nth_unstable(to_drop - 1);
        ranked[..to_drop].iter().for_each(|&order| dice[place_of(order)].mark(Mark::Dropped));
    }
}

#[inline(never)]
fn count(set: &mut Set, counting: &Counting, budget: &mut Budget) -> Rolled<i64> {
    let descending = |dice| {
        let mut values: Vec<_> = values(dice).collect();
        values.sort_unstable_by_key(|&value| rank(value, End::Highest));
        values
    };
    let (counts, found) = match counting {
        Counting::Successes { success, failure } => {
            set.details_mut().counts = Counts::Successes;
            return Ok(successes(&mut set.dice, success, failure.as_ref()));
        }
        Counting::Occurrences { width, of } => {
            (Counts::Sets, groups::of_equals(&descending(&set.dice), *width, of.as_ref()))
        }
        Counting::Groups { reaching } => {
            let values = descending(&set.dice);
            if values.len() > groups::MOST_SEARCHED {
                set.details_mut().notices.push(Notice::GreedyGroups);
                (Counts::Groups, groups::greedy(&values, *reaching))
            } else {
                // The search doubles with each die.
                budget.spend(Limit::Steps, 1 << values.len().saturating_sub(6))?;
                (Counts::Groups, groups::most(&values, *reaching))
            }
        }
    };
    let details = set.details_mut();
    details.counts = counts;
    details.groups = found;
    Ok(details.groups.len() as i64)
}

fn successes(dice: &mut [RolledDie], success: &Condition, failure: Option<&Test>) -> i64 {
    let verdict = success.verdict(values(dice));
    let mut total = i64::from(verdict == Some(true));
    for die in kept(dice) {
        let matches = success.matches(die.value(), die.face());
        if verdict.map_or(matches, |held| held && (matches || success.scope == Scope::Total)) {
            die.mark(Mark::Success);
            total += i64::from(verdict.is_none());
        } else if failure.is_some_and(|failure| failure.matches(die.value())) {
            die.mark(Mark::Failure);
            total -= 1;
        }
    }
    total
}

#[inline(never)]
fn mark_criticals(
    dice: &mut [RolledDie],
    scoring: &Scoring,
    extremes: &impl Fn(usize, &RolledDie) -> Extremes,
) {
    for (place, die) in dice.iter_mut().enumerate().filter(|(_, die)| !die.is(Mark::Rerolled)) {
        let Extremes { lowest, highest } = extremes(place, die);
        let fires = |trigger: &Option<Trigger>, is_extreme| {
            trigger.as_ref().is_some_and(|trigger| trigger.fires(die.face(), is_extreme))
        };
        if fires(&scoring.critical_success, highest) {
            die.mark(Mark::CriticalSuccess);
        } else if fires(&scoring.critical_failure, lowest) {
            die.mark(Mark::CriticalFailure);
        }
    }
}

#[inline(never)]
fn give_looks(dice: &mut [RolledDie], looks: &[Look]) {
    let mut dice = dice.iter_mut().filter(|die| !die.is(Mark::Rerolled));
    for look in looks {
        let count = look.dice.and_then(|dice| dice.try_into().ok()).unwrap_or(usize::MAX);
        dice.by_ref().take(count).for_each(|die| die.set_look(&look.token));
    }
}
