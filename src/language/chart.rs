//! Odds, for people and for programs.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use super::inquiry::Dice;
use super::markup::{Line, Role};
use crate::dice::roll::Occasion;
use crate::dice::{Definitions, Expression, Kind, Options, Roll, with_commas};
use crate::names::keywords;
use crate::odds::Odds;

/// As many as fit side by side in 80 columns.
pub(crate) const MOST_CHARTED: usize = 4;
const PAGE_WIDTH: usize = 80;
const MOST_ROWS: usize = 100;
/// Where totals must share rows, about this many are made.
const SHARED_ROWS: i128 = 30;
/// A tail with less than this percentage of the rolls is folded into the row beside it.
const THIN: f64 = 0.02;
const PERCENTILES: [u8; 5] = [5, 25, 50, 75, 95];
const SPARKS: [char; 8] = ['▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
const SPARKLINE: i128 = 16;
const PERCENT_WIDTH: usize = 8;
const SERIES: [Role; MOST_CHARTED] = [Role::Key, Role::Good, Role::Warning, Role::Plain];

keywords! {
    /// Which chance a bar shows.
    #[derive(Default)]
    pub(crate) enum Measure {
        #[default]
        Exactly = "exactly",
        AtLeast = "at least" | "at-least",
        AtMost = "at most" | "at-most",
    }
}

/// `12.5%`. It says 0% or 100% only of what is so.
pub(crate) fn percent(chance: f64) -> String {
    match chance * 100.0 {
        ..=0.0 => "0%".into(),
        ..0.005 => "<0.01%".into(),
        share @ ..0.995 => format!("{}%", figure(share)),
        share @ ..99.95 => format!("{}%", (share * 10.0).round() / 10.0),
        ..99.999_999_999 => ">99.9%".into(),
        _ => "100%".into(),
    }
}

/// To two places, less any zeros at the end.
fn figure(number: f64) -> String {
    // Adding 0 turns a negative zero into a plain one.
    ((number * 100.0).round() / 100.0 + 0.0).to_string()
}

/// `3–18`, `1 and up`
fn range(odds: &Odds) -> String {
    match odds.range() {
        [Some(lowest), Some(highest)] if lowest == highest => format!("always {lowest}"),
        [Some(lowest @ 0..), Some(highest)] => format!("{lowest}–{highest}"),
        [Some(lowest), Some(highest)] => format!("{lowest} to {highest}"),
        [Some(lowest), None] => format!("{lowest} and up"),
        [None, Some(highest)] => format!("up to {highest}"),
        [None, None] => "any number".into(),
    }
}

/// `3–18, mean 10.5`
pub(crate) fn gist(odds: &Odds) -> Line {
    let line = match odds.is_exact() {
        true => Line::new(),
        false => Line::of(Role::Warning, format!("sampled ±{}, saw ", percent(odds.margin()))),
    };
    line.plain(range(odds)).muted(", mean ").with(Role::Total, figure(odds.mean()))
}

/// The gist, the deviation and the percentiles.
pub(crate) fn summary(odds: &Odds) -> Line {
    let totals = PERCENTILES.map(|share| {
        Line::of(Role::Muted, format!("p{share}=")).plain(odds.percentile(share.into()))
    });
    gist(odds)
        .muted(", deviation ")
        .plain(figure(odds.deviation()))
        .plain("  ")
        .then(Line::join(totals, " "))
}

/// For dice that are sure to come to 0 because their writer meant to compare the total.
pub(crate) fn misreading(expression: &Expression, odds: &Odds) -> Option<Line> {
    let is_futile =
        odds.range() == [Some(0); 2] && expression.to_string().contains(['<', '>', '=']);
    is_futile.then(|| {
        Line::of(
            Role::Warning,
            "Always 0: this tests each die. Chart the dice alone, and read at least.",
        )
    })
}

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
        let (lowest, highest) = (i128::from(lowest), i128::from(highest));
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
        let (low, high) = (low.max(lowest.unwrap_or(low)), high.min(highest.unwrap_or(high)));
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
        (band.0, *label) = (i64::MIN, format!("≤{}", band.1));
    }
    if let Some((band, label)) = bands.last_mut().zip(labels.last_mut())
        && all.iter().any(|odds| odds.at_least(band.1) > odds.exactly(band.1))
    {
        (band.1, *label) = (i64::MAX, format!("≥{}", band.0));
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

/// Each expression with its summary, and then their chart.
pub(crate) fn page(named: &[(&Dice, Odds)], measure: Measure) -> Vec<Line> {
    let mut lines = Vec::new();
    for (place, (dice, odds)) in named.iter().enumerate() {
        let letter = if named.len() > 1 { mark(place).plain(" ") } else { Line::new() };
        lines.extend([
            letter.with(Role::Heading, &dice.typed).muted(
                if dice.expression.instructions.len() > 1 {
                    "  (its last instruction)"
                } else {
                    ""
                },
            ),
            Line::of(Role::Plain, "  ").then(summary(odds)),
        ]);
        lines.extend(
            misreading(&dice.expression, odds).map(|line| Line::of(Role::Plain, "  ").then(line)),
        );
        lines.extend(odds.samples().map(|samples| {
            Line::of(
                Role::Warning,
                format!("  Not exact: counted from {} rolls.", with_commas(samples)),
            )
        }));
    }
    lines.extend(
        (named.len() > 1).then(|| Line::of(Role::Muted, format!("The chance of {measure}:"))),
    );
    lines.extend(rows(
        &named.iter().map(|(_, odds)| odds).enumerate().collect::<Vec<_>>(),
        measure,
        PAGE_WIDTH,
    ));
    lines
}

/// Scripts rely on these keys: add, but never rename or remove.
pub(crate) fn json(expression: &Expression, odds: &Odds) -> impl Serialize {
    #[derive(Serialize)]
    struct Report {
        canonical: String,
        exact: bool,
        samples: Option<u64>,
        margin: f64,
        mean: f64,
        deviation: f64,
        percentiles: BTreeMap<u8, i64>,
        pmf: BTreeMap<i64, f64>,
    }
    Report {
        canonical: expression.to_string(),
        exact: odds.is_exact(),
        samples: odds.samples(),
        margin: odds.margin(),
        mean: odds.mean(),
        deviation: odds.deviation(),
        percentiles: PERCENTILES.map(|share| (share, odds.percentile(share.into()))).into(),
        pmf: odds.outcomes().collect(),
    }
}

/// Where a roll stands among those that it might have been, if that is quick to work out.
pub(crate) fn luck(roll: &Roll, known: &Definitions) -> Option<Line> {
    let kind = match roll.occasion {
        Occasion::Advantage => Kind::Advantage,
        Occasion::Disadvantage => Kind::Disadvantage,
        Occasion::Critical => Kind::Critical,
        Occasion::Plain | Occasion::Scores | Occasion::Duality => Kind::Plain,
    };
    let expression =
        Expression::parse_with(roll.canonical(), &Options::default().definitions(known.clone()))
            .ok()?;
    let (odds, total) = (Odds::in_haste(&expression, kind)?, roll.total()?);
    let (as_high, as_low) = (odds.at_least(total), odds.at_most(total));
    let role = |chance, rare| if chance <= 0.1 + 1e-9 { rare } else { Role::Muted };
    match (as_high < 0.5, as_low < 0.5) {
        (true, _) => {
            Some(Line::of(role(as_high, Role::Good), format!("▲ top {}", percent(as_high))))
        }
        (_, true) => {
            Some(Line::of(role(as_low, Role::Bad), format!("▼ bottom {}", percent(as_low))))
        }
        _ => (odds.outcomes().nth(1).is_some()).then(|| Line::of(Role::Muted, "middling")),
    }
}
