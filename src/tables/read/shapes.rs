//! The ways that print rearranges a table, each turned back into one column of ranges.

use std::collections::HashSet;

use super::grid::{Record, Style, is_dash, is_one_of, is_roll_heading};
use super::title::Title;
use crate::tables::MOST_COLUMNS;
use crate::tables::draft::{Draft, DraftRow};
use crate::tables::error::excerpt;
use crate::tables::range::{NumberedLine, Range};
use crate::tables::remark::Remark;
use crate::tables::table_dice::TableDice;

fn width(records: &[Record]) -> usize {
    records.iter().map(|record| record.cells.len()).max().unwrap_or(0)
}

/// Whether each range begins where the one before it ended. After 16 on a d66 comes 21.
fn run_on(ranges: &[Range]) -> bool {
    ranges.windows(2).all(|pair| {
        let last = pair[0].max;
        let next = pair[1].following(last).min;
        next == last + 1 || ranges[0].min == 11 && next == last / 10 * 10 + 11
    })
}

/// Splits off the records above the first that holds a range.
pub(super) fn head_and_rows(records: &[Record]) -> (&[Record], &[Record]) {
    let has_range = |it: &Record| it.filled().any(|cell| Range::of_cell(cell).is_some());
    records.split_at(records.iter().take(10).position(has_range).unwrap_or(0))
}

/// A table printed across the page has a record of ranges over each band of results.
pub(super) fn transpose(records: &mut Vec<Record>) {
    let (titles, rows) = head_and_rows(records);
    let Some(first) = rows.first() else { return };
    let labels = usize::from(first.range(0).is_none());
    let ranges_of = |record: &Record| -> Option<Vec<Range>> {
        let cells = record.cells.iter().skip(labels).filter(|cell| !cell.is_empty());
        cells.map(|cell| Range::of_cell(cell)).collect()
    };
    let is_band = |record: &Record| {
        record.cell(0) == first.cell(0) || labels == 0 && ranges_of(record).is_some()
    };
    let bands: Vec<_> = rows.chunk_by(|_, next| !is_band(next)).collect();
    let ranges: Option<Vec<_>> = bands.iter().map(|band| ranges_of(&band[0])).collect();
    let is_across = titles.iter().all(Record::is_one_cell)
        && ranges_of(first).is_some_and(|ranges| ranges.len() > 1)
        && (first.is_roll_heading(0) || ranges.is_some_and(|ranges| run_on(&ranges.concat())))
        && bands.iter().all(|band| {
            (2..=MOST_COLUMNS).contains(&band.len())
                && band[1..].iter().all(|it| it.range(0).is_none())
        });
    if !is_across {
        return;
    }
    let column = |band: &[Record], column: usize, style| Record {
        style,
        ..band[0].with(band.iter().map(|record| record.cell(column).to_owned()).collect())
    };
    let mut upright = titles.to_vec();
    upright.extend((0..labels).map(|label| column(bands[0], label, Style::Heading)));
    for band in bands {
        upright.extend((labels..width(band)).map(|place| column(band, place, Style::Plain)));
    }
    upright.retain(|record| record.filled().next().is_some());
    *records = upright;
}

/// Columns headed `Min` and `Max` become one of ranges.
pub(super) fn join_bounds(records: &mut [Record]) {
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

/// A long table is folded into strips side by side, under headings that repeat or are blank.
pub(super) fn unfold(records: &mut Vec<Record>) {
    split_numbered_cells(records);
    let (head, rows) = head_and_rows(records);
    let width = width(rows);
    let is_folded = |&strip: &usize| {
        let repeats = |header: &Record| {
            (strip..width)
                .all(|column| ["", header.cell(column % strip)].contains(&header.cell(column)))
        };
        let mut starts = HashSet::new();
        let is_row = |cells: &[String]| match Range::of_cell(&cells[0]) {
            Some(range) => starts.insert(range.min),
            None => cells.iter().all(|cell| cell.is_empty() || is_dash(cell)),
        };
        width.is_multiple_of(strip)
            && head.last().is_none_or(repeats)
            && rows.iter().flat_map(|row| row.cells.chunks(strip)).all(is_row)
    };
    let Some(strip) = (2..=width / 2).find(is_folded) else { return };
    let part = |record: &Record, start: usize| {
        record.with(record.cells.iter().skip(start).take(strip).cloned().collect())
    };
    let mut unfolded: Vec<_> = (0..width)
        .step_by(strip)
        .flat_map(|start| rows.iter().map(move |row| part(row, start)))
        .collect();
    unfolded.retain(|row| row.range(0).is_some());
    // Without headings, a column of prices could pass for ranges, but would not run on from the first.
    let mut ranges: Vec<_> = unfolded.iter().filter_map(|row| row.range(0)).collect();
    let is_in_order = run_on(&ranges);
    ranges.sort_by_key(|range| range.min);
    if is_in_order || run_on(&ranges) || head.last().is_some_and(|it| it.is_roll_heading(0)) {
        *records = head.iter().map(|record| part(record, 0)).chain(unfolded).collect();
    }
}

/// Cells such as `1. Cooper` become a range and a result.
fn split_numbered_cells(records: &mut [Record]) {
    let headers = records.iter().take_while(|it| NumberedLine::of(it.cell(0)).is_none()).count();
    let cells = records[headers..].iter().flat_map(Record::filled).map(NumberedLine::of);
    let ranges = cells.map(|row| row.filter(|row| !row.text.is_empty()).map(|row| row.range));
    let Some(mut ranges) = ranges.collect::<Option<Vec<_>>>() else { return };
    ranges.sort_by_key(|range| range.min);
    if headers > 1 || ranges.len() < 4 || ranges[0].min != 1 || !run_on(&ranges) {
        return;
    }
    for record in records {
        let split = |cell: &String| match NumberedLine::of(cell) {
            Some(row) => [format!("{} to {}", row.range.min, row.range.max), row.text.to_owned()],
            None => [String::new(), cell.clone()],
        };
        record.cells = record.cells.iter().flat_map(split).collect();
    }
}

/// Text copied from two columns of print has a later row inside each line: `1 Cooper 4 Tanner`.
pub(super) fn unfold_lines(draft: &mut Draft) {
    let height = draft.rows.len();
    let is_numbered = draft
        .rows
        .iter()
        .zip(1..)
        .all(|(row, number)| row.range == Some(Range::closed(number, number)));
    let has_room = draft.dice.as_ref().map_or(height > 2, |dice| dice.highest() > height as i64);
    if !is_numbered || !has_room || height < 2 {
        return;
    }
    for _ in 0..MOST_COLUMNS {
        let start = draft.rows.len() - height;
        let split = |(row, number): (&DraftRow, usize)| {
            let marks = [" ", ". ", ") "].map(|mark| format!(" {number}{mark}"));
            let (own, later) = marks.iter().find_map(|mark| row.texts[0].split_once(mark))?;
            let range = Some(Range::closed(number as i64, number as i64));
            Some((
                own.to_owned(),
                DraftRow { line: row.line, range, texts: vec![later.to_owned()] },
            ))
        };
        let parts: Vec<_> =
            draft.rows[start..].iter().zip(draft.rows.len() + 1..).map_while(split).collect();
        let is_last = parts.len() < height;
        if is_last && (parts.len() < 2 || parts.len() + 1 < height && start == 0) {
            break;
        }
        for (place, (own, later)) in parts.into_iter().enumerate() {
            draft.rows[start + place].texts[0] = own;
            draft.rows.push(later);
        }
        if is_last {
            break;
        }
    }
    if draft.rows.len() > height {
        draft.remarks.push((draft.line, Remark::Columns));
    }
}

/// One list of results with a column of ranges for each region gives a table for each.
pub(super) fn by_region(records: &[Record]) -> Option<Vec<Draft>> {
    let (head, rows) = head_and_rows(records);
    let (header, titles) = head.split_last()?;
    let ranges_in = |column: usize| -> Option<Vec<Range>> {
        let cells =
            rows.iter().map(|row| row.cell(column)).filter(|it| !it.is_empty() && !is_dash(it));
        cells.map(Range::of_cell).collect()
    };
    let dice_of = |column: usize| TableDice::find(header.cell(column));
    let mut keys: Vec<_> = (0..width(rows)).filter_map(|it| Some((it, ranges_in(it)?))).collect();
    keys.retain(|(_, ranges)| {
        ranges.first().is_some_and(|first| first.min <= 3 || first.min == 11)
    });
    // Beside a column of dice, other numbers are results, such as how many appear.
    let has_dice = keys
        .iter()
        .any(|&(column, _)| is_roll_heading(header.cell(column)) || dice_of(column).is_some());
    keys.retain(|(column, ranges)| {
        if has_dice {
            dice_of(*column).is_some()
        } else {
            ranges.windows(2).all(|pair| pair[1].following(pair[0].max).min > pair[0].max)
        }
    });
    let ends = |ranges: &[Range]| {
        let last = ranges[ranges.len() - 1];
        (ranges[0].min, last.wraps_to.unwrap_or(last.max))
    };
    let are_alike = keys.windows(2).all(|pair| ends(&pair[0].1) == ends(&pair[1].1));
    let is_uneven = keys
        .iter()
        .any(|(_, it)| it.len() < rows.len() || it.iter().any(|range| !range.is_single()));
    let are_whole = keys.iter().all(|(_, ranges)| ranges[0].min == 1 && run_on(ranges));
    let results: Vec<_> =
        (0..width(rows)).filter(|column| keys.iter().all(|(key, _)| key != column)).collect();
    // Tables side by side have their results between the columns of ranges.
    let are_adjacent = keys.windows(2).all(|pair| pair[1].0 == pair[0].0 + 1);
    if keys.len() < 2
        || results.is_empty()
        || !are_adjacent
        || !has_dice && !(is_uneven && (are_alike || are_whole))
    {
        return None;
    }
    let results_of =
        |record: &Record| results.iter().map(|&it| record.cell(it).to_owned()).collect();
    let draft = |&(key, _): &(usize, Vec<Range>)| {
        let row = |row: &Record| {
            Some(DraftRow { line: row.line, range: Some(row.range(key)?), texts: results_of(row) })
        };
        let heading = header.cell(key);
        let mut draft = Draft {
            line: header.line,
            dice: dice_of(key),
            columns: results_of(header),
            rows: rows.iter().filter_map(row).collect(),
            range_heading: if has_dice { heading.to_owned() } else { String::new() },
            region: Some(Title::of(heading).name.unwrap_or_else(|| excerpt(heading)))
                .filter(|it| !it.is_empty()),
            ..Draft::default()
        };
        titles
            .iter()
            .flat_map(Record::filled)
            .for_each(|title| Title::of(title).fill_in(&mut draft));
        draft
    };
    let mut drafts: Vec<_> = keys.iter().map(draft).collect();
    let unrollable =
        rows.iter().filter(|row| keys.iter().all(|&(key, _)| row.range(key).is_none()));
    drafts[0].remarks.extend(unrollable.map(|row| (row.line, Remark::Unrollable(row.excerpt()))));
    Some(drafts)
}
