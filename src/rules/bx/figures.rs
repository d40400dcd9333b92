//! The figures that follow from a sheet or a stat block: AC, THAC0, saves, and what a monster is worth.

use super::abilities;
use crate::content::{Ability, Modifier, Saves, Sort};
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
    let worn = creature.imposed_armour_class().unwrap_or(worn);
    let conjured = creature.modifiers().filter_map(|modifier| match modifier {
        Modifier::ArmourOf(melee, missile) => {
            Some(if exposure.to_missile { missile } else { melee }.into())
        }
        _ => None,
    });
    conjured.fold(worn, i32::min) - creature.bonus(Modifier::Armour)
}

/// With any that magic has lent.
fn fighting_level(creature: &Creature, own: u8) -> u8 {
    let lent = creature.find_modifier(|modifier| {
        if let Modifier::Levels(more) = modifier { Some(more) } else { None }
    });
    own.saturating_add(lent.unwrap_or(0))
}

pub(crate) fn thac0(creature: &Creature) -> i32 {
    let own = match (creature.overrides.thac0, &creature.nature) {
        (Some(fixed), _) => fixed.into(),
        (None, Nature::Monster(monster)) => monster.thac0(),
        (None, Nature::Character(sheet)) => sheet
            .class
            .as_ref()
            .map_or(20, |class| class.band(fighting_level(creature, sheet.level)).0.into()),
    };
    let lent = creature.find_modifier(|modifier| {
        if let Modifier::Thac0(thac0) = modifier { Some(thac0) } else { None }
    });
    lent.map_or(own, |lent| own.min(lent.into()))
}

pub(crate) fn saves(creature: &Creature) -> Saves {
    creature.overrides.saves.unwrap_or_else(|| match &creature.nature {
        Nature::Monster(monster) => monster.saves(),
        Nature::Character(sheet) => sheet.class.as_ref().map_or(Saves::NORMAL_HUMAN, |class| {
            class.band(fighting_level(creature, sheet.level)).1
        }),
    })
}
