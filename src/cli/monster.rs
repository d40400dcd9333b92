//! `hireling monster`

use std::path::PathBuf;
use std::sync::Arc;

use serde_json::{Value, json};

use super::{Failure, Output};
use crate::content::Listing;
use crate::import::stat_block::{self, Reading};
use crate::narration::markup::Line;
use crate::narration::monster as wording;
use crate::reports::lookup;
use crate::rules::System;
use crate::store::text::{self, USER_FILE_LIMIT};

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// A file of stat blocks, as Markdown or plain text; - reads standard input
    #[arg(value_name = "FILE|-")]
    file: PathBuf,
    /// The game that they are read for; without it, each is read for its own
    #[arg(long, value_parser = super::keyword_parser::<System>(), ignore_case = true)]
    system: Option<System>,
    /// Print JSON: an array, with an object for each monster
    #[arg(long)]
    json: bool,
}

/// The blocks that can be read are printed even when others are refused.
pub(super) fn run(arguments: Arguments, out: &mut Output) -> Result<(), Failure> {
    let edition_of = |system: System| {
        let game = system.fullest_game();
        game.stat_blocks().ok_or_else(|| {
            Failure::saying(format!(
                "stat blocks cannot be read for {}; leave out --system",
                game.title()
            ))
        })
    };
    let edition = arguments.system.map(edition_of).transpose()?;
    let text = if arguments.file.as_os_str() == "-" {
        text::read_standard_input(USER_FILE_LIMIT)?
    } else {
        text::read(&arguments.file, USER_FILE_LIMIT)?
    };
    let blocks = stat_block::find(&text);
    if blocks.is_empty() {
        return Err(Failure::saying(format!("none was found: {}", stat_block::NOTHING_FOUND)));
    }
    let mut readings = Vec::new();
    let mut refusals = Vec::new();
    for block in &blocks {
        let reading = match edition {
            Some(edition) => stat_block::read_as(&block.text, edition),
            None => stat_block::read(&block.text),
        };
        match reading {
            Ok(reading) => readings.push(reading),
            Err(error) => refusals.push(wording::refusal(block, &error)),
        }
    }
    if !arguments.json {
        let pages: Vec<_> = readings.iter().map(wording::reading).collect();
        out.lines(&pages.join(&Line::new()))?;
    } else if !readings.is_empty() {
        out.json(&readings.into_iter().map(to_json).collect::<Vec<_>>())?;
    }
    if refusals.is_empty() { Ok(()) } else { Err(Failure::Refused(refusals)) }
}

fn to_json(Reading { monster, remarks }: Reading) -> Value {
    let mut object = lookup::json(&Listing::Monster(Arc::new(monster)));
    object["assumed"] = remarks.assumed.iter().map(wording::assumption).collect();
    object["kept"] = json!(remarks.kept);
    object
}
