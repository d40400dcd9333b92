//! Undo, redo and the state at any entry, all from stored events and never from the rules.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::play::Played;
use super::{Campaign, Entry, EntryNumber, Event, Refusal, State};

/// Entries between checkpoints, and so about the most that one step back replays.
const SPACING: EntryNumber = 128;

/// The answer lies in a part of the journal that is not loaded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Unreachable;

/// The state after an entry. A save keeps one, so that undo needs only the journal's tail.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Checkpoint {
    pub entry: EntryNumber,
    pub state: State,
}

#[derive(Clone, Debug)]
pub(crate) struct Checkpoints(BTreeMap<EntryNumber, State>);

impl Checkpoints {
    pub(super) fn new(beginning: State, stored: Option<Checkpoint>) -> Self {
        Self(
            stored
                .map(|stored| (stored.entry, stored.state))
                .into_iter()
                .chain([(0, beginning)])
                .collect(),
        )
    }

    /// Keeps the state after `entry`, if no recent one is kept.
    pub(super) fn pass(&mut self, entry: &Entry, state: &State) {
        let latest = self.0.range(..=entry.n).next_back().map_or(0, |(&n, _)| n);
        if entry.n - latest >= SPACING {
            self.0.insert(entry.n, state.clone());
        }
    }
}

impl Campaign {
    pub(crate) fn state_after(&mut self, mut n: EntryNumber) -> Result<State, Unreachable> {
        let mut path = Vec::new();
        let mut state = loop {
            if let Some(state) = self.checkpoints.0.get(&n) {
                break state.clone();
            }
            let entry = self.journal.get(n).ok_or(Unreachable)?;
            n = entry.step_back().unwrap_or_else(|| {
                path.push(entry);
                n - 1
            });
        };
        for entry in path.into_iter().rev() {
            state = state.after(entry);
            self.checkpoints.pass(entry, &state);
        }
        Ok(state)
    }

    pub(crate) fn checkpoint_at(&self, n: EntryNumber) -> Option<&State> {
        self.checkpoints.0.get(&n)
    }

    /// The checkpoint to store: far enough back to leave room for a run of undos.
    pub(crate) fn checkpoint_to_keep(&mut self) -> Option<Checkpoint> {
        let latest_wanted = self.entries().checked_sub(SPACING)?;
        // A process that plays one command and ends never lives long enough to pass a checkpoint by itself.
        _ = self.state_after(latest_wanted);
        let (&entry, state) =
            self.checkpoints.0.range(..=latest_wanted).next_back().filter(|(n, _)| **n > 0)?;
        Some(Checkpoint { entry, state: state.clone() })
    }

    pub(super) fn undo(&mut self) -> Result<Played, Refusal> {
        let mut n = self.entries();
        let entry = loop {
            if n == 0 {
                return Err(Refusal::NothingToUndo);
            }
            let entry = self.journal.get(n).ok_or(Unreachable)?;
            match entry.step_back() {
                Some(earlier) => n = earlier,
                None => break entry,
            }
        };
        let event = Event::Undone { entry: n, command: entry.command.clone() };
        Ok(Played { state: self.state_after(n - 1)?, events: vec![event], borrowed: Vec::new() })
    }

    pub(super) fn redo(&mut self) -> Result<Played, Refusal> {
        let mut redone_since = 0_u64;
        for n in (1..=self.entries()).rev() {
            match self.journal.get(n).ok_or(Unreachable)?.events.first() {
                Some(Event::Redone { .. }) => redone_since += 1,
                Some(Event::Undone { .. }) if redone_since > 0 => redone_since -= 1,
                Some(&Event::Undone { entry, ref command }) => {
                    let event = Event::Redone { entry, command: command.clone() };
                    return Ok(Played {
                        state: self.state_after(entry)?,
                        events: vec![event],
                        borrowed: Vec::new(),
                    });
                }
                _ => break,
            }
        }
        Err(Refusal::NothingToRedo)
    }
}
