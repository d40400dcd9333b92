//! What the creatures of an entry were called when it was played.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Event, State};
use crate::names::Name;
use crate::rules::creature::CreatureId;

/// Events hold ids. With these beside them, an entry can be told without the state that it was played on.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "BTreeMap<CreatureId, Name>", into = "BTreeMap<CreatureId, Name>")]
pub(crate) struct Names(Box<[(CreatureId, Name)]>);

impl Names {
    /// Each is named as in the first of the states that knows them.
    pub fn within(events: &[Event], states: [&State; 2]) -> Self {
        let mentions = events.iter().map(Event::mentions);
        let mut ids: Vec<_> =
            mentions.flat_map(|each| each.participants.into_iter().chain(each.listed)).collect();
        ids.sort_unstable();
        ids.dedup();
        let named = |id| Some((id, states.iter().find_map(|state| state.name(id))?.clone()));
        Self(ids.into_iter().filter_map(named).collect())
    }

    pub fn of(&self, id: CreatureId) -> &str {
        self.0
            .binary_search_by_key(&id, |&(own, _)| own)
            .map_or("someone", |index| &self.0[index].1)
    }

    pub fn iter(&self) -> impl Iterator<Item = &(CreatureId, Name)> {
        self.0.iter()
    }
}

impl From<BTreeMap<CreatureId, Name>> for Names {
    fn from(map: BTreeMap<CreatureId, Name>) -> Self {
        Self(map.into_iter().collect())
    }
}

impl From<Names> for BTreeMap<CreatureId, Name> {
    fn from(names: Names) -> Self {
        names.0.into_iter().collect()
    }
}
