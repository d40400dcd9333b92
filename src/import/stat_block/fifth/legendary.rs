//! Legendary actions. Each can be used at its cost, and one that is a single attack is played.

use super::super::Assumption;
use super::super::draft::Draft;
use super::entries::{self, Entry, Section};
use super::multiattack;
use crate::content::training::Block;
use crate::content::{Blow, Feature, Moment, Outcome, Trigger};
use crate::names::Name;

const USUAL_COUNT: u8 = 3;

pub(super) fn read(entries: &[Entry], blows: &[Blow], block: &mut Block, draft: &mut Draft) {
    let mut has_any = false;
    for entry in entries.iter().filter(|it| it.section == Section::Legendary) {
        if entries::section(&entry.name).is_some() || entry.name.ends_with("Action Uses") {
            read_count(entry, block, draft);
        } else {
            has_any = true;
            read_action(entry, blows, draft);
        }
    }
    if has_any && block.legendary_actions == 0 {
        block.legendary_actions = USUAL_COUNT;
        draft.assume(Assumption::LegendaryActions(USUAL_COUNT));
    }
}

fn read_count(entry: &Entry, block: &mut Block, draft: &mut Draft) {
    let text = entry.folded();
    let count = pattern!(r"^(?:legendary action uses: )?(\d)\b|take (\w+) legendary action");
    let count =
        count.captures(&text).and_then(|it| multiattack::number(it.get(1).or(it.get(2))?.as_str()));
    block.legendary_actions = count.unwrap_or(block.legendary_actions);
    if count.is_some() && !text.contains("lair") {
        draft.quote(&entry.name, entry);
    } else {
        draft.leave_entry(Moment::Meeting, entry);
    }
}

fn read_action(entry: &Entry, blows: &[Blow], draft: &mut Draft) {
    let cost = pattern!(r"(?i)^(?:costs? )?([1-9]) actions?$").captures(&entry.usage);
    let cost = cost.and_then(|found| found[1].parse().ok());
    let is_plain = cost.is_some() || entry.usage.is_empty();
    let text = entry.folded();
    let strikes = pattern!(
        r"^(?:[\w'-]+ ){1,4}makes (?:an?|one) (?:attack with (?:its|his|her|their) )?([\w' -]+?)(?: attack)?\.?$"
    );
    let blow = strikes.captures(&text).and_then(|found| multiattack::named(&found[1], blows));
    // A feature counts as resolving every special of its name.
    let is_taken = draft.monster.specials.iter().any(|special| special.1.is(&entry.name));
    let name = Name::from(if is_taken {
        format!("{} (legendary)", entry.name)
    } else {
        entry.name.clone()
    });
    let outcome = if let Some(blow) = blow.filter(|_| is_plain) {
        draft.quote(&name, entry);
        Outcome::Strike(blow.name.clone())
    } else {
        let usage = if is_plain { String::new() } else { format!("({}) ", entry.usage) };
        draft.leave(Moment::Lore, &name, &format!("{usage}{}", entry.one_line()));
        Outcome::See(name.clone())
    };
    draft.monster.features.push(Feature {
        name,
        on: Some(Trigger::Use),
        does: vec![outcome],
        cost: cost.unwrap_or(1),
        ..Feature::default()
    });
}
