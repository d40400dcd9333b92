//! Ranges as books print them, and as spreadsheets spoil them.

const DASHES: [char; 8] = ['-', '‐', '‑', '‒', '–', '—', '−', '~'];
const OR_LESS: [&str; 9] = [
    "or less",
    "or lower",
    "or under",
    "or below",
    "or fewer",
    "and under",
    "and below",
    "and less",
    "and lower",
];
const OR_MORE: [&str; 11] = [
    "or more",
    "or higher",
    "or over",
    "or above",
    "or greater",
    "or better",
    "and up",
    "and over",
    "and above",
    "and higher",
    "+",
];
/// How months begin in English, French, German, Spanish, Italian, Dutch and Portuguese.
const MONTHS: &str = "jan feb mar apr may jun jul aug sep oct nov dec fev avr mai jui aou mrz okt dez ene abr \
                      ago dic gen mag giu lug set ott mrt mei out";

/// The totals of one row, before the table's dice are known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Range {
    pub min: i64,
    pub max: i64,
    pub open: Option<End>,
    /// If it is all zeros, its value as a table's last row: 100 for `00`.
    pub wraps_to: Option<i64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum End {
    Low,
    High,
}

impl Range {
    pub fn closed(min: i64, max: i64) -> Self {
        Self { min, max, open: None, wraps_to: None }
    }

    fn open(end: End, bound: i64) -> Self {
        Self { open: Some(end), ..Self::closed(bound, bound) }
    }

    /// Reads `0` or `00` as 10 or 100, where it follows a row that ends on `previous`.
    pub fn following(self, previous: i64) -> Self {
        match self.wraps_to {
            Some(top) if top > 10 || previous == 9 => Self::closed(top, top),
            _ => self,
        }
    }

    pub fn is_single(self) -> bool {
        self.min == self.max && self.open.is_none()
    }

    /// A cell that holds a range and nothing else.
    pub fn of_cell(cell: &str) -> Option<Self> {
        // The apostrophe and `="…"` are how people keep a spreadsheet from making dates.
        let cell = cell.trim_matches(['\'', '’', '=', '"', '*', ' ', '(', '[', ']']);
        let cell = [".0", ".00", ",0", ",00"]
            .iter()
            .find_map(|zero| cell.strip_suffix(zero))
            .unwrap_or(cell);
        let (mut range, mut rest) = Self::prefix(cell)?;
        while let Some((next, after)) =
            [",", "or", "&"].iter().find_map(|word| number(strip_word(rest, word)?.trim_start()))
        {
            range.max = Some(next.value).filter(|next| *next == range.max + 1)?;
            rest = after;
        }
        match rest.trim() {
            "" | "." | ")" | ":" | "%" => Some(range),
            "-" | "–" | "−" if range.is_single() => Some(Self::open(End::Low, range.min)),
            _ => None,
        }
    }

    /// The range that `text` begins with, and what follows it.
    fn prefix(text: &str) -> Option<(Self, &str)> {
        let signs = [
            ("<=", End::Low, 0),
            ("≤", End::Low, 0),
            ("<", End::Low, -1),
            ("up to", End::Low, 0),
            (">=", End::High, 0),
            ("≥", End::High, 0),
            (">", End::High, 1),
        ];
        for (sign, end, step) in signs {
            if let Some((bound, rest)) =
                strip_word(text, sign).and_then(|rest| number(rest.trim_start()))
            {
                return Some((Self::open(end, bound.value + step), rest));
            }
        }
        let (first, rest) = number(text)?;
        for (words, end) in [(&OR_LESS[..], End::Low), (&OR_MORE[..], End::High)] {
            let after = words.iter().find_map(|word| strip_word(rest, word));
            if let Some(after) = after.filter(|after| !after.starts_with(char::is_alphanumeric)) {
                return Some((Self::open(end, first.value), after));
            }
        }
        let joined = ["to", "...", "..", "…"].iter().filter_map(|word| strip_word(rest, word));
        // `1--3` is a typist's dash, and `-3--1` ends below zero.
        let joined = joined.chain(strip_word(rest, "--").filter(|_| first.value >= 0));
        let second = joined
            .chain(rest.trim_start().strip_prefix(DASHES))
            .find_map(|after| number(after.trim_start()))
            .filter(|(_, after)| !after.starts_with(char::is_alphanumeric));
        let Some((second, after)) = second else {
            return Some((
                Self { wraps_to: first.wraps_to, ..Self::closed(first.value, first.value) },
                rest,
            ));
        };
        let max = second.wraps_to.filter(|_| first.value > 0).unwrap_or(second.value);
        Some(match after.strip_prefix('+') {
            Some(after) => {
                (Self { open: Some(End::High), ..Self::closed(first.value, max) }, after)
            }
            None => (Self::closed(first.value, max), after),
        })
    }
}

/// A line of text that begins with a range.
#[derive(Clone, Copy, Debug)]
pub(super) struct NumberedLine<'a> {
    pub range: Range,
    /// Whether punctuation sets the range off, as no wrapped sentence would.
    pub is_marked: bool,
    pub text: &'a str,
}

impl<'a> NumberedLine<'a> {
    pub fn of(line: &'a str) -> Option<Self> {
        let line = line.trim();
        let line = line.strip_prefix(['(', '[']).unwrap_or(line);
        let (mut range, mut rest) = Range::prefix(line)?;
        // In `3 - 2 goblins` the dash sets the text off.
        if range.max < range.min
            && let Some((first, after)) = number(line)
            && after.starts_with(' ')
        {
            range = Range::closed(first.value, first.value);
            rest = after;
        }
        let spaced = |after: &&str| after.is_empty() || after.starts_with(char::is_whitespace);
        let tight = rest
            .strip_prefix(['.', ')', ']', ':'])
            .filter(|after| spaced(after) || after.starts_with(char::is_alphabetic));
        let loose = rest
            .trim_start()
            .strip_prefix(|c| DASHES.contains(&c) || ":=|".contains(c))
            .filter(spaced);
        match tight.or(loose) {
            Some(text) => Some(Self { range, is_marked: true, text: text.trim() }),
            None => spaced(&rest).then(|| Self {
                range,
                is_marked: rest.starts_with('\t'),
                text: rest.trim(),
            }),
        }
    }
}

struct Number {
    value: i64,
    wraps_to: Option<i64>,
}

fn number(text: &str) -> Option<(Number, &str)> {
    let (sign, text) = match text.strip_prefix(['-', '−', '–']) {
        Some(rest) => (-1, rest),
        None => (1, text.strip_prefix('+').unwrap_or(text)),
    };
    let length = text.bytes().take_while(u8::is_ascii_digit).count();
    let value = sign * text[..length].parse::<i64>().ok().filter(|_| length <= 9)?;
    let wraps_to = (value == 0).then(|| 10_i64.pow(length as u32));
    Some((Number { value, wraps_to }, &text[length..]))
}

/// What follows `word`, in any case and after any spaces.
fn strip_word<'a>(text: &'a str, word: &str) -> Option<&'a str> {
    let text = if word == "+" && text.trim() != "+" { text } else { text.trim_start() };
    let (start, rest) = text.split_at_checked(word.len())?;
    start.eq_ignore_ascii_case(word).then_some(rest)
}

/// Whether `cell` is what a spreadsheet makes of `1-3`: `3-Jan`, `Jan-03`, `1/3/2024`, `2024-01-03`.
pub(super) fn is_date(cell: &str) -> bool {
    if cell.len() > 32 || !cell.contains(|c: char| c.is_ascii_digit()) {
        return false;
    }
    let cell = crate::names::fold(cell);
    let day = cell
        .split_once(':')
        .map_or(&*cell, |(day, _)| day.rsplit_once([' ', 't']).map_or(day, |it| it.0));
    let parts: Vec<_> =
        day.split(['-', '/', '.', ' ', ',']).filter(|part| !part.is_empty()).collect();
    let is_month = |part: &str| {
        part.len() <= 9 && MONTHS.split_whitespace().any(|month| part.starts_with(month))
    };
    let numbers =
        parts.iter().filter(|part| part.bytes().all(|byte| byte.is_ascii_digit())).count();
    match (parts.len(), numbers) {
        (2, 2) => day.contains('/'),
        (3, 3) => !day.contains(','),
        (2, 1) | (3, 2) => parts.iter().any(|part| is_month(part)),
        _ => false,
    }
}

/// The form in which a range is shown and stored.
pub(super) fn written(min: i64, max: i64) -> String {
    match min {
        _ if min == max => min.to_string(),
        ..0 => format!("{min} to {max}"),
        _ => format!("{min}-{max}"),
    }
}
