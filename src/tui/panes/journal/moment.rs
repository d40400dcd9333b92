//! One moment of the journal: finding it, and what there is to say about it.

use crate::campaign::{Campaign, EntryNumber, Event};
use crate::narration::markup::{Line, Role};
use crate::narration::{self, detail, joined};
use crate::reports::changes::{self, Standing};
use crate::reports::filter::Kind;
use crate::reports::summary;
use crate::store::home::local_time;

/// An entry's number, `day N`, or a date played. A day or a date leads to its first entry.
pub(super) fn destination(campaign: &Campaign, text: &str) -> Option<EntryNumber> {
    if let Some(day) = text.to_lowercase().strip_prefix("day") {
        let day = day.trim().parse().ok()?;
        // Only along the entries that stand does game time never run backwards.
        let standing: Vec<_> = campaign.journal().standing().map(|entry| entry.n).collect();
        let earlier =
            |&n: &EntryNumber| campaign.state_at(n).is_ok_and(|then| then.now.day() < day);
        return standing.get(standing.partition_point(earlier)).copied();
    }
    if let Ok(n) = text.parse() {
        return (n <= campaign.entries()).then_some(n);
    }
    let date = text.parse::<jiff::civil::Date>().ok()?.to_string();
    let entries = campaign.journal().loaded();
    entries.get(entries.partition_point(|entry| local_time(entry.time) < date)).map(|entry| entry.n)
}

/// The entry, what it changed, and how things then stood.
pub(super) fn page(campaign: &Campaign, at: EntryNumber) -> Vec<Line> {
    let (Ok(before), Ok(after)) = (campaign.state_at(at.saturating_sub(1)), campaign.state_at(at))
    else {
        return vec![Line::of(Role::Bad, "The journal is not all loaded")];
    };
    let journal = campaign.journal();
    let game = campaign.game();
    let mut lines = Vec::new();
    if let Some(entry) = journal.get(at) {
        lines.extend(narration::entry(entry));
        let marks = Kind::MARKS.into_iter().filter(|mark| mark.holds(entry, journal));
        lines.push(
            Line::of(Role::Muted, format!("{} ", local_time(entry.time)))
                .with(Role::Warning, joined(marks, ", ")),
        );
        let changed =
            changes::between(Standing { state: &before, game }, Standing { state: &after, game });
        lines.extend((!changed.is_empty()).then(|| Line::of(Role::Heading, "Changed")));
        lines.extend(changed.into_iter().map(|change| detail().then(change)));
        lines.push(Line::new());
    }
    lines.extend(summary::standing(campaign.setup(), &after));
    lines
}

/// Every one that stands, with its entry's number.
pub(super) fn rule_changes(campaign: &Campaign) -> Vec<Line> {
    let changes = campaign
        .journal()
        .standing()
        .filter(|entry| matches!(*entry.events, [Event::RuleSet { .. }]));
    let mut lines: Vec<_> = changes
        .flat_map(|entry| {
            narration::entry(entry)
                .into_iter()
                .map(|line| detail().muted(format!("{} ", entry.n)).then(line.without_first_span()))
        })
        .collect();
    if !lines.is_empty() {
        lines.insert(0, Line::of(Role::Heading, "Every rule change"));
    }
    lines
}
