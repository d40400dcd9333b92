//! The library: catalogues embedded from `assets/`, each parsed on first use, and users' packs.

mod abilities;
pub(crate) mod adventure;
pub(crate) mod calendar;
mod class;
mod coins;
mod embedded;
mod enchantment;
mod encounters;
pub(crate) mod follower;
mod grid;
mod hit_dice;
mod item;
mod library;
mod magic;
mod magic_item;
pub(crate) mod markdown;
mod monster;
mod monster_figures;
mod pack;
mod quantity;
mod spell;
pub(crate) mod structure;

#[cfg(test)]
mod tests;
mod traits;
mod treasure;

pub(crate) use abilities::{Ability, AbilityBand, SaveKind, Saves, Scores};
pub(crate) use class::{ArmourAllowed, Class, Skill, SpellList, Talent, WeaponsAllowed};
pub(crate) use coins::{Coin, Purse};
pub(crate) use embedded::{
    ABILITY_BANDS, CLASSES, ENCOUNTERS, KNAVE_EQUIPMENT, KNAVE_PROCEDURES, LANGUAGES, TREASURES,
    ron_options,
};
pub(crate) use enchantment::{enchanted, ordinary, with_bonus};
pub(crate) use encounters::{Band, Meeting, Terrain};
pub(crate) use grid::{Direction, FEET_PER_SQUARE, Hex, Square};
pub(crate) use hit_dice::HitDice;
pub(crate) use item::{Equipment, Item, Quality, Sort, Supply, Weapon};
pub(crate) use library::{Library, Listed, Listing, Procedure};
pub(crate) use magic::{Magic, Reach, SpellEffect};
pub(crate) use magic_item::{ItemClass, MagicItem};
pub(crate) use monster::{Blow, Defence, Delivery, Moment, Monster, Rider, Special};
pub(crate) use monster_figures::ascending;
pub(crate) use pack::Pack;
pub(crate) use quantity::{Duration, Quantity, Unit};
pub(crate) use spell::{Reversed, Spell};
pub(crate) use traits::{Alignment, Condition, DamageType, Kind, Modifier};
pub(crate) use treasure::{Faces, Find, MagicTable, Outcome, TreasureLine};

// For serde's `default` and `skip_serializing_if`, which keep saves short.

pub(crate) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

fn one<N: From<u8>>() -> N {
    1.into()
}

fn is_one<N: From<u8> + PartialEq>(number: &N) -> bool {
    *number == one()
}
