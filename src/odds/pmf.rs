//! Probability mass functions, and the arithmetic of independent ones. No chance is ever subtracted from another
//! that could be smaller, so none is negative.

use super::budget::{Budget, Solved, Stop};
use crate::dice::arithmetic::Undefined;

/// A chance is raised to this, so that the product of two never underflows and no possible total is lost.
pub(super) const LEAST_CHANCE: f64 = 1e-150;
/// The chance that may be cut from one die's endless tail. Ten thousand such cuts stay under 1e-12.
pub(super) const NEGLIGIBLE: f64 = 1e-17;
/// After a tail was cut, an end with less chance than this is taken to be that tail.
const CUT_CHANCE: f64 = 1e-12;
/// This bounds the memory.
const MOST_TOTALS: usize = 4_000_000;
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
        points.sort_by_key(|&(total, _)| total);
        points.dedup_by(|later, kept| {
            if later.0 == kept.0 {
                kept.1 += later.1;
            }
            later.0 == kept.0
        });
        points.iter_mut().for_each(|(_, chance)| *chance = chance.max(LEAST_CHANCE));
        Self { points, ..Self::default() }
    }

    pub fn points(&self) -> &[(i64, f64)] {
        &self.points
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
    pub fn mixture(parts: &[Part], budget: &Budget) -> Solved<Self> {
        let mut lowest = i64::MAX;
        let mut highest = i64::MIN;
        let mut count = 0_usize;
        let mut is_open = [false; 2];
        for &Part { pmf, shift, .. } in parts {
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
        if span > MOST_TOTALS.min(count.saturating_mul(SORTING / 4)) {
            afford_sorting(count, budget)?;
            let moved = parts.iter().flat_map(|part| {
                part.pmf.points.iter().map(|&(total, chance)| {
                    (total + part.shift, chance * part.weight.max(LEAST_CHANCE))
                })
            });
            return Ok(Self { is_open, ..Self::from_points(moved.collect()) });
        }
        budget.spend(count + 4 * span, 1)?;
        let mut chances = vec![0.0; span];
        for &Part { pmf, shift, weight } in parts {
            let offset = shift.wrapping_sub(lowest);
            let weight = weight.max(LEAST_CHANCE);
            for &(total, chance) in &pmf.points {
                chances[total.wrapping_add(offset) as usize] += chance * weight;
            }
        }
        Ok(Self { is_open, ..Self::consecutive(lowest, &chances) })
    }

    fn consecutive(lowest: i64, chances: &[f64]) -> Self {
        let mut points = Vec::with_capacity(chances.len());
        let possible = chances.iter().zip(0..).filter(|(chance, _)| **chance > 0.0);
        points.extend(
            possible.map(|(chance, above): (_, i64)| (lowest + above, chance.max(LEAST_CHANCE))),
        );
        Self { points, ..Self::default() }
    }

    pub fn plus(&self, other: &Self, budget: &Budget) -> Solved<Self> {
        let (long, short) =
            if self.points.len() >= other.points.len() { (self, other) } else { (other, self) };
        let parts: Vec<_> =
            short.points.iter().map(|&(shift, weight)| Part { pmf: long, shift, weight }).collect();
        let is_open = [0, 1].map(|end| self.is_open[end] || other.is_open[end]);
        Ok(Self { is_open, ..Self::mixture(&parts, budget)? }.trimmed(NEGLIGIBLE))
    }

    /// The distribution of the sum of `count` independent copies.
    pub fn times(&self, count: u64, budget: &Budget) -> Solved<Self> {
        let is_uniform =
            |pair: &[(i64, f64)]| pair[1].0.abs_diff(pair[0].0) == 1 && pair[0].1 == pair[1].1;
        match count {
            0 => Ok(Self::certain(0)),
            1 => Ok(self.clone()),
            _ if self.points.len() > 1 && self.points.windows(2).all(is_uniform) => {
                self.uniform_times(count, budget)
            }
            _ => {
                let half = self.times(count / 2, budget)?;
                let twice = half.plus(&half, budget)?;
                if count % 2 == 1 { twice.plus(self, budget) } else { Ok(twice) }
            }
        }
    }

    /// Adding an ordinary die is a moving average. Only the rising half is worked out, and the rest is its mirror.
    fn uniform_times(&self, count: u64, budget: &Budget) -> Solved<Self> {
        let sides = self.points.len();
        let (least, each) = self.points[0];
        let span = usize::try_from(count)
            .ok()
            .and_then(|count| count.checked_mul(sides - 1))
            .filter(|&span| span < MOST_TOTALS)
            .ok_or(Stop::TooHard)?
            + 1;
        let lowest = least
            .checked_mul(count.cast_signed())
            .filter(|lowest| lowest.checked_add(span as i64).is_some())
            .ok_or(Undefined::Overflow)?;
        budget.spend(span, count as usize / 2 + 8)?;
        let mut chances = vec![each; sides];
        let mut next = Vec::with_capacity(span);
        for _ in 1..count {
            let length = chances.len() + sides - 1;
            let mut window = 0.0;
            next.clear();
            next.extend((0..length.div_ceil(2)).map(|at| {
                let leaving = at.checked_sub(sides).map_or(0.0, |earlier| chances[earlier]);
                window += (chances[at] - leaving).max(0.0);
                (window * each).max(LEAST_CHANCE)
            }));
            next.extend_from_within(..length / 2);
            next[length.div_ceil(2)..].reverse();
            std::mem::swap(&mut chances, &mut next);
        }
        Ok(Self::consecutive(lowest, &chances))
    }

    pub fn mapped(
        &self,
        budget: &Budget,
        change: impl Fn(i64) -> Result<i64, Undefined>,
    ) -> Solved<Self> {
        self.combine(&Self::certain(0), budget, |total, _| change(total))
    }

    /// Applies `join` to every pair of totals.
    pub fn combine(
        &self,
        other: &Self,
        budget: &Budget,
        join: impl Fn(i64, i64) -> Result<i64, Undefined>,
    ) -> Solved<Self> {
        afford_sorting(self.points.len().saturating_mul(other.points.len()), budget)?;
        let pairs =
            self.points.iter().flat_map(|left| other.points.iter().map(move |right| (left, right)));
        let joined = pairs.map(|(left, right)| Ok((join(left.0, right.0)?, left.1 * right.1)));
        Ok(Self::from_points(joined.collect::<Solved<_>>()?)
            .after_cut(self.is_cut() || other.is_cut()))
    }

    pub fn higher(&self, other: &Self) -> Self {
        let mut points = self.beating(other, |theirs, ours| theirs <= ours);
        points.extend(other.beating(self, |theirs, ours| theirs < ours));
        Self {
            is_open: [self.is_open[0] && other.is_open[0], self.is_open[1] || other.is_open[1]],
            ..Self::from_points(points)
        }
    }

    pub fn lower(&self, other: &Self) -> Self {
        self.mirrored().higher(&other.mirrored()).mirrored()
    }

    /// Reverses the order of the totals with `!`, which unlike negation cannot overflow.
    fn mirrored(&self) -> Self {
        Self {
            points: self.points.iter().rev().map(|&(total, chance)| (!total, chance)).collect(),
            is_open: [self.is_open[1], self.is_open[0]],
        }
    }

    /// For each total, the chance that it comes and that the other's total loses to it.
    fn beating(&self, other: &Self, loses_to: fn(i64, i64) -> bool) -> Vec<(i64, f64)> {
        let mut theirs = other.points.iter().peekable();
        let mut beaten = 0.0;
        let winning = self.points.iter().map(|&(total, chance)| {
            while let Some((_, chance)) = theirs.next_if(|(theirs, _)| loses_to(*theirs, total)) {
                beaten += chance;
            }
            (total, chance * beaten)
        });
        winning.collect()
    }
}

pub(super) fn afford_sorting(totals: usize, budget: &Budget) -> Solved<()> {
    if totals > MOST_TOTALS { Err(Stop::TooHard) } else { budget.spend(totals + 1, SORTING) }
}
