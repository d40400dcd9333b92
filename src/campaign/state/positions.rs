//! How far each stream has been drawn.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::names::keywords;

keywords! {
    /// Each subject has its own stream, so that extra rolls in one never shift another.
    pub(crate) enum StreamId {
        Dice = "dice",
        CharacterCreation = "character_creation",
        Combat = "combat",
        Checks = "checks",
        Advancement = "advancement",
        Encounters = "encounters",
        Exploration = "exploration",
        Tables = "tables",
        Oracle = "oracle",
        Treasure = "treasure",
    }
}

/// Stored as a map. It is held as a sorted list, since nearly every entry of a long journal has one.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "BTreeMap<StreamId, u64>", into = "BTreeMap<StreamId, u64>")]
pub(crate) struct Positions(Box<[(StreamId, u64)]>);

impl From<BTreeMap<StreamId, u64>> for Positions {
    fn from(map: BTreeMap<StreamId, u64>) -> Self {
        Self(map.into_iter().collect())
    }
}

impl From<Positions> for BTreeMap<StreamId, u64> {
    fn from(positions: Positions) -> Self {
        positions.iter().collect()
    }
}

impl Positions {
    pub fn iter(&self) -> impl Iterator<Item = (StreamId, u64)> {
        self.0.iter().copied()
    }

    #[inline]
    pub(in crate::campaign) fn of(&mut self, stream: StreamId) -> &mut u64 {
        let index = self.0.iter().position(|&(own, _)| own == stream);
        let index = index.unwrap_or_else(|| self.begin(stream));
        &mut self.0[index].1
    }

    fn begin(&mut self, stream: StreamId) -> usize {
        let index = self.0.partition_point(|&(own, _)| own < stream);
        self.0 = [&self.0[..index], &[(stream, 0)], &self.0[index..]].concat().into();
        index
    }

    pub(in crate::campaign) fn moved_since(&self, earlier: &Self) -> Self {
        Self(self.iter().filter(|position| !earlier.0.contains(position)).collect())
    }

    pub fn take_in(&mut self, moved: &Self) {
        moved.iter().for_each(|(stream, position)| *self.of(stream) = position);
    }
}
