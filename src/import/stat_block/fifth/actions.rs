//! Giving each entry to its reader, and putting the blows into routines.

use super::super::draft::Draft;
use super::super::{Assumption, Fault};
use super::entries::{Entry, Section};
use super::{Played, attack, effects, legendary, multiattack, spellcasting, traits};
use crate::content::training::Block;
use crate::content::{Blow, Duration, Limit, Moment, Outcome, Quantity, Unit};

/// Past this, a text is no single creature's.
const MOST_ENTRIES: usize = 200;

pub(super) fn read(entries: &[Entry], block: &mut Block, draft: &mut Draft) -> Result<(), Fault> {
    if entries.len() > MOST_ENTRIES {
        let problem =
            "a stat block may have at most 200 traits and actions; cut off what follows it";
        return Err(Fault { words: String::new(), problem: problem.into() });
    }
    let mut blows: Vec<Blow> = Vec::new();
    let mut multiattacks = Vec::new();
    let mut choice: Option<&Entry> = None;
    for entry in entries.iter().filter(|it| it.section != Section::Legendary) {
        let text = entry.folded();
        let may_act = matches!(entry.section, Section::Traits | Section::Actions);
        if may_act {
            attack::check_is_alone(entry, &text)?;
        }
        if entry.name.to_lowercase().contains("spellcasting") {
            spellcasting::read(entry, block, draft);
        } else if may_act && entry.name.to_lowercase().starts_with("multiattack") {
            multiattacks.push(entry);
        } else if may_act && attack::is_attack(&text) {
            let (own, played) = attack::read(entry, draft)?;
            add(own, played, entry, &mut blows, draft);
        } else if entry.section == Section::Actions
            && let Some((blow, played)) = effects::action(entry.name.to_lowercase().into(), &text)
        {
            add(vec![blow], played, &with_shared_usage(entry, choice), &mut blows, draft);
        } else {
            choice = Some(entry).filter(|_| text.contains("one of the following")).or(choice);
            read_other(entry, block, draft);
        }
    }
    traits::enchant(entries, &mut blows);
    // Its usual action is one that it always has.
    blows.sort_by_key(|blow| (blow.bonus.is_none(), blow.limit().is_some()));
    for entry in multiattacks {
        let (routines, played) = multiattack::routines(&entry.folded(), &blows);
        draft.monster.attacks.extend(routines);
        if played == Played::Part || !entry.usage.is_empty() {
            draft.leave_entry(Moment::Attacking, entry);
        }
    }
    draft.monster.attacks.extend(blows.iter().map(|blow| vec![blow.clone()]));
    if blows.is_empty() {
        draft.assume(Assumption::Harmless);
    }
    legendary::read(entries, &blows, block, draft);
    Ok(())
}

fn read_other(entry: &Entry, block: &mut Block, draft: &mut Draft) {
    let marked = |sort: &str| format!("{} ({sort})", entry.title()).replace(") (", ", ");
    match entry.section {
        Section::Traits => traits::read(entry, block, draft),
        Section::BonusActions => {
            draft.leave(Moment::Meeting, &marked("bonus action"), &entry.one_line());
        }
        Section::Reactions => draft.leave(Moment::Struck, &marked("reaction"), &entry.one_line()),
        Section::Description => draft.leave_entry(Moment::Lore, entry),
        Section::Actions | Section::Legendary | Section::Other => {
            draft.leave_entry(Moment::Meeting, entry);
        }
    }
}

/// `Fire Breath` under `Breath Weapons (Recharge 5-6)` has that recharge.
fn with_shared_usage(entry: &Entry, choice: Option<&Entry>) -> Entry {
    let is_one_of = |choice: &&Entry| {
        let mut words = choice.name.split(' ');
        entry.usage.is_empty() && words.any(|word| entry.name.contains(word.trim_end_matches('s')))
    };
    Entry { usage: choice.filter(is_one_of).unwrap_or(entry).usage.clone(), ..entry.clone() }
}

fn add(own: Vec<Blow>, played: Played, entry: &Entry, blows: &mut Vec<Blow>, draft: &mut Draft) {
    let usage = entry.usage.to_lowercase();
    let recharge = pattern!(r"^recharge:? ([1-6])(?: ?[-—] ?6)?$").captures(&usage);
    let recharge = recharge.and_then(|found| found[1].parse().ok());
    let times = times_a_day(&usage);
    let is_whole = played == Played::Whole && (usage.is_empty() || recharge.or(times).is_some());
    // What comes back after a rest is at least not made twice in a fight.
    let (times, unit) = match times {
        None if usage.contains("recharge") && recharge.is_none() => (Some(1), Unit::Hours),
        _ => (times, Unit::Days),
    };
    let every = Duration { base: Quantity::Fixed(1), unit, per_level: 0 };
    let limit = times.map(|times| Limit { times, every, each: false });
    for blow in own {
        let mut blow = Blow { recharge, limit, ..blow };
        let harms = matches!(blow.riders[..], [Outcome::Harm { .. }]);
        blow.chance = (blow.is_breath() && harms && blow.limit().is_some()).then_some((1, 1));
        // A weapon may be listed once for each form or grip.
        if blows.iter().any(|it| it.name == blow.name) {
            let sort = if blow.is_missile() { "ranged" } else { "other" };
            blow.name = format!("{sort} {}", blow.name).into();
        }
        blows.push(blow);
    }
    if !is_whole {
        let moment =
            if attack::is_attack(&entry.folded()) { Moment::Attacking } else { Moment::Meeting };
        draft.leave_entry(moment, entry);
    }
}

/// As in `3/day`.
pub(super) fn times_a_day(usage: &str) -> Option<u8> {
    pattern!(r"(?i)^([1-9]) ?/ ?day(?: each)?$").captures(usage)?[1].parse().ok()
}
