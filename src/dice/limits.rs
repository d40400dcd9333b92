//! The limits on one expression, and an estimate of its cost before it is rolled.

use std::fmt;

use super::syntax::{Amount, Expr, Members};

/// The bounds on one input and one roll. Past one comes a refusal that names it; nothing is truncated.
///
/// ```
/// use hireling::dice::{Expression, Limits, Options};
///
/// let mut limits = Limits::default();
/// limits.dice = 10;
/// let options = Options::default().limits(limits);
/// assert!(Expression::parse_with("5d6+5d8", &options).is_ok());
/// assert!(Expression::parse_with("5d6+6d8", &options).is_err());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// Characters of input, with its macros written out: 4,096.
    pub characters: u64,
    /// Instructions in one input: 100.
    pub instructions: u64,
    /// Depth of brackets, signs, powers, branches and macros: 32. Each level needs stack.
    pub nesting: u64,
    /// The largest number that may be written: 1,000,000,000.
    pub number: u64,
    /// Dice and draws from lists, before rerolls and explosions: 10,000.
    pub dice: u64,
    /// Sides of one die, or the whole weight of one list: 1,000,000.
    pub sides: u64,
    /// Dice added by explosions: 10,000.
    pub explosions: u64,
    /// Dice rolled again: 10,000.
    pub rerolls: u64,
    /// Results made by every `repeat` together: 1,000.
    pub repetitions: u64,
    /// Characters of text produced: 65,536.
    pub text: u64,
    /// Operands worked out and dice judged again, which bounds the size of a result: 100,000.
    pub steps: u64,
    /// Dice in the `knave` dialect: 10.
    pub knave_dice: u64,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            characters: 4_096,
            instructions: 100,
            nesting: 32,
            number: 1_000_000_000,
            dice: 10_000,
            sides: 1_000_000,
            explosions: 10_000,
            rerolls: 10_000,
            repetitions: 1_000,
            text: 65_536,
            steps: 100_000,
            knave_dice: 10,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Limit {
    Characters,
    Instructions,
    Nesting,
    Number,
    Dice,
    Sides,
    Explosions,
    Rerolls,
    Repetitions,
    Text,
    Steps,
}

impl Limit {
    pub const COUNT: usize = Self::Steps as usize + 1;
}

impl Limits {
    #[inline]
    pub(crate) fn check(&self, limit: Limit, amount: u64) -> Result<(), Exceeded> {
        let most = match limit {
            Limit::Characters => self.characters,
            Limit::Instructions => self.instructions,
            Limit::Nesting => self.nesting,
            Limit::Number => self.number.min(i64::MAX.unsigned_abs()),
            Limit::Dice => self.dice,
            Limit::Sides => self.sides,
            Limit::Explosions => self.explosions,
            Limit::Rerolls => self.rerolls,
            Limit::Repetitions => self.repetitions,
            Limit::Text => self.text,
            Limit::Steps => self.steps,
        };
        if amount <= most { Ok(()) } else { Err(Exceeded { limit, most }) }
    }

    pub(crate) fn afford(&self, cost: Cost) -> Result<(), Exceeded> {
        self.check(Limit::Dice, cost.dice)?;
        self.check(Limit::Repetitions, cost.repetitions)?;
        self.check(Limit::Steps, cost.steps)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) struct Exceeded {
    pub limit: Limit,
    most: u64,
}

impl fmt::Display for Exceeded {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (fault, unit, mend) = match self.limit {
            Limit::Characters => ("too long", " characters, macros included", "shorten it"),
            Limit::Instructions => ("too many instructions", "", "split them into several rolls"),
            Limit::Nesting => ("nesting too deep", " levels", "name a part with `;` and `$1`"),
            Limit::Number => ("number too large", "", "use a smaller one"),
            Limit::Dice => ("too many dice", " in one roll", "roll fewer at a time"),
            Limit::Sides => ("too many sides", " on one die or list", "use a smaller die"),
            Limit::Explosions => ("too many explosions", " in one roll", "cap them, as in `!(3)`"),
            Limit::Rerolls => ("too many rerolls", " in one roll", "reroll once with `ro` or `uo`"),
            Limit::Repetitions => ("too many repetitions", " in one roll", "repeat fewer times"),
            Limit::Text => ("too much text", " characters in one roll", "draw or repeat less"),
            Limit::Steps => ("too much work", " steps in one roll", "split it into several rolls"),
        };
        write!(f, "{fault}: the limit is {}{unit}; {mend}", with_commas(self.most))
    }
}

pub(crate) fn with_commas(number: u64) -> String {
    match number {
        0..1000 => number.to_string(),
        _ => format!("{},{:03}", with_commas(number / 1000), number % 1000),
    }
}

/// The least that a roll can spend of each limit, whatever its dice show.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Cost {
    dice: u64,
    repetitions: u64,
    steps: u64,
}

impl Cost {
    /// `dice_per_die` is 2 for a critical, which leaves counts, sides and caps as they are.
    pub fn of_all<'a>(exprs: impl IntoIterator<Item = &'a Expr>, dice_per_die: u64) -> Self {
        exprs.into_iter().fold(Self::default(), |sum, expr| sum.plus(Self::of(expr, dice_per_die)))
    }

    fn of(expr: &Expr, dice_per_die: u64) -> Self {
        let inner = match expr {
            Expr::Number(_) | Expr::Reference(_) | Expr::Sentence(_) => Self::default(),
            Expr::Negate(operand) => Self::of(operand, dice_per_die),
            Expr::Power(base, exponent) => Self::of_all([&**base, &**exponent], dice_per_die),
            Expr::Chain(terms) => Self::of_all(terms.iter().map(|term| &term.expr), dice_per_die),
            Expr::Call(_, arguments) => Self::of_all(arguments, dice_per_die),
            Expr::Dice(dice) => {
                let count = Self::of_all(dice.parameters(), 1);
                count.plus(Self::dice(dice.count.least()).times(dice_per_die))
            }
            Expr::Pool(pool) => match &pool.members {
                Members::Totals(members) => Self::of_all(members, dice_per_die),
                _ => Self::default(),
            },
            Expr::Texts(list) => Self::counting(&list.count).plus(Self::dice(list.count.least())),
            Expr::Repeat(body, count) => {
                let once = Self { repetitions: 1, ..Self::default() };
                let each = once.plus(Self::of(body, dice_per_die));
                Self::counting(count).plus(each.times(count.least()))
            }
            Expr::Branch(branch) => {
                let cost = |arm| Self::of(arm, dice_per_die);
                let otherwise = branch.otherwise.as_ref().map(cost).unwrap_or_default();
                let arms = branch.cases.iter().map(|(_, arm)| cost(arm));
                cost(&branch.subject).plus(arms.fold(otherwise, Self::cheaper))
            }
        };
        Self { steps: inner.steps.saturating_add(1), ..inner }
    }

    fn dice(dice: u64) -> Self {
        Self { dice, ..Self::default() }
    }

    fn counting(amount: &Amount) -> Self {
        Self::of_all(amount.rolled(), 1)
    }

    fn combine(self, other: Self, each: impl Fn(u64, u64) -> u64) -> Self {
        Self {
            dice: each(self.dice, other.dice),
            repetitions: each(self.repetitions, other.repetitions),
            steps: each(self.steps, other.steps),
        }
    }

    fn plus(self, other: Self) -> Self {
        self.combine(other, u64::saturating_add)
    }

    fn cheaper(self, other: Self) -> Self {
        self.combine(other, u64::min)
    }

    pub fn times(self, factor: u64) -> Self {
        self.combine(self, |amount, _| amount.saturating_mul(factor))
    }
}
