//! Time, place, supplies, treasure, and the books that referees forget.

mod accounts;
mod clock;
mod dungeon;
mod event;
mod state;
mod town;
mod treasure;
mod wandering;
mod wilderness;

use std::sync::Arc;

pub(super) use clock::Activity;
pub(crate) use event::{Answer, ExpeditionEvent, Hazard, Passage};
pub(crate) use state::{Expedition, Place, Stamina, Wandering};

pub(crate) use crate::rules::system::Rest;

use super::Amount;
use super::gear::Goods;
use super::party::Newcomer;
use super::play::{Decided, Play};
use crate::content::{Band, Item, MagicTable, Monster, Supply, Terrain};
use crate::names::Name;
use crate::rules::bx::exploration::Feat;

#[derive(Clone, Debug)]
pub(crate) enum ExpeditionAction {
    /// Without a level: the first, or the next down.
    Delve(Option<u8>),
    Turns(u32),
    Days(u32),
    Rest(Rest, u32),
    Wander(Wandering),
    Light {
        who: Option<Name>,
        supply: Option<Supply>,
    },
    Douse,
    Try {
        who: Vec<Name>,
        feat: Feat,
        modifier: i32,
    },
    Trap {
        who: Vec<Name>,
        damage: Option<Amount>,
    },
    Fall {
        who: Vec<Name>,
        feet: u32,
    },
    Travel(Journey),
    Hunt,
    /// Whether the waterskins are dry.
    Drought(bool),
    Feed(Vec<Name>),
    Band(Band),
    Treasure(Trove),
    Stock,
    Loot(Vec<Goods>),
    /// The living share out what a dead character had.
    Strip(Name),
    /// With nobody named, it is shared out by load. With nothing named, it is all that they can carry.
    Take {
        who: Option<Name>,
        items: Vec<Item>,
    },
    Leave,
    Return,
    Cash,
    Split,
    Restock(Vec<Name>),
    Hire {
        employer: Name,
        newcomer: Newcomer,
        modifier: i32,
    },
    Wages,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Journey {
    pub terrain: Terrain,
    pub days: u32,
    pub on_road: bool,
    pub guided: bool,
    pub forced: bool,
    pub foraging: bool,
}

#[derive(Clone, Debug)]
pub(crate) enum Trove {
    Types(Vec<char>),
    /// Without a monster: the foes here, or else those last overcome.
    Of {
        monster: Option<(Arc<Monster>, u32)>,
        in_lair: bool,
    },
    Unguarded,
    Magic(Option<MagicTable>),
}

impl Play<'_> {
    pub(super) fn expedition(&mut self, action: &ExpeditionAction) -> Decided {
        match action {
            ExpeditionAction::Delve(level) => self.delve(*level),
            ExpeditionAction::Turns(turns) => self.pass_turns(*turns),
            ExpeditionAction::Days(days) => self.pass_days(*days),
            ExpeditionAction::Rest(rest, times) => self.rest(*rest, *times),
            ExpeditionAction::Wander(wandering) => {
                self.done(ExpeditionEvent::Wandering(wandering.clone()))
            }
            ExpeditionAction::Light { who, supply } => self.light(who.as_ref(), *supply),
            ExpeditionAction::Douse => self.douse(),
            ExpeditionAction::Try { who, feat, modifier } => self.attempt(who, *feat, *modifier),
            ExpeditionAction::Trap { who, damage } => self.trap(who, damage.as_ref()),
            ExpeditionAction::Fall { who, feet } => self.fall(who, *feet),
            ExpeditionAction::Travel(journey) => self.travel(*journey),
            ExpeditionAction::Hunt => self.hunt(),
            ExpeditionAction::Drought(dry) => self.done(ExpeditionEvent::Drought(*dry)),
            ExpeditionAction::Feed(who) => self.done(ExpeditionEvent::Fed(who.clone())),
            ExpeditionAction::Band(band) => self.meet_band(*band),
            ExpeditionAction::Treasure(trove) => self.treasure(trove),
            ExpeditionAction::Stock => self.stock().map(drop),
            ExpeditionAction::Strip(who) => self.strip(who),
            ExpeditionAction::Loot(goods) => self.loot(goods),
            ExpeditionAction::Take { who, items } => self.take(who.as_ref(), items),
            ExpeditionAction::Leave => self.leave(),
            ExpeditionAction::Return => self.come_home(),
            ExpeditionAction::Cash => self.cash(),
            ExpeditionAction::Split => self.split(),
            ExpeditionAction::Restock(who) => self.restock(who),
            ExpeditionAction::Hire { employer, newcomer, modifier } => {
                self.hire(employer, newcomer, *modifier)
            }
            ExpeditionAction::Wages => self.wages(),
        }
    }
}
