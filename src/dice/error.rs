//! Why an input or a roll is refused.

use std::fmt;
use std::ops::Range;

use super::arithmetic::Undefined;
use super::limits::{Exceeded, Limit};
use super::shape::Endless;
use crate::random::DrawError;

/// The text cannot be read. Its message names the cause and the mend.
///
/// ```
/// use hireling::dice::Expression;
///
/// let error = "2d6kh3".parse::<Expression>().unwrap_err();
/// assert_eq!(error.span(), 3..6);
/// assert_eq!(error.to_string(), "cannot keep 3 of 2 dice; keep 1 to 2");
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseError(Box<(Range<usize>, String)>);

impl ParseError {
    #[cold]
    pub(crate) fn new(span: Range<usize>, message: impl fmt::Display) -> Self {
        Self(Box::new((span, message.to_string())))
    }

    /// The bytes of the input at fault, on character boundaries. Empty where something is missing.
    pub fn span(&self) -> Range<usize> {
        self.0.0.clone()
    }
}

impl fmt::Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.1)
    }
}

impl std::error::Error for ParseError {}

/// The roll could not be finished. Its message names the cause and the mend.
///
/// Faces drawn before the refusal are spent: roll on a copy of a source that must not change.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(transparent)]
pub struct RollError(Box<Fault>);

impl RollError {
    /// Why the source gave no face, if that is the cause.
    pub fn draw_error(&self) -> Option<&DrawError> {
        match &*self.0 {
            Fault::Draw(error) => Some(error),
            _ => None,
        }
    }

    pub(crate) fn exceeds(&self, limit: Limit) -> bool {
        matches!(&*self.0, Fault::Limit(exceeded) if exceeded.limit == limit)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Fault {
    #[error(transparent)]
    Draw(#[from] DrawError),
    #[error(transparent)]
    Limit(#[from] Exceeded),
    #[error(transparent)]
    Arithmetic(#[from] Undefined),
    #[error(transparent)]
    Endless(#[from] Endless),
    #[error("the {what} came to {value}, and must be 1 or more; guard it with `max(1, …)`")]
    BelowOne { what: &'static str, value: i64 },
    #[error(
        "the count came to {count}, and keeping or dropping that many needs {needed} dice; guard it with `max({needed}, …)`"
    )]
    TooFewDice { count: u64, needed: u64 },
    #[error("a text or a list stands where a number is needed; pick a number out, as in `$1[0]`")]
    NotANumber,
    #[error("advantage, disadvantage and criticals need a number; roll texts and lists plainly")]
    KindNeedsNumber,
    #[error("`${instruction}` has {length} to pick from, so no [{index}]; the first is [0]")]
    NoSuchIndex { instruction: usize, index: u64, length: usize },
    #[error("cannot draw {wanted} different texts from {items}; draw fewer, or leave out `u`")]
    TooFewItems { wanted: u64, items: usize },
}

/// Turns any fault into a [`RollError`] in a cold function, which keeps the code that succeeds small.
pub(crate) trait OrRefuse<T> {
    fn or_refuse(self) -> Result<T, RollError>;
}

impl<T, E: Into<Fault>> OrRefuse<T> for Result<T, E> {
    #[inline]
    fn or_refuse(self) -> Result<T, RollError> {
        self.map_err(refusal)
    }
}

#[cold]
pub(crate) fn refusal(fault: impl Into<Fault>) -> RollError {
    RollError(Box::new(fault.into()))
}
