//! Writes a syntax tree in its canonical form: one spelling for each expression.

use std::fmt::Write;

use super::arithmetic::{Binding, Function};
use super::condition::{Comparison, Condition, LogicOp, Scope, Test};
use super::shape::Shape;
use super::syntax::{
    Amount, Branch, BranchForm, Counting, Dice, End, Expr, Instruction, Members, Piece, Reference,
    RerollMode, Scoring, Sides, TextList, Throwing, Trigger,
};

#[inline]
pub(super) fn of(instructions: &[Instruction]) -> String {
    let mut writer = Writer { text: String::with_capacity(24) };
    writer.each(instructions, ", ", |writer, instruction| writer.expr(&instruction.expr));
    writer.text
}

pub(super) fn of_members(members: &Members) -> String {
    std::mem::take(&mut Writer::default().members(members).text)
}

#[derive(Default)]
struct Writer {
    text: String,
}

impl Writer {
    #[inline]
    fn put(&mut self, text: &str) -> &mut Self {
        self.text.push_str(text);
        self
    }

    fn put_if(&mut self, wanted: bool, text: &str) -> &mut Self {
        if wanted { self.put(text) } else { self }
    }

    fn number(&mut self, number: impl itoa::Integer) -> &mut Self {
        // Numbers are short, and a byte at a time beats a call to copy them.
        itoa::Buffer::new()
            .format(number)
            .bytes()
            .for_each(|digit| self.text.push((digit & 0x7f).into()));
        self
    }

    fn each<T>(
        &mut self,
        items: &[T],
        separator: &str,
        mut write: impl for<'w> FnMut(&'w mut Self, &T) -> &'w mut Self,
    ) -> &mut Self {
        for (index, item) in items.iter().enumerate() {
            write(self.put_if(index > 0, separator), item);
        }
        self
    }

    /// `expr`, in parentheses if it binds more loosely than `needed`.
    fn bound(&mut self, expr: &Expr, needed: Binding) -> &mut Self {
        let loose = expr.binding() < needed;
        self.put_if(loose, "(").expr(expr).put_if(loose, ")")
    }

    fn expr(&mut self, expr: &Expr) -> &mut Self {
        match expr {
            Expr::Number(number) => self.number(*number),
            Expr::Negate(operand) => self.put("-").bound(operand, Binding::Negation),
            Expr::Chain(terms) => {
                for (index, term) in terms.iter().enumerate() {
                    if index > 0 {
                        self.text.push(term.operator.symbol());
                    }
                    self.bound(&term.expr, Binding::beside(term.operator));
                }
                self
            }
            Expr::Power(base, exponent) => {
                self.bound(base, Binding::Operand).put("^").bound(exponent, Binding::Negation)
            }
            Expr::Call(function, arguments) => {
                self.put(function.name()).put("(").each(arguments, ", ", Self::expr);
                self.put_if(*function == Function::NotBelowZero, ", 0").put(")")
            }
            Expr::Dice(dice) => self.dice(dice),
            Expr::Pool(pool) => self.members(&pool.members).scoring(&pool.scoring),
            Expr::Reference(reference) => self.reference(*reference),
            Expr::Repeat(body, count) => {
                self.put("repeat(").expr(body).put(", ").amount(count).put(")")
            }
            Expr::Texts(list) => self.texts(list),
            Expr::Sentence(pieces) => self.sentence(pieces),
            Expr::Branch(branch) => self.branch(branch),
        }
    }

    fn amount(&mut self, amount: &Amount) -> &mut Self {
        match amount {
            Amount::Fixed(amount) => self.number(*amount),
            Amount::Rolled(expr) => self.expr(expr),
        }
    }

    fn count(&mut self, count: &Amount) -> &mut Self {
        let rolled = count.rolled().is_some();
        self.put_if(rolled, "(").amount(count).put_if(rolled, ")")
    }

    fn dice(&mut self, dice: &Dice) -> &mut Self {
        self.count(&dice.count);
        match &dice.sides {
            Sides::Fixed(Shape::D(sides)) => _ = self.put("d").number(*sides),
            Sides::Fixed(shape) => _ = write!(self.text, "{shape}"),
            Sides::Rolled(sides) => _ = self.put("d(").expr(sides).put(")"),
            Sides::Custom(die) => _ = self.put("d{").put(&die.name).put("}"),
        }
        match &dice.modifiers {
            Some(modifiers) => self.throwing(&modifiers.throwing).scoring(&modifiers.scoring),
            None => self,
        }
    }

    fn members(&mut self, members: &Members) -> &mut Self {
        match members {
            Members::Numbers(numbers) => self.put("[").numbers(numbers).put("]"),
            Members::PreviousSet => self.put("@"),
            Members::Bound(only) if only.len() == 1 => self.put("@").numbers(only),
            Members::Bound(several) => self.put("b[").numbers(several).put("]"),
            Members::Merged(merged) => self.put("m[").numbers(merged).put("]"),
            Members::Totals(totals) => self.put("{").each(totals, ", ", Self::expr).put("}"),
        }
    }

    fn numbers(&mut self, numbers: &[impl itoa::Integer]) -> &mut Self {
        self.each(numbers, ",", |writer, number| writer.number(*number))
    }

    fn throwing(&mut self, throwing: &Throwing) -> &mut Self {
        if let Some((mode, test)) = &throwing.reroll {
            self.put("r").put_if(*mode == RerollMode::Once, "o").threshold(test);
        }
        if let Some(mode) = throwing.unique {
            self.put("u").put_if(mode == RerollMode::Once, "o");
        }
        if let Some(explosion) = &throwing.explosion {
            self.put("!").put_if(explosion.compounds, "!").put_if(explosion.penetrates, "p");
            self.trigger(&explosion.trigger);
            if let Some(cap) = &explosion.cap {
                self.put("(").amount(cap).put(")");
            }
        }
        self.put_if(throwing.again_while_equal, "t")
    }

    fn scoring(&mut self, scoring: &Scoring) -> &mut Self {
        if let Some(floor) = scoring.floor {
            self.put("min").number(floor);
        }
        if let Some(ceiling) = scoring.ceiling {
            self.put("max").number(ceiling);
        }
        if !scoring.transforms.is_empty() {
            self.put("t[").each(&scoring.transforms, ",", |writer, (condition, value)| {
                writer.condition(condition).put(":").number(*value)
            });
            self.put("]");
        }
        if let Some(filter) = &scoring.filter {
            self.put("f[").condition(filter).put("]");
        }
        if let Some(selection) = scoring.selection {
            self.put(if selection.keeps { "k" } else { "d" });
            self.put(if selection.end == End::Highest { "h" } else { "l" }).number(selection.count);
        }
        if let Some(counting) = &scoring.counting {
            self.counting(counting);
        }
        if let Some(trigger) = &scoring.critical_success {
            self.put("cs").trigger(trigger);
        }
        if let Some(trigger) = &scoring.critical_failure {
            self.put("cf").trigger(trigger);
        }
        if !scoring.looks.is_empty() {
            self.put("look[").each(&scoring.looks, ",", |writer, look| match look.dice {
                Some(dice) => writer.number(dice).put(":").put(&look.token),
                None => writer.put(&look.token),
            });
            self.put("]");
        }
        match scoring.sort {
            Some(End::Highest) => self.put("sd"),
            Some(End::Lowest) => self.put("sa"),
            None => self,
        }
    }

    fn counting(&mut self, counting: &Counting) -> &mut Self {
        match counting {
            Counting::Successes { success, failure } => {
                // An explosion with no threshold of its own would swallow a bare comparison.
                let swallowed = self.text.ends_with('!') || self.text.ends_with("!p");
                match (success.scope, &success.test) {
                    (Scope::Value, Test::Compare(comparison, to))
                        if *comparison != Comparison::NotEqual && !swallowed =>
                    {
                        self.put(comparison.symbol()).number(*to)
                    }
                    _ => self.put("c[").condition(success).put("]"),
                };
                match failure {
                    Some(failure) => self.put("f").threshold(failure),
                    None => self,
                }
            }
            Counting::Occurrences { width, of: Some(test) } => {
                self.put("o").number(*width).put("[").test(test).put("]")
            }
            Counting::Occurrences { width, of: None } => self.put("o").number(*width),
            Counting::Groups { reaching } => self.put("g").number(*reaching),
        }
    }

    fn trigger(&mut self, trigger: &Trigger) -> &mut Self {
        match trigger {
            Trigger::Extreme => self,
            Trigger::On(test) => self.threshold(test),
        }
    }

    fn threshold(&mut self, test: &Test) -> &mut Self {
        match *test {
            Test::Compare(Comparison::Equal, to @ 0..) => self.number(to),
            Test::Compare(comparison, to) if comparison != Comparison::NotEqual => {
                self.put(comparison.symbol()).number(to)
            }
            _ => self.put("[").test(test).put("]"),
        }
    }

    fn condition(&mut self, condition: &Condition) -> &mut Self {
        if let Some(word) = condition.scope.word() {
            self.put(word).put(":");
        }
        self.test(&condition.test)
    }

    fn test(&mut self, test: &Test) -> &mut Self {
        match test {
            Test::Compare(Comparison::Equal, to) => self.number(*to),
            Test::Compare(comparison, to) => self.put(comparison.symbol()).number(*to),
            Test::Between(first, last) => self.number(*first).put("..").number(*last),
            Test::Remainder { divisor, comparison, to } => {
                self.put("%").number(*divisor).put(comparison.symbol()).number(*to)
            }
            Test::All(tests) => self.each(tests, "&", |writer, test| {
                let loose = matches!(test, Test::All(_) | Test::Either(_));
                writer.put_if(loose, "(").test(test).put_if(loose, ")")
            }),
            Test::Either(tests) => {
                for (index, (op, test)) in tests.iter().enumerate() {
                    let loose = matches!(test, Test::Either(_));
                    self.put_if(index > 0, if *op == LogicOp::Or { "|" } else { "^" });
                    self.put_if(loose, "(").test(test).put_if(loose, ")");
                }
                self
            }
        }
    }

    fn reference(&mut self, reference: Reference) -> &mut Self {
        self.put("$").number(reference.instruction);
        match reference.index {
            Some(index) => self.put("[").number(index).put("]"),
            None => self,
        }
    }

    fn branch(&mut self, branch: &Branch) -> &mut Self {
        self.bound(&branch.subject, Binding::Operand).put(match branch.form {
            BranchForm::If => "i",
            BranchForm::FirstCase => "S^",
            BranchForm::EveryCase => "S",
        });
        for (condition, arm) in &branch.cases {
            self.put("[").condition(condition).put("]{").expr(arm).put("}");
        }
        match &branch.otherwise {
            Some(arm) => self.put("{").expr(arm).put("}"),
            None => self,
        }
    }

    fn texts(&mut self, list: &TextList) -> &mut Self {
        self.count(&list.count).put("L").put_if(list.unique, "u").put_if(list.joined, "n");
        let mut next = list.ranged_from.map(i128::from);
        self.put("[").each(&list.items, ",", |writer, item| match &mut next {
            Some(next) => {
                let first = std::mem::replace(next, *next + i128::from(item.weight));
                writer.number(first).put("..").number(*next - 1).put(":").item(&item.text)
            }
            None if item.weight == 1 => writer.item(&item.text),
            None => writer.item(&item.text).put("[").number(item.weight).put("]"),
        });
        self.put("]")
    }

    fn item(&mut self, text: &str) -> &mut Self {
        let quoted = text.contains(|c: char| c.is_control() || ",[]\"\\#{}".contains(c))
            || text.contains("..")
            || text.contains("//")
            || text.trim() != text;
        if !quoted {
            return self.put(text);
        }
        self.put("\"");
        text.chars().for_each(|character| self.quoted(character));
        self.put("\"")
    }

    fn quoted(&mut self, character: char) {
        self.put_if(matches!(character, '\\' | '"' | '\n'), "\\");
        self.text.push(if character == '\n' { 'n' } else { character });
    }

    fn sentence(&mut self, pieces: &[Piece]) -> &mut Self {
        self.put("\"");
        let mut previous = None;
        for piece in pieces {
            match piece {
                Piece::Words(words) => self.words(words, previous),
                Piece::Subject => self.put("%1"),
                Piece::SubjectDice => self.put("%2"),
                Piece::EarlierResults => self.put("%3"),
                Piece::Result(reference) => self.reference(*reference),
                Piece::Dice(instruction) => self.put("@").number(*instruction),
            };
            previous = Some(piece);
        }
        self.put("\"")
    }

    /// Writes words, escaping whatever would be read as part of a placeholder.
    fn words(&mut self, words: &str, placeholder_before: Option<&Piece>) -> &mut Self {
        let digit_first = |text: &str| text.starts_with(|c: char| c.is_ascii_digit());
        let continues_it = match placeholder_before {
            Some(Piece::Result(Reference { index: None, .. })) if words.starts_with('[') => true,
            Some(_) => digit_first(words),
            None => false,
        };
        self.put_if(continues_it, "\\");
        for (at, character) in words.char_indices() {
            self.put_if(
                matches!(character, '%' | '$' | '@') && digit_first(&words[at + 1..]),
                "\\",
            );
            self.quoted(character);
        }
        self
    }
}
