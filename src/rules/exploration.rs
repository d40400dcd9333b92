//! What the rules of travel and delving speak of, in any game.

use serde::{Deserialize, Serialize};

use crate::content::Terrain;

/// The kind of place that the party is in, which is all that the rules ask about it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Environment {
    #[default]
    Town,
    Dungeon(u8),
    Wilderness(Terrain),
}
