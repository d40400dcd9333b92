//! Dice as B/X prints them.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::arithmetic::Operator;
use super::parse::{ParsedInput, strict};
use super::shape::Shape;
use super::syntax::{Dice, Expr};
use super::{Expression, ParseError};

const SIDES: [u32; 9] = [2, 3, 4, 6, 8, 10, 12, 20, 100];

/// An expression of the `bx` dialect: (dice + modifier) × multiplier. It is stored as its text.
///
/// ```
/// use hireling::dice::{Expression, Formula};
///
/// let gold: Formula = "2d6+1x10".parse()?;
/// assert_eq!((gold.min(), gold.max()), (30, 130));
/// assert_eq!(Formula::new(2, 6, 1, 10), Ok(gold));
/// assert_eq!(gold.to_string(), "2d6+1×10");
/// assert_eq!(Expression::from(gold).to_string(), "(2d6+1)*10");
/// # Ok::<(), hireling::dice::ParseError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Formula {
    count: u32,
    sides: u32,
    modifier: i32,
    multiplier: u32,
}

/// The part of a [`Formula`] that breaks the dialect's rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum FormulaError {
    /// The number of dice.
    #[error("in bx the number of dice is 1 to 999")]
    Count,
    /// The sides of each die.
    #[error("in bx a die has 2, 3, 4, 6, 8, 10, 12, 20 or 100 sides")]
    Sides,
    /// What is added.
    #[error("in bx the modifier is at most 999,999, up or down")]
    Modifier,
    /// What the sum is multiplied by.
    #[error("in bx the multiplier is 1 to 999,999")]
    Multiplier,
}

impl Formula {
    /// The formula with these parts, if the dialect allows them.
    pub fn new(
        count: u32,
        sides: u32,
        modifier: i32,
        multiplier: u32,
    ) -> Result<Self, FormulaError> {
        if !(1..=999).contains(&count) {
            Err(FormulaError::Count)
        } else if !SIDES.contains(&sides) {
            Err(FormulaError::Sides)
        } else if modifier.unsigned_abs() > 999_999 {
            Err(FormulaError::Modifier)
        } else if !(1..=999_999).contains(&multiplier) {
            Err(FormulaError::Multiplier)
        } else {
            Ok(Self { count, sides, modifier, multiplier })
        }
    }

    /// How many dice.
    pub fn count(self) -> u32 {
        self.count
    }

    /// The sides of each die.
    pub fn sides(self) -> u32 {
        self.sides
    }

    /// What is added to the dice.
    pub fn modifier(self) -> i32 {
        self.modifier
    }

    /// What that sum is multiplied by.
    pub fn multiplier(self) -> u32 {
        self.multiplier
    }

    /// The least total, which may be below 0.
    pub fn min(self) -> i64 {
        self.total_with_every_die_at(1)
    }

    /// The greatest total.
    pub fn max(self) -> i64 {
        self.total_with_every_die_at(self.sides)
    }

    fn total_with_every_die_at(self, face: u32) -> i64 {
        (i64::from(self.count * face) + i64::from(self.modifier)) * i64::from(self.multiplier)
    }

    pub(super) fn parsed(self) -> ParsedInput {
        let dice = Expr::Dice(Dice::plain(self.count.into(), Shape::D(self.sides.into())));
        let mut expr = dice.plus(self.modifier.into());
        if self.multiplier != 1 {
            expr = expr.then(Operator::Multiply, Expr::Number(self.multiplier.into()));
        }
        ParsedInput {
            reworded: self.modifier != 0 && self.multiplier != 1,
            ..ParsedInput::of(expr)
        }
    }
}

impl FromStr for Formula {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        strict::bx(text)
    }
}

impl fmt::Display for Formula {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}d{}", self.count, self.sides)?;
        if self.modifier != 0 {
            write!(f, "{:+}", self.modifier)?;
        }
        if self.multiplier != 1 {
            write!(f, "×{}", self.multiplier)?;
        }
        Ok(())
    }
}

impl TryFrom<String> for Formula {
    type Error = ParseError;

    fn try_from(text: String) -> Result<Self, ParseError> {
        text.parse()
    }
}

impl From<Formula> for String {
    fn from(formula: Formula) -> Self {
        formula.to_string()
    }
}

impl From<Formula> for Expression {
    fn from(formula: Formula) -> Self {
        Self::of(formula.parsed(), &formula.to_string())
    }
}
