//! Reading an adventure's file, or its folder of notes.

use std::path::{Path, PathBuf};

use super::error::while_trying;
use super::text::{self, USER_FILE_LIMIT};
use super::{StoreError, files, home};
use crate::content::adventure::Adventure;
use crate::import::{self, Source};

/// The message of a fault names the file.
pub(crate) fn read(path: &Path, lore: import::Lore) -> Result<Adventure, String> {
    let notes = notes(path).map_err(|error| error.to_string())?;
    let sources: Vec<_> =
        notes.into_iter().map(|(file, text)| Source { name: home::name_of(&file), text }).collect();
    let name = home::name_of(&path.canonicalize().unwrap_or(path.to_owned()));
    import::adventure(&sources, &name, lore)
        .map_err(|problem| format!("{}: {problem}", path.display()))
}

/// The file, or each note of the folder, with its text.
pub(super) fn notes(path: &Path) -> Result<Vec<(PathBuf, String)>, StoreError> {
    let mut notes = Vec::new();
    let mut size = 0;
    for file in if path.is_dir() { notes_in(path)? } else { vec![path.to_owned()] } {
        let text = text::read(&file, USER_FILE_LIMIT)?;
        size += text.len() as u64;
        USER_FILE_LIMIT.check(path, size)?;
        notes.push((file, text));
    }
    Ok(notes)
}

fn notes_in(folder: &Path) -> Result<Vec<PathBuf>, StoreError> {
    let is_note = |path: &Path| {
        path.extension().is_some_and(|ending| {
            ["md", "markdown", "txt"].iter().any(|own| ending.eq_ignore_ascii_case(own))
        })
    };
    let mut notes = Vec::new();
    for entry in files::walk(folder) {
        match entry {
            Ok(entry) if entry.file_type().is_file() && is_note(entry.path()) => {
                notes.push(entry.into_path())
            }
            // A link back up the tree leads to nothing new.
            Err(error) if error.loop_ancestor().is_none() => {
                let path = error.path().unwrap_or(folder).to_owned();
                return Err(while_trying("read", &path)(error.into()));
            }
            _ => {}
        }
    }
    Ok(notes)
}
