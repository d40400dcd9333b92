//! Encumbrance.

use super::Bx;
use crate::content::{Ability, Item, Modifier, Quality, Sort};
use crate::rules::creature::{Creature, Nature};
use crate::rules::follower::Follower;
use crate::rules::load::{Encumbrance, Load, SLOT};
use crate::rules::sheet::Sheet;
use crate::rules::stats::Stat;
use crate::rules::{Flag, Ruleset, Setting};

pub(crate) const MOST_COINS: u64 = 1600;
/// For any amount of ordinary gear.
const GEAR_COINS: u64 = 80;
/// For those whose STR is less.
const FEWEST_SLOTS: i8 = 10;
const UNBURDENED: u32 = 120;

/// Followers and beasts are rated in coins, so their loads are weighed.
fn mode(sheet: &Sheet, ruleset: &Ruleset) -> Setting {
    match ruleset.get(Flag::Encumbrance) {
        Setting::Slots if sheet.follower.is_some() => Setting::Detailed,
        mode => mode,
    }
}

/// In hundredths of a slot.
fn bulk(item: &Item) -> u64 {
    match item.sort {
        _ if let Some(slots) = item.slots => u64::from(slots) * SLOT,
        Sort::Mount => 0,
        Sort::Coins | Sort::Gem => 1,
        Sort::Ammunition => SLOT / 20,
        Sort::Jewellery => SLOT / 10,
        Sort::Wonder if item.weight <= 10 => SLOT / 10,
        Sort::Armour if item.ac.is_some_and(|ac| ac <= 3) => 3 * SLOT,
        Sort::Armour if !item.is_light_armour() => 2 * SLOT,
        Sort::Weapon if item.is(Quality::TwoHanded) && item.is(Quality::Melee) => 2 * SLOT,
        Sort::Gear => SLOT / 4,
        _ => SLOT,
    }
}

/// The coins that count under these rules, or the hundredths of a slot.
pub(crate) fn weight(sheet: &Sheet, ruleset: &Ruleset) -> u64 {
    if mode(sheet, ruleset) == Setting::Slots {
        return sheet
            .belongings()
            .map(|item| bulk(&item) * u64::from(item.count))
            .fold(0, u64::saturating_add);
    }
    let detailed = mode(sheet, ruleset) == Setting::Detailed;
    let is_treasure = |item: &Item| {
        item.value > 0 || matches!(item.sort, Sort::Gem | Sort::Jewellery | Sort::Wonder)
    };
    let weighed = sheet.items.iter().filter(|item| detailed || is_treasure(item));
    let gear = if detailed && sheet.items.iter().any(|item| item.sort == Sort::Gear) {
        GEAR_COINS
    } else {
        0
    };
    weighed
        .map(|item| u64::from(item.weight) * u64::from(item.count))
        .fold(sheet.coins.count() + gear, u64::saturating_add)
}

fn heads(sheet: &Sheet) -> u64 {
    sheet.follower.as_ref().map_or(1, |follower| follower.count.max(1).into())
}

/// The coins that magic bears for it.
fn lightened(creature: &Creature) -> u64 {
    let borne =
        |modifier| if let Modifier::Capacity(coins) = modifier { u64::from(coins) } else { 0 };
    creature.modifiers().map(borne).sum()
}

fn most(creature: &Creature, sheet: &Sheet, ruleset: &Ruleset) -> u64 {
    if mode(sheet, ruleset) == Setting::Slots {
        return u64::from(creature.score(Ability::Str).max(FEWEST_SLOTS).unsigned_abs()) * SLOT
            + lightened(creature);
    }
    sheet.follower.as_ref().and_then(Follower::greatest_load).unwrap_or(MOST_COINS * heads(sheet))
        + lightened(creature)
}

/// Feet a turn.
pub(crate) fn movement(creature: &Creature, ruleset: &Ruleset) -> u32 {
    let base = match (creature.overrides.movement, &creature.nature) {
        (Some(fixed), _) => fixed.into(),
        (None, Nature::Monster(monster)) => {
            monster.moves.first().map_or(UNBURDENED, |&(feet, _)| feet.into())
        }
        (None, Nature::Character(sheet)) => {
            let load = || {
                if ruleset.get(Flag::Encumbrance) == Setting::Ignored {
                    0
                } else {
                    weight(sheet, ruleset)
                }
            };
            sheet
                .follower
                .as_ref()
                .and_then(|follower| follower.pace(load()))
                .unwrap_or_else(|| under_load(creature, sheet, ruleset))
        }
    };
    let starving = ruleset.is_on(Flag::DeprivationPenalties)
        && creature.sheet().is_some_and(|sheet| sheet.deprivation.days() >= 2);
    creature.pace_from(base) / (1 + u32::from(starving))
}

fn under_load(creature: &Creature, sheet: &Sheet, ruleset: &Ruleset) -> u32 {
    match (
        mode(sheet, ruleset),
        weight(sheet, ruleset).saturating_sub(lightened(creature)).div_ceil(heads(sheet)),
    ) {
        (Setting::Ignored, _) => UNBURDENED,
        (Setting::Slots, _) => match (weight(sheet, ruleset), most(creature, sheet, ruleset)) {
            (carried, most) if carried.saturating_mul(2) <= most => UNBURDENED,
            (carried, most) if carried <= most => 90,
            (carried, most) if carried <= most * 2 => 30,
            _ => 0,
        },
        (_, weight) if weight > MOST_COINS => 0,
        (Setting::Detailed, ..=400) => 120,
        (Setting::Detailed, ..=600) => 90,
        (Setting::Detailed, ..=800) => 60,
        (Setting::Detailed, _) => 30,
        _ => {
            let armour = sheet
                .equipped(Sort::Armour)
                .map_or(0, |suit| if suit.is_light_armour() { 30 } else { 60 });
            UNBURDENED - armour - if sheet.laden { 30 } else { 0 }
        }
    }
}

impl Encumbrance for Bx {
    fn load(&self, creature: &Creature, ruleset: &Ruleset) -> Load {
        let most = creature
            .sheet()
            .map_or(Some(MOST_COINS), |sheet| Some(most(creature, sheet, ruleset)))
            .filter(|_| ruleset.get(Flag::Encumbrance) != Setting::Ignored);
        Load { carried: creature.sheet().map_or(0, |sheet| weight(sheet, ruleset)), most }
    }

    fn weight(&self, item: &Item) -> u64 {
        item.weight.into()
    }

    fn load_stats(&self, creature: &Creature, sheet: &Sheet, ruleset: &Ruleset) -> Vec<Stat> {
        let load = Stat::fact("Load", weight(sheet, ruleset))
            .remark(format!("of {} coins", most(creature, sheet, ruleset)));
        let laden = Stat::new("Laden", "laden", if sheet.laden { "yes" } else { "no" })
            .remark("treasure slows them");
        match mode(sheet, ruleset) {
            Setting::Slots => self.load(creature, ruleset).as_slots().into_iter().collect(),
            Setting::Ignored => Vec::new(),
            Setting::Basic => vec![load, laden],
            _ => vec![load],
        }
    }
}
