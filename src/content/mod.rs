//! The library: catalogues embedded from `assets/`, each parsed on first use, and users' packs.

mod abilities;
pub(crate) mod adventure;
pub(crate) mod calendar;
mod class;
mod coins;
mod coverage;
mod digest;
mod embedded;
mod enchantment;
mod encounters;
mod feature;
pub(crate) mod follower;
mod formula;
mod grid;
mod hit_dice;
mod item;
mod library;
mod magic;
mod magic_item;
pub(crate) mod markdown;
mod monster;
mod monster_figures;
mod outcome;
mod pack;
mod quantity;
mod race;
mod riders;
mod spell;
mod status;
pub(crate) mod structure;

#[cfg(test)]
mod tests;
pub(crate) mod training;
mod traits;
mod treasure;

pub(crate) use abilities::{Ability, AbilityBand, SaveKind, Saves, Scores};
pub(crate) use class::{ArmourAllowed, Class, OwnSkill, Skill, SpellList, Talent, WeaponsAllowed};
pub(crate) use coins::{Coin, Purse};
pub(crate) use coverage::{Coverage, Resolves};
pub(crate) use digest::{Digest, KeptDigest};
pub(crate) use embedded::{
    ABILITY_BANDS, CLASSES, ENCOUNTERS, FIFTH, KNAVE_EQUIPMENT, KNAVE_PROCEDURES, LANGUAGES,
    TREASURES, ron_options,
};
pub(crate) use enchantment::{enchanted, ordinary, with_bonus};
pub(crate) use encounters::{Band, Meeting, Terrain};
pub(crate) use feature::{Feature, Limit, Test, Trigger};
pub(crate) use formula::{Formula, Values, fill_in, variable_name};
pub(crate) use grid::{Direction, FEET_PER_SQUARE, Hex, Square};
pub(crate) use hit_dice::HitDice;
pub(crate) use item::{Equipment, Item, Quality, Sort, Supply, Weapon};
pub(crate) use library::{Library, Listed, Listing, Procedure};
pub(crate) use magic::{Magic, Reach};
pub(crate) use magic_item::{ItemClass, MagicItem};
pub(crate) use monster::{Blow, Defence, Delivery, Edition, Moment, Monster, Share, Special};
pub(crate) use monster_figures::ascending;
pub(crate) use outcome::{Gear, Outcome, Sought, SpellAttack, Summoned, Whom};
pub(crate) use pack::{Pack, feature_flaws};
pub(crate) use quantity::{Duration, Quantity, Unit};
pub(crate) use race::Race;
pub(crate) use spell::{Reversed, Spell};
pub(crate) use status::{Bond, Status};
pub(crate) use traits::{Alignment, Condition, DamageType, Deed, Kind, Modifier, Rolls};
pub(crate) use treasure::{Faces, Find, MagicTable, SwordRow, TreasureLine};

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
