//! The telling of events. It needs nothing but the entry, so an old journal reads the same whatever came after.

pub(crate) mod flags;
pub(crate) mod party;

use super::markup::{Line, Role};
use super::roll_text;
use crate::campaign::{Entry, Event};
use crate::names::Name;
use crate::rules::throw::Throw;

pub(crate) fn entry(entry: &Entry) -> Vec<Line> {
    let mut lines = Vec::new();
    entry.events.iter().for_each(|each| event(each, &mut lines));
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

/// Everything about an entry: its telling, the line that was typed, and the tree of each roll.
pub(crate) fn entry_in_full(shown: &Entry) -> Vec<Line> {
    let mut lines = entry(shown);
    lines.push(Line::new());
    lines.push(Line::new().muted("Typed: ").with(Role::Key, &shown.command));
    for event in &shown.events {
        if let Event::Rolled(roll) = event {
            lines.push(Line::new());
            lines.extend(roll_text::tree(roll));
        }
    }
    lines
}

fn event(event: &Event, lines: &mut Vec<Line>) {
    let line = match event {
        Event::Undone { entry, command } => {
            Line::of(Role::Warning, format!("Undid {entry}")).muted(format!(": {command}"))
        }
        Event::Redone { entry, command } => {
            Line::of(Role::Warning, format!("Redid {entry}")).muted(format!(": {command}"))
        }
        Event::Rolled(roll) => return lines.extend(roll_text::lines(roll)),
        Event::Noted(text) => Line::new().muted("Note: ").plain(text),
        Event::RuleSet { flag, from, to } => {
            let set = Line::new()
                .muted("Rule: ")
                .plain(flags::of(*flag).title)
                .plain(" is ")
                .with(Role::Total, to);
            if from == to { set.muted(", as it was") } else { set.muted(format!(" (was {from})")) }
        }
        Event::Defined(definition) => Line::new().muted("Defined ").plain(definition),
        Event::Undefined(name) => Line::new().muted("Forgot ").plain(name),
        Event::SpareFaces(faces) => {
            detail().muted(format!("Not needed, so ignored: {}", joined(faces, ", ")))
        }
        Event::Party(event) => return party::event(event, lines),
    };
    lines.push(line);
}

/// The start of a line that supports the one above it.
pub(crate) fn detail() -> Line {
    Line::of(Role::Plain, "  ")
}

pub(crate) fn named(name: &Name) -> Line {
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
    let mut line = match throw.faces.len() {
        0 => return Line::of(Role::Plain, throw.total()),
        1 => Line::of(Role::Muted, format!("d{} ", throw.sides)),
        count => Line::of(Role::Muted, format!("{count}d{} ", throw.sides)),
    };
    line = line.then(faces(throw, Role::Die)).muted(signed_term(throw.modifier));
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
