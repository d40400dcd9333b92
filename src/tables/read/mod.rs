//! Reads tables from text: detects the format, and names the tables found.

mod blocks;
mod choose;
mod foundry;
mod grid;
mod header;
mod html;
mod list;
mod markdown;
mod naming;
mod obsidian;
mod outline;
mod pasted;
mod ron;
mod separated;
mod shapes;
mod sheet;
mod standing;
mod title;
mod two_dice;
mod weights;

use super::Table;
use super::draft::Draft;
use super::error::{ReadError, ReadFault};

const MOST_BYTES: usize = 16 << 20;

/// The tables of a text, and what the user should know of how it was read.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Reading {
    pub tables: Vec<Table>,
    /// Each guess, and each thing passed over.
    pub remarks: Vec<String>,
    /// Why the first that is not among them was passed over.
    pub passed_over: Option<String>,
}

/// Every table in `text`, of which there is at least one.
///
/// The text may be Markdown, HTML, CSV or TSV, RON, Foundry's JSON, rows pasted from a book, or a list with one row a
/// line. A table with no name of its own takes `fallback_name`. What is no random table is passed
/// over, and so is a faulty table beside sound ones.
///
/// ```
/// let tables = hireling::tables::read("2 Storm\n3–11 Fair\n12 Heat", "Sky")?;
/// assert_eq!((tables[0].name(), tables[0].dice().as_str()), ("Sky", "2d6"));
/// # Ok::<(), hireling::tables::ReadError>(())
/// ```
pub fn read(text: &str, fallback_name: &str) -> Result<Vec<Table>, ReadError> {
    read_with_remarks(text, fallback_name).map(|reading| reading.tables)
}

/// The same as [`read`], with what it guessed and passed over.
pub(crate) fn read_with_remarks(text: &str, fallback_name: &str) -> Result<Reading, ReadError> {
    // Decoding may have widened a file that was within the limit.
    if text.len() > MOST_BYTES && text.chars().count() > MOST_BYTES {
        return Err(ReadFault::TooLarge.at(1));
    }
    let text = tidy(text);
    if let Some(at) = text.find('\0') {
        return Err(ReadFault::NotText.at(Lines::of(&text).at(at)));
    }
    let drafts = if ron::is_ron(&text) {
        ron::drafts(&text)?
    } else if foundry::is_json(&text) {
        foundry::drafts(&text)?
    } else if html::is_html(&text) {
        markdown::tables_among(&html::blocks(&text, 1), &title::Title::default(), &[])
    } else if markdown::is_markdown(&text) {
        markdown::drafts(&text)
    } else {
        plain(&text, 1)?
    };
    choose::tables(drafts, fallback_name)
}

/// Text without markup, which begins on `first_line` of the whole.
fn plain(text: &str, first_line: usize) -> Result<Vec<Draft>, ReadError> {
    if let Some(separator) = separated::separator(text) {
        return separated::drafts(text, first_line, separator);
    }
    let lines: Vec<_> =
        text.lines().zip(first_line..).map(|(text, number)| TextLine { number, text }).collect();
    if pasted::has_ranges(&lines) {
        pasted::drafts(&lines)
    } else {
        Ok(list::bare(&lines).into_iter().collect())
    }
}

/// Undoes what editors and typesetters add: other line ends, unseen characters, ligatures.
fn tidy(text: &str) -> String {
    let mut tidied = String::with_capacity(text.len());
    for letter in uncoloured(text.trim_end_matches('\u{1a}')).replace("\r\n", "\n").chars() {
        match letter {
            '\r' | '\u{c}' | '\u{85}' | '\u{2028}' | '\u{2029}' => tidied.push('\n'),
            '\u{a0}' | '\u{2000}'..='\u{200a}' | '\u{202f}' | '\u{3000}' => tidied.push(' '),
            '\u{feff}' | '\u{200b}' | '\u{2060}' => {}
            'ﬀ'..='ﬄ' | '０'..='９' => {
                tidied.push_str(deunicode::deunicode_char(letter).unwrap_or_default())
            }
            _ => tidied.push(letter),
        }
    }
    tidied
}

/// Removes the colour codes from text that was copied from a terminal.
fn uncoloured(text: &str) -> String {
    let mut pieces = text.split("\u{1b}[");
    let mut plain = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        match piece.trim_start_matches(|c: char| c.is_ascii_digit() || c == ';').strip_prefix('m') {
            Some(rest) => plain.push_str(rest),
            None => plain.extend(["\u{1b}[", piece]),
        }
    }
    plain
}

/// On one line, with single spaces, and without the soft hyphens of typesetting.
fn single_spaced(text: &str) -> String {
    let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
    if text.contains('\u{ad}') { text.replace("\u{ad} ", "").replace('\u{ad}', "") } else { text }
}

#[derive(Clone, Copy)]
struct TextLine<'a> {
    number: usize,
    text: &'a str,
}

impl TextLine<'_> {
    fn is_blank(&self) -> bool {
        !self.text.contains(|c: char| !c.is_whitespace() && c != '-' && c != '=' && c != '_')
            && !matches!(self.text.trim().len(), 1 | 2)
    }
}

/// Where the lines of a text end.
#[derive(Default)]
struct Lines(Vec<usize>);

impl Lines {
    fn of(text: &str) -> Self {
        Self(text.match_indices('\n').map(|(at, _)| at).collect())
    }

    /// The line, from 1, that holds a byte.
    fn at(&self, byte: usize) -> usize {
        self.0.partition_point(|&end| end < byte) + 1
    }
}
