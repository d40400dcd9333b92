//! What a character has that a monster has not.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::content::training::Training;
use crate::content::{
    Alignment, Class, Item, KeptDigest, OwnSkill, Purse, Quality, Race, Scores, Sort, Supply,
    Talent, is_default,
};
use crate::names::Name;
use crate::rules::creature::CreatureId;
use crate::rules::follower::Follower;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Sheet {
    pub level: u8,
    pub xp: u32,
    pub scores: Scores,
    #[serde(default, skip_serializing_if = "is_default")]
    pub alignment: Option<Alignment>,
    /// Beyond those of the class.
    #[serde(default, skip_serializing_if = "is_default")]
    pub languages: Vec<Name>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub notes: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub retainer: Option<Retainer>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub follower: Option<Follower>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub stubs: Vec<Stub>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub coins: Purse,
    #[serde(default, skip_serializing_if = "is_default")]
    pub items: Vec<Item>,
    /// Whether the referee calls the treasure carried significant.
    #[serde(default, skip_serializing_if = "is_default")]
    pub laden: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub spells: Spells,
    #[serde(default, skip_serializing_if = "is_default")]
    pub deprivation: Deprivation,
    /// Levels gained in Knave whose bonuses are yet to be raised.
    #[serde(default, skip_serializing_if = "is_default")]
    pub raises: u8,
    /// Whether a knave has had their one swap.
    #[serde(default, skip_serializing_if = "is_default")]
    pub swapped: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub setting_out: SettingOut,
    #[serde(default, skip_serializing_if = "is_default")]
    pub class: Option<Arc<Class>>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub race: Option<Arc<Race>>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub training: Training,
    #[serde(skip)]
    pub digest: KeptDigest,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Retainer {
    #[serde(skip_serializing_if = "is_default")]
    pub employer: Option<CreatureId>,
    pub loyalty: u8,
    /// Gold pieces a day.
    pub wage: u32,
    /// The first day not yet paid for.
    pub unpaid_from: u64,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Spells {
    #[serde(skip_serializing_if = "is_default")]
    pub book: Vec<SpellCopy>,
    /// Oldest first.
    #[serde(skip_serializing_if = "is_default")]
    pub memorised: Vec<SpellCopy>,
    /// Those cast or lost since they were memorised.
    #[serde(skip_serializing_if = "is_default")]
    pub spent: Vec<SpellCopy>,
    /// Whether a night's sleep must come before any more is memorised.
    #[serde(skip_serializing_if = "is_default")]
    pub needs_sleep: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct SpellCopy {
    pub spell: Name,
    pub level: u8,
    /// The name of its reversed form, if it is held that way round.
    #[serde(default, skip_serializing_if = "is_default")]
    pub reversed: Option<Name>,
}

impl SpellCopy {
    pub fn name(&self) -> &Name {
        self.reversed.as_ref().unwrap_or(&self.spell)
    }
}

/// What is left of a doused light.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Stub {
    pub name: Name,
    pub rounds: u64,
}

/// Days in a row without food, and without water.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Deprivation {
    pub food: u16,
    pub water: u16,
}

/// What a character left town with: the purse that a split leaves them, and the supplies that restocking buys back.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct SettingOut {
    /// In copper.
    pub treasure: u64,
    #[serde(skip_serializing_if = "is_default")]
    pub supplies: Vec<(Name, u32)>,
}

impl SettingOut {
    pub fn of(sheet: &Sheet) -> Self {
        let supplies =
            sheet.items.iter().filter(|item| item.supply.is_some() && item.magic.is_none());
        Self {
            treasure: sheet.treasure(),
            supplies: supplies.map(|item| (item.name.clone(), item.count)).collect(),
        }
    }
}

impl Deprivation {
    pub fn days(self) -> u16 {
        self.food.max(self.water)
    }
}

impl Sheet {
    #[inline]
    pub fn talents(&self) -> impl Iterator<Item = Talent> {
        let mut learnt = self.class.as_ref().map_or(&[][..], |class| &class.talents).iter();
        let mut born = self.race.as_ref().map_or(&[][..], |race| &race.talents).iter();
        std::iter::from_fn(move || learnt.next().or_else(|| born.next()).copied())
    }

    #[inline]
    pub fn talents_in_sum(&self, amount: impl Fn(Talent) -> i8) -> i32 {
        self.talents().fold(0, |sum, talent| sum + i32::from(amount(talent)))
    }

    /// Those that they have at their level, each with its chance.
    pub fn own_skills(&self) -> impl Iterator<Item = (&OwnSkill, u8)> {
        let born = self.race.iter().flat_map(|race| &race.own_skills);
        let all = self.class.iter().flat_map(|class| &class.own_skills).chain(born);
        all.filter_map(|skill| Some((skill, skill.chance(self.level)?)))
    }

    /// That which their race allows in their class.
    pub fn highest_level(&self) -> u8 {
        let both = self.race.as_ref().zip(self.class.as_ref());
        both.map_or(u8::MAX, |(race, class)| race.highest_level(&class.name))
    }

    #[inline]
    pub fn has(&self, talent: Talent) -> bool {
        self.talents().any(|own| own == talent)
    }

    #[inline]
    pub fn equipped(&self, sort: Sort) -> Option<&Item> {
        self.items.iter().find(|item| item.equipped && item.sort == sort)
    }

    #[inline]
    pub fn wielded(&self) -> Option<&Item> {
        self.items.iter().find(|item| item.equipped && item.weapon.is_some())
    }

    /// A two-handed weapon leaves no arm for it.
    #[inline]
    pub fn shield(&self) -> Option<&Item> {
        self.equipped(Sort::Shield)
            .filter(|_| !self.wielded().is_some_and(|weapon| weapon.is(Quality::TwoHanded)))
    }

    /// The plainest first, so that nothing precious is used up unasked.
    pub fn supply(&self, supply: Supply) -> Option<&Item> {
        let stacks = self.items.iter().filter(|item| item.supply == Some(supply));
        stacks.min_by_key(|item| (!item.equipped, item.magic.is_some(), item.damage_types.len()))
    }

    /// Items, then coins.
    pub fn belongings(&self) -> impl Iterator<Item = Item> {
        self.items
            .iter()
            .cloned()
            .chain(self.coins.held().map(|(coin, count)| Item::coins(count, coin)))
    }

    /// Coins, gems and jewellery, in copper.
    pub fn treasure(&self) -> u64 {
        self.items.iter().map(Item::worth).fold(self.coins.in_copper(), u64::saturating_add)
    }
}
