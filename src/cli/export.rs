//! `hireling export`

use super::progress::Progress;
use super::{Failure, Output, SaveArgument};
use crate::reports::chronicle::{Audience, chronicle};
use crate::store::Extent;

#[derive(clap::Args)]
pub(super) struct Arguments {
    #[command(flatten)]
    save: SaveArgument,
    /// Leave out whatever the players may not know
    #[arg(long)]
    players: bool,
    /// Tell every entry, undone ones too, with its number and all its dice
    #[arg(long, conflicts_with = "players")]
    full: bool,
}

pub(super) fn run(arguments: Arguments, out: &mut Output) -> Result<(), Failure> {
    let mut progress = Progress::start("Exporting");
    let campaign = arguments.save.read(Extent::Whole)?;
    let audience = match (arguments.players, arguments.full) {
        (true, _) => Audience::Players,
        (_, true) => Audience::Doubters,
        _ => Audience::Referee,
    };
    let text = chronicle(&campaign, audience, |entry| progress.reach(entry, campaign.entries()));
    drop(progress);
    out.text(&text)
}
