//! `hireling verify`

use super::{Failure, Output, SaveArgument};
use crate::language::markup::{Line, Role};
use crate::language::replay;
use crate::store::Extent;

pub(super) fn run(save: SaveArgument, out: &mut Output) -> Result<(), Failure> {
    let campaign = save.read(Extent::Whole)?;
    replay::verify(&campaign, |_| {})?;
    let agreed = format!(
        "All {} entries replay from seed {}, die for die.",
        campaign.entries(),
        campaign.setup().seed
    );
    out.lines(&[Line::of(Role::Good, agreed)])
}
