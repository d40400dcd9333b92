//! `hireling audit`

use super::{Failure, Output, SaveArgument, keyword_parser};
use crate::reports::audit::{self, Override};
use crate::store::{Extent, Loaded};

#[derive(clap::Args)]
pub(super) struct Arguments {
    #[command(flatten)]
    save: SaveArgument,
    /// Leave out entries that are only of these kinds, such as typed,rule
    #[arg(long, value_name = "KINDS", value_delimiter = ',', value_parser = keyword_parser::<Override>())]
    skip: Vec<Override>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub(super) fn run(arguments: Arguments, out: &mut Output) -> Result<(), Failure> {
    let Loaded { campaign, edits, .. } = arguments.save.load(Extent::Scrutiny)?;
    if arguments.json {
        out.json(&audit::json(&campaign, &edits, &arguments.skip))
    } else {
        out.lines(&audit::lines(&campaign, &edits, &arguments.skip))
    }
}
