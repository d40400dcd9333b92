//! The dice of a campaign against fair ones, for people and for programs.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use crate::campaign::tally::{Bin, Counts, Fairness, Histogram, Lot, Tally};
use crate::narration::markup::{Line, Role};
use crate::narration::{counted, detail};

const BINS: u64 = 20;
/// One character rolls fewer dice, and wider bins can be judged sooner.
const BINS_FOR_ONE: u64 = 6;
const FEWEST_CHARTED: u64 = 2;
const BAR: f64 = 18.0;

/// These are for the page as a whole, however many histograms it has.
const UNEVEN: f64 = 0.05;
const SUSPECT: f64 = 0.001;

fn sections(tally: &Tally) -> impl Iterator<Item = (Option<&str>, &BTreeMap<Lot, Counts>, u64)> {
    let characters =
        tally.characters.values().map(|(name, lots)| (Some(&**name), lots, BINS_FOR_ONE));
    [(None, &tally.all, BINS)].into_iter().chain(characters).filter(|(_, lots, _)| !lots.is_empty())
}

pub(crate) fn lines(tally: &Tally) -> Vec<Line> {
    let mut lines = vec![Line::of(
        Role::Muted,
        if tally.all.is_empty() {
            "No dice have been rolled yet."
        } else {
            "│ marks a fair die. Undone rolls are left out."
        },
    )];
    let tests = sections(tally).flat_map(|(_, lots, bins)| {
        lots.iter().map(move |(lot, counts)| Histogram::new(lot.sides, counts, bins).fairness())
    });
    let tests = tests.filter(|fairness| matches!(fairness, Fairness::Chance(_))).count();
    let mut unusual = Vec::new();
    for (who, lots, most_bins) in sections(tally) {
        for (lot, counts) in lots {
            let histogram = Histogram::new(lot.sides, counts, most_bins);
            let title = format!(
                "{} d{}{}",
                who.map_or("Every".into(), |name| format!("{name}'s")),
                lot.sides,
                if lot.typed { ", typed" } else { "" }
            );
            let figures = format!(
                ": {}, mean {:.2} (fair {})",
                counted(histogram.rolls, "roll"),
                histogram.mean,
                (lot.sides as f64 + 1.0) / 2.0
            );
            let fairness = match histogram.fairness() {
                Fairness::Chance(chance) => Fairness::Chance(among(tests, chance)),
                too_few => too_few,
            };
            unusual.extend(matches!(fairness, Fairness::Chance(..UNEVEN)).then(|| title.clone()));
            lines.extend([
                Line::new(),
                Line::of(Role::Heading, title).plain(figures),
                detail().then(verdict(fairness)),
            ]);
            lines
                .extend(bars(&histogram).into_iter().filter(|_| histogram.rolls >= FEWEST_CHARTED));
        }
    }
    let judged = format!(
        " {} had enough rolls to judge, and the verdict allows for that.",
        counted(tests as u64, "histogram")
    );
    let summary = match (tests, unusual.is_empty()) {
        (0, _) => Line::of(Role::Total, "Nothing is unusual so far:")
            .plain(" there are too few rolls to judge."),
        (_, true) => Line::of(Role::Good, "Nothing is unusual.").plain(judged),
        (_, false) => {
            Line::of(Role::Warning, format!("Unusual: {}.", unusual.join("; "))).plain(judged)
        }
    };
    lines.splice(..0, (!tally.all.is_empty()).then_some(summary));
    lines
}

/// The chance that fair dice give so rare a result in any of so many tests. Bonferroni's bound holds though they share dice.
fn among(tests: usize, chance: f64) -> f64 {
    (chance * tests as f64).min(1.0)
}

fn verdict(fairness: Fairness) -> Line {
    match fairness {
        Fairness::TooFew(needed) => {
            Line::of(Role::Muted, format!("Too few to judge; it takes {needed}."))
        }
        Fairness::Chance(UNEVEN..) => Line::of(Role::Good, "Looks fair."),
        Fairness::Chance(chance @ SUSPECT..) => Line::of(Role::Warning, "A little uneven")
            .plain(format!(", as fair dice are 1 time in {:.0}.", 1.0 / chance)),
        Fairness::Chance(_) => Line::of(Role::Bad, "Suspect")
            .plain(": fair dice are this uneven less than 1 time in 1,000."),
    }
}

fn bars(histogram: &Histogram) -> Vec<Line> {
    let label = |bin: &Bin| match bin.faces.clone().into_inner() {
        (low, high) if low == high => low.to_string(),
        (low, high) => format!("{low}-{high}"),
    };
    let label_width = histogram.bins.last().map_or(0, |last| label(last).len());
    let tallest =
        histogram.bins.iter().map(|bin| bin.expected.max(bin.count as f64)).fold(0.0, f64::max);
    let columns = |count: f64| (count / tallest * BAR).round() as usize;
    let row = |bin: &Bin| {
        let filled = columns(bin.count as f64);
        let fair = columns(bin.expected);
        let before = filled.min(fair);
        let after = filled.saturating_sub(fair);
        let bar = Line::of(Role::Key, "█".repeat(before))
            .plain(" ".repeat(fair - before))
            .plain("│")
            .with(Role::Key, "█".repeat(after));
        let row = Line::of(Role::Plain, format!("  {:>label_width$} ", label(bin))).then(bar);
        row.muted(format!("{} {}", " ".repeat(BAR as usize - fair - after), bin.count))
            .unbreakable()
    };
    histogram.bins.iter().map(row).collect()
}

/// Scripts rely on these keys: add, but never rename or remove.
pub(crate) fn json(tally: &Tally) -> Value {
    let lots = sections(tally).flat_map(|(who, lots, most_bins)| {
        lots.iter().map(move |(lot, counts)| {
            let histogram = Histogram::new(lot.sides, counts, most_bins);
            let chance = if let Fairness::Chance(chance) = histogram.fairness() { Some(chance) } else { None };
            json!({"who": who, "sides": lot.sides, "typed": lot.typed, "rolls": histogram.rolls, "mean": histogram.mean, "counts": counts, "p": chance})
        })
    });
    lots.collect()
}
