//! Reading a save and its side log.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom};
use std::ops::Range;
use std::path::{Path, PathBuf};

use jiff::Timestamp;
use rayon::prelude::*;

use super::contents::{self, Unparsed};
use super::error::{Fault, while_trying};
use super::format::{self, Document, FORMAT, JOURNAL_CLOSES, JOURNAL_OPENS};
use super::text::{self, SAVE_LIMIT};
use super::{StoreError, files, home, log, platform, v1};
use crate::campaign::{Campaign, Entry};
use crate::engine::verify;

/// A journal up to this size is always read whole; of a longer one, at least this much.
const TAIL_BYTES: u64 = 48 * 1024;
const BATCH_LINES: usize = 900;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Extent {
    Whole,
    /// The same, with the state checked against all of the journal.
    Scrutiny,
    /// Enough of the journal for the screen and for recent undos.
    Tail,
    /// The same, without waiting for tables, pages and places. Whoever uses those must ask whether they were damaged.
    Lazy,
}

pub(crate) struct Loaded {
    pub campaign: Campaign,
    pub notices: Vec<String>,
    /// Each figure of the state that was edited by hand, with both values.
    pub edits: Vec<String>,
    /// That of the save on disk.
    pub format: u32,
    /// Whether the save or its log must be written in today's format before anything is added.
    pub(super) is_outdated: bool,
    pub(super) created: Timestamp,
    /// The part of the file that was passed over, if any.
    pub(super) unread: Option<Range<u64>>,
    pub(super) unparsed: Option<Unparsed>,
    /// The length of the log's whole lines, if they added anything.
    pub(super) log_length: Option<u64>,
}

struct Parts {
    document: Document,
    unread: Option<Range<u64>>,
    unparsed: Option<Unparsed>,
}

pub(crate) fn load(path: &Path, extent: Extent) -> Result<Loaded, StoreError> {
    let path = &resolve(path)?;
    // The log comes first: if a writer folds it meanwhile, the save that we then read holds all of it.
    let log = log::read(path)?;
    let mut file = File::open(path).map_err(while_trying("read", path))?;
    let is_whole = matches!(extent, Extent::Whole | Extent::Scrutiny);
    let tail = if is_whole { None } else { read_tail(&mut file).ok().flatten() };
    let is_sound = |unparsed: &Unparsed| {
        unparsed.parse_all();
        !unparsed.is_damaged()
    };
    let tail = tail.filter(|tail| extent == Extent::Lazy || tail.unparsed.iter().all(is_sound));
    let Parts { document, unread, unparsed } = match tail {
        Some(tail) => tail,
        None => Parts { document: read_whole(&mut file, path)?, unread: None, unparsed: None },
    };
    let Document { format, created, seed, .. } = document;
    let mut campaign = document.into_campaign();
    let saved = campaign.entries();
    let edits = match extent {
        Extent::Scrutiny => verify::edits_ever(&campaign),
        _ => verify::edits(&campaign),
    };
    let edits: Vec<_> = edits.iter().map(|edit| edit.of_the_state()).collect();
    let edited = (!edits.is_empty()).then(|| {
        format!(
            "This save was edited by hand at {}. It is played as it stands, though an `undo` may drop the edit. `hireling audit` looks further back, `set` corrects a figure for good, and `hireling restore` lists the backups.",
            edits.join("; and at ")
        )
    });
    let foreign =
        || StoreError::from(Fault::ForeignLog { log: files::log(path), save: path.clone() });
    if log.header.is_some_and(|header| header.created != created || header.seed != seed) {
        return Err(foreign());
    }
    for logged in log.entries {
        let n = logged.number();
        if n > campaign.entries() + 1
            || campaign.journal().get(n).is_some_and(|known| !logged.is(known))
        {
            return Err(foreign());
        }
        if n > campaign.entries() && campaign.replay(logged.into_entry(campaign.state())).is_err() {
            return if is_whole { Err(foreign()) } else { load(path, Extent::Whole) };
        }
    }
    if unparsed.as_ref().is_some_and(Unparsed::is_damaged) {
        return load(path, Extent::Whole);
    }
    let torn = log.torn.then(|| {
        "The last command before hireling stopped was only half written, and is dropped.".into()
    });
    let log_length = (campaign.entries() > saved).then_some(log.length);
    let has_old_log =
        log_length.is_some() && log.header.is_some_and(|header| header.format < FORMAT);
    Ok(Loaded {
        campaign,
        format,
        is_outdated: format < FORMAT || has_old_log,
        notices: edited.into_iter().chain(torn).collect(),
        edits,
        created,
        unread,
        unparsed,
        log_length,
    })
}

/// The real file behind a link, so that every name for it has the same lock and log.
pub(super) fn resolve(path: &Path) -> Result<PathBuf, StoreError> {
    platform::real_path(path).map_err(|error| match error.kind() {
        io::ErrorKind::NotFound => {
            Fault::Missing { path: path.to_owned(), advice: home::advice_on_missing(path) }.into()
        }
        _ => while_trying("read", path)(error),
    })
}

pub(super) fn read_whole(file: &mut File, path: &Path) -> Result<Document, StoreError> {
    _ = file.rewind();
    parse_whole(text::read_bytes(file, path, SAVE_LIMIT)?, path)
}

pub(super) fn parse_whole(bytes: Vec<u8>, path: &Path) -> Result<Document, StoreError> {
    let text = text::decode(&bytes);
    let newer =
        |found| StoreError::from(Fault::Newer { path: path.to_owned(), found, known: FORMAT });
    let version = format::declared_version(&text);
    if let Some(found) = version.filter(|&found| found > FORMAT.into()) {
        return Err(newer(found));
    }
    let parsed = match version {
        Some(1) => format::parse(&text).map(v1::Document::upgrade),
        _ => parse_by_lines(&text).map_or_else(|| format::parse(&text), Ok),
    };
    let document = parsed.map_err(|error| {
        let problem = match error.code {
            _ if text.trim().is_empty() => "the file is empty".to_owned(),
            _ if !text.trim_end().ends_with(')') && error.span.end.line >= text.lines().count() => {
                "the file is cut short".to_owned()
            }
            code => text::with_cause(code.to_string(), &text, error.span.end.line),
        };
        damaged(path, error.span.end.line, problem)
    })?;
    let line_of = |needle: &str| {
        text.lines().position(|line| line.trim_start().starts_with(needle)).map_or(1, |n| n + 1)
    };
    if document.format > FORMAT {
        return Err(newer(document.format.into()));
    }
    if document.format == 0 {
        return Err(damaged(
            path,
            line_of("format"),
            format!("there was never a format {}", document.format),
        ));
    }
    if let Some((entry, expected)) =
        document.journal.iter().zip(1..).find(|(entry, expected)| entry.n != *expected)
    {
        let problem = format!("entry {} stands where entry {expected} should", entry.n);
        return Err(damaged(path, line_of(&format!("(n:{},", entry.n)), problem));
    }
    if document.journal.len() as u64 != document.entries {
        let problem = format!(
            "it counts {} entries, but the journal has {}",
            document.entries,
            document.journal.len()
        );
        return Err(damaged(path, line_of("entries"), problem));
    }
    Ok(document)
}

fn damaged(path: &Path, line: usize, problem: String) -> StoreError {
    let advice = if files::backup(path, 1).exists() {
        format!(
            "; mend that line, or choose a backup with `hireling restore \"{}\"`",
            path.display()
        )
    } else {
        String::new()
    };
    Fault::Damaged { path: path.to_owned(), line, problem, advice }.into()
}

/// The head and the last entries of a long save, and the bytes between. Anything odd is left to the whole parser.
fn read_tail(file: &mut File) -> io::Result<Option<Parts>> {
    let size = file.metadata()?.len();
    if size < 2 * TAIL_BYTES || SAVE_LIMIT.check(Path::new(""), size).is_err() {
        return Ok(None);
    }
    let mut head = String::new();
    let mut reader = BufReader::with_capacity(1 << 16, &*file);
    while !head.ends_with(JOURNAL_OPENS) {
        if reader.read_line(&mut head)? == 0 {
            return Ok(None);
        }
    }
    let start = head.len() as u64;
    head.truncate(head.len() - JOURNAL_OPENS.len());
    let fields = head.find(contents::OPENS).unwrap_or(head.len());
    let frame = [&head[..fields], JOURNAL_OPENS, JOURNAL_CLOSES].concat();
    let Ok(mut document) = format::parse::<Document>(&frame) else { return Ok(None) };
    let as_written = size.checked_sub(frame.len() as u64) == Some(document.body_bytes);
    let Some(checkpoint) =
        document.checkpoint.as_ref().filter(|_| as_written && document.format == FORMAT)
    else {
        return Ok(None);
    };
    let has_contents = fields < head.len();
    let unparsed = Unparsed::put_in(&mut document.state, head, fields);
    if has_contents && unparsed.is_none() {
        return Ok(None);
    }
    let mut length = TAIL_BYTES;
    while start + length + (JOURNAL_CLOSES.len() as u64) < size {
        let mut bytes = Vec::new();
        file.seek(SeekFrom::Start(size - length))?;
        file.read_to_end(&mut bytes)?;
        let first_line =
            bytes.iter().position(|&byte| byte == b'\n').map_or(bytes.len(), |end| end + 1);
        let lines = str::from_utf8(&bytes[first_line..])
            .ok()
            .and_then(|lines| lines.strip_suffix(JOURNAL_CLOSES));
        let Some(entries) = lines.and_then(parse_lines) else { return Ok(None) };
        if entries.first().is_some_and(|first| first.n <= checkpoint.entry) {
            if !entries
                .iter()
                .rev()
                .map(|entry| entry.n)
                .eq((1..=document.entries).rev().take(entries.len()))
            {
                return Ok(None);
            }
            document.journal = entries;
            let unread = Some(start..size - length + first_line as u64);
            return Ok(Some(Parts { document, unread, unparsed }));
        }
        length *= 2;
    }
    Ok(None)
}

/// Much the quicker way, for a save that has one entry to a line. Anything odd is left to the whole parser.
fn parse_by_lines(text: &str) -> Option<Document> {
    let (head, lines) = text.strip_suffix(JOURNAL_CLOSES)?.split_once(JOURNAL_OPENS)?;
    let document = format::parse(&[head, JOURNAL_OPENS, JOURNAL_CLOSES].concat()).ok()?;
    Some(Document { journal: parse_lines(lines)?, ..document })
}

/// On every core. The batches keep the journal from being held twice.
fn parse_lines(lines: &str) -> Option<Vec<Entry>> {
    let parse = |line: &&str| format::parse::<Entry>(line.strip_suffix(',')?).ok();
    let lines: Vec<_> = lines.lines().collect();
    if lines.len() < BATCH_LINES {
        return lines.iter().map(parse).collect();
    }
    let mut entries = Vec::with_capacity(lines.len());
    for batch in lines.chunks(BATCH_LINES) {
        entries.extend(batch.par_iter().map(parse).collect::<Option<Vec<_>>>()?);
    }
    Some(entries)
}
