//! Commands of hit points and effects.

use crate::campaign::Amount;
use crate::content::{DamageType, Duration, SaveKind, Status};
use crate::names::Name;
use crate::rules::Edge;
use crate::rules::creature::CreatureId;
use crate::rules::effect::Effect;

#[derive(Clone, Debug)]
pub(crate) enum HealthAction {
    /// `ruin` is the save of magic items, if a death by it destroys equipment.
    Damage {
        who: Vec<CreatureId>,
        amount: Amount,
        damage_types: Vec<DamageType>,
        ruin: Option<SaveKind>,
    },
    Heal {
        who: Vec<CreatureId>,
        amount: Amount,
    },
    /// On nobody, it is a timer.
    Afflict {
        who: Vec<CreatureId>,
        effect: Effect,
        lasts: Option<Duration>,
    },
    /// One of the library's conditions, with more modifiers and perhaps another duration.
    Apply {
        who: Vec<CreatureId>,
        status: Status,
    },
    Splinter(CreatureId),
    DeathSave(Vec<CreatureId>, Edge),
    SpendHitDice(CreatureId, u8),
    Relieve {
        who: Vec<CreatureId>,
        effect: Name,
    },
}
