//! Text files as editors and spreadsheets save them.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::StoreError;
use super::error::{Fault, while_trying};
use crate::tables::{self, Table};

/// The most bytes that a kind of file may have.
#[derive(Clone, Copy)]
pub(crate) struct SizeLimit(u64, &'static str);

pub(crate) const SAVE_LIMIT: SizeLimit = SizeLimit(1 << 30, "1 GiB for a save");
pub(crate) const USER_FILE_LIMIT: SizeLimit = SizeLimit(16 << 20, "16 MiB");

impl SizeLimit {
    pub(super) fn bytes(self) -> u64 {
        self.0
    }

    pub(super) fn check(self, path: &Path, size: u64) -> Result<(), StoreError> {
        if size > self.0 {
            Err(Fault::TooLarge { path: path.to_owned(), limit: self.1 }.into())
        } else {
            Ok(())
        }
    }
}

pub(crate) fn read(path: &Path, limit: SizeLimit) -> Result<String, StoreError> {
    let file = File::open(path).map_err(while_trying("read", path))?;
    Ok(decode(read_bytes(&file, path, limit)?))
}

pub(crate) fn read_standard_input(limit: SizeLimit) -> Result<String, StoreError> {
    let name = Path::new("standard input");
    let mut bytes = Vec::new();
    let mut input = std::io::stdin().take(limit.0 + 1);
    input.read_to_end(&mut bytes).map_err(while_trying("read", name))?;
    limit.check(name, bytes.len() as u64)?;
    Ok(decode(bytes))
}

/// The message of a fault names the file.
pub(crate) fn read_tables(path: &Path) -> Result<Vec<Table>, String> {
    let text = read(path, USER_FILE_LIMIT).map_err(|error| error.to_string())?;
    tables::read(&text, &path.file_stem().unwrap_or_default().to_string_lossy())
        .map_err(|error| format!("{}, {error}", path.display()))
}

pub(super) fn read_bytes(
    file: &File,
    path: &Path,
    limit: SizeLimit,
) -> Result<Vec<u8>, StoreError> {
    let size = file.metadata().map_err(while_trying("read", path))?.len();
    limit.check(path, size)?;
    let mut bytes = Vec::with_capacity(usize::try_from(size).unwrap_or(0));
    // A pipe or a device has no size to check beforehand.
    file.take(limit.0 + 1).read_to_end(&mut bytes).map_err(while_trying("read", path))?;
    limit.check(path, bytes.len() as u64)?;
    Ok(bytes)
}

/// The encoding that the first bytes give away, and the length of its byte order mark.
fn sniff(start: &[u8]) -> Option<(&'static Encoding, usize)> {
    match start {
        [1..=0x7f, 0, _, 0, ..] => Some((UTF_16LE, 0)),
        [0, 1..=0x7f, 0, _, ..] => Some((UTF_16BE, 0)),
        _ => Encoding::for_bom(start),
    }
}

pub(crate) fn is_utf_16(start: &[u8]) -> bool {
    sniff(start).is_some_and(|(encoding, _)| !encoding.is_ascii_compatible())
}

/// What a RON parser said of a line, and any word processor's character there that would explain it.
pub(super) fn with_cause(problem: String, text: &str, line: usize) -> String {
    let line = text.lines().nth(line.saturating_sub(1)).unwrap_or_default();
    let outside_quotes: String = line.split('"').step_by(2).collect();
    if outside_quotes.contains(['“', '”']) {
        format!("{problem}; the line has curly quotes where plain ones (\") belong")
    } else if outside_quotes.contains(['\u{a0}', '\u{202f}']) {
        format!("{problem}; the line has a no-break space where a plain one belongs")
    } else {
        problem
    }
}

/// UTF-8 or UTF-16, with or without a byte order mark; failing those, Windows-1252.
pub(crate) fn decode(bytes: Vec<u8>) -> String {
    match sniff(&bytes) {
        Some((encoding, mark)) => {
            encoding.decode_without_bom_handling(&bytes[mark..]).0.into_owned()
        }
        None => String::from_utf8(bytes).unwrap_or_else(|error| {
            WINDOWS_1252.decode_without_bom_handling(error.as_bytes()).0.into_owned()
        }),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_word_processors_characters_are_named_unless_they_are_text() {
        let text = "name: “Hound”\n\u{a0}hd: \"2\"\ntext: \"“a”\u{a0}b\"";
        let cause = |line| with_cause("Bad".into(), text, line);
        assert!(cause(1).contains("curly quotes") && cause(2).contains("no-break space"));
        assert_eq!(cause(3), "Bad");
    }

    #[test]
    fn every_usual_encoding_gives_the_same_text() {
        let utf_16: Vec<u8> = "Noël".encode_utf16().flat_map(u16::to_le_bytes).collect();
        let marked = [&[0xff, 0xfe], &utf_16[..]].concat();
        for bytes in ["Noël".into(), "\u{feff}Noël".into(), b"No\xebl".to_vec(), utf_16, marked] {
            assert_eq!(decode(bytes), "Noël");
        }
    }
}
