//! A magic item as the library lists it.

use serde::{Deserialize, Serialize};

use super::{DamageType, Feature, Kind, Magic, Modifier, Quantity, SpellList, is_default};
use crate::names::{Name, keywords};

keywords! {
    #[derive(Default)]
    pub(crate) enum ItemClass {
        Armour = "armour" | "armor",
        #[default]
        Misc = "misc",
        Potion = "potion",
        Ring = "ring",
        Rod = "rod",
        Staff = "staff",
        Wand = "wand",
        Scroll = "scroll",
        Map = "map",
        Sword = "sword",
        Weapon = "weapon",
        /// In a game that is data, it is cast as the game says.
        Spell = "spell",
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct MagicItem {
    pub name: Name,
    pub class: ItemClass,
    pub about: String,
    /// The ordinary equipment that it is made from. A suit of armour has none, as it may be any.
    #[serde(default, skip_serializing_if = "is_default")]
    pub base: Option<Name>,
    /// To attack and damage for a weapon or ammunition, to AC for armour or a shield.
    #[serde(default, skip_serializing_if = "is_default")]
    pub bonus: i8,
    /// The whole bonus against creatures of a kind.
    #[serde(default, skip_serializing_if = "is_default")]
    pub versus: Vec<(Kind, i8)>,
    /// What its hits are made of, besides magic.
    #[serde(default, rename = "harms", skip_serializing_if = "is_default")]
    pub damage_types: Vec<DamageType>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub cursed: bool,
    /// The descending AC that its curse forces on the wearer.
    #[serde(default, skip_serializing_if = "is_default")]
    pub cursed_ac: Option<i8>,
    /// How many are found together.
    #[serde(default, skip_serializing_if = "is_default")]
    pub found: Option<Quantity>,
    /// Each use spends one. A potion or a scroll is spent whole.
    #[serde(default, skip_serializing_if = "is_default")]
    pub charges: Option<Quantity>,
    /// Only casters of this list can use it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub users: Option<SpellList>,
    /// How many spells are written on it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub spells: u8,
    /// What it gives while it is equipped.
    #[serde(default, skip_serializing_if = "is_default")]
    pub worn: Vec<Modifier>,
    /// What using it does.
    #[serde(default, skip_serializing_if = "is_default")]
    pub magic: Magic,
    /// They hold while it is equipped. Each that is set off spends a charge, if it has charges.
    #[serde(default, skip_serializing_if = "is_default")]
    pub features: Vec<Feature>,
    /// Its features hold even while it is only carried.
    #[serde(default, skip_serializing_if = "is_default")]
    pub carried: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub rarity: Name,
    #[serde(default, skip_serializing_if = "is_default")]
    pub attunement: bool,
}
