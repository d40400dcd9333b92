//! The chances and distances of dungeon and wilderness.

use super::{Bx, abilities, adventurers};
use crate::content::{
    Ability, Band, ENCOUNTERS, Meeting, Monster, Quantity, Skill, Talent, Terrain,
};
use crate::random::Source;
use crate::rules::creature::Creature;
use crate::rules::exploration::{
    Conspicuousness, Environment, Exploration, Journey, Limits, Runners, Task,
};
use crate::rules::throw::{Rolled, Throw, pick};

/// In 6, each day.
fn daily_chance_of_meeting(terrain: Terrain) -> i32 {
    match terrain {
        Terrain::City | Terrain::Clear | Terrain::Settled => 1,
        Terrain::Barren
        | Terrain::Desert
        | Terrain::Forest
        | Terrain::Hills
        | Terrain::River
        | Terrain::Ocean => 2,
        Terrain::Jungle | Terrain::Mountains | Terrain::Swamp => 3,
    }
}

impl Exploration for Bx {
    fn limits(&self) -> &Limits {
        &Limits {
            torch_turns: 6,
            lantern_turns: 24,
            flame_feet: 30,
            corridor_feet: 10,
            sleep_turns: 48,
            memorising_turns: 6,
            turns_between_checks: 2,
            turns_until_tired: 6,
            turns_until_tired_if_hungry: 3,
            marching_days: 6,
            running_rounds: 30,
            recovery_turns: 3,
            surprise_chance: 2,
            lair_multiplier: 5,
        }
    }

    fn task_chance(&self, creature: &Creature, task: Task) -> u8 {
        let talents = creature.sheet().into_iter().flat_map(|sheet| sheet.talents());
        let talent = talents.filter_map(|talent| match (talent, task) {
            (Talent::Listens(chance), Task::Listening)
            | (Talent::FindsSecretDoors(chance), Task::SecretDoors)
            | (Talent::FindsRoomTraps(chance), Task::RoomTraps) => Some(chance),
            _ => None,
        });
        let skill = creature
            .sheet()
            .and_then(|sheet| sheet.class.as_ref()?.skill(Skill::Hear, sheet.level))
            .filter(|_| task == Task::Listening);
        match task {
            Task::Forcing => abilities::of(creature, Ability::Str).doors,
            Task::Springing | Task::Kindling => 2,
            _ => talent.chain(skill).max().unwrap_or(1),
        }
    }

    fn days_march(&self, pace: u32, journey: &Journey) -> u32 {
        let sixths = match journey.terrain {
            _ if journey.on_road => 9,
            Terrain::Barren | Terrain::Desert | Terrain::Forest | Terrain::Hills => 4,
            Terrain::Jungle | Terrain::Mountains | Terrain::Swamp => 3,
            _ => 6,
        };
        pace * 2 * sixths * if journey.forced { 3 } else { 2 } / 12
    }

    fn chance_of_getting_lost(&self, terrain: Terrain) -> i32 {
        match terrain {
            Terrain::City | Terrain::Settled | Terrain::River => 0,
            Terrain::Clear => 1,
            Terrain::Barren
            | Terrain::Hills
            | Terrain::Mountains
            | Terrain::Forest
            | Terrain::Ocean => 2,
            Terrain::Desert | Terrain::Jungle | Terrain::Swamp => 3,
        }
    }

    fn chance_of_meeting(&self, environment: Environment, party: Conspicuousness) -> i32 {
        match environment {
            Environment::Wilderness(terrain) => daily_chance_of_meeting(terrain),
            Environment::Town | Environment::Dungeon(_) => {
                1 + i32::from(party.is_bright) - i32::from(party.is_resting)
            }
        }
    }

    fn roll_meeting(
        &self,
        environment: Environment,
        dice: &mut dyn Source,
    ) -> Rolled<Option<(Meeting, Option<Quantity>)>> {
        let terrain = match environment {
            Environment::Dungeon(level) => {
                let table = ENCOUNTERS
                    .dungeon
                    .iter()
                    .rfind(|(first, _)| *first <= level.max(1))
                    .map_or(&[][..], |(_, rows)| rows);
                return Ok(
                    pick(table, dice)?.map(|(meeting, number)| (meeting.clone(), Some(*number)))
                );
            }
            Environment::Town => Terrain::City,
            Environment::Wilderness(terrain) => terrain,
        };
        let sub_table =
            pick(ENCOUNTERS.terrains.get(&terrain).map_or(&[][..], |names| names), dice)?;
        let rows =
            sub_table.and_then(|name| ENCOUNTERS.sub_tables.get(name)).map_or(&[][..], |rows| rows);
        Ok(pick(rows, dice)?.map(|meeting| (meeting.clone(), None)))
    }

    fn roll_band(
        &self,
        band: Band,
        environment: Environment,
        dice: &mut dyn Source,
    ) -> Rolled<Vec<Monster>> {
        adventurers::roll(band, environment, dice)
    }

    fn roll_distance(
        &self,
        environment: Environment,
        surprised: usize,
        dice: &mut dyn Source,
    ) -> Rolled<Throw> {
        Ok(match environment {
            Environment::Wilderness(_) if surprised == 0 => Throw::roll(4, 6, dice)?.times(30),
            Environment::Wilderness(_) => Throw::roll(1, 4, dice)?.times(30),
            Environment::Town | Environment::Dungeon(_) => Throw::roll(2, 6, dice)?.times(10),
        })
    }

    fn evasion_chance(&self, fleeing: Runners, pursuers: Runners) -> i32 {
        let (ends, chances) = match fleeing.count {
            ..=4 => ([1, 3], [50, 70, 90]),
            5..=12 => ([3, 8], [35, 50, 70]),
            13..=24 => ([6, 16], [25, 35, 50]),
            25.. => ([10, 30], [10, 25, 35]),
        };
        let pace = 25
            * (i32::from(fleeing.pace >= pursuers.pace * 2)
                - i32::from(pursuers.pace >= fleeing.pace * 2));
        (chances[ends.into_iter().filter(|&end| pursuers.count > end).count()] + pace).max(5)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_days_march_keeps_its_fractions() {
        let plain = |terrain| Journey {
            course: crate::rules::exploration::Course::Coast,
            terrain,
            days: 1,
            on_road: false,
            guided: false,
            forced: false,
            foraging: false,
        };
        assert_eq!(Bx.days_march(120, &plain(Terrain::Clear)), 240);
        assert_eq!(Bx.days_march(90, &plain(Terrain::Hills)), 120);
        assert_eq!(Bx.days_march(90, &Journey { forced: true, ..plain(Terrain::Swamp) }), 135);
        assert_eq!(Bx.days_march(60, &Journey { on_road: true, ..plain(Terrain::Forest) }), 180);
    }

    #[test]
    fn few_slip_away_from_many() {
        let side = |count, pace| Runners { count, pace };
        assert_eq!(Bx.evasion_chance(side(4, 90), side(4, 90)), 90);
        assert_eq!(Bx.evasion_chance(side(5, 60), side(3, 120)), 10);
        assert_eq!(Bx.evasion_chance(side(30, 30), side(1, 120)), 5);
    }
}
