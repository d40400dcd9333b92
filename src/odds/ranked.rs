//! Keeping and dropping among identical dice, value by value: how many show the best value, how
//! many of the rest the next, and so on until enough are kept. The cost grows with the dice kept,
//! and not with the number of possible rolls.

use std::ops::Range;

use super::budget::{Budget, Solved};
use super::pmf::{LEAST_CHANCE, Pmf, larger};
use crate::dice::arithmetic::Undefined;

/// One value that a die can have.
pub(super) struct Rank {
    pub chance: f64,
    /// What each kept die of it scores.
    pub each: i64,
    /// For `o`: this many dice of the value, or more, score 1 together.
    pub set_of: Option<u64>,
}

/// The score of the first `kept` of `count` dice, in the order of `ranks`. `None` if the scores lie
/// too far apart for a table of them all.
pub(super) fn pmf(
    ranks: &[Rank],
    count: usize,
    kept: usize,
    budget: &Budget,
) -> Solved<Option<Pmf>> {
    let least = ranks.iter().map(|rank| rank.each).min().unwrap_or(0);
    let most = ranks.iter().map(|rank| rank.each).max().unwrap_or(0);
    let layout = Layout {
        spread: usize::try_from(most.abs_diff(least)).unwrap_or(usize::MAX),
        sets: ranks.iter().filter(|rank| rank.set_of.is_some()).count().min(kept),
    };
    // This is at least the table and the result, which takes two cells for each in the last row.
    let longest = layout.spread.saturating_mul(kept).saturating_add(layout.sets + 1);
    let most_cells = longest.saturating_add(layout.sets + 1).saturating_mul(kept / 2 + 3);
    if !budget.has_room(most_cells, size_of::<f64>()) {
        return Ok(None);
    }
    let last_row: usize = (0..kept).map(|dice| layout.row_length(dice)).sum();
    // A row is added to each later one, but only a part of it is in use, and cells go several to a step.
    let adding = last_row.saturating_mul(kept + 12) / 16;
    budget.spend(ranks.len(), adding.saturating_add((count + 4 * kept) * (kept + 4)))?;
    let lowest = least.checked_mul(kept as i64).ok_or(Undefined::Overflow)?;
    most.checked_mul(kept as i64).ok_or(Undefined::Overflow)?;

    // For each rank, the chance of one after it.
    let mut later: Vec<_> = ranks.iter().skip(1).map(|rank| rank.chance).chain([0.0]).collect();
    for index in (1..later.len()).rev() {
        later[index - 1] += later[index];
    }
    let mut table = vec![0.0; last_row + layout.row_length(kept)];
    table[0] = 1.0;
    let mut hits = Binomial::new(kept);
    // The lowest and the highest that a die of an earlier rank scores above the least.
    let mut seen = None;
    for (rank, later) in ranks.iter().zip(later) {
        let each = rank.each.abs_diff(least) as usize;
        let (low, high) = seen.unwrap_or((each, each));
        hits.restart(rank.chance, later, count - kept);
        // Dice only move to fuller rows, so going from the fullest lets the table change in place.
        let mut row_start = last_row;
        for before in (0..kept).rev() {
            row_start -= layout.row_length(before);
            budget.check_cancelled()?;
            hits.add_trial();
            if before > 0 && seen.is_none() {
                continue;
            }
            let used = before * low..before * high + layout.sets + 1;
            let (row, fuller) = table[row_start..].split_at_mut(layout.row_length(before));
            let row = &mut row[used.clone()];
            let step = Step { layout, rank, each, before, used };
            step.deal(row, fuller, &hits.chances);
        }
        seen = Some((low.min(each), high.max(each)));
    }
    Ok(Some(Pmf::consecutive(lowest, &table[last_row..])))
}

/// Where things are in the table. Row N has the chance of each score once N dice have a value, from the
/// least that N dice can score. The last row holds the rolls that have enough.
#[derive(Clone, Copy)]
struct Layout {
    /// How much more one die can score than another.
    spread: usize,
    /// The most that sets can score.
    sets: usize,
}

impl Layout {
    fn row_length(self, dice: usize) -> usize {
        dice * self.spread + self.sets + 1
    }
}

/// One rank, and the row of the rolls in which `before` dice already have a value.
struct Step<'a> {
    layout: Layout,
    rank: &'a Rank,
    /// What a die of the rank scores above the least.
    each: usize,
    before: usize,
    /// The part of the row that earlier ranks can have reached.
    used: Range<usize>,
}

impl Step<'_> {
    /// Shares `row` out among itself and the `fuller` rows, by the chance of each number of dice of the rank.
    fn deal(&self, row: &mut [f64], mut fuller: &mut [f64], weights: &[f64]) {
        row.iter_mut().for_each(|chance| *chance = raised(*chance));
        let stays = weights[0];
        let room = weights.len() - 1 - self.before;
        for dice in 1..room + 1 {
            // More dice than there is room for count as just enough.
            let weight = if dice < room { weights[dice] } else { weights[room..].iter().sum() };
            let (target, rest) = fuller.split_at_mut(self.layout.row_length(self.before + dice));
            fuller = rest;
            if weight > 0.0 {
                let is_set = self.rank.set_of.is_some_and(|width| dice as u64 >= width);
                let start = self.used.start + dice * self.each + if is_set { 1 } else { 0 };
                for (sum, chance) in target[start..].iter_mut().zip(&*row) {
                    *sum += chance * weight;
                }
            }
        }
        row.iter_mut().for_each(|chance| *chance *= stays);
    }
}

/// What is possible gets at least [`LEAST_CHANCE`].
fn raised(chance: f64) -> f64 {
    if chance > 0.0 { larger(chance, LEAST_CHANCE) } else { 0.0 }
}

/// The chance of each number of hits, built a trial at a time as Pascal's triangle is.
struct Binomial {
    /// The last is the chance of that many or more.
    chances: Vec<f64>,
    most_hits: usize,
    hit: f64,
    miss: f64,
}

impl Binomial {
    fn new(most_hits: usize) -> Self {
        Self { chances: Vec::with_capacity(most_hits + 1), most_hits, hit: 0.0, miss: 1.0 }
    }

    /// Starts again with so many `trials`, at odds of `hit` to `miss`.
    fn restart(&mut self, hit: f64, miss: f64, trials: usize) {
        self.hit = raised(hit / (hit + miss));
        self.miss = raised(miss / (hit + miss));
        self.chances.clear();
        self.chances.extend((0..self.most_hits + 1).map(|hits| if hits == 0 { 1.0 } else { 0.0 }));
        (0..trials).for_each(|_| self.add_trial());
    }

    fn add_trial(&mut self) {
        let Some((or_more, exact)) = self.chances.split_last_mut() else { return };
        // Where every trial hits, the other numbers of hits stay impossible.
        let least = if self.miss > 0.0 { LEAST_CHANCE } else { 0.0 };
        let mut promoted = 0.0;
        for chance in exact {
            let before = *chance;
            *chance = larger(before * self.miss + promoted, least);
            promoted = before * self.hit;
        }
        *or_more = larger(*or_more + promoted, least);
    }
}
