//! Things that are carried. Each holds its own figures, so that a save needs no library.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Coin, DamageType, ItemClass, MagicItem, Quantity, is_default, is_one, one};
use crate::names::{Keyword, Name, keywords};

/// A stack of identical things.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Item {
    pub name: Name,
    #[serde(default = "one", skip_serializing_if = "is_one")]
    pub count: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub sort: Sort,
    /// Of each, in coins.
    #[serde(default, skip_serializing_if = "is_default")]
    pub weight: u32,
    /// In Knave, where it is not 1.
    #[serde(default, skip_serializing_if = "is_default")]
    pub slots: Option<u8>,
    /// In Knave, how much wear it has left in it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub quality: Option<u8>,
    /// For a Knave spell book, the day on which it was last read.
    #[serde(default, skip_serializing_if = "is_default")]
    pub read_on: u64,
    /// What each is worth as treasure, in copper.
    #[serde(default, skip_serializing_if = "is_default")]
    pub value: u64,
    #[serde(default, skip_serializing_if = "is_default")]
    pub coin: Option<Coin>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub weapon: Option<Weapon>,
    /// What its hits are made of.
    #[serde(default, rename = "harms", skip_serializing_if = "is_default")]
    pub damage_types: Vec<DamageType>,
    /// The armour class that a suit gives.
    #[serde(default, skip_serializing_if = "is_default")]
    pub ac: Option<i8>,
    /// In 5e, the most of DEX that a suit lets count.
    #[serde(default, skip_serializing_if = "is_default")]
    pub most_dex: Option<i8>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub supply: Option<Supply>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub magic: Option<Arc<MagicItem>>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub charges: Option<u32>,
    /// Those written on a scroll.
    #[serde(default, skip_serializing_if = "is_default")]
    pub spells: Vec<Name>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub note: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub equipped: bool,
    /// The players know only what it looks like.
    #[serde(default, skip_serializing_if = "is_default")]
    pub unidentified: bool,
}

keywords! {
    #[derive(Default)]
    pub(crate) enum Sort {
        /// Whatever a referee made up.
        #[default]
        Other = "other",
        Weapon = "weapon",
        Armour = "armour",
        Shield = "shield",
        Helmet = "helmet",
        Ammunition = "ammunition",
        Gear = "gear",
        Mount = "mount",
        Coins = "coins",
        Gem = "gem",
        Jewellery = "jewellery",
        /// A magic item that is no weapon or armour.
        Wonder = "wonder",
    }
}

keywords! {
    /// What the rules look for among someone's things.
    pub(crate) enum Supply {
        Torch = "torch",
        Lantern = "lantern",
        Oil = "oil",
        Tinder = "tinder",
        Rations = "rations",
        IronRations = "iron_rations",
        Waterskin = "waterskin",
        Tools = "tools",
        SpellBook = "spell_book",
        Arrows = "arrows",
        Bolts = "bolts",
        Stones = "stones",
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Weapon {
    pub damage: Quantity,
    #[serde(default, skip_serializing_if = "is_default")]
    pub qualities: Vec<Quality>,
    /// The ends of short, medium and long range, for a missile weapon.
    #[serde(default, skip_serializing_if = "is_default")]
    pub ranges: Option<[u16; 3]>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub shoots: Option<Supply>,
    /// Its dice where no shield is carried with it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub in_two_hands: Option<Quantity>,
}

keywords! {
    pub(crate) enum Quality {
        Melee = "melee",
        Blunt = "blunt",
        Finesse = "finesse",
        Brace = "brace",
        Charge = "charge",
        Reload = "reload",
        Slow = "slow",
        Splash = "splash",
        TwoHanded = "two_handed",
    }
}

/// A row of the price list.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Equipment {
    pub item: Item,
    /// With `cp`, the price of one lot.
    #[serde(default, skip_serializing_if = "is_default")]
    pub gp: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub cp: u32,
    #[serde(default = "one", skip_serializing_if = "is_one")]
    pub lot: u32,
    /// Its name in the books, where that is longer.
    #[serde(default, skip_serializing_if = "is_default")]
    pub listed: Option<Name>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub aliases: Vec<Name>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub about: String,
    /// In 5e, weights are in tenths of a pound, and AC ascends.
    #[serde(default, skip_serializing_if = "is_default")]
    pub edition: super::Edition,
}

impl Equipment {
    /// Of one lot, in copper.
    pub fn price(&self) -> u64 {
        u64::from(self.gp) * 100 + u64::from(self.cp)
    }
}

impl Item {
    pub fn named(name: Name) -> Self {
        Self { name, count: 1, ..Self::default() }
    }

    pub fn coins(count: u32, coin: Coin) -> Self {
        let name = coin.to_string().into();
        Self {
            count,
            sort: Sort::Coins,
            weight: 1,
            value: coin.in_copper(),
            coin: Some(coin),
            ..Self::named(name)
        }
    }

    pub fn counted(&self, count: u32) -> Self {
        Self { count, ..self.clone() }
    }

    /// Whether the two belong in one stack.
    pub fn is_like(&self, other: &Self) -> bool {
        self.name == other.name
            && Self { count: other.count, equipped: other.equipped, ..self.clone() } == *other
    }

    #[inline]
    pub fn is(&self, quality: Quality) -> bool {
        self.weapon.as_ref().is_some_and(|weapon| weapon.qualities.contains(&quality))
    }

    #[inline]
    pub fn bonus(&self) -> i32 {
        self.magic.as_ref().map_or(0, |magic| magic.bonus.into())
    }

    /// With no bonus left it is an ordinary thing.
    pub fn wear_down_to(&mut self, bonus: i8) {
        let old = format!("{:+}", self.bonus());
        if bonus > 0 {
            self.name = self.name.replacen(&old, &format!("{bonus:+}"), 1).into();
            self.magic.iter_mut().for_each(|magic| Arc::make_mut(magic).bonus = bonus);
            return;
        }
        self.name = self.name.split(&old).next().unwrap_or_default().trim().into();
        self.magic = None;
        self.charges = None;
        self.unidentified = false;
        self.damage_types.retain(|&damage_type| damage_type == DamageType::Silver);
    }

    /// What a monster can be given: an ordinary weapon, or ammunition.
    pub fn is_plain_arms(&self) -> bool {
        self.magic.is_none() && matches!(self.sort, Sort::Weapon | Sort::Ammunition)
    }

    /// A weapon with an edge or a point.
    pub fn is_edged(&self) -> bool {
        self.is(Quality::Melee) && !self.is(Quality::Blunt)
    }

    /// Of a weapon for melee, a suit or a shield.
    pub fn is_metal(&self) -> bool {
        match self.sort {
            Sort::Armour => !self.is_light_armour(),
            Sort::Shield | Sort::Helmet => true,
            Sort::Weapon => {
                self.is(Quality::Melee)
                    && !["club", "staff"].iter().any(|wood| self.base_name().is(wood))
            }
            _ => false,
        }
    }

    /// Leather, or anything that protects no better.
    pub fn is_light_armour(&self) -> bool {
        self.ac.is_none_or(|ac| ac >= 7)
    }

    pub fn is_cursed(&self) -> bool {
        self.magic.as_ref().is_some_and(|magic| magic.cursed)
    }

    /// The ordinary equipment that it is, or is made from.
    pub fn base_name(&self) -> &Name {
        self.magic.as_ref().and_then(|magic| magic.base.as_ref()).unwrap_or(&self.name)
    }

    /// An unidentified item as the ordinary thing that it seems to be; any other as it is.
    pub fn as_it_looks(&self) -> Self {
        if !self.unidentified {
            return self.clone();
        }
        let name = match self.magic.as_deref() {
            Some(MagicItem { base: Some(base), .. }) => base.clone(),
            Some(MagicItem { class: ItemClass::Misc, .. }) | None => "Curious thing".into(),
            Some(MagicItem { class: ItemClass::Map, .. }) => "Scroll".into(),
            Some(MagicItem { class, .. }) => {
                format!("{}{}", class.word()[..1].to_uppercase(), &class.word()[1..]).into()
            }
        };
        let Self { count, sort, weight, slots, ac, most_dex, equipped, .. } = *self;
        Self {
            count,
            sort,
            weight,
            slots,
            ac,
            most_dex,
            equipped,
            weapon: self.weapon.clone(),
            unidentified: true,
            ..Self::named(name)
        }
    }

    /// Whether one use is the end of it.
    pub fn is_consumable(&self) -> bool {
        self.magic
            .as_ref()
            .is_some_and(|magic| matches!(magic.class, ItemClass::Potion | ItemClass::Scroll))
    }

    /// Of the whole stack, in copper.
    pub fn worth(&self) -> u64 {
        self.value.saturating_mul(self.count.into())
    }
}
