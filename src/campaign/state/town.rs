//! What the party keeps in town, and what living there costs.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::content::{Item, Purse, is_default};
use crate::names::Name;
use crate::rules::creature::CreatureId;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Town {
    #[serde(skip_serializing_if = "is_default")]
    pub stashes: BTreeMap<CreatureId, Stash>,
    #[serde(skip_serializing_if = "is_default")]
    pub fund: Stash,
    /// For each character, in copper for a month.
    #[serde(skip_serializing_if = "is_default")]
    pub upkeep: u64,
    /// Spent in town, and not yet paid for.
    #[serde(skip_serializing_if = "is_default")]
    pub upkeep_days: u64,
    /// Those that are finished, each with its owner.
    #[serde(skip_serializing_if = "is_default")]
    pub buildings: Vec<(CreatureId, Name)>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Stash {
    #[serde(skip_serializing_if = "is_default")]
    pub coins: Purse,
    #[serde(skip_serializing_if = "is_default")]
    pub items: Vec<Item>,
}

impl Stash {
    /// Items, then coins.
    pub fn contents(&self) -> Vec<Item> {
        self.items
            .iter()
            .cloned()
            .chain(self.coins.held().map(|(coin, count)| Item::coins(count, coin)))
            .collect()
    }
}

impl Town {
    /// By each character, in copper.
    pub fn upkeep_due(&self) -> u64 {
        self.upkeep
            .saturating_mul(self.upkeep_days)
            .div_ceil(crate::content::follower::DAYS_IN_A_MONTH)
    }
}
