//! A user's pack: entries that add to the library or replace its own.

use std::sync::Arc;

use serde::Deserialize;
use serde_json::Value;

use super::follower::FollowerKind;
use super::structure::Structure;
use super::{
    Class, Equipment, Feature, Listing, MagicItem, Monster, OwnSkill, Race, Spell, Status, Trigger,
};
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
    conditions: Vec<Arc<Status>>,
    races: Vec<Arc<Race>>,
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
        listings.extend(self.conditions.into_iter().map(Listing::Status));
        listings.extend(self.races.into_iter().map(Listing::Race));
        listings
    }
}

/// A save holds an entry some levels down, and must still be within what the RON reader takes.
const DEEPEST: usize = 40;

fn depth(value: &Value) -> usize {
    match value {
        Value::Array(items) => 1 + items.iter().map(depth).max().unwrap_or(0),
        Value::Object(fields) => 1 + fields.values().map(depth).max().unwrap_or(0),
        _ => 0,
    }
}

/// What is wrong with a feature that would otherwise do nothing, and say nothing.
pub(crate) fn feature_flaws(features: &[Feature]) -> Vec<(bool, &'static str)> {
    let any = |is_flawed: fn(&Feature) -> bool| features.iter().any(is_flawed);
    vec![
        (
            any(|it| it.on.is_none() && !it.does.is_empty()),
            "a feature with `does` needs `on`, to say when",
        ),
        (
            any(|it| it.on.is_some() && !(it.modifiers.is_empty() && it.opponent.is_empty())),
            "a feature with `on` takes no `modifiers`; put `Grant` in its `does`",
        ),
        (
            any(|it| it.on == Some(Trigger::Use) && it.name.is_empty()),
            "a feature with `on: use` needs a `name`",
        ),
    ]
}

fn skill_flaw(skills: &[OwnSkill]) -> (bool, &'static str) {
    let is_flawed = |skill: &OwnSkill| {
        skill.die < 2 || skill.chances.is_empty() || Name::fault(&skill.name).is_some()
    };
    (
        skills.iter().any(is_flawed),
        "a skill needs a plain `name`, a `die` of 2 or more, and `chances`",
    )
}

impl Listing {
    /// What makes an entry unplayable though it parsed.
    pub fn flaw(&self) -> Option<&'static str> {
        let flaws = match self {
            _ if self.name().trim().is_empty() => vec![(true, "its name is empty")],
            _ if serde_json::to_value(self).is_ok_and(|tree| depth(&tree) > DEEPEST) => {
                vec![(
                    true,
                    "its effects are nested too deeply; move some into a condition, and `Apply` that",
                )]
            }
            Self::Class(class) => {
                let mut flaws = feature_flaws(&class.features);
                flaws.extend([
                    (class.hit_die == 0, "`hit_die` must be 1 or more"),
                    (
                        class.xp.first() != Some(&0) || !class.xp.is_sorted_by(|a, b| a < b),
                        "`xp` must rise from 0",
                    ),
                    (
                        class.bands.first().is_none_or(|band| band.0 != 1),
                        "`bands` must begin at level 1",
                    ),
                    (
                        !class.spells.is_empty() && class.magic.is_none(),
                        "`spells` needs `magic`, to say how they are cast",
                    ),
                    skill_flaw(&class.own_skills),
                ]);
                flaws
            }
            Self::Race(race) => {
                [feature_flaws(&race.features), vec![skill_flaw(&race.own_skills)]].concat()
            }
            Self::Monster(monster) => {
                let mut flaws = feature_flaws(&monster.features);
                let is_impossible = monster.morale.is_some_and(|score| !(2..=12).contains(&score));
                flaws.push((is_impossible, "`morale` runs from 2 to 12"));
                flaws
            }
            Self::MagicItem(item) => feature_flaws(&item.features),
            Self::Status(status) => feature_flaws(&status.features),
            Self::Spell(spell) => {
                vec![(spell.level == 0 && spell.school.is_empty(), "`level` must be 1 or more")]
            }
            Self::Equipment(equipment) => vec![(equipment.lot == 0, "`lot` must be 1 or more")],
            Self::FollowerKind(kind) => {
                vec![(kind.most < kind.carries, "`most` must be at least `carries`")]
            }
            Self::Procedure(_) | Self::Structure(_) => Vec::new(),
        };
        flaws
            .into_iter()
            .find(|&(flawed, _)| flawed)
            .map(|(_, flaw)| flaw)
            .or(Name::fault(self.name()))
    }
}
