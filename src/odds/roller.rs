//! Rolls for listing and sampling. A roll keeps every part of its result, so these must be smaller than in play.

use super::budget::{MEMORY, Solved, Stop};
use crate::dice::{Expression, Kind, Limit, Roll};
use crate::random::Source;

/// The most bytes that one of the roller's steps adds to its result.
const PER_STEP: usize = 400;
const MOST_STEPS: u64 = (MEMORY / PER_STEP) as u64;

pub(super) struct Roller {
    expression: Expression,
    kind: Kind,
    /// Whether the limit on steps is lower than the expression's own.
    is_restricted: bool,
}

impl Roller {
    pub fn new(expression: &Expression, kind: Kind) -> Self {
        let is_restricted = expression.limits.steps > MOST_STEPS;
        let mut expression = expression.clone();
        expression.limits.steps = expression.limits.steps.min(MOST_STEPS);
        Self { expression, kind, is_restricted }
    }

    pub fn roll(&self, source: &mut impl Source) -> Solved<Roll> {
        self.expression.roll_as(self.kind, source).map_err(|error| {
            if self.is_restricted && error.exceeds(Limit::Steps) {
                Stop::TooLarge
            } else {
                Stop::Refused(error)
            }
        })
    }
}
