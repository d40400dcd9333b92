//! The files of `assets/`, compiled in.

use std::sync::{Arc, LazyLock};

use ron::extensions::Extensions;
use serde::de::DeserializeOwned;

use super::abilities::AbilityBand;
use super::encounters::Encounters;
use super::follower::FollowerKind;
use super::structure::Structure;
use super::treasure::Treasures;
use super::{Class, Equipment, MagicItem, Monster, Procedure, Spell, Status};
use super::{Edition, Listing};
use crate::names::Name;

/// The RON dialect of every file that hireling reads or writes.
pub(crate) fn ron_options() -> ron::Options {
    ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME)
}

/// No input reaches this panic: the text is compiled in, and the tests read every asset.
fn parse<T: DeserializeOwned>(file: &str, text: &str) -> T {
    ron_options().from_str(text).unwrap_or_else(|error| panic!("assets/{file}:{error}"))
}

macro_rules! asset {
    ($file:literal) => {
        LazyLock::new(|| parse($file, include_str!(concat!("../../assets/", $file))))
    };
}

pub(crate) static CLASSES: LazyLock<Vec<Arc<Class>>> = asset!("classes.ron");
pub(crate) static ABILITY_BANDS: LazyLock<Vec<AbilityBand>> = asset!("abilities.ron");
pub(super) static EQUIPMENT: LazyLock<Vec<Arc<Equipment>>> = asset!("equipment.ron");
pub(super) static FOLLOWERS: LazyLock<Vec<Arc<FollowerKind>>> = asset!("followers.ron");
pub(super) static STRUCTURES: LazyLock<Vec<Arc<Structure>>> = asset!("structures.ron");
pub(super) static MONSTERS: LazyLock<Vec<Arc<Monster>>> = asset!("monsters.ron");
pub(super) static SPELLS: LazyLock<Vec<Arc<Spell>>> = asset!("spells.ron");
pub(super) static MAGIC_ITEMS: LazyLock<Vec<Arc<MagicItem>>> = asset!("magic-items.ron");
pub(super) static CONDITIONS: LazyLock<Vec<Arc<Status>>> = asset!("conditions.ron");
/// B/X has its peoples as classes.
pub(super) static RACES: [Arc<super::Race>; 0] = [];
pub(super) static PROCEDURES: LazyLock<Vec<Arc<Procedure>>> = asset!("procedures.ron");
pub(crate) static LANGUAGES: LazyLock<Vec<Name>> = asset!("languages.ron");
pub(crate) static ENCOUNTERS: LazyLock<Encounters> = asset!("encounters.ron");
pub(crate) static TREASURES: LazyLock<Treasures> = asset!("treasure.ron");
pub(crate) static KNAVE_EQUIPMENT: LazyLock<Vec<Arc<Equipment>>> = asset!("knave-equipment.ron");
pub(crate) static KNAVE_PROCEDURES: LazyLock<Vec<Arc<Procedure>>> = asset!("knave-procedures.ron");

/// The whole library of 5e's SRD.
pub(crate) static FIFTH: LazyLock<Vec<Listing>> = LazyLock::new(|| {
    fn listed<T>(entries: LazyLock<Vec<Arc<T>>>, listing: fn(Arc<T>) -> Listing) -> Vec<Listing> {
        entries.iter().cloned().map(listing).collect()
    }
    [
        listed(asset!("fifth/monsters.ron"), Listing::Monster),
        listed(asset!("fifth/spells.ron"), Listing::Spell),
        listed(asset!("fifth/magic-items.ron"), Listing::MagicItem),
        listed(asset!("fifth/equipment.ron"), |row| {
            Listing::Equipment(
                Equipment { edition: Edition::Modern, ..Arc::unwrap_or_clone(row) }.into(),
            )
        }),
        listed(asset!("fifth/procedures.ron"), Listing::Procedure),
        listed(asset!("fifth/conditions.ron"), Listing::Status),
    ]
    .concat()
});
