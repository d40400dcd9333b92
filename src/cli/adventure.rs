//! `hireling adventure`

use crate::import::Lore;
use crate::rules::System;
use std::path::PathBuf;

use super::{Failure, Output};
use crate::reports::adventure;

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// A key in Markdown or plain text, a folder of notes, or a map
    #[arg(value_name = "FILE|DIR")]
    source: PathBuf,
    /// The game whose monsters and items it names
    #[arg(long, default_value = "bx", value_parser = super::keyword_parser::<System>())]
    system: System,
    /// Print one JSON object, with all the text
    #[arg(long)]
    json: bool,
}

pub(super) fn run(arguments: Arguments, out: &mut Output) -> Result<(), Failure> {
    let edition = arguments.system.fullest_game().stat_blocks().unwrap_or_default();
    let read = crate::store::adventure::read(&arguments.source, Lore { edition, kept: &[] })
        .map_err(Failure::saying)?;
    if arguments.json {
        out.json(&adventure::json(&read))
    } else {
        out.lines(&adventure::lines(&read))
    }
}
