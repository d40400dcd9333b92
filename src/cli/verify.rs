//! `hireling verify`

use super::progress::Progress;
use super::{Failure, Output, SaveArgument};
use crate::language::markup::{Line, Role};
use crate::language::replay;
use crate::store::Extent;

pub(super) fn run(save: SaveArgument, out: &mut Output) -> Result<(), Failure> {
    let mut progress = Progress::start("Verifying");
    let campaign = save.read(Extent::Whole)?;
    replay::verify(&campaign, |entry| progress.reach(entry, campaign.entries()))?;
    drop(progress);
    let agreed = format!(
        "All {} entries replay from seed {}, die for die.",
        campaign.entries(),
        campaign.setup().seed
    );
    out.lines(&[Line::of(Role::Good, agreed)])
}
