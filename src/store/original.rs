//! A save's bytes as they were when it was opened.
//!
//! They are kept in memory, since a program that overwrites the file in place takes the history with it, from every
//! handle and hard link too.

use std::fs::{File, Permissions};
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};
use std::thread;

use super::StoreError;
use super::changes::{self, Check, Found, Stamp};
use super::error::{Fault, while_trying};
use super::files::Draft;
use super::text::SAVE_LIMIT;

/// A larger save is read by a thread, so that the first frame does not wait for it.
const READ_AT_ONCE: u64 = 1 << 20;
const PIECE_BYTES: u64 = 128 * 1024;
const END_BYTES: u64 = 32 * 1024;

/// Set once, when reading ends. It holds `None` if the file was overwritten before that.
type SharedBytes = Arc<OnceLock<Option<Vec<u8>>>>;

pub(super) struct Original {
    bytes: SharedBytes,
    size: u64,
    permissions: Permissions,
    /// The file's stamp when it last had these bytes.
    stamp: Option<Stamp>,
}

impl Original {
    pub fn read(save: &Path) -> Result<Self, StoreError> {
        let file = File::open(save).map_err(while_trying("read", save))?;
        let metadata = file.metadata().map_err(while_trying("read", save))?;
        let size = metadata.len();
        SAVE_LIMIT.check(save, size)?;
        let stamp = Stamp::of(save);
        let bytes = if size <= READ_AT_ONCE {
            read_all(&file, size).map(|bytes| Arc::new(Some(bytes).into()))
        } else {
            read_in_thread(file, save.to_owned(), size)
        };
        let bytes = bytes.map_err(while_trying("read", save))?;
        Ok(Self { bytes, size, permissions: metadata.permissions(), stamp })
    }

    pub fn size(&self) -> u64 {
        self.size
    }

    /// Waits for the thread, if it is still reading.
    pub fn bytes(&self, save: &Path) -> Result<&[u8], StoreError> {
        self.bytes.wait().as_deref().ok_or_else(|| Fault::ChangedOnOpening(save.to_owned()).into())
    }

    pub fn looks_unchanged(&self, save: &Path) -> bool {
        let bytes = self.bytes.get().and_then(Option::as_ref);
        self.stamp.is_some()
            && Stamp::of(save) == self.stamp
            && bytes.is_none_or(|bytes| changes::has_same_end(save, bytes))
    }

    pub fn compare(&mut self, save: &Path, check: Check) -> Result<Found, StoreError> {
        if check == Check::Stamps && self.looks_unchanged(save) {
            return Ok(Found::Same);
        }
        let stamp = Stamp::of(save);
        let found = changes::compare(save, self.bytes(save)?);
        self.stamp = stamp.filter(|_| found == Found::Same);
        Ok(found)
    }

    /// Writes the bytes to a path where there is no file. The stamp stays stale, so the next check reads it in full.
    pub fn write(&self, save: &Path) -> Result<(), StoreError> {
        let permissions = Some(self.permissions.clone());
        let bytes = self.bytes(save)?;
        Draft::write(save, permissions, |out| out.write_all(bytes))?.put_in_free_place()
    }
}

fn read_all(mut file: &File, size: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    bytes.try_reserve_exact(usize::try_from(size).map_err(io::Error::other)?)?;
    file.rewind()?;
    let mut rest = file.take(size + 1);
    // In pieces, so that on few cores the screen is not kept waiting behind one long read.
    while (&mut rest).take(PIECE_BYTES).read_to_end(&mut bytes)? > 0 {
        thread::yield_now();
    }
    Ok(bytes)
}

/// The size and both ends are read first. If the thread's bytes differ there, the file was overwritten meanwhile.
fn read_in_thread(mut file: File, save: PathBuf, size: u64) -> io::Result<SharedBytes> {
    let mut head = vec![0; END_BYTES as usize];
    let mut tail = head.clone();
    file.read_exact(&mut head)?;
    file.seek(SeekFrom::Start(size - END_BYTES))?;
    file.read_exact(&mut tail)?;
    let bytes = SharedBytes::default();
    let for_thread = Arc::clone(&bytes);
    thread::Builder::new().spawn(move || {
        let read = |file: File| {
            read_all(&file, size).ok().filter(|bytes| {
                bytes.len() as u64 == size && bytes.starts_with(&head) && bytes.ends_with(&tail)
            })
        };
        _ = for_thread.set(read(file).or_else(|| read(File::open(save).ok()?)));
    })?;
    Ok(bytes)
}
