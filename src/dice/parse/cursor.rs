//! Reading an input byte by byte: spaces, comments, case, typographic signs and numbers.

use std::fmt;

use crate::dice::limits::Limit;
use crate::dice::{Limits, ParseError};

pub(super) type Parsed<T> = Result<T, ParseError>;

/// What [`Cursor::peek`] gives at the end of the input. No UTF-8 text holds this byte.
pub(super) const END: u8 = 0xff;

pub(super) struct Cursor<'a> {
    pub text: &'a str,
    /// Always on a character boundary.
    pub at: usize,
    pub limits: &'a Limits,
    /// The `#` and `//` comments passed so far.
    pub line_comments: Vec<&'a str>,
    /// Where the last of those ends. Looking ahead passes a comment twice, and this keeps it from being stored twice.
    line_comments_end: usize,
}

impl<'a> Cursor<'a> {
    pub fn new(text: &'a str, limits: &'a Limits) -> Self {
        Self { text, at: 0, limits, line_comments: Vec::new(), line_comments_end: 0 }
    }

    pub fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    /// The byte `ahead` of here in lower case, with no space skipped.
    #[inline]
    pub fn adjacent(&self, ahead: usize) -> u8 {
        self.text.as_bytes().get(self.at + ahead).map_or(END, u8::to_ascii_lowercase)
    }

    /// Moves to the next token and gives its first byte: in lower case, `-` for `−`, `x` for `×`.
    #[inline]
    pub fn peek(&mut self) -> u8 {
        match self.adjacent(0) {
            ..=b' ' | b'#' | b'/' | 0x80..=0xf4 => self.peek_past_space(),
            byte => byte,
        }
    }

    fn peek_past_space(&mut self) -> u8 {
        loop {
            let rest =
                self.rest().trim_start_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
            self.at = self.text.len() - rest.len();
            let Some(comment) = rest.strip_prefix('#').or(rest.strip_prefix("//")) else {
                return match rest.chars().next() {
                    Some('−' | '–') => b'-',
                    Some('×') => b'x',
                    _ => self.adjacent(0),
                };
            };
            let line = comment.split('\n').next().unwrap_or(comment);
            self.at = self.text.len() - comment.len() + line.len();
            if self.at > self.line_comments_end && !line.trim().is_empty() {
                self.line_comments.push(line.trim());
                self.line_comments_end = self.at;
            }
        }
    }

    /// Where the next token starts.
    #[inline]
    pub fn start(&mut self) -> usize {
        self.peek();
        self.at
    }

    /// Moves past one character.
    #[inline]
    pub fn bump(&mut self) {
        self.at += match self.adjacent(0) {
            END => 0,
            byte => byte.leading_ones().max(1) as usize,
        };
    }

    #[inline]
    pub fn eat(&mut self, byte: u8) -> bool {
        let found = self.peek() == byte;
        if found {
            self.bump();
        }
        found
    }

    #[inline]
    pub fn eat_adjacent(&mut self, byte: u8) -> bool {
        let found = self.adjacent(0) == byte;
        // Not `+= usize::from(found)`: optimised by Rust 1.95, that adds nothing where the caller branches on `found`.
        if found {
            self.at += 1;
        }
        found
    }

    #[inline]
    pub fn eat_word(&mut self, word: &str) -> bool {
        self.peek();
        let found = word.bytes().enumerate().all(|(ahead, byte)| self.adjacent(ahead) == byte);
        if found {
            self.at += word.len();
        }
        found
    }

    /// Whether these tokens come next. It consumes none of them.
    pub fn sees(&mut self, tokens: &[&str]) -> bool {
        let start = self.start();
        let found = tokens.iter().all(|token| self.eat_word(token));
        self.at = start;
        found
    }

    pub fn expect(&mut self, byte: u8, wanted: &str) -> Parsed<()> {
        if self.eat(byte) { Ok(()) } else { Err(self.expected(wanted)) }
    }

    /// The digits that start exactly here, if any.
    #[inline]
    pub fn adjacent_number(&mut self) -> Parsed<Option<i64>> {
        let start = self.at;
        let mut number = 0_u64;
        while let digit @ b'0'..=b'9' = self.adjacent(0) {
            number = number.saturating_mul(10).saturating_add((digit - b'0').into());
            self.at += 1;
        }
        self.check(Limit::Number, number, start)?;
        Ok((self.at > start).then_some(number.cast_signed()))
    }

    #[inline]
    pub fn number(&mut self) -> Parsed<Option<i64>> {
        self.peek();
        self.adjacent_number()
    }

    pub fn signed(&mut self, wanted: &str) -> Parsed<i64> {
        let sign = if self.eat(b'-') { -1 } else { 1 };
        self.number()?.map(|number| sign * number).ok_or_else(|| self.expected(wanted))
    }

    /// The next number, if any. It refuses 0, and the error calls the number `what`.
    #[inline]
    pub fn positive(&mut self, what: &str) -> Parsed<Option<u64>> {
        let start = self.start();
        match self.adjacent_number()? {
            Some(0) => Err(self.zero(start, what)),
            number => Ok(number.map(i64::unsigned_abs)),
        }
    }

    /// The far end of a range from `first`, if `..` comes next.
    pub fn range_end(&mut self, first: i64, start: usize) -> Parsed<Option<i64>> {
        if !self.eat(b'.') {
            return Ok(None);
        }
        self.expect(b'.', "`..`, as in `1..6` (numbers are whole)")?;
        let last = self.signed("the end of the range, as in `1..6`")?;
        self.ascending(first, last, start).map(|()| Some(last))
    }

    pub fn ascending(&self, first: i64, last: i64, start: usize) -> Parsed<()> {
        if first > last {
            return Err(
                self.error_from(start, format!("a range runs upward; write `{last}..{first}`"))
            );
        }
        Ok(())
    }

    #[inline]
    pub fn check(&self, limit: Limit, amount: u64, start: usize) -> Parsed<()> {
        self.limits.check(limit, amount).map_err(|exceeded| self.error_from(start, exceeded))
    }

    /// An error about what has been read since `start`.
    #[cold]
    pub fn error_from(&self, start: usize, message: impl fmt::Display) -> ParseError {
        ParseError::new(start..start + self.text[start..self.at].trim_end().len(), message)
    }

    #[cold]
    pub fn zero(&self, start: usize, what: &str) -> ParseError {
        self.error_from(start, format!("the {what} cannot be 0; use 1 or more"))
    }

    /// An error about the next character.
    #[cold]
    pub fn error(&mut self, message: impl fmt::Display) -> ParseError {
        let start = self.start();
        self.bump();
        ParseError::new(start..self.at, message)
    }

    #[cold]
    pub fn expected(&mut self, wanted: &str) -> ParseError {
        self.peek();
        match self.rest().chars().next() {
            None => self.error(format!("expected {wanted}, but the input ends")),
            Some(found @ ('"' | '\'' | '\\')) => {
                self.error(format!("expected {wanted}, not `{found}`"))
            }
            Some(found) => self.error(format!("expected {wanted}, not `{}`", found.escape_debug())),
        }
    }
}
