//! Probability mass functions, and the arithmetic of independent ones. No chance is ever subtracted from another
//! that could be smaller, so none is negative.

use std::cmp::Ordering;

use super::budget::{Budget, Solved, Stop};
use super::mixer::Mixer;
use crate::dice::arithmetic::Undefined;

/// A chance is raised to this, so that the product of two never underflows and no possible total is lost.
pub(super) const LEAST_CHANCE: f64 = 1e-150;
/// The chance that may be cut from one die's endless tail. Ten thousand such cuts stay under 1e-12.
pub(super) const NEGLIGIBLE: f64 = 1e-17;
/// After a tail was cut, an end with less chance than this is taken to be that tail.
const CUT_CHANCE: f64 = 1e-12;
/// The bytes of a total with its chance.
pub(super) const POINT: usize = size_of::<(i64, f64)>();
/// The bytes of a [`Pmf`] besides its points, with its place in a growing list.
const OVERHEAD: usize = 128;
/// Steps that a total costs where it must be sorted into place.
const SORTING: usize = 60;
const ALLOCATING: usize = 60;

/// A probability mass function: totals with their chances. They add up to 1, or to less in one case of several.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Pmf {
    /// Sorted by total, with each total once.
    points: Vec<(i64, f64)>,
    /// Whether it goes on for ever below, and above.
    pub is_open: [bool; 2],
}

/// A [`Pmf`] with `shift` added to its totals, and its chances multiplied by `weight`.
#[derive(Clone, Copy)]
pub(super) struct Part<'a> {
    pub pmf: &'a Pmf,
    pub shift: i64,
    pub weight: f64,
}

impl Pmf {
    pub fn certain(total: i64) -> Self {
        Self { points: vec![(total, 1.0)], ..Self::default() }
    }

    /// The points may come in any order. The chances of equal totals are added.
    pub fn from_points(mut points: Vec<(i64, f64)>) -> Self {
        points.retain(|&(_, chance)| chance > 0.0);
        if !points.is_sorted_by_key(|&(total, _)| total) {
            points.sort_by_key(|&(total, _)| total);
        }
        points.dedup_by(|later, kept| {
            if later.0 == kept.0 {
                kept.1 += later.1;
            }
            later.0 == kept.0
        });
        points.iter_mut().for_each(|(_, chance)| *chance = chance.max(LEAST_CHANCE));
        if points.len() < points.capacity() / 2 {
            points.shrink_to_fit();
        }
        Self { points, ..Self::default() }
    }

    pub fn points(&self) -> &[(i64, f64)] {
        &self.points
    }

    pub fn into_points(self) -> Vec<(i64, f64)> {
        self.points
    }

    pub fn bytes(&self) -> usize {
        self.points.capacity() * POINT + OVERHEAD
    }

    pub fn mass(&self) -> f64 {
        self.points.iter().map(|(_, chance)| chance).sum()
    }

    pub fn is_cut(&self) -> bool {
        self.is_open != [false; 2]
    }

    /// Marks as open each end that looks like a cut tail, if an input to this one `was_cut`.
    pub fn after_cut(mut self, was_cut: bool) -> Self {
        let is_tail = |end: Option<&(i64, f64)>, sign: i64| {
            was_cut
                && end.is_some_and(|&(total, chance)| chance < CUT_CHANCE && total.signum() == sign)
        };
        self.is_open = [is_tail(self.points.first(), -1), is_tail(self.points.last(), 1)];
        self
    }

    /// Drops totals from each open end, as long as their chances add up to less than `spare`.
    fn trimmed(mut self, spare: f64) -> Self {
        let unlikely = |points: &mut dyn Iterator<Item = &(i64, f64)>| {
            let mut sum = 0.0;
            points
                .take_while(|(_, chance)| {
                    sum += chance;
                    sum < spare
                })
                .count()
        };
        if self.is_open[1] {
            self.points.truncate(self.points.len() - unlikely(&mut self.points.iter().rev()));
        }
        if self.is_open[0] {
            self.points.drain(..unlikely(&mut self.points.iter()));
        }
        self
    }

    pub fn finished(self) -> Self {
        self.trimmed(CUT_CHANCE / 100.0)
    }

    pub fn weighted(&self, weight: f64) -> Part<'_> {
        Part { pmf: self, shift: 0, weight }
    }

    /// The weighted mixture of the parts. Most of the time for any odds is spent here.
    pub fn mixture<'a>(
        parts: impl ExactSizeIterator<Item = Part<'a>> + Clone,
        budget: &Budget,
    ) -> Solved<Self> {
        let mut lowest = i64::MAX;
        let mut highest = i64::MIN;
        let mut count = 0_usize;
        let mut is_open = [false; 2];
        for Part { pmf, shift, .. } in parts.clone() {
            let (Some(first), Some(last)) = (pmf.points.first(), pmf.points.last()) else {
                continue;
            };
            lowest = lowest.min(first.0.checked_add(shift).ok_or(Undefined::Overflow)?);
            highest = highest.max(last.0.checked_add(shift).ok_or(Undefined::Overflow)?);
            count += pmf.points.len();
            is_open = [0, 1].map(|end| is_open[end] || pmf.is_open[end]);
        }
        budget.spend(parts.len() + ALLOCATING, 4)?;
        let span =
            usize::try_from(highest.abs_diff(lowest)).unwrap_or(usize::MAX).saturating_add(1);
        if span > count.saturating_mul(SORTING / 4) || !has_room_for_span(span, count, budget) {
            afford_sorting(count, budget)?;
            let mut moved = Vec::with_capacity(count);
            for Part { pmf, shift, weight } in parts {
                let weight = weight.max(LEAST_CHANCE);
                moved.extend(
                    pmf.points.iter().map(|&(total, chance)| (total + shift, chance * weight)),
                );
            }
            return Ok(Self { is_open, ..Self::from_points(moved) });
        }
        budget.spend(count + 4 * span, 1)?;
        let mut chances = vec![0.0; span];
        for Part { pmf, shift, weight } in parts {
            budget.check_cancelled()?;
            pmf.add_to(&mut chances, shift.wrapping_sub(lowest), weight.max(LEAST_CHANCE));
        }
        Ok(Self { is_open, ..Self::consecutive(lowest, &chances) })
    }

    /// Adds each chance, times `weight`, to the sum at its total plus `offset`.
    fn add_to(&self, sums: &mut [f64], offset: i64, weight: f64) {
        let place = |total: i64| total.wrapping_add(offset) as usize;
        match self.points[..] {
            // With no gaps there is no place to look up, and the loop can take several at once.
            [(first, _), .., (last, _)] if place(last) - place(first) < self.points.len() => {
                for (sum, (_, chance)) in sums[place(first)..].iter_mut().zip(&self.points) {
                    *sum += chance * weight;
                }
            }
            _ => {
                for &(total, chance) in &self.points {
                    sums[place(total)] += chance * weight;
                }
            }
        }
    }

    /// From the chance of `lowest` and of each total after it, which is 0 for one that cannot come.
    pub fn consecutive(lowest: i64, chances: &[f64]) -> Self {
        let possible = chances.iter().filter(|chance| **chance > 0.0).count();
        let all = chances.iter().enumerate();
        let point =
            |(above, chance): (usize, &f64)| (lowest + above as i64, chance.max(LEAST_CHANCE));
        let mut points = Vec::with_capacity(possible);
        if possible == chances.len() {
            points.extend(all.map(point));
        } else {
            points.extend(all.filter(|(_, chance)| **chance > 0.0).map(point));
        }
        Self { points, ..Self::default() }
    }

    pub fn plus(&self, other: &Self, budget: &Budget) -> Solved<Self> {
        let (long, short) =
            if self.points.len() >= other.points.len() { (self, other) } else { (other, self) };
        let parts = short.points.iter().map(|&(shift, weight)| Part { pmf: long, shift, weight });
        let sum = match Self::mixture(parts, budget) {
            // Totals that lie far apart may still have few sums, which `combine` finds in less memory.
            Err(Stop::TooHard) => long.combine(short, budget, |left, right| {
                left.checked_add(right).ok_or(Undefined::Overflow)
            }),
            mixed => mixed,
        }?;
        let is_open = [0, 1].map(|end| self.is_open[end] || other.is_open[end]);
        Ok(Self { is_open, ..sum }.trimmed(NEGLIGIBLE))
    }

    /// The distribution of the sum of `count` independent copies.
    pub fn times(self, count: u64, budget: &Budget) -> Solved<Self> {
        let is_uniform =
            |pair: &[(i64, f64)]| pair[1].0.abs_diff(pair[0].0) == 1 && pair[0].1 == pair[1].1;
        match (count, &self.points[..]) {
            (0, _) => Ok(Self::certain(0)),
            (1, _) => Ok(self),
            (_, &[(lowest, _), .., (highest, _)]) if self.points.windows(2).all(is_uniform) => {
                drop(self);
                Self::of_plain_dice(count, lowest, highest, budget)
            }
            _ => {
                // Each bit of the count after its first doubles the sum, and may add one more.
                let once = budget.hold(self)?;
                let mut sum = None;
                for bit in (0..count.ilog2()).rev() {
                    let half = sum.as_ref().unwrap_or(&once);
                    let twice = half.plus(half, budget)?;
                    drop(sum);
                    let mut next = budget.hold(twice)?;
                    if count >> bit & 1 == 1 {
                        next = budget.hold(next.plus(&once, budget)?)?;
                    }
                    sum = Some(next);
                }
                Ok(sum.unwrap_or(once).release())
            }
        }
    }

    /// The sum of one or more dice that show each number from `least` to `most` alike. Adding such a die is a
    /// moving average. Only the rising half is worked out, and the rest is its mirror.
    pub fn of_plain_dice(count: u64, least: i64, most: i64, budget: &Budget) -> Solved<Self> {
        let spread = usize::try_from(most.abs_diff(least)).unwrap_or(usize::MAX);
        let dice = usize::try_from(count).unwrap_or(usize::MAX);
        let span = dice.saturating_mul(spread).saturating_add(1);
        budget.fit(span, POINT + size_of::<f64>())?;
        let lowest = least.checked_mul(count.cast_signed()).ok_or(Undefined::Overflow)?;
        most.checked_mul(count.cast_signed()).ok_or(Undefined::Overflow)?;
        budget.spend(span, dice / 2 + 8)?;
        let sides = spread + 1;
        let each = 1.0 / sides as f64;
        let half = span.div_ceil(2);
        let mut halves = vec![each; 2 * half];
        let (mut rising, mut next) = halves.split_at_mut(half);
        for earlier in 1..dice {
            budget.check_cancelled()?;
            let last = earlier * spread;
            let wanted = (last + spread) / 2 + 1;
            for at in last / 2 + 1..wanted {
                rising[at] = rising[last - at];
            }
            let mut window = 0.0;
            let (filling, sliding) = next[..wanted].split_at_mut(sides.min(wanted));
            for (chance, entering) in filling.iter_mut().zip(&*rising) {
                window += entering;
                *chance = larger(window * each, LEAST_CHANCE);
            }
            let changes = rising[filling.len()..].iter().zip(&*rising);
            for (chance, (entering, leaving)) in sliding.iter_mut().zip(changes) {
                window += larger(entering - leaving, 0.0);
                *chance = larger(window * each, LEAST_CHANCE);
            }
            std::mem::swap(&mut rising, &mut next);
        }
        let point = |at: usize| (lowest + at as i64, rising[at.min(span - 1 - at)]);
        Ok(Self { points: (0..span).map(point).collect(), ..Self::default() })
    }

    pub fn mapped(
        &self,
        budget: &Budget,
        change: impl Fn(i64) -> Result<i64, Undefined>,
    ) -> Solved<Self> {
        afford_sorting(self.points.len(), budget)?;
        let mut points = Vec::with_capacity(self.points.len());
        for &(total, chance) in &self.points {
            points.push((change(total)?, chance));
        }
        Ok(Self::from_points(points).after_cut(self.is_cut()))
    }

    /// Applies `join` to every pair of totals.
    pub fn combine(
        &self,
        other: &Self,
        budget: &Budget,
        join: impl Fn(i64, i64) -> Result<i64, Undefined>,
    ) -> Solved<Self> {
        let pairs = self.points.len().saturating_mul(other.points.len());
        if pairs.saturating_mul(SORTING) as u64 > budget.left() {
            return Err(Stop::TooHard);
        }
        let mut mixer = Mixer::new(budget);
        // A part for each total of the shorter one makes the fewest parts.
        if self.points.len() < other.points.len() {
            for &(left, chance) in &self.points {
                mixer.add(other.mapped(budget, |right| join(left, right))?, chance)?;
            }
        } else {
            for &(right, chance) in &other.points {
                mixer.add(self.mapped(budget, |left| join(left, right))?, chance)?;
            }
        }
        Ok(mixer.finish()?.after_cut(self.is_cut() || other.is_cut()))
    }

    pub fn higher(&self, other: &Self, budget: &Budget) -> Solved<Self> {
        let most = self.totals_with(other, budget)?;
        let points = winners(self.points.iter(), other.points.iter(), Ordering::Greater, most);
        let is_open = [self.is_open[0] && other.is_open[0], self.is_open[1] || other.is_open[1]];
        Ok(Self { is_open, ..Self::from_points(points) })
    }

    pub fn lower(&self, other: &Self, budget: &Budget) -> Solved<Self> {
        let most = self.totals_with(other, budget)?;
        let mut points =
            winners(self.points.iter().rev(), other.points.iter().rev(), Ordering::Less, most);
        points.reverse();
        let is_open = [self.is_open[0] || other.is_open[0], self.is_open[1] && other.is_open[1]];
        Ok(Self { is_open, ..Self::from_points(points) })
    }

    /// How many different totals the two have between them, if the budget allows a list of those.
    fn totals_with(&self, other: &Self, budget: &Budget) -> Solved<usize> {
        let mut theirs = other.points.iter().peekable();
        let is_shared = |(total, _): &&(i64, f64)| {
            while theirs.next_if(|(theirs, _)| theirs < total).is_some() {}
            theirs.next_if(|(theirs, _)| theirs == total).is_some()
        };
        let totals =
            self.points.len() + other.points.len() - self.points.iter().filter(is_shared).count();
        budget.fit(totals, POINT)?;
        budget.spend(totals, 8)?;
        Ok(totals)
    }
}

/// The chance that each total is the better of two. Both lists run from the worst, and `wins` is how a better
/// total compares with a worse.
fn winners<'a>(
    ours: impl Iterator<Item = &'a (i64, f64)>,
    theirs: impl Iterator<Item = &'a (i64, f64)>,
    wins: Ordering,
    totals: usize,
) -> Vec<(i64, f64)> {
    let mut ours = ours.peekable();
    let mut theirs = theirs.peekable();
    let mut ours_worse = 0.0;
    let mut theirs_worse = 0.0;
    let mut points = Vec::with_capacity(totals);
    let worse = |left: i64, right: i64| if left.cmp(&right) == wins { right } else { left };
    while let Some(total) =
        ours.peek().into_iter().chain(theirs.peek()).map(|it| it.0).reduce(worse)
    {
        let our_chance = ours.next_if(|it| it.0 == total).map_or(0.0, |it| it.1);
        let their_chance = theirs.next_if(|it| it.0 == total).map_or(0.0, |it| it.1);
        points
            .push((total, our_chance * (theirs_worse + their_chance) + their_chance * ours_worse));
        ours_worse += our_chance;
        theirs_worse += their_chance;
    }
    points
}

/// Quicker than `f64::max`, which also looks for NaN.
pub(super) fn larger(left: f64, right: f64) -> f64 {
    if left > right { left } else { right }
}

/// Whether there is room for a sum for each of `span` totals, and for the points of `count` of them.
fn has_room_for_span(span: usize, count: usize, budget: &Budget) -> bool {
    budget.has_room(span.saturating_add(span.min(count).saturating_mul(2)), size_of::<f64>())
}

pub(super) fn afford_sorting(totals: usize, budget: &Budget) -> Solved<()> {
    // Sorting takes a second list.
    budget.fit(totals, 2 * POINT)?;
    budget.spend(totals + 1, SORTING)
}
