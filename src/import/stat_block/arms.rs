//! The bows and the spells that a stat block names.

use std::sync::Arc;

use super::draft::Draft;
use crate::content::{
    Blow, Delivery, Equipment, Listed, Moment, Quality, Special, Spell, SpellList,
};
use crate::names::{Name, fold};

/// More copies of one spell than this is a misreading.
const MOST_COPIES: usize = 9;

pub(super) fn read(draft: &mut Draft) {
    draft.monster.attacks.iter_mut().flatten().for_each(give_range);
    let is_list = |special: &Special| {
        pattern!(r"(?i)^(\w+[ -]){0,2}spells?( known| prepared| memori[sz]ed)?$")
            .is_match(&special.1)
    };
    for place in (0..draft.monster.specials.len())
        .filter(|&it| is_list(&draft.monster.specials[it]))
        .collect::<Vec<_>>()
    {
        let Special(_, title, text) = draft.monster.specials[place].clone();
        let (spells, rest) = spells_in(&text);
        if spells.is_empty() {
            continue;
        }
        let is_listed = |name: &Name, list| {
            Spell::built_in().iter().any(|it| it.list == list && names(it).any(|own| own == name))
        };
        let says_divine = pattern!(r"cleric|divine|priest|acolyte|shaman")
            .is_match(&fold(&format!("{title} {}", draft.monster.name)));
        if says_divine || spells.iter().any(|name| !is_listed(name, SpellList::Arcane)) {
            draft.monster.casts = Some(SpellList::Divine);
        }
        draft.monster.spells.extend(spells);
        // Any other words may be spells that the library lacks, and those stay before the referee.
        let filler = pattern!(
            r"\b(and|level|lvl|first|second|third|fourth|fifth|sixth|\d+(st|nd|rd|th)?)\b"
        );
        if filler.replace_all(&rest, "").contains(char::is_alphabetic) {
            draft.monster.specials[place].0 = Moment::Meeting;
        } else {
            draft.monster.specials[place].0 = Moment::Lore;
            draft.unlist_as_kept(&title);
        }
    }
}

/// A blow named for a weapon that can only be shot or thrown has its ranges.
fn give_range(blow: &mut Blow) {
    let name = format!(" {} ", fold(&blow.name).replace('-', " "));
    let is_named = |row: &&Arc<Equipment>| {
        row.aliases
            .iter()
            .chain([&row.item.name])
            .any(|own| name.contains(&format!(" {} ", fold(own))))
    };
    let weapons =
        || Equipment::built_in().iter().filter(|row| row.item.weapon.is_some()).filter(is_named);
    // `sword or bow` may be either, and stays as it is.
    let is_held = weapons().any(|row| row.item.is(Quality::Melee)) && !name.contains(" thrown ");
    let ranges = weapons().find_map(|row| row.item.weapon.as_ref()?.ranges);
    if let Some(ranges) = ranges.filter(|_| !is_held && blow.by == Delivery::Melee) {
        blow.by = Delivery::Missile(ranges[2]);
        blow.ranges = Some(ranges);
    }
}

fn names(spell: &Spell) -> impl Iterator<Item = &Name> {
    [&spell.name].into_iter().chain(spell.reversed.as_ref().map(|form| &form.name))
}

/// Letters and digits only, since `fireball` and `Fire Ball` are one spell.
fn squeezed(text: &str) -> String {
    fold(text)
        .replace("neutralise", "neutralize")
        .chars()
        .filter(char::is_ascii_alphanumeric)
        .collect()
}

/// The library's spells in a list, each as often as it says, and the items that are none of them.
fn spells_in(text: &str) -> (Vec<Name>, String) {
    let copies = pattern!(r"^(\d) ?[x×]? +|[ (]+[x×]? ?(\d)(?:/day)?\)?$");
    let mut spells = Vec::new();
    let mut rest = String::new();
    for item in
        pattern!(r"[,;:.]|\band\b| - ").split(&text.to_lowercase().replace(['–', '—'], " - "))
    {
        let item = item.trim();
        let count = copies
            .captures(item)
            .and_then(|found| found.get(1).or(found.get(2))?.as_str().parse().ok());
        let wanted = squeezed(&copies.replace(item, ""));
        match Spell::built_in()
            .iter()
            .flat_map(|spell| names(spell))
            .find(|name| squeezed(name) == wanted)
        {
            Some(name) => spells
                .extend(std::iter::repeat_n(name.clone(), count.unwrap_or(1).min(MOST_COPIES))),
            None => rest.push_str(&format!(" {item}")),
        }
    }
    (spells, rest)
}
