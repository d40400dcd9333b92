//! The side log, where each command is made safe before its result shows.
//!
//! Its first line names its format and its campaign. The next repeats the save's last entry, which ties it to that very history.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use jiff::Timestamp;
use same_file::Handle;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::changes::{self, Check, Found, Stamp};
use super::error::{Fault, while_trying};
use super::files::{self, Draft};
use super::format::{self, FORMAT};
use super::text::{self, SAVE_LIMIT};
use super::{Loaded, StoreError, platform, v1};
use crate::campaign::{Entry, EntryNumber, State};
use crate::random::Seed;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Header {
    #[serde(default = "before_logs_named_one")]
    pub format: u32,
    pub created: Timestamp,
    pub seed: Seed,
}

fn before_logs_named_one() -> u32 {
    1
}

pub(super) enum Logged {
    Format1(v1::Entry),
    Current(Entry),
}

impl Logged {
    pub fn number(&self) -> EntryNumber {
        match self {
            Self::Format1(entry) => entry.n,
            Self::Current(entry) => entry.n,
        }
    }

    /// Whether it is this entry of the save.
    pub fn is(&self, saved: &Entry) -> bool {
        match self {
            Self::Format1(entry) => entry.time == saved.time && entry.command == saved.command,
            Self::Current(entry) => entry == saved,
        }
    }

    pub fn into_entry(self, before: &State) -> Entry {
        match self {
            Self::Format1(entry) => entry.upgrade(before).entry,
            Self::Current(entry) => entry,
        }
    }
}

#[derive(Default)]
pub(super) struct Contents {
    pub header: Option<Header>,
    pub entries: Vec<Logged>,
    /// The size of the complete lines, in bytes.
    pub length: u64,
    pub torn: bool,
}

pub(super) fn read(save: &Path) -> Result<Contents, StoreError> {
    let path = files::log(save);
    let bytes = read_bytes(&path)?;
    let mut contents = Contents::default();
    for (line, number) in bytes.split_inclusive(|&byte| byte == b'\n').zip(1..) {
        let end = contents.length + line.len() as u64;
        // A power cut can leave a last line of the right length with a hole of zeros in it.
        if end == bytes.len() as u64 && (!line.ends_with(b"\n") || line.contains(&0)) {
            contents.torn = true;
            break;
        }
        match contents.header.map(|header| header.format) {
            None => contents.header = Some(parse_header(line, &path)?),
            Some(1) => contents.entries.push(Logged::Format1(parse_line(line, number, &path)?)),
            Some(_) => contents.entries.push(Logged::Current(parse_line(line, number, &path)?)),
        }
        contents.length = end;
    }
    Ok(contents)
}

/// The whole lines that follow so many bytes of a log in today's format, and its length with them. Anything odd gives `None`.
pub(super) fn read_after(save: &Path, known: u64) -> Option<(Vec<Entry>, u64)> {
    let mut file = File::open(files::log(save)).ok()?;
    let mut bytes = Vec::new();
    file.seek(SeekFrom::Start(known)).ok()?;
    file.take(SAVE_LIMIT.bytes()).read_to_end(&mut bytes).ok()?;
    let whole = bytes.iter().rposition(|&byte| byte == b'\n')? + 1;
    let lines = str::from_utf8(&bytes[..whole]).ok()?.lines();
    // A log begins with its header.
    let entries = lines.skip(usize::from(known == 0)).map(|line| format::parse(line).ok());
    Some((entries.collect::<Option<_>>()?, known + whole as u64))
}

fn read_bytes(path: &Path) -> Result<Vec<u8>, StoreError> {
    match File::open(path) {
        Ok(file) => text::read_bytes(&file, path, SAVE_LIMIT),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(Vec::new()),
        Err(error) => Err(while_trying("read", path)(error)),
    }
}

fn parse_header(line: &[u8], path: &Path) -> Result<Header, StoreError> {
    match format::declared_version(&String::from_utf8_lossy(line)) {
        Some(found) if found > FORMAT.into() => {
            Err(Fault::Newer { path: path.to_owned(), found, known: FORMAT }.into())
        }
        _ => parse_line(line, 1, path),
    }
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
    file: Option<Handle>,
    /// What the file should hold.
    bytes: Vec<u8>,
    /// How many of `bytes` are valid. The first write drops the rest: a torn line, or entries already folded.
    length: usize,
    /// The file's stamp when it last held `bytes`.
    stamp: Option<Stamp>,
    /// What a new log starts with.
    preamble: String,
}

impl Log {
    /// Reads what is on disk. The log counts as empty until [`Self::resume`].
    pub fn find(save: &Path) -> Result<Self, StoreError> {
        let path = files::log(save);
        let stamp = Stamp::of(&path);
        let bytes = read_bytes(&path)?;
        Ok(Self { path, file: None, bytes, length: 0, stamp, preamble: String::new() })
    }

    /// Keeps the log if it added entries to `save`, and otherwise removes it.
    pub fn resume(&mut self, save: &Loaded) -> Result<(), StoreError> {
        let header =
            Header { format: FORMAT, created: save.created, seed: save.campaign.setup().seed };
        let last = save.campaign.journal().loaded().last();
        format::push_line(&mut self.preamble, &header)
            .and_then(|()| last.map_or(Ok(()), |last| format::push_line(&mut self.preamble, last)))
            .map_err(while_trying("write", &self.path))?;
        match save.log_length {
            Some(length) => self.length = self.bytes.len().min(length as usize),
            None => self.discard(),
        }
        Ok(())
    }

    pub fn is_empty(&self) -> bool {
        self.length == 0
    }

    /// The log's size in bytes once `lines` are added.
    pub fn size_with(&self, lines: &str) -> u64 {
        (self.length + self.opening().len() + lines.len()) as u64
    }

    fn opening(&self) -> &str {
        if self.is_empty() { &self.preamble } else { "" }
    }

    pub fn looks_unchanged(&self) -> bool {
        let stamp = Stamp::of(&self.path);
        stamp == self.stamp
            && stamp.map_or(0, |stamp| stamp.size) == self.bytes.len() as u64
            && changes::has_same_end(&self.path, self.bytes.len() as u64, &self.bytes)
            && self.file.as_ref().is_none_or(|file| files::is_same_file(&self.path, file))
    }

    pub fn compare(&mut self, check: Check) -> Found {
        if check == Check::Stamps && self.looks_unchanged() {
            return Found::Same;
        }
        // The name may lead to another file by now, even if that has the same bytes.
        self.file = None;
        let stamp = Stamp::of(&self.path);
        let mut found = changes::compare(&self.path, &self.bytes);
        // An empty log has nothing to lose. A folder in its place is left for the write to report.
        if self.is_empty() && (found != Found::Different || self.path.is_dir()) {
            found = Found::Same;
        }
        self.stamp = stamp.filter(|_| found == Found::Same);
        found
    }

    /// When this returns `Ok` the lines are on the disk itself. Otherwise none of them is in the log.
    pub fn append(&mut self, lines: &str) -> Result<(), StoreError> {
        self.write(lines).map_err(|error| {
            if let Some(file) = self.file.take() {
                _ = file.as_file().set_len(self.length as u64);
            }
            while_trying("write", &self.path)(error)
        })
    }

    fn write(&mut self, lines: &str) -> io::Result<()> {
        let lines = [self.opening(), lines].concat();
        let file = match &mut self.file {
            Some(file) => file,
            None => {
                let mut options = File::options();
                options.read(true).write(true).create(true).truncate(false);
                let mut file = options.open(&self.path)?;
                file.set_len(self.length as u64)?;
                self.bytes.truncate(self.length);
                file.seek(SeekFrom::End(0))?;
                files::sync_folder(&self.path)?;
                self.file.insert(Handle::from_file(file)?)
            }
        };
        file.as_file().write_all(lines.as_bytes())?;
        // Taken before the slow sync, so that a change made during it is not taken for ours.
        let stamp = Stamp::from(&file.as_file().metadata()?);
        platform::sync(file.as_file())?;
        self.bytes.extend(lines.as_bytes());
        self.length = self.bytes.len();
        self.stamp = Some(stamp);
        Ok(())
    }

    /// Replaces a file that has lost some of its lines.
    pub fn write_again(&mut self) -> Result<(), StoreError> {
        Draft::write(&self.path, None, |out| out.write_all(&self.bytes))?.put_in_place()
    }

    /// Writes this log beside a copy of the save.
    pub fn copy_beside(&self, save: &Path) -> Result<Self, StoreError> {
        let mut copy = Self {
            path: files::log(save),
            file: None,
            bytes: self.bytes[..self.length].to_vec(),
            length: self.length,
            stamp: None,
            preamble: self.preamble.clone(),
        };
        if !copy.is_empty() {
            copy.write_again()?;
        }
        Ok(copy)
    }

    /// Removes a log whose entries are safe elsewhere. If that fails, readers skip the entries that the save has.
    pub fn discard(&mut self) {
        // Windows keeps a removed file's name taken while it is open.
        self.forget();
        if self.compare(Check::Stamps) != Found::Different && fs::remove_file(&self.path).is_ok() {
            self.bytes.clear();
            self.stamp = None;
        }
    }

    /// Stops using the file, and leaves it on disk.
    pub fn forget(&mut self) {
        self.file = None;
        self.length = 0;
    }
}
