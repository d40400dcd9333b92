//! `hireling verify`

use super::progress::Progress;
use super::{Failure, Output, SaveArgument, warn};
use crate::engine::verify::{self, Divergence};

#[derive(Debug, thiserror::Error)]
#[error("{0} differences are listed, of which the later may only follow from the first")]
struct Disagreement(usize);

pub(super) fn run(save: SaveArgument, out: &mut Output) -> Result<(), Failure> {
    let mut progress = Progress::start("Verifying");
    let campaign = crate::store::read(&save.path()?)?;
    let entries = campaign.entries();
    let verdict = verify::verify(campaign, |entry| progress.reach(entry, entries));
    drop(progress);
    match verdict {
        Ok(assurance) => out.lines(&assurance),
        Err(Divergence::Several(all)) => {
            all.iter().for_each(warn);
            Err(Disagreement(all.len()).into())
        }
        Err(only) => Err(only.into()),
    }
}
