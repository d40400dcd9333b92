//! How often each face has come up, and whether fair dice would do that.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use statrs::distribution::{ChiSquared, ContinuousCDF};

use super::event::PartyEvent;
use super::{Event, Journal};
use crate::campaign::event::dice_in;
use crate::names::Name;
use crate::rules::creature::CreatureId;

/// The chi-squared test is sound only when every bin expects about this many.
const LEAST_EXPECTED: f64 = 5.0;

/// Dice that are counted together: of one size, and all typed or all drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Lot {
    pub typed: bool,
    pub sides: u64,
}

/// How often each face came up.
pub(crate) type Counts = BTreeMap<u64, u64>;

#[derive(Default)]
pub(crate) struct Tally {
    pub all: BTreeMap<Lot, Counts>,
    /// In the order that they joined.
    pub characters: BTreeMap<CreatureId, (Name, BTreeMap<Lot, Counts>)>,
}

impl Tally {
    /// An undone entry is left out, since playing it again rolls the same dice. So are dice not numbered from 1,
    /// and faces inferred from a total.
    pub fn of(journal: &Journal) -> Self {
        let mut tally = Self::default();
        for entry in journal.standing() {
            entry.events.iter().for_each(|event| tally.follow_names(event));
            let is_inferred = entry.events.iter().any(|event| matches!(event, Event::Called(_)));
            for thrown in dice_in(&entry.events)
                .into_iter()
                .filter(|thrown| !(is_inferred && thrown.face.typed))
            {
                let die = thrown.die;
                let face = thrown.face;
                if die.lowest() != 1
                    || die.highest() < 2
                    || !(1..=die.highest()).contains(&face.value)
                {
                    continue;
                }
                let lot = Lot { typed: face.typed, sides: die.sides().get() };
                let own = thrown.by.and_then(|who| tally.characters.get_mut(&who));
                for lots in own.map(|(_, lots)| lots).into_iter().chain([&mut tally.all]) {
                    *lots.entry(lot).or_default().entry(face.value.unsigned_abs()).or_default() +=
                        1;
                }
            }
        }
        tally
    }

    fn follow_names(&mut self, event: &Event) {
        if let Event::Party(PartyEvent::Joined { who, .. }) = event {
            self.characters.insert(who.id, (who.name.clone(), BTreeMap::new()));
        } else if let Event::Party(PartyEvent::Renamed { who, to }) = event {
            self.characters.entry(*who).and_modify(|(name, _)| *name = to.clone());
        }
    }
}

pub(crate) struct Bin {
    pub faces: RangeInclusive<u64>,
    pub count: u64,
    pub expected: f64,
}

pub(crate) struct Histogram {
    pub rolls: u64,
    pub mean: f64,
    pub bins: Vec<Bin>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Fairness {
    /// It takes this many rolls to say.
    TooFew(u64),
    /// The chance that fair dice fall at least this unevenly.
    Chance(f64),
}

impl Histogram {
    /// Neighbouring faces share a bin where there are more than `most_bins`.
    pub fn new(sides: u64, counts: &Counts, most_bins: u64) -> Self {
        let rolls: u64 = counts.values().sum();
        let even = (most_bins.div_ceil(2)..=most_bins).rfind(|&bins| sides.is_multiple_of(bins));
        let bins = if sides <= most_bins { sides } else { even.unwrap_or(most_bins) };
        let edge = |bin: u64| (u128::from(sides) * u128::from(bin) / u128::from(bins)) as u64;
        let bin = |index| {
            let low = edge(index) + 1;
            let high = edge(index + 1);
            let count = counts.range(low..=high).map(|(_, count)| count).sum();
            Bin {
                faces: low..=high,
                count,
                expected: rolls as f64 * (high - low + 1) as f64 / sides as f64,
            }
        };
        let sum: f64 = counts.iter().map(|(&face, &count)| face as f64 * count as f64).sum();
        Self { rolls, mean: sum / rolls.max(1) as f64, bins: (0..bins).map(bin).collect() }
    }

    /// By Pearson's chi-squared test.
    pub fn fairness(&self) -> Fairness {
        let least = self.bins.iter().map(|bin| bin.expected).fold(f64::INFINITY, f64::min);
        let statistic = self
            .bins
            .iter()
            .map(|bin| (bin.count as f64 - bin.expected).powi(2) / bin.expected)
            .sum();
        match ChiSquared::new(self.bins.len() as f64 - 1.0) {
            Ok(distribution) if least >= LEAST_EXPECTED => {
                Fairness::Chance(distribution.sf(statistic))
            }
            _ => Fairness::TooFew((self.rolls as f64 * LEAST_EXPECTED / least).round() as u64),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn d6(counts: [u64; 6]) -> Fairness {
        Histogram::new(6, &(1..).zip(counts).collect(), 20).fairness()
    }

    #[test]
    fn the_chance_is_that_of_the_chi_squared_table() {
        // The statistic is 13.4, and five degrees of freedom exceed that 1.99% of the time.
        let Fairness::Chance(chance) = d6([5, 8, 9, 8, 10, 20]) else {
            panic!("enough were rolled")
        };
        assert!((chance - 0.0199).abs() < 1e-4, "{chance}");
        assert_eq!(d6([7; 6]), Fairness::Chance(1.0));
        assert_eq!(d6([29, 0, 0, 0, 0, 0]), Fairness::TooFew(30));
    }

    #[test]
    fn bins_cover_every_face_once() {
        let edges = |sides, most| {
            Histogram::new(sides, &Counts::new(), most)
                .bins
                .into_iter()
                .map(|bin| bin.faces)
                .collect::<Vec<_>>()
        };
        assert_eq!(edges(20, 6), [1..=4, 5..=8, 9..=12, 13..=16, 17..=20]);
        assert_eq!(edges(7, 3), [1..=2, 3..=4, 5..=7]);
    }
}
