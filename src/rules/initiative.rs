//! Who acts when.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use super::throw::{Rolled, Throw};
use crate::names::{Name, keywords};
use crate::rules::creature::CreatureId;

keywords! {
    pub(crate) enum Side {
        Party = "party",
        Foes = "foes",
    }
}

impl Side {
    pub fn other(self) -> Self {
        if self == Self::Party { Self::Foes } else { Self::Party }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Roller {
    Side(Side),
    One(CreatureId),
}

impl Roller {
    pub fn creature(&self) -> Option<CreatureId> {
        if let Self::One(who) = self { Some(*who) } else { None }
    }
}

/// How a game orders a round.
#[derive(Clone, PartialEq, Eq)]
pub(crate) enum Method {
    /// A d6 for each side, ties rolled again.
    BySide,
    /// A d6 for each creature, ties rolled again.
    ByIndividual,
    /// One d6 for all: the party goes first on 4 or more.
    OneDie,
    /// A d20 for each creature, once for the whole fight.
    D20Each,
    PartyFirst,
    /// Those of the party who save with this stat go before the foes for the whole fight, and the rest after.
    BySave(Name),
}

/// Each roller with every roll that it took, in the order that they act.
pub(crate) type Standings = Vec<(Roller, Vec<Throw>)>;

/// The faces of the die, and so the most rollers that can all differ.
const SIDES: usize = 6;

/// Whoever is tied rolls again until all totals differ. Among more than six that could never end, so there a new roll
/// only orders those who were tied.
pub(crate) fn roll_off(
    rollers: Vec<Roller>,
    mut roll: impl FnMut(&Roller) -> Rolled<Throw>,
) -> Rolled<Standings> {
    let counted = if rollers.len() <= SIDES { 1 } else { usize::MAX };
    let key = |throws: &[Throw]| {
        throws[throws.len().saturating_sub(counted)..].iter().map(Throw::total).collect::<Vec<_>>()
    };
    let mut standings: Standings = rollers.into_iter().map(|roller| (roller, Vec::new())).collect();
    loop {
        let keys: Vec<_> = standings.iter().map(|(_, throws)| key(throws)).collect();
        let mut sorted: Vec<_> = keys.iter().collect();
        sorted.sort_unstable();
        let is_tied =
            |own| sorted.get(sorted.partition_point(|other| *other < own) + 1) == Some(&own);
        let mut settled = true;
        for ((roller, throws), own) in standings.iter_mut().zip(&keys) {
            if throws.is_empty() || is_tied(own) {
                throws.push(roll(roller)?);
                settled = false;
            }
        }
        if settled {
            standings.sort_by_cached_key(|(_, throws)| Reverse(key(throws)));
            return Ok(standings);
        }
    }
}
