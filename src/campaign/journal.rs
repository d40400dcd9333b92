//! The record of every accepted command. It only grows: an undo is an entry too.

use std::borrow::Cow;
use std::collections::HashSet;
use std::num::NonZeroU64;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::event::{BookEvent, PartyEvent};
use super::state::Positions;
use super::{Command, Event, State};
use crate::campaign::{Names, Revision};
use crate::content::{Listing, is_default};
use crate::rules::creature::CreatureId;

/// Entries count from 1. Entry 0 stands for the campaign's beginning.
pub(crate) type EntryNumber = u64;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Entry {
    pub n: EntryNumber,
    pub time: Timestamp,
    pub rules: Revision,
    pub command: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub forced: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub secret: bool,
    /// The entry that was mended, if a `fix` made this one.
    #[serde(default, skip_serializing_if = "is_default")]
    pub fix: Option<NonZeroU64>,
    /// Where it left each stream that it drew from.
    #[serde(default, skip_serializing_if = "is_default")]
    pub streams: Positions,
    #[serde(default, skip_serializing_if = "is_default")]
    pub names: Names,
    /// Those whom the command picked out, rather than took in with `all` or `foes`. Naming a hidden creature in the open reveals it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub named: Box<[CreatureId]>,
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
            rules: Revision::CURRENT,
            command: command.text.clone(),
            names: Names::default(),
            named: command.named.as_slice().into(),
            forced,
            fix: None,
            secret,
            streams: Positions::default(),
            events: events.into(),
            borrowed: Box::default(),
        }
    }

    /// Whether any of its attacks hit; failing attacks, whether all its checks passed.
    pub fn success(&self) -> Option<bool> {
        let (attacks, checks): (Vec<_>, Vec<_>) = self
            .events
            .iter()
            .filter_map(Event::verdict)
            .partition(|verdict| verdict.target.is_some());
        let any_hit = attacks.iter().map(|attack| attack.success).max();
        any_hit.or(checks.iter().map(|check| check.success).min())
    }

    /// The names of those who act or are acted on, with repeats. One who is renamed has both names.
    pub fn participants(&self) -> impl Iterator<Item = &str> {
        self.events.iter().flat_map(|event| {
            let new_name = if let Event::Party(PartyEvent::Renamed { to, .. }) = event {
                Some(&**to)
            } else {
                None
            };
            event.mentions().participants.into_iter().map(|who| self.names.of(who)).chain(new_name)
        })
    }

    /// The note that it edits.
    pub fn reworded(&self) -> Option<EntryNumber> {
        let Event::Book(BookEvent::Reworded { entry, .. }) = self.events.first()? else {
            return None;
        };
        Some(*entry)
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

    /// Of those that are loaded.
    pub fn after(&self, n: EntryNumber) -> &[Entry] {
        &self.entries[self.entries.partition_point(|entry| entry.n <= n)..]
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

    /// The entry that stands for one which a `fix` undid and played again.
    pub fn played_again(&self, entry: &Entry) -> Option<&Entry> {
        let mut later = self.after(entry.n).iter().filter(|it| it.fix.is_some() && self.stands(it));
        later.find(|it| it.command == entry.command).filter(|_| self.is_undone(entry.n))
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

impl State {
    /// With any later edit of its note.
    pub fn as_edited<'e>(&self, entry: &'e Entry) -> Cow<'e, Entry> {
        let mut entry = Cow::Borrowed(entry);
        if let Some(text) = self.book.reworded.get(&entry.n) {
            entry.to_mut().events.iter_mut().for_each(|event| event.reword(text));
        }
        entry
    }

    pub fn after(mut self, entry: &Entry) -> Self {
        entry.events.iter().for_each(|event| self.apply(event));
        self.streams.take_in(&entry.streams);
        self
    }
}
