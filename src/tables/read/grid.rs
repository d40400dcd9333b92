//! Rows of cells, from a spreadsheet or a Markdown table: finding how they are laid out.

use std::num::NonZeroU32;

use super::sheet::Sheet;
use super::title::Title;
use crate::tables::MOST_COLUMNS;
use crate::tables::draft::{Draft, DraftRow};
use crate::tables::error::{ReadError, ReadFault, excerpt};
use crate::tables::range::{Range, is_date};
use crate::tables::table_dice::TableDice;

#[derive(Clone, Default)]
pub(super) struct Record {
    pub line: usize,
    pub cells: Vec<String>,
    /// Whether an empty row comes before it.
    pub follows_blank: bool,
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

    pub fn is_roll_heading(&self, column: usize) -> bool {
        is_roll_heading(self.cell(column))
    }
}

pub(super) fn is_one_of(cell: &str, words: &[&str]) -> bool {
    words.iter().any(|word| cell.eq_ignore_ascii_case(word))
}

fn is_roll_heading(cell: &str) -> bool {
    is_one_of(cell, &["roll", "die", "dice", "die roll", "dice roll", "#"])
        || matches!(Title::of(cell), Title { name: None, dice: Some(_) })
}

/// The text inside a CSV cell's quotes.
pub(super) fn unquoted(cell: &str) -> Option<String> {
    let inner = cell.strip_prefix('"')?.strip_suffix('"')?;
    (!inner.replace("\"\"", "").contains('"')).then(|| inner.replace("\"\"", "\""))
}

/// `separator` is `None` for a Markdown table, whose first record is always its header.
pub(super) fn drafts(
    mut records: Vec<Record>,
    separator: Option<char>,
) -> Result<Vec<Draft>, ReadError> {
    drop_empty_columns(&mut records)?;
    transpose(&mut records);
    join_bounds(&mut records);
    spread_weights(&mut records)?;
    let Some(key) = range_column(&records) else {
        return Ok(plain_list(records, separator).into_iter().collect());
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

/// A table printed across the page has its ranges in the header.
fn transpose(records: &mut Vec<Record>) {
    let [header, below @ ..] = &records[..] else { return };
    let is_range = |cell: &str| Range::of_cell(cell).is_some();
    let is_across = header.is_roll_heading(0)
        && header.cells.len() > 2
        && header.filled().skip(1).all(is_range);
    if is_across
        && (1..=MOST_COLUMNS).contains(&below.len())
        && !below.iter().any(|it| is_range(it.cell(0)))
    {
        let column = |column| Record {
            cells: records.iter().map(|record| record.cell(column).to_owned()).collect(),
            ..*header
        };
        *records = (0..header.cells.len()).map(column).collect();
    }
}

/// Columns headed `Min` and `Max` become one of ranges.
fn join_bounds(records: &mut [Record]) {
    let is_header = |record: &Record| {
        is_one_of(record.cell(0), &["min", "from", "low"])
            && is_one_of(record.cell(1), &["max", "to", "high"])
    };
    let Some(header) = records.iter().take(10).position(is_header) else { return };
    for (place, record) in
        records[header..].iter_mut().enumerate().filter(|(_, it)| it.cells.len() > 1)
    {
        let max = record.cells.remove(1);
        match place {
            0 => record.cells[0] = "Roll".to_owned(),
            _ if max.is_empty() => {}
            _ => record.cells[0] += &format!(" to {max}"),
        }
    }
}

/// A first column headed `Weight` says how many faces each row takes.
fn spread_weights(records: &mut [Record]) -> Result<(), ReadError> {
    let mut rows = records.iter_mut().filter(|record| !record.is_one_cell());
    let Some(header) = rows.next().filter(|it| is_one_of(it.cell(0), &["weight", "weighting"]))
    else {
        return Ok(());
    };
    header.cells[0] = "Roll".to_owned();
    let mut taken = 0_u64;
    for row in rows {
        let weight = row.cell(0).parse::<NonZeroU32>();
        let weight =
            weight.map_err(|_| ReadFault::NotAWeight(excerpt(row.cell(0))).at(row.line))?;
        let first = taken + 1;
        taken += u64::from(weight.get());
        row.cells[0] = format!("{first}-{taken}");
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

/// Reads columns that have a header but no ranges, with one row for each face.
fn plain_list(records: Vec<Record>, separator: Option<char>) -> Option<Draft> {
    let titles =
        records.iter().position(|record| !record.is_one_cell()).filter(|_| separator.is_some());
    let mut records = records.into_iter();
    let titles: Vec<_> = records.by_ref().take(titles.unwrap_or(0)).collect();
    let header = records.next()?;
    let mut draft = Draft { line: header.line, ..Draft::default() };
    titles.iter().flat_map(Record::filled).for_each(|title| Title::of(title).fill_in(&mut draft));
    draft.hint = header.filled().find_map(TableDice::find);
    draft.columns = header.cells;
    draft.rows = records
        .map(|record| DraftRow { line: record.line, range: None, texts: record.cells })
        .collect();
    Some(draft)
}
