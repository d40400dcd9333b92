//! A mixture whose parts come one at a time, and may be too many to keep.

use super::budget::{Budget, Claim, Solved};
use super::pmf::Pmf;

/// Parts are mixed in once they take this many bytes.
const MOST_WAITING: usize = 256 << 10;

pub(super) struct Mixer<'a> {
    /// Each with its weight. The first may be the mixture of earlier ones.
    parts: Vec<(Pmf, f64)>,
    /// The bytes of the parts that came after that mixture.
    waiting: usize,
    claim: Claim<'a>,
    budget: &'a Budget<'a>,
}

impl<'a> Mixer<'a> {
    pub fn new(budget: &'a Budget<'a>) -> Self {
        Self { parts: Vec::new(), waiting: 0, claim: budget.empty_claim(), budget }
    }

    pub fn add(&mut self, pmf: Pmf, weight: f64) -> Solved<()> {
        self.claim.grow(pmf.bytes())?;
        self.waiting += pmf.bytes();
        self.parts.push((pmf, weight));
        if self.waiting > MOST_WAITING && self.parts.len() > 1 {
            let mixed = self.mixture()?;
            *self = Self::new(self.budget);
            self.claim.grow(mixed.bytes())?;
            self.parts.push((mixed, 1.0));
        }
        Ok(())
    }

    pub fn finish(mut self) -> Solved<Pmf> {
        let is_alone = self.parts.len() == 1;
        match self.parts.pop_if(|(_, weight)| is_alone && *weight == 1.0) {
            Some((only, _)) => Ok(only),
            None => self.mixture(),
        }
    }

    fn mixture(&self) -> Solved<Pmf> {
        Pmf::mixture(self.parts.iter().map(|(pmf, weight)| pmf.weighted(*weight)), self.budget)
    }
}
