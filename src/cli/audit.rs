//! `hireling audit`

use super::{Failure, Output, SaveArgument};
use crate::reports::audit;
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
    let campaign = arguments.save.read(Extent::Whole)?;
    if arguments.json {
        out.json(&audit::json(&campaign))
    } else {
        out.lines(&audit::lines(&campaign))
    }
}
