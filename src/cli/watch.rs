//! `hireling watch`

use super::{Failure, SaveArgument};
use crate::store::Follower;
use crate::tui;

pub(super) fn run(save: SaveArgument) -> Result<(), Failure> {
    let follower = Follower::open(&save.path()?)?;
    tui::require_terminal()?;
    Ok(tui::run(&mut tui::Watch::new(follower, super::SETTINGS.clone()))?)
}
