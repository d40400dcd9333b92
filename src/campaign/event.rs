//! What happened, as facts. These names are part of the save format.

use serde::{Deserialize, Serialize};

use super::EntryNumber;
use super::command::subjects;
use super::expedition::ExpeditionEvent;
use super::fight::FightEvent;
use super::gear::GearEvent;
use super::health::HealthEvent;
use super::magic::Invocation;
use super::party::PartyEvent;
use super::solo::SoloEvent;
use crate::content::Listing;
use crate::dice::{Definition, Roll};
use crate::rules::throw::Throw;
use crate::rules::{Flag, Setting};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) enum Event {
    Undone {
        entry: EntryNumber,
        command: String,
    },
    Redone {
        entry: EntryNumber,
        command: String,
    },
    Rolled(Box<Roll>),
    Noted(String),
    RuleSet {
        flag: Flag,
        from: Setting,
        to: Setting,
    },
    Defined(Definition),
    Undefined(String),
    /// Typed faces that no die needed.
    SpareFaces(Vec<i64>),
    /// Dice whose meaning the other events tell, such as those that made a hoard.
    Threw(Vec<Throw>),
    Catalogued(Listing),
    Party(PartyEvent),
    Health(HealthEvent),
    Gear(GearEvent),
    Fight(FightEvent),
    Invoked(Invocation),
    Solo(SoloEvent),
    Expedition(ExpeditionEvent),
    /// The outcome would have been another with this flag set otherwise.
    RuleMattered(Flag, Setting),
    RealDice(bool),
}

subjects!(Event: Party(PartyEvent), Health(HealthEvent), Gear(GearEvent), Fight(FightEvent), Invoked(Invocation), Expedition(ExpeditionEvent), Solo(SoloEvent));
