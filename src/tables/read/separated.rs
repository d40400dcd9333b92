//! CSV and TSV, with whatever separator.

use super::grid::{self, Record, Style};
use super::{Lines, TextLine, header, list, single_spaced};
use crate::tables::draft::Draft;
use crate::tables::error::{ReadError, ReadFault};
use crate::tables::range::{NumberedLine, Range, is_date};

const SEPARATORS: [char; 4] = [',', '|', ';', '\t'];
/// How many lines are looked at to tell the separator.
const SAMPLE: usize = 200;

fn declared(text: &str) -> Option<char> {
    let line = text.lines().next()?.trim_matches('"');
    SEPARATORS
        .into_iter()
        .find(|&separator| line.strip_prefix("sep=").is_some_and(|it| it.starts_with(separator)))
}

/// The character that divides the text into cells, if there is one.
pub(super) fn separator(text: &str) -> Option<char> {
    let sample = sample(text);
    let sample: Vec<_> = sample.iter().map(String::as_str).collect();
    let keyed = |separator: char| {
        let is_key =
            |cell: &str| Range::of_cell(cell).is_some() || is_date(cell.trim_matches(['"', ' ']));
        let mut keyed = 0;
        let mut prose = 0;
        for line in &sample {
            let mut cells = line.split(separator).map(str::trim).filter(|cell| !cell.is_empty());
            let first = cells.next().unwrap_or_default();
            let last = cells.next_back();
            let is_tight = separator != ',' || !line.contains(", ");
            match last {
                Some(_) if is_key(first) && !is_amount(line) => keyed += 1,
                _ if NumberedLine::of(line).is_some() => prose += 1,
                Some(last) if is_tight && is_key(last) && !last.starts_with("00") => keyed += 1,
                _ => {}
            }
        }
        (keyed > prose && (keyed > 1 || sample.len() <= 3)).then_some((keyed, separator))
    };
    // Without ranges, look for the same count of separators on each line. Prose has a space after its commas.
    let is_even = |&separator: &char| {
        let count = |line: &&str| {
            let unquoted: String = line.split('"').step_by(2).collect();
            let is_prose =
                matches!(separator, ',' | ';') && unquoted.contains(&format!("{separator} "));
            if is_prose || is_amount(line) {
                0
            } else {
                unquoted.trim_start_matches('\t').matches(separator).count()
            }
        };
        let counts: Vec<_> = sample.iter().map(count).skip_while(|count| *count == 0).collect();
        counts.len() > 1
            && counts.len() + 2 >= sample.len()
            && counts.iter().all(|count| *count == counts[0])
            && !sample
                .iter()
                .all(|line| NumberedLine::of(line).is_some_and(|row| !row.text.is_empty()))
    };
    // Under headings, rows may be ragged or have a space after each comma.
    let is_headed = |&separator: &char| {
        let [first, second, ..] = sample[..] else { return false };
        let cells: Vec<_> = first.split(separator).map(|it| it.trim_matches([' ', '"'])).collect();
        cells.len() > 1
            && cells.iter().all(|cell| header::is_heading(cell))
            && second.contains(separator)
            && NumberedLine::of(second).is_none()
    };
    let best = || SEPARATORS.into_iter().filter_map(keyed).max_by_key(|(keyed, _)| *keyed);
    declared(text)
        .or_else(|| best().map(|it| it.1))
        .or_else(|| SEPARATORS.into_iter().rev().find(is_even))
        .or_else(|| SEPARATORS.into_iter().find(is_headed))
}

/// The first records, each on one line even where a quoted cell holds line breaks.
fn sample(text: &str) -> Vec<String> {
    let lines =
        text.lines().filter(|line| line.contains(|c: char| c.is_alphanumeric() || c == '"'));
    let lines: Vec<_> = lines.take(SAMPLE).collect();
    let has_odd_quotes = |line: &&str| line.matches('"').count() % 2 == 1;
    let opens_cell = |line: &str| {
        line.match_indices('"').any(|(at, _)| at == 0 || line[..at].ends_with(SEPARATORS))
    };
    let mut records = Vec::new();
    let mut rest = &lines[..];
    while let [first, below @ ..] = rest {
        let is_open = has_odd_quotes(first) && opens_cell(first);
        let end = below.iter().position(has_odd_quotes).filter(|_| is_open).map_or(1, |at| at + 2);
        records.push(rest[..end].join(" "));
        rest = &rest[end..];
    }
    records
}

/// A line such as `1,000 gp`.
fn is_amount(line: &str) -> bool {
    line.split_once(',').is_some_and(|(thousands, rest)| {
        thousands.parse::<u16>().is_ok() && rest.starts_with("000")
    })
}

pub(super) fn drafts(
    text: &str,
    first_line: usize,
    separator: char,
) -> Result<Vec<Draft>, ReadError> {
    let lines = Lines::of(text);
    let mut reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .delimiter(separator as u8)
        .from_reader(text.as_bytes());
    let mut fields = csv::StringRecord::new();
    let mut records: Vec<Record> = Vec::new();
    let mut start = 0;
    let mut follows_blank = false;
    while reader
        .read_record(&mut fields)
        .map_err(|_| ReadFault::NotText.at(first_line + lines.at(start) - 1))?
    {
        let end = reader.position().byte() as usize;
        let read = text.get(start..end).unwrap_or_default();
        let raw = read.trim_start_matches('\n');
        let line = first_line + lines.at(end - raw.len()) - 1;
        follows_blank |= raw.len() < read.len();
        let is_declaration = start == 0 && declared(text).is_some();
        start = end;
        let cells = cells(&fields, raw.trim_end_matches('\n'), separator)
            .map_err(|fault| fault.at(line))?;
        let is_rule = |cell: &String| cell.chars().all(|c| "-=: ".contains(c));
        if is_declaration || cells.iter().all(is_rule) {
            follows_blank = true;
            if let Some(above) = records.last_mut().filter(|_| raw.contains("---")) {
                above.style = Style::Heading;
            }
        } else {
            records.push(Record {
                line,
                cells,
                follows_blank: std::mem::take(&mut follows_blank),
                style: Style::Plain,
            });
        }
    }
    if records.iter().all(Record::is_one_cell) {
        // One column is a bare list, whose first line is a header only if it looks like one.
        let lines = records
            .iter()
            .filter_map(|it| Some(TextLine { number: it.line, text: it.filled().next()? }));
        return Ok(list::bare(&lines.collect::<Vec<_>>()).into_iter().collect());
    }
    grid::drafts(records, Some(separator))
}

fn cells(fields: &csv::StringRecord, raw: &str, separator: char) -> Result<Vec<String>, ReadFault> {
    if !raw.contains('"') {
        return Ok(fields.iter().map(single_spaced).collect());
    }
    // An open quote swallows the lines below, up to the next quote or the end.
    let is_sound = |field: &str| {
        !field.contains('\n') || raw.contains(&format!("\"{}\"", field.replace('"', "\"\"")))
    };
    if !fields.iter().take(crate::tables::MOST_COLUMNS + 1).all(is_sound) {
        return Err(ReadFault::OpenQuote);
    }
    if raw.split(separator).count() != fields.len() {
        return Ok(fields.iter().map(single_spaced).collect());
    }
    // Typed by hand, `"Halt!" he cries` keeps its quotes, and `1, "Rope"` loses them.
    let cell = |(field, written): (&str, &str)| match grid::unquoted(written.trim()) {
        Some(inner) => single_spaced(&inner),
        None if written.starts_with('"') => single_spaced(written),
        None => single_spaced(field),
    };
    Ok(fields.iter().zip(raw.split(separator)).map(cell).collect())
}
