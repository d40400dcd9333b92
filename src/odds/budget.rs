//! Limits on the work and the memory of one method. Ask before starting, so that what costs too much never starts.
//!
//! Whatever stays in memory while something else is worked out has a [`Claim`]. What is built and then returned at
//! once needs only [`Budget::fit`].

use std::cell::Cell;
use std::ops::Deref;
use std::sync::atomic::{AtomicBool, Ordering};

use super::pmf::Pmf;
use crate::dice::arithmetic::Undefined;
use crate::dice::{RollError, refusal};

/// The bytes that one method may hold. The screen can have four at work, and an abandoned one besides.
pub(super) const MEMORY: usize = 6 << 20;

/// Why a method gave no answer.
#[derive(Debug)]
pub(super) enum Stop {
    /// This method cannot do it, or not affordably. Another may.
    TooHard,
    /// Even one roll takes too much memory.
    TooLarge,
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
    /// The bytes that are not claimed.
    room: Cell<usize>,
    cancelled: &'a AtomicBool,
}

impl<'a> Budget<'a> {
    pub fn new(steps: u64, cancelled: &'a AtomicBool) -> Self {
        Self { left: Cell::new(steps), room: Cell::new(MEMORY), cancelled }
    }

    pub fn left(&self) -> u64 {
        self.left.get()
    }

    /// Long loops call this, so that abandoned work soon frees its memory.
    pub fn check_cancelled(&self) -> Solved<()> {
        if self.cancelled.load(Ordering::Relaxed) { Err(Stop::Cancelled) } else { Ok(()) }
    }

    /// Spends `count` times `each` steps, or stops if too few are left.
    pub fn spend(&self, count: usize, each: usize) -> Solved<()> {
        self.check_cancelled()?;
        let cost = (count as u64).saturating_mul(each as u64);
        let Some(left) = self.left.get().checked_sub(cost) else { return Err(Stop::TooHard) };
        self.left.set(left);
        Ok(())
    }

    /// Whether `count` times `each` bytes are free.
    pub fn has_room(&self, count: usize, each: usize) -> bool {
        count.saturating_mul(each) <= self.room.get()
    }

    /// Stops unless `count` times `each` bytes are free.
    pub fn fit(&self, count: usize, each: usize) -> Solved<()> {
        if self.has_room(count, each) { Ok(()) } else { Err(Stop::TooHard) }
    }

    pub fn empty_claim(&self) -> Claim<'_> {
        Claim { room: &self.room, bytes: 0 }
    }

    /// Sets `count` times `each` bytes aside, or stops if too few are free.
    pub fn claim(&self, count: usize, each: usize) -> Solved<Claim<'_>> {
        let mut claim = self.empty_claim();
        claim.grow(count.saturating_mul(each))?;
        Ok(claim)
    }

    pub fn hold(&self, pmf: Pmf) -> Solved<Held<'_>> {
        Ok(Held { _claim: self.claim(1, pmf.bytes())?, pmf })
    }
}

/// Bytes of a [`Budget`], which are free again when this is dropped.
#[must_use]
pub(super) struct Claim<'a> {
    room: &'a Cell<usize>,
    bytes: usize,
}

impl Claim<'_> {
    pub fn grow(&mut self, bytes: usize) -> Solved<()> {
        let Some(room) = self.room.get().checked_sub(bytes) else { return Err(Stop::TooHard) };
        self.room.set(room);
        self.bytes += bytes;
        Ok(())
    }
}

impl Drop for Claim<'_> {
    fn drop(&mut self) {
        self.room.set(self.room.get() + self.bytes);
    }
}

/// A [`Pmf`] with a claim on its memory.
pub(super) struct Held<'a> {
    pmf: Pmf,
    _claim: Claim<'a>,
}

impl Held<'_> {
    pub fn release(self) -> Pmf {
        self.pmf
    }
}

impl Deref for Held<'_> {
    type Target = Pmf;

    fn deref(&self) -> &Pmf {
        &self.pmf
    }
}
