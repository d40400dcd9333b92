//! Anyone with hit points.

use std::mem::replace;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::content::{Ability, Class, Coin, Purse, Scores, is_default};
use crate::names::Name;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Creature {
    pub name: Name,
    pub hp: i32,
    pub max_hp: i32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub dead: bool,
    /// Set by the referee, in place of what armour would give.
    #[serde(default, skip_serializing_if = "is_default")]
    pub fixed_ac: Option<i32>,
    pub sheet: Arc<Sheet>,
}

/// What a character has that a monster has not.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Sheet {
    pub level: u8,
    pub xp: u32,
    pub scores: Scores,
    #[serde(default, skip_serializing_if = "is_default")]
    pub coins: Purse,
    #[serde(default, skip_serializing_if = "is_default")]
    pub class: Option<Arc<Class>>,
}

/// One thing about a creature, with its value.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Field {
    Hp(i32),
    MaxHp(i32),
    Ac(Option<i32>),
    Level(u8),
    Xp(u32),
    Score(Ability, i8),
    Coins(Coin, u32),
    Class(Option<Arc<Class>>),
}

impl Creature {
    pub fn new(name: Name, hp: i32, sheet: Sheet) -> Self {
        Self { name, hp, max_hp: hp, dead: false, fixed_ac: None, sheet: Arc::new(sheet) }
    }

    /// Stores the field and returns what it held before.
    pub fn correct(&mut self, field: Field) -> Field {
        let sheet = Arc::make_mut(&mut self.sheet);
        match field {
            Field::Hp(hp) => Field::Hp(replace(&mut self.hp, hp)),
            Field::MaxHp(hp) => Field::MaxHp(replace(&mut self.max_hp, hp)),
            Field::Ac(ac) => Field::Ac(replace(&mut self.fixed_ac, ac)),
            Field::Level(level) => Field::Level(replace(&mut sheet.level, level)),
            Field::Xp(xp) => Field::Xp(replace(&mut sheet.xp, xp)),
            Field::Score(ability, score) => {
                Field::Score(ability, replace(&mut sheet.scores[ability], score))
            }
            Field::Coins(coin, count) => {
                let before = sheet.coins.get(coin);
                sheet.coins = sheet.coins.with(coin, count);
                Field::Coins(coin, before)
            }
            Field::Class(class) => Field::Class(replace(&mut sheet.class, class)),
        }
    }
}
