//! The library: catalogues embedded from `assets/`, each parsed on first use.

mod abilities;
mod class;
mod coins;
mod embedded;

pub(crate) use abilities::{Ability, SaveKind, Saves, Scores};
pub(crate) use class::{ArmourAllowed, Class, Skill, SpellList, Talent, WeaponsAllowed};
pub(crate) use coins::{Coin, Purse};
pub(crate) use embedded::{CLASSES, ron_options};

/// For `skip_serializing_if`, which keeps saves short.
pub(crate) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
