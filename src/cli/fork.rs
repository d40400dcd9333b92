//! `hireling fork`

use super::{Failure, Output, SaveArgument};
use crate::narration::markup::Line;
use crate::store::{self, Extent};

#[derive(clap::Args)]
pub(super) struct Arguments {
    #[command(flatten)]
    save: SaveArgument,
    /// The new campaign's name, or a path
    new: String,
    /// The last entry to keep [default: the latest]
    #[arg(long, value_name = "N")]
    at: Option<u64>,
}

pub(super) fn run(arguments: Arguments, out: &mut Output) -> Result<(), Failure> {
    let campaign = arguments.save.read(Extent::Whole)?;
    let path = SaveArgument { save: arguments.new }.path()?;
    let at = arguments.at.unwrap_or(campaign.entries());
    store::fork(&campaign, at, &path)?;
    out.lines(&[Line::new().plain(format!("Made {} from entry {at}", path.display()))])
}
