//! `hireling odds`

use std::sync::atomic::AtomicBool;

use super::notation::Notation;
use super::{Failure, Output};
use crate::reports::chart::{self, Dice, MOST_CHARTED, Measure, with_odds};

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// What to chart, such as 4d6kh3; quote one that has spaces, and put `--` before one that starts with a minus
    #[arg(value_name = "EXPR", required = true, allow_negative_numbers = true)]
    expressions: Vec<String>,
    #[command(flatten)]
    notation: Notation,
    /// Chart the chance of each total or more
    #[arg(long, conflicts_with = "at_most")]
    at_least: bool,
    /// Chart the chance of each total or less
    #[arg(long)]
    at_most: bool,
    /// Print one JSON object for each expression
    #[arg(long)]
    json: bool,
}

pub(super) fn run(arguments: Arguments, out: &mut Output) -> Result<(), Failure> {
    let Arguments { expressions, notation, at_least, at_most, json } = arguments;
    let read = |typed: String| {
        Ok(Dice { expression: notation.read(&typed)?, kind: notation.kind(), typed })
    };
    let all = expressions.into_iter().map(read).collect::<Result<Vec<_>, Failure>>()?;
    let named = with_odds(&all, &AtomicBool::new(false)).map_err(Failure::saying)?;
    if json {
        return named
            .iter()
            .try_for_each(|(dice, odds)| out.json(&chart::json(&dice.expression, odds)));
    }
    let measure = match (at_least, at_most) {
        (true, _) => Measure::AtLeast,
        (_, true) => Measure::AtMost,
        _ => Measure::Exactly,
    };
    named.chunks(MOST_CHARTED).try_for_each(|together| out.lines(&chart::page(together, measure)))
}
