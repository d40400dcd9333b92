//! Rolling treasure.

use super::Bx;
use super::valuables::settle;
use crate::content::{
    Alignment, Coin, Faces, Find, Item, ItemClass, Listed, MagicItem, MagicTable, Quantity,
    SwordRow, TREASURES, TreasureLine, enchanted, ordinary,
};
use crate::names::Keyword;
use crate::random::Source;
use crate::rules::throw::{Rolled, Throw, die, pick};
use crate::rules::treasure::{Contents, Hoard, Treasure};

/// Chances in 100 that a magic sword has a mind, and a purpose as well.
const SENTIENT: u32 = 30;
const PURPOSEFUL: u32 = 5;

/// Which book's figures a table is read by.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Column {
    Basic,
    Expert,
}

impl Column {
    pub fn for_level(level: u8) -> Self {
        if level >= 4 { Self::Expert } else { Self::Basic }
    }
}

impl Treasure for Bx {
    fn roll_hoard(&self, hoard: Hoard, level: u8, dice: &mut dyn Source) -> Rolled<Vec<Item>> {
        let mut lines = Vec::new();
        let mut found = Vec::new();
        match hoard {
            Hoard::Types(letters) => {
                letters.iter().for_each(|&letter| lines.extend_from_slice(of_type(letter)))
            }
            Hoard::Unguarded(dungeon_level) => lines.extend_from_slice(unguarded(dungeon_level)),
            Hoard::Listed(finds) => lines.push((100, finds.to_vec())),
            Hoard::Magic(table) => {
                let find =
                    table.map_or(Find::MagicExcept(Vec::new()), |table| Find::MagicOf(vec![table]));
                lines.push((100, vec![(Quantity::Fixed(1), find)]));
            }
            Hoard::Carried(owners) | Hoard::Lair(owners) => {
                let in_lair = matches!(hoard, Hoard::Lair(_));
                for (monster, count) in owners {
                    for &letter in &monster.treasure {
                        // A to O are for a lair, P to T for each monster, and U and V for the group.
                        let times = match letter {
                            'P'..='T' => *count,
                            'U' | 'V' => 1,
                            _ => in_lair.into(),
                        };
                        (0..times).for_each(|_| lines.extend_from_slice(of_type(letter)));
                    }
                    found.extend(
                        (in_lair && monster.extra_gp > 0)
                            .then(|| Item::coins(monster.extra_gp, Coin::Gp)),
                    );
                }
            }
        }
        found.extend(roll(&lines, Column::for_level(level), dice)?);
        Ok(found)
    }

    fn stocking(&self, face: i32) -> (Contents, i32) {
        match face {
            ..=2 => (Contents::Empty, 1),
            3..=4 => (Contents::Monster, 3),
            5 => (Contents::Special, 0),
            6.. => (Contents::Trap, 2),
        }
    }
}

fn row<'a, T>(faces: &'a Faces<T>, dice: &mut dyn Source) -> Rolled<Option<&'a T>> {
    let face = die(faces.last().map_or(1, |&(last, _)| last), dice)?;
    Ok(faces.iter().find(|(last, _)| face <= *last).map(|(_, row)| row))
}

fn of_type(letter: char) -> &'static [TreasureLine] {
    TREASURES.types.get(&letter).map_or(&[], Vec::as_slice)
}

fn unguarded(dungeon_level: u8) -> &'static [TreasureLine] {
    TREASURES
        .unguarded
        .iter()
        .rfind(|(first, _)| *first <= dungeon_level.max(1))
        .map_or(&[], |(_, lines)| lines)
}

fn roll(lines: &[TreasureLine], column: Column, dice: &mut dyn Source) -> Rolled<Vec<Item>> {
    let mut hoard = Vec::new();
    for (chance, finds) in lines {
        if *chance < 100 && die(100, dice)? > u32::from(*chance) {
            continue;
        }
        for (quantity, find) in finds {
            let count = Throw::of_quantity(*quantity, dice)?.total().max(0).unsigned_abs();
            if let Find::Coins(coin) = find {
                hoard.push(Item::coins(count, *coin));
                continue;
            }
            for _ in 0..count {
                hoard.extend(one(find, column, dice)?);
            }
        }
    }
    Ok(hoard)
}

fn one(find: &Find, column: Column, dice: &mut dyn Source) -> Rolled<Vec<Item>> {
    let valuable = |name, dice: &mut dyn Source| {
        ordinary(name).into_iter().map(|item| settle(item.clone(), column, dice)).collect()
    };
    let table = match find {
        Find::Coins(_) => None,
        Find::Gems => return valuable("Gem", dice),
        Find::Jewellery => return valuable("Jewellery", dice),
        Find::MagicOf(tables) => pick(tables, dice)?,
        Find::MagicExcept(barred) => loop {
            match row(
                if column == Column::Expert {
                    &TREASURES.magic.expert
                } else {
                    &TREASURES.magic.basic
                },
                dice,
            )? {
                Some(table) if barred.contains(table) => {}
                table => break table,
            }
        },
    };
    table.map_or(Ok(Vec::new()), |&table| magic_items(table, column, dice))
}

/// One row of a table, which may be a suit with its shield.
pub(crate) fn magic_items(
    table: MagicTable,
    column: Column,
    dice: &mut dyn Source,
) -> Rolled<Vec<Item>> {
    let Some(columns) = TREASURES.items.get(&table) else { return Ok(Vec::new()) };
    let mut items = Vec::new();
    for (name, own_number) in
        row(if column == Column::Expert { &columns.expert } else { &columns.basic }, dice)?
            .into_iter()
            .flatten()
    {
        let Some(magic) = MagicItem::built_in().iter().find(|magic| magic.name == *name) else {
            continue;
        };
        let mut item = Item {
            unidentified: true,
            ..enchanted(magic.clone(), magic.base.as_ref().and_then(|base| ordinary(base)))
        };
        if let Some(number) = own_number.or(magic.found) {
            let number = Throw::of_quantity(number, dice)?.total().max(1).unsigned_abs();
            if magic.charges.is_some() { item.charges = Some(number) } else { item.count = number }
        }
        if magic.class == ItemClass::Sword {
            item.note = mind(dice)?;
        }
        items.push(settle(item, column, dice)?);
    }
    Ok(items)
}

/// The figures and powers of a sentient sword, or nothing for a sword without a mind.
fn mind(dice: &mut dyn Source) -> Rolled<String> {
    let swords = &TREASURES.swords;
    let purpose = if die(100, dice)? <= PURPOSEFUL { row(&swords.purposes, dice)? } else { None };
    if purpose.is_none() && die(100, dice)? > SENTIENT {
        return Ok(String::new());
    }
    let (intelligence, ego) =
        if purpose.is_some() { (12, 12) } else { (6 + die(6, dice)?, die(12, dice)?) };
    let (voice, sensory, extraordinary) = &swords.minds[intelligence as usize - 7];
    let alignment = Alignment::ALL[match die(20, dice)? {
        ..=13 => 0,
        14..=18 => 1,
        19.. => 2,
    }];
    let mut facts =
        vec![format!("Sentient: INT {intelligence}, Ego {ego}, {alignment}."), voice.clone()];
    if intelligence >= 10 {
        facts.push(format!("Languages: {}.", outcomes(&swords.languages, 1, dice)?.join(" + ")));
    }
    facts.extend(outcomes(&swords.sensory, *sensory, dice)?);
    facts.extend(outcomes(&swords.extraordinary, *extraordinary, dice)?);
    facts.extend(purpose.cloned());
    Ok(facts.join(" "))
}

/// So many different results.
fn outcomes(table: &Faces<SwordRow>, mut wanted: u8, dice: &mut dyn Source) -> Rolled<Vec<String>> {
    let mut found = Vec::new();
    // Real dice could ask for more, again and again.
    for _ in 0..50 {
        match if wanted > 0 { row(table, dice)? } else { None } {
            None => break,
            Some(SwordRow::Is(text)) if found.contains(text) => continue,
            Some(SwordRow::Is(text)) => found.push(text.clone()),
            Some(SwordRow::Again(more)) => wanted = wanted.saturating_add(*more),
            Some(SwordRow::Extraordinary) => {
                found.extend(outcomes(&TREASURES.swords.extraordinary, 1, dice)?)
            }
        }
        wanted -= 1;
    }
    Ok(found)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::content::{Coin, Sort};
    use crate::random::{Engine, Seed, Stream};

    fn hoards(lines: &[TreasureLine], count: usize) -> Vec<Vec<Item>> {
        let mut dice = Stream::new(Seed::new(3), Engine::Xoshiro, "treasure");
        (0..count).map(|_| roll(lines, Column::Expert, &mut dice).unwrap()).collect()
    }

    #[test]
    fn each_line_of_a_type_comes_up_at_its_printed_chance() {
        let hoards = hoards(of_type('A'), 2000);
        let percent = |has: &dyn Fn(&Item) -> bool| {
            hoards.iter().filter(|hoard| hoard.iter().any(has)).count() as f64 / 20.0
        };
        let seen = [
            percent(&|item| item.coin == Some(Coin::Cp)),
            percent(&|item| item.coin == Some(Coin::Gp)),
            percent(&|item| item.sort == Sort::Gem),
            percent(&|item| item.magic.is_some()),
        ];
        // Three standard errors of 2,000 trials are at most 3.4 points.
        assert!(
            seen.iter()
                .zip([25.0, 35.0, 50.0, 30.0])
                .all(|(seen, printed)| (seen - printed).abs() < 3.4),
            "{seen:?}"
        );
    }

    #[test]
    fn hoards_are_worth_their_printed_averages() {
        for (letter, printed) in
            [('A', 18_000.0), ('B', 2_000.0), ('D', 3_900.0), ('L', 240.0), ('S', 5.0)]
        {
            let mean = hoards(of_type(letter), 2000).iter().flatten().map(Item::worth).sum::<u64>()
                as f64
                / 200_000.0;
            assert!((mean / printed - 1.0).abs() < 0.12, "{letter}: {mean}");
        }
    }

    #[test]
    fn about_a_third_of_magic_swords_have_minds() {
        let mut dice = Stream::new(Seed::new(3), Engine::Xoshiro, "treasure");
        let minds = (0..1000)
            .filter(|_| {
                magic_items(MagicTable::Sword, Column::Expert, &mut dice).unwrap()[0]
                    .note
                    .starts_with("Sentient")
            })
            .count();
        assert!((290..380).contains(&minds), "{minds}");
    }
}
