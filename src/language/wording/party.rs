//! The telling of what happens to the party.

use super::{detail, faces, joined, named, throw};
use crate::campaign::party::{HpChange, PartyEvent};
use crate::content::{Ability, Purse};
use crate::language::markup::{Line, Role};
use crate::language::roll_text;
use crate::names::Keyword;
use crate::rules::creature::{Creature, Field, Sheet};
use crate::rules::recipe::CreationRolls;

pub(super) fn event(event: &PartyEvent, lines: &mut Vec<Line>) {
    let line = match event {
        PartyEvent::Joined { who, rolls } => return lines.extend(joining(who, rolls)),
        PartyEvent::Corrected { who, changes } => {
            let change = |(from, to): &(Field, Field)| {
                format!("{} {} → {}", label(to), value(from), value(to))
            };
            named(who).plain(": ").plain(joined(changes.iter().map(change), ", "))
        }
        PartyEvent::Wounded(change) => {
            return lines.extend(hp_change(change, " takes ", Role::Bad));
        }
        PartyEvent::Healed(change) => {
            return lines.extend(hp_change(change, " heals ", Role::Good));
        }
        PartyEvent::Died(who) => named(who).with(Role::Bad, " dies"),
        PartyEvent::Revived(who) => named(who).with(Role::Good, " lives again"),
    };
    lines.push(line);
}

fn hp_change(change: &HpChange, verb: &str, role: Role) -> Vec<Line> {
    let told = named(&change.who)
        .plain(verb)
        .with(role, change.by)
        .muted(format!(", now {} hp", change.hp));
    let dice = change.roll.as_ref().map(|roll| {
        detail().muted(format!("{} ", roll.canonical())).then(roll_text::working(roll))
    });
    [told].into_iter().chain(dice).collect()
}

fn joining(who: &Creature, rolls: &CreationRolls) -> Vec<Line> {
    let sheet = &who.sheet;
    let mut told = named(&who.name).plain(format!(" joins: {}, {} hp", rank(sheet), who.max_hp));
    if sheet.coins != Purse::default() {
        told = told.plain(format!(", {}", purse(sheet.coins)));
    }
    let mut scores = detail();
    for &ability in Ability::ALL {
        scores = scores.muted(format!("{}\u{a0}", capitals(ability))).plain(sheet.scores[ability]);
        if let Some(rolled) = rolls.scores.get(&ability) {
            scores = scores.plain("\u{a0}").then(faces(rolled, Role::Die).unbreakable());
        }
        scores = scores.plain(if ability == Ability::Cha { "" } else { "  " });
    }
    let mut lines = vec![told, scores];
    if !rolls.hp.is_empty() {
        let mut line = detail().muted("hp ");
        for low in &rolls.rerolled_hp {
            line = line.then(faces(low, Role::Rerolled)).muted(" rerolled, ");
        }
        lines.push(line.then(Line::join(rolls.hp.iter().map(throw), ", ")));
    }
    lines.extend(rolls.gold.as_ref().map(|gold| detail().muted("gold ").then(throw(gold))));
    lines
}

/// `Fighter 2`, or `Level 2` where there are no classes.
pub(crate) fn rank(sheet: &Sheet) -> String {
    format!("{} {}", sheet.class.as_ref().map_or("Level", |class| &class.name), sheet.level)
}

pub(crate) fn purse(purse: Purse) -> String {
    joined(purse.held().map(|(coin, count)| format!("{count} {coin}")), ", ")
}

pub(crate) fn capitals(ability: Ability) -> String {
    ability.word().to_uppercase()
}

fn label(field: &Field) -> String {
    match field {
        Field::Hp(_) => "hp".into(),
        Field::MaxHp(_) => "max hp".into(),
        Field::Ac(_) => "AC".into(),
        Field::Level(_) => "level".into(),
        Field::Xp(_) => "XP".into(),
        Field::Score(ability, _) => capitals(*ability),
        Field::Coins(coin, _) => coin.to_string(),
        Field::Class(_) => "class".into(),
    }
}

fn value(field: &Field) -> String {
    match field {
        Field::Hp(number) | Field::MaxHp(number) | Field::Ac(Some(number)) => number.to_string(),
        Field::Ac(None) => "auto".into(),
        Field::Level(level) => level.to_string(),
        Field::Xp(number) | Field::Coins(_, number) => number.to_string(),
        Field::Score(_, score) => score.to_string(),
        Field::Class(class) => class.as_ref().map_or("none".into(), |class| class.name.to_string()),
    }
}

/// `F2`, `MU1`
pub(crate) fn short_rank(sheet: &Sheet) -> String {
    let class = sheet.class.as_ref().map_or("L", |class| &class.name);
    let initials: String = class.split([' ', '-']).filter_map(|word| word.chars().next()).collect();
    format!("{initials}{}", sheet.level)
}
