//! Editions of the rules, so that a correction never rewrites a game that was played before it.

use serde::{Deserialize, Serialize};

/// Which edition of the rules decided an entry.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct Revision(u32);

/// For each revision after the first, the verbs that may come out differently from the one before.
///
/// A change to any result needs its verbs here: in a new row if the last one has been released.
const CHANGED_VERBS: &[&[&str]] = &[
    // 2: someone who takes a retired character's name no longer takes their turn, retainers and thrown weapons.
    &[
        "next",
        "foes",
        "end",
        "return",
        "wages",
        "retainer",
        "hire",
        "set",
        // A wandering result brings every group, wherever time passes or monsters are met.
        "turn",
        "day",
        "rest",
        "door",
        "listen",
        "search",
        "trap",
        "travel",
        "hunt",
        "memorise",
        "delve",
        "encounter",
        "stock",
        "explore",
        "round",
        "evade",
        "run",
        // An import says what it replaced, and a link may lead into another file.
        "import",
        "table",
        "reroll",
    ],
];

impl Revision {
    /// That of format 1.
    pub const FIRST: Self = Self(1);
    pub const CURRENT: Self = Self(CHANGED_VERBS.len() as u32 + 1);

    /// The verbs that later revisions changed.
    pub fn changed_since(self) -> impl Iterator<Item = &'static str> {
        CHANGED_VERBS
            .iter()
            .skip(self.0.saturating_sub(1) as usize)
            .flat_map(|verbs| verbs.iter().copied())
    }
}
