//! Rows of cells with a column of ranges: telling titles, headers, rows and notes apart.

use super::grid::{Record, Style, is_dash, is_one_of, unquoted};
use super::title::{Title, could_be_title};
use crate::tables::draft::{Draft, DraftRow};
use crate::tables::error::{ReadError, ReadFault, excerpt};
use crate::tables::range::{End, Range, is_date};
use crate::tables::remark::Remark;
use crate::tables::table_dice::TableDice;

/// Tables one under another, with their ranges in the column `key`.
#[derive(Clone, Copy)]
pub(super) struct Sheet {
    pub key: usize,
    /// `None` in a Markdown table.
    pub separator: Option<char>,
}

/// Under `d6 + rank`, the first row may begin above the die's lowest face.
fn allow_for_modifier(draft: &mut Draft) {
    let is_modified =
        draft.range_heading.contains('+') && TableDice::parse(&draft.range_heading).is_none();
    let lowest =
        draft.rows.iter_mut().filter_map(|row| row.range.as_mut()).min_by_key(|range| range.min);
    if let Some(range) = lowest.filter(|_| is_modified) {
        range.open = Some(End::Low);
    }
}

impl Sheet {
    pub fn drafts(self, records: Vec<Record>) -> Result<Vec<Draft>, ReadError> {
        let mut drafts: Vec<Draft> = Vec::new();
        let mut between: Vec<Record> = Vec::new();
        let mut remarks = Vec::new();
        for record in records {
            let cell = record.cell(self.key);
            if is_dash(cell) && record.style != Style::Heading {
                let text = record.with(self.without_key(&record)).excerpt();
                remarks.push((record.line, Remark::Unrollable(text)));
                continue;
            }
            let Some(range) = Range::of_cell(cell) else {
                if is_date(cell) && !record.is_one_cell() {
                    return Err(ReadFault::Date(cell.to_owned()).at(record.line));
                }
                between.push(record);
                continue;
            };
            let first = drafts.last().and_then(|draft| draft.rows.first()?.range);
            let is_headed = between.last().is_some_and(|above| above.is_roll_heading(self.key));
            let begins = first.is_none_or(|first| {
                let previous =
                    drafts.last().and_then(|draft| draft.rows.last()?.range).unwrap_or(first);
                let min = range.following(previous.max).min;
                let is_titled = !between.is_empty() && min <= first.min && min <= previous.min;
                is_titled || is_headed && min != previous.max + 1
            });
            if begins {
                self.refuse_rows_among(&between)?;
                drafts.push(self.new_draft(&between, record.line));
            } else if let Some(draft) = drafts.last_mut() {
                // A header may be repeated on each page.
                between.retain(|record| !record.is_roll_heading(self.key));
                between.iter().try_for_each(|stray| self.join_wrapped(stray, draft))?;
            }
            between.clear();
            if let Some(draft) = drafts.last_mut() {
                let mut texts = self.results(&record, draft.columns.len())?;
                // In a chart of ticks, a row without any is meant.
                if texts.is_empty() && draft.columns.len() > 1 {
                    remarks.push((record.line, Remark::BlankRow(excerpt(cell))));
                    texts.push("Nothing".to_owned());
                }
                draft.rows.push(DraftRow { line: record.line, range: Some(range), texts });
            }
        }
        let is_note = |record: &Record| {
            record.follows_blank && record.is_one_cell()
                || record.is_one_cell()
                    && self.separator != Some('\t')
                    && !record.cell(self.key).is_empty()
                || is_one_of(
                    record.cell(self.key).trim_end_matches(':'),
                    &["total", "note", "notes", "source"],
                )
        };
        if let Some(draft) = drafts.last_mut() {
            let (strays, notes) =
                between.split_at(between.iter().position(is_note).unwrap_or(between.len()));
            strays.iter().try_for_each(|stray| self.join_wrapped(stray, draft))?;
            draft.remarks.extend(notes.iter().map(|it| (it.line, Remark::Note(it.excerpt()))));
            draft.remarks.append(&mut remarks);
        }
        if drafts.is_empty() {
            self.refuse_rows_among(&between)?;
        }
        drafts.iter_mut().for_each(allow_for_modifier);
        if drafts.len() > 1 {
            for draft in drafts.iter_mut().filter(|draft| {
                draft.name.is_none() && (self.separator.is_some() || draft.columns.len() == 1)
            }) {
                draft.name = draft.columns.first().and_then(|heading| Title::of(heading).name);
            }
        }
        Ok(drafts)
    }

    /// Between a header and the first range, a record of several cells is a row whose range is spoiled.
    fn refuse_rows_among(self, records: &[Record]) -> Result<(), ReadError> {
        let header = records
            .iter()
            .rposition(|record| record.is_roll_heading(self.key) && !record.is_one_cell());
        let below = header.map_or(&[][..], |header| &records[header + 1..]);
        let is_row = |record: &&Record| !record.is_one_cell() || record.cell(self.key).is_empty();
        below.iter().find(is_row).map_or(Ok(()), |row| Err(self.bad_range(row)))
    }

    fn bad_range(self, record: &Record) -> ReadError {
        match record.cell(self.key) {
            "" => ReadFault::NoRange.at(record.line),
            cell => ReadFault::NotARange(excerpt(cell)).at(record.line),
        }
    }

    fn new_draft(self, above: &[Record], line: usize) -> Draft {
        let mut draft = Draft { line, ..Draft::default() };
        let mut titles = above;
        let header = above
            .iter()
            .rposition(|it| it.is_roll_heading(self.key))
            .or(above.iter().rposition(|it| !it.is_one_cell()));
        if let Some(place) =
            header.or(self.separator.is_none().then_some(0).filter(|_| !above.is_empty()))
        {
            let header = &above[place];
            draft.dice = TableDice::parse(header.cell(self.key))
                .or_else(|| TableDice::find(header.cell(self.key)));
            draft.columns = self.without_key(header);
            draft.range_heading = header.cell(self.key).to_owned();
            titles = &above[..place];
        }
        // Without a heading over the ranges, a row with a spoiled range would pass for the header.
        if let Some(header) = header.map(|place| &above[place])
            && header.cell(self.key).starts_with(char::is_numeric)
            && draft.dice.is_none()
        {
            draft.remarks.push((header.line, Remark::Header(header.excerpt())));
        }
        let start = titles
            .iter()
            .rposition(|it| it.follows_blank && !it.is_one_cell())
            .map_or(0, |at| at + 1);
        let titles = titles[start..].iter().filter_map(|record| record.filled().next());
        titles.filter(|it| could_be_title(it)).for_each(|it| Title::of(it).fill_in(&mut draft));
        draft
    }

    fn without_key(self, record: &Record) -> Vec<String> {
        let cells = record.cells.iter().enumerate().filter(|(column, _)| *column != self.key);
        let mut cells: Vec<_> = cells.map(|(_, cell)| cell.clone()).collect();
        while cells.pop_if(|cell| cell.is_empty()).is_some() {}
        cells
    }

    fn results(self, record: &Record, headings: usize) -> Result<Vec<String>, ReadError> {
        let texts = self.without_key(record);
        match self.separator {
            _ if headings == 0 || texts.len() <= headings => Ok(texts),
            // With one column of results, a further comma can only be the text's own.
            Some(separator @ (',' | ';')) if headings == 1 => {
                let mut text = texts[0].clone();
                for (before, piece) in texts.iter().zip(&texts[1..]) {
                    let is_thousands = before.ends_with(char::is_numeric)
                        && piece.bytes().take_while(u8::is_ascii_digit).count() == 3;
                    text.push(separator);
                    text.extend([if is_thousands { "" } else { " " }, piece]);
                }
                Ok(vec![unquoted(&text).unwrap_or(text)])
            }
            None => Ok(texts),
            Some(_) => {
                Err(ReadFault::TooManyCells { found: texts.len() + 1, wanted: headings + 1 }
                    .at(record.line))
            }
        }
    }

    /// Joins a record without a range to the row above. Only Markdown and text pasted with tabs may wrap in this way.
    fn join_wrapped(self, stray: &Record, draft: &mut Draft) -> Result<(), ReadError> {
        let is_aside = self.separator.is_none() && stray.is_one_cell();
        let has_key = !stray.cell(self.key).is_empty();
        if is_aside
            && (stray.style == Style::Bold
                || has_key && !stray.cell(self.key).contains(char::is_numeric))
        {
            draft.remarks.push((stray.line, Remark::Note(stray.excerpt())));
            return Ok(());
        }
        if self.separator.is_none()
            && !has_key
            && let Some(row) = draft.rows.last_mut()
        {
            let more = self.without_key(stray);
            row.texts.resize(row.texts.len().max(more.len()), String::new());
            for (text, more) in row.texts.iter_mut().zip(more).filter(|(_, more)| !more.is_empty())
            {
                text.extend([if text.is_empty() { "" } else { " " }, &more]);
            }
            draft.remarks.push((stray.line, Remark::Wrapped(stray.excerpt())));
            return Ok(());
        }
        let is_wrapped = self.separator == Some('\t') && stray.is_one_cell();
        let above = draft.rows.last_mut().and_then(|row| row.texts.last_mut());
        let text = above.filter(|_| is_wrapped).ok_or_else(|| self.bad_range(stray))?;
        text.extend(stray.filled().flat_map(|words| [" ", words]));
        Ok(())
    }
}
