//! Exploring, wandering and morale in a game that is data.

use super::Rules;
use super::file::{ExploringRule, MoraleRule};
use crate::content::{Band, Meeting, Monster, Quantity, Terrain};
use crate::names::Name;
use crate::random::Source;
use crate::rules::bx::Bx;
use crate::rules::creature::Creature;
use crate::rules::exploration::{
    Conspicuousness, Environment, Exploration, Journey, Limits, Runners, Task,
};
use crate::rules::morale::{Following, Morale, MoraleTrigger, Reaction};
use crate::rules::throw::{Rolled, Throw};

/// Nobody tires or is surprised, unless the game's own features say so.
pub(super) fn limits(rule: &ExploringRule) -> Limits {
    Limits {
        torch_turns: rule.torch_turns.into(),
        lantern_turns: rule.torch_turns.into(),
        turns_between_checks: rule.turns_between_checks,
        ..Bx.limits().untiring()
    }
}

impl Exploration for Rules {
    fn limits(&self) -> &Limits {
        self.limits.as_ref().unwrap_or(Bx.limits())
    }

    fn task_chance(&self, creature: &Creature, task: Task) -> u8 {
        Bx.task_chance(creature, task)
    }

    /// Rough country halves it.
    fn days_march(&self, _: u32, journey: &Journey) -> u32 {
        let tenths =
            self.file.exploring.as_ref().map_or(0, |rule| u32::from(rule.miles_a_day) * 10);
        let is_rough = matches!(
            journey.terrain,
            Terrain::Hills | Terrain::Mountains | Terrain::Swamp | Terrain::Jungle
        );
        let tenths = if is_rough && !journey.on_road { tenths / 2 } else { tenths };
        if journey.forced { tenths * 4 / 3 } else { tenths }
    }

    fn chance_of_getting_lost(&self, _: Terrain) -> i32 {
        0
    }

    fn chance_of_meeting(&self, _: Environment, _: Conspicuousness) -> i32 {
        self.file.exploring.as_ref().map_or(0, |rule| rule.chance_of_meeting.into())
    }

    fn roll_meeting(
        &self,
        _: Environment,
        _: &mut dyn Source,
    ) -> Rolled<Option<(Meeting, Option<Quantity>)>> {
        let listed = self.file.exploring.iter().flat_map(|rule| rule.wanderers.clone());
        let mut wanderers: Vec<_> = listed.collect();
        if wanderers.is_empty() {
            wanderers.extend(self.file.creatures.iter().map(|creature| creature.name.clone()));
        }
        Ok(Some((Meeting::Of(wanderers), None)))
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

impl Morale for MoraleRule {
    fn triggers(&self) -> &[MoraleTrigger] {
        &self.when
    }

    fn stat(&self) -> Option<&Name> {
        Some(&self.stat)
    }

    fn reactions(&self) -> [Reaction; 5] {
        [
            Reaction::Hostile,
            Reaction::Unfriendly,
            Reaction::Unsure,
            Reaction::Talkative,
            Reaction::Helpful,
        ]
    }

    fn following(&self, _: &Creature) -> Following {
        Following { most_retainers: u8::MAX, loyalty: 0 }
    }
}
