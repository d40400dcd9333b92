//! `hireling watch`

use super::Failure;
use crate::store::Follower;
use crate::store::home::Home;
use crate::tui;

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// A campaign's name, or a path [default: the last that was played]
    save: Option<String>,
}

pub(super) fn run(arguments: Arguments) -> Result<(), Failure> {
    let home = Home::find()?;
    let last = home.last_played().filter(|_| arguments.save.is_none());
    let save = last.map_or_else(|| home.locate(&arguments.save.unwrap_or_default()), Ok)?;
    let follower = Follower::open(&save)?;
    tui::require_terminal()?;
    Ok(tui::run(&mut tui::Watch::new(follower, super::SETTINGS.clone()))?)
}
