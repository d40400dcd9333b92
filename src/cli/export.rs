//! `hireling export`

use std::path::PathBuf;

use super::progress::Progress;
use super::{Failure, Output, SaveArgument};
use crate::reports::export::{Export, Exported, Telling};
use crate::store::vault::Theirs;
use crate::store::{Extent, export};

#[derive(clap::Args)]
pub(super) struct Arguments {
    #[command(flatten)]
    save: SaveArgument,
    /// Leave out whatever the players may not know
    #[arg(long)]
    players: bool,
    /// Tell every entry, undone ones too, with its number and all its dice
    #[arg(long, conflicts_with_all = ["players", "story", "vault"])]
    full: bool,
    /// Tell only what was written, with scenes and the oracle's answers
    #[arg(long, conflicts_with = "vault")]
    story: bool,
    /// Write linked pages for people, places, characters and sessions into this folder
    #[arg(long, value_name = "DIR")]
    vault: Option<PathBuf>,
    /// Overwrite the pages that you have changed there
    #[arg(long, requires = "vault")]
    force: bool,
}

pub(super) fn run(arguments: Arguments, out: &mut Output) -> Result<(), Failure> {
    let mut progress = Progress::start("Exporting");
    let campaign = arguments.save.read(Extent::Whole)?;
    let telling = match arguments {
        Arguments { vault: Some(_), .. } => Telling::Vault,
        Arguments { story: true, .. } => Telling::Story,
        Arguments { full: true, .. } => Telling::Full,
        _ => Telling::Chronicle,
    };
    let exported = Export { telling, for_players: arguments.players }
        .of(&campaign, |entry| progress.reach(entry, campaign.entries()));
    drop(progress);
    match exported {
        Exported::Text(text) => out.text(&text),
        Exported::Pages(files) => {
            let theirs = if arguments.force { Theirs::Overwrite } else { Theirs::Keep };
            out.lines(&export::write_vault(&arguments.vault.unwrap_or_default(), &files, theirs)?)
        }
    }
}
