//! `hireling inspect`

#[cfg(test)]
mod tests;

use super::{Failure, Output, SETTINGS, SaveArgument, state_asked_for};
use crate::campaign::players::PlayerView;
use crate::reports::{chronicle, summary};
use crate::store::{Extent, Loaded};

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
    /// Print only what the players may know, with their journal
    #[arg(long)]
    players: bool,
}

pub(super) fn run(arguments: Arguments, out: &mut Output) -> Result<(), Failure> {
    let Loaded { campaign, format, edits, .. } = arguments.save.load(Extent::Scrutiny)?;
    let at = arguments.at.unwrap_or(campaign.entries());
    let state = state_asked_for(&campaign, arguments.at)?;
    if arguments.players {
        let then =
            arguments.at.and_then(|at| campaign.fork(campaign.setup().name.clone(), at).ok());
        let view = PlayerView::of(&then.unwrap_or(campaign), |_| ());
        return if arguments.json {
            out.json(&summary::json_for_players(&view))
        } else {
            out.text(&chronicle::for_players(&view))
        };
    }
    if arguments.json {
        let mut object = summary::json(campaign.setup(), &state, at);
        object["format"] = format.into();
        return out.json(&object);
    }
    if crate::tui::require_terminal().is_ok() {
        return Ok(crate::tui::run(&mut crate::tui::Inspector::new(
            campaign,
            at,
            edits,
            SETTINGS.clone(),
        ))?);
    }
    out.lines(&summary::lines(campaign.setup(), &state, at))
}
