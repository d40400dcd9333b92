//! `hireling diff`

use super::{Failure, Output, SaveArgument};
use crate::reports::changes;
use crate::store::Extent;

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// A campaign's name, or a path
    a: String,
    /// The one to compare it with
    b: String,
}

pub(super) fn run(Arguments { a, b }: Arguments, out: &mut Output) -> Result<(), Failure> {
    let read = |save: &String| SaveArgument { save: save.clone() }.read(Extent::Whole);
    out.lines(&changes::diff([(&a, &read(&a)?), (&b, &read(&b)?)]))
}
