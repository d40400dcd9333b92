//! What can happen to a creature's body.

use serde::{Deserialize, Serialize};

use crate::campaign::State;
use crate::content::is_default;
use crate::dice::Roll;
use crate::names::Name;
use crate::rules::time::Time;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) enum HealthEvent {
    Wounded(HpChange),
    Healed(HpChange),
    Died {
        who: Name,
        #[serde(default, skip_serializing_if = "is_default")]
        by: Option<Name>,
    },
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

/// A line in the roll of the dead.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Epitaph {
    pub name: Name,
    #[serde(default, skip_serializing_if = "is_default")]
    pub class: Option<Name>,
    pub level: u8,
    pub died: Time,
    #[serde(default, skip_serializing_if = "is_default")]
    pub by: Option<Name>,
}

impl HealthEvent {
    pub(in crate::campaign) fn apply(&self, state: &mut State) {
        match self {
            Self::Wounded(change) | Self::Healed(change) => {
                state.change(&change.who, |creature| creature.hp = change.hp)
            }
            Self::Died { who, by } => {
                state.change(who, |creature| (creature.dead, creature.hp) = (true, 0));
                if let Some(sheet) = state.creature(who).and_then(|creature| creature.sheet()) {
                    let class = sheet.class.as_ref().map(|class| class.name.clone());
                    state.fallen.push(Epitaph {
                        name: who.clone(),
                        class,
                        level: sheet.level,
                        died: state.now,
                        by: by.clone(),
                    });
                }
            }
            Self::Revived(who) => {
                state.change(who, |creature| creature.dead = false);
                if let Some(index) = state.fallen.iter().rposition(|epitaph| epitaph.name == *who) {
                    state.fallen.remove(index);
                }
            }
        }
    }
}
