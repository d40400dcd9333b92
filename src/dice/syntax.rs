//! The syntax tree. Parentheses, macros and `×` decide its shape, but have no nodes of their own.

use std::sync::Arc;

use super::arithmetic::{Binding, Function, Operator};
use super::condition::{Condition, Test};
use super::custom::CustomDie;
use super::error::Fault;
use super::shape::Shape;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Instruction {
    pub expr: Expr,
    pub comment: Comment,
}

/// A user's comment, kept for display. Comparing two trees ignores it.
#[derive(Clone, Debug, Default, Eq)]
pub(crate) struct Comment(pub Option<Arc<String>>);

impl PartialEq for Comment {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Expr {
    /// Never negative: `-1` is a negation.
    Number(i64),
    Negate(Box<Expr>),
    /// Two terms or more of one precedence, applied from the left. A sum opens with `Add` (to 0)
    /// and a product with `Multiply` (by 1).
    Chain(Vec<Term>),
    Power(Box<Expr>, Box<Expr>),
    Call(Function, Vec<Expr>),
    Dice(Dice),
    Pool(Box<Pool>),
    Reference(Reference),
    Repeat(Box<Expr>, Amount),
    Texts(Box<TextList>),
    Sentence(Vec<Piece>),
    Branch(Box<Branch>),
}

impl Expr {
    /// A placeholder for an expression that is still to be parsed.
    pub const BLANK: Self = Self::Number(0);

    #[inline]
    pub fn take(&mut self) -> Self {
        std::mem::replace(self, Self::BLANK)
    }

    pub fn binding(&self) -> Binding {
        match self {
            Self::Chain(terms) => {
                terms.first().map_or(Binding::Sum, |term| Binding::of_chain(term.operator))
            }
            Self::Negate(_) => Binding::Negation,
            Self::Power(..) => Binding::Power,
            _ => Binding::Operand,
        }
    }

    /// Calls `visit` on this and on everything within it.
    pub fn each(&self, visit: &mut impl FnMut(&Self)) {
        visit(self);
        let within: Vec<&Self> = match self {
            Self::Number(_) | Self::Reference(_) | Self::Sentence(_) => return,
            Self::Negate(operand) => vec![operand],
            Self::Chain(terms) => terms.iter().map(|term| &term.expr).collect(),
            Self::Power(base, exponent) => vec![base, exponent],
            Self::Call(_, arguments) => arguments.iter().collect(),
            Self::Dice(dice) => dice.parameters().collect(),
            Self::Pool(pool) => {
                if let Members::Totals(members) = &pool.members {
                    members.iter().collect()
                } else {
                    return;
                }
            }
            Self::Repeat(body, count) => count.rolled().into_iter().chain([&**body]).collect(),
            Self::Texts(list) => list.count.rolled().into_iter().collect(),
            Self::Branch(branch) => [&branch.subject]
                .into_iter()
                .chain(branch.cases.iter().map(|(_, arm)| arm))
                .chain(&branch.otherwise)
                .collect(),
        };
        within.into_iter().for_each(|expr| expr.each(visit));
    }

    /// Whether it is known, before rolling, to give no number.
    pub fn is_never_a_number(&self) -> bool {
        match self {
            Self::Repeat(..) | Self::Texts(_) | Self::Sentence(_) => true,
            Self::Dice(Dice { sides: Sides::Custom(die), .. }) => !die.has_values(),
            _ => false,
        }
    }

    /// `self operator right`, applied from the left.
    pub fn then(self, operator: Operator, right: Self) -> Self {
        let mut terms = self.into_terms(operator, Comment::default());
        terms.push(Term { operator, expr: right, comment: Comment::default() });
        Self::Chain(terms)
    }

    /// This plus a number of either sign; adding 0 changes nothing.
    pub fn plus(self, modifier: i64) -> Self {
        match modifier {
            0 => self,
            1.. => self.then(Operator::Add, Self::Number(modifier)),
            _ => self.then(Operator::Subtract, Self::Number(modifier.saturating_neg())),
        }
    }

    /// The first terms of a chain that `operator` will continue. A chain of that precedence is flattened.
    #[inline]
    pub fn into_terms(self, operator: Operator, comment: Comment) -> Vec<Term> {
        let continues = self.binding() == Binding::of_chain(operator);
        match self {
            Self::Chain(mut terms) if continues => {
                if let (Some(last), Some(words)) = (terms.last_mut(), comment.0) {
                    last.comment.0 = Some(match &last.comment.0 {
                        Some(earlier) => format!("{earlier}, {words}").into(),
                        None => words,
                    });
                }
                terms
            }
            expr => {
                let operator =
                    if operator.is_additive() { Operator::Add } else { Operator::Multiply };
                let mut terms = Vec::with_capacity(2);
                terms.push(Term { operator, expr, comment });
                terms
            }
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Term {
    pub operator: Operator,
    pub expr: Expr,
    pub comment: Comment,
}

/// A number of dice or repeats, or a cap on explosions.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Amount {
    /// 1 or more.
    Fixed(u64),
    Rolled(Box<Expr>),
}

impl Amount {
    pub fn fixed(&self) -> Option<u64> {
        match self {
            Self::Fixed(amount) => Some(*amount),
            Self::Rolled(_) => None,
        }
    }

    pub fn rolled(&self) -> Option<&Expr> {
        match self {
            Self::Fixed(_) => None,
            Self::Rolled(expr) => Some(expr),
        }
    }

    /// Its fixed value, or 1 if it is rolled: the least that it can be.
    pub fn least(&self) -> u64 {
        self.fixed().unwrap_or(1)
    }
}

/// A set of dice that are rolled.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Dice {
    pub count: Amount,
    pub sides: Sides,
    /// `None` where there are none.
    pub modifiers: Option<Box<Modifiers>>,
}

impl Dice {
    pub fn plain(count: u64, shape: Shape) -> Self {
        Self { count: Amount::Fixed(count), sides: Sides::Fixed(shape), modifiers: None }
    }

    /// Refuses a rolled `count` that the parser would refuse if it were written, as in `2d6kh3`.
    pub fn check_count(&self, count: u64) -> Result<(), Fault> {
        let selection = self.modifiers.as_ref().and_then(|it| it.scoring.selection);
        let needed = match selection {
            None => return Ok(()),
            Some(Selection { keeps: true, count: kept, .. }) => kept,
            Some(Selection { count: dropped, .. }) => dropped.saturating_add(1),
        };
        if count < needed { Err(Fault::TooFewDice { count, needed }) } else { Ok(()) }
    }

    /// The expressions to roll before the dice, in order: count, sides, cap on explosions.
    pub fn parameters(&self) -> impl Iterator<Item = &Expr> {
        let sides = match &self.sides {
            Sides::Rolled(sides) => Some(&**sides),
            Sides::Fixed(_) | Sides::Custom(_) => None,
        };
        let cap = self.modifiers.as_ref().and_then(|modifiers| modifiers.throwing.cap()?.rolled());
        [self.count.rolled(), sides, cap].into_iter().flatten()
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Sides {
    Fixed(Shape),
    Rolled(Box<Expr>),
    Custom(Arc<CustomDie>),
}

/// A set of values that take modifiers as dice do, but are not rolled.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Pool {
    pub members: Members,
    pub scoring: Scoring,
}

/// Instructions are numbered from 1, here and in [`Reference`] and [`Piece`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Members {
    /// `[10,25,43]`
    Numbers(Vec<i64>),
    /// `@`
    PreviousSet,
    /// `@1` and `b[1,2]`
    Bound(Vec<usize>),
    /// `m[1,2]`
    Merged(Vec<usize>),
    /// `{4d6, 2d10}`
    Totals(Vec<Expr>),
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Modifiers {
    pub throwing: Throwing,
    pub scoring: Scoring,
}

/// The modifiers that roll dice, in the order that they apply.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Throwing {
    pub reroll: Option<(RerollMode, Test)>,
    pub unique: Option<RerollMode>,
    pub explosion: Option<Explosion>,
    /// Bare `t`.
    pub again_while_equal: bool,
}

impl Throwing {
    pub const PLAIN: Self =
        Self { reroll: None, unique: None, explosion: None, again_while_equal: false };

    pub fn is_plain(&self) -> bool {
        matches!(
            self,
            Self { reroll: None, unique: None, explosion: None, again_while_equal: false }
        )
    }

    pub fn cap(&self) -> Option<&Amount> {
        self.explosion.as_ref()?.cap.as_ref()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum RerollMode {
    Once,
    Repeatedly,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Explosion {
    pub compounds: bool,
    pub penetrates: bool,
    pub trigger: Trigger,
    /// The most explosions of each die.
    pub cap: Option<Amount>,
}

/// The faces that cause an explosion or a critical.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Trigger {
    /// The die's highest face or, for a critical failure, its lowest.
    Extreme,
    On(Test),
}

impl Trigger {
    #[inline]
    pub fn fires(&self, face: i64, is_extreme: bool) -> bool {
        match self {
            Self::Extreme => is_extreme,
            Self::On(test) => test.matches(face),
        }
    }
}

/// The modifiers that score dice already rolled, in the order that they apply.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Scoring {
    pub floor: Option<i64>,
    pub ceiling: Option<i64>,
    pub transforms: Vec<(Condition, i64)>,
    pub filter: Option<Condition>,
    pub selection: Option<Selection>,
    /// `None` adds the dice up.
    pub counting: Option<Counting>,
    pub critical_success: Option<Trigger>,
    pub critical_failure: Option<Trigger>,
    pub looks: Vec<Look>,
    /// The end that comes first.
    pub sort: Option<End>,
}

impl Scoring {
    pub fn keeps_values(&self) -> bool {
        self.floor.is_none() && self.ceiling.is_none() && self.transforms.is_empty()
    }

    /// What a die is worth after the floor, the ceiling and the transformations.
    pub fn revalued(&self, value: i64, face: i64) -> i64 {
        let clamped =
            value.max(self.floor.unwrap_or(i64::MIN)).min(self.ceiling.unwrap_or(i64::MAX));
        self.transforms
            .iter()
            .find(|(it, _)| it.matches(clamped, face))
            .map_or(clamped, |&(_, value)| value)
    }

    /// Whether it has no modifier, so that the dice are simply added up.
    #[inline]
    pub fn is_plain(&self) -> bool {
        matches!(self, Self {
            floor: None,
            ceiling: None,
            filter: None,
            selection: None,
            counting: None,
            critical_success: None,
            critical_failure: None,
            sort: None,
            transforms,
            looks,
        } if transforms.is_empty() && looks.is_empty())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Selection {
    /// Whether the chosen dice are kept, or else dropped.
    pub keeps: bool,
    pub end: End,
    pub count: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum End {
    Highest,
    Lowest,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Counting {
    Successes { success: Condition, failure: Option<Test> },
    Occurrences { width: u64, of: Option<Test> },
    Groups { reaching: u64 },
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Look {
    /// `None` is all the rest.
    pub dice: Option<u64>,
    pub token: Arc<str>,
}

/// `$1` or `$1[0]`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Reference {
    pub instruction: usize,
    pub index: Option<u64>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct TextList {
    pub count: Amount,
    pub unique: bool,
    pub joined: bool,
    /// Where the first range starts, if the items are written with ranges.
    pub ranged_from: Option<i64>,
    pub items: Vec<Item>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Item {
    pub text: String,
    /// Its weight, or the width of its range.
    pub weight: u64,
}

/// A part of a sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Piece {
    Words(String),
    /// `%1`
    Subject,
    /// `%2`
    SubjectDice,
    /// `%3`
    EarlierResults,
    Result(Reference),
    /// `@1`
    Dice(usize),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Branch {
    pub subject: Expr,
    pub form: BranchForm,
    pub cases: Vec<(Condition, Expr)>,
    pub otherwise: Option<Expr>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum BranchForm {
    /// `i`
    If,
    /// `S^`
    FirstCase,
    /// `S`
    EveryCase,
}
