//! The files that make up a save, and replacing one so that a crash at any moment leaves a whole one.

use std::fs::{self, File, TryLockError};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use super::StoreError;
use super::error::{Fault, while_trying};

pub(super) const BACKUPS: usize = 3;

fn beside(save: &Path, suffix: &str) -> PathBuf {
    let mut path = save.as_os_str().to_owned();
    path.push(suffix);
    path.into()
}

pub(super) fn log(save: &Path) -> PathBuf {
    beside(save, ".log")
}

/// Backup 1 is the newest.
pub(super) fn backup(save: &Path, age: usize) -> PathBuf {
    beside(save, &format!(".bak{age}"))
}

/// Held until dropped or until the process ends, however it ends.
pub(super) struct Lock(File);

impl Drop for Lock {
    /// Closing is not enough while a child that another thread has just forked still shares the file.
    fn drop(&mut self) {
        _ = self.0.unlock();
    }
}

pub(super) fn lock(save: &Path) -> Result<Lock, StoreError> {
    let path = beside(save, ".lock");
    let file = File::options()
        .create(true)
        .append(true)
        .open(&path)
        .map_err(while_trying("write", &path))?;
    match file.try_lock() {
        Ok(()) => Ok(Lock(file)),
        Err(TryLockError::WouldBlock) => Err(Fault::Locked(save.to_owned()).into()),
        Err(TryLockError::Error(error)) => Err(while_trying("lock", &path)(error)),
    }
}

type Contents<'a> = &'a mut dyn Write;

pub(super) fn create(
    save: &Path,
    write: impl FnOnce(Contents) -> io::Result<()>,
) -> Result<(), StoreError> {
    let refuse_existing = || match [save.to_owned(), log(save)]
        .into_iter()
        .find(|path| path.symlink_metadata().is_ok())
    {
        Some(taken) => Err(StoreError::from(Fault::Exists(taken))),
        None => Ok(()),
    };
    refuse_existing()?;
    fs::create_dir_all(folder(save)).map_err(while_trying("make the folder", folder(save)))?;
    let _lock = lock(save)?;
    refuse_existing()?;
    let draft = draft(save, write)?;
    fs::rename(draft, save).and_then(|()| sync_folder(save)).map_err(while_trying("write", save))
}

/// The caller holds the lock. The file that was there becomes the newest backup.
pub(super) fn replace(
    save: &Path,
    write: impl FnOnce(Contents) -> io::Result<()>,
) -> Result<(), StoreError> {
    let draft = draft(save, write)?;
    if let Ok(old) = fs::metadata(save) {
        _ = fs::set_permissions(&draft, old.permissions());
        keep_backup(save).map_err(while_trying("back up", save))?;
    }
    fs::rename(draft, save).and_then(|()| sync_folder(save)).map_err(while_trying("write", save))
}

/// The caller holds the lock. The save that was there becomes a campaign beside it, with its log.
pub(super) fn put_back(save: &Path, backup: &Path) -> Result<Option<PathBuf>, StoreError> {
    let draft = draft(save, |out| io::copy(&mut File::open(backup)?, out).map(drop))?;
    let aside = unused_name(save);
    let replaced = save.exists();
    let set_aside = || {
        if replaced {
            fs::set_permissions(&draft, fs::metadata(save)?.permissions())?;
            fs::hard_link(save, &aside).or_else(|_| {
                fs::copy(save, &aside)?;
                File::options().append(true).open(&aside)?.sync_all()
            })?;
        }
        if log(save).exists() {
            fs::rename(log(save), log(&aside))?;
        }
        sync_folder(save)
    };
    set_aside().map_err(while_trying("set aside", save))?;
    fs::rename(draft, save)
        .and_then(|()| sync_folder(save))
        .map_err(while_trying("write", save))?;
    Ok(replaced.then_some(aside))
}

fn unused_name(save: &Path) -> PathBuf {
    let (stem, mut number) = (save.with_extension(""), 1_u64);
    loop {
        let name = beside(&stem, &format!("-replaced-{number}.ron"));
        if name.symlink_metadata().is_err() && log(&name).symlink_metadata().is_err() {
            return name;
        }
        number += 1;
    }
}

/// The name is fixed, so that what a crash leaves is used up by the next write rather than piling up.
fn draft(
    save: &Path,
    write: impl FnOnce(Contents) -> io::Result<()>,
) -> Result<PathBuf, StoreError> {
    let path = beside(save, ".new");
    let written = File::create(&path).and_then(|file| {
        let mut buffered = BufWriter::with_capacity(1 << 16, &file);
        write(&mut buffered)?;
        buffered.flush()?;
        file.sync_all()
    });
    written.inspect_err(|_| _ = fs::remove_file(&path)).map_err(while_trying("write", save))?;
    Ok(path)
}

fn keep_backup(save: &Path) -> io::Result<()> {
    for age in (1..BACKUPS).rev().filter(|&age| backup(save, age).exists()) {
        fs::rename(backup(save, age), backup(save, age + 1))?;
    }
    // Renaming onto another link to the same file leaves both, and copying onto that would empty the save.
    _ = fs::remove_file(backup(save, 1));
    fs::hard_link(save, backup(save, 1)).or_else(|_| fs::copy(save, backup(save, 1)).map(drop))
}

fn folder(file: &Path) -> &Path {
    file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Makes a new name in the folder last through a power cut. Windows has no such call, and needs none.
pub(super) fn sync_folder(file: &Path) -> io::Result<()> {
    if cfg!(unix) { File::open(folder(file))?.sync_all() } else { Ok(()) }
}
