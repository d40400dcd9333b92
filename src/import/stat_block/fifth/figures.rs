//! A block's type, armour, hit points, speeds, bonuses and challenge rating.

use super::super::draft::Draft;
use super::super::{Assumption, Fault};
use super::extent::Printed;
use super::fields::{Field, Label};
use super::{defences, scores};
use crate::content::training::{Block, Proficiency};
use crate::content::{Ability, Kind, Moment, Monster, Share};
use crate::names::{Keyword, Name};

const NEEDED: [(Label, &str); 4] = [
    (Label::Hp, "hit points below its AC; put a line there such as `Hit Points 22 (4d8 + 4)`"),
    (Label::Speed, "speed; add a line such as `Speed 30 ft.`"),
    (Label::Scores, "ability scores; add them as `STR 10 DEX 14 CON 12 INT 8 WIS 10 CHA 6`"),
    (Label::Challenge, "challenge rating; add a line such as `Challenge 1/2`"),
];

pub(super) fn read_type(printed: &Printed, block: &mut Block, monster: &mut Monster) {
    let about = [&*printed.type_line, &printed.about].map(|it| it.trim_end_matches('.'));
    monster.about = about.iter().filter(|it| !it.is_empty()).map(|it| format!("{it}. ")).collect();
    monster.about.pop();
    let line = printed.type_line.to_lowercase();
    let Some(found) = pattern!(r"^(\w+)(?: (?:or|to) \w+)? (\w+)").captures(&line) else { return };
    block.size = found[1].into();
    block.kind = found[2].into();
    let by_size: &[Kind] = match &found[1] {
        "tiny" | "small" => &[Kind::Small],
        "large" => &[Kind::Large],
        "huge" | "gargantuan" => &[Kind::Large, Kind::Huge],
        _ => &[],
    };
    let by_type = match &found[2] {
        "humanoid" => Some(Kind::Person),
        "beast" => Some(Kind::Animal),
        "construct" => Some(Kind::Enchanted),
        other => Kind::from_word(other),
    };
    monster.kinds = by_type.into_iter().chain(by_size.iter().copied()).collect();
}

pub(super) fn read(fields: &[Field], block: &mut Block, draft: &mut Draft) -> Result<(), Fault> {
    let is_missing = |(label, _): &&(Label, &str)| fields.iter().all(|it| it.label != *label);
    if let Some((_, what)) = NEEDED.iter().find(is_missing) {
        return Err(Fault {
            words: String::new(),
            problem: format!("this 5e block has no {what}"),
        });
    }
    for field in fields {
        let is_empty = ["", "-", "--", "—", "none"].contains(&&*field.value.to_lowercase());
        match field.label {
            _ if is_empty => {}
            Label::Ac => armour(field, draft)?,
            Label::Hp => hit_points(field, &mut draft.monster)?,
            Label::Speed => speeds(field, draft)?,
            Label::Challenge => challenge(field, block, draft)?,
            Label::Scores => scores::read(field, block, draft)?,
            Label::Saves => block.saves.extend(bonuses(field, draft, Ability::from_word)),
            Label::Skills => block.skills.extend(bonuses(field, draft, skill)),
            Label::Vulnerabilities => defences::read(field, Share::Double, draft),
            Label::Resistances => defences::read(field, Share::Half, draft),
            Label::Immunities | Label::ConditionImmunities => {
                defences::read(field, Share::None, draft);
            }
            Label::Senses => block.senses.clone_from(&field.value),
            Label::Languages => block.languages.clone_from(&field.value),
            Label::Proficiency if field.value.len() <= 4 => {}
            Label::Initiative | Label::Proficiency | Label::Other => {
                draft.leave(Moment::Lore, &field.name, &field.value);
            }
        }
    }
    Ok(())
}

fn armour(field: &Field, draft: &mut Draft) -> Result<(), Fault> {
    let rest = field.value.trim_start_matches(|c: char| c.is_ascii_digit());
    let ac = field.value[..field.value.len() - rest.len()].parse().ok();
    let is_sum = pattern!(r"^ ?(\+|plus |\d)").is_match(rest);
    let Some(ac) = ac.filter(|ac| (1..=40).contains(ac) && !is_sum) else {
        return Err(field.fault("an armour class is one number, up to 40"));
    };
    draft.monster.ac = Some(ac);
    if pattern!(r"(^|[^+\d])\d").is_match(rest) {
        draft.assume(Assumption::First(field.printed()));
        draft.leave(Moment::Meeting, &field.name, &field.value);
    }
    Ok(())
}

fn hit_points(field: &Field, monster: &mut Monster) -> Result<(), Fault> {
    let found = pattern!(r"^(\d+|\d+,\d{3}) ?(?:\( ?(\d+) ?d ?\d+[^()]*\))?\.?$");
    let read = || {
        let found = found.captures(&field.value)?;
        let hp = found[1].replace(',', "").parse().ok().filter(|&hp| hp > 0)?;
        Some((hp, found.get(2).map_or(Ok(1), |count| count.as_str().parse()).ok()?))
    };
    let (hp, dice) = read().ok_or_else(|| field.fault("write hit points as `22 (4d8 + 4)`"))?;
    monster.hp = Some(hp);
    monster.hd.count = dice;
    Ok(())
}

fn speeds(field: &Field, draft: &mut Draft) -> Result<(), Fault> {
    let value = field.value.to_lowercase();
    let outside = pattern!(r"\([^()]*\)").replace_all(&value, "");
    let speed =
        pattern!(r"^(?:(walk|fly|swim|climb|burrow)\w*:? )?(\d+) ?(?:(?:ft|feet|['’])\.?|$)");
    let mut is_whole = outside.len() == value.len();
    let mut rest = outside.trim();
    let moves = &mut draft.monster.moves;
    while let Some(found) = speed.captures(rest) {
        let how = match found.get(1).map_or("walk", |it| it.as_str()) {
            "walk" => String::new(),
            "swim" => "swimming".into(),
            other => format!("{other}ing"),
        };
        let feet = found[2].parse().map_err(|_| field.fault("that is too fast"))?;
        moves.push((feet, how.into()));
        rest = rest[found[0].len()..].trim_start_matches([' ', ',', ';']);
    }
    if moves.is_empty() {
        return Err(field.fault("write speeds in feet, as `30 ft., fly 60 ft.`"));
    }
    is_whole &= rest.is_empty();
    if !is_whole {
        draft.leave(Moment::Meeting, &field.name, &field.value);
    }
    Ok(())
}

fn challenge(field: &Field, block: &mut Block, draft: &mut Draft) -> Result<(), Fault> {
    let rating = pattern!(r"^(\d+ ?/ ?\d+|\d+(?:\.\d+)?|[½¼⅛]) ?(\([^()]*\))?\.?(.*)");
    let found = rating.captures(&field.value).ok_or_else(|| field.fault("write it as `1/2`"))?;
    block.cr = found[1].replace(' ', "").parse().map_err(|it: String| field.fault(&it))?;
    if found[3].contains(char::is_alphanumeric) {
        draft.leave(Moment::Lore, &field.name, &field.value);
    }
    Ok(())
}

fn skill(name: &str) -> Option<Name> {
    Proficiency::from_word(&name.replace(' ', "_")).map(|it| it.word().into())
}

/// As in `Dex +4, Wis +2`. A field that says anything else is also left to the referee.
fn bonuses<T>(field: &Field, draft: &mut Draft, known: fn(&str) -> Option<T>) -> Vec<(T, i8)> {
    let bonus = pattern!(r"^([A-Za-z][A-Za-z ]*?):? ?([-+]) ?(\d+)[,;. ]*");
    let mut read = Vec::new();
    let mut is_whole = true;
    let mut rest = &*field.value;
    while !rest.is_empty() {
        let Some(found) = bonus.captures(rest) else {
            is_whole = false;
            rest = rest.split_once(", ").map_or("", |(_, next)| next);
            continue;
        };
        let pair = known(&found[1]).zip(format!("{}{}", &found[2], &found[3]).parse().ok());
        is_whole &= pair.is_some();
        read.extend(pair);
        rest = &rest[found[0].len()..];
    }
    if !is_whole {
        draft.leave(Moment::Meeting, &field.name, &field.value);
    }
    read
}
