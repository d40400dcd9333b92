//! What can happen in an encounter.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::campaign::State;
use crate::campaign::state::Encounter;
use crate::content::{Alignment, Blow, Monster, is_default};
use crate::names::{Name, keywords};
use crate::rules::check::{Check, Terms};
use crate::rules::classes::Turning;
use crate::rules::creature::{BeforeBlow, Creature, CreatureId, Departure, Fight, Ids, Nature};
use crate::rules::initiative::{Side, Standings};
use crate::rules::morale::{MoraleTrigger, Reaction};
use crate::rules::throw::Throw;
use crate::rules::time::Time;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) enum FightEvent {
    /// How many of them there are.
    Appearing {
        monster: Name,
        throw: Throw,
    },
    Spawned {
        monster: Arc<Monster>,
        side: Side,
        arrivals: Vec<Arrival>,
    },
    /// Within a round, with each step's initiative.
    Reordered {
        steps: Vec<(i32, Ids)>,
        up: usize,
    },
    /// The lair acts on this count.
    Lair(i32),
    /// Each side that rolled, with its die.
    Surprise {
        throws: Vec<(Side, Throw)>,
        surprised: Option<Side>,
    },
    Distance {
        feet: u32,
        #[serde(default, skip_serializing_if = "is_default")]
        throw: Option<Throw>,
    },
    Reacted {
        throw: Throw,
        terms: Terms,
        reaction: Reaction,
    },
    Width(Option<u32>),
    RoundBegan {
        round: u32,
        standings: Standings,
        steps: Vec<Ids>,
    },
    /// The step, and who is in it.
    Up(usize, Ids),
    Declared {
        who: CreatureId,
        spell: Option<Name>,
    },
    /// Without a check, it could not miss.
    Attacked {
        who: CreatureId,
        target: CreatureId,
        with: Name,
        #[serde(default, skip_serializing_if = "is_default")]
        check: Option<Box<Check>>,
    },
    /// An area effect, and everyone in it.
    Caught {
        #[serde(default, skip_serializing_if = "is_default")]
        by: Option<(CreatureId, Name)>,
        who: Vec<CreatureId>,
    },
    /// Something for the referee to rule on.
    Special {
        who: CreatureId,
        name: Name,
        text: String,
    },
    /// A feature was set off. The events that follow are what it did.
    Triggered {
        who: CreatureId,
        name: Name,
    },
    /// What those who were left to themselves do next, and why.
    Chose {
        who: Ids,
        tactic: Tactic,
    },
    /// What magic has shown.
    Sensed(Finding),
    Marked(CreatureId, Mark),
    MoraleDue(MoraleTrigger),
    /// Those now up owe a morale check.
    MoraleNow,
    /// Without a check, the score left no doubt.
    Morale {
        group: Name,
        who: Vec<CreatureId>,
        check: Option<Box<Check>>,
        holds: bool,
    },
    Departed {
        who: Vec<CreatureId>,
        how: Departure,
    },
    /// The roll, what each kind of undead needed, and the Hit Dice that a success affects.
    Repelled {
        who: CreatureId,
        throw: Throw,
        needs: Vec<(Name, Turning)>,
        hit_dice: Option<Throw>,
    },
    Flight {
        check: Option<Box<Check>>,
        outcome: Escape,
    },
    Ran(u32),
    /// Each kind of monster that was overcome, and how many.
    Ended {
        rounds: u32,
        defeated: Vec<(Name, u32)>,
        xp: u32,
    },
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Arrival {
    pub id: CreatureId,
    pub name: Name,
    pub hp: i32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub throw: Option<Throw>,
}

/// Bookkeeping that needs no telling.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Mark {
    Acted,
    Fired,
    Breathed,
    Fell,
    Initiative(i32),
    /// With so much of the damage beyond regeneration.
    Hurt(i32),
    /// Its place in the front rank has been filled.
    Replaced,
    /// Remembered until then.
    Remembers(Name, Time),
    Forgets(Name),
    /// A monster has cast or lost this spell.
    Spent(Name),
    Knows(Vec<Name>),
    /// A monster has a new routine, which is its usual one if it is for melee.
    Armed(Box<Blow>),
    Disturbed,
    Mauled(i32),
    /// The worst blow that it has had this round.
    Worst(i32),
    /// How it stood before a blow, or that no blow can now be taken back.
    Struck(Option<Box<BeforeBlow>>),
    /// A line more in a character's notes.
    Noted(String),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Finding {
    /// Creatures under a spell, and how each magic item looks, with whoever has it.
    Magic(Vec<CreatureId>, Vec<(Option<CreatureId>, Name)>),
    Alignment(CreatureId, Vec<Alignment>),
    /// The area holds nothing of what was sought, so far as the campaign knows.
    Nothing,
}

keywords! {
    pub(crate) enum Tactic {
        Broken = "broken",
        Afraid = "afraid",
        Spell = "spell",
        Heal = "heal",
        Turn = "turn",
        Breath = "breath",
        Special = "special",
        ShootAfar = "shoot_afar",
        ShootBehind = "shoot_behind",
        Advance = "advance",
        Close = "close",
        Melee = "melee",
        Confused = "confused",
        Wait = "wait",
        Unable = "unable",
    }
}

keywords! {
    pub(crate) enum Escape {
        Away = "away",
        Pursued = "pursued",
        Caught = "caught",
    }
}

impl FightEvent {
    pub(in crate::campaign) fn apply(&self, state: &mut State) {
        let round = state.round();
        let now = state.now;
        match self {
            Self::Spawned { monster, side, arrivals } => {
                let encounter = state
                    .encounter
                    .get_or_insert_with(|| Encounter { began: now, ..Encounter::default() });
                for Arrival { id, name, hp, .. } in arrivals {
                    let mut creature =
                        Creature::new(*id, name.clone(), *hp, Nature::Monster(monster.clone()));
                    creature.fight.ally = *side == Side::Party;
                    encounter.creatures.push(Arc::new(creature));
                    state.last_creature = state.last_creature.max(*id);
                }
            }
            Self::Width(feet) => state.expedition.width = *feet,
            Self::Declared { who, spell } => {
                state.change(*who, |creature| creature.fight.declared = spell.clone())
            }
            Self::Attacked { who, .. } => state.mark_acted(*who),
            Self::Marked(who, mark) => {
                state.change(*who, |creature| mark.apply(creature, round, now))
            }
            Self::MoraleDue(trigger) => {
                state.change_encounter(|encounter| encounter.morale_triggers.push(*trigger))
            }
            Self::Morale { who, holds, .. } => {
                for &who in who {
                    state.change(who, |Creature { fight, .. }| {
                        fight.broken = !holds;
                        if *holds {
                            fight.morale_passes = fight.morale_passes.saturating_add(1);
                        }
                    });
                }
            }
            Self::Departed { who, how } => who.iter().for_each(|&who| {
                state.change(who, |creature| creature.fight.departed = Some(*how))
            }),
            Self::Ended { xp, defeated, .. } => {
                state.expedition.vanquished = defeated.clone();
                state.encounter = None;
                state.expedition.owed_for_monsters =
                    state.expedition.owed_for_monsters.saturating_add(*xp);
                state
                    .party
                    .iter_mut()
                    .for_each(|member| Arc::make_mut(member).fight = Fight::default());
            }
            Self::Surprise { surprised, .. } => {
                state.change_encounter(|encounter| encounter.surprised = *surprised)
            }
            Self::Distance { feet, .. } => {
                state.change_encounter(|encounter| encounter.distance = *feet)
            }
            Self::Reacted { reaction, .. } => {
                state.change_encounter(|encounter| encounter.reaction = Some(*reaction))
            }
            Self::RoundBegan { round, steps, .. } => state.change_encounter(|encounter| {
                encounter.round = *round;
                encounter.steps.clear();
                steps.iter().for_each(|step| encounter.steps.push(Ids::from_slice(step)));
                encounter.up = 0;
                encounter.reminded.clear();
            }),
            Self::Reordered { steps, up } => state.change_encounter(|encounter| {
                encounter.steps = steps.iter().map(|(_, step)| step.clone()).collect();
                encounter.up = *up;
            }),
            Self::Lair(count) => state.change_encounter(|encounter| encounter.lair = Some(*count)),
            Self::Up(step, _) => state.change_encounter(|encounter| encounter.up = *step),
            Self::Special { name, .. } => state.change_encounter(|encounter| {
                encounter
                    .reminded
                    .extend(Some(name.clone()).filter(|name| !encounter.reminded.contains(name)));
            }),
            Self::Ran(rounds) => state.change_encounter(|encounter| {
                encounter.rounds_run = encounter.rounds_run.saturating_add(*rounds)
            }),
            Self::MoraleNow
            | Self::Triggered { .. }
            | Self::Chose { .. }
            | Self::Sensed(_)
            | Self::Appearing { .. }
            | Self::Caught { .. }
            | Self::Repelled { .. }
            | Self::Flight { .. } => {}
        }
    }
}

impl State {
    #[inline]
    pub(in crate::campaign) fn mark_acted(&mut self, who: CreatureId) {
        let (round, now) = (self.round(), self.now);
        // Changing a creature may mean copying it.
        if let Some(creature) = self.creature_mut(who).filter(|it| !it.has_acted(round)) {
            Mark::Acted.apply(Arc::make_mut(creature), round, now)
        }
    }
}

impl Mark {
    fn apply(&self, creature: &mut Creature, round: u32, now: Time) {
        let fight = &mut creature.fight;
        match *self {
            Self::Acted => {
                fight.acted = round;
                fight.declared = None;
            }
            Self::Fired => fight.fired = Some(round),
            Self::Breathed => fight.breaths = fight.breaths.saturating_add(1),
            Self::Initiative(total) => fight.initiative = Some(total),
            Self::Fell => fight.fell = round,
            Self::Replaced => fight.fell = 0,
            Self::Disturbed => fight.disturbed = round,
            Self::Mauled(total) => fight.mauled = total,
            Self::Worst(amount) => fight.worst = (round, amount),
            Self::Struck(ref before) => fight.before_blow = before.clone(),
            Self::Noted(ref text) => {
                let Some(sheet) = creature.sheet_mut() else { return };
                sheet.notes = format!("{} {text}", sheet.notes).trim().to_owned();
            }
            Self::Spent(ref spell) => fight.spent.push(spell.clone()),
            Self::Remembers(ref name, until) => {
                creature.recent.retain(|(_, until)| *until > now);
                creature.recent.push((name.clone(), until));
            }
            Self::Forgets(ref name) => creature.recent.retain(|(each, _)| !each.is(name)),
            Self::Knows(ref spells) => creature
                .monster_mut()
                .into_iter()
                .for_each(|monster| monster.spells.extend_from_slice(spells)),
            Self::Armed(ref blow) => {
                let Some(monster) = creature.monster_mut() else { return };
                let place = if blow.is_missile() { monster.attacks.len() } else { 0 };
                monster.attacks.insert(place, vec![Blow::clone(blow)]);
            }
            Self::Hurt(lasting) => {
                fight.hurt_at.get_or_insert(now);
                fight.lasting_damage = fight.lasting_damage.saturating_add(lasting);
            }
        }
    }
}
