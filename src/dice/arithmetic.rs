//! Whole-number arithmetic that rounds as asked and refuses to overflow.

use std::cmp::Ordering;
use std::fmt;

use serde::{Deserialize, Serialize};

/// What becomes of a division that is not exact.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Rounding {
    /// 3.5 is 3 and −3.5 is −4.
    #[default]
    Down,
    /// 3.5 is 4 and −3.5 is −3.
    Up,
    /// 3.5 is 3 and −3.5 is −3.
    TowardZero,
    /// 3.1 is 4 and −3.1 is −4.
    AwayFromZero,
    /// To the nearest; 2.5 is 3 and −2.5 is −3.
    HalfAwayFromZero,
    /// To the nearest; 2.5 is 2 and −2.5 is −2.
    HalfTowardZero,
    /// To the nearest; 2.5 is 2 and 3.5 is 4.
    HalfEven,
    /// To the nearest; 2.5 and 3.5 are both 3.
    HalfOdd,
}

impl Rounding {
    pub(crate) const ALL: [Self; 8] = [
        Self::Down,
        Self::Up,
        Self::TowardZero,
        Self::AwayFromZero,
        Self::HalfAwayFromZero,
        Self::HalfTowardZero,
        Self::HalfEven,
        Self::HalfOdd,
    ];

    /// Its name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Down => "down",
            Self::Up => "up",
            Self::TowardZero => "toward-zero",
            Self::AwayFromZero => "away-from-zero",
            Self::HalfAwayFromZero => "half-away-from-zero",
            Self::HalfTowardZero => "half-toward-zero",
            Self::HalfEven => "half-even",
            Self::HalfOdd => "half-odd",
        }
    }

    fn divide(self, dividend: i64, divisor: i64) -> Result<i64, Undefined> {
        if divisor == 0 {
            return Err(Undefined::DivisionByZero);
        }
        let truncated = dividend.checked_div(divisor).ok_or(Undefined::Overflow)?;
        let left_over = (dividend % divisor).unsigned_abs();
        if left_over == 0 {
            return Ok(truncated);
        }
        let negative = (dividend < 0) != (divisor < 0);
        let against_half = left_over.cmp(&(divisor.unsigned_abs() - left_over));
        let nearest = |at_half| match against_half {
            Ordering::Equal => at_half,
            unequal => unequal.is_gt(),
        };
        let away = match self {
            Self::Down => negative,
            Self::Up => !negative,
            Self::TowardZero => false,
            Self::AwayFromZero => true,
            Self::HalfAwayFromZero => nearest(true),
            Self::HalfTowardZero => nearest(false),
            Self::HalfEven => nearest(truncated % 2 != 0),
            Self::HalfOdd => nearest(truncated % 2 == 0),
        };
        Ok(truncated + i64::from(away) * if negative { -1 } else { 1 })
    }

    pub(crate) fn power(self, base: i64, exponent: i64) -> Result<i64, Undefined> {
        let sign = if base < 0 && exponent % 2 != 0 { -1 } else { 1 };
        match (base, exponent) {
            (_, 0) => Ok(1),
            (-1 | 1, _) => Ok(sign),
            (0, 1..) => Ok(0),
            (0, _) | (_, -1) => self.divide(1, base),
            // Every fraction nearer to zero than a half rounds as a quarter does.
            (_, ..0) => self.divide(1, sign * 4),
            _ => u32::try_from(exponent)
                .ok()
                .and_then(|exponent| base.checked_pow(exponent))
                .ok_or(Undefined::Overflow),
        }
    }
}

impl fmt::Display for Rounding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Undefined {
    #[error("the result does not fit in 64 bits; use smaller numbers")]
    Overflow,
    #[error("division by zero; keep the divisor from 0, as in `6/max(1, 1d4-1)`")]
    DivisionByZero,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Operator {
    #[default]
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
}

impl Operator {
    #[inline]
    pub fn apply(self, left: i64, right: i64, rounding: Rounding) -> Result<i64, Undefined> {
        match self {
            Self::Add => left.checked_add(right).ok_or(Undefined::Overflow),
            Self::Subtract => left.checked_sub(right).ok_or(Undefined::Overflow),
            Self::Multiply => left.checked_mul(right).ok_or(Undefined::Overflow),
            Self::Divide => rounding.divide(left, right),
            Self::Remainder => remainder(left, right),
        }
    }

    pub fn is_additive(self) -> bool {
        matches!(self, Self::Add | Self::Subtract)
    }

    pub fn symbol(self) -> char {
        match self {
            Self::Add => '+',
            Self::Subtract => '-',
            Self::Multiply => '*',
            Self::Divide => '/',
            Self::Remainder => '%',
        }
    }
}

/// The remainder that has the divisor's sign.
fn remainder(dividend: i64, divisor: i64) -> Result<i64, Undefined> {
    if divisor == 0 {
        return Err(Undefined::DivisionByZero);
    }
    let left_over = dividend.wrapping_rem(divisor);
    let opposed = left_over != 0 && (left_over < 0) != (divisor < 0);
    Ok(if opposed { left_over + divisor } else { left_over })
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Function {
    Abs,
    Min,
    Max,
    Floor,
    Ceil,
    Round,
    /// The `5e` dialect's floor under a total. The `pool` dialect writes it `max(…, 0)`.
    NotBelowZero,
}

impl Function {
    pub const WRITTEN: [Self; 6] =
        [Self::Abs, Self::Min, Self::Max, Self::Floor, Self::Ceil, Self::Round];

    pub fn name(self) -> &'static str {
        match self {
            Self::Abs => "abs",
            Self::Min => "min",
            Self::Max | Self::NotBelowZero => "max",
            Self::Floor => "floor",
            Self::Ceil => "ceil",
            Self::Round => "round",
        }
    }

    /// The rounding that it sets for the divisions inside it, if any.
    pub fn rounding(self) -> Option<Rounding> {
        match self {
            Self::Floor => Some(Rounding::Down),
            Self::Ceil => Some(Rounding::Up),
            Self::Round => Some(Rounding::HalfAwayFromZero),
            Self::Abs | Self::Min | Self::Max | Self::NotBelowZero => None,
        }
    }

    /// Folds one more argument into the result of those before it.
    pub fn apply(self, so_far: Option<i64>, argument: i64) -> Result<i64, Undefined> {
        match self {
            Self::Abs => argument.checked_abs().ok_or(Undefined::Overflow),
            Self::Min => Ok(argument.min(so_far.unwrap_or(argument))),
            Self::Max => Ok(argument.max(so_far.unwrap_or(argument))),
            Self::NotBelowZero => Ok(argument.max(0)),
            Self::Floor | Self::Ceil | Self::Round => Ok(argument),
        }
    }
}

/// Operator precedence, loosest first. It decides where parentheses are needed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Binding {
    Sum,
    Product,
    Negation,
    Power,
    Operand,
}

impl Binding {
    pub fn of_chain(operator: Operator) -> Self {
        if operator.is_additive() { Self::Sum } else { Self::Product }
    }

    /// The least precedence that a term beside `operator` needs to go without parentheses.
    pub fn beside(operator: Operator) -> Self {
        if operator.is_additive() { Self::Product } else { Self::Negation }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_mode_rounds_its_own_way() {
        let quarters = [10, 14, -10, -14, 9, -11, 8];
        let wanted = [
            [2, 3, -3, -4, 2, -3, 2],
            [3, 4, -2, -3, 3, -2, 2],
            [2, 3, -2, -3, 2, -2, 2],
            [3, 4, -3, -4, 3, -3, 2],
            [3, 4, -3, -4, 2, -3, 2],
            [2, 3, -2, -3, 2, -3, 2],
            [2, 4, -2, -4, 2, -3, 2],
            [3, 3, -3, -3, 2, -3, 2],
        ];
        for (mode, wanted) in Rounding::ALL.into_iter().zip(wanted) {
            assert_eq!(quarters.map(|n| mode.divide(n, 4).unwrap()), wanted, "{mode}");
            assert_eq!(quarters.map(|n| mode.divide(-n, -4).unwrap()), wanted, "{mode}");
        }
    }

    #[test]
    fn the_ends_of_the_range_are_exact_or_refused() {
        assert_eq!(Rounding::Down.divide(i64::MIN, -1), Err(Undefined::Overflow));
        assert_eq!(Rounding::HalfEven.divide(i64::MAX, i64::MIN), Ok(-1));
        assert_eq!(remainder(i64::MIN, -1), Ok(0));
        assert_eq!(Rounding::Down.power(-2, 63), Ok(i64::MIN));
        assert_eq!(Rounding::Down.power(2, 63), Err(Undefined::Overflow));
        assert_eq!(Rounding::Down.power(-3, i64::MIN + 1), Ok(-1));
        assert_eq!(Rounding::Up.power(0, -2), Err(Undefined::DivisionByZero));
    }
}
