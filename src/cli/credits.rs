//! `hireling credits`

use super::{Failure, Output};

/// Built in, because an installed binary has neither file beside it.
const CREDITS: &str = concat!(
    include_str!("../../assets/NOTICE.md"),
    "\n# Licence of the program\n\n",
    include_str!("../../LICENSE")
);

pub(super) fn run(out: &mut Output) -> Result<(), Failure> {
    out.text(CREDITS)
}
