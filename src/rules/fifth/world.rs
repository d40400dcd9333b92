//! Exploring and travel by the SRD, which has no turns of its own: ours are its ten minutes.

use std::sync::LazyLock;

use super::Srd;
use crate::content::training::Proficiency;
use crate::content::{Ability, Band, Meeting, Monster, Quantity, Terrain};
use crate::random::Source;
use crate::rules::bx::Bx;
use crate::rules::creature::Creature;
use crate::rules::exploration::{
    Conspicuousness, Environment, Exploration, Journey, Limits, Runners, Task,
};
use crate::rules::throw::{Rolled, Throw};

static LIMITS: LazyLock<Limits> = LazyLock::new(|| Limits {
    torch_turns: 6,
    lantern_turns: 36,
    turns_between_checks: 6,
    ..Bx.limits().untiring()
});

/// The SRD has no tables of wanderers, so these are ours. `wander table` names the referee's own.
const UNDERGROUND: [&str; 8] =
    ["Goblin", "Kobold", "Giant Rat", "Skeleton", "Zombie", "Stirge", "Orc", "Cultist"];
const OUTDOORS: [&str; 8] =
    ["Bandit", "Wolf", "Boar", "Goblin", "Orc", "Gnoll", "Scout", "Commoner"];

impl Exploration for Srd {
    fn limits(&self) -> &Limits {
        &LIMITS
    }

    /// The chance of making DC 15, to the nearest sixth.
    fn task_chance(&self, creature: &Creature, task: Task) -> u8 {
        let bonus = match task {
            Task::Springing | Task::Kindling => return Bx.task_chance(creature, task),
            Task::Forcing => {
                creature.modifier(Ability::Str) + creature.skill_training(Proficiency::Athletics)
            }
            Task::Listening | Task::SecretDoors | Task::RoomTraps => {
                creature.passive_perception() - 10
            }
        };
        (((6 + bonus) * 6 + 10) / 20).clamp(1, 5) as u8
    }

    /// At a normal pace, or when forced at a fast one. Difficult country halves it.
    fn days_march(&self, _: u32, journey: &Journey) -> u32 {
        let is_difficult = matches!(
            journey.terrain,
            Terrain::Mountains | Terrain::Swamp | Terrain::Jungle | Terrain::Forest
        );
        (if journey.forced { 300 } else { 240 })
            / if is_difficult && !journey.on_road { 2 } else { 1 }
    }

    fn chance_of_getting_lost(&self, _: Terrain) -> i32 {
        0
    }

    fn chance_of_meeting(&self, _: Environment, _: Conspicuousness) -> i32 {
        1
    }

    fn roll_meeting(
        &self,
        place: Environment,
        _: &mut dyn Source,
    ) -> Rolled<Option<(Meeting, Option<Quantity>)>> {
        let names = if place.is_outdoors() { OUTDOORS } else { UNDERGROUND };
        Ok(Some((Meeting::Of(names.map(Into::into).into()), "1d4".parse().ok())))
    }

    fn roll_band(&self, _: Band, _: Environment, _: &mut dyn Source) -> Rolled<Vec<Monster>> {
        Ok(Vec::new())
    }

    fn roll_distance(
        &self,
        _: Environment,
        surprised: usize,
        dice: &mut dyn Source,
    ) -> Rolled<Throw> {
        Bx.roll_distance(Environment::Dungeon(1), surprised, dice)
    }

    fn evasion_chance(&self, fleeing: Runners, pursuers: Runners) -> i32 {
        Bx.evasion_chance(fleeing, pursuers)
    }
}
