//! Finds sets of equal dice (`o`) and groups that reach a sum (`g`). Values must be sorted, highest first.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use crate::dice::condition::Test;

/// The most dice for which the best grouping is searched out.
pub(super) const MOST_SEARCHED: usize = 12;

/// Runs of at least `width` equal values: widest first, then highest.
pub(super) fn of_equals(values: &[i64], width: u64, of: Option<&Test>) -> Vec<Vec<i64>> {
    let mut sets: Vec<_> = (values.chunk_by(|left, right| left == right))
        .filter(|run| run.len() as u64 >= width && of.is_none_or(|test| test.matches(run[0])))
        .map(<[i64]>::to_vec)
        .collect();
    sets.sort_by_key(|set| Reverse(set.len()));
    sets
}

/// Only values above 0 can help a group to reach its sum.
fn positive(values: &[i64]) -> &[i64] {
    &values[..values.partition_point(|&value| value > 0)]
}

/// As many groups as can be made, none with a spare die.
pub(super) fn most(values: &[i64], reaching: u64) -> Vec<Vec<i64>> {
    let values = positive(values);
    let mut search = Search { values, reaching, best: vec![None; 1 << values.len()] };
    let mut left = (1 << values.len()) - 1;
    let mut groups = Vec::new();
    while let Best { groups: 1.., first } = search.best_of(left) {
        groups.push(places(first).map(|place| values[place]).collect());
        left &= !first;
    }
    groups.sort_by(|left: &Vec<i64>, right| right.cmp(left));
    groups
}

/// A subset of the dice: bit N stands for the Nth value.
type Hand = u16;

fn places(hand: Hand) -> impl Iterator<Item = usize> {
    (0..MOST_SEARCHED).filter(move |place| hand >> place & 1 == 1)
}

#[derive(Clone, Copy, Default)]
struct Best {
    groups: u8,
    first: Hand,
}

struct Search<'a> {
    values: &'a [i64],
    reaching: u64,
    /// The answers found so far, indexed by [`Hand`].
    best: Vec<Option<Best>>,
}

impl Search<'_> {
    /// Some best grouping always uses the highest die, so only groups that it opens are tried.
    fn best_of(&mut self, hand: Hand) -> Best {
        if let Some(known) = self.best[usize::from(hand)] {
            return known;
        }
        let mut best = Best::default();
        if let Some(highest) = places(hand).next() {
            self.grow(hand, 0, highest, self.reaching, &mut best);
        }
        self.best[usize::from(hand)] = Some(best);
        best
    }

    /// Adds the die at `place` to a `group` that is `short` of the sum. Dice join from the highest
    /// and the group closes as soon as it can, so none is spare.
    fn grow(&mut self, hand: Hand, group: Hand, place: usize, short: u64, best: &mut Best) {
        let group = group | 1 << place;
        let short = short.saturating_sub(self.values[place].unsigned_abs());
        if short == 0 {
            let groups = 1 + self.best_of(hand & !group).groups;
            if groups > best.groups {
                *best = Best { groups, first: group };
            }
            return;
        }
        let mut tried = None;
        for next in places(hand).filter(|&next| next > place) {
            if tried.replace(self.values[next]) != Some(self.values[next]) {
                self.grow(hand, group, next, short, best);
            }
        }
    }
}

/// A quick grouping for many dice. Each group starts with the highest die left, then takes the lowest
/// that completes it, or else the highest.
pub(super) fn greedy(values: &[i64], reaching: u64) -> Vec<Vec<i64>> {
    let worth = positive(values).iter().map(|value| value.unsigned_abs());
    let mut left: BTreeSet<(u64, usize)> = worth.zip(0..).collect();
    let mut groups = Vec::new();
    let mut group = Vec::new();
    let mut short = reaching;
    loop {
        let closer = left.range((short, 0)..).next().filter(|_| !group.is_empty());
        let Some(&die @ (value, place)) = closer.or(left.last()) else { break };
        left.remove(&die);
        group.push(values[place]);
        short = short.saturating_sub(value);
        if short == 0 {
            groups.push(std::mem::take(&mut group));
            short = reaching;
        }
    }
    groups.sort_by(|left, right| right.cmp(left));
    groups
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_search_finds_what_taking_the_highest_would_miss() {
        assert_eq!(most(&[6, 5, 4, 4, 1], 10), [vec![6, 4], vec![5, 4, 1]]);
        assert_eq!(most(&[6, 5, 4], 10), [[6, 5]]);
        assert_eq!(most(&[6, 5, -1], 5), [[6], [5]]);
        assert_eq!(most(&[1; 12], 5).len(), 2);
        assert!(most(&[], 1).is_empty());
    }

    #[test]
    fn a_greedy_group_is_closed_by_the_lowest_die_that_can() {
        assert_eq!(greedy(&[12, 7, 5, 4, 3, 1, 1, 0], 10), [vec![12], vec![7, 3], vec![5, 4, 1]]);
    }

    #[test]
    fn equal_dice_are_listed_widest_first_then_highest() {
        let sets = of_equals(&[9, 9, 8, 5, 5, 3, 3, 3], 2, None);
        assert_eq!(sets, [vec![3, 3, 3], vec![9, 9], vec![5, 5]]);
    }
}
