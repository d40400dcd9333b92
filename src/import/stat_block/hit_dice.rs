//! Hit Dice and hit points.

use super::blocks::Block;
use super::draft::Draft;
use super::fields::Field;
use super::labels::Label;
use super::{Assumption, Fault, amounts, figures};
use crate::content::{HitDice, Quantity};

const HALF: HitDice = HitDice { count: 0, half: true, modifier: 0, stars: 0 };

pub(super) fn read(block: &Block, draft: &mut Draft) -> Result<(), Fault> {
    let points = block.field(Label::Hp);
    let dice = block.field(Label::Hd).or(block.field(Label::Level));
    let unreadable =
        |field: &Field| field.fault("write it like `HD 2+1*`, `HD 1/2` or `HD 4 (17hp)`");
    match (dice, points) {
        (Some(field), _) => hit_dice(field, draft).ok_or_else(|| unreadable(field))?,
        (None, Some(field)) => {
            let value = field.plain();
            let amount = amounts::leading(&value).ok().flatten();
            let dice =
                amount.and_then(|(amount, _)| worth(amount)).ok_or_else(|| unreadable(field))?;
            draft.monster.hd = dice;
            draft.assume(Assumption::HitDice(field.printed.clone(), dice));
        }
        (None, None) => {
            let problem = "it has no Hit Dice; add them, like `HD 2`".into();
            return Err(Fault { words: String::new(), problem });
        }
    }
    if let Some(level) = block.field(Label::Level).filter(|_| block.field(Label::Hd).is_some()) {
        draft.keep_field(level);
    }
    if let Some(field) = points {
        hit_points(&field.plain(), field, draft);
    }
    let monster = &mut draft.monster;
    if monster.hd.count == 0 && !monster.hd.half {
        monster.hp = monster.hp.or(Some(1));
    }
    Ok(())
}

/// The Hit Dice nearest to an amount of hit points.
fn worth(points: Quantity) -> Option<HitDice> {
    let (least, most) = match points {
        Quantity::Fixed(points) => (points.into(), points.into()),
        Quantity::Dice(dice) => (dice.min(), dice.max()),
    };
    Some(match (least + most, most) {
        (_, ..=1) => HitDice::default(),
        (..=6, _) => HALF,
        // A Hit Die averages four and a half points.
        (twice_average, _) => {
            HitDice { count: ((twice_average + 4) / 9).try_into().ok()?, ..HitDice::default() }
        }
    })
}

fn hit_dice(field: &Field, draft: &mut Draft) -> Option<()> {
    let value = field.plain();
    let stars = pattern!(r"^[^(,;]*?(\*+)").captures(&value).map_or(0, |found| found[1].len());
    let value = value.replace('*', "");
    let (mut dice, rest) = dice_of(&value, field, draft)?;
    dice.stars = stars.try_into().ok()?;
    draft.monster.hd = dice;
    if pattern!(r"^ \d+([+-]\d+)?($| \d| \()").is_match(rest) {
        return None;
    }
    let mut rest = rest.to_owned();
    // Basic Fantasy prints the attack bonus here.
    if let Some(bonus) = pattern!(r"\((?:ab )?(\+\d+)\)").captures(&rest) {
        figures::attack_bonus(&bonus[1], &mut draft.monster);
        rest = rest.replace(&bonus[0], "");
    }
    let points = pattern!(
        r"(?:\b(?:hp|hit points):? ?(\d[\d,/ ]*(?:each)?)|(\d[\dd+,/ -]*?) ?(?:hp|hit points?)\b( per\b)?)"
    );
    if let Some(found) = points.captures(&rest).filter(|found| found.get(3).is_none()) {
        let list = found.get(1).or(found.get(2))?.as_str();
        let whole = found.get(0)?;
        // In `1+1d4 hp` they are only the addition, and after a range they belong to several sizes.
        if !rest[..whole.start()].contains(|c: char| c.is_ascii_digit() || c == '+') {
            hit_points(list, field, draft);
            rest = rest.replace(whole.as_str(), "");
        }
    }
    draft.keep_rest(field, &rest);
    Some(())
}

/// The Hit Dice that a value begins with, and the rest of it.
fn dice_of<'a>(value: &'a str, field: &Field, draft: &mut Draft) -> Option<(HitDice, &'a str)> {
    let mut assume = |dice: HitDice| {
        draft.assume(Assumption::HitDice(field.printed.clone(), dice));
        dice
    };
    if let Some(found) = pattern!(r"^(?:1 ?/ ?([2348])\b|0?\.5|< ?1\b|less than 1)").captures(value)
        && !pattern!(r"^1 ?/ ?2 ?/").is_match(value)
    {
        let is_half = found.get(1).is_some_and(|part| part.as_str() == "2");
        return Some((if is_half { HALF } else { assume(HALF) }, &value[found[0].len()..]));
    }
    if let Some(found) =
        pattern!(r"^(\d*d\d+(?: ?[+-] ?\d+)?|\d+(?:-\d+)?) ?(?:hp|hit points?|points?)\b")
            .captures(value)
    {
        let (amount, _) = amounts::leading(&found[1]).ok()??;
        let dice = worth(amount)?;
        let is_exact = matches!(&found[1], "1" | "1d4" | "d4" | "1-4");
        let dice = if is_exact { dice } else { assume(dice) };
        if let Quantity::Fixed(points) = amount {
            draft.monster.hp = Some(points.max(1));
        }
        return Some((dice, &value[found[0].len()..]));
    }
    let found = pattern!(r"^(?:(\d*)d(\d+)|(\d+))(?: ?([+-]) ?(\d+)\b)?").captures(value)?;
    let part = |index| found.get(index).map(|part| part.as_str());
    let count: u8 =
        part(3).or(part(1)).filter(|count| !count.is_empty()).unwrap_or("1").parse().ok()?;
    let change: i8 = part(5).unwrap_or("0").parse().ok()?;
    let rest = &value[found[0].len()..];
    let whole = HitDice { count, ..HitDice::default() };
    // `1-1` is a die less one, and `5-12` is five to twelve dice.
    if part(4) == Some("-") && part(2).is_none() && i16::from(change) > count.into() {
        return Some((whole, &value[found.get(3)?.end()..]));
    }
    let dice = HitDice { modifier: if part(4) == Some("-") { -change } else { change }, ..whole };
    Some(match part(2) {
        None | Some("8") => (dice, rest),
        Some("4") if count == 1 => (HitDice { modifier: dice.modifier, ..HALF }, rest),
        Some("2" | "3") if count == 1 => (assume(HALF), rest),
        Some(_) => (assume(dice), rest),
    })
}

fn hit_points(value: &str, field: &Field, draft: &mut Draft) {
    let value = value.trim_matches([' ', ',']);
    let found = pattern!(r"^(\d+)(?: each| ea\b)?(.*)$").captures(value);
    let points =
        found.as_ref().and_then(|found| found[1].parse().ok()).filter(|&points: &u16| points > 0);
    let rest = found.as_ref().map_or("", |found| found.get(2).map_or("", |rest| rest.as_str()));
    if pattern!(r"^\d+([, /]+(and )?\d+)+").is_match(value) {
        draft.assume(Assumption::RolledHitPoints);
        draft.keep_field(field);
    } else if points.is_some() && !rest.starts_with(['d', '-']) {
        draft.monster.hp = points;
        draft.keep_rest(field, rest);
    } else if !(draft.monster.hd.half && ["1d4", "1-4", "d4"].contains(&value)) {
        draft.keep_field(field);
    }
}
