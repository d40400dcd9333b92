//! Drawing a table's rows without replacement.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::{Chance, Draw, Table};
use crate::names::fold;

/// The rows that each deck has given out since it was shuffled, numbered from 1, by the table's folded name.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct Decks(BTreeMap<String, BTreeSet<usize>>);

impl Decks {
    /// Takes out the cards that `draw` gave.
    pub fn record(&mut self, draw: &Draw) {
        for (step, _) in draw.rolls().filter(|(step, _)| step.is_card()) {
            self.take(&step.table, step.card);
        }
    }

    pub(super) fn take(&mut self, table: &str, card: usize) {
        self.0.entry(fold(table)).or_default().insert(card);
    }

    pub fn shuffle(&mut self, table: &str) {
        self.0.remove(&fold(table));
    }

    /// The rows that are out, if there are any.
    pub fn drawn(&self, table: &str) -> Option<&BTreeSet<usize>> {
        self.0.get(&fold(table))
    }

    /// The chance of each row on the next draw. Those left keep their odds against one another.
    pub fn chances(&self, table: &Table) -> Vec<Chance> {
        let drawn = self.drawn(&table.name);
        let is_out = |card: usize| drawn.is_some_and(|drawn| drawn.contains(&card));
        let ways = |(chance, card): (Chance, usize)| if is_out(card) { 0 } else { chance.ways };
        let ways: Vec<_> = table.chances().into_iter().zip(1..).map(ways).collect();
        let out_of = ways.iter().sum::<u64>().max(1);
        ways.into_iter().map(|ways| Chance { ways, out_of }).collect()
    }

    /// How many rows can still be drawn.
    pub fn left(&self, table: &Table) -> usize {
        self.chances(table).iter().filter(|chance| chance.ways > 0).count()
    }
}
