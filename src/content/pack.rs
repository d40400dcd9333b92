//! A user's pack: entries that add to the library or replace its own.

use std::sync::Arc;

use serde::Deserialize;

use super::follower::FollowerKind;
use super::structure::Structure;
use super::{Class, Equipment, Listing, MagicItem, Monster, Spell};
use crate::names::Name;

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Pack {
    monsters: Vec<Arc<Monster>>,
    spells: Vec<Arc<Spell>>,
    magic_items: Vec<Arc<MagicItem>>,
    equipment: Vec<Arc<Equipment>>,
    classes: Vec<Arc<Class>>,
    followers: Vec<Arc<FollowerKind>>,
    structures: Vec<Arc<Structure>>,
}

impl Pack {
    pub fn into_listings(self) -> Vec<Listing> {
        let mut listings: Vec<_> = self.monsters.into_iter().map(Listing::Monster).collect();
        listings.extend(self.spells.into_iter().map(Listing::Spell));
        listings.extend(self.magic_items.into_iter().map(Listing::MagicItem));
        listings.extend(self.equipment.into_iter().map(Listing::Equipment));
        listings.extend(self.classes.into_iter().map(Listing::Class));
        listings.extend(self.followers.into_iter().map(Listing::FollowerKind));
        listings.extend(self.structures.into_iter().map(Listing::Structure));
        listings
    }
}

impl Listing {
    /// What makes an entry unplayable though it parsed.
    pub fn flaw(&self) -> Option<&'static str> {
        let flaws = match self {
            _ if self.name().trim().is_empty() => vec![(true, "its name is empty")],
            Self::Class(class) => vec![
                (class.hit_die == 0, "`hit_die` must be 1 or more"),
                (
                    class.xp.first() != Some(&0) || !class.xp.is_sorted_by(|a, b| a < b),
                    "`xp` must rise from 0",
                ),
                (
                    class.bands.first().is_none_or(|band| band.0 != 1),
                    "`bands` must begin at level 1",
                ),
            ],
            Self::Monster(monster) => vec![(
                monster.morale.is_some_and(|score| !(2..=12).contains(&score)),
                "`morale` runs from 2 to 12",
            )],
            Self::Spell(spell) => vec![(spell.level == 0, "`level` must be 1 or more")],
            Self::Equipment(equipment) => vec![(equipment.lot == 0, "`lot` must be 1 or more")],
            Self::FollowerKind(kind) => {
                vec![(kind.most < kind.carries, "`most` must be at least `carries`")]
            }
            Self::MagicItem(_) | Self::Procedure(_) | Self::Structure(_) => Vec::new(),
        };
        flaws
            .into_iter()
            .find(|&(flawed, _)| flawed)
            .map(|(_, flaw)| flaw)
            .or(Name::fault(self.name()))
    }
}
