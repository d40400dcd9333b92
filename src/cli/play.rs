//! `hireling` and `hireling play`

use std::path::Path;

use super::{Failure, SETTINGS, warn};
use crate::store::Session;
use crate::store::demo::DEMOS;
use crate::store::home::Home;
use crate::tui;

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// A campaign's name, or a path [default: choose on the start screen]
    save: Option<String>,
    /// Play a fresh copy of the demo campaign
    #[arg(long, conflicts_with = "save")]
    demo: bool,
}

pub(super) fn run(arguments: Arguments) -> Result<(), Failure> {
    tui::require_terminal()?;
    let home = Home::find()?;
    let save = match arguments.save {
        Some(save) => Some(home.locate(&save)?),
        None if arguments.demo => Some(DEMOS[0].copy(&home)?),
        None => None,
    };
    let session = save.as_deref().map(Session::open).transpose()?;
    show(tui::App::new(home, SETTINGS.clone(), session))
}

/// A last campaign that will not open leads to the start screen, which says why.
pub(super) fn resume() -> Result<(), Failure> {
    tui::require_terminal()?;
    let home = Home::find()?;
    let last = home.last_played();
    let mut app = tui::App::new(home, SETTINGS.clone(), None);
    last.as_deref().into_iter().for_each(|save: &Path| app.open(save));
    show(app)
}

fn show(mut app: tui::App) -> Result<(), Failure> {
    let ended = tui::run(&mut app);
    app.close().iter().for_each(warn);
    Ok(ended?)
}
