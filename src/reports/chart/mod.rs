//! Odds, for people and for programs.

mod bars;
mod luck;

use std::collections::BTreeMap;
use std::sync::atomic::AtomicBool;

use serde::Serialize;

use crate::dice::{Expression, Kind, with_commas};
use crate::names::keywords;
use crate::narration::markup::{Line, Role};
use crate::odds::{Odds, OddsError};

pub(crate) use bars::{mark, rows, sparkline};
pub(crate) use luck::luck;

/// As many as fit side by side in 80 columns.
pub(crate) const MOST_CHARTED: usize = 4;
const PAGE_WIDTH: usize = 80;
const PERCENTILES: [u8; 5] = [5, 25, 50, 75, 95];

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

/// An expression, and the way it is to be rolled.
#[derive(Clone, Debug)]
pub(crate) struct Dice {
    pub typed: String,
    pub expression: Expression,
    pub kind: Kind,
}

impl Dice {
    pub fn odds(&self, cancelled: &AtomicBool) -> Result<Odds, OddsError> {
        Odds::unless_cancelled(&self.expression, self.kind, cancelled)
    }
}

pub(crate) fn with_odds<'a>(
    all: &'a [Dice],
    cancelled: &AtomicBool,
) -> Result<Vec<(&'a Dice, Odds)>, String> {
    all.iter()
        .map(|dice| {
            dice.odds(cancelled)
                .map(|odds| (dice, odds))
                .map_err(|error| format!("`{}`: {error}", dice.typed))
        })
        .collect()
}
