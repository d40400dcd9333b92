//! Who acts when.

use std::cmp::Reverse;
use std::collections::HashMap;

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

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

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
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
pub(crate) type Standings = Vec<(Roller, Throws)>;
pub(crate) type Throws = SmallVec<[Throw; 1]>;

/// The faces of the die, and so the most rollers that can all differ.
const SIDES: usize = 6;

/// Whoever is tied rolls again until all totals differ. Among more than six that could never end, so there a new roll
/// only orders those who were tied.
pub(crate) fn roll_off(
    rollers: &[Roller],
    mut roll: impl FnMut(&Roller) -> Rolled<Throw>,
) -> Rolled<Standings> {
    let mut standings = Standings::with_capacity(rollers.len());
    for roller in rollers {
        standings.push((*roller, [roll(roller)?].into()));
    }
    if standings.len() > SIDES {
        return break_ties(standings, roll);
    }
    let last = |throws: &Throws| throws.last().map_or(0, Throw::total);
    loop {
        let mut totals = [0; SIDES];
        standings.iter().enumerate().for_each(|(place, it)| totals[place] = last(&it.1));
        let totals = &totals[..rollers.len()];
        let mut is_settled = true;
        for (place, (roller, throws)) in standings.iter_mut().enumerate() {
            if (0..totals.len()).any(|other| other != place && totals[other] == totals[place]) {
                throws.push(roll(roller)?);
                is_settled = false;
            }
        }
        if is_settled {
            standings.sort_unstable_by_key(|(_, throws)| Reverse(last(throws)));
            return Ok(standings);
        }
    }
}

fn break_ties(
    mut standings: Standings,
    mut roll: impl FnMut(&Roller) -> Rolled<Throw>,
) -> Rolled<Standings> {
    let totals = |(_, throws): &(_, Throws)| throws.iter().map(Throw::total).collect::<Vec<_>>();
    loop {
        let mut shared = HashMap::<_, usize>::new();
        standings.iter().for_each(|standing| *shared.entry(totals(standing)).or_default() += 1);
        if shared.len() == standings.len() {
            standings.sort_by_cached_key(|standing| Reverse(totals(standing)));
            return Ok(standings);
        }
        for (roller, throws) in standings.iter_mut().filter(|it| shared[&totals(it)] > 1) {
            throws.push(roll(roller)?);
        }
    }
}
