//! A roll against a number, with its arithmetic.

use serde::{Deserialize, Serialize};

use super::throw::Throw;
use crate::content::{Ability, is_default};

/// Why a roll is adjusted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Cause {
    Ability(Ability),
    Class,
    /// An item's enchantment.
    Magic,
    /// A spell or another effect.
    Effect,
    Range,
    Fatigue,
    Hunger,
    Backstab,
    Retreat,
    Referee,
}

/// Modifiers, none of them 0. A positive one always helps.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct Terms(pub Vec<(Cause, i32)>);

impl Terms {
    pub fn with(mut self, cause: Cause, modifier: i32) -> Self {
        if modifier != 0 {
            self.0.push((cause, modifier));
        }
        self
    }

    pub fn sum(&self) -> i32 {
        self.0.iter().fold(0, |sum, &(_, modifier)| sum.saturating_add(modifier))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Goal {
    /// The terms add to the roll.
    AtLeast(i32),
    /// The terms add to this number.
    AtMost(i32),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Check {
    pub throw: Throw,
    /// The die that advantage or disadvantage set aside.
    #[serde(default, skip_serializing_if = "is_default")]
    pub unused: Option<Throw>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub terms: Terms,
    pub goal: Goal,
    pub success: bool,
}

impl Check {
    pub fn new(throw: Throw, terms: Terms, goal: Goal) -> Self {
        let check = Self { throw, unused: None, terms, goal, success: false };
        Self { success: check.meets_goal(), ..check }
    }

    /// By the numbers alone, before any rule about natural rolls.
    pub fn meets_goal(&self) -> bool {
        match self.goal {
            Goal::AtLeast(least) => self.throw.total().saturating_add(self.terms.sum()) >= least,
            Goal::AtMost(most) => self.throw.total() <= most.saturating_add(self.terms.sum()),
        }
    }

    /// Makes one natural roll always succeed, and another always fail.
    pub fn with_naturals(self, succeeds: i32, fails: i32) -> Self {
        let natural = self.throw.natural();
        Self { success: natural == succeeds || (self.success && natural != fails), ..self }
    }
}

/// Whether a d20 is rolled twice.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Edge {
    /// One die.
    #[default]
    None,
    /// The higher of two.
    Advantage,
    /// The lower of two.
    Disadvantage,
}

impl Edge {
    /// Both at once cancel.
    pub fn of(advantage: bool, disadvantage: bool) -> Self {
        match (advantage, disadvantage) {
            (true, false) => Self::Advantage,
            (false, true) => Self::Disadvantage,
            _ => Self::None,
        }
    }

    pub(crate) fn d20(
        self,
        terms: Terms,
        least: i32,
        dice: &mut dyn crate::random::Source,
    ) -> super::throw::Rolled<Check> {
        let mut kept = Throw::roll(1, 20, dice)?;
        let mut unused = if self == Self::None { None } else { Some(Throw::roll(1, 20, dice)?) };
        if let Some(second) = unused
            .as_mut()
            .filter(|second| (second.total() > kept.total()) == (self == Self::Advantage))
        {
            std::mem::swap(&mut kept, second);
        }
        Ok(Check { unused, ..Check::new(kept, terms, Goal::AtLeast(least)) })
    }
}
