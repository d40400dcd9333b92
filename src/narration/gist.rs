//! An entry at a glance: the result first, and like deeds in one line.

use super::markup::{Line, Role};
use super::{detail, events, fight, marked, named};
use crate::campaign::event::{Entrance, FightEvent, HealthEvent, PartyEvent, WorldEvent};
use crate::campaign::{Entry, Event, Names};
use crate::rules::initiative::Side;

/// An entry of no more lines than this is told whole.
const SHORT: usize = 2;

pub(crate) fn gist(entry: &Entry) -> Vec<Line> {
    let lines = match entry.events.first() {
        Some(Event::Party(PartyEvent::Joined { .. })) => {
            events(&entry.events, &entry.names).into_iter().take(1).collect()
        }
        Some(Event::Rolled(_)) => {
            events(&entry.events, &entry.names).into_iter().map(Line::result_first).collect()
        }
        _ => without_working(deeds(&entry.events, &entry.names)),
    };

    marked(entry, lines)
}

/// A blow and its wound are one line, and so are all the misses and all the arrivals of a kind.
fn deeds(all: &[Event], names: &Names) -> Vec<Line> {
    let is_attack = |event: &Event| matches!(event, Event::Fight(FightEvent::Attacked { .. }));
    let is_volley = all.iter().filter(|event| is_attack(event)).count() > 1;
    let mut lines = Vec::new();
    let mut missed = Vec::new();
    let all: Vec<_> = all.iter().map(shortened).collect();
    let mut parts = all
        .chunk_by(|_, next| {
            !is_attack(next) && !matches!(next, Event::Fight(FightEvent::Spawned { .. }))
        })
        .peekable();
    while let Some(part) = parts.next() {
        match &part[0] {
            Event::Fight(FightEvent::Attacked { who, check: Some(check), .. })
                if is_volley && !check.success =>
            {
                missed.extend((missed.last() != Some(who)).then_some(*who));
                lines.extend(events(&part[1..], names));
            }
            Event::Fight(FightEvent::Attacked { target, .. }) => {
                lines.extend(blow(part, *target, names))
            }
            Event::Fight(FightEvent::Spawned { side, arrivals, .. }) => {
                let kind = arrivals.first().map(|first| {
                    first
                        .name
                        .rsplit_once('-')
                        .filter(|_| arrivals.len() > 1)
                        .map_or(&*first.name, |(kind, _)| kind)
                });
                let count = if arrivals.len() > 1 {
                    format!("{} × ", arrivals.len())
                } else {
                    String::new()
                };
                let hit_points = super::joined(arrivals.iter().map(|each| each.hp), " ");
                let start =
                    Line::of(Role::Muted, if *side == Side::Party { "Allies: " } else { "Foes: " });
                lines.push(
                    start
                        .plain(count)
                        .then(named(kind.unwrap_or_default()))
                        .muted(", hp ")
                        .plain(hit_points),
                );
                // The Encounter pane lists the specials.
                let is_special =
                    |event: &&Event| matches!(event, Event::Fight(FightEvent::Special { .. }));
                let specials = part[1..].iter().take_while(is_special).count();
                lines.extend(events(&part[1 + specials..], names));
            }
            _ => lines.extend(events(part, names)),
        }
        let ends_volley = parts.peek().is_none_or(|next| !is_attack(&next[0]))
            || part.iter().any(|event| matches!(event, Event::Fight(FightEvent::Up(..))));
        if ends_volley && !missed.is_empty() {
            let at = lines
                .iter()
                .rposition(|line| line.to_string().starts_with("Round "))
                .unwrap_or(lines.len());
            lines.insert(
                at,
                Line::of(Role::Plain, "Missed: ")
                    .then(fight::several(&std::mem::take(&mut missed), names)),
            );
        }
    }
    lines
}

/// Leaves out what the Place and Encounter panes show.
fn shortened(event: &Event) -> Event {
    let mut event = event.clone();
    if let Event::World(WorldEvent::Entered(entrance)) = &mut event {
        let Entrance { site, read_aloud, exits, .. } = &mut **entrance;
        *site = None;
        read_aloud.clear();
        exits.clear();
    }
    if let Event::Fight(FightEvent::RoundBegan { standings, .. }) = &mut event
        && standings.len() > SHORT
    {
        standings.clear();
    }
    event
}

/// The events from one attack up to the next.
fn blow(part: &[Event], target: crate::rules::creature::CreatureId, names: &Names) -> Vec<Line> {
    let mut lines = events(part, names);
    let wound = part.iter().find_map(|event| {
        if let Event::Health(HealthEvent::Wounded(change)) = event { Some(change) } else { None }
    });
    let takes = format!("{} takes ", names.of(target));
    let Some((wound, row)) = wound
        .filter(|wound| wound.who == target)
        .zip(lines.iter().position(|line| line.to_string().starts_with(&takes)))
    else {
        return lines;
    };
    let Event::Fight(FightEvent::Attacked { who, .. }) = &part[0] else { return lines };
    let dies = part.iter().any(
        |event| matches!(event, Event::Health(HealthEvent::Died { who, .. }) if *who == target),
    );
    lines.remove(row);
    let verb = if dies { Line::of(Role::Bad, " kills ") } else { Line::of(Role::Good, " hits ") };
    let left = if dies { String::new() } else { format!(", now\u{a0}{}", wound.hp) };
    lines[0] = names
        .line(*who)
        .then(verb)
        .then(names.line(target))
        .plain(": ")
        .with(Role::Bad, wound.amount)
        .muted(left);
    lines
}

/// The dice stay where one line can hold them under the only result. Warnings always stay.
fn without_working(lines: Vec<Line>) -> Vec<Line> {
    if lines.len() <= SHORT {
        return lines;
    }
    let is_warning = |line: &Line| line.to_string().starts_with('»');
    let (working, told): (Vec<_>, Vec<_>) =
        lines.into_iter().partition(|line| line.is_working && !is_warning(line));
    let mut told = together(told);
    if told.iter().filter(|line| !is_warning(line)).count() == 1 {
        let dice: Vec<_> =
            working.iter().filter(|line| line.has_dice()).map(Line::without_first_span).collect();
        told.splice(1..1, (!dice.is_empty()).then(|| detail().then(Line::join(dice, "; "))));
    }
    told
}

/// Lines that differ only in whom they begin with are told once.
fn together(lines: Vec<Line>) -> Vec<Line> {
    let mut groups: Vec<(Line, usize)> = Vec::new();
    for line in lines {
        let deed = |line: &Line| {
            line.spans()
                .first()
                .filter(|span| span.role == Role::Name)
                .map(|_| line.without_first_span().without_dice())
        };
        let own = deed(&line).filter(|deed| deed.width() > 0);
        match groups.iter_mut().rev().take(SHORT).find(|(first, _)| {
            own.is_some() && deed(first) == own && first.spans().first() != line.spans().first()
        }) {
            Some((_, others)) => *others += 1,
            None => groups.push((line, 0)),
        }
    }
    let told = |(line, others): (Line, usize)| match line.spans().first().filter(|_| others > 0) {
        Some(who) => named(who.text())
            .muted(format!(" (and {others} more)"))
            .then(line.without_first_span().without_dice()),
        None => line,
    };
    groups.into_iter().map(told).collect()
}
