//! Reading an adventure's file, or its folder of notes.

use std::fs;
use std::path::{Path, PathBuf};

use super::error::while_trying;
use super::text::{self, USER_FILE_LIMIT};
use super::{StoreError, home};
use crate::content::adventure::Adventure;
use crate::import::{self, Source};

/// A link may lead back up the tree, so there is an end to the looking.
const MOST_DEPTH: usize = 6;

/// The message of a fault names the file.
pub(crate) fn read(path: &Path) -> Result<Adventure, String> {
    let sources = sources(path).map_err(|error| error.to_string())?;
    let name = home::name_of(&path.canonicalize().unwrap_or(path.to_owned()));
    import::adventure(&sources, &name).map_err(|problem| format!("{}: {problem}", path.display()))
}

fn sources(path: &Path) -> Result<Vec<Source>, StoreError> {
    let mut sources = Vec::new();
    let mut size = 0;
    for file in if path.is_dir() { notes_in(path, MOST_DEPTH)? } else { vec![path.to_owned()] } {
        let text = text::read(&file, USER_FILE_LIMIT)?;
        size += text.len() as u64;
        USER_FILE_LIMIT.check(path, size)?;
        sources.push(Source { name: home::name_of(&file), text });
    }
    Ok(sources)
}

/// In the order of their names. Hidden files and folders, such as a vault's settings, are passed over.
fn notes_in(folder: &Path, depth: usize) -> Result<Vec<PathBuf>, StoreError> {
    let listed = fs::read_dir(folder).map_err(while_trying("read", folder))?.flatten();
    let mut paths: Vec<_> = listed
        .filter(|entry| !entry.file_name().to_string_lossy().starts_with('.'))
        .map(|entry| entry.path())
        .collect();
    paths.sort();
    let mut notes = Vec::new();
    for path in paths {
        let is_note = path.extension().is_some_and(|ending| {
            ["md", "markdown", "txt"].iter().any(|own| ending.eq_ignore_ascii_case(own))
        });
        if path.is_dir() && depth > 0 {
            notes.extend(notes_in(&path, depth - 1)?);
        } else if is_note && path.is_file() {
            notes.push(path);
        }
    }
    Ok(notes)
}
