//! Parties of adventurers met on the way, made as stat blocks.

use std::sync::Arc;

use super::character::hit_points_of_level;
use super::hoard::{self, Column};
use super::valuables;
use crate::content::{
    Ability, Alignment, ArmourAllowed, Band, Blow, CLASSES, Class, HitDice, Kind, MagicTable,
    Moment, Monster, Scores, Special, Talent, ordinary,
};
use crate::names::{Keyword, Name};
use crate::random::Source;
use crate::rules::exploration::Environment;
use crate::rules::throw::{Rolled, Throw, die, pick};

/// The faces of the d8 for class, each with what an expert adds to 1d6 for level.
const CALLINGS: [(&str, u32); 8] = [
    ("Cleric", 3),
    ("Dwarf", 6),
    ("Elf", 2),
    ("Fighter", 3),
    ("Fighter", 5),
    ("Halfling", 2),
    ("Magic-User", 3),
    ("Thief", 4),
];

/// Count, sides and what is added.
type Dice = (u32, u32, i32);

/// For each part of the band: how many, their class if it is fixed, and their level if that is not by class.
fn composition(band: Band) -> &'static [(Dice, Option<&'static str>, Option<Dice>)] {
    const ONE: Dice = (0, 0, 1);
    match band {
        Band::Basic => &[((1, 4, 4), None, Some((1, 3, 0)))],
        Band::Expert => &[((1, 6, 3), None, None)],
        Band::Cleric => &[
            (ONE, Some("Cleric"), Some((1, 6, 6))),
            ((1, 4, 0), Some("Cleric"), Some((1, 4, 1))),
            ((1, 3, 0), Some("Fighter"), Some((1, 6, 0))),
        ],
        Band::Fighter => {
            &[(ONE, Some("Fighter"), Some((1, 4, 6))), ((2, 4, 0), None, Some((1, 4, 2)))]
        }
        Band::MagicUser => &[
            (ONE, Some("Magic-User"), Some((1, 4, 6))),
            ((1, 4, 0), Some("Magic-User"), Some((1, 3, 0))),
            ((1, 4, 0), Some("Fighter"), Some((1, 4, 1))),
        ],
    }
}

fn total((count, sides, more): Dice, dice: &mut dyn Source) -> Rolled<u32> {
    Ok(Throw::roll_plus(count, sides, more, dice)?.total().unsigned_abs())
}

pub(crate) fn roll(
    band: Band,
    environment: Environment,
    dice: &mut dyn Source,
) -> Rolled<Vec<Monster>> {
    let alignment = Alignment::ALL[(die(6, dice)? as usize - 1) / 2];
    let is_mounted = environment.is_outdoors() && band != Band::Basic && die(4, dice)? <= 3;
    let mut members = Vec::new();
    for &(count, calling, level) in composition(band) {
        for _ in 0..total(count, dice)? {
            let (name, expertise) = match calling {
                Some(name) => (name, 0),
                None => pick(&CALLINGS, dice)?.copied().unwrap_or(CALLINGS[0]),
            };
            let level = total(level.unwrap_or((1, 6, expertise as i32)), dice)? as u8;
            let Some(class) = CLASSES.iter().find(|class| class.name.is(name)) else { continue };
            let mut member = adventurer(class, level.min(class.max_level()), band, dice)?;
            member.alignment = vec![alignment];
            member.moves.splice(..0, is_mounted.then(|| (240, "mounted".into())));
            member.treasure = if members.is_empty() { vec!['U', 'V'] } else { Vec::new() };
            members.push(member);
        }
    }
    Ok(members)
}

fn adventurer(class: &Arc<Class>, level: u8, band: Band, dice: &mut dyn Source) -> Rolled<Monster> {
    let mut average = Scores::default();
    average[Ability::Con] = 10;
    let hp = (1..=level)
        .map(|gained| Ok(hit_points_of_level(class, gained, average, dice)?.total()))
        .sum::<Rolled<i32>>()?;
    let (ac, pace) = match class.armour {
        ArmourAllowed::Any => (if level >= 4 { 2 } else { 4 }, 60),
        ArmourAllowed::Light => (7, 90),
        ArmourAllowed::Unarmoured => (9, 120),
    };
    let weapon = class.kit.first().and_then(|name| ordinary(name));
    let blow = weapon.map(|item| {
        Blow::plain(
            item.name.to_lowercase().into(),
            item.weapon.as_ref().map(|weapon| weapon.damage),
        )
    });
    let mut spells = Vec::new();
    for (list, (&slots, spell_level)) in
        class.magic.iter().cycle().zip(class.slots(level).iter().zip(1..))
    {
        for _ in 0..slots {
            spells.extend(
                valuables::random_spell(*list, spell_level, dice)?.map(|spell| spell.name.clone()),
            );
        }
    }
    let mut items = Vec::new();
    for &table in MagicTable::ALL.iter().filter(|_| band != Band::Basic) {
        if die(100, dice)? <= 5 * u32::from(level) {
            let usable = hoard::magic_items(table, Column::Expert, dice)?
                .into_iter()
                .filter(|item| class.may_use(item));
            let castable = |users| class.magic == Some(users);
            items.extend(
                usable
                    .filter(|item| {
                        item.magic.as_ref().is_some_and(|magic| magic.users.is_none_or(castable))
                    })
                    .map(|item| item.name),
            );
        }
    }
    let list = |moment, title: &str, names: &[Name]| {
        (!names.is_empty()).then(|| {
            Special(
                moment,
                title.into(),
                names.iter().map(|name| &**name).collect::<Vec<_>>().join("; "),
            )
        })
    };
    let kinds = [
        (Kind::Person, true),
        (Kind::SpellUser, class.magic.is_some()),
        (Kind::Elf, class.talents.contains(&Talent::ImmuneToGhouls)),
    ];
    let (thac0, saves) = class.band(level);
    Ok(Monster {
        name: format!("{} (level {level})", class.name).into(),
        ac: Some(ac),
        hd: HitDice { count: level, ..HitDice::default() },
        hp: u16::try_from(hp).ok(),
        attacks: vec![blow.into_iter().collect()],
        thac0: Some(thac0),
        moves: vec![(pace, Name::default())],
        saves: Some(saves),
        morale: Some(8),
        kinds: kinds.into_iter().filter(|&(_, is)| is).map(|(kind, _)| kind).collect(),
        specials: list(Moment::Lore, "Spells", &spells)
            .into_iter()
            .chain(list(Moment::Meeting, "Magic items", &items))
            .collect(),
        spells,
        casts: class.magic,
        ..Monster::default()
    })
}
