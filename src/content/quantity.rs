//! Amounts and lengths of time as the books print them.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::dice::Formula;
use crate::names::{Keyword, keywords};

/// A number, or B/X dice for one. Written `"3"` or `"2d6×10"`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub(crate) enum Quantity {
    Fixed(u16),
    Dice(Formula),
}

impl Quantity {
    pub fn most(self) -> i32 {
        match self {
            Self::Fixed(number) => number.into(),
            Self::Dice(dice) => dice.max().try_into().unwrap_or(i32::MAX),
        }
    }
}

impl FromStr for Quantity {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.trim().parse() {
            Ok(number) => Ok(Self::Fixed(number)),
            Err(_) => text.parse().map(Self::Dice).map_err(|_| {
                format!("`{text}` is neither a number nor plain dice, such as `2d6+1`")
            }),
        }
    }
}

impl fmt::Display for Quantity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Fixed(number) => number.fmt(f),
            Self::Dice(dice) => dice.fmt(f),
        }
    }
}

keywords! {
    pub(crate) enum Unit {
        Rounds = "rounds" | "round",
        Turns = "turns" | "turn",
        Hours = "hours" | "hour",
        Days = "days" | "day",
    }
}

/// Written `"2d4 turns"`, or `"6 turns +1 per level"`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub(crate) struct Duration {
    pub base: Quantity,
    pub unit: Unit,
    /// More of the unit for each level of the caster.
    pub per_level: u8,
}

impl FromStr for Duration {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let fault =
            || format!("`{text}` is not a duration such as `2d4 turns` or `6 turns +1 per level`");
        let scaled = |count: &str, times: u16, per: u16, unit| {
            let count = count.parse::<u16>().ok().filter(|count| count % per == 0);
            let base =
                count.and_then(|count| (count / per).checked_mul(times)).ok_or_else(fault)?;
            Ok(Self { base: Quantity::Fixed(base), unit, per_level: 0 })
        };
        let (base, unit, per_level) = match text.split_whitespace().collect::<Vec<_>>()[..] {
            [count, "week" | "weeks"] => return scaled(count, 7, 1, Unit::Days),
            [count, "minutes"] => return scaled(count, 1, 10, Unit::Turns),
            [base, unit] => (base, unit, "0"),
            [base, unit, more, "per", "level"] => (base, unit, more),
            _ => return Err(fault()),
        };
        let unit = Unit::ALL
            .iter()
            .find(|known| known.word().trim_end_matches('s') == unit.trim_end_matches('s'));
        Ok(Self {
            base: base.parse()?,
            unit: *unit.ok_or_else(fault)?,
            per_level: per_level.parse().map_err(|_| fault())?,
        })
    }
}

impl fmt::Display for Duration {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let unit = self.unit.word();
        write!(
            f,
            "{} {}",
            self.base,
            if self.base == Quantity::Fixed(1) { unit.trim_end_matches('s') } else { unit }
        )?;
        if self.per_level > 0 { write!(f, " +{} per level", self.per_level) } else { Ok(()) }
    }
}

/// Lets serde store a type as the text that it displays and parses.
macro_rules! stored_as_text {
    ($($name:ty),+) => {$(
        impl From<$name> for String {
            fn from(value: $name) -> Self {
                value.to_string()
            }
        }

        impl TryFrom<String> for $name {
            type Error = String;

            fn try_from(text: String) -> Result<Self, String> {
                text.parse()
            }
        }
    )+};
}
pub(super) use stored_as_text;

stored_as_text!(Quantity, Duration);
