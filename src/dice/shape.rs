//! The numbered dice of the language, and the check that a roll of them can end.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::condition::Test;
use super::syntax::{RerollMode, Throwing, Trigger};
use crate::random::Die;

/// After this many comparisons, a roll is assumed to end. If it does not, its limits stop it.
const MOST_COMPARISONS: u64 = 20_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Shape {
    /// Numbered from 1.
    D(i64),
    Range(i64, i64),
    Fudge,
    SparseFudge,
    /// Two d6s read as digits.
    D66,
    D666,
}

impl Shape {
    /// The die with this many sides, which for 66 and 666 has to be written as a range.
    pub fn with_sides(sides: i64) -> Self {
        if matches!(sides, 66 | 666) { Self::Range(1, sides) } else { Self::D(sides) }
    }

    /// The die that is drawn, once for each digit. `None` if it has no sides.
    #[inline]
    pub fn die(self) -> Option<Die> {
        match self {
            Self::D(sides) => Die::range(1, sides),
            Self::Range(lowest, highest) => Die::range(lowest, highest),
            Self::Fudge => Some(Die::FUDGE),
            Self::SparseFudge => Some(Die::SPARSE_FUDGE),
            Self::D66 | Self::D666 => Die::sided(6),
        }
    }

    #[inline]
    pub fn digits(self) -> u32 {
        match self {
            Self::D66 => 2,
            Self::D666 => 3,
            _ => 1,
        }
    }

    /// Its lowest and highest faces.
    #[inline]
    pub fn ends(self) -> (i64, i64) {
        match self {
            Self::D(sides) => (1, sides),
            Self::Range(lowest, highest) => (lowest, highest),
            Self::Fudge | Self::SparseFudge => (-1, 1),
            Self::D66 => (11, 66),
            Self::D666 => (111, 666),
        }
    }

    fn different_faces(self) -> u64 {
        let (lowest, highest) = self.ends();
        match self.digits() {
            1 => highest.abs_diff(lowest).saturating_add(1),
            digits => 6_u64.pow(digits),
        }
    }

    pub fn shows(self, face: i64) -> bool {
        let digit = |place| face / 10_i64.pow(place) % 10;
        self.digits() == 1 || (0..self.digits()).all(|place| (1..=6).contains(&digit(place)))
    }

    /// Whether at least `wanted` different faces fail `test`.
    fn has_failing_faces(self, test: &Test, wanted: u64) -> bool {
        // Between the numbers that a test names, its results repeat with its divisors, so one period is enough to try.
        let mut edges = Vec::new();
        let mut period = wanted;
        let mut size = 0;
        test.each_simple(&mut |simple| {
            size += 1;
            match *simple {
                Test::Compare(_, to) => edges.extend([to, to.saturating_add(1)]),
                Test::Between(from, to) => edges.extend([from, to.saturating_add(1)]),
                Test::Remainder { divisor, .. } => {
                    period = period.saturating_mul(divisor.unsigned_abs());
                }
                Test::All(_) | Test::Either(_) => {}
            }
        });
        let (lowest, highest) = self.ends();
        if self.digits() > 1 {
            period = u64::MAX;
        }
        edges.retain(|edge| (lowest..=highest).contains(edge));
        edges.push(lowest);
        edges.sort_unstable();
        edges.dedup();
        let lasts = edges.iter().skip(1).map(|next| next - 1).chain([highest]);
        let mut faces = edges
            .iter()
            .zip(lasts)
            .flat_map(|(&first, last)| first..=last.min(first.saturating_add_unsigned(period - 1)))
            .filter(|&face| self.shows(face));
        let tried = faces.by_ref().take((MOST_COMPARISONS / size) as usize);
        let failing = tried.filter(|&face| !test.matches(face)).take(wanted as usize).count();
        failing as u64 == wanted || faces.next().is_some()
    }

    /// Refuses modifiers under which these dice would be rolled for ever.
    pub fn check_finite(self, throwing: &Throwing, count: Option<u64>) -> Result<(), Endless> {
        let faces = self.different_faces();
        let reroll = match &throwing.reroll {
            Some((RerollMode::Repeatedly, test)) => Some(test),
            _ => None,
        };
        if reroll.is_some_and(|test| !self.has_failing_faces(test, 1)) {
            return Err(Endless::Reroll);
        }
        if throwing.unique == Some(RerollMode::Repeatedly) && count.unwrap_or(1) > faces {
            return Err(Endless::Unique { faces });
        }
        let always = |trigger: &Trigger| match trigger {
            Trigger::Extreme => faces == 1,
            Trigger::On(test) => !self.has_failing_faces(test, 1),
        };
        if throwing.explosion.as_ref().is_some_and(|it| it.cap.is_none() && always(&it.trigger)) {
            return Err(Endless::Explosion);
        }
        let only_rerolled = throwing.unique.is_none() && throwing.explosion.is_none();
        let one_face_stays =
            || only_rerolled && reroll.is_some_and(|test| !self.has_failing_faces(test, 2));
        if throwing.again_while_equal && (count == Some(1) || faces == 1 || one_face_stays()) {
            return Err(Endless::AllEqual);
        }
        Ok(())
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::D(sides) => write!(f, "d{sides}"),
            Self::Range(lowest, highest) => write!(f, "d[{lowest}..{highest}]"),
            Self::Fudge => f.write_str("dF"),
            Self::SparseFudge => f.write_str("dF.1"),
            Self::D66 => f.write_str("d66"),
            Self::D666 => f.write_str("d666"),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Endless {
    #[error("every face would be rerolled, for ever; spare a face, or reroll once with `ro`")]
    Reroll,
    #[error("this die has only {faces} different faces; roll no more dice than that, or use `uo`")]
    Unique { faces: u64 },
    #[error("every face would explode, for ever; spare a face, or add a cap, as in `!(3)`")]
    Explosion,
    #[error("these dice always match, so `t` would never end; roll two or more that can differ")]
    AllEqual,
}
