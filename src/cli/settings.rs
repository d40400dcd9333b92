//! `hireling settings`

use super::{Failure, Output, SETTINGS};
use crate::language::markup::{Line, Role};
use crate::store::home::Home;

pub(super) fn run(out: &mut Output) -> Result<(), Failure> {
    out.lines(&[Line::of(Role::Plain, Home::find()?.settings_file().display())])?;
    SETTINGS.complaint.as_ref().map_or(Ok(()), |complaint| Err(Failure::saying(complaint)))
}
