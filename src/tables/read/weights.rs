//! A column that says how likely each row is, turned into one of ranges.

use super::grid::{Record, is_one_of, is_roll_heading};
use crate::tables::error::{ReadError, ReadFault, excerpt};
use crate::tables::remark::Remark;

const WEIGHTS: [&str; 4] = ["weight", "weights", "weighting", "frequency"];
const CHANCES: [&str; 5] = ["chance", "probability", "odds", "percent", "%"];
/// Beside one of these, a weight is what a thing weighs.
const PRICES: [&str; 3] = ["cost", "price", "value"];

fn number(cell: &str) -> Option<f64> {
    cell.trim_end_matches(['%', ' ']).replace(",0", ".0").parse().ok()
}

fn weight(cell: &str) -> Option<u64> {
    let is_whole = |number: &f64| number.fract() == 0.0 && (1.0..=1e9).contains(number);
    number(cell).filter(is_whole).map(|number| number as u64)
}

fn is_total(record: &Record) -> bool {
    record.filled().any(|cell| is_one_of(cell.trim_end_matches(':'), &["total", "totals", "sum"]))
}

/// The column of weights under this header: one that is headed so, or of percentages that make 100.
fn column(header: &Record, rows: &[Record]) -> Option<usize> {
    let has_ranges = header.filled().any(is_roll_heading);
    let is_price = |heading: &str| PRICES.iter().any(|it| heading.to_lowercase().starts_with(it));
    (0..header.cells.len()).find(|&column| {
        let rows = || rows.iter().filter(|row| !is_total(row) && !row.is_one_cell());
        let numbers = || rows().filter_map(|row| number(row.cell(column)));
        match header.cell(column) {
            heading if column == 0 && is_one_of(heading, &WEIGHTS[..3]) => true,
            _ if has_ranges => false,
            heading if is_one_of(heading, &WEIGHTS) => {
                !header.filled().any(is_price) && numbers().count() * 2 >= rows().count().max(1)
            }
            heading => {
                is_one_of(heading, &CHANCES) && (numbers().sum::<f64>() - 100.0).abs() < 1e-6
            }
        }
    })
}

/// Gives each row as many faces as its weight. Returns what the user should be told.
pub(super) fn spread(records: &mut Vec<Record>) -> Result<Vec<(usize, Remark)>, ReadError> {
    let found = |place: usize| Some((place, column(&records[place], &records[place + 1..])?));
    let mut places = (0..records.len().min(10)).filter(|&place| !records[place].is_one_cell());
    let Some((place, column)) = places.find_map(found) else { return Ok(Vec::new()) };
    let header = &mut records[place];
    let heading = header.cells.remove(column);
    header.cells.insert(0, "Roll".to_owned());
    let mut remarks = Vec::new();
    if column > 0 {
        remarks.push((header.line, Remark::Weights(heading)));
    }
    let mut rows = records.split_off(place + 1);
    let has_no_weight = |row: &Record| row.is_one_cell() && row.cell(column).is_empty();
    let is_note = |row: &mut Record| is_total(row) || has_no_weight(row) && row.follows_blank;
    while let Some(note) = rows.pop_if(is_note) {
        remarks.push((note.line, Remark::Note(note.excerpt())));
    }
    let mut taken = 0;
    for mut row in rows {
        let cell = row.cell(column);
        let weight =
            weight(cell).ok_or_else(|| ReadFault::NotAWeight(excerpt(cell)).at(row.line))?;
        row.cells.remove(column);
        row.cells.insert(0, format!("{}-{}", taken + 1, taken + weight));
        taken += weight;
        records.push(row);
    }
    Ok(remarks)
}
