//! `hireling inspect`

#[cfg(test)]
mod tests;

use super::{Failure, Output, SETTINGS, SaveArgument, state_asked_for};
use crate::reports::summary;
use crate::store::{Extent, FORMAT};

#[derive(clap::Args)]
pub(super) struct Arguments {
    #[command(flatten)]
    save: SaveArgument,
    /// Show it as it was after this entry; 0 is the beginning
    #[arg(long, value_name = "N")]
    at: Option<u64>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub(super) fn run(arguments: Arguments, out: &mut Output) -> Result<(), Failure> {
    let campaign = arguments.save.read(Extent::Whole)?;
    let (at, state) =
        (arguments.at.unwrap_or(campaign.entries()), state_asked_for(&campaign, arguments.at)?);
    if arguments.json {
        let mut object = summary::json(campaign.setup(), &state, at);
        object["format"] = FORMAT.into();
        return out.json(&object);
    }
    if crate::tui::require_terminal().is_ok() {
        return Ok(crate::tui::run(&mut crate::tui::Inspector::new(
            campaign,
            at,
            SETTINGS.clone(),
        ))?);
    }
    out.lines(&summary::lines(campaign.setup(), &state, at))
}
