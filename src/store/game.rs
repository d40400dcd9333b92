//! Reading a game's file.

use std::path::Path;

use super::text::{self, USER_FILE_LIMIT};
use crate::rules::own::OwnGame;

/// Where there is no such file, the name of a game that comes with the program will do. A fault names the file.
pub(crate) fn read(path: &Path) -> Result<OwnGame, String> {
    if let Some(shipped) = path.to_str().filter(|_| !path.is_file()).and_then(OwnGame::shipped) {
        return Ok(shipped);
    }
    let text = text::read(path, USER_FILE_LIMIT).map_err(|error| error.to_string())?;
    OwnGame::read(&text).map_err(|fault| {
        format!(
            "{}, line {}: {}",
            path.display(),
            fault.line,
            text::with_cause(fault.problem, &text, fault.line)
        )
    })
}
