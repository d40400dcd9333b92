//! A caster's DC, slots and spells.

use super::super::draft::{Draft, add_once};
use super::actions::times_a_day;
use super::entries::Entry;
use crate::content::training::Block;
use crate::content::{Ability, Kind, Moment};
use crate::names::{Keyword, Name};

/// The text is always kept, since the library may lack a spell and the block may restrict one.
pub(super) fn read(entry: &Entry, block: &mut Block, draft: &mut Draft) {
    draft.leave_entry(Moment::Meeting, entry);
    add_once(&mut draft.monster.kinds, Kind::SpellUser);
    let text = entry.folded();
    let has_slots = pattern!(r"slots?\):").is_match(&text);
    // A creature has one DC, and pays for every spell with a slot if it has any.
    if has_slots {
        draft.monster.spells.retain(|spell| block.at_will.contains(spell));
    }
    if has_slots || block.dc.is_none() {
        read_figures(&text, block);
    }
    let heading = pattern!(
        r"(?i)(?:(cantrips?(?: \([^()]*\))?)|(at[- ]will)|(\d ?/ ?day(?: each)?)|(?:\d\w\w ?- ?)?([1-9])\w\w[- ]level \((\d+) (?:\d\w\w-level )?slots?\)):"
    );
    let headings: Vec<_> = heading.captures_iter(&entry.text).collect();
    let starts = headings.iter().skip(1).filter_map(|it| Some(it.get(0)?.start()));
    for (found, end) in headings.iter().zip(starts.chain([entry.text.len()])) {
        let spells = names(&entry.text[found.get(0).map_or(end, |it| it.end())..end]);
        let number = |group: usize| found.get(group)?.as_str().parse::<u8>().ok();
        if let Some((level, count)) = number(4).zip(number(5)) {
            let level = usize::from(level);
            block.slots.resize(block.slots.len().max(level), 0);
            block.slots[level - 1] = count;
        } else if found.get(2).is_some() {
            block.at_will.extend(spells.iter().cloned());
        }
        let daily = found.get(3).and_then(|it| times_a_day(it.as_str()));
        learn(spells, daily, block, draft);
    }
    if let Some(found) = pattern!(r"can (?:innately )?cast ([\w' /,]+?) at will").captures(&text) {
        let spells = names(&found[1].replace(" and ", ", "));
        block.at_will.extend(spells.iter().cloned());
        learn(spells, None, block, draft);
    }
    let only = pattern!(r"can innately cast ([\w' /]+?)(?:,| \(|\.| requiring)").captures(&text);
    if let Some(found) = only.filter(|_| headings.is_empty())
        && let Some(times) = times_a_day(&entry.usage)
    {
        learn(names(&found[1]), Some(times), block, draft);
    }
}

fn learn(spells: Vec<Name>, daily: Option<u8>, block: &Block, draft: &mut Draft) {
    if daily.is_none() || block.slots.is_empty() {
        let copies = |spell| std::iter::repeat_n(spell, daily.unwrap_or(1).into());
        draft.monster.spells.extend(spells.into_iter().flat_map(copies));
    }
}

fn read_figures(text: &str, block: &mut Block) {
    let word = |pattern: &regex_lite::Regex| {
        let found = pattern.captures(text)?;
        found.iter().skip(1).flatten().next().map(|it| it.as_str())
    };
    block.dc = word(pattern!(r"save dc (\d+)")).and_then(|it| it.parse().ok());
    block.spell_attack = word(pattern!(r"([-+]\d+) to hit")).and_then(|it| it.parse().ok());
    let level = word(pattern!(r"(\d+)\w\w[- ]level spellcaster")).and_then(|it| it.parse().ok());
    block.caster_level = level.unwrap_or(block.caster_level);
    let ability = pattern!(r"ability is (\w+)|(\w+) as (?:the|its|his|her|their) spellcasting");
    block.casts = word(ability).and_then(Ability::from_word);
}

/// The spells of one list, without their asides or a footnote.
fn names(list: &str) -> Vec<Name> {
    let list = pattern!(r"\([^()]*\)").replace_all(list.trim(), "");
    let list = pattern!(r"\n|\.| The ").split(&list).next().unwrap_or_default();
    let name = |name: &str| name.trim_matches(|c: char| !c.is_alphanumeric()).replace('’', "'");
    let names = list.split([',', ';']).map(|it| name(it).to_lowercase());
    names.filter(|name| Name::fault(name).is_none()).map(Name::from).collect()
}
