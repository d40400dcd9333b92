//! What happened, as facts. These names are part of the save format.

use serde::{Deserialize, Serialize};

use super::EntryNumber;
use super::party::PartyEvent;
use crate::dice::{Definition, Roll};
use crate::rules::{Flag, Setting};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) enum Event {
    Undone {
        entry: EntryNumber,
        command: String,
    },
    Redone {
        entry: EntryNumber,
        command: String,
    },
    Rolled(Roll),
    Noted(String),
    RuleSet {
        flag: Flag,
        from: Setting,
        to: Setting,
    },
    Defined(Definition),
    Undefined(String),
    /// Typed faces that no die needed.
    SpareFaces(Vec<i64>),
    Party(PartyEvent),
}
