//! How things stand, and how an event changes that.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::dice_bag::Positions;
use super::{Entry, Event};
use crate::content::is_default;
use crate::dice::Definitions;
use crate::names::Name;
use crate::rules::Ruleset;
use crate::rules::creature::Creature;

/// Large parts are shared, so the copy that each command works on is cheap.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct State {
    pub ruleset: Ruleset,
    pub streams: Positions,
    /// In marching order.
    pub party: Vec<Arc<Creature>>,
    /// Macros and custom dice.
    #[serde(default, skip_serializing_if = "is_default")]
    pub definitions: Arc<Definitions>,
}

impl State {
    pub fn new(ruleset: Ruleset) -> Self {
        Self { ruleset, ..Self::default() }
    }

    pub fn creatures(&self) -> impl Iterator<Item = &Arc<Creature>> {
        self.party.iter()
    }

    pub fn creature(&self, name: &Name) -> Option<&Arc<Creature>> {
        self.creatures().find(|creature| creature.name == *name)
    }

    /// A journal edited by hand may name someone who is not there; then nothing changes.
    pub(super) fn change(&mut self, name: &Name, change: impl FnOnce(&mut Creature)) {
        if let Some(creature) = self.party.iter_mut().find(|creature| creature.name == *name) {
            change(Arc::make_mut(creature));
        }
    }

    pub fn after(mut self, entry: &Entry) -> Self {
        entry.events.iter().for_each(|event| self.apply(event));
        self.streams.extend(&entry.streams);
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
            Event::Party(event) => event.apply(self),
            Event::Undone { .. }
            | Event::Redone { .. }
            | Event::Rolled(_)
            | Event::Noted(_)
            | Event::SpareFaces(_) => {}
        }
    }
}
