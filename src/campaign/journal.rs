//! The record of every accepted command. It only grows: an undo is an entry too.

use std::collections::HashSet;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::fight::FightEvent;
use super::party::PartyEvent;
use super::positions::Positions;
use super::{Command, Event};
use crate::content::{Listing, is_default};

/// Entries count from 1. Entry 0 stands for the campaign's beginning.
pub(crate) type EntryNumber = u64;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Entry {
    pub n: EntryNumber,
    pub time: Timestamp,
    pub command: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub forced: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub secret: bool,
    /// Where it left each stream that it drew from.
    #[serde(default, skip_serializing_if = "is_default")]
    pub streams: Positions,
    pub events: Box<[Event]>,
    /// What it took from the user's packs, so that it replays without them.
    #[serde(default, skip_serializing_if = "is_default")]
    pub borrowed: Box<[Listing]>,
}

impl Entry {
    pub(super) fn new(
        n: EntryNumber,
        time: Timestamp,
        command: &Command,
        events: Vec<Event>,
    ) -> Self {
        let time = Timestamp::from_second(time.as_second()).unwrap_or(time);
        let Command { forced, secret, .. } = *command;
        Self {
            n,
            time,
            command: command.text.clone(),
            forced,
            secret,
            streams: Positions::default(),
            events: events.into(),
            borrowed: Box::default(),
        }
    }

    /// Whether any of its attacks hit; failing attacks, whether all its checks passed.
    pub fn success(&self) -> Option<bool> {
        let hit = |event: &Event| {
            if let Event::Fight(FightEvent::Attacked { check, .. }) = event {
                Some(check.as_ref().is_none_or(|check| check.success))
            } else {
                None
            }
        };
        let passed = |event: &Event| match event {
            Event::Party(PartyEvent::Tested { check, .. }) => Some(check.success),
            Event::Fight(FightEvent::Morale { holds, .. }) => Some(*holds),
            _ => None,
        };
        self.events
            .iter()
            .filter_map(hit)
            .max()
            .or_else(|| self.events.iter().filter_map(passed).min())
    }

    /// For an undo or a redo, the earlier entry after which the state was as it is after this one.
    pub fn step_back(&self) -> Option<EntryNumber> {
        let earlier = match self.events.first()? {
            Event::Undone { entry, .. } => entry.saturating_sub(1),
            Event::Redone { entry, .. } => *entry,
            _ => return None,
        };
        // A number edited by hand must not send a walk through the journal round in circles.
        Some(earlier.min(self.n.saturating_sub(1)))
    }
}

/// All the entries, or only the latest where a long save was opened in haste.
#[derive(Clone, Debug, Default)]
pub(crate) struct Journal {
    entries: Vec<Entry>,
    undone: HashSet<EntryNumber>,
}

impl Journal {
    /// The entries must be numbered consecutively.
    pub fn new(entries: Vec<Entry>) -> Self {
        let mut undone = HashSet::new();
        entries.iter().for_each(|entry| track_undone(&mut undone, entry));
        Self { entries, undone }
    }

    pub fn loaded(&self) -> &[Entry] {
        &self.entries
    }

    pub fn is_whole(&self) -> bool {
        self.entries.first().is_none_or(|first| first.n <= 1)
    }

    pub fn last_number(&self) -> EntryNumber {
        self.entries.last().map_or(0, |last| last.n)
    }

    pub fn get(&self, n: EntryNumber) -> Option<&Entry> {
        self.entries.get(usize::try_from(n.checked_sub(self.entries.first()?.n)?).ok()?)
    }

    pub fn is_undone(&self, n: EntryNumber) -> bool {
        self.undone.contains(&n)
    }

    /// The entries that count: neither undone, nor an undo or a redo themselves.
    pub fn standing(&self) -> impl DoubleEndedIterator<Item = &Entry> {
        self.entries.iter().filter(|entry| self.stands(entry))
    }

    pub fn stands(&self, entry: &Entry) -> bool {
        entry.step_back().is_none() && !self.is_undone(entry.n)
    }

    pub(super) fn into_entries(self) -> Vec<Entry> {
        self.entries
    }

    pub(super) fn push(&mut self, entry: Entry) {
        track_undone(&mut self.undone, &entry);
        self.entries.push(entry);
    }

    pub(super) fn prepend(&mut self, mut earlier: Vec<Entry>) {
        earlier.append(&mut self.entries);
        *self = Self::new(earlier);
    }
}

fn track_undone(undone: &mut HashSet<EntryNumber>, entry: &Entry) {
    match entry.events.first() {
        Some(Event::Undone { entry, .. }) => _ = undone.insert(*entry),
        Some(Event::Redone { entry, .. }) => _ = undone.remove(entry),
        _ => {}
    }
}
