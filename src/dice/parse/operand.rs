//! Parses an operand: a number, parentheses or a function here, and the other kinds in their own files.

use super::Parser;
use super::cursor::Parsed;
use super::thousands::Comma;
use crate::dice::arithmetic::Function;
use crate::dice::syntax::{Amount, Expr};

impl Parser<'_> {
    #[inline]
    pub(super) fn operand(&mut self, place: &mut Expr) -> Parsed<()> {
        let start = self.cursor.start();
        let number = match self.cursor.peek() {
            b'0'..=b'9' => self.cursor.adjacent_number()?.unwrap_or(0),
            b'd' | b'l' => 1,
            b'(' => return self.parenthesised_operand(place, start),
            _ => return self.uncounted_operand().map(|operand| *place = operand),
        };
        match self.cursor.peek() {
            b',' => self.number_before_comma(number, place, start),
            next => self.number_or_count(number, next, place, start),
        }
    }

    #[inline(always)]
    fn number_or_count(
        &mut self,
        number: i64,
        next: u8,
        place: &mut Expr,
        start: usize,
    ) -> Parsed<()> {
        match next {
            b'd' | b'l' if number == 0 => Err(self.cursor.zero(start, "count")),
            b'd' | b'l' => self.counted(Amount::Fixed(number.unsigned_abs()), place, start),
            _ => {
                *place = Expr::Number(number);
                Ok(())
            }
        }
    }

    #[inline(never)]
    fn number_before_comma(&mut self, number: i64, place: &mut Expr, start: usize) -> Parsed<()> {
        let is_before_digits = self.cursor.adjacent(3).is_ascii_digit();
        let whole = if is_before_digits { self.thousands(start, self.comma)? } else { None };
        let next = self.cursor.peek();
        self.number_or_count(whole.unwrap_or(number), next, place, start)
    }

    #[inline(never)]
    fn parenthesised_operand(&mut self, place: &mut Expr, start: usize) -> Parsed<()> {
        *place = self.parenthesised()?;
        if matches!(self.cursor.peek(), b'd' | b'l') {
            let count = self.amount(place.take(), "count", start)?;
            self.counted(count, place, start)?;
        }
        Ok(())
    }

    /// The dice or the list after a count.
    #[inline]
    fn counted(&mut self, count: Amount, place: &mut Expr, start: usize) -> Parsed<()> {
        match self.cursor.peek() {
            b'd' => self.dice(count, place, start),
            _ => self.texts(count, start).map(|list| *place = list),
        }
    }

    #[inline(never)]
    fn uncounted_operand(&mut self) -> Parsed<Expr> {
        match self.cursor.peek() {
            b'[' | b'{' | b'@' => self.pool(),
            b'b' | b'm' if self.cursor.sees(&["b", "["]) || self.cursor.sees(&["m", "["]) => {
                self.pool()
            }
            b'"' => self.sentence(),
            b'$' => self.reference_or_macro(),
            b'+' => Err(self.cursor.error("nothing stands to the left of this `+`; remove it, or put dice there, as in `d20+5`")),
            _ if self.cursor.eat_word("repeat") => self.repeat(),
            _ => match Function::WRITTEN.into_iter().find(|it| self.cursor.eat_word(it.name())) {
                Some(function) => self.call(function),
                None => Err(self.cursor.expected("dice or a number, as in `2d6+3`")),
            },
        }
    }

    pub(super) fn parenthesised(&mut self) -> Parsed<Expr> {
        self.cursor.bump();
        let expr = self.with_comma(Comma::Thousands, |parser| parser.nested(Self::sum))?;
        self.cursor.expect(b')', "`)`")?;
        Ok(expr)
    }

    /// Turns `expr`, which began at `start`, into a count or a cap. Errors call it `what`.
    #[inline]
    pub(super) fn amount(&self, expr: Expr, what: &str, start: usize) -> Parsed<Amount> {
        match expr {
            Expr::Number(0) => Err(self.cursor.zero(start, what)),
            Expr::Number(number) => Ok(Amount::Fixed(number.unsigned_abs())),
            _ => self.check_numeric(&expr, start).map(|()| Amount::Rolled(Box::new(expr))),
        }
    }

    /// One number or more, between commas.
    pub(super) fn arguments(&mut self) -> Parsed<Vec<Expr>> {
        let mut arguments = Vec::new();
        while arguments.is_empty() || self.cursor.eat(b',') {
            let argument = arguments.push_mut(Expr::BLANK);
            self.with_comma(Comma::Separator, |parser| {
                parser.nested(|parser| parser.numeric(argument, Self::sum_into))
            })?;
        }
        Ok(arguments)
    }

    fn call(&mut self, function: Function) -> Parsed<Expr> {
        let start = self.cursor.start();
        self.cursor.expect(b'(', "`(` after the function's name")?;
        let arguments = self.arguments()?;
        self.cursor.expect(b')', "`)`")?;
        if arguments.len() > 1 && !matches!(function, Function::Min | Function::Max) {
            let message = format!("`{}` takes one number; remove the others", function.name());
            return Err(self.cursor.error_from(start, message));
        }
        Ok(Expr::Call(function, arguments))
    }

    fn repeat(&mut self) -> Parsed<Expr> {
        self.cursor.expect(b'(', "`(`, as in `repeat(4d6kh3, 6)`")?;
        let body = self.with_comma(Comma::Separator, |parser| parser.nested(Self::sum))?;
        self.cursor.expect(b',', "a comma and a count, as in `repeat(4d6kh3, 6)`")?;
        let start = self.cursor.start();
        let count = self.nested(Self::sum)?;
        let count = self.amount(count, "count", start)?;
        self.cursor.expect(b')', "`)` after the count")?;
        Ok(Expr::Repeat(Box::new(body), count))
    }
}
