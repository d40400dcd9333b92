//! Format 1's stored state.

use std::sync::Arc;

use serde::Deserialize;

use super::content::{Item, Listing};
use super::creature::{Creature, Effect};
use super::upgrade::Upgrade;
use crate::campaign::state::{self as today, Positions};
use crate::content::Terrain;
use crate::dice::Definitions;
use crate::names::Name;
use crate::rules::Ruleset;
use crate::rules::creature::{self, CreatureId};
use crate::rules::exploration::Environment;
use crate::rules::initiative::Side;
use crate::rules::morale::{MoraleTrigger, Reaction};
use crate::rules::oracle::Tension;
use crate::rules::time::Time;
use crate::tables::{Draw, Table};

#[derive(Default, Deserialize)]
pub(super) enum Place {
    #[default]
    Town,
    Dungeon(u8),
    Wilderness(Terrain),
}

impl Upgrade<today::Place> for Place {
    fn upgrade(self, state: &today::State) -> today::Place {
        state.place_of(match self {
            Self::Town => Environment::Town,
            Self::Dungeon(level) => Environment::Dungeon(level),
            Self::Wilderness(terrain) => Environment::Wilderness(terrain),
        })
    }
}

frozen_structs! {
    State => today::State {
        ruleset: Ruleset, streams: Positions, now: Time, expedition: Expedition, party: Vec<Box<Creature>>;
        encounter: Option<Encounter>, timers: Vec<Effect>, real_dice: bool, retired: Vec<Box<Creature>>,
        fallen: Vec<Epitaph>, ground: Vec<Item>, hoard: Vec<Item>, library: Box<Vec<Listing>>,
        story: Story, tables: Box<Vec<Table>>, definitions: Box<Definitions>
    } + own_game + tracks + book + almanac + town + last_creature + world
    Encounter => today::Encounter {
        ; began: Time, round: u32, distance: u32, surprised: Option<Side>, reaction: Option<Reaction>,
        steps: Vec<Vec<Name>>, up: usize, alarms as morale_triggers: Vec<MoraleTrigger>,
        reminded: Vec<Name>, thrown: Vec<(Name, Item)>, rounds_run: u32, creatures: Vec<Box<Creature>>
    } + lair + residents
    Expedition => today::Expedition {
        ; place: Place, width: Option<u32>, stamina: Stamina, wandering: Wandering, dry: bool, noisy: bool,
        study_due: bool, studied_on: u64, vanquished: Vec<(Name, u32)>, owed_for_monsters: u32,
        owed_for_treasure: i64, dropped: i64
    } + flames + visited
    #[derive(Default)]
    Stamina => today::Stamina { ; unrested: u32, unchecked: u32, rested: u32, marched: u32, force_marched: bool }
    #[derive(Default)]
    Wandering => today::Wandering { ; off: bool, modifier: i32, table: Option<Name> }
    Epitaph => today::Epitaph { name: Name, level: u8, died: Time; class: Option<Name>, by: Option<Name> } + who
    #[derive(Default)]
    Story => today::Story {
        ; tension: Tension, scene: u32, title: String, threads: Vec<Name>, characters: Vec<Name>,
        clocks: Vec<Clock>, last_draw: Option<Box<Draw>>
    } + decks
    Clock => today::Clock { name: Name, filled: u8, segments: u8 }
}

/// Whose word to take for who employs whom, who acts when, who threw what and who has died.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Links {
    /// No name has changed hands, so the stored state's names say it, with any edits by hand.
    Stored,
    /// The stored names may be stale, or someone else's by now.
    Journal,
}

impl State {
    /// `replayed` is the same moment as the journal gives it. The two differ if the save was edited by hand.
    pub(super) fn with_ids_of(self, replayed: &today::State, links: Links) -> today::State {
        let mut state: today::State = self.upgrade(replayed);
        state.expedition.visited = replayed.expedition.visited.clone();
        state.world.last_place = replayed.world.last_place;
        state.move_to(state.expedition.place);

        let mut last = replayed.last_creature;
        let monsters =
            replayed.encounter.as_ref().map_or(&[][..], |encounter| &encounter.creatures);
        identify(&mut state.party, &replayed.party, links, &mut last);
        identify(&mut state.retired, &replayed.retired, links, &mut last);
        if let Some(encounter) = &mut state.encounter {
            identify(&mut encounter.creatures, monsters, links, &mut last);
            if let Some(replayed) = replayed.encounter.as_ref().filter(|_| links == Links::Journal)
            {
                encounter.steps = replayed.steps.clone();
                encounter.thrown = replayed.thrown.clone();
            }
        }
        state.last_creature = last;

        for (epitaph, replayed) in state.fallen.iter_mut().zip(&replayed.fallen) {
            epitaph.who = replayed.who;
        }
        if links == Links::Journal {
            state.fallen = replayed.fallen.clone();
        }
        state
    }
}

/// Gives each the id of their namesake. Someone who was added or renamed by hand gets a new one.
fn identify(
    stored: &mut [Arc<creature::Creature>],
    replayed: &[Arc<creature::Creature>],
    links: Links,
    last: &mut CreatureId,
) {
    let mut unmatched: Vec<_> = replayed.iter().collect();
    for creature in stored.iter_mut().map(Arc::make_mut) {
        let Some(index) = unmatched.iter().position(|other| other.name == creature.name) else {
            *last = last.next();
            creature.id = *last;
            continue;
        };
        let namesake = unmatched.remove(index);
        creature.id = namesake.id;
        if let (Some(retainer), Some(replayed), Links::Journal) =
            (creature.retainer_mut(), namesake.retainer(), links)
        {
            retainer.employer = replayed.employer;
        }
    }
}
