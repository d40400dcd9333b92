//! Rows pasted from a book: a range, then text that may wrap onto further lines.

use super::title::{Title, could_be_title, is_capitals};
use super::{TextLine, single_spaced};
use crate::tables::draft::{Draft, DraftRow};
use crate::tables::error::{ReadError, ReadFault, excerpt};
use crate::tables::range::{End, NumberedLine, Range, is_date};
use crate::tables::remark::Remark;
use crate::tables::table_dice::TableDice;

/// How many numbered lines ahead to look for the next row, past wrapped lines that begin with a number.
const LOOKAHEAD: usize = 4;
/// A line that ends on one of these continues on the next.
const LINKING_WORDS: [&str; 20] = [
    "a",
    "about",
    "and",
    "by",
    "containing",
    "contains",
    "for",
    "from",
    "holding",
    "holds",
    "of",
    "or",
    "than",
    "the",
    "to",
    "with",
    "within",
    "worth",
    "takes",
    "deals",
];

/// Whether the numbers that begin lines are rolls, and not counts such as `3 rats`.
pub(super) fn has_ranges(lines: &[TextLine]) -> bool {
    let filled = || lines.iter().filter(|line| !line.is_blank());
    let rows: Vec<_> = filled().filter_map(|line| NumberedLine::of(line.text)).collect();
    let headed = |(above, line): (&TextLine, &TextLine)| {
        NumberedLine::of(line.text).is_some()
            && NumberedLine::of(above.text).is_none()
            && Title::of(above.text).dice.is_some()
            && (rows.len() > 1 || filled().count() <= 3)
    };
    let in_order = |pair: &[NumberedLine]| pair[1].range.min == pair[0].range.max + 1;
    rows.iter().filter(|row| row.is_marked || !row.range.is_single()).count() > 1
        || rows.windows(2).any(in_order)
        || rows.len() > 1 && rows[0].range.min == 1 && rows.len() * 2 > filled().count()
        || filled().zip(filled().skip(1)).take(3).any(headed)
        || filled().filter(|line| date_in(line.text).is_some()).count() > 1
}

fn date_in(line: &str) -> Option<&str> {
    line.split_whitespace().next().filter(|word| is_date(word) && Range::of_cell(word).is_none())
}

pub(super) fn drafts(lines: &[TextLine]) -> Result<Vec<Draft>, ReadError> {
    let numbered: Vec<_> = lines
        .iter()
        .enumerate()
        .filter_map(|(place, line)| Some((place, NumberedLine::of(line.text)?)))
        .collect();
    let mut drafts = Vec::new();
    let mut open: Option<OpenTable> = None;
    // The index of the line after the one that began the last row.
    let mut taken = 0;
    for (index, &(place, row)) in numbered.iter().enumerate() {
        let between = &lines[taken..place];
        let line = lines[place];
        let ahead = &numbered[index + 1..numbered.len().min(index + 1 + LOOKAHEAD)];
        let mut table = match open.take() {
            None if is_in_preamble(row, ahead) => continue,
            None => OpenTable::from_header(between, line)?,
            Some(mut table) => match table.end_before(row, between) {
                Some(end) => {
                    drafts.push(table.close(&between[..end])?);
                    OpenTable::from_header(&between[end..], line)?
                }
                None if table.is_wrapped(row, line, between, ahead) => {
                    open = Some(table);
                    continue;
                }
                None => {
                    table.extend_row(between)?;
                    table
                }
            },
        };
        table.add(row, line);
        open = Some(table);
        taken = place + 1;
    }
    match open {
        Some(table) => drafts.push(table.close(&lines[taken..])?),
        None => refuse_dates(lines)?,
    }
    Ok(drafts)
}

/// A title such as `100 Trinkets` or a page number, above a table that begins at 1.
fn is_in_preamble(row: NumberedLine, ahead: &[(usize, NumberedLine)]) -> bool {
    let rises_from_one = matches!(ahead, [(_, first), (_, second), ..] if first.range.min == 1 && second.range.min == first.range.max + 1);
    !row.is_marked && row.range.is_single() && row.range.min > 1 && rises_from_one
}

fn refuse_dates(lines: &[TextLine]) -> Result<(), ReadError> {
    let dated = lines
        .iter()
        .find_map(|line| Some(ReadFault::Date(date_in(line.text)?.to_owned()).at(line.number)));
    dated.map_or(Ok(()), Err)
}

fn is_unfinished(text: &str) -> bool {
    text.split_whitespace()
        .next_back()
        .is_some_and(|word| word.ends_with(',') || LINKING_WORDS.contains(&word))
}

fn indent(line: TextLine) -> usize {
    line.text
        .chars()
        .map_while(|c| [(' ', 1), ('\t', 4)].iter().find(|it| it.0 == c).map(|it| it.1))
        .sum()
}

/// A table whose rows are still coming.
struct OpenTable {
    draft: Draft,
    /// The header line, kept so that it can be skipped where a book repeats it on each page.
    header: String,
    first: Range,
    last: Range,
    indent: usize,
}

impl OpenTable {
    fn from_header(above: &[TextLine], first_row: TextLine) -> Result<Self, ReadError> {
        let filled: Vec<_> = above.iter().filter(|line| !line.is_blank()).collect();
        let mut draft = Draft { line: first_row.number, ..Draft::default() };
        let mut header = String::new();
        let mut titles = &filled[..];
        let mut named = Title::default();
        if let Some(place) = filled
            .iter()
            .rposition(|line| could_be_title(line.text) && Title::of(line.text).dice.is_some())
        {
            refuse_dates(&filled[place..].iter().map(|line| **line).collect::<Vec<_>>())?;
            named = Title::of(filled[place].text);
            header = single_spaced(filled[place].text);
            titles = &filled[..place];
            draft.columns.extend(named.name.clone());
        }
        if let Some(title) = titles.iter().find(|line| could_be_title(line.text)) {
            draft.dice = named.dice.clone();
            Title::of(title.text).fill_in(&mut draft);
        }
        named.fill_in(&mut draft);
        draft.hint = filled.iter().rev().find_map(|line| TableDice::find(line.text));
        Ok(Self { draft, header, first: Range::closed(0, 0), last: Range::closed(0, 0), indent: 0 })
    }

    fn add(&mut self, row: NumberedLine, line: TextLine) {
        if self.draft.rows.is_empty() {
            self.first = row.range;
            self.last = row.range;
        } else {
            self.last = row.range.following(self.last.max);
        }
        self.indent = indent(line);
        self.draft.rows.push(DraftRow {
            line: line.number,
            range: Some(row.range),
            texts: vec![row.text.to_owned()],
        });
    }

    fn text(&self) -> &str {
        self.draft.rows.last().map_or("", |row| &row.texts[0])
    }

    /// Whether `range` is the next row's. After 16 on a d66 comes 21.
    fn is_next(&self, range: Range) -> bool {
        let last = self.last.max;
        let min = range.following(self.last.max).min;
        min == last + 1 || self.first.min >= 11 && min % 10 == 1 && min / 10 == last / 10 + 1
    }

    fn is_complete(&self) -> bool {
        self.last.open == Some(End::High)
            || self.draft.dice.as_ref().is_some_and(|dice| self.last.max >= dice.highest())
    }

    /// If `row` begins another table, how many of the lines between still belong to this one.
    fn end_before(&self, row: NumberedLine, between: &[TextLine]) -> Option<usize> {
        // Only the nearest lines are looked at, so that a long run of wrapped lines costs no more than a short one.
        let near = between.len().saturating_sub(12)..between.len();
        let filled = near.clone().rev().find(|&place| !between[place].is_blank());
        let header = filled.filter(|&place| Title::of(between[place].text).dice.is_some());
        let range = row.range.following(self.last.max);
        let restarts = range.min <= self.first.min.max(1)
            && range.min <= self.last.max
            && self.last.min >= self.first.min;
        let begins =
            header.and_then(|place| Title::of(between[place].text).dice).is_some_and(|dice| {
                let lowest = [dice.as_digits(), Some(dice)]
                    .into_iter()
                    .flatten()
                    .any(|dice| dice.lowest() == range.min);
                (lowest || range.open == Some(End::Low)) && !self.is_next(row.range)
            });
        if !restarts && !begins {
            return None;
        }
        let filled = filled?;
        let after_blank = (near.start..filled).find(|&place| between[place].is_blank());
        let capitals = (near.start..=filled).find(|&place| is_capitals(between[place].text));
        let titled = (self.is_complete() || between[filled].text.trim_end().ends_with(':'))
            .then_some(filled);
        after_blank
            .or(capitals)
            .or(header)
            .or(titled.filter(|_| !is_unfinished(between[filled].text)))
    }

    /// Whether a line that begins with a number only carries on the row above, as `12 goblins` may.
    fn is_wrapped(
        &self,
        row: NumberedLine,
        line: TextLine,
        between: &[TextLine],
        ahead: &[(usize, NumberedLine)],
    ) -> bool {
        let above = between.last().map_or(self.text(), |line| line.text);
        let is_next = self.is_next(row.range);
        let resumes = ahead.iter().any(|(_, later)| {
            self.is_next(later.range) && !later.text.starts_with(char::is_lowercase)
        }) || !is_next && ahead.iter().any(|(_, later)| self.is_next(later.range));
        let is_last = ahead.first().is_none_or(|(_, next)| next.range.min != row.range.max + 1);
        let can_spare = resumes || is_last && self.is_complete();
        if row.is_marked {
            return row.text.is_empty() && can_spare && !is_next;
        }
        let begins = |text: &str, is: fn(char) -> bool| text.starts_with(is);
        let row_start = Some(self.text())
            .filter(|text| !text.is_empty())
            .or(between.first().map(|line| line.text));
        let breaks_case = begins(row.text, char::is_lowercase)
            && row_start.is_some_and(|text| !begins(text, char::is_lowercase));
        let is_indented = indent(line) > self.indent + 1;
        let is_far = self.draft.dice.as_ref().is_some_and(|dice| row.range.min > dice.highest())
            && !row.text.is_empty();
        let awaits_text = self.text().is_empty() && between.is_empty() && !row.text.is_empty();
        let reads_on = is_unfinished(above) || is_indented || awaits_text;
        can_spare && (reads_on || breaks_case || resumes && is_far)
            || !is_next && reads_on && is_last && row.range.is_single()
    }

    fn extend_row(&mut self, lines: &[TextLine]) -> Result<(), ReadError> {
        let Some(row) = self.draft.rows.last_mut() else { return Ok(()) };
        let text = &mut row.texts[0];
        for line in lines.iter().filter(|line| !line.is_blank()) {
            let words = single_spaced(line.text);
            if let Some(date) = date_in(&words).filter(|date| date.len() > 4) {
                return Err(ReadFault::Date(date.to_owned()).at(line.number));
            }
            if words != self.header {
                let is_hyphenated =
                    text.strip_suffix('-').is_some_and(|word| word.ends_with(char::is_alphabetic));
                text.extend([if is_hyphenated { "" } else { " " }, line.text.trim()]);
            }
        }
        *text = single_spaced(text);
        Ok(())
    }

    /// Adds the lines `below` to the last row. A new sentence after an empty line is a note, and is left out.
    fn close(mut self, below: &[TextLine]) -> Result<Draft, ReadError> {
        let mut above = self.text();
        let mut end = below.len();
        for (place, line) in below.iter().enumerate() {
            let is_new_sentence = !above.is_empty()
                && !is_unfinished(above)
                && !line.text.trim_start().starts_with(char::is_lowercase);
            if !line.is_blank()
                && below[..place].last().is_some_and(TextLine::is_blank)
                && is_new_sentence
            {
                end = place;
                break;
            }
            above = if line.is_blank() { above } else { line.text };
        }
        self.extend_row(&below[..end])?;
        if let Some(note) = below.get(end) {
            self.draft.remarks.push((note.number, Remark::Note(excerpt(note.text.trim()))));
        }
        super::shapes::unfold_lines(&mut self.draft);
        Ok(self.draft)
    }
}
