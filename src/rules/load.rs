//! What creatures can carry.

use super::stats::Stat;
use crate::content::Item;
use crate::rules::Ruleset;
use crate::rules::creature::Creature;
use crate::rules::sheet::Sheet;

/// Where there are slots, weight is in hundredths of one.
pub(crate) const SLOT: u64 = 100;

/// In the game's own unit of weight.
#[derive(Clone, Copy)]
pub(crate) struct Load {
    pub carried: u64,
    pub most: Option<u64>,
}

impl Load {
    pub fn as_slots(self) -> Option<Stat> {
        let warning = if self.is_too_much() { ", overloaded" } else { "" };
        let [used, most] = [self.carried, self.most?].map(|weight| weight.div_ceil(SLOT));
        Some(Stat::fact("Slots", format!("{used} of {most}{warning}")))
    }

    pub fn is_too_much(self) -> bool {
        self.most.is_some_and(|most| self.carried > most)
    }
}

pub(crate) trait Encumbrance {
    fn load(&self, creature: &Creature, ruleset: &Ruleset) -> Load;

    /// Of one such thing.
    fn weight(&self, item: &Item) -> u64;

    /// The rows of a sheet that tell of the load.
    fn load_stats(&self, creature: &Creature, sheet: &Sheet, ruleset: &Ruleset) -> Vec<Stat>;
}

/// Shares `count` like things among bearers so as to even their loads. The first in line take any odd ones.
pub(crate) fn share_by_load(loads: &[u64], count: u64, weight: u64) -> Vec<u64> {
    let weight = weight.max(1);
    let up_to = |level: u64| loads.iter().map(move |load| level.saturating_sub(*load) / weight);
    let mut low = 0;
    let mut high = loads.iter().max().unwrap_or(&0).saturating_add(count.saturating_mul(weight));
    while low < high {
        let middle = high - (high - low) / 2;
        if up_to(middle).fold(0, u64::saturating_add) <= count {
            low = middle
        } else {
            high = middle - 1
        }
    }
    let mut shares: Vec<_> = up_to(low).collect();
    let mut odd = count - shares.iter().sum::<u64>();
    for (share, next) in shares.iter_mut().zip(up_to(low.saturating_add(1))) {
        let more = (next - *share).min(odd);
        *share += more;
        odd -= more;
    }
    shares
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_lightest_laden_take_the_most() {
        assert_eq!(share_by_load(&[0, 0, 0, 0], 202, 1), [51, 51, 50, 50]);
        assert_eq!(share_by_load(&[500, 100, 0], 301, 1), [0, 101, 200]);
        assert_eq!(share_by_load(&[30, 5], 3, 10), [0, 3]);
    }
}
