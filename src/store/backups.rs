//! The kept backups of a save, and going back to one.

use std::fs::File;
use std::path::{Path, PathBuf};

use jiff::Timestamp;

use super::error::{Fault, while_trying};
use super::load::{read_whole, resolve};
use super::{StoreError, files};

pub(crate) struct Backup {
    /// 1 is the newest.
    pub age: usize,
    pub summary: Result<Summary, StoreError>,
}

pub(crate) struct Summary {
    pub entries: u64,
    /// When the last command was played, and its text.
    pub last: Option<(Timestamp, String)>,
}

pub(crate) struct Restored {
    pub entries: u64,
    /// Where the save that was there now is, as a campaign of its own.
    pub replaced: Option<PathBuf>,
}

pub(crate) fn list(save: &Path) -> Result<Vec<Backup>, StoreError> {
    let save = &locate(save)?;
    let backup = |age| Backup { age, summary: summarise(&files::backup(save, age)) };
    Ok(ages(save).map(backup).collect())
}

/// The backups stay as they are, so another can be tried next.
pub(crate) fn restore(save: &Path, age: usize) -> Result<Restored, StoreError> {
    let save = &locate(save)?;
    let _lock = files::lock(save)?;
    if !ages(save).any(|kept| kept == age) {
        return Err(Fault::NoBackup { save: save.clone(), age }.into());
    }
    let backup = files::backup(save, age);
    let Summary { entries, .. } = summarise(&backup)?;
    Ok(Restored { entries, replaced: files::put_back(save, &backup)? })
}

fn ages(save: &Path) -> impl Iterator<Item = usize> {
    (1..=files::BACKUPS).filter(move |&age| files::backup(save, age).exists())
}

/// A save that was deleted can still come back from its backups.
fn locate(save: &Path) -> Result<PathBuf, StoreError> {
    resolve(save).or_else(|error| ages(save).next().map(|_| save.to_owned()).ok_or(error))
}

fn summarise(backup: &Path) -> Result<Summary, StoreError> {
    let mut file = File::open(backup).map_err(while_trying("read", backup))?;
    let mut document = read_whole(&mut file, backup)?;
    let last = document.journal.pop().map(|entry| (entry.time, entry.command));
    Ok(Summary { entries: document.entries, last })
}
