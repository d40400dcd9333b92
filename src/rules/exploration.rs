//! What the rules of travel and delving speak of, in any game.

use serde::{Deserialize, Serialize};

use crate::content::{Band, Meeting, Monster, Quantity, Terrain};
use crate::names::keywords;
use crate::random::Source;
use crate::rules::creature::Creature;
use crate::rules::throw::{Rolled, Throw};

/// The kind of place that the party is in, which is all that the rules ask about it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Environment {
    #[default]
    Town,
    Dungeon(u8),
    Wilderness(Terrain),
}

keywords! {
    /// Something tried on a d6.
    pub(crate) enum Task {
        Listening = "listening",
        SecretDoors = "doors",
        RoomTraps = "traps",
        Forcing = "forcing",
        Springing = "springing",
        Kindling = "kindling",
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Journey {
    pub terrain: Terrain,
    pub days: u32,
    pub on_road: bool,
    pub guided: bool,
    pub forced: bool,
    pub foraging: bool,
    pub course: Course,
}

/// The way that a vessel takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Course {
    /// In sight of land, and with no current.
    Coast,
    OpenSea,
    Upstream,
    Downstream,
}

pub(crate) struct Limits {
    pub torch_turns: u64,
    pub lantern_turns: u64,
    pub flame_feet: u16,
    /// The width of a passage until the referee says otherwise.
    pub corridor_feet: u32,
    pub sleep_turns: u64,
    pub memorising_turns: u64,
    pub turns_between_checks: u32,
    /// Underground, before a rest is needed.
    pub turns_until_tired: u32,
    /// The same for a party that goes hungry, where that does harm.
    pub turns_until_tired_if_hungry: u32,
    /// Of travel, before a rest is needed.
    pub marching_days: u32,
    /// Of running, before exhaustion.
    pub running_rounds: u32,
    /// Of rest, to end exhaustion.
    pub recovery_turns: u32,
    /// In 6, unless a monster has its own.
    pub surprise_chance: u8,
    /// How many times as many monsters live in a lair in the wilderness.
    pub lair_multiplier: u32,
}

/// For a limit that a game does not have.
pub(crate) const NEVER: u32 = u32::MAX;

/// How much notice a party draws.
#[derive(Clone, Copy)]
pub(crate) struct Conspicuousness {
    pub is_bright: bool,
    pub is_resting: bool,
}

/// One side of a chase.
#[derive(Clone, Copy)]
pub(crate) struct Runners {
    pub count: usize,
    /// Of the slowest.
    pub pace: u32,
}

pub(crate) trait Exploration {
    fn limits(&self) -> &Limits;

    /// In 6.
    fn task_chance(&self, creature: &Creature, task: Task) -> u8;

    /// In tenths of a mile, for a party whose slowest moves so many feet a turn.
    fn days_march(&self, pace: u32, journey: &Journey) -> u32;

    /// In 6, each morning.
    fn chance_of_getting_lost(&self, terrain: Terrain) -> i32;

    /// In 6, at each check.
    fn chance_of_meeting(&self, environment: Environment, party: Conspicuousness) -> i32;

    /// A row of the place's table, with the number that it gives.
    fn roll_meeting(
        &self,
        environment: Environment,
        dice: &mut dyn Source,
    ) -> Rolled<Option<(Meeting, Option<Quantity>)>>;

    fn roll_band(
        &self,
        band: Band,
        environment: Environment,
        dice: &mut dyn Source,
    ) -> Rolled<Vec<Monster>>;

    /// In feet, when so many of the sides are surprised.
    fn roll_distance(
        &self,
        environment: Environment,
        surprised: usize,
        dice: &mut dyn Source,
    ) -> Rolled<Throw>;

    /// In 100, in the wilderness.
    fn evasion_chance(&self, fleeing: Runners, pursuers: Runners) -> i32;
}

impl Environment {
    pub fn is_outdoors(self) -> bool {
        matches!(self, Self::Wilderness(_))
    }
}

impl Limits {
    /// The same, where nobody tires or is surprised, and a lair holds no more than a band.
    pub fn untiring(&self) -> Self {
        Self {
            turns_until_tired: NEVER,
            turns_until_tired_if_hungry: NEVER,
            marching_days: NEVER,
            running_rounds: NEVER,
            surprise_chance: 0,
            lair_multiplier: 1,
            ..*self
        }
    }
}
