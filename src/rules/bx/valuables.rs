//! Making one gem, piece of jewellery or magic item.

use std::sync::Arc;

use super::hoard::Column;
use crate::content::{Item, Listed, Sort, Spell, SpellList, ordinary};
use crate::names::Name;
use crate::random::Source;
use crate::rules::throw::{Rolled, Throw, die, pick};

/// Rolls what has not been given: a gem's value, a suit's kind, charges, and a scroll's spells.
pub(crate) fn settle(mut item: Item, column: Column, dice: &mut dyn Source) -> Rolled<Item> {
    match item.sort {
        Sort::Gem if item.value == 0 => {
            let roll = die(20, dice)?;
            item.value = 100
                * [(4, 10), (9, 50), (15, 100), (19, 500)]
                    .iter()
                    .find(|row| roll <= row.0)
                    .map_or(1000, |row| row.1);
        }
        Sort::Jewellery if item.value == 0 => {
            item.value = u64::from(Throw::roll(3, 6, dice)?.total().unsigned_abs()) * 100 * 100
        }
        _ => {}
    }
    let Some(magic) = item.magic.clone() else { return Ok(item) };
    if item.sort == Sort::Armour && item.ac.is_none() {
        let suit = ordinary(
            ["Leather", "Chainmail", "Chainmail", "Plate mail"][(die(8, dice)? as usize - 1) / 2],
        );
        let name =
            suit.map_or(item.name.clone(), |suit| magic.name.replace("Armour", &suit.name).into());
        item = Item {
            name,
            ac: suit.and_then(|suit| suit.ac),
            weight: suit.map_or(0, |suit| suit.weight / 2),
            ..item
        };
    }
    if let (Some(charges), None) = (magic.charges, item.charges) {
        item.charges = Some(Throw::of_quantity(charges, dice)?.total().max(0).unsigned_abs());
    }
    if magic.spells > 0 && item.spells.is_empty() {
        item.spells = scroll_spells(magic.spells, column, dice)?;
    }
    Ok(item)
}

/// One scroll in four is divine.
fn scroll_spells(count: u8, column: Column, dice: &mut dyn Source) -> Rolled<Vec<Name>> {
    let (list, highest) =
        if die(4, dice)? == 1 { (SpellList::Divine, 5) } else { (SpellList::Arcane, 6) };
    let (sides, level_ends): (_, &[u32]) =
        if column == Column::Expert { (100, &[25, 50, 70, 85, 95]) } else { (6, &[3, 5]) };
    let mut spells = Vec::new();
    for _ in 0..count {
        let roll = die(sides, dice)?;
        let level = (level_ends.iter().filter(|&&end| roll > end).count() as u8 + 1).min(highest);
        spells.extend(random_spell(list, level, dice)?.map(|spell| spell.name.clone()));
    }
    Ok(spells)
}

pub(crate) fn random_spell(
    list: SpellList,
    level: u8,
    dice: &mut dyn Source,
) -> Rolled<Option<&'static Arc<Spell>>> {
    let spells: Vec<_> = Spell::built_in()
        .iter()
        .filter(|spell| spell.list == list && spell.level == level)
        .collect();
    Ok(pick(&spells, dice)?.copied())
}
