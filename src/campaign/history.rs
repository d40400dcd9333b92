//! Undo, redo and the state at any entry, all from stored events and never from the rules.

use std::collections::BTreeMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

use serde::{Deserialize, Serialize};

use super::resolver::Resolved;
use super::state::World;
use super::{Campaign, EntryNumber, Event, Refusal, State};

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
    /// In a save, the large parts that are left out of this state, being as the present one has them.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub unchanged: Vec<Bulk>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Bulk {
    Tables,
    Library,
    Pages,
    Game,
    Sites,
    /// Those that differ are kept.
    Places,
}

impl Bulk {
    const ALL: [Self; 6] =
        [Self::Tables, Self::Library, Self::Pages, Self::Game, Self::Sites, Self::Places];

    /// Says whether there was anything to leave out.
    fn leave_out(self, state: &mut State, present: &State) -> bool {
        fn clear<T: Default + PartialEq>(part: &mut T, present: &T) -> bool {
            let is_shared = part == present && *part != T::default();
            if is_shared {
                *part = T::default();
            }
            is_shared
        }
        match self {
            Self::Tables => clear(&mut state.tables, &present.tables),
            Self::Library => clear(&mut state.library, &present.library),
            Self::Pages => clear(&mut state.book.pages, &present.book.pages),
            Self::Game => clear(&mut state.own_game, &present.own_game),
            Self::Sites => clear(&mut state.world.sites, &present.world.sites),
            Self::Places => {
                let World { places, last_place, .. } = &mut state.world;
                let now = &present.world.places;
                let has_all = now.range(..=*last_place).all(|(id, _)| places.contains_key(id));
                if places.is_empty() || !has_all {
                    return false;
                }
                let changed = places.iter().filter(|&(id, place)| now.get(id) != Some(place));
                *places = changed.map(|(&id, place)| (id, place.clone())).collect();
                true
            }
        }
    }

    fn put_back(self, state: &mut State, present: &State) {
        match self {
            Self::Tables => state.tables = present.tables.clone(),
            Self::Library => state.library = present.library.clone(),
            Self::Pages => state.book.pages = present.book.pages.clone(),
            Self::Game => state.own_game = present.own_game,
            Self::Sites => state.world.sites = present.world.sites.clone(),
            Self::Places => {
                let World { places, last_place, .. } = &mut state.world;
                let now = &present.world.places;
                let changed = std::mem::replace(places, now.clone());
                now.range(last_place.next()..).for_each(|(id, _)| _ = places.remove(id));
                places.extend(changed);
            }
        }
    }
}

impl Checkpoint {
    fn beside(entry: EntryNumber, mut state: State, present: &State) -> Self {
        let mut unchanged = Bulk::ALL.to_vec();
        unchanged.retain(|bulk| bulk.leave_out(&mut state, present));
        Self { entry, state, unchanged }
    }

    pub(super) fn whole(mut self, present: &State) -> Self {
        self.unchanged.drain(..).for_each(|bulk| bulk.put_back(&mut self.state, present));
        self
    }
}

/// States kept along the journal. Looking back adds to them, which changes no answer.
#[derive(Debug)]
pub(crate) struct Checkpoints(Mutex<BTreeMap<EntryNumber, State>>);

impl Clone for Checkpoints {
    fn clone(&self) -> Self {
        Self(Mutex::new(self.kept().clone()))
    }
}

impl Checkpoints {
    pub(super) fn new(beginning: State, stored: Option<Checkpoint>) -> Self {
        let stored = stored.map(|stored| (stored.entry, stored.state));
        Self(Mutex::new(stored.into_iter().chain([(0, beginning)]).collect()))
    }

    fn kept(&self) -> MutexGuard<'_, BTreeMap<EntryNumber, State>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Keeps the state after entry `n`, if no recent one is kept.
    pub(super) fn pass(&self, n: EntryNumber, state: &State) {
        let mut kept = self.kept();
        let latest = kept.range(..=n).next_back().map_or(0, |(&latest, _)| latest);
        if n - latest >= SPACING {
            kept.insert(n, state.clone());
        }
    }
}

impl Campaign {
    /// As the journal's events leave it after entry `n`.
    pub(crate) fn state_at(&self, n: EntryNumber) -> Result<State, Unreachable> {
        self.state_from(&self.checkpoints, n)
    }

    /// The present state, trusting no checkpoint.
    pub(crate) fn state_by_the_journal(&self) -> Result<State, Unreachable> {
        self.state_from(&Checkpoints::new(self.setup.first_state(), None), self.entries())
    }

    fn state_from(
        &self,
        checkpoints: &Checkpoints,
        mut n: EntryNumber,
    ) -> Result<State, Unreachable> {
        let mut path = Vec::new();
        let mut state = loop {
            if let Some(state) = checkpoints.kept().get(&n).cloned() {
                break state;
            }
            let entry = self.journal.get(n).ok_or(Unreachable)?;
            n = entry.step_back().unwrap_or_else(|| {
                path.push(entry);
                n - 1
            });
        };
        for entry in path.into_iter().rev() {
            state = state.after(entry);
            checkpoints.pass(entry.n, &state);
        }
        Ok(state)
    }

    pub(crate) fn checkpoint_at(&self, n: EntryNumber) -> Option<State> {
        self.checkpoints.kept().get(&n).cloned()
    }

    /// Leaves checkpoints all along the journal, so that no later look back has far to replay.
    pub(crate) fn keep_checkpoints(&self) {
        (0..self.entries()).step_by(SPACING as usize).for_each(|n| _ = self.state_at(n));
    }

    /// The checkpoint to store: far enough back to leave room for a run of undos.
    pub(crate) fn checkpoint_to_keep(&self) -> Option<Checkpoint> {
        let entry = self.entries().checked_sub(SPACING).filter(|&entry| entry > 0)?;
        // A tail may not reach that far back, and then the checkpoint that it was opened with still serves.
        let latest = || {
            self.checkpoints
                .kept()
                .range(1..=entry)
                .next_back()
                .map(|(&entry, state)| (entry, state.clone()))
        };
        let (entry, state) =
            self.state_at(entry).map(|state| (entry, state)).ok().or_else(latest)?;
        Some(Checkpoint::beside(entry, state, &self.state))
    }

    pub(super) fn undo(&self) -> Result<Resolved, Refusal> {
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
        Ok(Resolved { state: self.state_at(n - 1)?, events: vec![event], borrowed: Vec::new() })
    }

    pub(super) fn redo(&self) -> Result<Resolved, Refusal> {
        let mut redone_since = 0_u64;
        for n in (1..=self.entries()).rev() {
            match self.journal.get(n).ok_or(Unreachable)?.events.first() {
                Some(Event::Redone { .. }) => redone_since += 1,
                Some(Event::Undone { .. }) if redone_since > 0 => redone_since -= 1,
                Some(&Event::Undone { entry, ref command }) => {
                    let event = Event::Redone { entry, command: command.clone() };
                    return Ok(Resolved {
                        state: self.state_at(entry)?,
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
