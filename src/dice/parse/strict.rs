//! The strict dialects. Each refusal names the rule that was broken.

use std::ops::{Range, RangeInclusive};

use super::ParsedInput;
use super::cursor::Parsed;
use crate::dice::arithmetic::{Function, Operator};
use crate::dice::formula::FormulaError;
use crate::dice::limits::{Exceeded, Limit, with_commas};
use crate::dice::shape::Shape;
use crate::dice::syntax::{Dice, Expr, Sides};
use crate::dice::{Dialect, Formula, Limits, ParseError};

const MOST_IN_5E: u64 = 1_000;
const MOST_KNAVE_SIDES: u64 = 1_000;

/// Whether a dialect allows spaces inside an expression.
#[derive(PartialEq)]
enum Spaces {
    Allowed,
    Refused,
}

struct Scanner<'a> {
    text: &'a str,
    rest: &'a str,
    /// The error message that says what the dialect accepts.
    form: &'static str,
    spaces: Spaces,
}

impl<'a> Scanner<'a> {
    fn new(text: &'a str, form: &'static str, spaces: Spaces) -> Self {
        let text = text.trim_end();
        Self { text, rest: text.trim_start(), form, spaces }
    }

    fn at(&mut self) -> usize {
        if self.spaces == Spaces::Allowed {
            self.rest = self.rest.trim_start();
        }
        self.text.len() - self.rest.len()
    }

    fn take(&mut self, signs: &[char]) -> Option<char> {
        self.at();
        let sign = self.rest.chars().next().filter(|sign| signs.contains(sign))?;
        self.rest = &self.rest[sign.len_utf8()..];
        Some(sign)
    }

    fn digits(&mut self) -> Parsed<(&'a str, Range<usize>)> {
        let start = self.at();
        let length = self.rest.bytes().take_while(u8::is_ascii_digit).count();
        if length == 0 {
            return Err(self.error());
        }
        let (digits, rest) = self.rest.split_at(length);
        self.rest = rest;
        Ok((digits, start..start + length))
    }

    fn number(&mut self, what: &str, allowed: RangeInclusive<u64>) -> Parsed<i64> {
        let (digits, span) = self.digits()?;
        let number = digits.parse().ok().filter(|it: &i64| allowed.contains(&it.unsigned_abs()));
        number.ok_or_else(|| {
            ParseError::new(
                span,
                format!("{what} {} to {}", allowed.start(), with_commas(*allowed.end())),
            )
        })
    }

    fn dice(&mut self, dialect: &str, most_dice: u64, most_sides: u64) -> Parsed<(i64, i64)> {
        let count = self.number(&format!("in {dialect} the number of dice is"), 1..=most_dice)?;
        Ok((count, self.sides(dialect, most_sides)?))
    }

    fn sides(&mut self, dialect: &str, most: u64) -> Parsed<i64> {
        self.take(&['d', 'D']).ok_or_else(|| self.error())?;
        self.number(&format!("in {dialect} the number of sides is"), 1..=most)
    }

    fn finish(&mut self) -> Parsed<()> {
        if self.rest.is_empty() { Ok(()) } else { Err(self.error()) }
    }

    fn error(&mut self) -> ParseError {
        let start = self.at();
        let found = self.rest.chars().next();
        let span = start..start + found.map_or(0, char::len_utf8);
        let spaces = found.is_some_and(char::is_whitespace);
        let hint = if spaces { "; remove the spaces inside it" } else { "" };
        ParseError::new(span, format!("{}{hint}", self.form))
    }

    /// A `bx` number. One past 32 bits becomes `i32::MAX`, which [`Formula::new`] then refuses.
    fn unpadded(&mut self) -> Parsed<(i32, Range<usize>)> {
        let (digits, span) = self.digits()?;
        if digits.len() > 1 && digits.starts_with('0') {
            return Err(ParseError::new(span, "in bx a number has no leading zero; remove it"));
        }
        Ok((digits.parse().unwrap_or(i32::MAX), span))
    }
}

/// Reads `text` in a dialect other than `pool`.
pub(crate) fn read(dialect: Dialect, text: &str, limits: &Limits) -> Parsed<ParsedInput> {
    let parsed = match dialect {
        Dialect::Fifth => fifth_edition(text)?,
        Dialect::Knave => knave(text, limits)?,
        Dialect::Bx | Dialect::Pool => bx(text)?.parsed(),
    };
    let within = parsed.instructions.iter().try_for_each(|it| check_limits(&it.expr, limits));
    within.map(|()| parsed).map_err(|exceeded| ParseError::new(0..text.len(), exceeded))
}

/// A caller's limits may be tighter than the dialect's own.
fn check_limits(expr: &Expr, limits: &Limits) -> Result<(), Exceeded> {
    match expr {
        Expr::Number(number) => limits.check(Limit::Number, number.unsigned_abs()),
        Expr::Dice(Dice { sides: Sides::Fixed(shape), .. }) => {
            limits.check(Limit::Sides, shape.ends().1.unsigned_abs())
        }
        Expr::Chain(terms) => terms.iter().try_for_each(|term| check_limits(&term.expr, limits)),
        Expr::Call(_, arguments) => arguments.iter().try_for_each(|it| check_limits(it, limits)),
        _ => Ok(()),
    }
}

pub(crate) fn bx(text: &str) -> Parsed<Formula> {
    let form = "bx dice are NdS, then perhaps +M or -M, then perhaps ×K, as in `2d6+1×10`";
    let mut scanner = Scanner::new(text, form, Spaces::Refused);
    let counted = !scanner.rest.starts_with(['d', 'D']);
    let count = if counted { scanner.unpadded()? } else { (1, 0..0) };
    scanner.take(&['d', 'D']).ok_or_else(|| scanner.error())?;
    let sides = if scanner.take(&['%']).is_some() { (100, 0..0) } else { scanner.unpadded()? };
    let sign = scanner.take(&['+', '-']);
    let modifier = if sign.is_some() { scanner.unpadded()? } else { (0, 0..0) };
    let multiplied = scanner.take(&['×', 'x', 'X', '*']).is_some();
    let multiplier = if multiplied { scanner.unpadded()? } else { (1, 0..0) };
    scanner.finish()?;
    let signed = if sign == Some('-') { -modifier.0 } else { modifier.0 };
    let [dice, faces, times] = [count.0, sides.0, multiplier.0].map(i32::unsigned_abs);
    Formula::new(dice, faces, signed, times).map_err(|error| {
        let (_, span) = match error {
            FormulaError::Count => count,
            FormulaError::Sides => sides,
            FormulaError::Modifier => modifier,
            FormulaError::Multiplier => multiplier,
        };
        ParseError::new(span, error)
    })
}

fn fifth_edition(text: &str) -> Parsed<ParsedInput> {
    let form = "5e dice are XdY, then perhaps one of + - * / and a number, as in `1d20+5`";
    let mut scanner = Scanner::new(text, form, Spaces::Allowed);
    let (count, sides) = match scanner.rest.starts_with(['d', 'D']) {
        true => (1, scanner.sides("5e", MOST_IN_5E)?),
        false => scanner.dice("5e", MOST_IN_5E, MOST_IN_5E)?,
    };
    let mut expr = Expr::Dice(Dice::plain(count.unsigned_abs(), Shape::with_sides(sides)));
    if let Some(sign) = scanner.take(&['+', '-', '*', '/']) {
        let (operator, what, least) = match sign {
            '+' => (Operator::Add, "in 5e the modifier is", 0),
            '-' => (Operator::Subtract, "in 5e the modifier is", 0),
            '*' => (Operator::Multiply, "in 5e the multiplier is", 0),
            _ => (Operator::Divide, "in 5e there is no division by zero, and the divisor is", 1),
        };
        let operand = scanner.number(what, least..=MOST_IN_5E)?;
        expr = expr.then(operator, Expr::Number(operand));
        if operator == Operator::Subtract && operand > count {
            expr = Expr::Call(Function::NotBelowZero, vec![expr]);
        }
    }
    scanner.finish().map(|()| ParsedInput::of(expr))
}

fn knave(text: &str, limits: &Limits) -> Parsed<ParsedInput> {
    let form = "knave dice are NdS and nothing more, as in `2d8`";
    let mut scanner = Scanner::new(text, form, Spaces::Refused);
    let (count, sides) = scanner.dice("knave", limits.knave_dice, MOST_KNAVE_SIDES)?;
    scanner.finish()?;
    Ok(ParsedInput::of(Expr::Dice(Dice::plain(count.unsigned_abs(), Shape::with_sides(sides)))))
}
