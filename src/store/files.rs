//! The files that make up a save, and replacing one so that a crash at any moment leaves a whole one.

use std::fs::{self, File, Permissions, TryLockError};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use same_file::Handle;

use super::error::{Fault, while_trying};
use super::text::SAVE_LIMIT;
use super::{StoreError, platform};

pub(super) const BACKUPS: usize = 3;

pub(super) fn beside(save: &Path, suffix: &str) -> PathBuf {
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

/// Whether `path` still names this open file.
pub(super) fn is_same_file(path: &Path, file: &Handle) -> bool {
    Handle::from_path(path).is_ok_and(|found| found == *file)
}

/// Held until dropped or until the process ends, however it ends.
pub(super) struct Lock {
    path: PathBuf,
    file: Handle,
}

impl Lock {
    /// A lock whose file was deleted or replaced keeps nobody out.
    pub fn holds(&self) -> bool {
        is_same_file(&self.path, &self.file)
    }
}

impl Drop for Lock {
    /// Closing is not enough while a child that another thread has just forked still shares the file.
    fn drop(&mut self) {
        _ = self.file.as_file().unlock();
    }
}

pub(super) fn lock(save: &Path) -> Result<Lock, StoreError> {
    let path = beside(save, ".lock");
    // Windows cannot lock a file that is open only for appending.
    let opened = File::options().read(true).write(true).create(true).truncate(false).open(&path);
    let file = opened.and_then(Handle::from_file).map_err(while_trying("write", &path))?;
    match file.as_file().try_lock() {
        Ok(()) => Ok(Lock { path, file }),
        Err(TryLockError::WouldBlock) => Err(Fault::Locked(save.to_owned()).into()),
        Err(TryLockError::Error(error)) => Err(while_trying("lock", &path)(error)),
    }
}

pub(super) type Contents<'a> = &'a mut dyn Write;

/// The next contents of a file, whole and on disk beside it. Dropping it removes what was not put in place.
pub(super) struct Draft {
    path: PathBuf,
    target: PathBuf,
}

impl Draft {
    /// The name is fixed, so that what a crash leaves is used up by the next write rather than piling up.
    pub fn write(
        target: &Path,
        permissions: Option<Permissions>,
        write: impl FnOnce(Contents) -> io::Result<()>,
    ) -> Result<Self, StoreError> {
        let draft = Self { path: beside(target, ".new"), target: target.to_owned() };
        let size =
            write_synced(&draft.path, permissions, write).map_err(while_trying("write", target))?;
        if size > SAVE_LIMIT.bytes() {
            return Err(Fault::SaveFull(target.to_owned()).into());
        }
        Ok(draft)
    }

    pub fn put_in_place(mut self) -> Result<(), StoreError> {
        platform::rename(&self.path, &self.target).map_err(while_trying("write", &self.target))?;
        self.path.clear();
        sync_folder(&self.target).map_err(while_trying("write", &self.target))
    }

    /// Looks again at the last moment, since writing a long save takes a while.
    pub fn put_in_free_place(self) -> Result<(), StoreError> {
        refuse_existing(&self.target)?;
        self.put_in_place()
    }

    /// The caller holds the lock. The file that was there becomes the newest backup.
    pub fn replace_save(self) -> Result<(), StoreError> {
        keep_backup(&self.target).map_err(while_trying("back up", &self.target))?;
        self.put_in_place()
    }
}

impl Drop for Draft {
    fn drop(&mut self) {
        _ = fs::remove_file(&self.path);
    }
}

/// Returns the file's size.
fn write_synced(
    path: &Path,
    permissions: Option<Permissions>,
    write: impl FnOnce(Contents) -> io::Result<()>,
) -> io::Result<u64> {
    // A crash can leave a read-only draft behind, which has to be removed first.
    let file = File::create(path)
        .or_else(|error| fs::remove_file(path).or(Err(error)).and_then(|()| File::create(path)))?;
    let mut buffered = BufWriter::with_capacity(1 << 16, &file);
    write(&mut buffered)?;
    buffered.flush()?;
    // Not every file system has permissions.
    _ = permissions.map(|permissions| file.set_permissions(permissions));
    platform::sync_all(&file)?;
    Ok(file.metadata()?.len())
}

pub(super) fn permissions(path: &Path) -> Option<Permissions> {
    fs::metadata(path).ok().map(|file| file.permissions())
}

fn refuse_existing(path: &Path) -> Result<(), StoreError> {
    if path.symlink_metadata().is_ok() {
        Err(Fault::Exists(path.to_owned()).into())
    } else {
        Ok(())
    }
}

/// Locks a name that no campaign has.
pub(super) fn claim(save: &Path) -> Result<Lock, StoreError> {
    refuse_taken(save)?;
    make_folder(save)?;
    let lock = lock(save)?;
    refuse_taken(save)?;
    Ok(lock)
}

fn refuse_taken(save: &Path) -> Result<(), StoreError> {
    refuse_existing(save).and_then(|()| refuse_existing(&log(save)))
}

/// Locks the first free name of `NAME-label-1`, `NAME-label-2` and so on.
pub(super) fn claim_beside(save: &Path, label: &str) -> Result<(PathBuf, Lock), StoreError> {
    let mut number = 1_u64;
    loop {
        let name = beside(&save.with_extension(""), &format!("-{label}-{number}.ron"));
        match claim(&name) {
            Err(error) if matches!(*error.0, Fault::Exists(_) | Fault::Locked(_)) => number += 1,
            claimed => return Ok((name, claimed?)),
        }
    }
}

pub(super) fn create(
    save: &Path,
    write: impl FnOnce(Contents) -> io::Result<()>,
) -> Result<(), StoreError> {
    let _lock = claim(save)?;
    Draft::write(save, None, write)?.put_in_free_place()
}

/// The caller holds the lock. The save that was there becomes a campaign beside it, with its log.
pub(super) fn put_back(save: &Path, backup: &Path) -> Result<Option<PathBuf>, StoreError> {
    let draft = Draft::write(save, permissions(save), |out| copy_into(out, backup))?;
    let (aside, _lock) = claim_beside(save, "replaced")?;
    let replaced = save.exists();
    let set_aside = || {
        if replaced {
            link_or_copy(save, &aside)?;
        }
        if log(save).exists() {
            platform::rename(&log(save), &log(&aside))?;
        }
        sync_folder(save)
    };
    set_aside().map_err(while_trying("set aside", save))?;
    draft.put_in_place()?;
    Ok(replaced.then_some(aside))
}

fn keep_backup(save: &Path) -> io::Result<()> {
    for age in (1..BACKUPS).rev().filter(|&age| backup(save, age).exists()) {
        platform::rename(&backup(save, age), &backup(save, age + 1))?;
    }
    // Renaming onto another link to the same file leaves both, and copying onto that would empty the save.
    if backup(save, 1).symlink_metadata().is_ok() {
        fs::remove_file(backup(save, 1))?;
    }
    link_or_copy(save, &backup(save, 1))
}

/// FAT and many network drives have no hard links.
fn link_or_copy(from: &Path, to: &Path) -> io::Result<()> {
    fs::hard_link(from, to)
        .or_else(|_| write_synced(to, permissions(from), |out| copy_into(out, from)).map(drop))
}

fn copy_into(out: Contents, from: &Path) -> io::Result<()> {
    io::copy(&mut File::open(from)?, out).map(drop)
}

pub(super) fn folder(file: &Path) -> &Path {
    file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

pub(super) fn make_folder(file: &Path) -> Result<(), StoreError> {
    fs::create_dir_all(folder(file)).map_err(while_trying("make the folder", folder(file)))
}

pub(super) fn sync_folder(file: &Path) -> io::Result<()> {
    platform::sync_folder(folder(file))
}

/// All that a folder holds, in the order of names. Hidden files and folders, such as a vault's settings, are passed over.
pub(super) fn walk(
    folder: &Path,
) -> impl Iterator<Item = Result<walkdir::DirEntry, walkdir::Error>> {
    let walk = walkdir::WalkDir::new(folder).follow_links(true).sort_by_file_name();
    walk.into_iter().filter_entry(|entry| {
        entry.depth() == 0 || !entry.file_name().to_string_lossy().starts_with('.')
    })
}
