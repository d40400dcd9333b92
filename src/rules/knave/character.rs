//! A knave's making, gear, growth and brushes with death.

use std::sync::{Arc, LazyLock};

use crate::content::Ability::{self, Str, Wis};
use crate::content::follower::FollowerKind;
use crate::content::{Equipment, Item, KNAVE_EQUIPMENT, KNAVE_PROCEDURES, Listed, Listing, Sort};
use crate::random::{DrawError, Source, as_one_roll};
use crate::rules::creature::Creature;
use crate::rules::health::Fate;
use crate::rules::recipe::{CreationRolls, NewCharacter, Recipe};
use crate::rules::sheet::Sheet;
use crate::rules::throw::{Rolled, Throw, die};
use crate::tables::{self, How};

const XP_PER_LEVEL: u32 = 1000;
pub(crate) const COINS_PER_SLOT: u64 = 100;
const MISSILES_PER_SLOT: u64 = 20;
/// Copper for each gold piece of a B/X price, where Knave lists none.
const COPPER_PER_GOLD: u32 = 10;

/// Knave's own list over the B/X one, whose other goods are priced again in copper; then its own rules.
pub(super) static LISTINGS: LazyLock<Vec<Listing>> = LazyLock::new(|| {
    let borrowed = Equipment::built_in().iter().map(|row| {
        let aliases = row.aliases.iter().filter(|alias| {
            KNAVE_EQUIPMENT
                .iter()
                .all(|own| !own.item.name.is(alias) && !own.aliases.contains(alias))
        });
        Arc::new(Equipment {
            gp: 0,
            cp: row.gp * COPPER_PER_GOLD,
            aliases: aliases.cloned().collect(),
            ..(**row).clone()
        })
    });
    let beasts_and_vehicles =
        FollowerKind::built_in().iter().filter(|kind| kind.gp > 0).map(|kind| {
            Arc::new(FollowerKind { gp: 0, cp: kind.gp * COPPER_PER_GOLD, ..(**kind).clone() })
        });
    borrowed
        .chain(KNAVE_EQUIPMENT.iter().cloned())
        .map(Listing::Equipment)
        .chain(beasts_and_vehicles.map(Listing::FollowerKind))
        .chain(KNAVE_PROCEDURES.iter().cloned().map(Listing::Procedure))
        .collect()
});

pub(super) fn level_at(xp: u32) -> u8 {
    u8::try_from(xp / XP_PER_LEVEL + 1).unwrap_or(u8::MAX)
}

pub(super) fn threshold(level: u8) -> u32 {
    u32::from(level.saturating_sub(1)) * XP_PER_LEVEL
}

pub(super) fn roll(recipe: &Recipe, dice: &mut dyn Source) -> Rolled<NewCharacter> {
    let mut rolls = CreationRolls::default();
    let level = recipe.level().unwrap_or(level_at(recipe.xp().unwrap_or(0)));
    let mut sheet = Sheet { level, xp: threshold(level), ..Sheet::default() };
    for ability in
        Ability::BODY_FIRST.into_iter().filter(|&ability| recipe.score(ability).is_none())
    {
        let lowest = |throw: &Throw| throw.faces.iter().map(|face| face.value).min();
        let throw = as_one_roll(dice, |dice| Throw::roll(3, 6, dice), lowest)?;
        sheet.scores[ability] = lowest(&throw).unwrap_or(1) as i8;
        rolls.scores.insert(ability, throw);
    }
    if recipe.max_hp().is_none() {
        rolls.hp.push(Throw::roll(level.max(1).into(), 8, dice)?);
    }
    let hp = recipe.max_hp().unwrap_or_else(|| rolls.hp.iter().map(Throw::total).sum());
    Ok(NewCharacter { tracks: Default::default(), sheet, hp, rolls })
}

/// The text of one of our own tables.
fn drawn(name: &str, dice: &mut dyn Source) -> Rolled<String> {
    let shelf: Vec<_> = tables::built_in().iter().collect();
    match shelf
        .iter()
        .find(|table| table.name() == name)
        .map(|table| table.roll(How::default(), &shelf, dice))
    {
        Some(Err(error)) => {
            error.draw_error().cloned().map_or(Ok(String::new()), Err::<_, DrawError>)
        }
        draw => Ok(draw.and_then(Result::ok).map(|draw| draw.text()).unwrap_or_default()),
    }
}

/// What a new knave carries, and their traits. The weapon suits their better ability.
pub(super) fn outfit(sheet: &Sheet, dice: &mut dyn Source) -> Rolled<(Vec<Item>, String)> {
    let mut names = vec![
        "Rations",
        "Rations",
        if sheet.scores[Wis] > sheet.scores[Str] { "Bow" } else { "Sword" },
    ];
    names.extend::<&[&str]>(match die(20, dice)? {
        ..=3 => &[],
        4..=14 => &["Gambeson"],
        15..=19 => &["Brigandine"],
        20.. => &["Chain"],
    });
    names.extend::<&[&str]>(match die(20, dice)? {
        ..=13 => &[],
        14..=16 => &["Helmet"],
        17..=19 => &["Shield"],
        20.. => &["Helmet", "Shield"],
    });
    let mut names: Vec<_> = names.into_iter().map(str::to_owned).collect();
    for _ in 0..4 {
        names.push(drawn("Knave gear", dice)?);
    }
    let item = |name: String| {
        let listed =
            LISTINGS.iter().rev().filter_map(Equipment::within).find(|row| row.item.name.is(&name));
        listed.map_or(Item { sort: Sort::Gear, ..Item::named(name.into()) }, |row| row.item.clone())
    };
    Ok((names.into_iter().map(item).collect(), drawn("Knave traits", dice)?))
}

/// Of one such thing, in hundredths of a slot.
pub(super) fn bulk(item: &Item) -> u64 {
    match item.sort {
        Sort::Coins | Sort::Gem => 1,
        Sort::Mount => 0,
        Sort::Ammunition => COINS_PER_SLOT / MISSILES_PER_SLOT,
        _ => u64::from(item.slots.unwrap_or(1)) * COINS_PER_SLOT,
    }
}

pub(super) fn brush_with_death(
    creature: &Creature,
    sheet: &Sheet,
    dice: &mut dyn Source,
) -> Rolled<Fate> {
    let table = Throw::roll(1, 8, dice)?;
    let Some(&ability) =
        usize::try_from(table.total() - 3).ok().and_then(|row| Ability::BODY_FIRST.get(row))
    else {
        return Ok(Fate::Brush { table, scar: None, hp: None });
    };
    let loss = Throw::roll(1, 4, dice)?;
    let bonus = i32::from(sheet.scores[ability]) - loss.total();
    let hp = (bonus >= -10)
        .then(|| Throw::roll(1, 4, dice))
        .transpose()?
        .map(|throw| (throw.total().min(creature.max_hp), throw));
    Ok(Fate::Brush { table, scar: Some((ability, loss)), hp })
}
