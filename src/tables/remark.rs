//! What a reader guessed or passed over, which the user is told.

use std::fmt;

use super::error::ReadFault;

#[derive(Clone, Debug)]
pub(super) enum Remark {
    PassedOver { name: Option<String>, reason: Reason },
    Faulty { name: Option<String>, fault: ReadFault },
    Note(String),
    Unrollable(String),
    Wrapped(String),
    BlankRow(String),
    Header(String),
    NoHeader(String),
    Weights(String),
    TwoDice(String),
    Columns,
    DiceFromSpan(String),
    DiceInsteadOf { dice: String, formula: String },
    PastTheDice { dice: String, range: String },
    NoDice(String),
    RollAgain(String),
    Instruction(String),
}

/// Why a list or a table of a page is no random table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Reason {
    Notes,
    Contents,
    StatBlock,
    Figures,
    LookUp,
    Prose,
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Notes => "notes",
            Self::Contents => "a list of contents",
            Self::StatBlock => "a stat block",
            Self::Figures => "prices or figures",
            Self::LookUp => "a table to look things up in",
            Self::Prose => "a list with no dice",
        })
    }
}

impl fmt::Display for Remark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::PassedOver { name: Some(name), reason } => {
                write!(f, "passed over {reason}, in `{name}`")
            }
            Self::PassedOver { name: None, reason } => write!(f, "passed over {reason}"),
            Self::Faulty { name: Some(name), fault } => write!(f, "passed over `{name}`: {fault}"),
            Self::Faulty { name: None, fault } => write!(f, "passed over a table: {fault}"),
            Self::Note(text) => write!(f, "passed over `{text}`, as a note"),
            Self::Unrollable(text) => write!(f, "passed over `{text}`, which no roll gives"),
            Self::Wrapped(text) => write!(f, "`{text}` has no range, so it joins the row above"),
            Self::BlankRow(range) => write!(f, "the row {range} is blank, and reads as `Nothing`"),
            Self::Header(text) => {
                write!(f, "took `{text}` for headings; if it is a row, put headings above it")
            }
            Self::NoHeader(text) => {
                write!(
                    f,
                    "took `{text}` for a row; if it is headings, put a line of `---` below it"
                )
            }
            Self::Weights(heading) => write!(f, "took `{heading}` for how likely each row is"),
            Self::TwoDice(dice) => write!(f, "two rolls pick a row, and are read as one {dice}"),
            Self::RollAgain(ranges) => write!(f, "no result has {ranges}, so those roll again"),
            Self::Instruction(text) => {
                write!(f, "rolls the table's own dice, and not as `{text}` says")
            }
            Self::Columns => write!(f, "each line holds several rows, side by side"),
            Self::DiceFromSpan(dice) => write!(f, "no dice are named, so {dice} is a guess"),
            Self::DiceInsteadOf { dice, formula } => {
                write!(f, "rolls {dice} in place of `{formula}`")
            }
            Self::PastTheDice { dice, range } => {
                write!(f, "{dice} reaches {range} only with a modifier")
            }
            Self::NoDice(name) => {
                write!(f, "`{name}` names no dice, so its rows are equally likely")
            }
        }
    }
}
