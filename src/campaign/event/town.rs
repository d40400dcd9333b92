//! What can happen between adventures, and on the water.

use serde::{Deserialize, Serialize};

use super::Holder;
use crate::campaign::State;
use crate::content::Purse;
use crate::names::Name;
use crate::rules::creature::CreatureId;
use crate::rules::throw::Throw;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) enum TownEvent {
    /// Out of a stash or the fund. The price is in copper; the purse is what is left.
    Paid {
        from: Holder,
        price: u64,
        purse: Purse,
    },
    /// For each character, in copper for a month.
    Upkeep(u64),
    UpkeepPaid {
        days: u64,
    },
    /// A follower's terms, as they now stand.
    Terms {
        who: CreatureId,
        count: u32,
        wage: u64,
    },
    WorkBegan {
        who: CreatureId,
        name: Name,
        gold: u64,
        days: u64,
    },
    /// The d100 is there if it could fail.
    WorkEnded {
        who: CreatureId,
        name: Name,
        throw: Option<Throw>,
        success: bool,
    },
    Built(CreatureId, Name),
    Domain {
        who: CreatureId,
        name: Name,
        settlers: u32,
        gold: u64,
    },
    Wind(Throw, Wind),
    /// The miles that a river adds or takes.
    Current(Throw),
    Voyaged {
        vessel: CreatureId,
        miles: u32,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Wind {
    Calm,
    Fair,
    Gale,
}

impl TownEvent {
    pub(in crate::campaign) fn apply(&self, state: &mut State) {
        match self {
            Self::Paid { from, purse, .. } => from.stash_mut(state).coins = *purse,
            Self::Upkeep(copper) => state.town.upkeep = *copper,
            Self::UpkeepPaid { .. } => state.town.upkeep_days = 0,
            Self::Terms { who, count, wage } => state.change_sheet(*who, |sheet| {
                if let Some(follower) = &mut sheet.follower {
                    follower.count = *count;
                    follower.wage = *wage;
                }
            }),
            Self::Built(who, name) => state.town.buildings.push((*who, name.clone())),
            Self::WorkBegan { .. }
            | Self::WorkEnded { .. }
            | Self::Domain { .. }
            | Self::Wind(..)
            | Self::Current(_)
            | Self::Voyaged { .. } => {}
        }
    }

    pub(super) fn participant(&self) -> Option<CreatureId> {
        match self {
            Self::Paid { from, .. } => from.owner(),
            Self::Terms { who, .. }
            | Self::WorkBegan { who, .. }
            | Self::WorkEnded { who, .. }
            | Self::Built(who, _)
            | Self::Domain { who, .. }
            | Self::Voyaged { vessel: who, .. } => Some(*who),
            Self::Upkeep(_) | Self::UpkeepPaid { .. } | Self::Wind(..) | Self::Current(_) => None,
        }
    }

    pub(super) fn throw(&self) -> Option<&Throw> {
        match self {
            Self::WorkEnded { throw, .. } => throw.as_ref(),
            Self::Wind(throw, _) | Self::Current(throw) => Some(throw),
            Self::Paid { .. }
            | Self::Upkeep(_)
            | Self::UpkeepPaid { .. }
            | Self::Terms { .. }
            | Self::WorkBegan { .. }
            | Self::Built(..)
            | Self::Domain { .. }
            | Self::Voyaged { .. } => None,
        }
    }
}
