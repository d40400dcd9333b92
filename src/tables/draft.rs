//! A table as a reader found it, and the checks that make it a [`Table`].

use super::error::{ReadError, ReadFault};
use super::range::{End, Range, written};
use super::remark::{Reason, Remark};
use super::table::Drawing;
use super::table_dice::{COMMON_SIDES, MOST_SIDES, TableDice};
use super::{LONGEST_NAME, MOST_COLUMNS, MOST_TEXT, Row, Table};

/// The numbers that spreadsheets keep for the days from 1982 to 2064.
const DATE_SERIALS: std::ops::Range<i64> = 30_000..60_000;

#[derive(Debug, Default)]
pub(super) struct Draft {
    pub line: usize,
    pub name: Option<String>,
    /// Dice that the header names, which the rows must fit.
    pub dice: Option<TableDice>,
    /// Dice that the prose nearby mentions, which may be about something else.
    pub hint: Option<TableDice>,
    pub columns: Vec<String>,
    pub rows: Vec<DraftRow>,
    pub drawing: Drawing,
    pub aliases: Vec<String>,
    /// The heading of its column of ranges.
    pub range_heading: String,
    /// Which of several columns of ranges it was read by.
    pub region: Option<String>,
    pub setting: Setting,
    pub standing: Standing,
    /// Why its rows could not be read. The other tables of the text may still be sound.
    pub fault: Option<ReadError>,
    /// Each with its line.
    pub remarks: Vec<(usize, Remark)>,
}

/// Where a table stands on a page.
#[derive(Clone, Debug, Default)]
pub(super) struct Setting {
    /// The headings over it that could name it, nearest first.
    pub headings: Vec<String>,
    /// Tables under one heading have the same number.
    pub section: usize,
    pub caption: Option<String>,
    /// The heading or the caption that names it if it is the only table in its section.
    pub section_name: Option<String>,
    /// What names it if it is the only table on the page.
    pub page_name: Option<String>,
}

/// How sure a reader is that something on a page is a random table.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Standing {
    #[default]
    Table,
    /// It has no dice, but it looks like a list to pick from.
    Likely,
    /// It has no dice, and may only be part of the text.
    Doubtful(Reason),
    Other(Reason),
}

#[derive(Clone, Debug)]
pub(super) struct DraftRow {
    pub line: usize,
    /// `None` throughout a plain list.
    pub range: Option<Range>,
    pub texts: Vec<String>,
}

impl Draft {
    pub fn finish(mut self, name: String) -> Result<Table, ReadError> {
        self.fault.take().map_or(Ok(()), Err)?;
        let columns = self.headings()?;
        self.check_sizes(&name)?;
        let (dice, mut ranges) = if !self.has_ranges() {
            self.number_the_list()?
        } else {
            let ranges = self.sort_by_range()?;
            (self.choose_dice(&ranges)?, ranges)
        };
        close_ends(&mut ranges, &dice);
        self.check_cover(&ranges, &dice)?;
        let finished = |(mut row, Range { min, max, .. }): (DraftRow, Range)| {
            if row.texts.iter().all(String::is_empty) {
                return Err(ReadFault::NoText(written(min, max)).at(row.line));
            }
            row.texts.resize(columns.len(), String::new());
            Ok(Row { min, max, texts: row.texts })
        };
        let rows = self.rows.into_iter().zip(ranges).map(finished).collect::<Result<_, _>>()?;
        Ok(Table {
            name,
            dice,
            columns,
            rows,
            drawing: self.drawing,
            aliases: self.aliases,
            file: String::new(),
        })
    }

    /// Stands in for a table that could not be read.
    pub fn faulty(error: ReadError) -> Self {
        Self { line: error.line(), fault: Some(error), ..Self::default() }
    }

    pub fn has_ranges(&self) -> bool {
        self.rows.iter().any(|row| row.range.is_some())
    }

    /// How many columns of results it has.
    pub fn width(&self) -> usize {
        self.rows.iter().map(|row| row.texts.len()).fold(self.columns.len().max(1), usize::max)
    }

    fn headings(&mut self) -> Result<Vec<String>, ReadError> {
        if self.rows.is_empty() {
            return Err(ReadFault::NoRows.at(self.line));
        }
        self.columns.resize(self.width(), String::new());
        let columns = std::mem::take(&mut self.columns);
        if columns.len() > MOST_COLUMNS {
            return Err(ReadFault::Limit { what: "columns", most: MOST_COLUMNS }.at(self.line));
        }
        if columns.iter().any(|heading| heading.chars().count() > LONGEST_NAME) {
            return Err(ReadFault::Limit { what: "characters in a heading", most: LONGEST_NAME }
                .at(self.line));
        }
        Ok(columns)
    }

    fn check_sizes(&self, name: &str) -> Result<(), ReadError> {
        let refuse = |what, most, line| Err(ReadFault::Limit { what, most }.at(line));
        if name.chars().count() > LONGEST_NAME {
            return refuse("characters in a name", LONGEST_NAME, self.line);
        }
        if let Some(row) = self.rows.get(MOST_SIDES as usize) {
            return refuse("rows", MOST_SIDES as usize, row.line);
        }
        let length =
            |row: &DraftRow| row.texts.iter().map(|text| text.chars().count()).sum::<usize>();
        match self.rows.iter().find(|row| length(row) > MOST_TEXT) {
            Some(row) => refuse("characters in a row", MOST_TEXT, row.line),
            None => Ok(()),
        }
    }

    /// Chooses dice for a list without ranges, and gives each row one total.
    fn number_the_list(&self) -> Result<(TableDice, Vec<Range>), ReadError> {
        let found = self.rows.len();
        let fitting = |dice: &TableDice| {
            let mut readings = [dice.as_digits(), Some(dice.clone())].into_iter().flatten();
            readings.find(|dice| dice.total_count() == found as u64)
        };
        let dice = match &self.dice {
            Some(dice) => fitting(dice).ok_or_else(|| {
                let dice =
                    dice.as_digits().filter(|it| it.highest() % 11 == 0).unwrap_or(dice.clone());
                ReadFault::WrongCount { dice: dice.to_string(), needed: dice.total_count(), found }
            }),
            None => (self.hint.as_ref().and_then(fitting))
                .or_else(|| TableDice::one_die(1, found as i64))
                .ok_or(ReadFault::NoRows),
        };
        let dice = dice.map_err(|fault| fault.at(self.line))?;
        let ranges = dice.totals().map(|total| Range::closed(total, total)).collect();
        Ok((dice, ranges))
    }

    /// Puts the rows in rising order, and gives their ranges.
    fn sort_by_range(&mut self) -> Result<Vec<Range>, ReadError> {
        let mut previous = None;
        for row in &mut self.rows {
            let range = row.range.as_mut().ok_or(ReadFault::NoRange.at(row.line))?;
            *range = previous.map_or(*range, |previous| range.following(previous));
            if range.max < range.min {
                return Err(ReadFault::Backwards { min: range.min, max: range.max }.at(row.line));
            }
            previous = Some(range.max);
        }
        self.rows.sort_by_key(|row| row.range.map(|range| range.min));
        let ranges: Vec<_> = self.rows.iter().filter_map(|row| row.range).collect();
        let highest = self.dice.as_ref().map_or(0, TableDice::highest);
        let reached = std::iter::once(0).chain(ranges.iter().map(|range| range.max));
        for ((range, row), reached) in ranges.iter().zip(&self.rows).zip(reached) {
            if range.is_single()
                && DATE_SERIALS.contains(&range.min)
                && range.min > reached.max(highest) + 1
            {
                return Err(ReadFault::Date(range.min.to_string()).at(row.line));
            }
        }
        Ok(ranges)
    }

    fn choose_dice(&self, ranges: &[Range]) -> Result<TableDice, ReadError> {
        let first = ranges[0];
        let last = ranges[ranges.len() - 1];
        let lowest = first.min;
        let highest = ranges.iter().map(|range| range.max).max().unwrap_or(last.max);
        let as_meant = |dice: &TableDice| match dice.as_digits() {
            Some(digits) if lowest >= digits.lowest() => digits,
            // A d10 or d100 that is read from 0.
            _ if lowest == 0
                && matches!(highest, 9 | 99 | 999)
                && Some(dice) == TableDice::one_die(1, highest + 1).as_ref() =>
            {
                TableDice::one_die(0, highest).unwrap_or(dice.clone())
            }
            _ => dice.clone(),
        };
        if let Some(dice) = &self.dice {
            return Ok(as_meant(dice));
        }
        let hint = self.hint.as_ref().map(as_meant);
        let spans = |dice: &TableDice| {
            let low =
                dice.lowest() == lowest || first.open == Some(End::Low) && dice.lowest() < lowest;
            low && (dice.highest() == highest
                || last.open == Some(End::High) && dice.highest() > highest)
        };
        // `1-4`, `5+` does not say how far its die goes.
        let is_plain = |dice: &TableDice| {
            let is_common = |die: &crate::random::Die| COMMON_SIDES.contains(&die.highest());
            first.open.or(last.open).is_none() || lowest > 0 && dice.dice().iter().all(is_common)
        };
        let covered = |dice: &TableDice| lowest <= dice.lowest() && dice.highest() <= highest;
        (hint.clone().filter(|dice| spans(dice) || lowest < 1 && covered(dice)))
            .or_else(|| TableDice::spanning(lowest, highest).filter(is_plain))
            .or(hint)
            .ok_or_else(|| ReadFault::UnknownDice(written(lowest, highest)).at(self.rows[0].line))
    }

    fn check_cover(&self, ranges: &[Range], dice: &TableDice) -> Result<(), ReadError> {
        for (pair, rows) in ranges.windows(2).zip(self.rows.windows(2)) {
            let before = pair[0];
            let range = pair[1];
            let reach = if before.open == Some(End::High) { range.max } else { before.max };
            let start = if range.open == Some(End::Low) { before.min } else { range.min };
            if start <= reach {
                let other = if rows[0].line <= rows[1].line { before } else { range };
                let shared = written(start, reach.min(range.max));
                let other = written(other.min, other.max);
                return Err(ReadFault::Overlap { shared, other }.at(rows[0].line.max(rows[1].line)));
            }
            let next = dice.after(before.max);
            if next < range.min {
                return Err(ReadFault::Gap(written(next, range.min - 1)).at(rows[1].line));
            }
        }
        let uncovered = |min, max, row: usize| {
            let fault = ReadFault::Uncovered { dice: dice.to_string(), missing: written(min, max) };
            Err(fault.at(self.rows[row].line))
        };
        let last = ranges.len() - 1;
        if dice.lowest() < ranges[0].min {
            return uncovered(dice.lowest(), dice.highest().min(ranges[0].min - 1), 0);
        }
        if ranges[last].max < dice.highest() {
            let first_missing = dice.after(ranges[last].max).max(dice.lowest());
            return uncovered(first_missing, dice.highest(), last);
        }
        match ranges.iter().zip(&self.rows).find(|(range, _)| dice.after(range.min - 1) > range.max)
        {
            Some((range, row)) => Err(ReadFault::Unrollable {
                dice: dice.to_string(),
                range: written(range.min, range.max),
            }
            .at(row.line)),
            None => Ok(()),
        }
    }
}

/// `4 or less` reaches down as far as the dice do, and `10+` up.
fn close_ends(ranges: &mut [Range], dice: &TableDice) {
    if let [first @ Range { open: Some(End::Low), .. }, ..] = ranges {
        first.min = first.min.min(dice.lowest());
    }
    if let [.., last @ Range { open: Some(End::High), .. }] = ranges {
        last.max = last.max.max(dice.highest());
    }
}
