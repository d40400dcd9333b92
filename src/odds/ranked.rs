//! Keeping and dropping among identical dice, value by value: how many show the best value, how
//! many of the rest the next, and so on until enough are kept. The cost grows with the dice kept,
//! and not with the number of possible rolls.

use super::budget::{Budget, Solved};
use super::pmf::{LEAST_CHANCE, Part, Pmf};
use crate::dice::arithmetic::Undefined;

/// One value that a die can have.
pub(super) struct Rank {
    pub chance: f64,
    /// What each kept die of it scores.
    pub each: i64,
    /// For `o`: this many dice of the value, or more, score 1 together.
    pub set_of: Option<u64>,
}

impl Rank {
    fn score(&self, dice: usize) -> Solved<i64> {
        let set = self.set_of.is_some_and(|width| dice as u64 >= width);
        Ok(self.each.checked_mul(dice as i64).ok_or(Undefined::Overflow)? + i64::from(set))
    }
}

/// The score of the first `kept` of `count` dice, in the order of `ranks`.
pub(super) fn pmf(ranks: &[Rank], count: usize, kept: usize, budget: &Budget) -> Solved<Pmf> {
    budget.spend(ranks.len(), kept.saturating_mul(count + 16 * kept))?;
    let mut later = vec![0.0; ranks.len()];
    for index in (1..ranks.len()).rev() {
        later[index - 1] = later[index] + ranks[index].chance;
    }
    // Indexed by how many dice have a value so far. The last entry holds the rolls that have enough.
    let mut placed = vec![Pmf::default(); kept + 1];
    placed[0] = Pmf::certain(0);
    for (rank, later) in ranks.iter().zip(later) {
        let mut parts = vec![Vec::new(); kept + 1];
        parts[kept].push(placed[kept].weighted(1.0));
        for (before, pmf) in
            placed[..kept].iter().enumerate().filter(|(_, pmf)| !pmf.points().is_empty())
        {
            let chances = binomial(count - before, rank.chance, later);
            let room = kept - before;
            let enough = chances[room..].iter().sum();
            for (dice, &weight) in chances[..room]
                .iter()
                .chain([&enough])
                .enumerate()
                .filter(|(_, weight)| **weight > 0.0)
            {
                parts[before + dice].push(Part { pmf, shift: rank.score(dice)?, weight });
            }
        }
        placed = parts.iter().map(|parts| Pmf::mixture(parts, budget)).collect::<Solved<_>>()?;
    }
    Ok(placed.swap_remove(kept))
}

/// The chance of each number of hits in `trials`, at odds of `hit` to `miss`. It is worked outward from the likeliest,
/// so nothing overflows.
fn binomial(trials: usize, hit: f64, miss: f64) -> Vec<f64> {
    let mut chances = vec![0.0; trials + 1];
    let likeliest = (((trials + 1) as f64 * hit / (hit + miss)) as usize).min(trials);
    chances[likeliest] = 1.0;
    if miss > 0.0 {
        let rise = |hits: usize| (trials - hits) as f64 / (hits + 1) as f64 * hit / miss;
        (likeliest..trials)
            .for_each(|hits| chances[hits + 1] = (chances[hits] * rise(hits)).max(LEAST_CHANCE));
        (0..likeliest)
            .rev()
            .for_each(|hits| chances[hits] = (chances[hits + 1] / rise(hits)).max(LEAST_CHANCE));
    }
    let whole: f64 = chances.iter().sum();
    chances.iter_mut().for_each(|chance| *chance /= whole);
    chances
}
