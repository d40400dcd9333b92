//! What a line can ask for.

use crate::campaign::{Command, EntryNumber};
use crate::names::Name;
use crate::narration::markup::Line;
use crate::reports::export::Export;
use crate::reports::inquiry::Inquiry;
use crate::reports::report::Report;

/// Past this many later commands, a correction is better made by hand.
pub(super) const MOST_LATER: usize = 50;

pub(crate) struct Fix {
    pub entry: EntryNumber,
    /// `None` strikes the entry out.
    pub line: Option<String>,
    /// Whether the mended line is to be kept from the players.
    pub secret: bool,
    pub forced: bool,
}

#[expect(clippy::large_enum_variant, reason = "one lives at a time, on the stack")]
pub(crate) enum Request {
    Play(Command),
    Fix(Fix),
    Query(Query),
}

/// What only a front end can do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ScreenRequest {
    Help,
    Quit,
    Suspend,
    Campaigns,
    CharacterForm,
}

/// A line that makes no journal entry.
#[derive(Clone, Debug)]
pub(crate) enum Query {
    Answer {
        title: String,
        lines: Vec<Line>,
    },
    /// Only a front end with someone at the table gets it unanswered.
    Inquiry(Inquiry),
    /// A line for the user to mend and play.
    Draft(String),
    Screen(ScreenRequest),
    /// It is answered once the whole journal is at hand.
    Report(Report),
    /// Text for the user to change. What they leave is played after `start`.
    Compose {
        title: String,
        start: String,
        text: String,
    },
    /// The line can be played once this file is in the campaign's inbox.
    NeedsFile(FileKind, String),
    /// The rules in force are to be kept under this name.
    KeepPreset(Name),
    /// To be written to this file or folder, or else beside the save.
    Export(Export, Option<String>),
    /// The line can be read once the whole journal is at hand.
    NeedsJournal,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum FileKind {
    Tables,
    Adventure,
    Pages,
    Calendar,
    Game,
}
