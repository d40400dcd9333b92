//! What a spell or an item does when it is used, as far as the rules can resolve it alone.

use serde::{Deserialize, Serialize};

use super::{Condition, Duration, Kind, Limit, Outcome, Quantity, SaveKind, Test, is_default};

/// The default does nothing by itself: the referee is shown the text, and any duration is timed.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Magic {
    #[serde(skip_serializing_if = "is_default")]
    pub does: Vec<Outcome>,
    #[serde(skip_serializing_if = "is_default")]
    pub reach: Reach,
    /// For `Several`, with each slot level above the spell's own.
    #[serde(skip_serializing_if = "is_default")]
    pub more_targets: u8,
    /// A save halves damage, and otherwise escapes the magic.
    #[serde(skip_serializing_if = "is_default")]
    pub save: Option<SaveKind>,
    /// Added to the save when there is only one target.
    #[serde(skip_serializing_if = "is_default")]
    pub lone_save_modifier: i8,
    /// It works only on creatures of this kind.
    #[serde(skip_serializing_if = "is_default")]
    pub only: Option<Kind>,
    #[serde(skip_serializing_if = "is_default")]
    pub spares: Vec<Kind>,
    /// Without one, a condition or a modifier stays until the referee lifts it.
    #[serde(skip_serializing_if = "is_default")]
    pub lasts: Option<Duration>,
    /// It does nothing to a target that fails these.
    #[serde(skip_serializing_if = "is_default")]
    pub affects: Vec<Test>,
    /// It is refused for a target that fails one of these, for the reason given.
    #[serde(skip_serializing_if = "is_default")]
    pub needs: Vec<(Test, String)>,
    /// In feet. A spell's is otherwise read from the printed one.
    #[serde(skip_serializing_if = "is_default")]
    pub range: Option<u16>,
    #[serde(skip_serializing_if = "is_default")]
    pub limit: Option<Limit>,
    /// It is meant for enemies, though neither a save nor its first outcomes say so.
    #[serde(skip_serializing_if = "is_default")]
    pub hostile: bool,
    /// What the referee still does.
    #[serde(skip_serializing_if = "is_default")]
    pub left: String,
}

/// Whom it works on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Reach {
    /// The one named, or else the caster if it helps.
    #[default]
    One,
    Caster,
    /// One, who must be hit in melee if unwilling.
    Touch,
    /// Those named, or else all on the caster's side.
    Allies,
    /// Those named, or else all on the other side.
    Enemies,
    /// One named target, or this many of a group.
    Several(Quantity),
    /// This many feet across or long.
    Area(u16),
    /// Creatures whose Hit Dice add up to this, weakest first, each of at most so many. Where `or_one` is set, a lone
    /// target of that many Hit Dice with a bonus is affected without a roll.
    HitDice {
        total: Quantity,
        each: u8,
        #[serde(default)]
        or_one: Option<u8>,
    },
    /// Creatures whose Hit Dice add up to the caster's level, weakest first.
    HitDiceByLevel,
    /// This many of a group with at most so many Hit Dice each, or else one stronger.
    SeveralOrOne(Quantity, u8),
}

impl Magic {
    pub fn is_hostile(&self) -> bool {
        let harms = |outcome: &Outcome| match outcome {
            Outcome::Inflict(condition) => *condition != Condition::Invisible,
            Outcome::Kill
            | Outcome::Deal(..)
            | Outcome::Harm { .. }
            | Outcome::HitPointPool(..)
            | Outcome::SaveWith { .. }
            | Outcome::Poison { .. }
            | Outcome::Drain { .. } => true,
            _ => outcome.is_damage(),
        };
        self.hostile || self.save.is_some() || self.does.iter().any(harms)
    }
}
