//! What can happen to a member of the party.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::campaign::{Event, State};
use crate::content::is_default;
use crate::dice::Roll;
use crate::names::Name;
use crate::rules::creature::{Creature, Field};
use crate::rules::recipe::CreationRolls;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) enum PartyEvent {
    Joined {
        who: Arc<Creature>,
        #[serde(default, skip_serializing_if = "is_default")]
        rolls: Box<CreationRolls>,
    },
    /// Each field as it was and as it is.
    Corrected {
        who: Name,
        changes: Vec<(Field, Field)>,
    },
    Wounded(HpChange),
    Healed(HpChange),
    Died(Name),
    Revived(Name),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct HpChange {
    pub who: Name,
    pub by: i32,
    /// What is left.
    pub hp: i32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub roll: Option<Box<Roll>>,
}

impl From<PartyEvent> for Event {
    fn from(event: PartyEvent) -> Self {
        Self::Party(event)
    }
}

impl PartyEvent {
    pub(in crate::campaign) fn apply(&self, state: &mut State) {
        match self {
            Self::Joined { who, .. } => state.party.push(who.clone()),
            Self::Corrected { who, changes } => {
                state.change(who, |creature| {
                    changes.iter().for_each(|(_, to)| _ = creature.correct(to.clone()))
                });
            }
            Self::Wounded(change) | Self::Healed(change) => {
                state.change(&change.who, |creature| creature.hp = change.hp)
            }
            Self::Died(who) => state.change(who, |creature| creature.dead = true),
            Self::Revived(who) => state.change(who, |creature| creature.dead = false),
        }
    }
}
