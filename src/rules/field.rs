//! One thing about a creature that the referee can set.

use std::mem::replace;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::creature::Creature;
use super::sheet::{Retainer, Sheet};
use crate::content::training::Trained;
use crate::content::{Ability, Alignment, Class, Coin, Race, Saves};
use crate::names::Name;
use crate::rules::creature::CreatureId;
use crate::rules::track::Track;

/// Where the value is optional, `None` leaves it to the rules.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Field {
    Hp(i32),
    MaxHp(i32),
    TempHp(i32),
    Attack(Option<i8>),
    Ac(Option<i8>),
    Thac0(Option<i8>),
    Saves(Option<Saves>),
    Movement(Option<u16>),
    Initiative(Option<i8>),
    Level(u8),
    Xp(u32),
    Score(Ability, i8),
    Coins(Coin, u32),
    Class(Option<Arc<Class>>),
    Alignment(Option<Alignment>),
    Languages(Vec<Name>),
    Notes(String),
    Laden(bool),
    Loyalty(u8),
    Employer(Option<CreatureId>),
    Wage(u32),
    Morale(Option<u8>),
    Trained(Trained),
    Race(Option<Arc<Race>>),
    Track(Name, Option<Track>),
}

impl Creature {
    /// Stores the field and returns what it held before, unless the creature has no such field.
    pub fn correct(&mut self, field: Field) -> Option<Field> {
        Some(match field {
            Field::Hp(hp) => Field::Hp(replace(&mut self.hp, hp)),
            Field::MaxHp(hp) => Field::MaxHp(replace(&mut self.max_hp, hp)),
            Field::TempHp(hp) => Field::TempHp(replace(&mut self.temp_hp, hp)),
            Field::Attack(bonus) => Field::Attack(replace(&mut self.overrides.attack, bonus)),
            Field::Ac(ac) => Field::Ac(replace(&mut self.overrides.ac, ac)),
            Field::Thac0(thac0) => Field::Thac0(replace(&mut self.overrides.thac0, thac0)),
            Field::Saves(saves) => Field::Saves(replace(&mut self.overrides.saves, saves)),
            Field::Movement(feet) => Field::Movement(replace(&mut self.overrides.movement, feet)),
            Field::Initiative(modifier) => {
                Field::Initiative(replace(&mut self.overrides.initiative, modifier))
            }
            Field::Level(level) => Field::Level(replace(&mut self.sheet_mut()?.level, level)),
            Field::Xp(xp) => match self.monster_mut() {
                Some(monster) => Field::Xp(monster.xp.replace(xp).unwrap_or(0)),
                None => Field::Xp(replace(&mut self.sheet_mut()?.xp, xp)),
            },
            Field::Score(ability, score) => {
                Field::Score(ability, replace(&mut self.sheet_mut()?.scores[ability], score))
            }
            Field::Coins(coin, count) => {
                let coins = &mut self.sheet_mut()?.coins;
                Field::Coins(coin, replace(coins, coins.with(coin, count)).get(coin))
            }
            Field::Class(class) => Field::Class(replace(&mut self.sheet_mut()?.class, class)),
            Field::Trained(field) => Field::Trained(self.sheet_mut()?.training.store(field)),
            Field::Race(race) => Field::Race(replace(&mut self.sheet_mut()?.race, race)),
            Field::Track(name, Some(track)) => {
                Field::Track(name.clone(), self.tracks.insert(name, track))
            }
            Field::Track(name, None) => Field::Track(name.clone(), self.tracks.remove(&name)),
            Field::Alignment(alignment) => {
                Field::Alignment(replace(&mut self.sheet_mut()?.alignment, alignment))
            }
            Field::Languages(languages) => {
                Field::Languages(replace(&mut self.sheet_mut()?.languages, languages))
            }
            Field::Notes(notes) => Field::Notes(replace(&mut self.sheet_mut()?.notes, notes)),
            Field::Laden(laden) => Field::Laden(replace(&mut self.sheet_mut()?.laden, laden)),
            Field::Loyalty(loyalty) => {
                Field::Loyalty(replace(&mut self.retainer_mut()?.loyalty, loyalty))
            }
            Field::Employer(employer) => {
                Field::Employer(replace(&mut self.retainer_mut()?.employer, employer))
            }
            Field::Wage(wage) => Field::Wage(replace(&mut self.retainer_mut()?.wage, wage)),
            Field::Morale(morale) => {
                Field::Morale(replace(&mut self.monster_mut()?.morale, morale))
            }
        })
    }

    pub fn retainer(&self) -> Option<&Retainer> {
        self.sheet()?.retainer.as_ref()
    }

    pub fn retainer_mut(&mut self) -> Option<&mut Retainer> {
        self.sheet_mut().and_then(|sheet: &mut Sheet| sheet.retainer.as_mut())
    }
}
