//! Commands of pages, notes and sessions.

use crate::campaign::EntryNumber;
use crate::campaign::event::PageFile;
use crate::dice::Expression;
use crate::names::Name;
use crate::rules::oracle::Likelihood;

#[derive(Clone, Debug)]
pub(crate) enum BookAction {
    Add {
        page: Name,
        text: String,
    },
    Replace {
        page: Name,
        text: String,
    },
    Remove(Name),
    TakeIn(Vec<PageFile>),
    Rename {
        from: Name,
        to: Name,
    },
    /// Without a handout, the page is shown whole.
    Reveal {
        page: Name,
        handout: Option<String>,
    },
    /// The last result of a table, under this name or else its own.
    Keep(Option<Name>),
    Session(String),
    Write(Vec<Phrase>),
    Reword {
        entry: EntryNumber,
        text: String,
    },
}

/// A part of some prose.
#[derive(Clone, Debug)]
pub(crate) enum Phrase {
    Words(String),
    Dice(Expression),
    Table(Name),
    Question(Likelihood, String),
}
