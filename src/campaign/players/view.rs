//! The value that the players are given.

use std::sync::Arc;

use serde::Serialize;

use crate::campaign::{Event, Names, State};
use crate::names::{Name, keywords};
use crate::rules::creature::Departure;
use crate::rules::initiative::Side;
use crate::rules::{Game, System};

#[derive(Clone, Debug, Serialize)]
pub(crate) struct PlayerView {
    pub title: String,
    pub system: System,
    /// The party, the clock, the ground, and a world of only the areas seen and the exits found. It has no encounter, hoard, story, timers or streams.
    pub state: State,
    pub round: u32,
    pub figures: Vec<Figure>,
    /// In 5e, the first of each step of the round, with whether it is up.
    pub order: Vec<(Name, bool)>,
    pub pages: Vec<Handout>,
    pub journal: Vec<Arc<PlayerEntry>>,
}

impl PlayerView {
    pub fn game(&self) -> &'static dyn Game {
        self.state.game(self.system)
    }
}

/// As much of a page as has been revealed.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Handout {
    pub name: Name,
    pub text: Arc<str>,
}

/// A monster, as it looks from across the room.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Figure {
    pub name: Name,
    pub side: Side,
    pub dead: bool,
    pub departed: Option<Departure>,
    pub is_up: bool,
    pub conditions: Vec<Name>,
    /// Only in 5e.
    pub look: Option<Look>,
}

keywords! {
    pub(crate) enum Look {
        Healthy = "healthy",
        Hurt = "hurt",
        /// At half its hit points, or fewer.
        Bloodied = "bloodied",
    }
}

/// What they saw of one command. It has no number, since a gap in the numbers would betray a secret entry.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct PlayerEntry {
    pub day: u64,
    pub names: Names,
    pub events: Vec<PlayerEvent>,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) enum PlayerEvent {
    /// With anything that they may not know taken out.
    Event(Event),
    /// These three stand for the events that hold a monster's hit points.
    Arrived(Side, Vec<Name>),
    Hurt(Name, i32),
    Healed(Name),
}

impl PlayerEvent {
    pub fn event(&self) -> Option<&Event> {
        if let Self::Event(event) = self { Some(event) } else { None }
    }
}
