//! A campaign: its state, the commands that change it, and the journal of what they did.
//!
//! ```text
//! Command -> decide(state, command, dice) -> Events -> State::apply -> State
//! ```
//!
//! Deciding holds the rules and draws the dice. Applying holds neither, so a journal reads the same under any later
//! rules. [`language::run`](crate::engine::run) plays a typed line on a [`Campaign`].

/// Implements `From` for each of these variants, so that a part can be given where the whole enum is wanted.
macro_rules! from_parts {
    ($whole:ident: $($variant:ident($part:ty)),+) => {$(
        impl From<$part> for $whole {
            #[inline]
            fn from(part: $part) -> Self {
                Self::$variant(part)
            }
        }
    )+};
}

pub(crate) mod action;
pub(crate) mod event;
pub(crate) mod forecast;
mod history;
mod journal;
mod names;
pub(crate) mod players;
mod refusal;
mod rehearsal;
mod resolver;
mod revision;
pub(crate) mod state;
pub(crate) mod tally;

use std::sync::Arc;

use jiff::Timestamp;

use crate::campaign::resolver::{OpenStreams, Resolved, Resolver};
use crate::content::adventure::Adventure;
use crate::content::{Library, Listing};
use crate::import::Lore;
use crate::random::{Engine, Seed};
use crate::rules::own::OwnGame;
use crate::rules::{Game, Ruleset, System};
use crate::tables::Reading;

pub(crate) use action::{Action, Amount, Asks, Command, RollRequest};
pub(crate) use event::Event;
pub(crate) use history::{Checkpoint, Checkpoints, Unreachable};
pub(crate) use journal::{Entry, EntryNumber, Journal};
pub(crate) use names::Names;
pub(crate) use refusal::{Question, Refusal, Violation};
pub(crate) use rehearsal::{Chance, Rehearsal};
pub(crate) use revision::Revision;
pub(crate) use state::State;

/// What is settled when a campaign begins.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Setup {
    /// Its title.
    pub name: String,
    /// The game played.
    pub system: System,
    /// The master seed.
    pub seed: Seed,
    /// The generator behind its streams.
    pub engine: Engine,
    /// The rules that it starts with.
    pub ruleset: Ruleset,
    /// Whether those rules are kept for good.
    pub rules_locked: bool,
    /// With [`System::Own`], the file that it starts with.
    pub(crate) own_game: Option<OwnGame>,
}

impl Setup {
    /// A B/X campaign under the default rules.
    pub fn new(name: impl Into<String>, seed: Seed) -> Self {
        let (system, engine, ruleset) = Default::default();
        Self {
            name: name.into(),
            system,
            seed,
            engine,
            ruleset,
            rules_locked: false,
            own_game: None,
        }
    }

    pub(crate) fn playing(self, game: OwnGame) -> Self {
        Self { system: System::Own, own_game: Some(game), ..self }
    }

    pub(crate) fn first_state(&self) -> State {
        State { own_game: self.own_game, ..State::new(self.ruleset) }
    }
}

/// A game in progress, with everything that has happened in it.
#[derive(Clone, Debug)]
pub struct Campaign {
    setup: Setup,
    state: State,
    journal: Journal,
    checkpoints: Checkpoints,
    streams: OpenStreams,
    /// The entries of the user's packs, which are not saved with it.
    packs: Arc<[Listing]>,
    inbox: Option<Inbox>,
}

/// What a front end has read from the user's files, for the next command that asks for it.
#[derive(Clone, Debug)]
pub(crate) enum Inbox {
    Tables(Reading),
    Adventure(Arc<Adventure>),
    Calendar(Arc<crate::content::calendar::Calendar>),
    Pages(Vec<event::PageFile>),
    Game(OwnGame),
}

/// A command that was accepted but is not yet part of the campaign.
#[derive(Clone)]
pub(crate) struct Pending {
    pub entry: Entry,
    pub state: State,
}

impl Campaign {
    /// A campaign in which nothing has happened.
    pub fn new(setup: Setup) -> Self {
        let state = setup.first_state();
        Self::resume(setup, state, Journal::default(), None)
    }

    pub(crate) fn resume(
        setup: Setup,
        state: State,
        journal: Journal,
        checkpoint: Option<Checkpoint>,
    ) -> Self {
        let checkpoints =
            Checkpoints::new(setup.first_state(), checkpoint.map(|it| it.whole(&state)));
        Self {
            streams: OpenStreams::new(setup.seed, setup.engine),
            setup,
            state,
            journal,
            checkpoints,
            packs: Arc::default(),
            inbox: None,
        }
    }

    /// How it began.
    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// The rules now in force.
    pub fn ruleset(&self) -> Ruleset {
        self.state.ruleset
    }

    /// How many entries its journal has, undone ones and the undos included.
    pub fn entries(&self) -> u64 {
        self.journal.last_number()
    }

    pub(crate) fn game(&self) -> &'static dyn Game {
        self.state.game(self.setup.system)
    }

    pub(crate) fn state(&self) -> &State {
        &self.state
    }

    pub(crate) fn journal(&self) -> &Journal {
        &self.journal
    }

    pub(crate) fn library(&self) -> Library {
        self.game().library_with(self.packs.clone(), self.state.library.clone())
    }

    pub(crate) fn lore(&self) -> Lore<'_> {
        Lore { edition: self.game().stat_blocks().unwrap_or_default(), kept: &self.state.library }
    }

    pub(crate) fn inbox(&self) -> Option<&Inbox> {
        self.inbox.as_ref()
    }

    pub(crate) fn set_inbox(&mut self, inbox: Option<Inbox>) {
        self.inbox = inbox;
    }

    pub(crate) fn packs(&self) -> Arc<[Listing]> {
        self.packs.clone()
    }

    pub(crate) fn use_packs(&mut self, packs: Arc<[Listing]>) {
        self.packs = packs;
    }

    /// Works out what `command` would do. Nothing changes until the result is committed.
    pub(crate) fn decide(
        &mut self,
        command: &Command,
        time: Timestamp,
    ) -> Result<Pending, Refusal> {
        let Resolved { state, events, borrowed } = match command.action {
            Action::Undo => self.undo()?,
            Action::Redo => self.redo()?,
            _ => self.resolve(command)?,
        };
        let names = Names::within(&events, [&self.state, &state]);
        let mut entry = Entry {
            borrowed: borrowed.into(),
            names,
            ..Entry::new(self.entries() + 1, time, command, events)
        };
        if entry.step_back().is_none() {
            entry.streams = state.streams.moved_since(&self.state.streams);
        }
        Ok(Pending { entry, state })
    }

    fn resolve(&mut self, command: &Command) -> Result<Resolved, Refusal> {
        let mut attempt = |command: &Command| {
            Resolver::new(
                &self.setup,
                self.state.clone(),
                &mut self.streams,
                command.library.clone(),
            )
            .decide(command)
        };
        let uses_all =
            |resolved: &Resolved| !matches!(resolved.events.last(), Some(Event::SpareFaces(_)));
        let plain = attempt(command);
        let fits = plain
            .as_ref()
            .map_or_else(|refusal| matches!(refusal, Refusal::NeedsFace(_)), uses_all);
        match command.faces.as_percentile_dice().filter(|_| !fits) {
            Some(faces) => attempt(&Command { faces, ..command.clone() }).or(plain),
            None => plain,
        }
    }

    pub(crate) fn commit(&mut self, pending: Pending) {
        self.state = pending.state;
        self.checkpoints.pass(pending.entry.n, &self.state);
        self.journal.push(pending.entry);
    }

    /// Takes in an entry that was decided earlier, as found in the side log.
    pub(crate) fn replay(&mut self, entry: Entry) -> Result<(), Unreachable> {
        let state = match entry.step_back() {
            Some(earlier) => self.state_at(earlier)?,
            None => self.state.clone().after(&entry),
        };
        self.commit(Pending { entry, state });
        Ok(())
    }

    pub(crate) fn into_entries(self) -> Vec<Entry> {
        self.journal.into_entries()
    }

    /// The same seed and the journal up to `at`, so the dice go on as they would have.
    pub(crate) fn fork(&self, name: String, at: EntryNumber) -> Result<Self, Unreachable> {
        let mut fork = Self::new(Setup { name, ..self.setup.clone() });
        for n in 1..=at {
            fork.replay(self.journal.get(n).ok_or(Unreachable)?.clone())?;
        }
        Ok(fork)
    }

    /// Puts the rest of the journal before the tail that the campaign was opened with.
    pub(crate) fn complete_journal(&mut self, earlier: Vec<Entry>) {
        self.journal.prepend(earlier);
        self.keep_checkpoints();
    }
}
