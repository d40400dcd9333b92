//! Format 1's entries and its whole document. Ids come from walking the journal, in the order that creatures came.

use jiff::Timestamp;
use serde::Deserialize;

use super::content::Listing;
use super::event::Event;
use super::rules::Transcript;
use super::state::{Links, State};
use super::upgrade::Upgrade;
use crate::campaign::event::{FightEvent, PartyEvent};
use crate::campaign::state::Positions;
use crate::campaign::{self as today, Campaign, Names, Pending, Revision, Setup};
use crate::names::fold;
use crate::random::{Engine, Seed};
use crate::rules::{Ruleset, System};
use crate::store::format;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(in crate::store) struct Document {
    format: u32,
    name: String,
    system: System,
    seed: Seed,
    engine: Engine,
    created: Timestamp,
    #[serde(default)]
    rules_locked: bool,
    starting_ruleset: Ruleset,
    state: State,
    #[serde(default)]
    checkpoint: Option<Checkpoint>,
    entries: u64,
    #[serde(default)]
    journal_bytes: u64,
    journal: Vec<Entry>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Checkpoint {
    entry: u64,
    state: State,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(in crate::store) struct Entry {
    pub n: u64,
    pub time: Timestamp,
    pub command: String,
    #[serde(default)]
    forced: bool,
    #[serde(default)]
    secret: bool,
    #[serde(default)]
    streams: Positions,
    events: Vec<Event>,
    #[serde(default)]
    borrowed: Vec<Listing>,
}

impl Entry {
    /// `before` is the state that it was played on. For an undo or a redo, the state returned is only that again.
    pub fn upgrade(self, before: &today::State) -> Pending {
        let mut transcript = Transcript { state: before.clone(), events: Vec::new() };
        for event in self.events {
            transcript.add(event.upgrade(&transcript.state));
        }
        let Transcript { mut state, events } = transcript;
        state.streams.take_in(&self.streams);
        let names = Names::within(&events, [before, &state]);
        // Format 1 did not record whom a line picked out, so this counts those whose whole name is in it.
        let line = format!(" {} ", fold(&self.command).replace([',', '"', '='], " "));
        let named = names.iter().filter(|(_, name)| line.contains(&format!(" {} ", fold(name))));
        let entry = today::Entry {
            n: self.n,
            time: self.time,
            rules: Revision::FIRST,
            command: self.command,
            forced: self.forced,
            fix: None,
            secret: self.secret,
            streams: self.streams,
            named: named.map(|&(id, _)| id).collect(),
            names,
            events: events.into(),
            borrowed: self.borrowed.into_iter().map(|listing| listing.upgrade(before)).collect(),
        };
        Pending { entry, state }
    }
}

/// Whether a name that was in use may mean someone else, or nobody, after it.
fn frees_a_name(event: &today::Event, before: &today::State) -> bool {
    let mut employers =
        before.party.iter().filter_map(|member| before.creature(member.retainer()?.employer?));
    matches!(event, today::Event::Party(PartyEvent::Retired(_) | PartyEvent::Renamed { .. }))
        || matches!(event, today::Event::Fight(FightEvent::Ended { .. }))
            && employers.any(|employer| employer.monster().is_some())
}

impl Document {
    pub fn upgrade(self) -> format::Document {
        let Self { system, seed, engine, rules_locked, starting_ruleset, .. } = self;
        let mut campaign = Campaign::new(Setup {
            own_game: None,
            name: self.name.clone(),
            system,
            seed,
            engine,
            ruleset: starting_ruleset,
            rules_locked,
        });
        let mut links = Links::Stored;
        // The caller refuses a journal that is misnumbered, and needs only the numbers to say so.
        let mut misnumbered = Vec::new();
        for entry in self.journal {
            let mut step = entry.upgrade(campaign.state());
            if step.entry.n != campaign.entries() + 1 || !misnumbered.is_empty() {
                misnumbered.push(step.entry);
                continue;
            }
            if step.entry.events.iter().any(|event| frees_a_name(event, campaign.state())) {
                links = Links::Journal;
            }
            if let Some(Ok(earlier)) = step.entry.step_back().map(|n| campaign.state_at(n)) {
                step.state = earlier;
            }
            campaign.commit(step);
        }
        let checkpoint = self.checkpoint.and_then(|Checkpoint { entry, state }| {
            Some(today::Checkpoint {
                unchanged: Vec::new(),
                entry,
                state: state.with_ids_of(&campaign.state_at(entry).ok()?, links),
            })
        });
        let state = self.state.with_ids_of(campaign.state(), links);
        let mut journal = campaign.into_entries();
        journal.append(&mut misnumbered);
        format::Document {
            starting_game: None,
            format: self.format,
            name: self.name,
            system,
            seed,
            engine,
            created: self.created,
            rules_locked,
            starting_ruleset,
            state,
            checkpoint,
            entries: self.entries,
            body_bytes: self.journal_bytes,
            contents: Vec::new(),
            journal,
        }
    }
}
