//! Game time.

use serde::{Deserialize, Serialize};

use crate::content::Unit;

pub(crate) const ROUND: u64 = 1;
pub(crate) const MINUTE: u64 = 6;
pub(crate) const TURN: u64 = 60;
pub(crate) const HOUR: u64 = 6 * TURN;
pub(crate) const DAY: u64 = 24 * HOUR;

/// Rounds of ten seconds since dawn on the first day. Days turn at dawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct Time(pub u64);

impl Time {
    pub fn after(self, rounds: u64) -> Self {
        Self(self.0.saturating_add(rounds))
    }

    /// Rounds from `self` to `later`, or 0.
    pub fn until(self, later: Self) -> u64 {
        later.0.saturating_sub(self.0)
    }

    /// Counted from 1.
    pub fn day(self) -> u64 {
        self.0 / DAY + 1
    }
}

pub(crate) fn rounds_in(unit: Unit) -> u64 {
    match unit {
        Unit::Rounds => ROUND,
        Unit::Turns => TURN,
        Unit::Hours => HOUR,
        Unit::Days => DAY,
    }
}
