//! Splitting a line into words.

use std::ops::Range;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Word<'a> {
    /// Without its quotes.
    pub text: &'a str,
    pub span: Range<usize>,
    pub quoted: bool,
    text_start: usize,
}

impl<'a> Word<'a> {
    /// Exactly these bytes, quotes and all.
    pub fn verbatim(line: &'a str, span: Range<usize>) -> Self {
        Self { text: &line[span.clone()], text_start: span.start, span, quoted: false }
    }

    fn of(line: &'a str, span: Range<usize>) -> Self {
        let text = &line[span.clone()];
        match text.strip_prefix(is_quote) {
            Some(inner) => Self {
                text: inner.strip_suffix(is_quote).unwrap_or(inner),
                text_start: span.end - inner.len(),
                span,
                quoted: true,
            },
            None => Self::verbatim(line, span),
        }
    }

    /// The bytes of the line that its text takes.
    pub fn inside(&self) -> Range<usize> {
        self.text_start..self.text_start + self.text.len()
    }

    /// The part of an unquoted word between two of its bytes.
    pub fn part(&self, range: Range<usize>) -> Self {
        let word = Self::of(self.text, range);
        let shift = self.text_start;
        Self {
            span: shift + word.span.start..shift + word.span.end,
            text_start: shift + word.text_start,
            ..word
        }
    }

    pub fn split_at_commas(self) -> Vec<Self> {
        if self.quoted {
            return vec![self];
        }
        let mut start = 0;
        let parts = self.text.split(',').map(|part| {
            start += part.len() + 1;
            self.part(start - part.len() - 1..start - 1)
        });
        parts.filter(|part| !part.text.is_empty()).collect()
    }

    /// The two sides of `key=value`.
    pub fn key_and_value(&self) -> Option<(Self, Self)> {
        let sign = self.text.find('=').filter(|_| !self.quoted)?;
        let key = &self.text[..sign];
        let is_key = key.starts_with(char::is_alphabetic)
            && key.chars().all(|c| c.is_alphanumeric() || c == '_');
        is_key.then(|| (self.part(0..sign), self.part(sign + 1..self.text.len())))
    }
}

fn is_quote(letter: char) -> bool {
    matches!(letter, '"' | '“' | '”')
}

/// The words from byte `start` on. Quotes hold spaces, at a word's start or after its `=`.
pub(crate) fn words(line: &str, mut start: usize) -> impl Iterator<Item = Word<'_>> {
    std::iter::from_fn(move || {
        start += line.get(start..)?.find(|c: char| !c.is_whitespace())?;
        let mut in_quotes = false;
        let mut closed = false;
        let mut previous = '=';
        let length = line[start..].find(|letter: char| {
            // A closing quote ends its word, so that a comma may follow it.
            if closed {
                return true;
            }
            closed = in_quotes && is_quote(letter);
            if is_quote(letter) && (in_quotes || previous == '=') {
                in_quotes = !in_quotes;
            }
            previous = letter;
            letter.is_whitespace() && !in_quotes
        });
        let span = start..length.map_or(line.len(), |length| start + length);
        start = span.end;
        Some(Word::of(line, span))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quotes_hold_spaces() {
        let found: Vec<_> =
            words(" pc “Old Tom”  notes=\"a b\" 6\" nail", 0).map(|word| word.text).collect();
        assert_eq!(found, ["pc", "Old Tom", "notes=\"a b\"", "6\"", "nail"]);
    }

    #[test]
    fn a_value_knows_its_place() {
        let line = "set é notes=\"a b\"";
        let (key, value) = words(line, 0).last().unwrap().key_and_value().unwrap();
        assert_eq!((key.text, value.text, &line[value.span]), ("notes", "a b", "\"a b\""));
    }
}
