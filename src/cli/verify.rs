//! `hireling verify`

use super::progress::Progress;
use super::{Failure, Output, SaveArgument};
use crate::language::markup::{Line, Role};
use crate::language::replay;

pub(super) fn run(save: SaveArgument, out: &mut Output) -> Result<(), Failure> {
    let mut progress = Progress::start("Verifying");
    let campaign = crate::store::read(&save.path()?)?;
    let (entries, seed) = (campaign.entries(), campaign.setup().seed);
    replay::verify(campaign, |entry| progress.reach(entry, entries))?;
    drop(progress);
    out.lines(&[Line::of(
        Role::Good,
        format!("All {entries} entries replay from seed {seed}, die for die."),
    )])
}
