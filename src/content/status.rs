//! A condition as the library or an effect describes it, before it is laid on anyone.

use serde::{Deserialize, Serialize};

use super::{Condition, Duration, Feature, Modifier, Outcome, Quantity, is_default};
use crate::names::{Name, keywords};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Status {
    /// Without one it is named for its condition, or else for whatever laid it.
    #[serde(skip_serializing_if = "is_default")]
    pub name: Name,
    #[serde(skip_serializing_if = "is_default")]
    pub about: String,
    /// The built-in condition that it counts as, for cures and immunities.
    #[serde(skip_serializing_if = "is_default")]
    pub condition: Option<Condition>,
    #[serde(skip_serializing_if = "is_default")]
    pub modifiers: Vec<Modifier>,
    #[serde(skip_serializing_if = "is_default")]
    pub features: Vec<Feature>,
    /// Without one it lasts as long as the magic that laid it.
    #[serde(skip_serializing_if = "is_default")]
    pub lasts: Option<Duration>,
    /// What happens if it runs its course.
    #[serde(skip_serializing_if = "is_default")]
    pub then: Vec<Outcome>,
    #[serde(skip_serializing_if = "is_default")]
    pub bond: Option<Bond>,
    /// How often it can wane.
    #[serde(skip_serializing_if = "is_default")]
    pub count: Option<Quantity>,
    /// Whether a second one adds to the first, instead of renewing it.
    #[serde(skip_serializing_if = "is_default")]
    pub stacks: bool,
    /// Whether what it does each round is also done as it begins.
    #[serde(skip_serializing_if = "is_default")]
    pub at_once: bool,
    /// Whether the players are kept from knowing of it.
    #[serde(skip_serializing_if = "is_default")]
    pub secret: bool,
    /// Whether it is beyond dispelling, though magic laid it.
    #[serde(skip_serializing_if = "is_default")]
    pub mundane: bool,
}

keywords! {
    /// What else ends a condition.
    pub(crate) enum Bond {
        Encounter = "encounter",
        /// The encounter's end, or its source's falling or leaving.
        Grip = "grip",
        /// The end of its bearer's next turn.
        Turn = "turn",
        /// Its source's death.
        Life = "life",
        /// The death of the last of its source's kind.
        Flock = "flock",
        /// The end of its source's concentration.
        Concentration = "concentration",
    }
}

impl Status {
    pub fn of(condition: Condition) -> Self {
        Self { condition: Some(condition), ..Self::default() }
    }

    pub fn outcomes(&self) -> impl Iterator<Item = &[Outcome]> {
        self.features.iter().map(|feature| &feature.does[..]).chain([&self.then[..]])
    }

    /// Whether it is more than a timer.
    pub fn acts(&self) -> bool {
        self.condition.is_some()
            || !(self.modifiers.is_empty() && self.features.is_empty() && self.then.is_empty())
    }
}
