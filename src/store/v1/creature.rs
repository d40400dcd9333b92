//! Format 1's creatures and sheets.

use serde::Deserialize;

use super::content::{Boon, Class, Item, Monster};
use super::upgrade::Upgrade;
use crate::campaign::State;
use crate::content::{
    self, Ability, Alignment, Coin, Condition, DamageType, Outcome, Purse, Quantity, Saves,
};
use crate::names::Name;
use crate::rules::creature::{self, Departure};
use crate::rules::time::Time;
use crate::rules::{effect, field, sheet};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Scores {
    str: i8,
    int: i8,
    wis: i8,
    dex: i8,
    con: i8,
    cha: i8,
}

impl Upgrade<content::Scores> for Scores {
    fn upgrade(self, _: &State) -> content::Scores {
        let mut scores = content::Scores::default();
        let stored = [self.str, self.dex, self.con, self.int, self.wis, self.cha];
        Ability::BODY_FIRST
            .into_iter()
            .zip(stored)
            .for_each(|(ability, score)| scores[ability] = score);
        scores
    }
}

#[derive(Deserialize)]
enum Aftermath {
    Death,
    Damage(Quantity, Vec<DamageType>),
    Rising,
}

#[derive(Default, Deserialize)]
#[serde(transparent)]
struct Then(Option<Aftermath>);

impl Upgrade<Vec<Outcome>> for Then {
    fn upgrade(self, _: &State) -> Vec<Outcome> {
        let outcome = |aftermath| match aftermath {
            Aftermath::Death => Outcome::Kill,
            Aftermath::Damage(dice, damage_types) => Outcome::Damage(dice, damage_types),
            Aftermath::Rising => Outcome::Raise,
        };
        self.0.into_iter().map(outcome).collect()
    }
}

frozen_structs! {
    Creature => creature::Creature {
        name: Name, hp: i32, max_hp: i32, nature: Nature;
        dead: bool, temp_hp: i32, fixed as overrides: Fixed, effects: Vec<Effect>, fight: Fight
    } + tracks + id + recent
    #[derive(Default)]
    Fight => creature::Fight {
        ; ally: bool, acted: u32, fell: u32, fired: Option<u32>, declared: Option<Name>, breaths: u8,
        initiative: Option<i32>, hurt_at: Option<Time>, lasting_damage: i32, morale_due: u8,
        morale_passes: u8, broken: bool, departed: Option<Departure>
    } + before_blow + worst + spent + disturbed + mauled
    #[derive(Default)]
    Fixed => creature::Overrides {
        ; ac: Option<i8>, thac0: Option<i8>, saves: Option<Saves>, attack: Option<i8>,
        movement: Option<u16>, initiative: Option<i8>
    }
    Effect => effect::Effect {
        name: Name;
        condition: Option<Condition>, boons as modifiers: Vec<Boon>, ends: Option<Time>,
        then: Then, magical: bool
    } + dc + repeats + work + features + source + level + bond + count + stacks + secret + potion
    Sheet => sheet::Sheet {
        level: u8, xp: u32, scores: Scores;
        alignment: Option<Alignment>, languages: Vec<Name>, notes: String, retainer: Option<Retainer>,
        coins: Purse, items: Vec<Item>, laden: bool, spells: Spells, want as deprivation: Want,
        raises: u8, swapped: bool, setting_out: SettingOut, class: Option<Box<Class>>
    } + training + race + follower + stubs + digest
    Retainer => sheet::Retainer { ; employer: Option<Name>, loyalty: u8, wage: u32, unpaid_from: u64 }
    #[derive(Default)]
    Spells => sheet::Spells {
        ; book: Vec<SpellCopy>, memorised: Vec<SpellCopy>, spent: Vec<SpellCopy>, needs_sleep: bool
    }
    SpellCopy => sheet::SpellCopy { spell: Name, level: u8; reversed: Option<Name> }
    #[derive(Default)]
    Want => sheet::Deprivation { food: u16, water: u16 }
    #[derive(Default)]
    SettingOut => sheet::SettingOut { ; treasure: u64, supplies: Vec<(Name, u32)> }
}

frozen_enums! {
    Nature => creature::Nature { Character(sheet: Box<Sheet>), Monster(monster: Box<Monster>) }
    Field => field::Field {
        Hp(hp: i32), MaxHp(hp: i32), TempHp(hp: i32), Attack(bonus: Option<i8>), Ac(ac: Option<i8>),
        Thac0(thac0: Option<i8>), Saves(saves: Option<Saves>), Movement(feet: Option<u16>),
        Initiative(modifier: Option<i8>), Level(level: u8), Xp(xp: u32),
        Score(ability: Ability, score: i8), Coins(coin: Coin, count: u32),
        Class(class: Option<Box<Class>>), Alignment(alignment: Option<Alignment>),
        Languages(names: Vec<Name>), Notes(notes: String), Laden(laden: bool), Loyalty(loyalty: u8),
        Employer(employer: Option<Name>), Wage(wage: u32), Morale(morale: Option<u8>),
    }
}
