//! Odds as bars and sparklines, with totals put together where there are too many to show.

use std::collections::BTreeSet;

use super::{MOST_CHARTED, Measure, percent};
use crate::narration::markup::{Line, Role};
use crate::odds::Odds;

const MOST_ROWS: usize = 100;
/// Where totals must share rows, about this many are made.
const SHARED_ROWS: i128 = 30;
/// A tail with less than this percentage of the rolls is folded into the row beside it.
const THIN: f64 = 0.02;
const SPARKS: [char; 8] = ['▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
const SPARKLINE: i128 = 16;
const PERCENT_WIDTH: usize = 8;
const SERIES: [Role; MOST_CHARTED] = [Role::Key, Role::Good, Role::Warning, Role::Plain];

/// Consecutive totals that share a row or a spark.
#[derive(Clone, Copy)]
struct Band(i64, i64);

/// The totals that are worth showing, each alone if there are no more than `most`, or else in even bands.
fn bands(all: &[&Odds], most: usize, width_for: fn(i128) -> i128) -> Vec<Band> {
    let totals = |lowest: i64, highest: i64| -> BTreeSet<i64> {
        let within = |odds: &&Odds| {
            odds.outcomes()
                .map(|(total, _)| total)
                .filter(|total| (lowest..=highest).contains(total))
                .take(most + 1)
                .collect::<Vec<_>>()
        };
        all.iter().flat_map(within).collect()
    };
    let alone = |totals: BTreeSet<i64>| {
        Some(totals)
            .filter(|totals| totals.len() <= most)
            .map(|totals| totals.into_iter().map(|total| Band(total, total)).collect())
    };
    let is_closed = all.iter().all(|odds| !odds.range().contains(&None));
    let lowest = all.iter().map(|odds| odds.percentile(THIN)).min().unwrap_or(0);
    let highest = all.iter().map(|odds| odds.percentile(100.0 - THIN)).max().unwrap_or(0);
    let whole = is_closed.then(|| alone(totals(i64::MIN, i64::MAX))).flatten();
    whole.or_else(|| alone(totals(lowest, highest))).unwrap_or_else(|| {
        let lowest = i128::from(lowest);
        let highest = i128::from(highest);
        let width = width_for(highest - lowest + 1);
        let total = |wide: i128| wide.clamp(i64::MIN.into(), i64::MAX.into()) as i64;
        let band = |index: i128| Band(total(index * width), total((index + 1) * width - 1));
        (lowest.div_euclid(width)..=highest.div_euclid(width)).map(band).collect()
    })
}

pub(crate) fn sparkline(odds: &Odds) -> Line {
    let bands = bands(&[odds], SPARKLINE as usize + 4, |span| (span + SPARKLINE - 1) / SPARKLINE);
    let [lowest, highest] = odds.range();
    // A band that overhangs an end is as tall as its own totals make it, and no shorter.
    let height = |&Band(low, high): &Band| {
        let low = low.max(lowest.unwrap_or(low));
        let high = high.min(highest.unwrap_or(high));
        odds.between(low, high) / (high.abs_diff(low) as f64 + 1.0)
    };
    let heights: Vec<_> = bands.iter().map(height).collect();
    let tallest = heights.iter().copied().fold(0.0, f64::max);
    let spark = |height: &f64| SPARKS[((height / tallest * 7.0).round() as usize).min(7)];
    Line::of(Role::Key, heights.iter().map(spark).collect::<String>())
}

/// 2, 5, 10, 20, 50…
fn round_width(span: i128) -> i128 {
    let mut widths = (0..19).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_i128.pow(power)));
    widths.find(|width| width * SHARED_ROWS >= span).unwrap_or(span)
}

fn bar(share: f64, width: usize, role: Role) -> Line {
    let eighths = (share * width as f64 * 8.0).round() as usize;
    let end = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8];
    Line::of(role, "█".repeat(eighths / 8) + end)
        .plain(" ".repeat(width.saturating_sub(eighths.div_ceil(8))))
}

/// The letter of the expression at this place in a chart.
pub(crate) fn mark(index: usize) -> Line {
    Line::of(SERIES[index % MOST_CHARTED], ["A", "B", "C", "D"][index % MOST_CHARTED])
}

/// The first and the last take in whatever lies beyond them.
fn labelled_bands(all: &[&Odds]) -> (Vec<Band>, Vec<String>) {
    let mut bands = bands(all, MOST_ROWS, round_width);
    let mut labels: Vec<_> = bands
        .iter()
        .map(|&Band(low, high)| match low {
            _ if low == high => low.to_string(),
            0.. => format!("{low}–{high}"),
            _ => format!("{low} to {high}"),
        })
        .collect();
    if let Some((band, label)) = bands.first_mut().zip(labels.first_mut())
        && all.iter().any(|odds| odds.at_most(band.0) > odds.exactly(band.0))
    {
        band.0 = i64::MIN;
        *label = format!("≤{}", band.1);
    }
    if let Some((band, label)) = bands.last_mut().zip(labels.last_mut())
        && all.iter().any(|odds| odds.at_least(band.1) > odds.exactly(band.1))
    {
        band.1 = i64::MAX;
        *label = format!("≥{}", band.0);
    }
    (bands, labels)
}

/// The bands must hold every total between them.
fn chances(odds: &Odds, measure: Measure, bands: &[Band]) -> Vec<f64> {
    let each: Vec<_> = bands.iter().map(|&Band(low, high)| odds.between(low, high)).collect();
    let chance = |index| match measure {
        Measure::Exactly => each[index],
        Measure::AtLeast => each[index..].iter().sum(),
        Measure::AtMost => each[..=index].iter().sum(),
    };
    (0..each.len()).map(chance).collect()
}

/// A heading, then a row for each total or band. One expression shows all three measures, and several stand side by
/// side under the one chosen. Each comes with its place, for its letter.
pub(crate) fn rows(charted: &[(usize, &Odds)], measure: Measure, width: usize) -> Vec<Line> {
    let all: Vec<_> = charted.iter().map(|&(_, odds)| odds).collect();
    let (bands, labels) = labelled_bands(&all);
    let drawn: Vec<_> = all.iter().map(|odds| chances(odds, measure, &bands)).collect();
    let tallest = drawn.iter().flatten().copied().fold(0.0, f64::max);
    let label_width = labels.iter().map(|label| label.chars().count()).max().unwrap_or(0);
    let start = |label: &str| Line::of(Role::Total, format!(" {label:>label_width$}"));
    let mut rows: Vec<_> =
        [""].into_iter().chain(labels.iter().map(String::as_str)).map(start).collect();
    let mut add = |heading: Line, cells: &mut dyn Iterator<Item = Line>| {
        rows.iter_mut()
            .zip([heading].into_iter().chain(cells))
            .for_each(|(row, cell)| *row = std::mem::take(row).then(cell));
    };
    let room = width.saturating_sub(label_width + 2);
    if let [(place, odds)] = *charted {
        for each in [Measure::Exactly, Measure::AtLeast, Measure::AtMost] {
            let cell = |text: String| {
                Line::of(
                    if each == measure { Role::Plain } else { Role::Muted },
                    format!("{text:>10}"),
                )
            };
            add(
                cell(each.to_string()),
                &mut chances(odds, each, &bands).into_iter().map(percent).map(cell),
            );
        }
        let draw = |chance: &f64| {
            Line::of(Role::Plain, " ").then(bar(
                chance / tallest,
                room.saturating_sub(31),
                SERIES[place % MOST_CHARTED],
            ))
        };
        add(Line::new(), &mut drawn[0].iter().map(draw));
        return rows.into_iter().map(Line::trimmed).collect();
    }
    let bar_width = (room / charted.len().max(1)).saturating_sub(PERCENT_WIDTH + 1);
    for (&(place, _), chances) in charted.iter().zip(&drawn) {
        let cell = |&chance: &f64| {
            let text = if chance > 0.0 { percent(chance) } else { String::new() };
            Line::of(Role::Plain, format!("{text:>PERCENT_WIDTH$} ")).then(bar(
                chance / tallest,
                bar_width,
                SERIES[place % MOST_CHARTED],
            ))
        };
        let heading = Line::of(Role::Plain, " ".repeat(PERCENT_WIDTH - 1))
            .then(mark(place))
            .plain(" ".repeat(bar_width + 1));
        add(heading, &mut chances.iter().map(cell));
    }
    rows.into_iter().map(Line::trimmed).collect()
}
