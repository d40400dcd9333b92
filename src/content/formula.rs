//! Dice or a sum in which `$name` stands for a figure, such as `2d6+$str`.

use std::fmt;
use std::ops::Range;
use std::str::FromStr;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::quantity::stored_as_text;
use crate::dice::{Expression, Roll};
use crate::random::{DrawError, Source, TypedFaces, as_one_roll};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub(crate) struct Formula(Arc<str>);

/// The text that a name stands for: a number, or dice.
pub(crate) type Values<'a> = &'a dyn Fn(&str) -> Option<String>;

fn is_in_name(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

/// Where each `$name` is, with its `$`.
fn places(text: &str) -> impl Iterator<Item = Range<usize>> {
    let starts = text.match_indices('$').map(|(start, _)| start);
    starts.filter(|start| text[start + 1..].starts_with(char::is_alphabetic)).map(|start| {
        let rest = &text[start + 1..];
        start..start + 1 + rest.find(|letter| !is_in_name(letter)).unwrap_or(rest.len())
    })
}

/// How a figure's name is written in a formula.
pub(crate) fn variable_name(name: &str) -> String {
    name.to_lowercase().replace(|letter| !is_in_name(letter), "_")
}

/// Puts in each value that there is, and leaves the other names.
pub(crate) fn fill_in(written: &str, values: Values) -> String {
    let mut text = String::new();
    let mut copied = 0;
    for place in places(written) {
        let Some(value) = values(&written[place.start + 1..place.end].to_lowercase()) else {
            continue;
        };
        text += &written[copied..place.start];
        // Brackets keep it one operand, and are left off where they would only be noise.
        let is_plain = !value.contains(['-', '+']) && !text.ends_with(char::is_numeric);
        text += &if is_plain { value } else { format!("({value})") };
        copied = place.end;
    }
    text + &written[copied..]
}

impl Formula {
    pub fn names(&self) -> impl Iterator<Item = &str> {
        places(&self.0).map(|place| &self.0[place.start + 1..place.end])
    }

    pub fn expression(&self, values: Values) -> Result<Expression, DrawError> {
        let text = fill_in(&self.0, values);
        if let Some(place) = places(&text).next() {
            return Err(self.fault(format!("`{}` has no value here", &text[place])));
        }
        text.parse().map_err(|error| self.fault(error))
    }

    pub fn roll(&self, values: Values, dice: &mut dyn Source) -> Result<Roll, DrawError> {
        let expression = self.expression(values)?;
        let roll = |mut dice: &mut dyn Source| {
            expression
                .roll(&mut dice)
                .map_err(|error| error.draw_error().cloned().unwrap_or_else(|| self.fault(error)))
        };
        as_one_roll(dice, roll, Roll::total)
    }

    pub fn total(&self, roll: &Roll) -> Result<i32, DrawError> {
        let total = roll.total().and_then(|total| i32::try_from(total).ok());
        total.ok_or_else(|| self.fault("it comes to no number, or to too great a one"))
    }

    /// Of one that has no dice.
    pub fn value(&self, values: Values) -> Result<i32, DrawError> {
        if let Ok(number) = self.0.parse() {
            return Ok(number);
        }
        match self.roll(values, &mut TypedFaces::new([])) {
            Err(DrawError::Exhausted { .. }) => Err(self.fault("it may not roll dice")),
            rolled => self.total(&rolled?),
        }
    }

    pub fn has_dice(&self) -> bool {
        let ones = self.expression(&|_| Some("2".into()));
        ones.is_ok_and(|it| {
            it.roll(&mut TypedFaces::new([])).is_err_and(|error| error.draw_error().is_some())
        })
    }

    fn fault(&self, problem: impl fmt::Display) -> DrawError {
        DrawError::Formula { problem: format!("in `{}`: {problem}", self.0) }
    }
}

impl FromStr for Formula {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let formula = Self(text.into());
        formula.expression(&|_| Some("2".into())).map_err(|error| error.to_string())?;
        Ok(formula)
    }
}

impl fmt::Display for Formula {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

stored_as_text!(Formula);

#[cfg(test)]
mod tests {
    use super::*;

    fn value(text: &str) -> Result<i32, String> {
        let values = |name: &str| {
            [("str", "3"), ("str_2", "-4")].iter().find(|it| it.0 == name).map(|it| it.1.into())
        };
        text.parse::<Formula>()?.value(&values).map_err(|error| error.to_string())
    }

    #[test]
    fn a_name_is_one_operand() {
        assert_eq!(["$STR*2", "10-$str_2", "max($str,$str_2)"].map(value), [Ok(6), Ok(14), Ok(3)]);
    }

    #[test]
    fn what_cannot_be_worked_out_says_why() {
        assert!(value("$dex").unwrap_err().contains("`$dex` has no value"));
        assert!(value("1d6").unwrap_err().contains("may not roll dice"));
        assert!(value("1/($str-3)").is_err());
        assert!("99999999d6".parse::<Formula>().is_err());
    }
}
