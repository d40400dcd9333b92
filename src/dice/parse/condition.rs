//! Tests: bare thresholds such as `>=5`, and all that may stand in brackets.

use super::Parser;
use super::cursor::Parsed;
use crate::dice::condition::{Comparison, Condition, LogicOp, Scope, Test};

const A_TEST: &str = "a test, such as `6`, `>=5`, `!=1`, `2..4` or `%2=0`";

impl Parser<'_> {
    /// A number, a comparison or a test in brackets, if one comes next.
    #[inline]
    pub(super) fn threshold(&mut self) -> Parsed<Option<Test>> {
        match self.cursor.peek() {
            b'[' => Ok(Some(self.bracketed_condition(&[])?.test)),
            b'0'..=b'9' | b'<' | b'>' | b'=' => self.comparison_with_number().map(Some),
            _ => Ok(None),
        }
    }

    pub(super) fn comparison_with_number(&mut self) -> Parsed<Test> {
        let comparison = self.comparison()?.unwrap_or(Comparison::Equal);
        Ok(Test::Compare(comparison, self.cursor.signed("a number to compare with")?))
    }

    fn comparison(&mut self) -> Parsed<Option<Comparison>> {
        let sign = self.cursor.peek();
        if !matches!(sign, b'=' | b'!' | b'<' | b'>') {
            return Ok(None);
        }
        self.cursor.bump();
        Ok(Some(match sign {
            b'!' => self.cursor.expect(b'=', "`=`, to make `!=`").map(|()| Comparison::NotEqual)?,
            b'<' if self.cursor.eat_adjacent(b'=') => Comparison::AtMost,
            b'<' => Comparison::Less,
            b'>' if self.cursor.eat_adjacent(b'=') => Comparison::AtLeast,
            b'>' => Comparison::Greater,
            _ => Comparison::Equal,
        }))
    }

    pub(super) fn bracketed_condition(&mut self, scopes: &[Scope]) -> Parsed<Condition> {
        self.cursor.expect(b'[', "a test in brackets, as in `c[>=6]`")?;
        let condition = self.condition(scopes)?;
        self.cursor.expect(b']', "`]`, or `&`, `|` or `^` and another test")?;
        Ok(condition)
    }

    pub(super) fn condition(&mut self, scopes: &[Scope]) -> Parsed<Condition> {
        let start = self.cursor.start();
        let written = |scope: &Scope| scope.word().is_some_and(|word| self.cursor.eat_word(word));
        let scope = Scope::WRITTEN.into_iter().find(written);
        if let Some(scope) = scope {
            self.cursor.expect(b':', "`:` after the scope, as in `all:>2`")?;
            if !scopes.contains(&scope) {
                let mend: String = (scopes.iter().filter_map(|scope| scope.word()))
                    .map(|word| format!(" or use `{word}:`"))
                    .collect();
                let message = format!("this scope means nothing here; leave it out{mend}");
                return Err(self.cursor.error_from(start, message));
            }
        }
        Ok(Condition { scope: scope.unwrap_or(Scope::Value), test: self.either()? })
    }

    fn either(&mut self) -> Parsed<Test> {
        let mut test = self.all()?;
        loop {
            let op = match self.cursor.peek() {
                b'|' => LogicOp::Or,
                b'^' => LogicOp::Xor,
                _ => return Ok(test),
            };
            self.cursor.bump();
            let mut tests = match test {
                Test::Either(tests) => tests,
                first => vec![(LogicOp::Or, first)],
            };
            tests.push((op, self.all()?));
            test = Test::Either(tests);
        }
    }

    fn all(&mut self) -> Parsed<Test> {
        let mut test = self.simple_test()?;
        while self.cursor.eat(b'&') {
            let mut tests = match test {
                Test::All(tests) => tests,
                first => vec![first],
            };
            tests.push(self.simple_test()?);
            test = Test::All(tests);
        }
        Ok(test)
    }

    fn simple_test(&mut self) -> Parsed<Test> {
        let start = self.cursor.start();
        if self.cursor.eat(b'(') {
            let test = self.nested(Self::either)?;
            return self.cursor.expect(b')', "`)`").map(|()| test);
        }
        if self.cursor.eat(b'%') {
            const WANTED: &str = "a remainder test, as in `%2=0`";
            let divisor = self.cursor.positive("divisor")?;
            let divisor = divisor.ok_or_else(|| self.cursor.expected(WANTED))?.cast_signed();
            let comparison = self.comparison()?.ok_or_else(|| self.cursor.expected(WANTED))?;
            return Ok(Test::Remainder { divisor, comparison, to: self.cursor.signed(WANTED)? });
        }
        if let Some(comparison) = self.comparison()? {
            return Ok(Test::Compare(comparison, self.cursor.signed("a number to compare with")?));
        }
        let value = self.cursor.signed(A_TEST)?;
        Ok(match self.cursor.range_end(value, start)? {
            Some(last) => Test::Between(value, last),
            None => Test::Compare(Comparison::Equal, value),
        })
    }
}
