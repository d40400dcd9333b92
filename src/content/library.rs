//! Looking things up: the built-in catalogues, under whatever the user's packs and the campaign add.

use super::Edition;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::follower::FollowerKind;
use super::structure::Structure;
use super::{Class, Equipment, MagicItem, Monster, Race, Spell, Status, embedded};
use crate::names::Name;

/// A summary of a rule, one string to a paragraph or a row.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Procedure {
    pub name: Name,
    #[serde(default)]
    pub aliases: Vec<Name>,
    pub lines: Vec<String>,
}

/// A kind of thing that the library lists.
pub(crate) trait Listed: Sized + 'static {
    fn built_in() -> &'static [Arc<Self>];
    fn within(listing: &Listing) -> Option<&Arc<Self>>;
    fn name(&self) -> &Name;

    fn aliases(&self) -> &[Name] {
        &[]
    }

    /// Whether a pack's entry takes this one's place.
    fn yields_to(&self, other: &Self) -> bool;
}

macro_rules! listings {
    ($($kind:ident: $catalogue:ident by $($name:ident).+ $(and $also:ident)? $(or $aliases:ident)?),+ $(,)?) => {
        /// Any one entry of the library.
        #[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
        pub(crate) enum Listing {
            $($kind(Arc<$kind>)),+
        }

        impl Listing {
            pub fn name(&self) -> &Name {
                match self { $(Self::$kind(entry) => entry.name()),+ }
            }
        }

        impl Library {
            pub fn everything(&self) -> Vec<Listing> {
                [$(self.all().into_iter().map(Listing::$kind).collect::<Vec<_>>()),+].concat()
            }
        }

        $(impl Listed for $kind {
            fn built_in() -> &'static [Arc<Self>] {
                &embedded::$catalogue
            }

            fn within(listing: &Listing) -> Option<&Arc<Self>> {
                if let Listing::$kind(entry) = listing { Some(entry) } else { None }
            }

            fn name(&self) -> &Name {
                &self.$($name).+
            }

            $(fn aliases(&self) -> &[Name] { &self.$aliases })?

            fn yields_to(&self, other: &Self) -> bool {
                self.name().is(other.name()) $(&& self.$also == other.$also)?
            }
        })+
    };
}

listings! {
    Procedure: PROCEDURES by name,
    Monster: MONSTERS by name,
    Spell: SPELLS by name and list,
    MagicItem: MAGIC_ITEMS by name,
    Equipment: EQUIPMENT by item.name or aliases,
    Class: CLASSES by name,
    FollowerKind: FOLLOWERS by name or aliases,
    Structure: STRUCTURES by name or aliases,
    Status: CONDITIONS by name,
    Race: RACES by name,
}

impl Edition {
    /// The entries of this kind that come with the program.
    pub fn entries<T: Listed>(self) -> Vec<&'static Arc<T>> {
        match self {
            Self::OldSchool => T::built_in().iter().collect(),
            Self::Modern => embedded::FIFTH.iter().filter_map(T::within).collect(),
        }
    }
}

impl Listing {
    /// That which it is written for. A condition suits both.
    pub fn edition(&self) -> Option<Edition> {
        let modern_if = |holds| Some(if holds { Edition::Modern } else { Edition::OldSchool });
        match self {
            Self::Monster(monster) => Some(monster.edition()),
            Self::Spell(spell) => modern_if(!spell.school.is_empty()),
            Self::MagicItem(item) => modern_if(!item.rarity.is_empty()),
            Self::Equipment(row) => Some(row.edition),
            Self::Status(_) => None,
            _ => Some(Edition::OldSchool),
        }
    }
}

/// The library as one command sees it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Library {
    /// What the campaign's game lists differently from B/X.
    game: &'static [Listing],
    /// The game has nothing of the built-in library.
    stands_alone: bool,
    packs: Arc<[Listing]>,
    own: Arc<Vec<Listing>>,
    /// What the command has taken from the packs. The journal keeps it, so that a replay needs no pack.
    pub borrowed: Vec<Listing>,
}

impl Library {
    /// The campaign's `own` entries outrank the packs, and later entries earlier ones.
    pub fn new(game: &'static [Listing], packs: Arc<[Listing]>, own: Arc<Vec<Listing>>) -> Self {
        Self { game, stands_alone: false, packs, own, borrowed: Vec::new() }
    }

    /// Where `alone`, without the built-in library.
    pub fn standing(self, alone: bool) -> Self {
        Self { stands_alone: alone, ..self }
    }

    fn built_in<T: Listed>(&self) -> &'static [Arc<T>] {
        if self.stands_alone { &[] } else { T::built_in() }
    }

    pub fn all<T: Listed>(&self) -> Vec<Arc<T>> {
        let listed = self.game.iter().filter_map(T::within);
        let (mut all, changes) = match self.stands_alone {
            true => (listed.cloned().collect(), &[][..]),
            false => (T::built_in().to_vec(), self.game),
        };
        for added in
            changes.iter().chain(self.packs.iter()).chain(self.own.iter()).filter_map(T::within)
        {
            match all.iter_mut().find(|entry| entry.yields_to(added)) {
                Some(entry) => *entry = added.clone(),
                None => all.push(added.clone()),
            }
        }
        // A game lists a thing once, though the built-in library has it under another name.
        for own in changes.iter().filter_map(T::within).filter(|own| !own.aliases().is_empty()) {
            let is_built_in =
                |entry: &T| T::built_in().iter().any(|known| known.name() == entry.name());
            all.retain(|entry| {
                entry.name() == own.name()
                    || !is_built_in(entry)
                    || own.aliases().iter().all(|alias| !alias.is(entry.name()))
            });
        }
        all
    }

    /// Notes that the command depends on `entry`.
    pub fn borrow<T: Listed>(&mut self, entry: Arc<T>) -> Arc<T> {
        let from_pack = self
            .packs
            .iter()
            .find(|listing| T::within(listing).is_some_and(|own| Arc::ptr_eq(own, &entry)));
        self.borrowed.extend(from_pack.filter(|listing| !self.borrowed.contains(listing)).cloned());
        entry
    }

    pub fn find<T: Listed>(&mut self, wanted: impl Fn(&T) -> bool) -> Option<Arc<T>> {
        let found = self.all().into_iter().find(|entry| wanted(entry))?;
        Some(self.borrow(found))
    }

    /// Like [`Self::find`], but quick, for a test that whatever replaces an entry also passes.
    pub fn topmost<T: Listed>(&mut self, wanted: impl Fn(&T) -> bool) -> Option<Arc<T>> {
        let added = self.game.iter().chain(self.packs.iter()).chain(self.own.iter());
        let mut all = added.rev().filter_map(T::within).chain(self.built_in());
        let found = all.find(|entry| wanted(entry))?.clone();
        Some(self.borrow(found))
    }

    pub fn named<T: Listed>(&mut self, name: &str) -> Option<Arc<T>> {
        self.find(|entry: &T| entry.name().is(name))
            .or_else(|| self.find(|entry: &T| entry.aliases().iter().any(|alias| alias.is(name))))
    }
}
