//! The side log, where each command is made safe before its result shows.
//!
//! Its first line names its campaign. The next repeats the save's last entry, which ties it to that very history.

use std::fs::{self, File};
use std::io::{self, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use jiff::Timestamp;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::error::{Fault, while_trying};
use super::text::{self, SAVE_LIMIT};
use super::{StoreError, files, format};
use crate::campaign::Entry;
use crate::random::Seed;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Identity {
    pub created: Timestamp,
    pub seed: Seed,
}

#[derive(Default)]
pub(super) struct Contents {
    pub identity: Option<Identity>,
    pub entries: Vec<Entry>,
    /// Of the whole lines, in bytes.
    pub length: u64,
    pub torn: bool,
}

pub(super) fn read(save: &Path) -> Result<Contents, StoreError> {
    let path = files::log(save);
    let bytes = match File::open(&path) {
        Ok(file) => text::read_bytes(&file, &path, SAVE_LIMIT)?,
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Contents::default()),
        Err(error) => return Err(while_trying("read", &path)(error)),
    };
    let mut contents = Contents::default();
    for (line, number) in bytes.split_inclusive(|&byte| byte == b'\n').zip(1..) {
        let end = contents.length + line.len() as u64;
        // A power cut can leave a last line of the right length with a hole of zeros in it.
        if end == bytes.len() as u64 && (!line.ends_with(b"\n") || line.contains(&0)) {
            contents.torn = true;
            break;
        }
        match number {
            1 => contents.identity = Some(parse_line(line, number, &path)?),
            _ => contents.entries.push(parse_line(line, number, &path)?),
        }
        contents.length = end;
    }
    Ok(contents)
}

fn parse_line<T: DeserializeOwned>(
    line: &[u8],
    number: usize,
    path: &Path,
) -> Result<T, StoreError> {
    format::parse(&String::from_utf8_lossy(line)).map_err(|error| {
        let advice = "; delete that line and those after it to keep what came before".into();
        Fault::Damaged {
            path: path.to_owned(),
            line: number,
            problem: error.code.to_string(),
            advice,
        }
        .into()
    })
}

pub(super) struct Log {
    path: PathBuf,
    /// Opened by the first write, so that merely opening a campaign leaves no log.
    file: Option<File>,
    length: u64,
    /// What a new log starts with.
    preamble: String,
}

impl Log {
    /// Goes on with a log of `length` good bytes, or else starts one after `last`.
    pub fn new(
        save: &Path,
        length: Option<u64>,
        identity: Identity,
        last: Option<&Entry>,
    ) -> Result<Self, StoreError> {
        let (path, mut preamble) = (files::log(save), String::new());
        format::push_line(&mut preamble, &identity)
            .and_then(|()| last.map_or(Ok(()), |last| format::push_line(&mut preamble, last)))
            .map_err(while_trying("write", &path))?;
        Ok(Self { path, file: None, length: length.unwrap_or(0), preamble })
    }

    pub fn is_empty(&self) -> bool {
        self.length == 0
    }

    /// When this returns `Ok` the entries are on the disk itself. Otherwise none of them is in the log.
    pub fn append(&mut self, entries: &[Entry]) -> Result<(), StoreError> {
        self.write(entries).map_err(|error| {
            if let Some(file) = self.file.take() {
                _ = file.set_len(self.length);
            }
            while_trying("write", &self.path)(error)
        })
    }

    fn write(&mut self, entries: &[Entry]) -> io::Result<()> {
        let mut lines = if self.is_empty() { self.preamble.clone() } else { String::new() };
        entries.iter().try_for_each(|entry| format::push_line(&mut lines, entry))?;
        let file = match &mut self.file {
            Some(file) => file,
            None => {
                let mut file =
                    File::options().create(true).write(true).truncate(false).open(&self.path)?;
                file.set_len(self.length)?;
                file.seek(SeekFrom::End(0))?;
                files::sync_folder(&self.path)?;
                self.file.insert(file)
            }
        };
        file.write_all(lines.as_bytes())?;
        file.sync_data()?;
        self.length += lines.len() as u64;
        Ok(())
    }

    /// For when the save holds all that it did. If it cannot be removed, readers pass over it.
    pub fn discard(&mut self) {
        self.file = None;
        self.length = 0;
        _ = fs::remove_file(&self.path);
    }
}
