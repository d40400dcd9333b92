//! The telling of events. It needs nothing but the entry, so an old journal reads the same whatever came after.

pub(crate) mod almanac;
pub(crate) mod book;
pub(crate) mod checks;
mod expedition;
mod fight;
pub(crate) mod flags;
pub(crate) mod gear;
pub(crate) mod gist;
pub(crate) mod health;
pub(crate) mod markup;
pub(crate) mod monster;
pub(crate) mod party;
pub(crate) mod players;
pub(crate) mod prose;
mod refusal;
pub(crate) mod roll_text;
pub(crate) mod solo;
pub(crate) mod tables;
pub(crate) mod time;
pub(crate) mod town;
pub(crate) mod world;

use crate::campaign::event::{
    BookEvent, ExpeditionEvent, FightEvent, GearEvent, HealthEvent, How, Invocation, Mark,
    SoloEvent, WorldEvent,
};
use crate::campaign::{Entry, Event, Names};
use crate::content::{Listing, Supply};
use crate::rules::creature::CreatureId;
use crate::rules::throw::Throw;
use markup::{Line, Role};

pub(crate) fn entry(entry: &Entry) -> Vec<Line> {
    marked(entry, events(&entry.events, &entry.names))
}

fn marked(entry: &Entry, mut lines: Vec<Line>) -> Vec<Line> {
    if lines.is_empty() {
        lines.push(Line::of(Role::Muted, &entry.command));
    }
    for (marked, mark) in [(entry.forced, "  (forced)"), (entry.secret, "  (secret)")] {
        if marked {
            lines[0].push(Role::Warning, mark);
        }
    }
    lines
}

pub(crate) fn events(events: &[Event], names: &Names) -> Vec<Line> {
    // Prose has the results of its rolls in it.
    if let Some((Event::Book(prose @ BookEvent::Prose { .. }), rolls)) = events.split_last() {
        let mut lines = Vec::new();
        book::event(prose, &mut lines);
        let rolls =
            self::events(rolls, names).into_iter().map(|line| detail().then(line).working());
        return lines.into_iter().chain(rolls).collect();
    }
    let mut lines = Vec::new();
    // The day's end tells of the meal in one line, so each ration needs none.
    let day_ended = events
        .iter()
        .any(|each| matches!(each, Event::Expedition(ExpeditionEvent::DayEnded { .. })));
    let moves = events.iter().any(|each| matches!(each, Event::World(WorldEvent::Entered(_))));
    let is_told = |each: &&Event| {
        if let Event::Gear(GearEvent::Moved { how: How::Used, item, .. }) = each {
            let is_meal =
                day_ended && matches!(item.supply, Some(Supply::Rations | Supply::IronRations));
            let is_invoked = |each: &Event| matches!(each, Event::Invoked(used) if used.is_item && used.name == item.name);
            return !is_meal && !events.iter().any(is_invoked);
        }
        // Going into an area says where the party is, and whatever was added to the map on the way.
        let is_implied = moves
            && matches!(
                each,
                Event::Expedition(ExpeditionEvent::Went(_))
                    | Event::World(
                        WorldEvent::Amended { .. }
                            | WorldEvent::Added { .. }
                            | WorldEvent::Noted { .. }
                    )
            );
        let is_drawn = |text: &str| {
            events.iter().any(|it| matches!(it, Event::Solo(SoloEvent::Drew(draw)) if text.ends_with(&draw.text())))
        };
        let is_bookkeeping = match each {
            Event::Fight(FightEvent::Marked(_, Mark::Noted(text))) => is_drawn(text),
            Event::Fight(FightEvent::Marked(_, mark)) => {
                !matches!(mark, Mark::Knows(_) | Mark::Armed(_))
            }
            _ => matches!(each, Event::Updated(_)),
        };
        !is_implied && !is_bookkeeping
    };
    let mut told = events.iter().filter(is_told).peekable();
    let draws =
        events.iter().filter(|each| matches!(each, Event::Solo(SoloEvent::Drew(_)))).count();
    while let Some(each) = told.next() {
        if let (Event::Solo(SoloEvent::Drew(draw)), 2..) = (each, draws) {
            lines.push(tables::brief(draw));
            continue;
        }
        let Event::Health(HealthEvent::Wounded(change)) = each else {
            event(each, names, &mut lines);
            continue;
        };
        let death = told.next_if(|next| matches!(next, Event::Health(HealthEvent::Died { who, .. }) if *who == change.who));
        lines.extend(if death.is_some() {
            health::fatal_wound(change, names)
        } else {
            health::wound(change, names)
        });
    }
    lines
}

/// What happened, without how the dice brought it about.
pub(crate) fn story(lines: Vec<Line>) -> Vec<Line> {
    lines.into_iter().filter(|line| !line.is_working).map(Line::without_dice).collect()
}

/// Everything about an entry: its telling, the line that was typed, and the tree of each roll.
pub(crate) fn entry_in_full(shown: &Entry) -> Vec<Line> {
    let mut lines = entry(shown);
    lines.push(Line::new());
    lines.push(Line::new().muted("Typed: ").with(Role::Key, &shown.command));
    for event in &shown.events {
        if let Event::Rolled(roll) = event {
            lines.push(Line::new());
            lines.extend(roll_text::tree(roll));
        } else if let Event::Solo(SoloEvent::Drew(draw)) = event {
            lines.extend(tables::draw(draw).into_iter().chain(tables::parts(draw)));
        } else if let Event::Solo(SoloEvent::Remarked(remarks)) = event {
            lines.extend(tables::further_remarks(remarks));
        } else if let Event::Threw(throws) = event {
            lines.push(
                Line::of(Role::Muted, "Dice: ").then(Line::join(throws.iter().map(dice), "  ")),
            );
        }
    }
    lines
}

fn event(event: &Event, names: &Names, lines: &mut Vec<Line>) {
    let line = match event {
        Event::Undone { entry, command } => {
            Line::of(Role::Warning, format!("Undid {entry}")).muted(format!(": {command}"))
        }
        Event::Redone { entry, command } => {
            Line::of(Role::Warning, format!("Redid {entry}")).muted(format!(": {command}"))
        }
        Event::Rolled(roll) => {
            return lines
                .extend(roll_text::lines(roll).into_iter().chain(roll_text::remark_under(roll)));
        }
        Event::Noted(text) => return lines.extend(book::paragraphs("Note: ", text)),
        Event::Book(event) => return book::event(event, lines),
        Event::Almanac(event) => return almanac::event(event, lines),
        Event::Town(event) => return town::event(event, names, lines),
        Event::RuleSet { flag, from, to } => {
            let set = Line::new()
                .muted("Rule: ")
                .plain(flags::of(*flag).title)
                .plain(" is ")
                .with(Role::Total, to);
            if from == to { set.muted(", as it was") } else { set.muted(format!(" (was {from})")) }
        }
        Event::GameUpdated(own) => {
            Line::new().muted("Now playing from a new copy of ").plain(own.game().title())
        }
        Event::Defined(definition) => Line::new().muted("Defined ").plain(definition),
        Event::Undefined(name) => Line::new().muted("Forgot ").plain(name),
        Event::Called(totals) => detail()
            .muted(format!("Called as {}, so any faces are inferred", joined(totals, ", ")))
            .working(),
        Event::SpareFaces(faces) => {
            detail().muted(format!("Not needed, so ignored: {}", joined(faces, ", ")))
        }
        Event::Threw(_) | Event::Updated(_) => return,
        Event::RuleMattered(flag, setting) => {
            detail().muted(format!("Rule: {} is {setting}", flags::of(*flag).title)).working()
        }
        Event::RealDice(true) => {
            Line::prose("The screen will ask for the players' dice. `Enter` rolls one for them.")
        }
        Event::RealDice(false) => Line::of(Role::Plain, "hireling rolls all the dice"),
        Event::Invoked(Invocation { who, name, is_item, text }) => {
            lines.push(
                names
                    .line(*who)
                    .plain(if *is_item { " uses " } else { " casts " })
                    .with(Role::Total, name),
            );
            return lines.extend((!text.is_empty()).then(|| detail().plain(text)));
        }
        Event::Solo(event) => return solo::event(event, lines),
        Event::World(event) => return world::event(event, names, lines),
        Event::Fight(event) => return fight::event(event, names, lines),
        Event::Expedition(event) => return expedition::event(event, names, lines),
        Event::Catalogued(listing) => {
            lines.push(named(listing.name()).plain(" is now in this campaign's library"));
            if let Listing::Monster(monster) = listing {
                lines.extend(monster::as_read(monster));
            }
            return;
        }
        Event::StatBlockRead(remarks) => return lines.extend(monster::remarks(remarks)),
        Event::Health(event) => return health::event(event, names, lines),
        Event::Gear(event) => return gear::event(event, names, lines),
        Event::Party(event) => return party::event(event, names, lines),
    };
    lines.push(line);
}

/// The start of a line that supports the one above it.
pub(crate) fn detail() -> Line {
    Line::of(Role::Plain, "  ")
}

impl Names {
    fn line(&self, who: CreatureId) -> Line {
        named(self.of(who))
    }
}

pub(crate) fn named(name: &str) -> Line {
    Line::of(Role::Name, name)
}

pub(crate) fn joined(parts: impl IntoIterator<Item = impl ToString>, separator: &str) -> String {
    parts.into_iter().map(|part| part.to_string()).collect::<Vec<_>>().join(separator)
}

/// `[4, 2✎]`
pub(crate) fn faces(throw: &Throw, role: Role) -> Line {
    let mut line = Line::of(Role::Muted, "[");
    for (index, face) in throw.faces.iter().enumerate() {
        line = line.muted(if index == 0 { "" } else { ", " }).with(role, face.value);
        line.push(Role::Typed, if face.typed { "✎" } else { "" });
    }
    line.muted("]")
}

/// `2d6 [4, 2] + 1 = 7`, leaving out whatever says nothing.
pub(crate) fn throw(throw: &Throw) -> Line {
    if throw.faces.is_empty() {
        return Line::of(Role::Plain, throw.total());
    }
    let mut line = dice(throw).muted(signed_term(throw.modifier));
    if throw.multiplier != 1 {
        line = line.muted(format!(" × {}", throw.multiplier));
    }
    if throw.faces.len() == 1 && throw.total() == throw.natural() {
        line
    } else {
        line.muted(" = ").plain(throw.total())
    }
}

/// ` + 2`, ` - 1`, or nothing for 0.
pub(crate) fn signed_term(number: i32) -> String {
    match number {
        0 => String::new(),
        1.. => format!(" + {number}"),
        _ => format!(" - {}", number.unsigned_abs()),
    }
}

/// `2d6 [4, 2]`
pub(crate) fn dice(throw: &Throw) -> Line {
    let count = if throw.faces.len() == 1 { String::new() } else { throw.faces.len().to_string() };
    Line::of(Role::Muted, format!("{count}d{}\u{a0}", throw.sides)).then(faces(throw, Role::Die))
}

/// `1 turn`, `3 turns`
pub(crate) fn counted(count: impl Into<u64>, noun: &str) -> String {
    let count = count.into();
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Adds to the last line if that begins the same way, so that one command's like deeds read as one sentence.
fn continue_or_begin(lines: &mut Vec<Line>, start: Line, rest: Line) {
    match lines.pop_if(|last| last.to_string().starts_with(&start.to_string())) {
        Some(last) => lines.push(last.plain(", ").then(rest)),
        None => lines.push(start.then(rest)),
    }
}
