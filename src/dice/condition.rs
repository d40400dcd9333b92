//! Tests on the value of a die.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Comparison {
    Equal,
    NotEqual,
    Less,
    AtMost,
    Greater,
    AtLeast,
}

impl Comparison {
    #[inline]
    fn holds(self, left: i64, right: i64) -> bool {
        match self {
            Self::Equal => left == right,
            Self::NotEqual => left != right,
            Self::Less => left < right,
            Self::AtMost => left <= right,
            Self::Greater => left > right,
            Self::AtLeast => left >= right,
        }
    }

    pub fn symbol(self) -> &'static str {
        match self {
            Self::Equal => "=",
            Self::NotEqual => "!=",
            Self::Less => "<",
            Self::AtMost => "<=",
            Self::Greater => ">",
            Self::AtLeast => ">=",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Test {
    Compare(Comparison, i64),
    Between(i64, i64),
    /// The divisor is 1 or more.
    Remainder {
        divisor: i64,
        comparison: Comparison,
        to: i64,
    },
    /// Two tests or more, joined by `&`.
    All(Vec<Test>),
    /// Two tests or more, joined from the left. The first joint is `Or`.
    Either(Vec<(LogicOp, Test)>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LogicOp {
    Or,
    Xor,
}

impl Test {
    #[inline]
    pub fn matches(&self, value: i64) -> bool {
        match self {
            Self::Compare(comparison, to) => comparison.holds(value, *to),
            Self::Between(lowest, highest) => (*lowest..=*highest).contains(&value),
            Self::Remainder { divisor, comparison, to } => {
                comparison.holds(value.rem_euclid(*divisor), *to)
            }
            Self::All(tests) => tests.iter().all(|test| test.matches(value)),
            Self::Either(tests) => tests.iter().fold(false, |held, (op, test)| match op {
                LogicOp::Or => held || test.matches(value),
                LogicOp::Xor => held != test.matches(value),
            }),
        }
    }

    /// Calls `visit` on every test that joins no others.
    pub fn each_simple(&self, visit: &mut impl FnMut(&Self)) {
        match self {
            Self::All(tests) => tests.iter().for_each(|test| test.each_simple(visit)),
            Self::Either(tests) => tests.iter().for_each(|(_, test)| test.each_simple(visit)),
            simple => visit(simple),
        }
    }
}

/// What a test looks at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Scope {
    /// Each die's value or, in a branch, the subject's.
    Value,
    /// Each die's face as it was rolled, before any modifier.
    Face,
    All,
    Any,
    Total,
}

impl Scope {
    pub const WRITTEN: [Self; 4] = [Self::Face, Self::All, Self::Any, Self::Total];

    pub fn word(self) -> Option<&'static str> {
        match self {
            Self::Value => None,
            Self::Face => Some("die"),
            Self::All => Some("all"),
            Self::Any => Some("any"),
            Self::Total => Some("total"),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Condition {
    pub scope: Scope,
    pub test: Test,
}

impl Condition {
    pub fn on_value(test: Test) -> Self {
        Self { scope: Scope::Value, test }
    }

    /// Whether these dice pass as a group. `None` if the scope tests each die alone.
    pub fn verdict(&self, mut values: impl Iterator<Item = i64>) -> Option<bool> {
        match self.scope {
            Scope::Value | Scope::Face => None,
            Scope::All => Some(values.all(|value| self.test.matches(value))),
            Scope::Any => Some(values.any(|value| self.test.matches(value))),
            Scope::Total => {
                let total = values.map(i128::from).sum::<i128>();
                Some(self.test.matches(total.clamp(i64::MIN.into(), i64::MAX.into()) as i64))
            }
        }
    }

    /// Whether one die passes.
    pub fn matches(&self, value: i64, face: i64) -> bool {
        self.test.matches(if self.scope == Scope::Face { face } else { value })
    }
}
