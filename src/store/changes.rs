//! Telling whether another program has changed a file.

use std::fs::{self, File, Metadata};
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom};
use std::path::Path;
use std::time::SystemTime;

const END_BYTES: usize = 4096;

/// What can be learnt of a file without reading it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Stamp {
    pub size: u64,
    modified: Option<SystemTime>,
    created: Option<SystemTime>,
    /// The inode and the time of its last change, which sync tools cannot set back as they do `modified`.
    #[cfg(unix)]
    inode: (u64, i64, i64),
}

impl Stamp {
    pub fn of(path: &Path) -> Option<Self> {
        fs::metadata(path).ok().as_ref().map(Self::from)
    }
}

impl From<&Metadata> for Stamp {
    fn from(file: &Metadata) -> Self {
        #[cfg(unix)]
        use std::os::unix::fs::MetadataExt;
        Self {
            size: file.len(),
            modified: file.modified().ok(),
            created: file.created().ok(),
            #[cfg(unix)]
            inode: (file.ino(), file.ctime(), file.ctime_nsec()),
        }
    }
}

/// How thoroughly a file is compared.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Check {
    /// Reads a whole file only if its stamp or its end has changed.
    Stamps,
    Bytes,
}

/// How a file compares with the bytes that it should have.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Found {
    Same,
    Missing,
    /// The file holds only the start of them.
    CutShort,
    /// An unreadable file counts as different, since it may hold anything.
    Different,
}

/// Compares the last bytes. This catches changes that a stamp misses, on Windows or within one tick of the clock.
pub(super) fn has_same_end(path: &Path, size: u64, expected: &[u8]) -> bool {
    let start = expected.len().saturating_sub(END_BYTES);
    let mut end = [0; END_BYTES];
    let end = &mut end[..expected.len() - start];
    let mut read = || {
        let mut file = File::open(path)?;
        file.seek(SeekFrom::Start(size.saturating_sub(end.len() as u64)))?;
        file.read_exact(end)
    };
    expected.is_empty() || read().is_ok() && *end == expected[start..]
}

pub(super) fn compare(path: &Path, expected: &[u8]) -> Found {
    match File::open(path).and_then(|file| compare_contents(file, expected)) {
        Ok(found) => found,
        Err(error) if error.kind() == io::ErrorKind::NotFound => Found::Missing,
        Err(_) => Found::Different,
    }
}

fn compare_contents(file: File, mut expected: &[u8]) -> io::Result<Found> {
    let mut reader = BufReader::with_capacity(1 << 16, file);
    loop {
        let chunk = reader.fill_buf()?;
        if chunk.is_empty() {
            return Ok(if expected.is_empty() { Found::Same } else { Found::CutShort });
        }
        let Some(rest) = expected.strip_prefix(chunk) else { return Ok(Found::Different) };
        reader.consume(expected.len() - rest.len());
        expected = rest;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_end_of_a_file_is_compared_whatever_its_size() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("file");
        let has_same_end = |path, bytes: &[u8]| has_same_end(path, bytes.len() as u64, bytes);
        assert!(has_same_end(&path, b"") && !has_same_end(&path, b"a"));
        for size in [1, END_BYTES, 3 * END_BYTES] {
            let mut bytes = vec![b'a'; size];
            fs::write(&path, &bytes).unwrap();
            assert!(has_same_end(&path, &bytes));
            bytes[size - 1] = b'b';
            assert!(!has_same_end(&path, &bytes));
        }
    }
}
