//! `hireling adventure`

use std::path::PathBuf;

use super::{Failure, Output};
use crate::reports::adventure;

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// A key in Markdown or plain text, a folder of notes, or a map
    #[arg(value_name = "FILE|DIR")]
    source: PathBuf,
    /// Print one JSON object, with all the text
    #[arg(long)]
    json: bool,
}

pub(super) fn run(arguments: Arguments, out: &mut Output) -> Result<(), Failure> {
    let read = crate::store::adventure::read(&arguments.source).map_err(Failure::saying)?;
    if arguments.json {
        out.json(&adventure::json(&read))
    } else {
        out.lines(&adventure::lines(&read))
    }
}
