//! Something that holds for a while: a condition, a spell, a torch, or the referee's own reminder.

use serde::{Deserialize, Serialize};

use super::creature::CreatureId;
use super::time::Time;
use super::work::Work;
use crate::content::{Bond, Condition, Feature, Modifier, Outcome, is_default};
use crate::names::{Keyword, Name};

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
    pub then: Vec<Outcome>,
    /// On a timer, what is finished when it rings.
    #[serde(default, skip_serializing_if = "is_default")]
    pub work: Option<Box<Work>>,
    /// Whether it can be dispelled.
    #[serde(default, skip_serializing_if = "is_default")]
    pub magical: bool,
    /// For a timer that comes round again.
    #[serde(default, skip_serializing_if = "is_default")]
    pub repeats: Option<Repeat>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub features: Vec<Feature>,
    /// Whoever laid it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub source: Option<CreatureId>,
    /// That of its caster.
    #[serde(default, skip_serializing_if = "is_default")]
    pub level: u8,
    #[serde(default, skip_serializing_if = "is_default")]
    pub bond: Option<Bond>,
    /// How often it can still wane.
    #[serde(default, skip_serializing_if = "is_default")]
    pub count: u16,
    /// Its modifiers add to those of other effects.
    #[serde(default, skip_serializing_if = "is_default")]
    pub stacks: bool,
    /// The players do not know of it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub secret: bool,
    /// It came from a potion, and so does not mix with another.
    #[serde(default, skip_serializing_if = "is_default")]
    pub potion: bool,
    /// Of the saves that its features call for.
    #[serde(default, skip_serializing_if = "is_default")]
    pub dc: Option<i32>,
}

/// The date is kept, so that a short month or a missing leap day does not shift it for good.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Repeat {
    Rounds(u64),
    Months { count: u32, day: u16 },
    Years { count: u32, month: usize, day: u16 },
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

    /// By its name, its condition, or the name that it shares with those that it stacks on.
    pub fn is_called(&self, name: &str) -> bool {
        let stem = self.name.trim_end_matches(|letter: char| letter.is_ascii_digit()).trim_end();
        self.name.is(name)
            || self.stacks && stem.eq_ignore_ascii_case(name)
            || self.condition.is_some_and(|condition| condition.word() == name)
    }

    /// Whether it kills if it runs its course.
    pub fn is_fatal(&self) -> bool {
        Outcome::any(&self.then, &|outcome| *outcome == Outcome::Kill)
    }

    pub fn is_rising(&self) -> bool {
        self.then == [Outcome::Raise]
    }

    pub fn gives_light(&self) -> bool {
        self.modifiers
            .iter()
            .any(|modifier| matches!(modifier, Modifier::Light(_) | Modifier::Daylight(_)))
    }
}
