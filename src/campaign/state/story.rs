//! The story of a solo game.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::content::is_default;
use crate::names::Name;
use crate::rules::oracle::Tension;
use crate::tables::{Decks, Draw};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Story {
    pub tension: Tension,
    /// 0 before the first.
    pub scene: u32,
    #[serde(skip_serializing_if = "is_default")]
    pub title: String,
    #[serde(skip_serializing_if = "is_default")]
    pub threads: Vec<Name>,
    #[serde(skip_serializing_if = "is_default")]
    pub characters: Vec<Name>,
    #[serde(skip_serializing_if = "is_default")]
    pub clocks: Vec<Clock>,
    /// Kept so that a part of it can be rolled again.
    #[serde(skip_serializing_if = "is_default")]
    pub last_draw: Option<Arc<Draw>>,
    #[serde(skip_serializing_if = "is_default")]
    pub decks: Decks,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Clock {
    pub name: Name,
    pub filled: u8,
    pub segments: u8,
}
