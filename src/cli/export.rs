//! `hireling export`

use std::path::{Path, PathBuf};

use super::progress::Progress;
use super::{Failure, Output, SaveArgument};
use crate::campaign::Campaign;
use crate::campaign::players::{PlayerEvent, PlayerView};
use crate::narration::counted;
use crate::narration::markup::{Line, Role};
use crate::reports::vault::VaultFile;
use crate::reports::{chronicle, vault};
use crate::store::vault::Theirs;
use crate::store::{self, Extent};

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
    let mut reach = |entry| progress.reach(entry, campaign.entries());
    let view = arguments.players.then(|| PlayerView::of(&campaign, &mut reach));
    if let Some(folder) = &arguments.vault {
        let files = view.as_ref().map_or_else(|| vault::for_referee(&campaign), vault::for_players);
        drop(progress);
        return write_vault(
            folder,
            &files,
            if arguments.force { Theirs::Overwrite } else { Theirs::Keep },
            out,
        );
    }
    let text = match view {
        view if arguments.story => story(&campaign, view.as_ref()),
        Some(view) => chronicle::for_players(&view),
        None if arguments.full => chronicle::in_full(&campaign, reach),
        None => chronicle::for_referee(&campaign, reach),
    };
    drop(progress);
    out.text(&text)
}

fn story(campaign: &Campaign, view: Option<&PlayerView>) -> String {
    let Some(view) = view else {
        let entries = campaign
            .journal()
            .standing()
            .map(|entry| campaign.state().as_edited(entry).events.to_vec());
        return chronicle::as_prose(&campaign.setup().name, entries);
    };
    let entries = view
        .journal
        .iter()
        .map(|entry| entry.events.iter().filter_map(PlayerEvent::event).cloned().collect());
    chronicle::as_prose(&view.title, entries)
}

fn write_vault(
    folder: &Path,
    files: &[VaultFile],
    theirs: Theirs,
    out: &mut Output,
) -> Result<(), Failure> {
    let exported = store::vault::write(folder, files, theirs)?;
    let removed = if exported.removed > 0 {
        format!(", and {} that it no longer has removed", exported.removed)
    } else {
        String::new()
    };
    let mut lines = vec![Line::of(
        Role::Good,
        format!("{} in {}{removed}", counted(exported.written as u64, "page"), folder.display()),
    )];
    if !exported.kept.is_empty() {
        lines.push(
            Line::of(
                Role::Warning,
                "These were changed there, or are links, and are left as they are. ",
            )
            .then(Line::prose("`--force` overwrites a changed page.")),
        );
        lines.extend(
            exported.kept.iter().map(|path| Line::of(Role::Plain, format!("  {}", path.display()))),
        );
    }
    out.lines(&lines)
}
