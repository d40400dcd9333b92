//! The fields that hold one plain figure.
//!
//! Each function stores what the value begins with, and returns the rest. `None` means that nothing was read.

use super::amounts;
use super::draft::add_once;
use crate::content::{Alignment, CLASSES, HitDice, Monster, Quantity, Saves};
use crate::names::fold;

/// The THAC0 of an attack bonus of nothing.
const UNSKILLED: i8 = 19;

pub(super) fn thac0<'a>(value: &'a str, monster: &mut Monster) -> Option<&'a str> {
    if value.starts_with('+') {
        return attack_bonus(value, monster);
    }
    let found = pattern!(r"^(\d+)\b(?: ?[\[(][+-]?\d+[\])])?").captures(value)?;
    monster.thac0 = Some(found[1].parse().ok().filter(|&thac0| thac0 <= 30)?);
    Some(&value[found[0].len()..])
}

pub(super) fn attack_bonus<'a>(value: &'a str, monster: &mut Monster) -> Option<&'a str> {
    let found = pattern!(r"^[+-]?\d+\b").find(value)?;
    let bonus: i8 = found.as_str().parse().ok().filter(|bonus| (-10..=40).contains(bonus))?;
    monster.thac0 = monster.thac0.or(Some(UNSKILLED - bonus));
    Some(&value[found.end()..])
}

/// Five numbers, or a class and a level.
pub(super) fn saves<'a>(value: &'a str, monster: &mut Monster) -> Option<&'a str> {
    let five = pattern!(
        r"^(?:d:? ?)?(\d+)[ ,/]+(?:w:? ?)?(\d+)[ ,/]+(?:p:? ?)?(\d+)[ ,/]+(?:b:? ?)?(\d+)[ ,/]+(?:s:? ?)?(\d+)(?: ?\([\w -]{1,14}\))?"
    );
    if let Some(found) = five.captures(value) {
        let [a, b, c, d, e] = found.extract().1.map(|number| number.parse().ok());
        monster.saves = Some(Saves([a?, b?, c?, d?, e?]));
        return Some(&value[found[0].len()..]);
    }
    if let Some(found) =
        pattern!(r"^(?:as )?(n[mh]|normal (hu)?man|0[ -](level )?human|f ?0)\b").find(value)
    {
        monster.saves = Some(Saves::NORMAL_HUMAN);
        return Some(&value[found.end()..]);
    }
    let found = pattern!(r"^(?:as )?(f(?:tr|ighter)?|c(?:l|leric)?|t(?:h|hief)?|m(?:-?u|agic[ -]user)?|d(?:warf)?|e(?:lf)?|h(?:alfling)?)[ :.-]*(?:level )?(\d+)\b").captures(value)?;
    let level = found[2].parse().ok()?;
    let initial = &found[1][..1];
    monster.saves = Some(if initial == "f" {
        // A monster's own table is the fighter's, and goes on beyond its last level.
        Monster { hd: HitDice { count: level, ..HitDice::default() }, ..Monster::default() }.saves()
    } else {
        CLASSES.iter().find(|class| fold(&class.name).starts_with(initial))?.band(level).1
    });
    Some(&value[found[0].len()..])
}

pub(super) fn morale<'a>(value: &'a str, monster: &mut Monster) -> Option<&'a str> {
    let found =
        pattern!(r"^\d+\b").find(value).filter(|found| !value[found.end()..].starts_with('%'))?;
    let scale = Monster::CRAVEN..=Monster::FEARLESS;
    monster.morale = Some(found.as_str().parse().ok().filter(|score| scale.contains(score))?);
    Some(&value[found.end()..])
}

pub(super) fn alignment<'a>(value: &'a str, monster: &mut Monster) -> Option<&'a str> {
    if let Some(rest) = value.strip_prefix("any") {
        return Some(rest);
    }
    let mut rest = value;
    while let Some(found) =
        pattern!(r"^(?: or |, ?|/)?(law(?:ful)?|neutral(?:ity)?|chaos|chaotic|[lnc][gen]?)\b")
            .captures(rest)
    {
        let alignment = match &found[1][..1] {
            "l" => Alignment::Lawful,
            "n" => Alignment::Neutral,
            _ => Alignment::Chaotic,
        };
        add_once(&mut monster.alignment, alignment);
        rest = &rest[found[0].len()..];
    }
    Some(rest)
}

pub(super) fn xp<'a>(value: &'a str, monster: &mut Monster) -> Option<&'a str> {
    let found =
        pattern!(r"^(\d{1,3}(?:[,.' ]\d{3})+\b|\d+)(?: ?xp)?(?: each| ea\b)?").captures(value)?;
    monster.xp = Some(found[1].replace([',', '.', '\'', ' '], "").parse().ok()?);
    Some(&value[found[0].len()..])
}

/// `1d6 (2d4)`, or Basic Fantasy's `1d6, Wild 2d4, Lair 2d6`.
pub(super) fn appearing<'a>(value: &'a str, monster: &mut Monster) -> Option<&'a str> {
    let amount = |text| amounts::leading(text).ok().flatten();
    let after =
        |word: &str| Some(amount(value.split_once(word)?.1.trim_start_matches([' ', ':']))?.0);
    let wild = after("wild");
    let lair = after("lair");
    if let Some(outside) = lair.or(wild) {
        let dungeon = amount(value).map_or(Quantity::Fixed(0), |(dungeon, _)| dungeon);
        monster.appearing = Some((dungeon, outside));
        let is_all_read = wild.is_none_or(|wild| wild == outside) && !value.contains('(');
        return is_all_read.then_some("");
    }
    let (dungeon, rest) = amount(value)?;
    let (lair, rest) =
        rest.trim_start().strip_prefix('(').and_then(amount).unwrap_or((dungeon, rest));
    monster.appearing = Some((dungeon, lair));
    Some(rest)
}

pub(super) fn treasure<'a>(value: &'a str, monster: &mut Monster) -> Option<&'a str> {
    if ["none", "nil", "-"].contains(&value) {
        return Some("");
    }
    let mut rest = value;
    while let Some(found) =
        pattern!(r"^[ ,;+()]*([a-v])(?: ?x ?(\d)\b)?(?: each| in lair)?($|[,;)]| ?[+(])")
            .captures(rest)
    {
        let times = found.get(2).map_or(Ok(1), |times| times.as_str().parse()).ok()?;
        monster.treasure.extend(found[1].to_uppercase().repeat(times).chars());
        rest = &rest[found[0].len()..];
    }
    if let Some(found) = pattern!(r"^[ +]*(\d[\d,]*) ?gp").captures(rest) {
        monster.extra_gp = found[1].replace(',', "").parse().ok()?;
        rest = &rest[found[0].len()..];
    }
    Some(rest)
}
