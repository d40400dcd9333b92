//! Commands of time, travel, treasure and town.

use std::sync::Arc;

use super::{Goods, Newcomer};
use crate::campaign::Amount;
use crate::campaign::state::{Flame, Wandering};
use crate::content::{Band, Item, MagicTable, Monster, Supply};
use crate::names::Name;
use crate::rules::creature::CreatureId;
use crate::rules::exploration::{Journey, Task};
use crate::rules::health::Rest;
use crate::rules::own::RestRule;

#[derive(Clone, Debug)]
pub(crate) enum ExpeditionAction {
    /// Without a level: the first, or the next down.
    Delve(Option<u8>),
    Turns(u32),
    Days(u32),
    Rest(Rest, u32),
    /// One of the game's own.
    OwnRest(&'static RestRule),
    Wander(Wandering),
    Light {
        who: Option<CreatureId>,
        supply: Option<Supply>,
    },
    /// A light of the table's own. Without the item, it is one that was doused.
    LightOwn {
        who: CreatureId,
        name: Name,
        item: Option<Item>,
        flame: Flame,
    },
    Douse,
    Try {
        who: Vec<CreatureId>,
        task: Task,
        modifier: i32,
        /// Which of the area's exits is being forced.
        door: Option<usize>,
    },
    Trap {
        who: Vec<CreatureId>,
        damage: Option<Amount>,
    },
    Fall {
        who: Vec<CreatureId>,
        feet: u32,
    },
    Travel(Journey),
    Hunt,
    /// Whether the waterskins are dry.
    Drought(bool),
    Feed(Vec<CreatureId>),
    Band(Band),
    Treasure(TreasureSource),
    Stock,
    Loot(Vec<Goods>),
    /// The living share out what a dead character had.
    Strip(CreatureId),
    /// With nobody named, it is shared out by load. With nothing named, it is all that they can carry.
    Take {
        who: Option<CreatureId>,
        items: Vec<Item>,
    },
    Leave,
    Return,
    Cash,
    Split,
    Restock(Vec<CreatureId>),
    Hire {
        employer: CreatureId,
        newcomer: Newcomer,
        modifier: i32,
    },
    Wages,
}

#[derive(Clone, Debug)]
pub(crate) enum TreasureSource {
    Types(Vec<char>),
    /// Without a monster: the foes here, or else those last overcome.
    Of {
        monster: Option<(Arc<Monster>, u32)>,
        in_lair: bool,
    },
    Unguarded,
    Magic(Option<MagicTable>),
}
