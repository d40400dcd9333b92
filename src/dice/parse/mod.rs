//! Text to syntax tree. The `pool` dialect, loosest first:
//!
//! ```text
//! input   = sum ((";" | ",") sum)*
//! sum     = product (("+" | "-") product | "×" unary (("*" | "/" | "%") unary)*)*
//! product = unary (("*" | "/" | "%") unary)*
//! unary   = "-" unary | postfix ("^" unary)?
//! postfix = operand (if | switch | "[" comment "]")*
//! operand = number | "(" sum ")" | function "(" sum ("," sum)* ")" | text | "$" reference
//!         | count? "d" sides modifier* | pool modifier* | count? "L" flags "[" items "]"
//! count   = number | "(" sum ")"
//! pool    = "[" numbers "]" | "{" sums "}" | "@" number? | ("b" | "m") "[" numbers "]"
//! ```

mod branch;
mod condition;
mod cursor;
mod modifiers;
mod names;
mod operand;
mod sets;
pub(super) mod strict;
mod text;

use std::sync::Arc;

use smallvec::SmallVec;

use super::arithmetic::{Binding, Operator};
use super::custom::CustomDie;
use super::limits::{Cost, Limit};
use super::syntax::{Comment, Expr, Instruction, Term};
use super::{Definitions, Limits, ParseError};
use cursor::{Cursor, END, Parsed};

/// An input, read.
pub(super) struct Reading {
    pub instructions: SmallVec<[Instruction; 1]>,
    /// Whether anything in it needs earlier results or dice.
    pub looks_back: bool,
    /// Whether its meaning is not plain from the input.
    pub reworded: bool,
}

impl Reading {
    pub fn of(expr: Expr) -> Self {
        let instructions = SmallVec::from_buf([Instruction { expr, comment: Comment::default() }]);
        Self { instructions, looks_back: false, reworded: false }
    }
}

pub(super) fn pool(text: &str, limits: &Limits, definitions: &Definitions) -> Parsed<Reading> {
    Parser::new(text, limits, definitions).input()
}

/// Checks `text` as the macro `name` would be read.
pub(super) fn check_macro(name: &str, text: &str, definitions: &Definitions) -> Parsed<()> {
    let limits = Limits::default();
    check_length(text, &limits)?;
    let mut parser = Parser::new(text, &limits, definitions);
    parser.expanding.push(name);
    let cost = Cost::of_all([&parser.nested(Parser::macro_body)?], 1);
    limits.afford(cost).map_err(|exceeded| ParseError::new(0..text.len(), exceeded))
}

pub(super) fn check_length(text: &str, limits: &Limits) -> Parsed<()> {
    // Bytes are quicker to count, and never fewer.
    (limits.check(Limit::Characters, text.len() as u64))
        .or_else(|_| limits.check(Limit::Characters, text.chars().count() as u64))
        .map_err(|exceeded| ParseError::new(0..text.len(), exceeded))
}

struct Parser<'a> {
    cursor: Cursor<'a>,
    definitions: &'a Definitions,
    /// Characters of the input and of the macros written out so far, once there is a macro.
    expanded: u64,
    /// The macros being written out, outermost first.
    expanding: Vec<&'a str>,
    custom_dice: Vec<Arc<CustomDie>>,
    depth: u64,
    /// The greatest depth within the present operand, which a branch on it adds to.
    deepest: u64,
    finished: SmallVec<[Instruction; 1]>,
    merged: Vec<usize>,
    /// Comments in brackets that no term has taken yet.
    comments: Vec<&'a str>,
    follows_a_set: bool,
    in_branch: bool,
    looks_back: bool,
    reworded: bool,
}

impl<'a> Parser<'a> {
    #[inline]
    fn new(text: &'a str, limits: &'a Limits, definitions: &'a Definitions) -> Self {
        Self {
            cursor: Cursor::new(text, limits),
            definitions,
            expanded: 0,
            expanding: Vec::new(),
            custom_dice: Vec::new(),
            depth: 0,
            deepest: 0,
            finished: SmallVec::new(),
            merged: Vec::new(),
            comments: Vec::new(),
            follows_a_set: false,
            in_branch: false,
            looks_back: false,
            reworded: false,
        }
    }

    fn input(mut self) -> Parsed<Reading> {
        loop {
            let start = self.cursor.start();
            self.follows_a_set = false;
            let expr = self.sum()?;
            self.cursor.within(Limit::Instructions, self.finished.len() as u64 + 1, start)?;
            self.comments.append(&mut self.cursor.remarks);
            let comment = self.comments_since(0);
            self.finished.push(Instruction { expr, comment });
            match self.cursor.peek() {
                b';' | b',' => self.cursor.bump(),
                END => break,
                _ => return Err(self.stray()),
            }
        }
        let Self { finished: instructions, looks_back, reworded, .. } = self;
        Ok(Reading { instructions, looks_back, reworded })
    }

    #[cold]
    fn stray(&mut self) -> ParseError {
        match self.cursor.peek() {
            b')' | b']' | b'}' => self.cursor.here("nothing is open for this to close; remove it"),
            b'.' => self.cursor.here("numbers are whole here; write a fraction, as in `1d6*3/2`"),
            b'<' | b'>' | b'=' => self.cursor.here(
                "a comparison counts dice, as in `4d6>=5`; test a total with `(1d20+5)i[>=15]{1}{0}`",
            ),
            _ => self.cursor.expected("an operator such as `+`, a `;`, or `#` before a comment"),
        }
    }

    #[inline]
    fn comments_since(&mut self, mark: usize) -> Comment {
        if self.comments.len() <= mark {
            return Comment::default();
        }
        Comment(Some(self.comments.split_off(mark).join(", ").into()))
    }

    /// Reads something one level further in.
    fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        self.depth += 1;
        self.deepest = self.deepest.max(self.depth);
        if let Err(exceeded) = self.cursor.limits.check(Limit::Nesting, self.depth) {
            return Err(self.cursor.here(exceeded));
        }
        let result = read(self);
        self.depth -= 1;
        result
    }

    /// Reads something that arithmetic will use.
    fn numeric(&mut self, read: impl FnOnce(&mut Self) -> Parsed<Expr>) -> Parsed<Expr> {
        let start = self.cursor.start();
        let expr = read(self)?;
        self.check_numeric(&expr, start)?;
        Ok(expr)
    }

    #[inline]
    fn check_numeric(&self, expr: &Expr, start: usize) -> Parsed<()> {
        let message = match expr {
            _ if !expr.is_never_a_number() => return Ok(()),
            Expr::Dice(_) => {
                "this die's faces have no values to count; give them some, as in `hit=1`"
            }
            Expr::Repeat(..) => {
                "`repeat` gives a list, not a number; pick from it, as in `; $1[0]`"
            }
            _ => "a text stands where a number is needed; put it after a `;` of its own",
        };
        Err(self.cursor.since(start, message))
    }

    fn sum(&mut self) -> Parsed<Expr> {
        let (start, mark) = (self.cursor.start(), self.comments.len());
        let first = self.product()?;
        let mut sum = self.chain(first, Binding::Sum, start, mark)?;
        while self.cursor.peek() == b'x' {
            self.check_numeric(&sum, start)?;
            sum = self.times(sum, start, mark)?;
            if self.operator(Binding::Sum).is_some() {
                sum = self.chain(sum, Binding::Sum, start, mark)?;
                if self.cursor.peek() == b'x' {
                    return Err(self.cursor.here(
                        "a second `×` in one sum is ambiguous; add parentheses, as in `(1d6×10)+(1d4×100)`",
                    ));
                }
            }
        }
        Ok(sum)
    }

    /// `×`, which takes the whole `sum` to its left.
    fn times(&mut self, sum: Expr, start: usize, mark: usize) -> Parsed<Expr> {
        if sum.binding() == Binding::Sum {
            self.reworded = true;
        }
        self.cursor.bump();
        let mut terms = sum.opening(Operator::Multiply, self.comments_since(mark));
        let expr = match self.number_with_commas()? {
            Some(number) => self.numeric(|parser| parser.power(|_| Ok(Expr::Number(number))))?,
            None => self.numeric(Self::unary)?,
        };
        terms.push(Term { operator: Operator::Multiply, expr, comment: self.comments_since(mark) });
        self.chain(Expr::Chain(terms), Binding::Product, start, mark)
    }

    fn number_with_commas(&mut self) -> Parsed<Option<i64>> {
        let start = self.cursor.start();
        let cursor = &mut self.cursor;
        let digits = |from| (from..).take_while(|&at| cursor.adjacent(at).is_ascii_digit()).count();
        let first_comma = digits(0);
        let mut end = first_comma;
        // In `1d6×10,100d6` the comma parts two instructions.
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
        cursor.within(Limit::Number, number, start)?;
        Ok(Some(number.cast_signed()))
    }

    #[inline]
    fn product(&mut self) -> Parsed<Expr> {
        let (start, mark) = (self.cursor.start(), self.comments.len());
        let first = self.unary()?;
        self.chain(first, Binding::Product, start, mark)
    }

    #[inline]
    fn operator(&mut self, level: Binding) -> Option<Operator> {
        let operator = match self.cursor.peek() {
            b'+' => Operator::Add,
            b'-' => Operator::Subtract,
            b'*' => Operator::Multiply,
            b'/' => Operator::Divide,
            b'%' => Operator::Remainder,
            _ => return None,
        };
        (Binding::of_chain(operator) == level).then_some(operator)
    }

    /// Whatever operators of one `level` follow `first`, which began at `start` and comment `mark`.
    #[inline]
    fn chain(&mut self, first: Expr, level: Binding, start: usize, mark: usize) -> Parsed<Expr> {
        let Some(operator) = self.operator(level) else { return Ok(first) };
        self.check_numeric(&first, start)?;
        let terms = first.opening(operator, self.comments_since(mark));
        self.more_terms(terms, level, mark)
    }

    fn more_terms(&mut self, mut terms: Vec<Term>, level: Binding, mark: usize) -> Parsed<Expr> {
        while let Some(operator) = self.operator(level) {
            self.cursor.bump();
            let expr = match level {
                Binding::Sum => self.numeric(Self::product)?,
                _ => self.numeric(Self::unary)?,
            };
            terms.push(Term { operator, expr, comment: self.comments_since(mark) });
        }
        Ok(Expr::Chain(terms))
    }

    fn unary(&mut self) -> Parsed<Expr> {
        if self.cursor.eat(b'-') {
            return Ok(Expr::Negate(Box::new(self.nested(|parser| parser.numeric(Self::unary))?)));
        }
        self.power(Self::operand)
    }

    /// An operand with its branches, comments and exponent.
    #[inline]
    fn power(&mut self, operand: impl FnOnce(&mut Self) -> Parsed<Expr>) -> Parsed<Expr> {
        let start = self.cursor.start();
        let deepest_outside = std::mem::replace(&mut self.deepest, self.depth);
        let mut expr = operand(self)?;
        if matches!(self.cursor.peek(), b'[' | b'i' | b's') {
            expr = self.postfixes(expr, start)?;
        }
        self.deepest = self.deepest.max(deepest_outside);
        if self.cursor.peek() != b'^' {
            return Ok(expr);
        }
        self.check_numeric(&expr, start)?;
        self.cursor.bump();
        let exponent = self.nested(|parser| parser.numeric(Self::unary))?;
        Ok(Expr::Power(Box::new(expr), Box::new(exponent)))
    }
}
