//! The choices under which an input is read.

use std::fmt;

use super::{Definitions, Limits, Rounding};

/// How to read an input. The default is the `pool` dialect, rounding down, with nothing defined.
///
/// ```
/// use hireling::dice::{Dialect, Expression, Options};
///
/// let bx = Options::default().dialect(Dialect::Bx);
/// assert_eq!(Expression::parse_with("2d6+1*10", &bx)?.to_string(), "(2d6+1)*10");
/// # Ok::<(), hireling::dice::ParseError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Options {
    pub(super) dialect: Dialect,
    pub(super) rounding: Rounding,
    pub(super) limits: Limits,
    pub(super) definitions: Definitions,
}

impl Options {
    /// Reads this dialect.
    #[must_use]
    pub fn dialect(self, dialect: Dialect) -> Self {
        Self { dialect, ..self }
    }

    /// Rounds divisions this way, outside `floor`, `ceil` and `round`.
    #[must_use]
    pub fn rounding(self, rounding: Rounding) -> Self {
        Self { rounding, ..self }
    }

    /// Keeps to these limits.
    #[must_use]
    pub fn limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// Knows these macros and custom dice.
    #[must_use]
    pub fn definitions(self, definitions: Definitions) -> Self {
        Self { definitions, ..self }
    }
}

/// A notation for dice.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Dialect {
    /// The whole language.
    #[default]
    Pool,
    /// `NdS+M×K`, as B/X prints dice. See [`Formula`](super::Formula).
    Bx,
    /// `XdY` and at most one of `+ - * /` with a number. The total is never below 0.
    Fifth,
    /// `NdS` alone.
    Knave,
}

impl Dialect {
    pub(crate) const ALL: [Self; 4] = [Self::Pool, Self::Bx, Self::Fifth, Self::Knave];

    /// Its name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Pool => "pool",
            Self::Bx => "bx",
            Self::Fifth => "5e",
            Self::Knave => "knave",
        }
    }
}

impl fmt::Display for Dialect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
