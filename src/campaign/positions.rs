//! How far each stream has been drawn.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::dice_bag::Subject;

/// Stored as a map. It is held as a sorted list, since nearly every entry of a long journal has one.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "BTreeMap<Subject, u64>", into = "BTreeMap<Subject, u64>")]
pub(crate) struct Positions(Box<[(Subject, u64)]>);

impl From<BTreeMap<Subject, u64>> for Positions {
    fn from(map: BTreeMap<Subject, u64>) -> Self {
        Self(map.into_iter().collect())
    }
}

impl From<Positions> for BTreeMap<Subject, u64> {
    fn from(positions: Positions) -> Self {
        positions.iter().collect()
    }
}

impl Positions {
    pub fn iter(&self) -> impl Iterator<Item = (Subject, u64)> {
        self.0.iter().copied()
    }

    pub(super) fn of(&mut self, subject: Subject) -> &mut u64 {
        let index =
            self.0.binary_search_by_key(&subject, |&(own, _)| own).unwrap_or_else(|index| {
                self.0 = [&self.0[..index], &[(subject, 0)], &self.0[index..]].concat().into();
                index
            });
        &mut self.0[index].1
    }

    pub(super) fn moved_since(&self, earlier: &Self) -> Self {
        Self(self.iter().filter(|position| !earlier.0.contains(position)).collect())
    }

    pub(super) fn take_in(&mut self, moved: &Self) {
        moved.iter().for_each(|(subject, position)| *self.of(subject) = position);
    }
}
