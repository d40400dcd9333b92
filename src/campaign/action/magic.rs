//! Commands of spells and magic items.

use super::SpellForm;
use crate::content::Item;
use crate::rules::creature::CreatureId;

#[derive(Clone, Debug)]
pub(crate) enum MagicAction {
    Cast {
        who: CreatureId,
        form: SpellForm,
        targets: Vec<CreatureId>,
        level: Option<u8>,
    },
    /// For a scroll, `form` is the spell to read.
    Use {
        who: CreatureId,
        item: Item,
        form: Option<SpellForm>,
        targets: Vec<CreatureId>,
    },
}
