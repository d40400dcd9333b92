//! The chance of each total that an [`Expression`] can roll. `docs/odds.md` gives the methods and their limits.
//!
//! ```
//! use hireling::dice::Kind;
//! use hireling::odds::Odds;
//!
//! let score = Odds::of(&"4d6kh3".parse()?, Kind::Plain)?;
//! assert!(score.is_exact());
//! assert!((score.exactly(18) - 21.0 / 1296.0).abs() < 1e-12);
//! assert_eq!(score.percentile(50.0), 12);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod budget;
mod enumerate;
mod hands;
mod mixer;
mod pmf;
mod ranked;
mod roller;
mod sample;
mod sets;
mod solve;
#[cfg(test)]
mod tests;
mod throw;

use std::sync::atomic::AtomicBool;

use crate::dice::syntax::Expr;
use crate::dice::{Expression, Kind, RollError};
use budget::{Budget, Stop};
use pmf::Pmf;

/// Steps, of about a nanosecond each, that each of the three methods may take.
const STEPS: u64 = 600_000_000;
/// The steps for odds that are worked out while a frame is drawn.
const QUICK_STEPS: u64 = 1_000_000;
/// The half-width of a 95% confidence interval, in standard errors.
pub(crate) const CONFIDENCE: f64 = 1.96;

/// How the last instruction's total is distributed.
#[derive(Clone, Debug, PartialEq)]
pub struct Odds {
    pmf: Pmf,
    samples: Option<u64>,
}

/// There are no odds to give.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(transparent)]
pub struct OddsError(Cause);

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
enum Cause {
    #[error(
        "odds are of a number, and this ends in a text or a list; end it with a number, as in `; $1[0]`"
    )]
    NotANumber,
    #[error("this has no odds, as some of its rolls are refused: {0}")]
    Refused(RollError),
    #[error("one roll of this is too large to work out its odds; repeat or judge fewer dice")]
    TooLarge,
    #[error("the odds were not worked out")]
    Abandoned,
}

impl From<Stop> for OddsError {
    fn from(stop: Stop) -> Self {
        Self(match stop {
            Stop::NotANumber => Cause::NotANumber,
            Stop::Refused(error) => Cause::Refused(error),
            Stop::TooLarge => Cause::TooLarge,
            Stop::TooHard | Stop::Cancelled => Cause::Abandoned,
        })
    }
}

impl Odds {
    /// Exact wherever that is affordable, and otherwise sampled from a fixed seed. It takes about a second at most.
    pub fn of(expression: &Expression, kind: Kind) -> Result<Self, OddsError> {
        Self::unless_cancelled(expression, kind, &AtomicBool::new(false))
    }

    pub(crate) fn unless_cancelled(
        expression: &Expression,
        kind: Kind,
        cancelled: &AtomicBool,
    ) -> Result<Self, OddsError> {
        Ok(Self::within(STEPS, expression, kind, cancelled)?)
    }

    /// Exact odds, if they take no longer than a millisecond or so.
    pub(crate) fn if_quick(expression: &Expression, kind: Kind) -> Option<Self> {
        Self::exact(QUICK_STEPS, expression, kind, &AtomicBool::new(false)).ok()
    }

    fn within(
        steps: u64,
        expression: &Expression,
        kind: Kind,
        cancelled: &AtomicBool,
    ) -> Result<Self, Stop> {
        match Self::exact(steps, expression, kind, cancelled) {
            Err(Stop::TooHard) => {
                let (pmf, samples) = sample::pmf(expression, kind, &Budget::new(steps, cancelled))?;
                Ok(Self { pmf, samples: Some(samples) })
            }
            done => done,
        }
    }

    fn exact(
        steps: u64,
        expression: &Expression,
        kind: Kind,
        cancelled: &AtomicBool,
    ) -> Result<Self, Stop> {
        if expression.instructions.last().is_none_or(|last| Expr::is_never_a_number(&last.expr)) {
            return Err(Stop::NotANumber);
        }
        expression.check_kind(kind)?;
        let once = if kind == Kind::Critical { kind } else { Kind::Plain };
        let pmf = match solve::pmf(expression, once, &Budget::new(steps, cancelled)) {
            Err(Stop::TooHard) => enumerate::pmf(expression, once, &Budget::new(steps, cancelled)),
            solved => solved,
        }?;
        let budget = Budget::new(steps, cancelled);
        let pmf = budget.hold(pmf)?;
        let pmf = match kind {
            Kind::Advantage => pmf.higher(&pmf, &budget)?,
            Kind::Disadvantage => pmf.lower(&pmf, &budget)?,
            Kind::Plain | Kind::Critical => pmf.release(),
        };
        Ok(Self { pmf: pmf.finished(), samples: None })
    }

    /// Whether each chance is within 1e-9 of the truth. If not, they come from [`samples`](Self::samples).
    pub fn is_exact(&self) -> bool {
        self.samples.is_none()
    }

    /// How many rolls the chances were counted from, if they are not exact.
    pub fn samples(&self) -> Option<u64> {
        self.samples
    }

    /// How far off any one chance may be, 19 times in 20. It is 0 for exact odds.
    pub fn margin(&self) -> f64 {
        self.samples.map_or(0.0, |samples| margin(0.5, samples))
    }

    /// Each total that can come, from the lowest, with its chance. An endless tail is cut where
    /// less than 1e-12 is left.
    pub fn outcomes(&self) -> impl DoubleEndedIterator<Item = (i64, f64)> + '_ {
        self.pmf.points().iter().copied()
    }

    /// The chance of this very total.
    pub fn exactly(&self, total: i64) -> f64 {
        self.between(total, total)
    }

    /// The chance of this total or more.
    pub fn at_least(&self, total: i64) -> f64 {
        self.between(total, i64::MAX)
    }

    /// The chance of this total or less.
    pub fn at_most(&self, total: i64) -> f64 {
        self.between(i64::MIN, total)
    }

    pub(crate) fn between(&self, lowest: i64, highest: i64) -> f64 {
        let points = self.pmf.points();
        let from = &points[points.partition_point(|&(total, _)| total < lowest)..];
        from.iter()
            .take_while(|&&(total, _)| total <= highest)
            .fold(0.0, |sum, (_, chance)| sum + chance)
            .min(1.0)
    }

    /// The average total.
    pub fn mean(&self) -> f64 {
        // Measured from the middle, the small errors of the chances are not multiplied by large totals.
        let middle = i128::from(self.percentile(50.0));
        middle as f64
            + self
                .outcomes()
                .map(|(total, chance)| (i128::from(total) - middle) as f64 * chance)
                .sum::<f64>()
    }

    /// The standard deviation.
    pub fn deviation(&self) -> f64 {
        let mean = self.mean();
        self.outcomes()
            .map(|(total, chance)| (total as f64 - mean).powi(2) * chance)
            .sum::<f64>()
            .sqrt()
    }

    /// The lowest total that `percent` in 100 rolls do not exceed.
    pub fn percentile(&self, percent: f64) -> i64 {
        let mut left = percent / 100.0 - 1e-12;
        let reaches = |&(_, chance): &(i64, f64)| {
            left -= chance;
            left <= 0.0
        };
        self.outcomes().find(reaches).or(self.outcomes().next_back()).map_or(0, |(total, _)| total)
    }

    /// The lowest and the highest total, with `None` for an end that has no limit.
    pub(crate) fn range(&self) -> [Option<i64>; 2] {
        let ends = [self.outcomes().next(), self.outcomes().next_back()];
        [0, 1].map(|end| ends[end].filter(|_| !self.pmf.is_open[end]).map(|(total, _)| total))
    }
}

/// The 95% margin of error of a `share` counted in so many trials.
pub(crate) fn margin(share: f64, trials: u64) -> f64 {
    // Agresti and Coull's two successes and two failures keep it above 0 for what never or always happened.
    let successes = share * trials as f64 + 2.0;
    let trials = trials as f64 + 4.0;
    CONFIDENCE * (successes / trials * (1.0 - successes / trials) / trials).sqrt()
}
