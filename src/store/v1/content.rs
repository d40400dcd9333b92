//! Format 1's monsters, items, spells and classes.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Deserialize;

use super::upgrade::Upgrade;
use crate::campaign::State;
use crate::content::{
    self as today, Ability, Alignment, ArmourAllowed, Coin, Condition, DamageType, Duration,
    HitDice, ItemClass, Kind, Listed, Moment, Quality, Quantity, SaveKind, Saves, Skill, Sort,
    SpellList, Supply,
};
use crate::names::Name;

fn one<N: From<u8>>() -> N {
    1.into()
}

#[derive(Deserialize)]
struct Special(Moment, Name, String);

impl Upgrade<today::Special> for Special {
    fn upgrade(self, _: &State) -> today::Special {
        today::Special(self.0, self.1, self.2)
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
enum Rider {
    Poison {
        #[serde(default)]
        modifier: i8,
        #[serde(default)]
        onset: Option<Duration>,
    },
    Inflict {
        condition: Condition,
        #[serde(default)]
        save: Option<SaveKind>,
        #[serde(default)]
        modifier: i8,
        #[serde(default)]
        lasts: Option<Duration>,
        #[serde(default)]
        spares: Vec<Kind>,
    },
    Drain {
        levels: u8,
        #[serde(default)]
        midway: bool,
    },
    See(Name),
}

impl Upgrade<today::Outcome> for Rider {
    fn upgrade(self, _: &State) -> today::Outcome {
        match self {
            Self::Poison { modifier, onset } => today::Outcome::Poison { modifier, onset },
            Self::Inflict { condition, save, modifier, lasts, spares } => {
                today::Outcome::Afflict { condition, save, modifier, lasts, spares }
            }
            Self::Drain { levels, midway } => today::Outcome::Drain { levels, midway },
            Self::See(special) => today::Outcome::See(special),
        }
    }
}

#[derive(Deserialize)]
#[serde(transparent)]
pub(super) struct MagicItem(StoredMagicItem);

/// An item holds its own rules, so one of the library's takes today's, or it would stay half resolved for good.
/// Not so where that would change a figure of the sheet.
impl Upgrade<today::MagicItem> for MagicItem {
    fn upgrade(self, state: &State) -> today::MagicItem {
        let stored: today::MagicItem = self.0.upgrade(state);
        let is_it = |listed: &&Arc<today::MagicItem>| {
            listed.name == stored.name
                && listed.about == stored.about
                && listed.bonus == stored.bonus
                && listed.charges == stored.charges
                && listed.worn == stored.worn
        };
        today::MagicItem::built_in()
            .iter()
            .find(is_it)
            .map_or(stored.clone(), |listed| (**listed).clone())
    }
}

frozen_structs! {
    Monster => today::Monster {
        name: Name, hd: HitDice;
        about: String, ac: Option<i8>, hp: Option<u16>, attacks: Vec<Vec<Blow>>, thac0: Option<i8>,
        moves: Vec<(u16, Name)>, saves: Option<Saves>, morale: Option<u8>, alignment: Vec<Alignment>,
        xp: Option<u32>, appearing: Option<(Quantity, Quantity)>, treasure: Vec<char>, extra_gp: u32,
        kinds: Vec<Kind>, surprises: Option<u8>, defences: Vec<Defence>, specials: Vec<Special>
    } + block + stats + features + spells + casts + digest
    Blow => today::Blow {
        name: Name, #[serde(default = "one")] times: u8;
        damage: Option<Quantity>, harms as damage_types: Vec<DamageType>, by: Delivery, riders: Vec<Rider>
    } + bonus + recharge + spills_to + extra_damage + ranges + area + save + when + limit + takes + chance
    #[derive(Default)]
    Magic => today::Magic {
        ; does: Vec<Working>, reach: Reach, save: Option<SaveKind>, lone_save_modifier: i8,
        only: Option<Kind>, spares: Vec<Kind>, lasts: Option<Duration>
    } + more_targets + affects + needs + range + limit + hostile + left
    Spell => today::Spell {
        name: Name, list: SpellList, level: u8, about: String;
        range: String, duration: String, magic: Magic, reversed: Option<Reversed>
    } + concentration + ritual + time + school + classes + exclusive
    Reversed => today::Reversed { name: Name, about: String; magic: Magic }
    Class => today::Class {
        name: Name, hit_die: u8, prime: Vec<Ability>, xp: Vec<u32>, bands: Vec<(u8, i8, Saves)>;
        aliases: Vec<Name>, flat_hp: u8, requires: BTreeMap<Ability, i8>,
        xp_bonus: Vec<(BTreeMap<Ability, i8>, i8)>, keeps: Vec<Ability>, magic: Option<SpellList>,
        slots: Vec<Vec<u8>>, armour: ArmourAllowed, weapons: WeaponsAllowed, languages: Vec<Name>,
        talents: Vec<Talent>, skills: BTreeMap<Skill, Vec<u8>>, titles: Vec<Name>, kit: Vec<Name>,
        about: String
    } + features + first_dice + kinds + own_skills + spells
    Item => today::Item {
        name: Name, #[serde(default = "one")] count: u32;
        sort: Sort, weight: u32, slots: Option<u8>, quality: Option<u8>, read_on: u64, value: u64,
        coin: Option<Coin>, weapon: Option<Weapon>, harms as damage_types: Vec<DamageType>,
        ac: Option<i8>, supply: Option<Supply>, magic: Option<Box<MagicItem>>, charges: Option<u32>,
        spells: Vec<Name>, note: String, equipped: bool, unidentified: bool
    } + most_dex
    Weapon => today::Weapon {
        damage: Quantity; qualities: Vec<Quality>, ranges: Option<[u16; 3]>, shoots: Option<Supply>
    } + in_two_hands
    Equipment => today::Equipment {
        item: Item, #[serde(default = "one")] lot: u32;
        gp: u32, cp: u32, listed: Option<Name>, aliases: Vec<Name>, about: String
    } + edition
    StoredMagicItem => today::MagicItem {
        name: Name, class: ItemClass, about: String;
        base: Option<Name>, bonus: i8, versus: Vec<(Kind, i8)>, harms as damage_types: Vec<DamageType>,
        cursed: bool, cursed_ac: Option<i8>, found: Option<Quantity>, charges: Option<Quantity>,
        users: Option<SpellList>, spells: u8, worn: Vec<Boon>, magic: Magic
    } + rarity + attunement + features + carried
    Procedure => today::Procedure { name: Name, lines: Vec<String>; aliases: Vec<Name> }
}

frozen_enums! {
    Listing => today::Listing {
        Procedure(entry: Box<Procedure>), Monster(entry: Box<Monster>), Spell(entry: Box<Spell>),
        MagicItem(entry: Box<MagicItem>), Equipment(entry: Box<Equipment>), Class(entry: Box<Class>),
    }
    #[derive(Default)]
    Delivery => today::Delivery {
        #[default] Melee, Missile(feet: u16), Automatic, Breath { ; span: Option<u16>, daily: Option<u8> },
    }
    Defence => today::Defence {
        OnlyHarmedBy(types: Vec<DamageType>), Immune(to: DamageType), Inured(to: DamageType),
        Halves(types: Vec<DamageType>), Unaffected(by: Vec<Condition>),
        Regenerates { each_round: u8; delay: u8, except: Vec<DamageType>, rises: Option<Quantity> },
    }
    Working => today::Outcome {
        Damage(dice: Quantity, types: Vec<DamageType>),
        DamagePerLevel(dice: Quantity, types: Vec<DamageType>), Missiles(dice: Quantity),
        Heal(dice: Quantity), Cure(conditions: Vec<Condition>), Inflict(condition: Condition),
        Grant(boons: Vec<Boon>), Kill, Raise, Dispel, Destroys,
    }
    #[derive(Default)]
    Reach => today::Reach {
        #[default] One, Caster, Touch, Allies, Enemies, Several(count: Quantity), Area(feet: u16),
        HitDice { total: Quantity, each: u8; or_one: Option<u8> },
    }
    Boon => today::Modifier {
        Attack(by: i8), Damage(by: i8), Armour(by: i8), Saves(by: i8), Morale(by: i8),
        ArmourOf(melee: i8, missile: i8), Warded(by: i8), Resists(damage: DamageType),
        ProofAgainstNormalMissiles, Haste, Striking(dice: Quantity), Strength(score: i8),
        Regenerates(each_round: u8), Light(feet: u16), Daylight(feet: u16),
    }
    #[derive(Default)]
    WeaponsAllowed => today::WeaponsAllowed { #[default] Any, Only(names: Vec<Name>), Except(names: Vec<Name>) }
    Talent => today::Talent {
        Listens(chance: u8), FindsSecretDoors(chance: u8), FindsRoomTraps(chance: u8),
        Infravision(feet: u16), MissileBonus(by: i8), InitiativeBonus(by: i8), ArmourAgainstLarge(by: i8),
        ImmuneToGhouls, TurnsUndead, Backstabs, ReadsArcaneScrolls(level: u8),
    }
}
