//! A parsed dice expression, and the ways to roll it.

use std::fmt;
use std::str::FromStr;
use std::sync::LazyLock;

use super::caption::Caption;
use super::error::{Fault, OrRefuse, refusal};
use super::eval::{PlainDice, Roller};
use super::limits::Cost;
use super::node::{Node, Outcome, ResultComment};
use super::one_or_many::OneOrMany;
use super::parse::{self, ParsedInput, strict};
use super::roll::{Outcomes, RollKind};
use super::syntax::{Comment, Expr, Instruction};
use super::{Dialect, Limits, Options, ParseError, Remark, Roll, RollError, Rounding, reading};
use crate::random::Source;

/// Dice ready to roll, any number of times. It shows as its canonical form, and two are equal if
/// they have the same tree, rounding and limits.
///
/// ```
/// use hireling::dice::{Expression, Kind};
/// use hireling::random::TypedFaces;
///
/// let attack: Expression = "D20 + 5".parse()?;
/// assert_eq!(attack.to_string(), "1d20+5");
/// assert_eq!(attack.roll_as(Kind::Advantage, &mut TypedFaces::new([4, 12]))?.total(), Some(17));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Expression {
    /// One or more.
    pub(crate) instructions: OneOrMany<Instruction>,
    pub(crate) rounding: Rounding,
    pub(crate) limits: Limits,
    pub(super) needs_memory: bool,
    caption: Caption,
}

/// A way to roll an expression. All but the first need its last instruction to give a number.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Kind {
    /// Once, as written.
    #[default]
    Plain,
    /// Twice, keeping the higher total.
    Advantage,
    /// Twice, keeping the lower total.
    Disadvantage,
    /// With twice as many dice in each set, and all else as written.
    Critical,
}

impl Kind {
    /// What the roll is stored as, the dice rolled for each die written, and the attempts made.
    pub(crate) fn plan(self) -> (RollKind, u64, u64) {
        match self {
            Self::Plain => (RollKind::Plain, 1, 1),
            Self::Advantage => (RollKind::Advantage, 1, 2),
            Self::Disadvantage => (RollKind::Disadvantage, 1, 2),
            Self::Critical => (RollKind::Critical, 2, 1),
        }
    }
}

impl Expression {
    /// Reads `text` under these options. All that is needed of them is copied.
    pub fn parse_with(text: &str, options: &Options) -> Result<Self, ParseError> {
        // Mended in place: `or_else` would copy every expression that parses.
        let mut parsed = Self::parse_exactly(text, options);
        if let Err(error) = parsed {
            parsed = Self::respelt(text, options, error);
        }
        parsed
    }

    /// The same for dice that a person typed, which get a [`Remark`] if other rollers read them differently.
    pub(crate) fn parse_typed(text: &str, options: &Options) -> Result<Self, ParseError> {
        let Options { dialect, limits, definitions, .. } = options;
        let mut expression = Self::parse_with(text, options)?;
        if *dialect == Dialect::Pool
            && let Some(remark) =
                reading::remark(text, &expression.instructions, limits, definitions)
        {
            expression.caption = expression.caption.with_remark(remark);
        }
        Ok(expression)
    }

    pub(crate) fn remark(&self) -> Option<&Remark> {
        self.caption.remark()
    }

    /// Tries other spellings of a `text` that was refused with `error`.
    #[cold]
    fn respelt(text: &str, options: &Options, error: ParseError) -> Result<Self, ParseError> {
        let Options { dialect, rounding, limits, definitions } = options;
        if *dialect != Dialect::Pool || parse::check_length(text, limits).is_err() {
            return Err(error);
        }
        let parsed = reading::respelt_input(text, limits, definitions)?;
        check_cost(&parsed, text, limits)?;
        // With no text to keep, the caption is the canonical form, which shows how it was read.
        Ok(Self::with_limits(parsed, "", *rounding, limits))
    }

    /// Reads the dialect's own notation, with no other spelling and no label.
    #[inline(always)]
    pub(crate) fn parse_exactly(text: &str, options: &Options) -> Result<Self, ParseError> {
        let Options { dialect, limits, definitions, .. } = options;
        parse::check_length(text, limits)?;
        let parsed = match dialect {
            Dialect::Pool => parse::pool(text, limits, definitions)?,
            strict => strict::read(*strict, text, limits)?,
        };
        check_cost(&parsed, text, limits)?;
        let rounding = if *dialect == Dialect::Pool { options.rounding } else { Rounding::Down };
        Ok(Self::with_limits(parsed, text, rounding, limits))
    }

    pub(super) fn of(parsed: ParsedInput, text: &str) -> Self {
        Self::with_limits(parsed, text, Rounding::default(), &Limits::default())
    }

    #[inline(always)]
    fn with_limits(parsed: ParsedInput, text: &str, rounding: Rounding, limits: &Limits) -> Self {
        let caption = Caption::of(&parsed, text);
        let ParsedInput { instructions, needs_memory, .. } = parsed;
        Self { instructions, rounding, limits: *limits, needs_memory, caption }
    }

    /// Rolls it once, drawing every face from `source`.
    #[inline]
    pub fn roll(&self, source: &mut impl Source) -> Result<Roll, RollError> {
        // A lone set of plain dice was checked against the limits when parsed, so it skips the roller.
        if let OneOrMany::One(Instruction { expr: Expr::Dice(dice), comment: Comment(None) }) =
            &self.instructions
            && dice.modifiers.is_none()
            && let Some(plain) = PlainDice::of(dice)
        {
            return Ok(self.new_roll(plain.roll(source)?, RollKind::Plain));
        }
        let mut roll = self.new_roll(Node::BLANK, RollKind::Plain);
        Roller::new(self, source, 1).attempt(&self.instructions, &mut roll.results)?;
        Ok(roll)
    }

    /// Rolls it in the way that `kind` says. The limits hold for all of that together.
    pub fn roll_as(&self, kind: Kind, source: &mut impl Source) -> Result<Roll, RollError> {
        let (stored_as, dice_per_die, attempts) = kind.plan();
        if kind == Kind::Plain {
            return self.roll(source);
        }
        self.check_kind(kind)?;
        let mut roller = Roller::new(self, source, dice_per_die);
        let mut attempt = |results: &mut Outcomes| {
            roller.attempt(&self.instructions, results)?;
            let total = results.last().and_then(|last| last.node.total());
            total.ok_or(Fault::KindNeedsNumber).or_refuse()
        };
        let mut roll = self.new_roll(Node::BLANK, stored_as);
        let first = attempt(&mut roll.results)?;
        if attempts == 2 {
            let mut other = OneOrMany::One(Outcome::BLANK);
            let second = attempt(&mut other)?;
            let second_wins = if kind == Kind::Advantage { second > first } else { second < first };
            if second_wins {
                std::mem::swap(&mut roll.results, &mut other);
            }
            roll.dropped = Some(Box::new(other));
        }
        Ok(roll)
    }

    #[inline(always)]
    fn new_roll(&self, node: Node, kind: RollKind) -> Roll {
        let results = OneOrMany::One(Outcome { node, comment: ResultComment::NONE, merged: false });
        Roll { caption: self.caption.clone(), kind, results, dropped: None }
    }

    /// Refuses a `kind` that is sure to fail, before any die is rolled.
    pub(crate) fn check_kind(&self, kind: Kind) -> Result<(), RollError> {
        let exprs = || self.instructions.iter().map(|instruction| &instruction.expr);
        if kind != Kind::Plain && exprs().next_back().is_some_and(Expr::is_never_a_number) {
            return Err(refusal(Fault::KindNeedsNumber));
        }
        let (_, dice_per_die, attempts) = kind.plan();
        self.limits.afford(Cost::of_all(exprs(), dice_per_die).times(attempts)).or_refuse()
    }
}

#[inline(always)]
fn check_cost(parsed: &ParsedInput, text: &str, limits: &Limits) -> Result<(), ParseError> {
    let cost = Cost::of_all(parsed.instructions.iter().map(|it| &it.expr), 1);
    limits.afford(cost).map_err(|exceeded| ParseError::new(0..text.len(), exceeded))
}

impl FromStr for Expression {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        static DEFAULT: LazyLock<Options> = LazyLock::new(Options::default);
        Self::parse_with(text, &DEFAULT)
    }
}

impl fmt::Display for Expression {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.caption.canonical())
    }
}

impl PartialEq for Expression {
    fn eq(&self, other: &Self) -> bool {
        (&self.instructions, self.rounding, self.limits)
            == (&other.instructions, other.rounding, other.limits)
    }
}

impl Eq for Expression {}
