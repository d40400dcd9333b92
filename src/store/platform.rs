//! The file calls that differ between operating systems and file systems.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{io, thread};

const WINDOWS_SHARING_VIOLATION: i32 = 32;
/// The waits between tries at a rename, in milliseconds.
const PAUSES: [u64; 5] = [10, 30, 100, 300, 600];

/// The real file behind a link, in the form that a person would type.
pub(super) fn real_path(path: &Path) -> io::Result<PathBuf> {
    dunce::canonicalize(path).or_else(|error| {
        // Some virtual drives on Windows cannot tell a file's final name.
        if cfg!(windows) && path.is_file() { std::path::absolute(path) } else { Err(error) }
    })
}

/// On shared and FAT drives macOS keeps a file's attributes in `._NAME`, which is not RON.
pub(super) fn is_ron_file(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("ron"))
        && !path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"._"))
}

/// Windows will not replace a read-only file, nor one that a scanner or a sync tool has open for a moment.
pub(super) fn rename(from: &Path, to: &Path) -> io::Result<()> {
    let in_the_way = |error: &io::Error| {
        error.kind() == io::ErrorKind::PermissionDenied
            || error.raw_os_error() == Some(WINDOWS_SHARING_VIOLATION)
    };
    for pause in PAUSES {
        match fs::rename(from, to) {
            Err(error) if cfg!(windows) && in_the_way(&error) => _ = clear_read_only(to),
            done => return done,
        }
        thread::sleep(Duration::from_millis(pause));
    }
    fs::rename(from, to)
}

#[allow(clippy::permissions_set_readonly_false, reason = "only Windows comes here")]
fn clear_read_only(path: &Path) -> io::Result<()> {
    let mut permissions = fs::metadata(path)?.permissions();
    permissions.set_readonly(false);
    fs::set_permissions(path, permissions)
}

/// Puts a file's bytes and length on the disk itself. Windows needs it to be open for writing.
pub(super) fn sync(file: &File) -> io::Result<()> {
    or_plain_sync(file, file.sync_data())
}

/// Like [`sync`], but with the file's permissions and times too.
pub(super) fn sync_all(file: &File) -> io::Result<()> {
    or_plain_sync(file, file.sync_all())
}

/// On macOS the standard library asks for a full flush, which network drives do not offer.
#[cfg(unix)]
fn or_plain_sync(file: &File, synced: io::Result<()>) -> io::Result<()> {
    match synced {
        Err(error) if is_not_offered(&error) => Ok(rustix::fs::fsync(file)?),
        synced => synced,
    }
}

#[cfg(not(unix))]
fn or_plain_sync(_: &File, synced: io::Result<()>) -> io::Result<()> {
    synced
}

/// Makes a new name in the folder last through a power cut, where the file system has a way to.
#[cfg(unix)]
pub(super) fn sync_folder(folder: &Path) -> io::Result<()> {
    match File::open(folder).and_then(|folder| sync_all(&folder)) {
        Err(error) if is_not_offered(&error) => Ok(()),
        Err(error) if error.kind() == io::ErrorKind::PermissionDenied => Ok(()),
        synced => synced,
    }
}

/// Windows has no call that syncs a folder.
#[cfg(not(unix))]
pub(super) fn sync_folder(_: &Path) -> io::Result<()> {
    Ok(())
}

#[cfg(unix)]
fn is_not_offered(error: &io::Error) -> bool {
    use rustix::io::Errno;
    let refusals =
        [Errno::INVAL, Errno::NOTSUP, Errno::OPNOTSUPP, Errno::NOSYS, Errno::NOTTY, Errno::BADF];
    Errno::from_io_error(error).is_some_and(|errno| refusals.contains(&errno))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_ron_file_is_known_in_any_case_but_not_by_its_attributes_file() {
        let paths = ["a/game.ron", "a/GAME.RON", "a/._game.ron", "a/game.ron.log"];
        assert_eq!(paths.map(|path| is_ron_file(Path::new(path))), [true, true, false, false]);
    }

    #[cfg(target_os = "linux")]
    #[test]
    fn a_folder_that_cannot_be_synced_is_no_fault_but_a_missing_one_is() {
        assert!(File::open("/proc").unwrap().sync_all().is_err());
        assert!(sync_folder(Path::new("/proc")).is_ok());
        assert!(sync_folder(&tempfile::tempdir().unwrap().path().join("gone")).is_err());
    }
}
