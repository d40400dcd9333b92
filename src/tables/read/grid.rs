//! Rows of cells, from a spreadsheet or a Markdown table: finding how they are laid out.

use super::sheet::Sheet;
use super::title::Title;
use super::{header, shapes, two_dice, weights};
use crate::tables::MOST_COLUMNS;
use crate::tables::draft::Draft;
use crate::tables::error::{ReadError, ReadFault};
use crate::tables::range::{Range, is_date};

#[derive(Clone, Default)]
pub(super) struct Record {
    pub line: usize,
    pub cells: Vec<String>,
    /// Whether an empty row comes before it.
    pub follows_blank: bool,
    pub style: Style,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Style {
    #[default]
    Plain,
    Bold,
    /// It is marked as the header, as by a line of dashes below it.
    Heading,
}

impl Record {
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }

    pub fn filled(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().map(String::as_str).filter(|cell| !cell.is_empty())
    }

    /// A title or a note fills one cell.
    pub fn is_one_cell(&self) -> bool {
        self.filled().nth(1).is_none()
    }

    pub fn range(&self, column: usize) -> Option<Range> {
        Range::of_cell(self.cell(column))
    }

    /// The same record with other cells.
    pub fn with(&self, cells: Vec<String>) -> Self {
        Self { cells, ..*self }
    }

    /// Enough of it to recognise it by.
    pub fn excerpt(&self) -> String {
        crate::tables::error::excerpt(&self.filled().take(20).collect::<Vec<_>>().join(", "))
    }

    pub fn is_roll_heading(&self, column: usize) -> bool {
        is_roll_heading(self.cell(column))
    }
}

pub(super) fn is_one_of(cell: &str, words: &[&str]) -> bool {
    words.iter().any(|word| cell.eq_ignore_ascii_case(word))
}

/// A dash, which stands where a table has nothing to say.
pub(super) fn is_dash(cell: &str) -> bool {
    !cell.is_empty() && cell.chars().all(|c| "-–—−".contains(c))
}

pub(super) fn is_roll_heading(cell: &str) -> bool {
    is_one_of(cell, &["roll", "die", "dice", "die roll", "dice roll", "#"])
        || matches!(Title::of(cell), Title { name: None, dice: Some(_) })
}

/// The text inside a CSV cell's quotes.
pub(super) fn unquoted(cell: &str) -> Option<String> {
    let inner = cell.strip_prefix('"')?.strip_suffix('"')?;
    (!inner.replace("\"\"", "").contains('"')).then(|| inner.replace("\"\"", "\""))
}

/// `separator` is `None` for a Markdown table.
pub(super) fn drafts(
    mut records: Vec<Record>,
    separator: Option<char>,
) -> Result<Vec<Draft>, ReadError> {
    drop_blank_header(&mut records);
    drop_empty_columns(&mut records)?;
    shapes::transpose(&mut records);
    shapes::join_bounds(&mut records);
    shapes::unfold(&mut records);
    let remarks = weights::spread(&mut records)?;
    let mut drafts = match two_dice::draft(&records) {
        Some(draft) => vec![draft],
        None => match shapes::by_region(&records) {
            Some(drafts) => drafts,
            None => by_ranges(records, separator)?,
        },
    };
    if let Some(first) = drafts.first_mut() {
        first.remarks.extend(remarks);
    }
    Ok(drafts)
}

/// Markdown demands a header, so people leave it blank, and may put their own in bold below it.
fn drop_blank_header(records: &mut Vec<Record>) {
    if records.first().is_some_and(|header| header.filled().next().is_none()) {
        records.remove(0);
        if let [first, second, ..] = &mut records[..]
            && first.style == Style::Bold
            && second.style != Style::Bold
        {
            first.style = Style::Heading;
        }
    }
}

fn by_ranges(records: Vec<Record>, separator: Option<char>) -> Result<Vec<Draft>, ReadError> {
    let Some(key) = range_column(&records) else {
        return Ok(header::plain_list(records, separator).into_iter().collect());
    };
    let starts = side_by_side(&records, key);
    if starts.len() < 2 {
        return Sheet { key, separator }.drafts(records);
    }
    let mut drafts: Vec<Draft> = Vec::new();
    for (place, &start) in starts.iter().enumerate() {
        let width = starts.get(place + 1).map_or(usize::MAX, |end| end - start);
        let strip = |record: &Record| Record {
            cells: record.cells.iter().skip(start).take(width).cloned().collect(),
            ..*record
        };
        let strip =
            records.iter().map(strip).filter(|record| record.filled().next().is_some()).collect();
        for draft in (Sheet { key: 0, separator }).drafts(strip)? {
            let first =
                |draft: &Draft| draft.rows.first().and_then(|row| row.range).map(|range| range.min);
            match drafts.last_mut() {
                Some(left) if left.dice == draft.dice && first(left) < first(&draft) => {
                    left.rows.extend(draft.rows)
                }
                _ => drafts.push(draft),
            }
        }
    }
    if drafts.len() > 1 {
        drafts
            .iter_mut()
            .for_each(|draft| draft.name = draft.columns.first().and_then(|it| Title::of(it).name));
    }
    Ok(drafts)
}

fn drop_empty_columns(records: &mut [Record]) -> Result<(), ReadError> {
    let mut used = [false; 2 * MOST_COLUMNS];
    // A title may stand in a margin that the table leaves empty.
    let titles = records.iter().position(|record| !record.is_one_cell()).unwrap_or(0);
    let (titles, records) = records.split_at_mut(titles);
    for record in &*records {
        for (column, _) in record.cells.iter().enumerate().filter(|(_, cell)| !cell.is_empty()) {
            *used.get_mut(column).ok_or(
                ReadFault::Limit { what: "columns", most: MOST_COLUMNS }.at(record.line),
            )? = true;
        }
    }
    if titles.iter().any(|title| title.filled().any(|cell| Range::of_cell(cell).is_some())) {
        return Ok(());
    }
    titles.iter_mut().for_each(|title| title.cells.retain(|cell| !cell.is_empty()));
    for record in records {
        let mut is_used = used.iter();
        record.cells.retain(|_| is_used.next() == Some(&true));
    }
    Ok(())
}

fn range_column(records: &[Record]) -> Option<usize> {
    let holds_ranges = |column: usize, least: usize| {
        let is_key = |record: &&Record| {
            Range::of_cell(record.cell(column)).is_some() || is_date(record.cell(column))
        };
        records.iter().take(1000).filter(is_key).count() >= least.max(1)
    };
    let headed = |record: &Record| {
        let is_header = !record.is_one_cell() && Range::of_cell(record.cell(0)).is_none();
        (0..record.cells.len())
            .find(|&column| is_header && record.is_roll_heading(column) && holds_ranges(column, 1))
    };
    let rows = records.iter().take(1000).filter(|record| !record.is_one_cell()).count();
    let has_results = records.iter().any(|record| !record.is_one_cell());
    // A later column headed `Range` may be a weapon's, so take the last column only if there is no header.
    let last = records.iter().find(|record| !record.is_one_cell()).and_then(|first| {
        let last = first.cells.len() - 1;
        Range::of_cell(first.cell(last)).filter(|range| range.min == 1).map(|_| last)
    });
    (records.iter().take(10).find_map(headed))
        .or_else(|| (has_results && holds_ranges(0, rows / 2)).then_some(0))
        .or(last.filter(|&last| holds_ranges(last, rows)))
        .or_else(|| {
            // Dice as the first heading mean that the column holds ranges, so let the sheet report those that are bad.
            let header = records.iter().find(|record| !record.is_one_cell())?;
            (header.is_roll_heading(0) && !header.is_roll_heading(1)).then_some(0)
        })
}

/// The first column of each table, when a header such as `d20 | Name | d20 | Name` sets several side by side.
fn side_by_side(records: &[Record], key: usize) -> Vec<usize> {
    let Some(place) =
        records.iter().take(10).position(|it| it.is_roll_heading(key) && !it.is_one_cell())
    else {
        return Vec::new();
    };
    let header = &records[place];
    let first_row = records.get(place + 1);
    let begins = |&column: &usize| {
        header.is_roll_heading(column)
            && column + 1 < header.cells.len()
            && first_row.is_some_and(|row| Range::of_cell(row.cell(column)).is_some())
    };
    if key == 0 { (0..header.cells.len()).filter(begins).collect() } else { Vec::new() }
}
