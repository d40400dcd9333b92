//! Tables where two rolls pick a row: as a grid, or with a column for each die.

use super::grid::{Record, is_dash};
use super::shapes::head_and_rows;
use super::title::Title;
use crate::tables::draft::{Draft, DraftRow};
use crate::tables::range::Range;
use crate::tables::remark::Remark;
use crate::tables::table_dice::TableDice;

const MOST_FACES: i64 = 100;

/// A result and the two rolls that give it.
struct Entry {
    line: usize,
    first: Range,
    /// `None` where the first roll settles it.
    second: Option<Range>,
    texts: Vec<String>,
}

pub(super) fn draft(records: &[Record]) -> Option<Draft> {
    let (head, rows) = head_and_rows(records);
    let (columns, entries) = match grid(rows) {
        Some(entries) => (Vec::new(), entries),
        None => (head.last()?.cells.get(2..)?.to_vec(), two_columns(rows)?),
    };
    let first_faces = entries.iter().map(|entry| entry.first.max).max()?;
    let second_faces = entries.iter().filter_map(|entry| Some(entry.second?.max)).max()?;
    if ![first_faces, second_faces].iter().all(|faces| (2..=MOST_FACES).contains(faces)) {
        return None;
    }
    // Two small dice keep their faces, as the digits of a d66.
    let has_digits = first_faces < 10 && second_faces < 10;
    let total = |first: i64, second: i64| match has_digits {
        true => first * 10 + second,
        false => (first - 1) * second_faces + second,
    };
    let mut draft = Draft { line: records.first()?.line, columns, ..Draft::default() };
    let mut covered = 0;
    for Entry { line, first, second, texts } in entries {
        let second = second.unwrap_or(Range::closed(1, second_faces));
        if first.min < 1 || second.min < 1 || second.max < second.min {
            return None;
        }
        for face in first.min..=first.max {
            covered += second.max - second.min + 1;
            if covered > first_faces * second_faces {
                return None;
            }
            let range = Some(Range::closed(total(face, second.min), total(face, second.max)));
            draft.rows.push(DraftRow { line, range, texts: texts.clone() });
        }
    }
    let die = TableDice::one_die(1, total(first_faces, second_faces))?;
    let dice = if has_digits { die.as_digits()? } else { die };
    draft.remarks.push((draft.line, Remark::TwoDice(dice.to_string())));
    draft.dice = Some(dice);
    let titles = head.iter().filter(|record| record.is_one_cell()).flat_map(Record::filled);
    titles.for_each(|title| Title::of(title).fill_in(&mut draft));
    (covered == first_faces * second_faces).then_some(draft)
}

/// One die down the side, and the other along the top.
fn grid(records: &[Record]) -> Option<Vec<Entry>> {
    let (top, rows) = records.split_first()?;
    let corner = top.cell(0);
    let is_corner =
        corner.is_empty() || top.is_roll_heading(0) || TableDice::find(corner).is_some();
    if !is_corner || top.cells.len() < 4 {
        return None;
    }
    let mut entries = Vec::new();
    for row in rows {
        for column in 1..top.cells.len() {
            let texts = vec![row.cell(column).to_owned()];
            entries.push(Entry {
                line: row.line,
                first: row.range(0)?,
                second: Some(top.range(column)?),
                texts,
            });
        }
    }
    Some(entries)
}

/// The first die's number is repeated, or left blank, while the second counts up.
fn two_columns(rows: &[Record]) -> Option<Vec<Entry>> {
    let mut entries: Vec<Entry> = Vec::new();
    for row in rows {
        let first = match row.cell(0) {
            "" => entries.last()?.first,
            _ => row.range(0)?,
        };
        let second = match row.cell(1) {
            cell if cell.is_empty() || is_dash(cell) => None,
            _ => Some(row.range(1)?),
        };
        let texts = row.cells.get(2..).filter(|texts| !texts.is_empty())?.to_vec();
        entries.push(Entry { line: row.line, first, second, texts });
    }
    entries.windows(2).any(|pair| pair[0].first == pair[1].first).then_some(entries)
}
