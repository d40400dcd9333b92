//! `hireling audit`

use super::{Failure, Output, SaveArgument};
use crate::reports::audit;
use crate::store::{Extent, Loaded};

#[derive(clap::Args)]
pub(super) struct Arguments {
    #[command(flatten)]
    save: SaveArgument,
    /// Print an array of objects
    #[arg(long)]
    json: bool,
}

pub(super) fn run(arguments: Arguments, out: &mut Output) -> Result<(), Failure> {
    let Loaded { campaign, edits, .. } = arguments.save.load(Extent::Scrutiny)?;
    if arguments.json {
        out.json(&audit::json(&campaign, &edits))
    } else {
        out.lines(&audit::lines(&campaign, &edits))
    }
}
