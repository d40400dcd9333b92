//! Something that holds for a while: a condition, a spell, a torch, or the referee's own reminder.

use serde::{Deserialize, Serialize};

use super::time::Time;
use super::work::Work;
use crate::content::{Condition, DamageType, Modifier, Quantity, is_default};
use crate::names::Name;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Effect {
    /// A creature has one effect of each name, so a second casting renews the first.
    pub name: Name,
    #[serde(default, skip_serializing_if = "is_default")]
    pub condition: Option<Condition>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub modifiers: Vec<Modifier>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub ends: Option<Time>,
    /// What happens if it runs its course.
    #[serde(default, skip_serializing_if = "is_default")]
    pub then: Option<Aftermath>,
    /// Whether it can be dispelled.
    #[serde(default, skip_serializing_if = "is_default")]
    pub magical: bool,
    /// For a timer that comes round again.
    #[serde(default, skip_serializing_if = "is_default")]
    pub repeats: Option<Repeat>,
}

/// The date is kept, so that a short month or a missing leap day does not shift it for good.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Repeat {
    Rounds(u64),
    Months { count: u32, day: u16 },
    Years { count: u32, month: usize, day: u16 },
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Aftermath {
    Death,
    Damage(Quantity, Vec<DamageType>),
    /// The creature gets up again.
    Rising,
    /// On a timer.
    Work(Box<Work>),
}

impl Effect {
    pub fn named(name: impl Into<Name>) -> Self {
        Self { name: name.into(), ..Self::default() }
    }

    pub fn of(condition: Condition) -> Self {
        Self { condition: Some(condition), ..Self::named(condition.to_string()) }
    }

    pub fn until(self, ends: Option<Time>) -> Self {
        Self { ends, ..self }
    }

    pub fn gives_light(&self) -> bool {
        self.modifiers
            .iter()
            .any(|modifier| matches!(modifier, Modifier::Light(_) | Modifier::Daylight(_)))
    }
}
