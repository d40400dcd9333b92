//! Parses sentences and lists of texts. Inside them spaces matter, and `#` starts no comment.

use super::Parser;
use super::cursor::Parsed;
use crate::dice::error::Fault;
use crate::dice::limits::Limit;
use crate::dice::syntax::{Amount, Expr, Item, Piece, TextList};

impl Parser<'_> {
    pub(super) fn sentence(&mut self) -> Parsed<Expr> {
        let opening = self.cursor.at;
        self.cursor.bump();
        let mut pieces = Vec::new();
        while !self.cursor.eat_adjacent(b'"') {
            if matches!(self.cursor.adjacent(0), b'%' | b'$' | b'@')
                && self.cursor.adjacent(1).is_ascii_digit()
            {
                pieces.push(self.placeholder()?);
                continue;
            }
            let character = self.quoted_character(opening)?;
            match pieces.last_mut() {
                Some(Piece::Words(words)) => words.push(character),
                _ => pieces.push(Piece::Words(character.into())),
            }
        }
        Ok(Expr::Sentence(pieces))
    }

    /// One character, or one escape, of the text whose quote is at `opening`.
    fn quoted_character(&mut self, opening: usize) -> Parsed<char> {
        let start = self.cursor.at;
        let escaped = self.cursor.eat_adjacent(b'\\');
        let Some(character) = self.cursor.rest().chars().next() else {
            return Err(self
                .cursor
                .error_from(opening, "this text is never closed; end it with `\"`"));
        };
        self.cursor.bump();
        match character {
            _ if !escaped => Ok(character),
            'n' => Ok('\n'),
            '\\' | '"' | '%' | '$' | '@' | '[' | '0'..='9' => Ok(character),
            _ => Err(self
                .cursor
                .error_from(start, "unknown escape; for a backslash itself write `\\\\`")),
        }
    }

    fn placeholder(&mut self) -> Parsed<Piece> {
        let sign = self.cursor.adjacent(0);
        let start = self.cursor.at;
        self.cursor.bump();
        self.placeholder_after(sign, start).map_err(|error| {
            let sign = char::from(sign);
            self.cursor.error_from(start, format!("{error} (a plain {sign} is written `\\{sign}`)"))
        })
    }

    fn placeholder_after(&mut self, sign: u8, start: usize) -> Parsed<Piece> {
        let number = self.cursor.adjacent_number()?.unwrap_or(0);
        self.needs_memory = true;
        let previous = self.finished.len();
        let has_subject = self.in_branch || previous > 0;
        match (sign, number) {
            (b'@', _) => self.instruction_with_dice(number, start).map(Piece::Dice),
            (b'$', _) => {
                let instruction = self.finished_instruction(number, start)?;
                let index = self.index_in_text()?;
                self.reference(instruction, index, start).map(Piece::Result)
            }
            (_, 1) if has_subject => Ok(Piece::Subject),
            (_, 2) if self.in_branch => Ok(Piece::SubjectDice),
            (_, 2) if has_subject => {
                self.check_unmerged(previous, start).map(|()| Piece::SubjectDice)
            }
            (_, 3) if previous > 0 => Ok(Piece::EarlierResults),
            (_, 1..=3) => Err(self.cursor.error_from(
                start,
                "there is no earlier result to show; roll first, as in `1d6; \"%1 hits\"`",
            )),
            _ => Err(self.cursor.error_from(start, "the placeholders are `%1`, `%2` and `%3`")),
        }
    }

    fn index_in_text(&mut self) -> Parsed<Option<i64>> {
        let digits = (1..).take_while(|&at| self.cursor.adjacent(at).is_ascii_digit()).count();
        if self.cursor.adjacent(0) != b'['
            || digits == 0
            || self.cursor.adjacent(digits + 1) != b']'
        {
            return Ok(None);
        }
        self.cursor.bump();
        let index = self.cursor.adjacent_number()?;
        self.cursor.bump();
        Ok(index)
    }

    /// Parses a list of texts. The cursor must be at its `L`.
    pub(super) fn texts(&mut self, count: Amount, start: usize) -> Parsed<Expr> {
        self.cursor.bump();
        let unique_first = self.cursor.eat_adjacent(b'u');
        let joined = self.cursor.eat_adjacent(b'n');
        let unique = unique_first || self.cursor.eat_adjacent(b'u');
        if !self.cursor.eat_adjacent(b'[') {
            let message = "a list is written `L[a,b]`, `Lu[…]`, `Ln[…]` or `Lun[…]`, with no space";
            return Err(self.cursor.error_from(start, message));
        }
        let mut list = TextList { count, unique, joined, ranged_from: None, items: Vec::new() };
        let mut total_weight = 0_u64;
        while list.items.is_empty() || self.cursor.eat(b',') {
            let item = self.item(&mut list, total_weight)?;
            total_weight = total_weight.saturating_add(item.weight);
            self.cursor.check(Limit::Sides, total_weight, start)?;
            list.items.push(item);
        }
        self.cursor.expect(b']', "a comma, or `]` to close the list")?;
        let wanted = list.count.least();
        let items = list.items.len();
        if unique && wanted > items as u64 {
            let fault = Fault::TooFewItems { wanted, items };
            return Err(self.cursor.error_from(start, fault));
        }
        Ok(Expr::Texts(Box::new(list)))
    }

    fn item(&mut self, list: &mut TextList, weight_before: u64) -> Parsed<Item> {
        self.skip_blanks();
        let start = self.cursor.at;
        let range = self.item_range()?;
        let text = self.item_text()?;
        if text.trim().is_empty() {
            return Err(self.cursor.error_from(start, "an item is blank; fill it in or remove it"));
        }
        let mut weight = 1;
        if self.cursor.eat(b'[') {
            const WANTED: &str = "a weight, as in `sword[3]` (quote an item that has brackets)";
            weight = self.cursor.positive("weight")?.ok_or_else(|| self.cursor.expected(WANTED))?;
            self.cursor.expect(b']', "`]` after the weight")?;
        }
        if list.items.is_empty() {
            list.ranged_from = range.map(|(first, _)| first);
        }
        let next = list.ranged_from.map(|from| i128::from(from) + i128::from(weight_before));
        let fault = match (range, next) {
            (None, None) => return Ok(Item { text, weight }),
            (Some(_), Some(_)) if weight != 1 => {
                "an item has a range or a weight; remove one".into()
            }
            (Some((first, last)), Some(next)) if i128::from(first) == next => {
                return Ok(Item { text, weight: last.abs_diff(first).saturating_add(1) });
            }
            (Some(_), Some(next)) => {
                format!("ranges leave no gap or overlap; start this at {next}")
            }
            _ => "give every item a range, as in `1..2:a,3..6:b`, or none".into(),
        };
        Err(self.cursor.error_from(start, fault))
    }

    fn skip_blanks(&mut self) {
        self.cursor.at = self.cursor.text.len() - self.cursor.rest().trim_start().len();
    }

    /// `1..2:`, if all of that comes next.
    fn item_range(&mut self) -> Parsed<Option<(i64, i64)>> {
        fn past_integer(text: &str) -> Option<&str> {
            let text = text.trim_start();
            let digits = text.strip_prefix(['-', '−', '–']).unwrap_or(text).trim_start();
            let rest = digits.trim_start_matches(|c: char| c.is_ascii_digit());
            (rest.len() < digits.len()).then(|| rest.trim_start())
        }
        let past_range = past_integer(self.cursor.rest())
            .and_then(|rest| past_integer(rest.strip_prefix("..")?));
        if !past_range.is_some_and(|rest| rest.starts_with(':')) {
            return Ok(None);
        }
        let start = self.cursor.at;
        let first = self.cursor.signed("a range")?;
        let last = self.cursor.range_end(first, start)?;
        self.cursor.eat(b':');
        self.skip_blanks();
        Ok(last.map(|last| (first, last)))
    }

    fn item_text(&mut self) -> Parsed<String> {
        let opening = self.cursor.at;
        let rest = self.cursor.rest();
        if !quotes_span_an_item(rest) {
            let bare = rest.split([',', '[', ']']).next().unwrap_or(rest);
            self.cursor.at += bare.len();
            return Ok(bare.trim_end().to_owned());
        }
        self.cursor.bump();
        let mut text = String::new();
        while !self.cursor.eat_adjacent(b'"') {
            text.push(self.quoted_character(opening)?);
        }
        Ok(text)
    }
}

fn quotes_span_an_item(text: &str) -> bool {
    let Some(inside) = text.strip_prefix('"') else { return false };
    let mut characters = inside.chars();
    while let Some(character) = characters.next() {
        match character {
            '\\' => _ = characters.next(),
            '"' => return characters.as_str().trim_start().starts_with([',', '[', ']']),
            _ => {}
        }
    }
    false
}
