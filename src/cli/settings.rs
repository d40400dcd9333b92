//! `hireling settings`

use super::{Failure, Output, SETTINGS};
use crate::narration::markup::{Line, Role};
use crate::store::home::Home;

pub(super) fn run(out: &mut Output) -> Result<(), Failure> {
    let file = Home::find()?.settings_file();
    out.lines(&[Line::of(Role::Plain, file.display())]).and_then(|()| out.flush())?;
    match (&SETTINGS.complaint, file.exists()) {
        (Some(complaint), _) => Err(Failure::saying(complaint)),
        (None, true) => Output::errors().lines(&[Line::of(Role::Good, "It reads without fault.")]),
        (None, false) => Output::errors().lines(&[Line::prose(
            "There is none yet. One could hold `(theme: light, favourites: {\"F2\": \"1d20\"})`",
        )]),
    }
}
