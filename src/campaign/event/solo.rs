//! What can happen in the story of a solo game.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::campaign::State;
use crate::campaign::state::Clock;
use crate::names::{Name, fold, keywords};
use crate::rules::oracle::{Answer, Likelihood, Tension};
use crate::rules::throw::Throw;
use crate::tables::{Draw, Table};

keywords! {
    pub(crate) enum Roster {
        Threads = "threads",
        Characters = "characters",
    }
}

/// Whose table an imported one replaced.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Replacement {
    SameFile,
    Another,
    BuiltIn,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) enum SoloEvent {
    /// Each takes the place of any of its name.
    Imported(Vec<Table>),
    /// The tables whose places an import took.
    Replaced(Vec<(Name, Replacement)>),
    /// What an import guessed, and what it passed over.
    Remarked(Vec<String>),
    Drew(Arc<Draw>),
    /// A deck has all its cards again.
    Shuffled(Name),
    Asked {
        question: String,
        likelihood: Likelihood,
        answer: Box<Answer>,
    },
    /// The subject stands for `{}` in the text.
    Twisted {
        draw: Arc<Draw>,
        subject: Option<Name>,
    },
    Scene {
        number: u32,
        title: String,
        throw: Throw,
    },
    Tension(Tension),
    Listed(Roster, Name),
    /// A thread, a character or a clock.
    Closed(Name),
    /// As it now stands.
    Clock(Clock),
}

impl SoloEvent {
    pub(in crate::campaign) fn apply(&self, state: &mut State) {
        let story = &mut state.story;
        match self {
            Self::Imported(tables) => state.keep_tables(tables),
            Self::Drew(draw) => {
                story.decks.record(draw);
                story.last_draw = Some(draw.clone());
            }
            Self::Twisted { draw, .. } => story.decks.record(draw),
            Self::Shuffled(table) => story.decks.shuffle(table),
            Self::Scene { number, title, .. } => {
                story.scene = *number;
                story.title = title.clone();
            }
            Self::Tension(tension) => story.tension = *tension,
            Self::Listed(roster, name) => {
                let list = if *roster == Roster::Threads {
                    &mut story.threads
                } else {
                    &mut story.characters
                };
                list.retain(|listed| listed != name);
                list.push(name.clone());
            }
            Self::Closed(name) => {
                story.threads.retain(|thread| thread != name);
                story.characters.retain(|character| character != name);
                story.clocks.retain(|clock| clock.name != *name);
            }
            Self::Clock(clock) => {
                match story.clocks.iter_mut().find(|old| old.name.is(&clock.name)) {
                    Some(old) => *old = clock.clone(),
                    None => story.clocks.push(clock.clone()),
                }
            }
            Self::Asked { .. } | Self::Replaced(_) | Self::Remarked(_) => {}
        }
    }
}

impl State {
    /// Each takes the place of any of its name.
    pub(super) fn keep_tables(&mut self, tables: &[Table]) {
        if tables.is_empty() {
            return;
        }
        let kept = self.tables.to_mut();
        kept.retain(|old| tables.iter().all(|new| fold(new.name()) != fold(old.name())));
        kept.extend(tables.iter().cloned());
    }
}
