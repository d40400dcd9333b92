//! Commands of spells and magic items.

use super::SpellForm;
use crate::content::{Feature, Item};
use crate::rules::creature::CreatureId;

#[derive(Clone, Debug)]
pub(crate) enum MagicAction {
    Cast {
        who: CreatureId,
        form: SpellForm,
        targets: Vec<CreatureId>,
        level: Option<u8>,
    },
    /// A power of a monster, or of a condition.
    Exert {
        who: CreatureId,
        power: Feature,
        targets: Vec<CreatureId>,
    },
    /// For a scroll, `form` is the spell to read. For an item of several powers, `power` is the one meant.
    Use {
        who: CreatureId,
        item: Item,
        form: Option<SpellForm>,
        power: Option<Box<Feature>>,
        /// For a spell that is an item.
        strength: Option<u8>,
        targets: Vec<CreatureId>,
    },
}
