//! Odds from the syntax tree. Its parts are independent, except where they name the same earlier result;
//! then the rest is solved once for each value that the result can have.

use std::collections::BTreeMap;

use super::budget::{Budget, Held, Solved, Stop};
use super::mixer::Mixer;
use super::pmf::{POINT, Pmf};
use super::sets::{self, Scorer};
use super::throw::Throw;
use crate::dice::arithmetic::{Function, Operator, Undefined};
use crate::dice::condition::Scope;
use crate::dice::shape::Shape;
use crate::dice::syntax::{
    Amount, Branch, BranchForm, Dice, Expr, Members, Modifiers, Pool, Reference, Sides, Term,
};
use crate::dice::{Expression, Fault, Kind, Limit, Rounding, refusal, total_of};

pub(super) fn pmf(expression: &Expression, kind: Kind, budget: &Budget) -> Solved<Pmf> {
    let last = Reference { instruction: expression.instructions.len(), index: None };
    let outermost = Context { rounding: expression.rounding, dice_per_die: kind.plan().1 };
    let mut solver = Solver { expression, budget, outermost, fixed: BTreeMap::new() };
    let shared = solver.shared_by(last)?;
    solver.condition_on(&shared, last)
}

/// The settings that a subexpression inherits from those around it.
#[derive(Clone, Copy)]
struct Context {
    rounding: Rounding,
    dice_per_die: u64,
}

/// The count, the sides or the cap of a set.
enum Parameter<'a> {
    Fixed(i64),
    Rolled(Held<'a>),
}

struct Solver<'a> {
    expression: &'a Expression,
    budget: &'a Budget<'a>,
    outermost: Context,
    /// The value assumed, for now, for each result that is named more than once.
    fixed: BTreeMap<Reference, i64>,
}

impl<'a> Solver<'a> {
    /// The expression behind a reference. An item of a `repeat` is independent; a die picked from a
    /// set is not, and is too hard.
    fn named(&self, reference: Reference) -> Solved<&'a Expr> {
        match (&self.expression.instructions[reference.instruction - 1].expr, reference.index) {
            (expr, None) => Ok(expr),
            (Expr::Repeat(body, Amount::Fixed(count)), Some(index)) if index < *count => Ok(body),
            _ => Err(Stop::TooHard),
        }
    }

    /// The results that are named more than once on the way to `last`, earliest first.
    fn shared_by(&self, last: Reference) -> Solved<Vec<Reference>> {
        if last.instruction == 1 {
            return Ok(Vec::new());
        }
        let mut uses = BTreeMap::new();
        let mut waiting = vec![last];
        while let Some(reference) = waiting.pop() {
            self.named(reference)?.each(&mut |expr| {
                if let Expr::Reference(named) = *expr {
                    let count = uses.entry(named).or_insert(0);
                    *count += 1;
                    waiting.extend(Some(named).filter(|_| *count == 1));
                }
            });
        }
        Ok(uses
            .into_iter()
            .filter(|&(_, count)| count > 1)
            .map(|(reference, _)| reference)
            .collect())
    }

    fn condition_on(&mut self, shared: &[Reference], last: Reference) -> Solved<Pmf> {
        let Some((&first, rest)) = shared.split_first() else { return self.result(last) };
        self.fixed.remove(&first);
        let values = self.budget.hold(self.result(first)?)?;
        self.for_each_value(&values, |solver, value| {
            solver.fixed.insert(first, value);
            solver.condition_on(rest, last)
        })
    }

    fn for_each_value(
        &mut self,
        values: &Pmf,
        mut then: impl FnMut(&mut Self, i64) -> Solved<Pmf>,
    ) -> Solved<Pmf> {
        if let [(only, _)] = *values.points() {
            return then(self, only);
        }
        let mut mixer = Mixer::new(self.budget);
        for &(value, chance) in values.points() {
            mixer.add(then(self, value)?, chance)?;
        }
        let mixed = mixer.finish()?;
        Ok(if values.is_cut() { mixed.after_cut(true) } else { mixed })
    }

    fn result(&mut self, reference: Reference) -> Solved<Pmf> {
        match self.fixed.get(&reference) {
            Some(&value) => Ok(Pmf::certain(value)),
            None => self.solve(self.named(reference)?, self.outermost),
        }
    }

    fn held(&mut self, expr: &Expr, context: Context) -> Solved<Held<'a>> {
        self.budget.hold(self.solve(expr, context)?)
    }

    fn solve(&mut self, expr: &Expr, context: Context) -> Solved<Pmf> {
        let budget = self.budget;
        budget.spend(1, 100)?;
        match expr {
            Expr::Number(number) => Ok(Pmf::certain(*number)),
            Expr::Negate(operand) => self.held(operand, context)?.mapped(budget, negated),
            Expr::Chain(terms) => self.chain(terms, context),
            Expr::Power(base, exponent) => {
                let base = self.held(base, context)?;
                let exponent = self.held(exponent, context)?;
                base.combine(&exponent, budget, |base, exponent| {
                    context.rounding.power(base, exponent)
                })
            }
            Expr::Call(function, arguments) => self.call(*function, arguments, context),
            Expr::Dice(dice) => self.dice(dice, context),
            Expr::Pool(pool) => self.pool(pool, context),
            Expr::Reference(reference) => self.result(*reference),
            Expr::Branch(branch) => self.branch(branch, context),
            Expr::Repeat(..) | Expr::Texts(_) | Expr::Sentence(_) => Err(Stop::NotANumber),
        }
    }

    fn chain(&mut self, terms: &[Term], context: Context) -> Solved<Pmf> {
        let budget = self.budget;
        let (first, rest) = terms.split_first().ok_or(Stop::TooHard)?;
        let mut so_far = self.solve(&first.expr, context)?;
        for Term { operator, expr, .. } in rest {
            let left = budget.hold(so_far)?;
            let mut right = self.held(expr, context)?;
            so_far = match operator {
                Operator::Add => left.plus(&right, budget)?,
                Operator::Subtract => {
                    right = budget.hold(right.mapped(budget, negated)?)?;
                    left.plus(&right, budget)?
                }
                _ => left.combine(&right, budget, |left, right| {
                    operator.apply(left, right, context.rounding)
                })?,
            };
        }
        Ok(so_far)
    }

    fn call(&mut self, function: Function, arguments: &[Expr], context: Context) -> Solved<Pmf> {
        let budget = self.budget;
        let context =
            Context { rounding: function.rounding().unwrap_or(context.rounding), ..context };
        let mut so_far: Option<Pmf> = None;
        for argument in arguments {
            let earlier = so_far.map(|pmf| budget.hold(pmf)).transpose()?;
            let argument = self
                .held(argument, context)?
                .mapped(budget, |value| function.apply(None, value))?;
            let argument = budget.hold(argument)?;
            so_far = Some(match (earlier, function) {
                (Some(earlier), Function::Min) => earlier.lower(&argument, budget)?,
                (Some(earlier), Function::Max) => earlier.higher(&argument, budget)?,
                _ => argument.release(),
            });
        }
        so_far.ok_or(Stop::TooHard)
    }

    /// A count, sides or a cap, whose dice a critical does not double.
    fn parameter(&mut self, expr: &Expr, context: Context) -> Solved<Parameter<'a>> {
        self.held(expr, Context { dice_per_die: 1, ..context }).map(Parameter::Rolled)
    }

    fn amount(&mut self, amount: &Amount, context: Context) -> Solved<Parameter<'a>> {
        match amount {
            Amount::Fixed(fixed) => Ok(Parameter::Fixed(fixed.cast_signed())),
            Amount::Rolled(expr) => self.parameter(expr, context),
        }
    }

    fn for_each(
        &mut self,
        parameter: &Parameter,
        mut then: impl FnMut(&mut Self, i64) -> Solved<Pmf>,
    ) -> Solved<Pmf> {
        match parameter {
            Parameter::Fixed(value) => then(self, *value),
            Parameter::Rolled(values) => self.for_each_value(values, then),
        }
    }

    fn dice(&mut self, dice: &Dice, context: Context) -> Solved<Pmf> {
        let plain = Modifiers::default();
        let limits = &self.expression.limits;
        let Modifiers { throwing, scoring } = dice.modifiers.as_deref().unwrap_or(&plain);
        let at_least_one = |what, value: i64| {
            if value < 1 {
                Err(refusal(Fault::BelowOne { what, value }))
            } else {
                Ok(value.unsigned_abs())
            }
        };
        let counts = self.amount(&dice.count, context)?;
        let sides = if let Sides::Rolled(expr) = &dice.sides {
            self.parameter(expr, context)?
        } else {
            Parameter::Fixed(1)
        };
        let caps = throwing
            .cap()
            .map_or(Ok(Parameter::Fixed(i64::MAX)), |cap| self.amount(cap, context))?;
        self.for_each(&counts, |solver, count| {
            let count = at_least_one("count", count)?;
            dice.check_count(count).map_err(refusal)?;
            let count = count.saturating_mul(context.dice_per_die);
            limits.check(Limit::Dice, count).map_err(refusal)?;
            solver.for_each(&sides, |solver, sides| {
                solver.budget.spend(1, 100)?;
                let shape = match &dice.sides {
                    Sides::Fixed(shape) => *shape,
                    Sides::Rolled(_) => {
                        Shape::with_sides(at_least_one("number of sides", sides)?.cast_signed())
                    }
                    Sides::Custom(die) => {
                        solver.budget.spend(die.faces.len(), 20)?;
                        let each = 1.0 / die.faces.len() as f64;
                        let faces = die
                            .faces
                            .iter()
                            .map(|face| Ok((face.value.ok_or(Stop::NotANumber)?, each)));
                        return Pmf::from_points(faces.collect::<Solved<_>>()?)
                            .times(count, solver.budget);
                    }
                };
                limits
                    .check(Limit::Sides, shape.die().map_or(0, |die| die.sides().get()))
                    .map_err(refusal)?;
                if let (None, Shape::D(_) | Shape::Range(..) | Shape::Fudge) =
                    (&dice.modifiers, shape)
                {
                    let (least, most) = shape.ends();
                    return Pmf::of_plain_dice(count, least, most, solver.budget);
                }
                shape.check_finite(throwing, Some(count)).map_err(refusal)?;
                solver.for_each(&caps, |solver, cap| {
                    let throw =
                        Throw::new(shape, throwing, cap.max(0).unsigned_abs(), solver.budget)?;
                    sets::of_dice(&throw, count, Scorer { scoring, limits }, solver.budget)
                })
            })
        })
    }

    fn pool(&mut self, Pool { members, scoring }: &Pool, context: Context) -> Solved<Pmf> {
        let limits = &self.expression.limits;
        match members {
            Members::Numbers(numbers) => {
                self.budget.spend(numbers.len(), 400)?;
                let dice = numbers.iter().map(|&number| (number, number));
                Ok(Pmf::certain(total_of(dice, scoring, limits)?))
            }
            Members::Totals(exprs) => {
                let members = exprs
                    .iter()
                    .map(|expr| self.held(expr, context))
                    .collect::<Solved<Vec<_>>>()?;
                sets::of_totals(&members, Scorer { scoring, limits }, self.budget)
            }
            Members::PreviousSet | Members::Bound(_) | Members::Merged(_) => Err(Stop::TooHard),
        }
    }

    fn branch(&mut self, branch: &Branch, context: Context) -> Solved<Pmf> {
        if branch.cases.iter().any(|(condition, _)| !matches!(condition.scope, Scope::Value)) {
            return Err(Stop::TooHard);
        }
        let subject = self.held(&branch.subject, context)?;
        self.budget.fit(subject.points().len(), POINT)?;
        self.budget.spend(subject.points().len(), 20 * branch.cases.len())?;
        let mut chances = vec![0.0; branch.cases.len()];
        let mut unmatched = Vec::with_capacity(subject.points().len());
        for &(value, chance) in subject.points() {
            match branch.cases.iter().position(|(condition, _)| condition.test.matches(value)) {
                Some(_) if branch.form == BranchForm::EveryCase => return Err(Stop::NotANumber),
                Some(case) => chances[case] += chance,
                None => unmatched.push((value, chance)),
            }
        }
        let unmatched = Pmf::from_points(unmatched).after_cut(subject.is_cut());
        drop(subject);
        let mut mixer = Mixer::new(self.budget);
        chances.push(unmatched.mass());
        if branch.otherwise.is_none() {
            mixer.add(unmatched, 1.0)?;
        } else {
            drop(unmatched);
        }
        let arms = branch.cases.iter().map(|(_, arm)| arm).chain(&branch.otherwise);
        for (arm, chance) in arms.zip(chances).filter(|&(_, chance)| chance > 0.0) {
            mixer.add(self.solve(arm, context)?, chance)?;
        }
        mixer.finish()
    }
}

fn negated(value: i64) -> Result<i64, Undefined> {
    value.checked_neg().ok_or(Undefined::Overflow)
}
