//! Numbers with thousands commas, where a comma could also separate two things.

use super::Parser;
use super::cursor::Parsed;
use crate::dice::limits::Limit;

/// What a comma is taken for in a number such as `1,500`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Comma {
    Thousands,
    /// As among arguments. A group that starts with 0, as in `1,000`, is still no number of its own.
    Separator,
}

impl Parser<'_> {
    /// The number that starts here, after a `×`, if it has commas.
    pub(super) fn number_with_commas(&mut self) -> Parsed<Option<i64>> {
        let start = self.cursor.start();
        let cursor = &mut self.cursor;
        let digits = |from| (from..).take_while(|&at| cursor.adjacent(at).is_ascii_digit()).count();
        let first_comma = digits(0);
        let mut end = first_comma;
        // In `1d6×10,100d6` the comma separates two instructions.
        while cursor.adjacent(end) == b','
            && digits(end + 1) == 3
            && cursor.adjacent(end + 4) != b'd'
        {
            end += 4;
        }
        if !(1..=3).contains(&first_comma) || end == first_comma {
            return Ok(None);
        }
        let number = cursor.rest()[..end].replace(',', "").parse().unwrap_or(u64::MAX);
        cursor.at += end;
        cursor.check(Limit::Number, number, start)?;
        Ok(Some(number.cast_signed()))
    }

    /// Goes on with the number that began at `start` and stopped at a comma, if that marks thousands.
    #[cold]
    pub(super) fn thousands(&mut self, start: usize, comma: Comma) -> Parsed<Option<i64>> {
        let (before, written) = self.cursor.text.split_at(start);
        let is_digit = |c: char| c.is_ascii_digit();
        let is_in_a_list = before.strip_suffix(',').is_some_and(|it| it.ends_with(is_digit));
        let mut groups = written.split(',');
        let first = groups.next().unwrap_or_default();
        if is_in_a_list || !(1..=3).contains(&first.len()) || !first.chars().all(is_digit) {
            return Ok(None);
        }
        let mut length = first.len();
        let mut is_certain = false;
        for group in groups {
            let after = group.trim_start_matches(is_digit);
            // In `1d6+1,100d6` the comma separates two instructions.
            let is_a_count = after.trim_start().starts_with(['d', 'D', 'l', 'L']);
            if group.starts_with('0') {
                is_certain = true;
            }
            let may_be_thousands = comma == Comma::Thousands && !is_a_count;
            if group.len() - after.len() != 3 || !(is_certain || may_be_thousands) {
                break;
            }
            length += 4;
            if !after.is_empty() {
                break;
            }
        }
        if length == first.len() {
            return Ok(None);
        }
        let number = written[..length].replace(',', "").parse().unwrap_or(u64::MAX);
        self.cursor.at = start + length;
        self.cursor.check(Limit::Number, number, start)?;
        self.reworded = true;
        Ok(Some(number.cast_signed()))
    }
}
