//! `hireling stats`

use super::{Failure, Output, SaveArgument};
use crate::campaign::tally::Tally;
use crate::reports::statistics;
use crate::store::Extent;

#[derive(clap::Args)]
pub(super) struct Arguments {
    #[command(flatten)]
    save: SaveArgument,
    /// Print an array of objects
    #[arg(long)]
    json: bool,
}

pub(super) fn run(arguments: Arguments, out: &mut Output) -> Result<(), Failure> {
    let tally = Tally::of(arguments.save.read(Extent::Whole)?.journal());
    if arguments.json {
        out.json(&statistics::json(&tally))
    } else {
        out.lines(&statistics::lines(&tally))
    }
}
