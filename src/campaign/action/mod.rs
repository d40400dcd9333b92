//! What the referee asks for. Every key, click and typed line becomes one of these.

mod almanac;
mod book;
mod expedition;
mod fight;
mod gear;
mod health;
mod magic;
mod party;
mod solo;
mod town;
mod world;

use std::sync::Arc;

use crate::content::{Library, Monster};
use crate::dice::{Definition, Expression, Kind};
use crate::import::stat_block::Remarks;
use crate::random::{Totals, TypedFaces};
use crate::rules::creature::CreatureId;
use crate::rules::own::OwnGame;
use crate::rules::{Flag, Setting};

pub(crate) use almanac::AlmanacAction;
pub(crate) use book::{BookAction, Phrase};
pub(crate) use expedition::{ExpeditionAction, TreasureSource};
pub(crate) use fight::{
    Attack, Blast, FROM_THE_REAR, FightAction, HitPoints, Intent, Meet, Spawn, With,
};
pub(crate) use gear::{GearAction, Goods};
pub(crate) use health::HealthAction;
pub(crate) use magic::MagicAction;
pub(crate) use party::{
    Membership, Newcomer, Outfit, PartyAction, SpellForm, SpellStore, TrackChange,
};
pub(crate) use solo::SoloAction;
pub(crate) use town::{Building, Hiring, Research, Subject, TownAction};
pub(crate) use world::{Destination, WorldAction};

#[derive(Clone, Debug)]
pub(crate) struct Command {
    /// The line as typed, which is what the journal keeps and `verify` replays.
    pub text: String,
    pub action: Action,
    /// Faces of real dice, in the order needed.
    pub faces: TypedFaces,
    /// Whole rolls, if the line calls those instead.
    pub totals: Option<Totals>,
    pub forced: bool,
    pub secret: bool,
    pub asks: Asks,
    /// The creatures that the line picks out.
    pub named: Vec<CreatureId>,
    /// As reading the line left it.
    pub library: Library,
}

/// For which dice a command stops and asks, rather than draws, when no typed face is left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Asks {
    #[default]
    None,
    Players,
    All,
}

#[derive(Clone, Debug)]
pub(crate) enum Action {
    Undo,
    Redo,
    Roll(RollRequest),
    Note(String),
    Rule(Flag, Setting),
    Define(Definition),
    Undefine(String),
    /// Adds a monster to the campaign's own library.
    Catalogue(Arc<Monster>, Remarks),
    Party(PartyAction),
    Health(HealthAction),
    Gear(GearAction),
    Fight(FightAction),
    Magic(MagicAction),
    Solo(SoloAction),
    Expedition(ExpeditionAction),
    World(WorldAction),
    Book(BookAction),
    Almanac(AlmanacAction),
    Town(TownAction),
    /// Whether the screen asks for the players' own dice.
    RealDice(bool),
    /// A newer copy of a game that is data.
    Adopt(OwnGame),
}

impl Action {
    /// Whether it is a roll that succeeds or fails.
    pub fn has_verdict(&self) -> bool {
        use PartyAction::{Check, Loyalty, OwnSkill, Save, Skill};
        matches!(
            self,
            Self::Health(HealthAction::DeathSave(..))
                | Self::Fight(FightAction::Attack(_) | FightAction::Morale { .. })
                | Self::Party(
                    Save { .. } | Check { .. } | Skill { .. } | OwnSkill { .. } | Loyalty { .. }
                )
        )
    }
}

from_parts!(Action: Party(PartyAction), Health(HealthAction), Gear(GearAction), Fight(FightAction), Magic(MagicAction), Expedition(ExpeditionAction), Solo(SoloAction), World(WorldAction), Book(BookAction), Almanac(AlmanacAction), Town(TownAction));

#[derive(Clone, Debug)]
pub(crate) enum RollRequest {
    Expression(Expression, Kind),
    Scores,
    Duality(i64),
}

/// A number, or dice for one.
#[derive(Clone, Debug)]
pub(crate) enum Amount {
    Fixed(i32),
    Dice(Expression),
}
