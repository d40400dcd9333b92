//! Refusing a command that would make a save too large to open again.

use std::borrow::Cow;
use std::io;

use super::text::SAVE_LIMIT;
use super::{Loaded, format};
use crate::campaign::{EntryNumber, Pending};

/// A generous guess: what a command logs may be saved again in the state and in the checkpoint, with indentation.
const SAVED_PER_LOGGED_BYTE: u64 = 8;

pub(super) struct SaveSize {
    pub limit: u64,
    at_opening: u64,
    /// The journal is measured once, up to this entry, so that a check costs no more as it grows.
    measured_to: EntryNumber,
    journal_bytes: u64,
}

impl SaveSize {
    pub fn new(save: &Loaded, at_opening: u64) -> Self {
        let first = save.campaign.journal().loaded().first();
        Self {
            limit: SAVE_LIMIT.bytes(),
            at_opening,
            measured_to: first.map_or(0, |entry| entry.n - 1),
            journal_bytes: save.unread.as_ref().map_or(0, |range| range.end - range.start),
        }
    }

    /// Whether the save would be within the limit after `steps`, which bring the log to `log_bytes`.
    pub fn fits(&mut self, save: &Loaded, steps: &[Pending], log_bytes: u64) -> io::Result<bool> {
        // Half is left spare, since an undo or a new checkpoint grows a save by more than it logs.
        if self.at_opening + log_bytes * SAVED_PER_LOGGED_BYTE <= self.limit / 2 {
            return Ok(true);
        }
        let loaded = save.campaign.journal().loaded();
        let unmeasured = &loaded[loaded.partition_point(|entry| entry.n <= self.measured_to)..];
        self.journal_bytes += format::journal_lines(unmeasured)?.len() as u64;
        self.measured_to = save.campaign.entries();

        let added = format::journal_lines(steps.iter().map(|step| &step.entry))?;
        let journal_bytes = self.journal_bytes + added.len() as u64;
        let mut campaign = Cow::Borrowed(&save.campaign);
        for step in steps {
            campaign.to_mut().commit(step.clone());
        }
        let head = format::head(save.created, &campaign, journal_bytes)?;
        Ok((head.len() + format::JOURNAL_CLOSES.len()) as u64 + journal_bytes <= self.limit)
    }
}
