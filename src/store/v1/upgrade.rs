//! The conversion from a frozen type to today's, and the macros that declare a type together with it.

use std::collections::BTreeMap;
use std::sync::Arc;

use smallvec::SmallVec;

use crate::campaign::State;
use crate::campaign::event::{Escape, Hazard, How, Roster, SpellChange};
use crate::campaign::state::{Killer, Lazy, Positions};
use crate::content::{
    Ability, Alignment, ArmourAllowed, Coin, Condition, DamageType, Duration, HitDice, ItemClass,
    Kind, Moment, Purse, Quality, Quantity, SaveKind, Saves, Skill, Sort, SpellList, Supply,
    Terrain,
};
use crate::dice::{Definition, Definitions, Roll};
use crate::names::Name;
use crate::rules::creature::{CreatureId, Departure};
use crate::rules::exploration::Task;
use crate::rules::health::Rest;
use crate::rules::initiative::Side;
use crate::rules::morale::{MoraleTrigger, OfferAnswer, Reaction};
use crate::rules::oracle::{Colour, Likelihood, Tension};
use crate::rules::throw::Throw;
use crate::rules::time::Time;
use crate::rules::treasure::Contents;
use crate::rules::{Critical, Flag, Ruleset, Setting};
use crate::tables::{Draw, Table};

pub(super) trait Upgrade<T> {
    /// `state` is the one that the value was written against, and gives the ids that go with its names.
    fn upgrade(self, state: &State) -> T;
}

/// Declares structs. The fields after `;` may be absent from a save, `old as new` is a field since renamed, and those
/// after `+` are today's alone, and start at their defaults.
macro_rules! frozen_structs {
    ($($(#[$meta:meta])* $name:ident => $($today:ident)::+ {
        $($(#[$field_meta:meta])* $field:ident: $type:ty),*
        $(; $($optional:ident $(as $renamed:ident)?: $optional_type:ty),*)?
    } $(+ $added:ident)*)*) => {$(
        #[derive(serde::Deserialize)]
        #[serde(deny_unknown_fields)]
        $(#[$meta])*
        pub(super) struct $name {
            $($(#[$field_meta])* $field: $type,)*
            $($(#[serde(default)] $optional: $optional_type,)*)?
        }

        impl Upgrade<$($today)::+> for $name {
            fn upgrade(self, state: &crate::campaign::State) -> $($today)::+ {
                $($(let $optional = self.$optional.upgrade(state);)*)?
                $($today)::+ {
                    $($field: self.$field.upgrade(state),)*
                    $($($($renamed:)? $optional,)*)?
                    $($added: Default::default(),)*
                }
            }
        }
    )*};
}

/// Declares enums, in the same way. A tuple variant names its values, for the conversion's sake.
macro_rules! frozen_enums {
    ($($(#[$meta:meta])* $name:ident => $today:ty {$(
        $(#[$variant_meta:meta])* $variant:ident
        $(($($value:ident: $value_type:ty),*))?
        $({
            $($(#[$field_meta:meta])* $field:ident: $type:ty),*
            $(; $($optional:ident: $optional_type:ty),*)?
        } $(+ $added:ident)*)?
    ),* $(,)?})*) => {$(
        #[derive(serde::Deserialize)]
        #[serde(deny_unknown_fields)]
        $(#[$meta])*
        pub(super) enum $name {$(
            $(#[$variant_meta])* $variant
            $(($($value_type),*))?
            $({
                $($(#[$field_meta])* $field: $type,)*
                $($(#[serde(default)] $optional: $optional_type,)*)?
            })?,
        )*}

        impl Upgrade<$today> for $name {
            fn upgrade(self, state: &crate::campaign::State) -> $today {
                type Today = $today;
                match self {$(
                    Self::$variant $(($($value),*))? $({ $($field,)* $($($optional,)*)? })? => Today::$variant
                        $(($($value.upgrade(state)),*))?
                        $({
                            $($field: $field.upgrade(state),)*
                            $($($optional: $optional.upgrade(state),)*)?
                            $($added: Default::default(),)*
                        })?,
                )*}
            }
        }
    )*};
}

macro_rules! unchanged {
    ($($type:ty)*) => {$(
        impl Upgrade<$type> for $type {
            fn upgrade(self, _: &State) -> Self { self }
        }
    )*};
}

unchanged!(bool char i8 i32 i64 u8 u16 u32 u64 usize String Name [u16; 3] [Throw; 3]);
// These are stored as the words, numbers and dice that users type, which do not change with their names in the code.
unchanged!(Ability Alignment OfferAnswer ArmourAllowed Coin Colour Condition Contents DamageType Departure Duration Escape);
unchanged!(Hazard HitDice How ItemClass Kind Likelihood Moment MoraleTrigger Positions Purse Quality Quantity Reaction);
unchanged!(Rest Roster SaveKind Saves Side Skill Sort SpellChange SpellList Supply Task Tension Terrain Throw Time);
// These are public, and their stored forms are promised to other programs too.
unchanged!(Critical Definition Definitions Draw Flag Roll Ruleset Setting Table);

/// Format 1 referred to creatures by name. A name that nobody bears gives an id that nobody has.
impl Upgrade<CreatureId> for Name {
    fn upgrade(self, state: &State) -> CreatureId {
        let mut everyone = state.creatures().chain(state.retired.iter().rev());
        everyone
            .find(|creature| creature.name == self)
            .map(|creature| creature.id)
            .unwrap_or_default()
    }
}

impl<Who> Upgrade<Killer<Who>> for Name
where
    Name: Upgrade<Who>,
{
    fn upgrade(self, state: &State) -> Killer<Who> {
        match &*self {
            "a trap" => Killer::Trap,
            "a fall" => Killer::Fall,
            "poison" => Killer::Poison,
            "hunger and thirst" => Killer::Deprivation,
            _ => Killer::Creature(Upgrade::<Who>::upgrade(self, state)),
        }
    }
}

impl<T: Upgrade<U>, U> Upgrade<Option<U>> for Option<T> {
    fn upgrade(self, state: &State) -> Option<U> {
        self.map(|value| value.upgrade(state))
    }
}

impl<T: Upgrade<U>, U> Upgrade<Vec<U>> for Vec<T> {
    fn upgrade(self, state: &State) -> Vec<U> {
        self.into_iter().map(|value| value.upgrade(state)).collect()
    }
}

impl<T: Upgrade<U>, U, const N: usize> Upgrade<SmallVec<[U; N]>> for Vec<T> {
    fn upgrade(self, state: &State) -> SmallVec<[U; N]> {
        self.into_iter().map(|value| value.upgrade(state)).collect()
    }
}

impl<K: Ord, T: Upgrade<U>, U> Upgrade<BTreeMap<K, U>> for BTreeMap<K, T> {
    fn upgrade(self, state: &State) -> BTreeMap<K, U> {
        self.into_iter().map(|(key, value)| (key, value.upgrade(state))).collect()
    }
}

impl<T: Upgrade<U>, U> Upgrade<Box<U>> for Box<T> {
    fn upgrade(self, state: &State) -> Box<U> {
        Box::new((*self).upgrade(state))
    }
}

impl<T: Upgrade<U>, U> Upgrade<Arc<U>> for Box<T> {
    fn upgrade(self, state: &State) -> Arc<U> {
        Arc::new((*self).upgrade(state))
    }
}

impl<T: Upgrade<U>, U> Upgrade<Lazy<U>> for Box<T> {
    fn upgrade(self, state: &State) -> Lazy<U> {
        (*self).upgrade(state).into()
    }
}

impl<A: Upgrade<X>, B: Upgrade<Y>, X, Y> Upgrade<(X, Y)> for (A, B) {
    fn upgrade(self, state: &State) -> (X, Y) {
        (self.0.upgrade(state), self.1.upgrade(state))
    }
}

unchanged!((u8, i8, Saves));
