//! `hireling export`

use super::progress::Progress;
use super::{Failure, Output, SaveArgument};
use crate::campaign::players::PlayerView;
use crate::reports::chronicle;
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
    let reach = |entry| progress.reach(entry, campaign.entries());
    let text = if arguments.players {
        chronicle::for_players(&PlayerView::of(&campaign, reach))
    } else if arguments.full {
        chronicle::in_full(&campaign, reach)
    } else {
        chronicle::for_referee(&campaign, reach)
    };
    drop(progress);
    out.text(&text)
}
