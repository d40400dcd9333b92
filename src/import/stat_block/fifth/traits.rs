//! The traits that the rules play. They are known by their words, since a title may be put to other uses.

use super::super::draft::Draft;
use super::actions::times_a_day;
use super::entries::Entry;
use crate::content::training::Block;
use crate::content::{Blow, DamageType, Feature, Modifier, Moment, Rolls, Test};

pub(super) fn read(entry: &Entry, block: &mut Block, draft: &mut Draft) {
    let text = entry.folded();
    let resists_magic = pattern!(
        r"^[\w' -]+ has advantage on saving throws against spells and (other )?magical effects\.?$"
    );
    let succeeds =
        pattern!(r"^if [\w' -]+ fails a saving throw, \w+ can choose to succeed instead\.?$");
    let is_played = if entry.usage.is_empty() && resists_magic.is_match(&text) {
        draft.monster.features.push(Feature {
            name: entry.name.as_str().into(),
            when: vec![Test::Magical],
            modifiers: vec![Modifier::Advantage(Rolls::Save)],
            ..Feature::default()
        });
        true
    } else if entry.name.to_lowercase().starts_with("legendary resistance") {
        let first = entry.usage.split([',', ';']).next().unwrap_or_default();
        block.legendary_resistance = times_a_day(first).unwrap_or(0);
        times_a_day(&entry.usage).is_some() && succeeds.is_match(&text)
    } else {
        has_magic_weapons(entry)
    };
    if is_played {
        draft.quote(&entry.title(), entry)
    } else {
        draft.leave_entry(Moment::Meeting, entry)
    }
}

fn has_magic_weapons(entry: &Entry) -> bool {
    entry.usage.is_empty()
        && pattern!(r"^[\w' -]+ weapon attacks are magical\.?$").is_match(&entry.folded())
}

/// Makes its attacks magical, if a trait says that they are.
pub(super) fn enchant(entries: &[Entry], blows: &mut [Blow]) {
    if entries.iter().any(has_magic_weapons) {
        for blow in blows.iter_mut().filter(|blow| blow.bonus.is_some()) {
            super::super::draft::add_once(&mut blow.damage_types, DamageType::Magic);
        }
    }
}
