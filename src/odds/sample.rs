//! Odds by rolling, for what has no affordable exact method.

use super::budget::{Budget, Solved, Stop};
use super::pmf::Pmf;
use super::roller::Roller;
use crate::dice::node::{Counts, Node};
use crate::dice::roll::nodes;
use crate::dice::{Expression, Kind, Roll};
use crate::random::{Engine, Seed, Stream};

/// These and their distribution fit in one method's memory.
const MOST_SAMPLES: usize = 200_000;
/// These are rolled whatever they cost, which the dice's own limits bound.
const FEWEST_SAMPLES: usize = 100;

/// The sampled distribution, and the number of rolls in the sample.
pub(super) fn pmf(expression: &Expression, kind: Kind, budget: &Budget) -> Solved<(Pmf, u64)> {
    let mut stream = stream();
    let roller = Roller::new(expression, kind);
    let mut totals = Vec::new();
    while totals.len() < MOST_SAMPLES {
        let roll = roller.roll(&mut stream)?;
        totals.push(roll.total().ok_or(Stop::NotANumber)?);
        match budget.spend(1, cost(&roll)) {
            Err(Stop::TooHard) if totals.len() >= FEWEST_SAMPLES => break,
            Err(Stop::TooHard) => {}
            spent => spent?,
        }
    }
    totals.sort_unstable();
    let runs = totals.chunk_by(i64::eq);
    let mut shares = Vec::with_capacity(runs.clone().count());
    shares.extend(runs.map(|run| (run[0], run.len() as f64 / totals.len() as f64)));
    Ok((Pmf::from_points(shares), totals.len() as u64))
}

/// The same faces every time, and none of a campaign's.
pub(super) fn stream() -> Stream {
    Stream::new(Seed::new(0), Engine::Xoshiro, "odds")
}

/// An estimate of the steps that making `roll` took.
pub(super) fn cost(roll: &Roll) -> usize {
    let own = |node: &Node| match node {
        Node::Set(set) if set.details().counts == Counts::Groups => {
            100 * set.dice.len() + (4 << set.dice.len().min(12))
        }
        Node::Set(set) => {
            100 + set.dice.iter().map(|die| 15 + 30 * die.rolls().len()).sum::<usize>()
        }
        Node::Texts(drawn) => 100 * drawn.draws.len(),
        Node::Sentence(text) => 100 + 10 * text.len(),
        _ => 60,
    };
    nodes(roll.results.iter().chain(roll.dropped())).into_iter().map(own).sum()
}
