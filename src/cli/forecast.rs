//! `hireling forecast`

use std::sync::atomic::AtomicBool;

use super::{Failure, Output, SaveArgument};
use crate::campaign::Rehearsal;
use crate::campaign::forecast::{Fight, MOST_RUNS, USUAL_RUNS};
use crate::language::forecast;
use crate::store::Extent;

#[derive(clap::Args)]
pub(super) struct Arguments {
    #[command(flatten)]
    save: SaveArgument,
    /// How many times to play the fight
    #[arg(long, value_name = "N", default_value_t = USUAL_RUNS)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=i64::from(MOST_RUNS)))]
    runs: u32,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub(super) fn run(arguments: Arguments, out: &mut Output) -> Result<(), Failure> {
    let fight = Fight::of(Rehearsal::of(&arguments.save.read(Extent::Tail)?))?;
    let Some(played) = fight.forecast(arguments.runs, &AtomicBool::new(false)).transpose()? else {
        return Ok(());
    };
    if arguments.json {
        out.json(&forecast::json(&fight, &played))
    } else {
        out.lines(&forecast::lines(&fight, &played))
    }
}
