//! A monster's stat block. Each one spawned carries a copy, so that a save needs no library.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::training::Block;
use super::{
    Alignment, Condition, DamageType, Duration, Feature, HitDice, Item, KeptDigest, Kind, Limit,
    Outcome, Quality, Quantity, SaveKind, Saves, SpellList, Test, Unit, is_default, is_one, one,
};
use crate::names::{Name, keywords};

/// THAC0, saves and XP may be left out; the Hit Dice then give them.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Monster {
    pub name: Name,
    #[serde(default, skip_serializing_if = "is_default")]
    pub about: String,
    /// Descending. Without one, every attack hits.
    #[serde(default, skip_serializing_if = "is_default")]
    pub ac: Option<i8>,
    pub hd: HitDice,
    /// Hit points that are never rolled.
    #[serde(default, skip_serializing_if = "is_default")]
    pub hp: Option<u16>,
    /// Each routine is what it can do in a round. The first is its usual one.
    #[serde(default, skip_serializing_if = "is_default")]
    pub attacks: Vec<Vec<Blow>>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub thac0: Option<i8>,
    /// Feet a turn, each with how it moves: "" for on foot.
    #[serde(default, skip_serializing_if = "is_default")]
    pub moves: Vec<(u16, Name)>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub saves: Option<Saves>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub morale: Option<u8>,
    /// Those that it may have; none means any.
    #[serde(default, skip_serializing_if = "is_default")]
    pub alignment: Vec<Alignment>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub xp: Option<u32>,
    /// Wandering in a dungeon, then in its lair or the wilderness.
    #[serde(default, skip_serializing_if = "is_default")]
    pub appearing: Option<(Quantity, Quantity)>,
    /// Treasure types, each as often as it is rolled.
    #[serde(default, skip_serializing_if = "is_default")]
    pub treasure: Vec<char>,
    /// Gold pieces in its lair besides those.
    #[serde(default, skip_serializing_if = "is_default")]
    pub extra_gp: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub kinds: Vec<Kind>,
    /// Its chance in 6 of surprising others, where that is not 2.
    #[serde(default, skip_serializing_if = "is_default")]
    pub surprises: Option<u8>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub defences: Vec<Defence>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub specials: Vec<Special>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub features: Vec<Feature>,
    /// Each as often as it can be cast.
    #[serde(default, skip_serializing_if = "is_default")]
    pub spells: Vec<Name>,
    /// The list of those spells, if it is not the arcane one.
    #[serde(default, skip_serializing_if = "is_default")]
    pub casts: Option<SpellList>,
    /// In a game that is data.
    #[serde(default, skip_serializing_if = "is_default")]
    pub stats: BTreeMap<Name, i32>,
    /// In 5e. Its AC then ascends, and its moves are feet a round.
    #[serde(default, skip_serializing_if = "is_default")]
    pub block: Option<Arc<Block>>,
    #[serde(skip)]
    pub digest: KeptDigest,
}

/// The two families of stat block. Neither's AC or attacks can be read as the other's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Edition {
    #[default]
    OldSchool,
    /// That of 5e.
    Modern,
}

impl Monster {
    pub fn edition(&self) -> Edition {
        if self.block.is_some() { Edition::Modern } else { Edition::OldSchool }
    }

    /// One Hit Die, unarmoured, with a d6 attack.
    pub fn bare(name: Name) -> Self {
        let attacks = vec![vec![Blow::plain("attack".into(), "1d6".parse().ok())]];
        Self {
            name,
            ac: Some(9),
            hd: HitDice { count: 1, ..HitDice::default() },
            attacks,
            ..Self::default()
        }
    }

    /// The same figures and powers, without the description and lore of the old name.
    pub fn lent_to(mut self, name: Name) -> Self {
        let rulings: Vec<_> = self.rulings().cloned().collect();
        self.specials.retain(|special| rulings.contains(special));
        Self { name, about: String::new(), ..self }
    }

    pub fn special(&self, name: &Name) -> Option<&Special> {
        self.specials.iter().find(|special| special.1 == *name)
    }
}

/// One kind of attack in a routine.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Blow {
    pub name: Name,
    #[serde(default = "one", skip_serializing_if = "is_one")]
    pub times: u8,
    #[serde(default, skip_serializing_if = "is_default")]
    pub damage: Option<Quantity>,
    /// More dice that every hit rolls, as in `2d8 + 1d6 heat`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub extra_damage: Option<Quantity>,
    #[serde(default, rename = "harms", skip_serializing_if = "is_default")]
    pub damage_types: Vec<DamageType>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub by: Delivery,
    /// What a hit does besides its damage.
    #[serde(default, deserialize_with = "super::riders::read", skip_serializing_if = "is_default")]
    pub riders: Vec<Outcome>,
    /// The ends of short, medium and long range, for a missile weapon. For breath, the last is how far it is thrown.
    #[serde(default, skip_serializing_if = "is_default")]
    pub ranges: Option<[u16; 3]>,
    /// An automatic blow falls on every enemy within so many feet. Up to 5 is the front rank.
    #[serde(default, skip_serializing_if = "is_default")]
    pub area: Option<u16>,
    /// For breath that is saved against as something else.
    #[serde(default, skip_serializing_if = "is_default")]
    pub save: Option<SaveKind>,
    /// It is refused unless these hold.
    #[serde(default, skip_serializing_if = "is_default")]
    pub when: Vec<Test>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub limit: Option<Limit>,
    /// So many of a group make it together, as one attack.
    #[serde(default, skip_serializing_if = "is_default")]
    pub takes: Option<u8>,
    /// Left to itself, the monster chooses this blow's routine so many times in so many.
    #[serde(default, skip_serializing_if = "is_default")]
    pub chance: Option<(u8, u8)>,
    /// The stat that its damage spills to, in place of the game's usual one.
    #[serde(default, skip_serializing_if = "is_default")]
    pub spills_to: Option<Name>,
    /// To hit, in 5e.
    #[serde(default, skip_serializing_if = "is_default")]
    pub bonus: Option<i8>,
    /// Once made, it comes back when a d6 at the start of its turn shows this or more.
    #[serde(default, skip_serializing_if = "is_default")]
    pub recharge: Option<u8>,
}

impl Blow {
    /// What recharges is spent for the fight, unless the die says otherwise.
    #[inline]
    pub fn limit(&self) -> Option<Limit> {
        let every = Duration { base: Quantity::Fixed(1), unit: Unit::Turns, per_level: 0 };
        self.limit.or(self.recharge.map(|_| Limit { times: 1, every, each: false }))
    }

    #[inline]
    pub fn is_breath(&self) -> bool {
        matches!(self.by, Delivery::Breath { .. })
    }

    /// All its dice, in the dice language: `2d8+1d6`.
    pub fn damage_text(&self) -> Option<String> {
        let damage = self.damage?;
        Some(self.extra_damage.map_or(damage.to_string(), |extra| format!("{damage}+{extra}")))
    }

    /// `rapier x2 +7 1d8+4 piercing`, as `attacks=` takes it.
    pub fn as_typed(&self) -> String {
        let mut words = vec![self.name.to_string()];
        words.extend((self.times > 1).then(|| format!("x{}", self.times)));
        words.extend(
            self.bonus.map(|bonus| format!("{bonus:+}")).into_iter().chain(self.damage_text()),
        );
        words.extend(self.damage_types.iter().map(ToString::to_string));
        for rider in &self.riders {
            if let Outcome::Harm { dice, harms, .. } = rider {
                words.push(dice.to_string());
                words.extend(harms.iter().map(ToString::to_string));
            }
        }
        words.extend(self.is_missile().then(|| "ranged".into()));
        words.join(" ")
    }

    pub fn plain(name: Name, damage: Option<Quantity>) -> Self {
        Self { name, times: 1, damage, ..Self::default() }
    }

    /// A weapon in a monster's hands: one blow for melee, one for shooting or throwing, or both.
    pub fn with_weapon(item: &Item) -> Vec<Self> {
        let Some(weapon) = &item.weapon else { return Vec::new() };
        let held = Self {
            damage_types: item.damage_types.clone(),
            ..Self::plain(item.name.to_lowercase().into(), Some(weapon.damage))
        };
        let is_melee = item.is(Quality::Melee) || weapon.ranges.is_none();
        let loosed = weapon.ranges.map(|ranges| Self {
            name: if is_melee { format!("thrown {}", held.name).into() } else { held.name.clone() },
            by: Delivery::Missile(ranges[2]),
            ranges: Some(ranges),
            ..held.clone()
        });
        is_melee.then_some(held).into_iter().chain(loosed).collect()
    }

    #[inline]
    pub fn is_missile(&self) -> bool {
        matches!(self.by, Delivery::Missile(_))
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Delivery {
    #[default]
    Melee,
    /// Thrown, spat or shot, up to this many feet.
    Missile(u16),
    /// A gaze, a song or a swarm: one target, and no attack roll.
    Automatic,
    /// A save against breath halves its damage. With neither dice nor riders, it deals the breather's present hit points.
    Breath {
        /// Its length or width in feet. Without one it has a single target.
        #[serde(default)]
        span: Option<u16>,
        /// Uses a day, if they are limited.
        #[serde(default)]
        daily: Option<u8>,
    },
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) enum Defence {
    OnlyHarmedBy(Vec<DamageType>),
    Immune(DamageType),
    /// No harm from its ordinary forms or from breath, and every save against its magical forms succeeds.
    Inured(DamageType),
    /// Half damage from attacks of these sorts that are not magic; with none listed, from everything.
    Halves(Vec<DamageType>),
    Unaffected(Vec<Condition>),
    /// So much of these sorts of damage, unless it is also of one of the last.
    Takes(Share, Vec<DamageType>, Vec<DamageType>),
    /// Conditions of the library, by name.
    ProofAgainst(Vec<Name>),
    Regenerates {
        each_round: u8,
        /// Rounds after it is first hurt.
        #[serde(default)]
        delay: u8,
        /// Damage of these sorts stays.
        #[serde(default)]
        except: Vec<DamageType>,
        /// Rounds until it gets up again after being killed.
        #[serde(default)]
        rises: Option<Quantity>,
    },
}

keywords! {
    pub(crate) enum Share {
        None = "none",
        Half = "half",
        Double = "double",
    }
}

/// When it matters, its name, and what it does.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Special(pub Moment, pub Name, pub String);

keywords! {
    /// When a special is put before the referee. One that a feature resolves is shown only at a meeting.
    pub(crate) enum Moment {
        /// As the monster appears.
        Meeting = "meeting",
        /// Whenever it attacks.
        Attacking = "attacking",
        /// Whenever it is hit.
        Struck = "struck",
        /// When its morale is checked.
        Morale = "morale",
        Death = "death",
        /// As the monster appears, but it is no rule of a fight: its leaders, its manner, its camp.
        Scene = "scene",
        /// At its death, but it is no rule of a fight: what the body yields.
        Spoils = "spoils",
        /// Never by itself: it is background, or a rider or a defence already sees to it.
        Lore = "lore",
    }
}
