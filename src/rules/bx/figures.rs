//! The figures that follow from a sheet or a stat block: AC, THAC0, saves, and what a monster is worth.

use super::abilities;
use crate::content::{Ability, HitDice, Modifier, Monster, Saves, Sort};
use crate::rules::creature::{Creature, Nature};

const UNARMOURED: i32 = 9;

/// What an attack meets. Lower is better.
#[derive(Clone, Copy, Default)]
pub(crate) struct Exposure {
    pub to_missile: bool,
    pub without_shield: bool,
}

pub(crate) fn armour_class(creature: &Creature, exposure: Exposure) -> i32 {
    let shield =
        creature.sheet().and_then(|sheet| sheet.shield()).map_or(0, |shield| 1 + shield.bonus());
    let worn = match (creature.overrides.ac, &creature.nature) {
        (Some(fixed), _) => fixed.into(),
        (None, Nature::Monster(monster)) => monster.ac.map_or(UNARMOURED, i32::from),
        (None, Nature::Character(sheet)) => {
            let cursed = sheet
                .items
                .iter()
                .filter(|item| item.equipped)
                .find_map(|item| item.magic.as_ref()?.cursed_ac);
            let suit = sheet
                .equipped(Sort::Armour)
                .and_then(|suit| Some(i32::from(suit.ac?) - suit.bonus()));
            cursed.map_or(suit.unwrap_or(UNARMOURED) - shield, i32::from)
                - abilities::of(creature, Ability::Dex).modifier
        }
    };
    let worn = worn + if exposure.without_shield { shield.max(0) } else { 0 };
    let conjured = creature.modifiers().filter_map(|modifier| match modifier {
        Modifier::ArmourOf(melee, missile) => {
            Some(if exposure.to_missile { missile } else { melee }.into())
        }
        _ => None,
    });
    conjured.fold(worn, i32::min) - creature.bonus(Modifier::Armour)
}

pub(crate) fn ascending(armour_class: i32) -> i32 {
    19 - armour_class
}

pub(crate) fn thac0(creature: &Creature) -> i32 {
    match (creature.overrides.thac0, &creature.nature) {
        (Some(fixed), _) => fixed.into(),
        (None, Nature::Monster(monster)) => monster_thac0(monster),
        (None, Nature::Character(sheet)) => {
            sheet.class.as_ref().map_or(20, |class| class.band(sheet.level).0.into())
        }
    }
}

pub(crate) fn saves(creature: &Creature) -> Saves {
    creature.overrides.saves.unwrap_or_else(|| match &creature.nature {
        Nature::Monster(monster) => monster_saves(monster),
        Nature::Character(sheet) => {
            sheet.class.as_ref().map_or(Saves::NORMAL_HUMAN, |class| class.band(sheet.level).1)
        }
    })
}

/// A character counts a Hit Die for each level.
pub(crate) fn hit_dice(creature: &Creature) -> HitDice {
    match &creature.nature {
        Nature::Monster(monster) => monster.hd,
        Nature::Character(sheet) => HitDice { count: sheet.level, ..HitDice::default() },
    }
}

pub(crate) fn monster_thac0(monster: &Monster) -> i32 {
    let dice = i32::from(monster.hd.count) + i32::from(monster.hd.modifier > 0);
    let by_dice = if dice <= 7 { 20 - dice.max(1) } else { (12 - (dice - 8) / 2).max(5) };
    monster.thac0.map_or(by_dice, i32::from)
}

pub(crate) fn monster_saves(monster: &Monster) -> Saves {
    monster.saves.unwrap_or(Saves(match monster.hd.count {
        0 => Saves::NORMAL_HUMAN.0,
        1..=3 => [12, 13, 14, 15, 16],
        4..=6 => [10, 11, 12, 13, 14],
        7..=9 => [8, 9, 10, 10, 12],
        10..=12 => [6, 7, 8, 8, 10],
        13..=15 => [4, 5, 6, 5, 8],
        16..=18 => [2, 3, 4, 3, 6],
        19..=21 => [2, 2, 2, 2, 4],
        22.. => [2; 5],
    }))
}

pub(crate) fn monster_xp(monster: &Monster) -> u32 {
    let HitDice { count, modifier, stars, .. } = monster.hd;
    let (base, each_star) = match (count, modifier) {
        (0, _) | (1, ..0) => (5, 1),
        (1, 0) => (10, 3),
        (1, _) => (15, 4),
        (2, ..=0) => (20, 5),
        (2, _) => (25, 10),
        (3, ..=0) => (35, 15),
        (3, _) => (50, 25),
        (4, ..=0) => (75, 50),
        (4, _) => (125, 75),
        (5, ..=0) => (175, 125),
        (5, _) => (225, 175),
        (6, ..=0) => (275, 225),
        (6, _) => (350, 300),
        (7, _) => (450, 400),
        (8, _) => (650, 550),
        (9..=10, _) => (900, 700),
        (11..=12, _) => (1100, 800),
        (13..=16, _) => (1350, 950),
        (17..=20, _) => (2000, 1150),
        (21.., _) => (2500 + 250 * u32::from(count - 21), 2000 + 250 * u32::from(count - 21)),
    };
    monster.xp.unwrap_or(base + u32::from(stars) * each_star)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn of(hit_dice: &str) -> Monster {
        Monster { hd: hit_dice.parse().unwrap(), ..Monster::default() }
    }

    #[test]
    fn a_plus_attacks_one_die_higher_and_a_minus_changes_nothing() {
        let thac0s = ["1/2", "1-1", "1", "1+1", "6+3", "7+1", "9", "9+1", "21", "21+1", "40"]
            .map(|hd| monster_thac0(&of(hd)));
        assert_eq!(thac0s, [19, 19, 19, 18, 13, 12, 12, 11, 6, 5, 5]);
    }

    #[test]
    fn experience_is_base_plus_a_bonus_for_each_star() {
        assert_eq!(
            ["1/2", "1-1", "1", "2+2", "6+3*", "10**", "30*"].map(|hd| monster_xp(&of(hd))),
            [5, 5, 10, 25, 650, 2300, 9000]
        );
    }
}
