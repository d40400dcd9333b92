//! Making an item from the library's listings.

use std::sync::Arc;

use super::{DamageType, Equipment, Item, ItemClass, Listed, MagicItem, Sort};
use crate::names::Name;

/// The built-in equipment of that name.
pub(crate) fn ordinary(name: &str) -> Option<&'static Item> {
    Equipment::built_in().iter().map(|row| &row.item).find(|item| item.name.is(name))
}

/// A single one, with whatever is random about it still to be settled.
pub(crate) fn enchanted(magic: Arc<MagicItem>, base: Option<&Item>) -> Item {
    let weight = match magic.class {
        ItemClass::Potion | ItemClass::Wand => 10,
        ItemClass::Rod => 20,
        ItemClass::Staff => 40,
        ItemClass::Scroll | ItemClass::Map => 1,
        _ => 0,
    };
    let sort = if magic.class == ItemClass::Armour { Sort::Armour } else { Sort::Wonder };
    let mut item = base.cloned().unwrap_or(Item { sort, weight, ..Item::named(Name::default()) });
    if matches!(item.sort, Sort::Armour | Sort::Shield) {
        item.weight /= 2;
    }
    if magic.class == ItemClass::Staff {
        item.sort = Sort::Wonder;
    }
    if item.weapon.is_some() || item.sort == Sort::Ammunition {
        item.damage_types.extend(magic.damage_types.iter().chain([&DamageType::Magic]));
    }
    // The library lists ammunition with how much is found.
    let name = magic
        .name
        .split_once(" (")
        .filter(|_| magic.found.is_some())
        .map_or(magic.name.clone(), |(name, _)| name.into());
    Item { name, magic: Some(magic), ..item }
}

/// Ordinary equipment with a plain bonus, such as `Battle axe +1`.
pub(crate) fn with_bonus(base: &Item, bonus: i8) -> Item {
    let class = if matches!(base.sort, Sort::Armour | Sort::Shield) {
        ItemClass::Armour
    } else {
        ItemClass::Weapon
    };
    let name = format!("{} {bonus:+}", base.name).into();
    enchanted(
        Arc::new(MagicItem {
            name,
            class,
            base: Some(base.name.clone()),
            bonus,
            cursed: bonus < 0,
            ..MagicItem::default()
        }),
        Some(base),
    )
}
