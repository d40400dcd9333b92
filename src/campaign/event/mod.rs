//! What happened, as facts. These names are part of the save format.

mod almanac;
mod book;
mod dice;
mod expedition;
mod fight;
mod gear;
mod health;
mod participants;
mod party;
mod solo;
mod town;
mod update;
mod world;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{EntryNumber, State};
use crate::content::{Listing, is_default};
use crate::dice::{Definition, Roll};
use crate::import::stat_block::Remarks;
use crate::names::Name;
use crate::rules::creature::CreatureId;
use crate::rules::own::OwnGame;
use crate::rules::throw::Throw;
use crate::rules::{Flag, Setting};

pub(crate) use almanac::AlmanacEvent;
pub(super) use book::appended;
pub(crate) use book::{BookEvent, Filing, PageFile, TWIST_CLOSES, TWIST_OPENS, Writing};
pub(crate) use dice::dice_in;
pub(crate) use expedition::{ExpeditionEvent, Hazard, Passage};
pub(crate) use fight::{Arrival, Escape, FightEvent, Finding, Mark, Tactic};
pub(crate) use gear::{Alteration, GearEvent, Holder, How};
pub(crate) use health::{HealthEvent, HpChange};
pub(crate) use party::{CheckKind, LevelChange, PartyEvent, SpellChange};
pub(crate) use solo::{Replacement, Roster, SoloEvent};
pub(crate) use town::{TownEvent, Wind};
pub(crate) use update::Update;
pub(crate) use world::{Entrance, Intake, IntakeOutcome, WorldEvent};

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
    /// Totals that players called. The faces of those rolls were worked out from them.
    Called(Vec<i64>),
    /// Dice whose meaning the other events tell, such as those that made a hoard.
    Threw(Vec<Throw>),
    Catalogued(Listing),
    /// How the monster that was just catalogued was read from its stat block.
    StatBlockRead(Remarks),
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
    Updated(Update),
    World(WorldEvent),
    Book(BookEvent),
    Almanac(AlmanacEvent),
    Town(TownEvent),
    /// A newer copy of a game that is data.
    GameUpdated(OwnGame),
}

from_parts!(Event: Party(PartyEvent), Health(HealthEvent), Gear(GearEvent), Fight(FightEvent), Invoked(Invocation), Expedition(ExpeditionEvent), Solo(SoloEvent), Updated(Update), World(WorldEvent), Book(BookEvent), Almanac(AlmanacEvent), Town(TownEvent));

/// A spell cast or an item used.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Invocation {
    pub who: CreatureId,
    pub name: Name,
    #[serde(rename = "item", default, skip_serializing_if = "is_default")]
    pub is_item: bool,
    /// What it does, where the referee must see to that.
    #[serde(default, skip_serializing_if = "is_default")]
    pub text: String,
}

/// How an attack, a save, a check or a morale roll came out.
pub(crate) struct Verdict {
    pub who: CreatureId,
    /// For an attack.
    pub target: Option<CreatureId>,
    pub success: bool,
}

impl Event {
    /// The words of a note or of prose.
    pub fn writing(&self) -> Option<&String> {
        if let Self::Noted(text) | Self::Book(BookEvent::Prose { text }) = self {
            Some(text)
        } else {
            None
        }
    }

    /// Changes only a note or prose.
    pub fn reword(&mut self, words: &str) {
        if let Self::Noted(text) | Self::Book(BookEvent::Prose { text }) = self {
            words.clone_into(text);
        }
    }

    pub fn verdict(&self) -> Option<Verdict> {
        if let Self::Fight(FightEvent::Attacked { who, target, check, .. }) = self {
            let success = check.as_ref().is_none_or(|check| check.success);
            Some(Verdict { who: *who, target: Some(*target), success })
        } else if let Self::Party(PartyEvent::Tested { who, check, .. }) = self {
            Some(Verdict { who: *who, target: None, success: check.success })
        } else if let Self::Fight(FightEvent::Morale { who, holds, .. }) = self {
            Some(Verdict { who: *who.first()?, target: None, success: *holds })
        } else {
            None
        }
    }
}

impl State {
    pub(crate) fn apply(&mut self, event: &Event) {
        match event {
            Event::RuleSet { flag, to, .. } => {
                self.ruleset = self.ruleset.with(*flag, *to).unwrap_or(self.ruleset)
            }
            Event::Defined(definition) => {
                _ = Arc::make_mut(&mut self.definitions).insert(definition.clone())
            }
            Event::Undefined(name) => _ = Arc::make_mut(&mut self.definitions).remove(name),
            Event::StatBlockRead(_) => {}
            Event::Catalogued(listing) => {
                if let Listing::Monster(monster) = listing {
                    self.world.correct_monster(monster);
                }
                Arc::make_mut(&mut self.library).push(listing.clone())
            }
            Event::Party(event) => event.apply(self),
            Event::Health(event) => event.apply(self),
            Event::Gear(event) => event.apply(self),
            Event::Solo(event) => event.apply(self),
            Event::Fight(event) => event.apply(self),
            Event::Expedition(event) => event.apply(self),
            Event::World(event) => event.apply(self),
            Event::Book(event) => event.apply(self),
            Event::Almanac(event) => event.apply(self),
            Event::Town(event) => event.apply(self),
            Event::Updated(update) => _ = update.apply(self),
            Event::GameUpdated(game) => self.own_game = Some(*game),
            Event::RealDice(asks) => self.real_dice = *asks,
            Event::Undone { .. }
            | Event::Redone { .. }
            | Event::Rolled(_)
            | Event::Threw(_)
            | Event::Invoked(_)
            | Event::RuleMattered(..)
            | Event::Noted(_)
            | Event::SpareFaces(_)
            | Event::Called(_) => {}
        }
    }
}
