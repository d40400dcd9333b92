//! A B/X spell.

use serde::{Deserialize, Serialize};

use super::{Magic, SpellList, is_default};
use crate::names::Name;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Spell {
    pub name: Name,
    pub list: SpellList,
    pub level: u8,
    /// As printed.
    #[serde(default)]
    pub range: String,
    /// As printed.
    #[serde(default)]
    pub duration: String,
    pub about: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub magic: Magic,
    #[serde(default, skip_serializing_if = "is_default")]
    pub reversed: Option<Reversed>,
    /// Only a class that lists it can learn it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub exclusive: bool,
    /// These five are 5e's.
    #[serde(default, skip_serializing_if = "is_default")]
    pub concentration: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub ritual: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub time: Name,
    #[serde(default, skip_serializing_if = "is_default")]
    pub school: Name,
    #[serde(default, skip_serializing_if = "is_default")]
    pub classes: Vec<Name>,
}

impl Spell {
    /// The printed range, where that is a plain number of feet.
    pub fn feet(&self) -> Option<u16> {
        self.range.strip_suffix(['\'', '’'])?.parse().ok()
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Reversed {
    pub name: Name,
    pub about: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub magic: Magic,
}
