//! Looking back at a campaign without changing it, and branching off from it.

use super::{Campaign, EntryNumber, Setup, State, Unreachable};

impl Campaign {
    /// Leaves checkpoints all along the journal, so that [`Self::state_at`] has little to replay.
    pub(crate) fn keep_checkpoints(&mut self) {
        (0..self.entries()).step_by(128).for_each(|n| _ = self.state_after(n));
    }

    pub(crate) fn state_at(&self, mut n: EntryNumber) -> Result<State, Unreachable> {
        let mut path = Vec::new();
        loop {
            if let Some(state) = self.checkpoint_at(n) {
                return Ok(path.into_iter().rev().fold(state.clone(), State::after));
            }
            let entry = self.journal.get(n).ok_or(Unreachable)?;
            n = entry.step_back().unwrap_or_else(|| {
                path.push(entry);
                n - 1
            });
        }
    }

    /// The same seed and the journal up to `at`, so the dice go on as they would have.
    pub(crate) fn fork(&self, name: String, at: EntryNumber) -> Result<Self, Unreachable> {
        let mut fork = Self::new(Setup { name, ..self.setup.clone() });
        for n in 1..=at {
            fork.replay(self.journal.get(n).ok_or(Unreachable)?.clone())?;
        }
        Ok(fork)
    }
}
