//! `hireling verify`

use super::progress::Progress;
use super::{Failure, Output, SaveArgument};
use crate::engine::verify;

pub(super) fn run(save: SaveArgument, out: &mut Output) -> Result<(), Failure> {
    let mut progress = Progress::start("Verifying");
    let campaign = crate::store::read(&save.path()?)?;
    let entries = campaign.entries();
    let assurance = verify::verify(campaign, |entry| progress.reach(entry, entries))?;
    drop(progress);
    out.lines(&assurance)
}
