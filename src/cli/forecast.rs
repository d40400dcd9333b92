//! `hireling forecast`

use std::sync::atomic::AtomicBool;

use super::{Failure, Output, SaveArgument, state_asked_for};
use crate::campaign::Rehearsal;
use crate::campaign::forecast::{Fight, MOST_RUNS, USUAL_RUNS};
use crate::reports::forecast;
use crate::store::Extent;

#[derive(clap::Args)]
pub(super) struct Arguments {
    #[command(flatten)]
    save: SaveArgument,
    /// How many times to play the fight
    #[arg(long, value_name = "N", default_value_t = USUAL_RUNS)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=i64::from(MOST_RUNS)))]
    runs: u32,
    /// Start from the fight as it stood after this entry
    #[arg(long, value_name = "N")]
    at: Option<u64>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub(super) fn run(arguments: Arguments, out: &mut Output) -> Result<(), Failure> {
    let campaign =
        arguments.save.read(if arguments.at.is_some() { Extent::Whole } else { Extent::Tail })?;
    let fight = Fight::of(Rehearsal::at(&campaign, state_asked_for(&campaign, arguments.at)?))?;
    let Some(played) = fight.forecast(arguments.runs, &AtomicBool::new(false)).transpose()? else {
        return Ok(());
    };
    if arguments.json {
        out.json(&forecast::json(&fight, &played))
    } else {
        out.lines(&forecast::lines(&fight, &played))
    }
}
