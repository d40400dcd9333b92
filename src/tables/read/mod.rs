//! Reads tables from text: detects the format, and names the tables found.

mod blocks;
mod grid;
mod list;
mod markdown;
mod pasted;
mod ron;
mod separated;
mod sheet;
mod title;

use std::collections::HashMap;

use super::draft::Draft;
use super::error::{ReadError, ReadFault};
use super::{Table, loops};
use crate::names::fold;

const MOST_BYTES: usize = 16 << 20;
/// Short rows are filled out with empty cells, so a few bytes could otherwise ask for gigabytes.
const MOST_CELLS: usize = 8_000_000;

/// Every table in `text`, of which there is at least one.
///
/// The text may be Markdown, CSV or TSV, RON, rows pasted from a book, or a list with one row a
/// line. A table with no name of its own takes `fallback_name`.
///
/// ```
/// let tables = hireling::tables::read("2 Storm\n3–11 Fair\n12 Heat", "Sky")?;
/// assert_eq!((tables[0].name(), tables[0].dice().as_str()), ("Sky", "2d6"));
/// # Ok::<(), hireling::tables::ReadError>(())
/// ```
pub fn read(text: &str, fallback_name: &str) -> Result<Vec<Table>, ReadError> {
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
    } else if markdown::is_markdown(&text) {
        markdown::drafts(&text)?
    } else {
        plain(&text, 1)?
    };
    finish(drafts, fallback_name)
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

fn finish(drafts: Vec<Draft>, fallback_name: &str) -> Result<Vec<Table>, ReadError> {
    let fallback_name =
        Some(fallback_name.trim()).filter(|name| !name.is_empty()).unwrap_or("Table");
    let lines: Vec<_> = drafts.iter().map(|draft| draft.line).collect();
    let mut uses = HashMap::new();
    let mut tables = Vec::new();
    let mut cells = 0_usize;
    for mut draft in drafts {
        cells = cells.saturating_add(draft.width().saturating_mul(draft.rows.len()));
        if cells > MOST_CELLS {
            return Err(ReadFault::Limit { what: "cells", most: MOST_CELLS }.at(draft.line));
        }
        let mut name = draft.name.take().unwrap_or_else(|| fallback_name.to_owned());
        while let count @ 2.. =
            *uses.entry(fold(&name)).and_modify(|count| *count += 1).or_insert(1_usize)
        {
            name = format!("{name} {count}");
        }
        tables.push(draft.finish(name)?);
    }
    match loops::endless(&tables) {
        Some(cycle) => {
            Err(ReadFault::Loop(cycle.iter().map(|&place| tables[place].name.clone()).collect())
                .at(lines[cycle[0]]))
        }
        None if tables.is_empty() => Err(ReadFault::NoTable.at(1)),
        None => Ok(tables),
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
