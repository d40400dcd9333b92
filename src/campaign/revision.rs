//! Editions of the rules, so that a correction never rewrites a game that was played before it.

use serde::{Deserialize, Serialize};

/// Which edition of the rules decided an entry.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct Revision(u32);

/// For each revision after the first, the verbs that may come out differently from the one before.
///
/// A change to any result needs its verbs here: in a new row if the last one has been released.
const CHANGED_VERBS: &[&[&str]] = &[SECOND];

/// `docs/saves.md` says what changed.
#[rustfmt::skip]
const SECOND: &[&str] = &[
    // Identities.
    "next", "foes", "end", "return", "wages", "retainer", "hire", "set",
    // Percentile dice, thousands, and keeping more dice than were rolled.
    "roll", "adv", "dis", "crit", "damage", "heal", "table", "reroll", "skill", "evade", "treasure",
    "stock", "explore", "adventurers", "trap", "blast", "attack", "shoot",
    // Paper sheets, names, lists of hit points, a question's first word, and Knave's prices.
    "pc", "rename", "item", "give", "loot", "spawn", "ask", "buy", "sell", "spend", "repair", "restock",
    // Stat blocks, tables, and wandering results of several groups.
    "monster", "import", "turn", "day", "rest", "door", "listen", "search", "travel", "hunt", "memorise",
    "delve", "encounter", "round", "run",
    // Spells, items and specials.
    "cast", "use", "declare", "condition", "equip", "unequip", "take", "hand", "drop", "morale", "repel", "flee",
    "surrender", "save", "check", "fall", "distract",
    // Listing a name twice.
    "npc", "thread",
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
