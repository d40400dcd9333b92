//! Rows of cells without ranges: whether the first is a header or a row like the rest.

use super::grid::{Record, Style};
use super::title::{Title, is_capitals};
use crate::names::fold;
use crate::tables::draft::{Draft, DraftRow};
use crate::tables::remark::Remark;
use crate::tables::table_dice::TableDice;

/// What people write over a column.
const HEADINGS: &str = "action adjective age alignment ancestry appearance attitude background category class color \
    colour column complication cost creature description detail disposition effect encounter entry event feature \
    female flaw forename gender goal hook host id item job kind location male manner material monster mood \
    motivation motive name note noun number object occupation origin outcome personality place prefix price \
    profession quality quantity quirk race rarity region result reward role rumor rumour secret sign size source \
    species subject suffix surname terrain text theme title trade trait treasure twist type value verb weather weight";
/// How many rows the first is compared with.
const SAMPLE: usize = 50;

/// Whether a cell is a few words that end like a heading, as `First name` and `Trait 2` do.
pub(super) fn is_heading(cell: &str) -> bool {
    let cell = fold(cell);
    let words: Vec<_> =
        cell.split(|c: char| !c.is_alphabetic()).filter(|it| !it.is_empty()).collect();
    let is_known = |word: &&str| {
        HEADINGS
            .split_whitespace()
            .any(|known| *word == known || word.strip_suffix('s') == Some(known))
    };
    words.len() <= 3
        && words.last().is_some_and(is_known)
        && !["a", "an", "the"].contains(&words[0])
}

/// Whether the first record is worded like a header, or is written unlike every row below it.
fn is_header(first: &Record, rows: &[Record]) -> bool {
    let traits: [fn(&str) -> bool; 4] = [
        |cell| cell.contains(char::is_numeric),
        |cell| cell.starts_with(char::is_lowercase),
        |cell| cell.split_whitespace().nth(2).is_some(),
        |cell| !is_capitals(cell),
    ];
    let stands_out = |column: usize| {
        let cells =
            || rows.iter().take(SAMPLE).map(|row| row.cell(column)).filter(|it| !it.is_empty());
        cells().count() > 1 && traits.iter().any(|has| !has(first.cell(column)) && cells().all(has))
    };
    let known = first.filled().filter(|cell| is_heading(cell)).count();
    known * 2 >= first.filled().count().max(1) || (0..first.cells.len()).any(stands_out)
}

/// One row for each face. A CSV file need have no header, so there the choice is a guess.
pub(super) fn plain_list(mut records: Vec<Record>, separator: Option<char>) -> Option<Draft> {
    let mut draft = Draft { line: records.first()?.line, ..Draft::default() };
    let widest = records.iter().position(|record| !record.is_one_cell());
    let place = widest.filter(|_| separator.is_some()).unwrap_or(0);
    let first = &records[place];
    let is_marked = first.style == Style::Heading;
    let is_headed = is_marked || separator.is_some() && is_header(first, &records[place + 1..]);
    if separator.is_some() && !is_marked {
        let remark = if is_headed { Remark::Header } else { Remark::NoHeader };
        draft.remarks.push((first.line, remark(first.excerpt())));
    }
    let is_titled = is_headed || first.follows_blank;
    for record in records.drain(..if is_titled { place } else { 0 }) {
        let title = Title::of(record.filled().next().unwrap_or_default());
        if draft.name.is_some() || title == Title::default() {
            draft.remarks.push((record.line, Remark::Note(record.excerpt())));
        }
        title.fill_in(&mut draft);
    }
    if is_headed {
        let header = records.remove(0);
        draft.line = header.line;
        draft.hint = header.filled().find_map(TableDice::find);
        draft.columns = header.cells;
    }
    let row = |record: Record| DraftRow { line: record.line, range: None, texts: record.cells };
    draft.rows = records.into_iter().map(row).collect();
    Some(draft)
}
