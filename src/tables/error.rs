//! Why a table is refused, in the reading or in the rolling.

use crate::dice::{self, with_commas};
use crate::random::DrawError;

/// The text holds no sound table. Its message names the line, the cause and the mend.
///
/// ```
/// let error = hireling::tables::read("d10 Door\n1-4 Oak\n6-10 Iron", "Doors").unwrap_err();
/// assert_eq!(error.line(), 3);
/// assert_eq!(error.to_string(), "line 3: a gap: no row covers 5; add a row or widen a range");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {fault}")]
pub struct ReadError {
    line: usize,
    pub(super) fault: ReadFault,
}

impl ReadError {
    /// The line at fault, from 1.
    pub fn line(&self) -> usize {
        self.line
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum ReadFault {
    #[error("no table found; write one row a line, as in `1-3 Rats`, or a Markdown table or list")]
    NoTable,
    #[error(
        "no random table found: {0}; if one is meant, name its dice above it, as in `d6 Omens`"
    )]
    NoRandomTable(String),
    #[error(
        "{0}; a table in JSON is like Foundry's: `{{\"name\": \"Door\", \"results\": [{{\"range\": [1, 3], \"text\": \"Oak\"}}]}}`"
    )]
    Json(String),
    #[error("a NUL character shows that this is not plain text; save it as CSV, Markdown or text")]
    NotText,
    #[error("the text is too large: the limit is 16 MiB; split it into several files")]
    TooLarge,
    #[error("the table has no rows; add some, as in `1-3 Rats`")]
    NoRows,
    #[error("a gap: no row covers {0}; add a row or widen a range")]
    Gap(String),
    #[error("a gap: {dice} can roll {missing}, which no row covers; add a row or correct the die")]
    Uncovered { dice: String, missing: String },
    #[error(
        "an overlap: {shared} is also in the row {other}; narrow one of them, \
         or if this line is wrapped, join it to the one above"
    )]
    Overlap { shared: String, other: String },
    #[error("{dice} cannot roll {range}; correct the range or the die")]
    Unrollable { dice: String, range: String },
    #[error("the range from {min} to {max} runs backwards; put the lower number first")]
    Backwards { min: i64, max: i64 },
    #[error(
        "`{0}` is a date, probably a range that a spreadsheet changed; \
         format the column as text and type the ranges again, as in `1-3`"
    )]
    Date(String),
    #[error("`{0}` is not a range; write it like `4`, `1-3`, `4 or less` or `10+`")]
    NotARange(String),
    #[error("`{0}` is not a weight; give a whole number, 1 or more")]
    NotAWeight(String),
    #[error("this row has no range; give it one, or join it to the row above")]
    NoRange,
    #[error("the row {0} has no text; give it some, if only `Nothing`")]
    NoText(String),
    #[error(
        "cannot tell which dice give {0}; name them in a header, as in `2d6 Result`, \
         or if these numbers are not rolls, begin each line with `- `"
    )]
    UnknownDice(String),
    #[error(
        "`{0}` is not a table's dice; write them like `d20`, `2d6`, `d12+d8` or `d66`, twelve at most"
    )]
    NotDice(String),
    #[error(
        "{dice} needs {needed} rows, and the list has {found}; give each row a range, or correct the die"
    )]
    WrongCount { dice: String, needed: u64, found: usize },
    #[error(
        "this row has {found} cells, and the header {wanted}; add a heading, \
         or keep the text in one cell with quotes (CSV) or `\\|` (Markdown)"
    )]
    TooManyCells { found: usize, wanted: usize },
    #[error("a quote opens here and never closes; close it, and double any quote inside the text")]
    OpenQuote,
    #[error("too many {what}: the limit is {}; shorten or split the table", with_commas(*most as u64))]
    Limit { what: &'static str, most: usize },
    #[error("{}", endless(.0))]
    Loop(Vec<String>),
    #[error(
        "{0}; a table in RON is like `(name: \"Door\", rows: [(\"1-3\", \"Oak\"), (\"4\", \"Iron\")])`"
    )]
    Ron(String),
}

impl ReadFault {
    pub fn at(self, line: usize) -> ReadError {
        ReadError { line, fault: self }
    }
}

/// Enough of a user's text to recognise it by.
pub(super) fn excerpt(text: &str) -> String {
    match text.char_indices().nth(40) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

fn endless(names: &[String]) -> String {
    let shown = match names {
        [first @ .., last] if first.len() > 8 => format!("{} → … → {last}", first[..8].join(" → ")),
        _ => names.join(" → "),
    };
    format!("a loop: {shown}; give one of these tables a row that does not lead back")
}

/// The roll could not be finished. Its message names the cause and the mend.
///
/// Faces drawn before the refusal are spent: roll on a copy of a source that must not change.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(transparent)]
pub struct RollError(Box<Fault>);

impl RollError {
    /// Why the source gave no face, if that is the cause.
    pub fn draw_error(&self) -> Option<&DrawError> {
        match &*self.0 {
            Fault::Draw(error) => Some(error),
            _ => None,
        }
    }

    /// The name of the deck that ran out, if that is the cause.
    pub(crate) fn empty_deck(&self) -> Option<&str> {
        match &*self.0 {
            Fault::EmptyDeck(name) => Some(name),
            _ => None,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum Fault {
    #[error(transparent)]
    Draw(DrawError),
    #[error("cannot roll `{written}`: {cause}")]
    Dice { written: String, cause: String },
    #[error(
        "`{table}` calls for [[{link}]], which is not here; import that note too, or the whole folder"
    )]
    UnknownLink { table: String, link: String },
    #[error("the deck `{0}` has no cards left; `shuffle {0}` puts them back")]
    EmptyDeck(String),
    #[error("a modifier means nothing to the deck `{0}`; draw without one")]
    ModifiedDeck(String),
    #[error("the table `{0}` is no longer here; import it again")]
    MissingTable(String),
    #[error("`{table}` has no column `{column}`{mend}")]
    UnknownColumn { table: String, column: String, mend: String },
    #[error("this result has no such part: it has {0} to reroll")]
    NoSuchPart(usize),
    #[error("{}", endless(.0))]
    Loop(Vec<String>),
    #[error("tables are nested too deep at `{0}`: the limit is 32; let fewer call on one another")]
    TooDeep(String),
    #[error("too many draws: the limit is 10,000 for one result; call on fewer tables and dice")]
    TooManyDraws,
    #[error("too much text: the limit is 65,536 characters for one result; call on fewer tables")]
    TooMuchText,
}

impl Fault {
    pub fn of_dice(written: &str, error: &dice::RollError) -> Self {
        match error.draw_error() {
            Some(error) => Self::Draw(error.clone()),
            None => Self::Dice { written: excerpt(written), cause: error.to_string() },
        }
    }
}

impl From<Fault> for RollError {
    fn from(fault: Fault) -> Self {
        Self(Box::new(fault))
    }
}
