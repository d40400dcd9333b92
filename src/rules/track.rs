//! A counter on a creature or on the party: luck, sanity, a usage die, or a stat of a game that is data.

use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Serialize};

use crate::content::is_default;
use crate::names::{Name, keywords};

/// From the smallest. A usage die steps down these.
pub(crate) const USAGE_DICE: [i32; 6] = [4, 6, 8, 10, 12, 20];
/// The highest face on which a usage die steps down.
pub(crate) const USED_ON: i32 = 2;

pub(crate) type Tracks = BTreeMap<Name, Track>;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Track {
    pub value: i32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub max: Option<i32>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub refill: Option<Refill>,
    /// The value is the size of a usage die, or 0 once that is spent.
    #[serde(rename = "usage_die", default, skip_serializing_if = "is_default")]
    pub is_die: bool,
}

keywords! {
    /// When a track goes back to its maximum.
    pub(crate) enum Refill {
        Day = "day" | "dawn",
        /// A night's sleep, or a long rest.
        Rest = "rest" | "night" | "long",
        /// Any rest at all.
        Short = "short" | "turn",
        Fight = "fight" | "encounter",
    }
}

impl Track {
    pub fn full(value: i32) -> Self {
        Self { value, max: Some(value), ..Self::default() }
    }

    /// Held between 0 and its maximum, though one that is below 0 already may stay there. A usage die moves by steps.
    pub fn changed(self, by: i32) -> Self {
        let value = if self.is_die {
            let steps = USAGE_DICE.iter().filter(|&&die| die <= self.value).count() as i32;
            let step = steps.saturating_add(by).clamp(0, USAGE_DICE.len() as i32) as usize;
            step.checked_sub(1).map_or(0, |step| USAGE_DICE[step])
        } else {
            self.value.saturating_add(by).max(self.value.min(0))
        };
        Self { value: value.min(self.max.unwrap_or(i32::MAX).max(self.value)), ..self }
    }

    pub fn refilled(self) -> Self {
        Self { value: self.max.map_or(self.value, |max| max.max(self.value)), ..self }
    }
}

/// `1/3`, `7`, `d8`
impl fmt::Display for Track {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.is_die, self.max) {
            (true, _) if self.value == 0 => f.write_str("spent"),
            (true, _) => write!(f, "d{}", self.value),
            (false, Some(max)) => write!(f, "{}/{max}", self.value),
            (false, None) => self.value.fmt(f),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_counter_stays_within_its_bounds_and_a_die_steps() {
        let luck = Track::full(3).changed(-2);
        assert_eq!([luck.value, luck.changed(-5).value, luck.changed(5).value], [1, 0, 3]);
        let die = Track { is_die: true, ..Track::full(8) };
        assert_eq!([-1, -3, 1].map(|by| die.changed(by).to_string()), ["d6", "spent", "d8"]);
    }
}
