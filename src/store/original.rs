//! A save's bytes as they were when it was opened.
//!
//! A copy is kept, since a program that overwrites the file in place takes the history with it, from every handle and
//! hard link too.

use std::borrow::Cow;
use std::fs::{File, Permissions};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::thread;

use super::StoreError;
use super::changes::{self, Check, Found, Stamp};
use super::error::{Fault, while_trying};
use super::files::Draft;
use super::text::SAVE_LIMIT;

/// A larger save is copied to a nameless file by a thread, so that it holds up no frame and takes no memory.
const READ_AT_ONCE: u64 = 1 << 20;
const PIECE_BYTES: u64 = 128 * 1024;
const END_BYTES: u64 = 32 * 1024;

/// Set once, when reading ends. It holds `None` if the file was overwritten before that.
type SharedCopy = Arc<OnceLock<Option<Copy>>>;

enum Copy {
    InMemory(Vec<u8>),
    OnDisk { file: Mutex<File>, end: Vec<u8> },
}

impl Copy {
    fn end(&self) -> &[u8] {
        let (Self::InMemory(end) | Self::OnDisk { end, .. }) = self;
        end
    }
}

pub(super) struct Original {
    copy: SharedCopy,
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
        let copy = if size <= READ_AT_ONCE {
            read_all(&file, size).map(|bytes| Arc::new(Some(Copy::InMemory(bytes)).into()))
        } else {
            read_in_thread(file, save.to_owned(), size)
        };
        let copy = copy.map_err(while_trying("read", save))?;
        Ok(Self { copy, size, permissions: metadata.permissions(), stamp })
    }

    pub fn size(&self) -> u64 {
        self.size
    }

    /// Waits for the thread, if it is still reading.
    pub fn wait(&self, save: &Path) -> Result<(), StoreError> {
        self.copy(save).map(drop)
    }

    fn copy(&self, save: &Path) -> Result<&Copy, StoreError> {
        self.copy.wait().as_ref().ok_or_else(|| Fault::ChangedOnOpening(save.to_owned()).into())
    }

    pub fn bytes(&self, save: &Path) -> Result<Cow<'_, [u8]>, StoreError> {
        match self.copy(save)? {
            Copy::InMemory(bytes) => Ok(bytes.into()),
            Copy::OnDisk { file, .. } => {
                let file = file.lock().unwrap_or_else(PoisonError::into_inner);
                read_all(&file, self.size)
                    .map(Cow::from)
                    .map_err(while_trying("read the copy of", save))
            }
        }
    }

    pub fn looks_unchanged(&self, save: &Path) -> bool {
        let copy = self.copy.get().and_then(Option::as_ref);
        self.stamp.is_some()
            && Stamp::of(save) == self.stamp
            && copy.is_none_or(|copy| changes::has_same_end(save, self.size, copy.end()))
    }

    pub fn compare(&mut self, save: &Path, check: Check) -> Result<Found, StoreError> {
        if check == Check::Stamps && self.looks_unchanged(save) {
            return Ok(Found::Same);
        }
        let stamp = Stamp::of(save);
        let found = changes::compare(save, &self.bytes(save)?);
        self.stamp = stamp.filter(|_| found == Found::Same);
        Ok(found)
    }

    /// Writes the bytes to a path where there is no file. The stamp stays stale, so the next check reads it in full.
    pub fn write(&self, save: &Path) -> Result<(), StoreError> {
        let permissions = Some(self.permissions.clone());
        let bytes = self.bytes(save)?;
        Draft::write(save, permissions, |out| out.write_all(&bytes))?.put_in_free_place()
    }
}

fn read_all(file: &File, size: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    bytes.try_reserve_exact(usize::try_from(size).map_err(io::Error::other)?)?;
    copy_all(file, size, &mut bytes).map(|()| bytes)
}

fn copy_all(mut file: &File, size: u64, to: &mut impl Write) -> io::Result<()> {
    file.rewind()?;
    let mut rest = file.take(size + 1);
    // In pieces, so that on few cores the screen is not kept waiting behind one long read.
    while io::copy(&mut (&mut rest).take(PIECE_BYTES), to)? > 0 {
        thread::yield_now();
    }
    Ok(())
}

/// The first and the last bytes of what should be so long.
fn ends(mut whole: impl Read + Seek, size: u64) -> io::Result<[Vec<u8>; 2]> {
    let mut head = vec![0; END_BYTES as usize];
    let mut tail = Vec::new();
    whole.rewind()?;
    whole.read_exact(&mut head)?;
    whole.seek(SeekFrom::Start(size - END_BYTES))?;
    whole.take(END_BYTES + 1).read_to_end(&mut tail)?;
    Ok([head, tail])
}

/// The size and both ends are read first. If the thread's bytes differ there, the file was overwritten meanwhile.
fn read_in_thread(file: File, save: PathBuf, size: u64) -> io::Result<SharedCopy> {
    let expected = ends(&file, size)?;
    let shared = SharedCopy::default();
    let for_thread = Arc::clone(&shared);
    thread::Builder::new().spawn(move || {
        let on_disk = |file: &File| {
            let mut copy = tempfile::tempfile().ok()?;
            copy_all(file, size, &mut copy).ok()?;
            let [_, end] = ends(&copy, size).ok().filter(|ends| *ends == expected)?;
            Some(Copy::OnDisk { file: copy.into(), end })
        };
        // The temporary folder may have no room.
        let in_memory = |file: &File| {
            let bytes = read_all(file, size).ok()?;
            (ends(io::Cursor::new(&bytes), size).ok()? == expected).then_some(Copy::InMemory(bytes))
        };
        let read = |file: File| on_disk(&file).or_else(|| in_memory(&file));
        _ = for_thread.set(read(file).or_else(|| read(File::open(save).ok()?)));
    })?;
    Ok(shared)
}
