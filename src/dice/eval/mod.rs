//! The evaluator: it rolls a syntax tree into a result tree.
//!
//! Sets and sums are written through a `place` parameter, because returning them by value takes
//! longer than rolling them.

mod groups;
mod memory;
mod score;
mod sets;
mod text;
mod throw;

use std::sync::Arc;

use super::arithmetic::{Function, Undefined};
use super::error::{Fault, OrRefuse, refusal};
use super::limits::Limit;
use super::node::{Branched, Node, Outcome, Part, Repeated, ResultComment};
use super::roll::Outcomes;
use super::syntax::{Amount, Branch, BranchForm, Comment, Expr, Instruction, Term};
use super::{Expression, Limits, RollError, Rounding};
use crate::random::Source;
use memory::Memory;

pub(crate) use score::total_of;
pub(super) use throw::PlainDice;

type Rolled<T> = Result<T, RollError>;

pub(super) struct Roller<'a, S> {
    source: &'a mut S,
    budget: Budget<'a>,
    rounding: Rounding,
    /// 2 for a critical.
    dice_per_die: u64,
    /// `None` unless the expression refers to earlier dice or results.
    memory: Option<Box<Memory>>,
}

/// What the whole roll has used of each limit.
struct Budget<'a> {
    limits: &'a Limits,
    spent: [u64; Limit::COUNT],
}

impl Budget<'_> {
    #[inline]
    fn spend(&mut self, limit: Limit, amount: u64) -> Rolled<()> {
        let spent = &mut self.spent[limit as usize];
        *spent = spent.saturating_add(amount);
        self.limits.check(limit, *spent).or_refuse()
    }

    fn spend_on_text(&mut self, text: &str) -> Rolled<()> {
        self.spend(Limit::Text, text.chars().count() as u64)
    }
}

impl<'a, S: Source> Roller<'a, S> {
    #[inline]
    pub fn new(expression: &'a Expression, source: &'a mut S, dice_per_die: u64) -> Self {
        Self {
            source,
            budget: Budget { limits: &expression.limits, spent: [0; Limit::COUNT] },
            rounding: expression.rounding,
            dice_per_die,
            memory: expression.needs_memory.then(Box::default),
        }
    }

    /// Rolls every instruction once. A further attempt starts afresh, but on the same budget.
    #[inline(always)]
    pub fn attempt(&mut self, instructions: &[Instruction], blank: &mut Outcomes) -> Rolled<()> {
        match (instructions, blank, &self.memory) {
            ([only], Outcomes::One(outcome), None) => self.instruction(only, outcome),
            (_, blank, _) => self.instructions(instructions).map(|outcomes| *blank = outcomes),
        }
    }

    #[inline(never)]
    fn instructions(&mut self, instructions: &[Instruction]) -> Rolled<Outcomes> {
        let mut outcomes = Outcomes::default();
        for instruction in instructions {
            let mut outcome = Outcome::BLANK;
            self.instruction(instruction, &mut outcome)?;
            if let Some(memory) = &mut self.memory {
                memory.finish_instruction(&outcome.node);
            }
            outcomes.push(outcome);
        }
        if let Some(memory) = &mut self.memory {
            memory.finish_attempt(&mut outcomes);
        }
        Ok(outcomes)
    }

    #[inline(always)]
    fn instruction(&mut self, instruction: &Instruction, place: &mut Outcome) -> Rolled<()> {
        self.roll_into(&instruction.expr, &mut place.node)?;
        self.keep_comment(&instruction.comment, &mut place.comment)
    }

    #[inline(always)]
    fn roll_into(&mut self, expr: &Expr, place: &mut Node) -> Rolled<()> {
        self.budget.spend(Limit::Steps, 1)?;
        match expr {
            Expr::Number(number) => {
                place.fill(Node::Number(*number));
                Ok(())
            }
            Expr::Dice(dice) => self.dice(dice, place),
            Expr::Chain(terms) => self.chain(terms, place),
            _ => self.roll_rarer_into(expr, place),
        }
    }

    #[inline(never)]
    fn roll_rarer_into(&mut self, expr: &Expr, place: &mut Node) -> Rolled<()> {
        *place = match expr {
            Expr::Number(_) | Expr::Dice(_) | Expr::Chain(_) => self.node(expr),
            Expr::Negate(operand) => self.negate(operand),
            Expr::Power(base, exponent) => self.power(base, exponent),
            Expr::Call(function, arguments) => self.call(*function, arguments),
            Expr::Pool(pool) => self.pool(pool),
            Expr::Reference(reference) => self.reference(*reference),
            Expr::Repeat(body, count) => self.repeat(body, count),
            Expr::Texts(list) => self.texts(list),
            Expr::Sentence(pieces) => self.sentence(pieces),
            Expr::Branch(branch) => self.branch(branch),
        }?;
        Ok(())
    }

    fn node(&mut self, expr: &Expr) -> Rolled<Node> {
        let mut node = Node::BLANK;
        self.roll_into(expr, &mut node).map(|()| node)
    }

    #[inline]
    fn number(&mut self, expr: &Expr) -> Rolled<(i64, Node)> {
        let node = self.node(expr)?;
        Ok((node.total().ok_or_else(|| refusal(Fault::NotANumber))?, node))
    }

    /// Rolls a count, sides or a cap. A critical does not double the dice in these.
    fn parameter(&mut self, expr: &Expr) -> Rolled<(i64, Node)> {
        let outside = std::mem::replace(&mut self.dice_per_die, 1);
        let result = self.number(expr);
        self.dice_per_die = outside;
        result
    }

    fn at_least_one(&mut self, expr: &Expr, what: &'static str) -> Rolled<(u64, Node)> {
        match self.parameter(expr)? {
            (value @ 1.., node) => Ok((value.unsigned_abs(), node)),
            (value, _) => Err(refusal(Fault::BelowOne { what, value })),
        }
    }

    /// A count, and its node if it was rolled.
    fn count(&mut self, count: &Amount) -> Rolled<(u64, Option<Node>)> {
        match count {
            Amount::Fixed(count) => Ok((*count, None)),
            Amount::Rolled(expr) => {
                self.at_least_one(expr, "count").map(|(n, node)| (n, Some(node)))
            }
        }
    }

    #[inline]
    fn keep_comment(&mut self, comment: &Comment, place: &mut ResultComment) -> Rolled<()> {
        if let Some(words) = &comment.0 {
            self.budget.spend_on_text(words)?;
            place.0 = Some(Arc::clone(words));
        }
        Ok(())
    }

    #[inline(never)]
    fn chain(&mut self, terms: &[Term], place: &mut Node) -> Rolled<()> {
        let blank = |term: &Term| Part {
            operator: term.operator,
            node: Node::BLANK,
            comment: ResultComment::NONE,
        };
        let mut parts = Vec::with_capacity(terms.len());
        parts.extend(terms.iter().map(blank));
        let mut total = None;
        for (Term { operator, expr, comment }, part) in terms.iter().zip(&mut parts) {
            self.roll_into(expr, &mut part.node)?;
            self.keep_comment(comment, &mut part.comment)?;
            let value = part.node.total().ok_or_else(|| refusal(Fault::NotANumber))?;
            total = Some(match total {
                None => value,
                Some(left) => operator.apply(left, value, self.rounding).or_refuse()?,
            });
        }
        place.fill(Node::Chain { terms: parts, total: total.unwrap_or(0) });
        Ok(())
    }

    #[inline(never)]
    fn negate(&mut self, operand: &Expr) -> Rolled<Node> {
        let (value, node) = self.number(operand)?;
        let total = value.checked_neg().ok_or(Undefined::Overflow).or_refuse()?;
        Ok(Node::Negate { node: Box::new(node), total })
    }

    #[inline(never)]
    fn power(&mut self, base: &Expr, exponent: &Expr) -> Rolled<Node> {
        let (number, base) = self.number(base)?;
        let (power, exponent) = self.number(exponent)?;
        let total = self.rounding.power(number, power).or_refuse()?;
        Ok(Node::Power { base: Box::new(base), exponent: Box::new(exponent), total })
    }

    #[inline(never)]
    fn call(&mut self, function: Function, exprs: &[Expr]) -> Rolled<Node> {
        let outside = self.rounding;
        self.rounding = function.rounding().unwrap_or(outside);
        let mut total = None;
        let mut arguments = Vec::with_capacity(exprs.len());
        for expr in exprs {
            let (value, node) = self.number(expr)?;
            total = Some(function.apply(total, value).or_refuse()?);
            arguments.push(node);
        }
        self.rounding = outside;
        Ok(Node::Call { function, arguments, total: total.unwrap_or(0) })
    }

    #[inline(never)]
    fn repeat(&mut self, body: &Expr, count: &Amount) -> Rolled<Node> {
        let (times, count) = self.count(count)?;
        self.budget.spend(Limit::Repetitions, times)?;
        let mut results = Vec::new();
        for _ in 0..times {
            results.push(self.node(body)?);
        }
        Ok(Node::Repeat(Box::new(Repeated { count, results })))
    }

    #[inline(never)]
    fn branch(&mut self, branch: &Branch) -> Rolled<Node> {
        let first_die = self.memory.as_ref().map_or(0, |memory| memory.dice.len());
        let (value, subject) = self.number(&branch.subject)?;
        let dice = self.memory.as_ref().map_or(&[][..], |memory| &memory.dice[first_die..]);
        // Each case may look at every die of the subject.
        self.budget.spend(Limit::Steps, (branch.cases.len() * (1 + dice.len() / 16)) as u64)?;
        let holding = (1..).zip(&branch.cases).filter(|(_, (condition, _))| {
            let verdict = condition.verdict(dice.iter().map(|die| die.value));
            verdict.unwrap_or_else(|| condition.test.matches(value))
        });
        let every = branch.form == BranchForm::EveryCase;
        let cases: Vec<usize> =
            holding.map(|(case, _)| case).take(if every { usize::MAX } else { 1 }).collect();

        if let Some(memory) = &mut self.memory {
            memory.subjects.push((value, first_die..memory.dice.len()));
        }
        let otherwise = branch.otherwise.iter().filter(|_| cases.is_empty());
        let mut arms = Vec::new();
        for arm in cases.iter().map(|case| &branch.cases[case - 1].1).chain(otherwise) {
            arms.push(self.node(arm)?);
        }
        if let Some(memory) = &mut self.memory {
            memory.subjects.pop();
        }
        let listed = every && !cases.is_empty();
        Ok(Node::Branch(Box::new(Branched { subject, cases, arms, listed })))
    }
}
