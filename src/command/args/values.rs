//! Numbers and dice.

use std::ops::RangeInclusive;
use std::str::FromStr;

use super::{Args, Choice, Parsed, Word};
use crate::campaign::Amount;
use crate::command::diagnostic::Diagnostic;
use crate::content::{Coin, fill_in};
use crate::dice::{Expression, Kind, Options, ParseError};
use crate::names::Name;

/// No count that a person types is larger.
pub(crate) const LARGEST: i32 = 1_000_000_000;

impl Word<'_> {
    /// Accepts a plus sign, a typographic minus and thousands commas.
    pub fn integer(&self) -> Option<i64> {
        let mut groups = self.text.split(',').skip(1);
        groups
            .all(|group| group.len() == 3)
            .then(|| self.text.replace(',', "").replace(['−', '–'], "-").parse().ok())?
    }

    pub fn number<N: Copy + Into<i64> + TryFrom<i64>>(
        &self,
        range: RangeInclusive<N>,
    ) -> Parsed<N> {
        let least = (*range.start()).into();
        let most = (*range.end()).into();
        let number = self.integer().filter(|number| (least..=most).contains(number));
        number.and_then(|number| N::try_from(number).ok()).ok_or_else(|| {
            let found =
                if self.text.is_empty() { String::new() } else { format!(", not `{}`", self.text) };
            Diagnostic::at(
                self.span.clone(),
                format!("give a whole number from {least} to {most}{found}"),
            )
        })
    }

    /// Small enough to add to anything.
    pub fn modifier(&self) -> Parsed<i32> {
        self.number(-1000..=1000)
    }

    /// With or without its `'`.
    pub fn feet(&self, range: RangeInclusive<u32>) -> Parsed<u32> {
        self.part(0..self.text.trim_end_matches(['\'', '’']).trim_end_matches("ft").len())
            .number(range)
    }

    pub fn yes_or_no(&self) -> Parsed<bool> {
        self.choose(
            "answer",
            vec![
                Choice::new("yes", true).also(["on", "true"]),
                Choice::new("no", false).also(["off", "false"]),
            ],
        )
    }

    /// Gold pieces, or a number with its coin such as `5sp`. The result is in copper.
    pub fn price(&self) -> Parsed<u64> {
        let digits = self.text.trim_end_matches(char::is_alphabetic).len();
        let coin = if digits < self.text.len() {
            self.part(digits..self.text.len()).keyword("coin")?
        } else {
            Coin::Gp
        };
        Ok(u64::from(self.part(0..digits).number(0..=LARGEST.unsigned_abs())?) * coin.in_copper())
    }

    /// The name of a thing.
    pub fn name(&self) -> Parsed<Name> {
        let name = self.text.trim();
        Name::fault(name)
            .map_or(Ok(name.into()), |fault| Err(Diagnostic::at(self.span.clone(), fault)))
    }

    /// Anything that reads itself from text.
    pub fn parsed<T: FromStr<Err: ToString>>(&self) -> Parsed<T> {
        self.text.parse().map_err(|error| Diagnostic::at(self.span.clone(), error))
    }

    /// A fault in the dice that this word holds, placed in the whole line.
    pub fn dice_fault(&self, error: &ParseError) -> Diagnostic {
        let start = self.inside().start;
        Diagnostic::at(start + error.span().start..start + error.span().end, error)
    }
}

impl<'a> Args<'a> {
    /// The next word, if it is a number.
    pub fn maybe_number<N: Copy + Into<i64> + TryFrom<i64>>(
        &mut self,
        range: RangeInclusive<N>,
    ) -> Parsed<Option<N>> {
        let Some(word) = self.peek().filter(|word| !word.quoted && word.integer().is_some()) else {
            return Ok(None);
        };
        self.take(&word);
        word.number(range).map(Some)
    }

    /// The value, and the numbers that go on from it as in `hp=4, 6, 2`.
    pub fn with_rest_of_list(&mut self, mut value: Word<'a>) -> Word<'a> {
        while let Some(next) = self
            .peek()
            .filter(|next| value.text.ends_with(',') && next.text.starts_with(char::is_numeric))
        {
            self.take(&next);
            value = Word::verbatim(self.line, value.span.start..next.span.end);
        }
        value
    }

    /// The value of `key=`, if that comes next.
    pub fn option(&mut self, key: &'static str) -> Parsed<Option<Word<'a>>> {
        Ok(self.pair(vec![Choice::new(key, ())])?.map(|((), value)| value))
    }

    /// `mod=N`, or 0.
    pub fn modifier(&mut self) -> Parsed<i32> {
        self.option("mod")?.map_or(Ok(0), |value| value.modifier())
    }

    pub fn dice_in(&self, word: &Word) -> Parsed<Expression> {
        let options = Options::default().definitions((*self.state().definitions).clone());
        // A macro keeps its name, so tracks are looked for only where something is unknown.
        Expression::parse_typed(word.text, &options).or_else(|error| {
            let filled = fill_in(word.text, &|name| self.state().typed_variable(name));
            if filled == word.text {
                return Err(word.dice_fault(&error));
            }
            let fault = |error| Diagnostic {
                span: Some(word.span.clone()),
                ..Word::verbatim(&filled, 0..filled.len()).dice_fault(&error)
            };
            Expression::parse_typed(&filled, &options).map_err(fault)
        })
    }

    /// Whether dice start here: either the rest of the line is dice, or it goes wrong only after its first word.
    pub fn begins_with_dice(&self) -> bool {
        let Some(first) = self.peek() else { return false };
        let span = first.span.start..self.unread.end;
        let rest = Word::verbatim(self.line, span);
        self.dice_in(&rest)
            .err()
            .and_then(|fault| fault.span)
            .is_none_or(|fault| fault.start > first.span.end)
    }

    /// The rest of the line, as dice.
    pub fn expression(&mut self, kind: Kind) -> Parsed<Expression> {
        let text = self.rest("EXPR")?;
        self.noted_dice(&text, kind)
    }

    /// Dice whose odds the prompt is to show.
    pub fn noted_dice(&mut self, word: &Word, kind: Kind) -> Parsed<Expression> {
        let expression = self.dice_in(word);
        if let Some(probe) = &mut self.probe {
            probe.dice = expression.clone().ok().map(|expression| (expression, kind));
        }
        expression
    }

    /// A number or dice, up to a `key=value` or one of the `stops`.
    pub fn amount(&mut self, placeholder: &'static str, stops: &[&str]) -> Parsed<Amount> {
        let is_option = |word: &Word| {
            word.key_and_value().is_some_and(|(key, _)| !key.text.contains(char::is_numeric))
        };
        let text = self.phrase(placeholder, |word| {
            is_option(word) || stops.iter().any(|stop| stop.eq_ignore_ascii_case(word.text))
        })?;
        match text.integer() {
            Some(_) => text.number(0..=LARGEST).map(Amount::Fixed),
            None => self.noted_dice(&text, Kind::Plain).map(Amount::Dice),
        }
    }
}
