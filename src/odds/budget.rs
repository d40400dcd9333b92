//! A limit on the work of one method. Call [`Budget::spend`] before the work, so that what costs too much never starts.

use std::cell::Cell;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::dice::arithmetic::Undefined;
use crate::dice::{RollError, refusal};

/// Why a method gave no answer.
#[derive(Debug)]
pub(super) enum Stop {
    /// This method cannot do it, or not affordably. Another may.
    TooHard,
    Cancelled,
    NotANumber,
    Refused(RollError),
}

pub(super) type Solved<T> = Result<T, Stop>;

impl From<RollError> for Stop {
    fn from(error: RollError) -> Self {
        Self::Refused(error)
    }
}

impl From<Undefined> for Stop {
    fn from(undefined: Undefined) -> Self {
        Self::Refused(refusal(undefined))
    }
}

pub(super) struct Budget<'a> {
    left: Cell<u64>,
    cancelled: &'a AtomicBool,
}

impl<'a> Budget<'a> {
    pub fn new(steps: u64, cancelled: &'a AtomicBool) -> Self {
        Self { left: Cell::new(steps), cancelled }
    }

    pub fn left(&self) -> u64 {
        self.left.get()
    }

    /// Spends `count` times `each` steps, or stops if too few are left.
    pub fn spend(&self, count: usize, each: usize) -> Solved<()> {
        if self.cancelled.load(Ordering::Relaxed) {
            return Err(Stop::Cancelled);
        }
        let cost = (count as u64).saturating_mul(each as u64);
        self.left.set(self.left.get().checked_sub(cost).ok_or(Stop::TooHard)?);
        Ok(())
    }
}
