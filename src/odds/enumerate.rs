//! Odds by running the roller on every possible sequence of faces. This is for expressions that
//! refer to single dice, as `@`, `$1[0]` and `all:` do.

use std::collections::BTreeMap;

use super::budget::{Budget, Solved, Stop};
use super::pmf::Pmf;
use super::roller::Roller;
use super::sample::{cost, stream};
use super::sets::Scorer;
use crate::dice::syntax::{Expr, Piece, Scoring};
use crate::dice::{Expression, Kind};
use crate::random::{Die, DrawError, Face, Source};

/// A sequence is abandoned once its chance is below the first of these. Together those must stay under the second.
const LEAST_FOLLOWED: f64 = 1e-18;
const MOST_LOST: f64 = 1e-13;
/// The fewest steps that one roll can cost.
const CHEAPEST_ROLL: f64 = 150.0;
/// The bytes of a total in a half-full tree, and then in the result.
const PER_TOTAL: usize = 56;

pub(super) fn pmf(expression: &Expression, kind: Kind, budget: &Budget) -> Solved<Pmf> {
    let most_ways = budget.left() as f64 / CHEAPEST_ROLL;
    let mut odometer = Odometer {
        wheels: Vec::new(),
        next: 0,
        chance: 1.0,
        in_order: order_matters(expression),
        most_ways,
        has_too_many_ways: false,
    };
    let roller = Roller::new(expression, kind);
    let mut chances = BTreeMap::new();
    let mut lost = 0.0;
    let mut usual_cost = None;
    loop {
        match roller.roll(&mut odometer) {
            Ok(roll) => {
                budget.spend(1, cost(&roll) + 100)?;
                budget.fit(chances.len(), PER_TOTAL)?;
                *chances.entry(roll.total().ok_or(Stop::NotANumber)?).or_insert(0.0) +=
                    odometer.chance;
            }
            Err(Stop::Refused(error)) if error.draw_error().is_some() => {
                lost += odometer.chance;
                if odometer.has_too_many_ways || lost > MOST_LOST {
                    return Err(Stop::TooHard);
                }
                // An abandoned roll leaves nothing to measure, so a whole one stands in for it.
                let whole = match usual_cost {
                    Some(known) => known,
                    None => *usual_cost.insert(cost(&roller.roll(&mut stream())?)),
                };
                budget.spend(1, whole.max(50 * (odometer.wheels.len() + 10)))?;
            }
            Err(stop) => return Err(stop),
        }
        if !odometer.turn() {
            return Ok(Pmf::from_points(chances.into_iter().collect()).after_cut(lost > 0.0));
        }
    }
}

fn order_matters(expression: &Expression) -> bool {
    // Among equal values a selection takes the first, and a later `die:` test sees its face.
    let breaks_ties = |scoring: &Scoring| {
        Scorer::order_matters(scoring) || (scoring.selection.is_some() && !scoring.keeps_values())
    };
    let mut matters = false;
    for instruction in expression.instructions.iter() {
        instruction.expr.each(&mut |expr| {
            matters |= match expr {
                Expr::Reference(reference) => reference.index.is_some(),
                Expr::Sentence(pieces) => {
                    pieces.iter().any(|piece| matches!(piece, Piece::Result(_)))
                }
                Expr::Dice(dice) => {
                    dice.modifiers.as_ref().is_some_and(|it| breaks_ties(&it.scoring))
                }
                Expr::Pool(pool) => breaks_ties(&pool.scoring),
                _ => false,
            };
        });
    }
    matters
}

/// A source that gives one sequence of faces, and the next after each [`turn`](Self::turn).
struct Odometer {
    /// The side showing on each die drawn so far, and that die's last side.
    wheels: Vec<(u64, u64)>,
    next: usize,
    /// The chance of the present sequence.
    chance: f64,
    /// Whether order matters. If not, a batch of dice comes only in rising order, weighted by its permutations.
    in_order: bool,
    most_ways: f64,
    has_too_many_ways: bool,
}

impl Odometer {
    fn turn(&mut self) -> bool {
        while self.wheels.pop_if(|(side, last)| side == last).is_some() {}
        self.next = 0;
        self.chance = 1.0;
        self.wheels.last_mut().map(|(side, _)| *side += 1).is_some()
    }

    fn side(&mut self, die: Die, least: u64) -> u64 {
        if self.next == self.wheels.len() {
            self.wheels.push((least, die.sides().get() - 1));
        }
        self.next += 1;
        self.chance /= die.sides().get() as f64;
        self.wheels[self.next - 1].0
    }
}

impl Source for Odometer {
    fn draw(&mut self, die: Die) -> Result<Face, DrawError> {
        if self.chance < LEAST_FOLLOWED {
            return Err(DrawError::Exhausted { die });
        }
        Ok(Face::drawn(die.value_of_side(self.side(die, 0))))
    }

    fn draw_each(
        &mut self,
        die: Die,
        count: u64,
        mut take: impl FnMut(Face),
    ) -> Result<(), DrawError> {
        let sides = die.sides().get() as f64;
        let factor = |dice: f64| if self.in_order { sides } else { (sides + dice) / (dice + 1.0) };
        let ways: f64 = (0..count).map(|dice| factor(dice as f64)).product();
        self.has_too_many_ways |= ways > self.most_ways;
        if self.has_too_many_ways || self.chance < LEAST_FOLLOWED {
            return Err(DrawError::Exhausted { die });
        }
        let mut previous = 0;
        let mut run = 0.0;
        for dice in 1..=count {
            let side = self.side(die, if self.in_order { 0 } else { previous });
            run = if side == previous { run + 1.0 } else { 1.0 };
            self.chance *= if self.in_order { 1.0 } else { dice as f64 / run };
            previous = side;
            take(Face::drawn(die.value_of_side(side)));
        }
        Ok(())
    }
}
