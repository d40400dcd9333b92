//! What a spell or an item does when it is used, as far as the rules can resolve it alone.

use serde::{Deserialize, Serialize};

use super::{Condition, DamageType, Duration, Kind, Modifier, Quantity, SaveKind, is_default};

/// The default does nothing by itself: the referee is shown the text, and any duration is timed.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Magic {
    #[serde(skip_serializing_if = "is_default")]
    pub does: Vec<SpellEffect>,
    #[serde(skip_serializing_if = "is_default")]
    pub reach: Reach,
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
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum SpellEffect {
    /// Rolled once for all the targets.
    Damage(Quantity, Vec<DamageType>),
    /// These dice for each level of the caster.
    DamagePerLevel(Quantity, Vec<DamageType>),
    /// Darts that never miss, each dealing this: one, and two more for every five levels after the first.
    Missiles(Quantity),
    Heal(Quantity),
    /// Ends these conditions. If it ends any, a `Heal` after it does nothing.
    Cure(Vec<Condition>),
    Inflict(Condition),
    Grant(Vec<Modifier>),
    Kill,
    /// Brings the dead back with 1 hit point.
    Raise,
    /// Ends the spells on the targets.
    Dispel,
    /// The gear of whoever it kills is destroyed.
    Destroys,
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
}

impl Magic {
    /// Whether what the rules do with it is the whole of it, so that its text need not be shown.
    pub fn resolves_itself(&self) -> bool {
        let is_whole = |effect: &SpellEffect| match effect {
            SpellEffect::Inflict(condition) => condition.is_helpless(),
            SpellEffect::Raise | SpellEffect::Dispel => false,
            _ => true,
        };
        !self.does.is_empty() && self.does.iter().all(is_whole)
    }
}
