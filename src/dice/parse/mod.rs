//! The parser. This is the grammar of the `pool` dialect, lowest precedence first:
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
//!
//! The common rules write through a `place` parameter, because returning a tree by value through
//! every level takes longer than parsing it.

mod branch;
mod condition;
mod cursor;
mod modifiers;
mod names;
mod operand;
mod sets;
pub(super) mod strict;
mod text;
mod thousands;

use std::sync::Arc;

use super::arithmetic::{Binding, Operator};
use super::custom::CustomDie;
use super::limits::{Cost, Limit};
use super::one_or_many::OneOrMany;
use super::syntax::{Comment, Expr, Instruction, Term};
use super::{Definitions, Limits, ParseError};
use cursor::{Cursor, END, Parsed};
use thousands::Comma;

/// The syntax trees of an input, and what the parser noticed about it.
pub(super) struct ParsedInput {
    pub instructions: OneOrMany<Instruction>,
    /// Whether anything in it needs earlier results or dice.
    pub needs_memory: bool,
    /// Whether it could be misread, as with `×` or a macro, so that its canonical form should be shown.
    pub reworded: bool,
}

impl ParsedInput {
    pub fn of(expr: Expr) -> Self {
        let instructions = OneOrMany::One(Instruction { expr, comment: Comment::default() });
        Self { instructions, needs_memory: false, reworded: false }
    }
}

#[inline]
pub(super) fn pool(text: &str, limits: &Limits, definitions: &Definitions) -> Parsed<ParsedInput> {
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
    // Bytes are quicker to count than characters, and never fewer, so try them first.
    (limits.check(Limit::Characters, text.len() as u64))
        .or_else(|_| limits.check(Limit::Characters, text.chars().count() as u64))
        .map_err(|exceeded| ParseError::new(0..text.len(), exceeded))
}

struct Parser<'a> {
    cursor: Cursor<'a>,
    definitions: &'a Definitions,
    /// Characters of the input and of the macros expanded so far. It is 0 until the first macro.
    expanded: u64,
    /// The macros being expanded, outermost first.
    expanding: Vec<&'a str>,
    custom_dice: Vec<Arc<CustomDie>>,
    depth: u64,
    /// The greatest depth within the present operand or sum.
    deepest: u64,
    finished: OneOrMany<Instruction>,
    merged: Vec<usize>,
    /// Comments in brackets that no term has taken yet.
    comments: Vec<&'a str>,
    /// How a comma inside a number is read at this place.
    comma: Comma,
    follows_a_set: bool,
    in_branch: bool,
    needs_memory: bool,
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
            finished: OneOrMany::default(),
            merged: Vec::new(),
            comments: Vec::new(),
            comma: Comma::Thousands,
            follows_a_set: false,
            in_branch: false,
            needs_memory: false,
            reworded: false,
        }
    }

    #[inline]
    fn input(&mut self) -> Parsed<ParsedInput> {
        loop {
            let start = self.cursor.start();
            self.follows_a_set = false;
            let mut expr = Expr::BLANK;
            self.sum_into(&mut expr)?;
            self.cursor.check(Limit::Instructions, self.finished.len() as u64 + 1, start)?;
            if !self.cursor.line_comments.is_empty() {
                self.comments.append(&mut self.cursor.line_comments);
            }
            let comment = self.comments_since(0);
            self.finished.push(Instruction { expr, comment });
            match self.cursor.peek() {
                b';' | b',' => self.cursor.bump(),
                END => break,
                _ => return Err(self.unexpected()),
            }
        }
        let instructions = std::mem::take(&mut self.finished);
        Ok(ParsedInput { instructions, needs_memory: self.needs_memory, reworded: self.reworded })
    }

    #[cold]
    fn unexpected(&mut self) -> ParseError {
        match self.cursor.peek() {
            b')' | b']' | b'}' => self.cursor.error("nothing is open for this to close; remove it"),
            b'.' => self.cursor.error("numbers are whole here; write a fraction, as in `1d6*3/2`"),
            b'<' | b'>' | b'=' => self.cursor.error(
                "a comparison counts dice, as in `4d6>=5`; test a total with `(1d20+5)i[>=15]{1}{0}`, or chart it with `odds 1d20+5`",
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

    /// Runs `read` one level of nesting deeper, within the limit.
    fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        self.depth += 1;
        self.deepest = self.deepest.max(self.depth);
        if let Err(exceeded) = self.cursor.limits.check(Limit::Nesting, self.depth) {
            return Err(self.cursor.error(exceeded));
        }
        let result = read(self);
        self.depth -= 1;
        result
    }

    /// Runs `read` where a comma is read this way.
    fn with_comma<T>(&mut self, comma: Comma, read: impl FnOnce(&mut Self) -> T) -> T {
        let outside = std::mem::replace(&mut self.comma, comma);
        let result = read(self);
        self.comma = outside;
        result
    }

    /// Counts one more level of nesting for the text since `start`, which a branch or `×` is about to wrap.
    fn push_down(&mut self, start: usize) -> Parsed<()> {
        self.deepest += 1;
        self.cursor.check(Limit::Nesting, self.deepest, start)
    }

    /// Runs `read`, and refuses its result if that cannot be a number.
    #[inline]
    fn numeric(
        &mut self,
        place: &mut Expr,
        read: impl FnOnce(&mut Self, &mut Expr) -> Parsed<()>,
    ) -> Parsed<()> {
        let start = self.cursor.start();
        read(self, place)?;
        self.check_numeric(place, start)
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
        Err(self.cursor.error_from(start, message))
    }

    fn sum(&mut self) -> Parsed<Expr> {
        let mut sum = Expr::BLANK;
        self.sum_into(&mut sum).map(|()| sum)
    }

    fn sum_into(&mut self, sum: &mut Expr) -> Parsed<()> {
        let start = self.cursor.start();
        let mark = self.comments.len();
        let deepest_outside = std::mem::replace(&mut self.deepest, self.depth);
        self.product(sum)?;
        self.chain(sum, Binding::Sum, start, mark)?;
        while self.cursor.peek() == b'x' {
            self.times(sum, start, mark)?;
        }
        self.deepest = self.deepest.max(deepest_outside);
        Ok(())
    }

    /// Parses `×`, which multiplies the whole `sum` to its left, and then the rest of the sum.
    #[inline(never)]
    fn times(&mut self, sum: &mut Expr, start: usize, mark: usize) -> Parsed<()> {
        self.check_numeric(sum, start)?;
        if sum.binding() == Binding::Sum {
            self.reworded = true;
            self.push_down(start)?;
        }
        self.cursor.bump();
        let mut terms = sum.take().into_terms(Operator::Multiply, self.comments_since(mark));
        let mut expr = Expr::BLANK;
        match self.number_with_commas()? {
            Some(number) => self.numeric(&mut expr, |parser, place| {
                parser.power(place, |_, place| {
                    *place = Expr::Number(number);
                    Ok(())
                })
            })?,
            None => self.numeric(&mut expr, Self::unary)?,
        }
        terms.push(Term { operator: Operator::Multiply, expr, comment: self.comments_since(mark) });
        *sum = Expr::Chain(terms);
        self.chain(sum, Binding::Product, start, mark)?;
        let goes_on = self.operator(Binding::Sum).is_some();
        self.chain(sum, Binding::Sum, start, mark)?;
        if goes_on && self.cursor.peek() == b'x' {
            let message =
                "a second `×` in one sum is ambiguous; add parentheses: `(1d6×10)+(1d4×100)`";
            return Err(self.cursor.error(message));
        }
        Ok(())
    }

    #[inline]
    fn product(&mut self, product: &mut Expr) -> Parsed<()> {
        let start = self.cursor.start();
        let mark = self.comments.len();
        self.unary(product)?;
        self.chain(product, Binding::Product, start, mark)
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

    /// Extends `expr` with the operators of one `level`. It began at byte `start` and at comment number `mark`.
    #[inline(always)]
    fn chain(&mut self, expr: &mut Expr, level: Binding, start: usize, mark: usize) -> Parsed<()> {
        let Some(operator) = self.operator(level) else { return Ok(()) };
        self.check_numeric(expr, start)?;
        self.terms(expr, operator, mark)
    }

    fn terms(&mut self, chain: &mut Expr, first: Operator, mark: usize) -> Parsed<()> {
        let level = Binding::of_chain(first);
        let mut terms = chain.take().into_terms(first, self.comments_since(mark));
        while let Some(operator) = self.operator(level) {
            self.cursor.bump();
            let term = terms.push_mut(Term { operator, expr: Expr::BLANK, comment: Comment(None) });
            match level {
                Binding::Sum => self.numeric(&mut term.expr, Self::product)?,
                _ => self.numeric(&mut term.expr, Self::unary)?,
            }
            term.comment = self.comments_since(mark);
        }
        *chain = Expr::Chain(terms);
        Ok(())
    }

    fn unary(&mut self, place: &mut Expr) -> Parsed<()> {
        if self.cursor.eat(b'-') {
            return self.inner_unary().map(|operand| *place = Expr::Negate(operand));
        }
        self.power(place, Self::operand)
    }

    #[inline(never)]
    fn inner_unary(&mut self) -> Parsed<Box<Expr>> {
        let mut inner = Box::new(Expr::BLANK);
        self.nested(|parser| parser.numeric(&mut inner, Self::unary)).map(|()| inner)
    }

    /// An operand with its branches, comments and exponent.
    #[inline]
    fn power(
        &mut self,
        place: &mut Expr,
        operand: impl FnOnce(&mut Self, &mut Expr) -> Parsed<()>,
    ) -> Parsed<()> {
        let start = self.cursor.start();
        let deepest_outside = std::mem::replace(&mut self.deepest, self.depth);
        operand(self, place)?;
        if matches!(self.cursor.peek(), b'[' | b'i' | b's') {
            *place = self.postfixes(place.take(), start)?;
        }
        self.deepest = self.deepest.max(deepest_outside);
        if self.cursor.peek() == b'^' {
            self.check_numeric(place, start)?;
            self.cursor.bump();
            *place = Expr::Power(Box::new(place.take()), self.inner_unary()?);
        }
        Ok(())
    }
}
