//! How things stand, and how an event changes that.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::expedition::Expedition;
use super::fight::Encounter;
use super::health::Epitaph;
use super::positions::Positions;
use super::solo::Story;
use super::{Entry, Event};
use crate::content::{Item, Listing, is_default};
use crate::dice::Definitions;
use crate::names::Name;
use crate::rules::Ruleset;
use crate::rules::creature::Creature;
use crate::rules::effect::Effect;
use crate::rules::sheet::Sheet;
use crate::rules::time::Time;
use crate::tables::Table;

/// Large parts are shared, so the copy that each command works on is cheap.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct State {
    pub ruleset: Ruleset,
    pub streams: Positions,
    pub now: Time,
    pub expedition: Expedition,
    /// In marching order.
    pub party: Vec<Arc<Creature>>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub encounter: Option<Encounter>,
    /// Effects that are on nobody.
    #[serde(default, skip_serializing_if = "is_default")]
    pub timers: Vec<Effect>,
    /// Whether the screen asks for the players' own dice.
    #[serde(default, skip_serializing_if = "is_default")]
    pub real_dice: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub retired: Vec<Arc<Creature>>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub fallen: Vec<Epitaph>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub ground: Vec<Item>,
    /// Treasure that lies here and that the players have not yet seen.
    #[serde(default, skip_serializing_if = "is_default")]
    pub hoard: Vec<Item>,
    /// The campaign's own monsters.
    #[serde(default, skip_serializing_if = "is_default")]
    pub library: Arc<Vec<Listing>>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub story: Story,
    /// Those that were imported.
    #[serde(default, skip_serializing_if = "is_default")]
    pub tables: Arc<Vec<Table>>,
    /// Macros and custom dice.
    #[serde(default, skip_serializing_if = "is_default")]
    pub definitions: Arc<Definitions>,
}

impl State {
    pub fn new(ruleset: Ruleset) -> Self {
        Self { ruleset, ..Self::default() }
    }

    pub fn creatures(&self) -> impl Iterator<Item = &Arc<Creature>> {
        self.party.iter().chain(self.encounter.iter().flat_map(|encounter| &encounter.creatures))
    }

    pub fn creature(&self, name: &Name) -> Option<&Arc<Creature>> {
        self.creatures().find(|creature| creature.name == *name)
    }

    /// Of the party.
    pub fn living(&self) -> impl Iterator<Item = &Arc<Creature>> {
        self.party.iter().filter(|member| !member.dead)
    }

    pub fn living_names(&self) -> Vec<Name> {
        self.living().map(|member| member.name.clone()).collect()
    }

    pub(super) fn change_sheet(&mut self, name: &Name, change: impl FnOnce(&mut Sheet)) {
        self.change(name, |creature| _ = creature.sheet_mut().map(change));
    }

    pub(super) fn change_encounter(&mut self, change: impl FnOnce(&mut Encounter)) {
        _ = self.encounter.as_mut().map(change);
    }

    pub(super) fn rename(&mut self, from: &Name, to: &Name) {
        self.change(from, |creature| creature.name = to.clone());
        self.change_encounter(|encounter| {
            let names = encounter
                .steps
                .iter_mut()
                .flatten()
                .chain(encounter.thrown.iter_mut().map(|(owner, _)| owner));
            names.filter(|name| *name == from).for_each(|name| *name = to.clone());
        });
        for member in self.party.iter_mut().filter(|member| {
            member.retainer().is_some_and(|hired| hired.employer.as_ref() == Some(from))
        }) {
            Arc::make_mut(member)
                .retainer_mut()
                .into_iter()
                .for_each(|hired| hired.employer = Some(to.clone()));
        }
    }

    /// A journal edited by hand may name someone who is not there; then nothing changes.
    pub(super) fn change(&mut self, name: &Name, change: impl FnOnce(&mut Creature)) {
        let others = self.encounter.iter_mut().flat_map(|encounter| &mut encounter.creatures);
        if let Some(creature) =
            self.party.iter_mut().chain(others).find(|creature| creature.name == *name)
        {
            change(Arc::make_mut(creature));
        }
    }

    pub fn after(mut self, entry: &Entry) -> Self {
        entry.events.iter().for_each(|event| self.apply(event));
        self.streams.take_in(&entry.streams);
        self
    }

    pub(super) fn apply(&mut self, event: &Event) {
        match event {
            Event::RuleSet { flag, to, .. } => {
                self.ruleset = self.ruleset.with(*flag, *to).unwrap_or(self.ruleset)
            }
            Event::Defined(definition) => {
                _ = Arc::make_mut(&mut self.definitions).insert(definition.clone())
            }
            Event::Undefined(name) => _ = Arc::make_mut(&mut self.definitions).remove(name),
            Event::Catalogued(listing) => Arc::make_mut(&mut self.library).push(listing.clone()),
            Event::Party(event) => event.apply(self),
            Event::Health(event) => event.apply(self),
            Event::Gear(event) => event.apply(self),
            Event::Solo(event) => event.apply(self),
            Event::Fight(event) => event.apply(self),
            Event::Expedition(event) => event.apply(self),
            Event::RealDice(asks) => self.real_dice = *asks,
            Event::Undone { .. }
            | Event::Redone { .. }
            | Event::Rolled(_)
            | Event::Threw(_)
            | Event::Invoked(_)
            | Event::RuleMattered(..)
            | Event::Noted(_)
            | Event::SpareFaces(_) => {}
        }
    }
}
