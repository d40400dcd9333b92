//! Underground: doors, searching, traps and falls.

use super::Activity;
use crate::campaign::event::{CheckKind, ExpeditionEvent, Update};
use crate::campaign::resolver::health::Wound;
use crate::campaign::resolver::{Decided, Resolver};
use crate::campaign::state::{Killer, StreamId};
use crate::campaign::{Amount, Refusal, Violation};
use crate::content::{Ability, SaveKind};
use crate::rules::check::{SaveRequest, roll_under};
use crate::rules::creature::CreatureId;
use crate::rules::exploration::{Environment, Task};
use crate::rules::initiative::Side;
use crate::rules::strike::Damage;
use crate::rules::throw::Throw;
use crate::rules::time::TURN;

/// What an ability must reach to force a door, hear a sound or find something hidden.
const TASK_TARGET: i32 = 15;

/// In 5e.
const MOST_FALLING_DICE: u32 = 20;

impl Resolver<'_> {
    pub(in crate::campaign) fn delve(&mut self, level: Option<u8>) -> Decided {
        if self.state.is_underground() && !self.state.is_beaten(Side::Foes) {
            self.forbid(Violation::FoesPresent)?;
        }
        let next = if let Environment::Dungeon(level) = self.state.environment() {
            level.saturating_add(1)
        } else {
            1
        };
        self.go(Environment::Dungeon(level.unwrap_or(next)));
        self.warn_of_darkness();
        Ok(())
    }

    pub(in crate::campaign) fn warn_of_darkness(&mut self) {
        if self.state.is_underground() && self.state.light().is_none() {
            self.emit(ExpeditionEvent::Darkness);
        }
    }

    pub(super) fn try_task(&mut self, who: CreatureId, task: Task, modifier: i32) -> Decided<bool> {
        let creature = self.creature(who)?;
        let game = self.game;
        let ability = match task {
            Task::Forcing => Some(Ability::Str),
            Task::Listening | Task::SecretDoors | Task::RoomTraps => Some(Ability::Wis),
            Task::Springing | Task::Kindling => None,
        };
        let is_referees =
            matches!(task, Task::Listening | Task::SecretDoors | Task::RoomTraps | Task::Springing);
        let dice = &mut if is_referees {
            self.dice(StreamId::Exploration)
        } else {
            self.dice_of(who, StreamId::Exploration)
        };
        // The chances in 6 go with classes. A game without them tests an ability.
        let check = match ability.filter(|_| game.classes().is_none()) {
            Some(ability) => {
                let request = SaveRequest {
                    ability: Some(ability),
                    is_check: true,
                    modifier,
                    target: Some(TASK_TARGET),
                    ..SaveRequest::of(SaveKind::Death)
                };
                game.checks().saving_throw(&creature, &request, dice)?
            }
            None => roll_under(
                (1, 6),
                game.exploration()
                    .ok_or(Refusal::NotInThisGame)?
                    .task_chance(&creature, task)
                    .into(),
                modifier,
                dice,
            )?,
        };
        let success = self.note_check(who, CheckKind::Task(task), check);
        if task == Task::Forcing && !success {
            self.update(Update::Noisy(true));
        }
        Ok(success)
    }

    /// A search takes a turn. At a door, the first to succeed is the last to try.
    pub(super) fn attempt(
        &mut self,
        named: &[CreatureId],
        task: Task,
        modifier: i32,
        door: Option<usize>,
    ) -> Decided {
        let mut succeeded = false;
        self.each_living(named, |resolver, who| {
            if !(succeeded && task == Task::Forcing) {
                succeeded |= resolver.try_task(who, task, modifier)?;
            }
            Ok(())
        })?;
        if succeeded {
            self.succeed_here(task, door);
        }
        if matches!(task, Task::SecretDoors | Task::RoomTraps) {
            self.pass(TURN, Activity::Exploring)?;
        }
        Ok(())
    }

    /// Each in turn may spring it, until one does.
    pub(super) fn trap(&mut self, named: &[CreatureId], damage: Option<&Amount>) -> Decided {
        let mut is_sprung = false;
        self.each_living(named, |resolver, who| {
            if !is_sprung && resolver.try_task(who, Task::Springing, 0)? {
                is_sprung = true;
                if let Some((amount, roll)) = damage
                    .map(|damage| resolver.amount(damage, StreamId::Exploration))
                    .transpose()?
                {
                    resolver.wound(
                        who,
                        Wound { amount, roll, by: Some(Killer::Trap), ..Wound::default() },
                    )?;
                }
            }
            Ok(())
        })
    }

    pub(super) fn fall(&mut self, named: &[CreatureId], feet: u32) -> Decided {
        self.each_living(named, |resolver, who| {
            let dice =
                if resolver.game.is_srd() { (feet / 10).min(MOST_FALLING_DICE) } else { feet / 10 };
            let throw = Throw::roll(dice, 6, &mut resolver.dice(StreamId::Exploration))?;
            resolver.wound(
                who,
                Wound {
                    amount: throw.total(),
                    damage: Some(Damage::of(throw)),
                    by: Some(Killer::Fall),
                    ..Wound::default()
                },
            )
        })
    }
}
