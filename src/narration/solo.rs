//! The telling of tables and of the oracle.

use super::markup::{Line, Role};
use super::{detail, dice, joined, tables};
use crate::campaign::event::{Replacement, Roster, SoloEvent};
use crate::campaign::state::Clock;
use crate::rules::oracle::Likelihood;

/// A folder may bring hundreds of tables, which the Tables tab lists.
const TABLES_NAMED: usize = 20;

pub(super) fn first_of(names: impl ExactSizeIterator<Item = String>) -> String {
    let more = names.len().saturating_sub(TABLES_NAMED);
    let more = (more > 0).then(|| format!("and {more} more"));
    joined(names.take(TABLES_NAMED).chain(more), ", ")
}

pub(super) fn event(event: &SoloEvent, lines: &mut Vec<Line>) {
    let line = match event {
        SoloEvent::Imported(imported) => {
            let listed = imported.iter().map(|table| {
                format!("{} ({}, {} rows)", table.name(), table.dice(), table.rows().len())
            });
            Line::of(Role::Muted, "Imported ").plain(first_of(listed))
        }
        SoloEvent::Replaced(tables) => {
            let kinds = [
                (Replacement::SameFile, "Updated from the same file: "),
                (Replacement::Another, "Replaced: "),
                (Replacement::BuiltIn, "In place of the built-in: "),
            ];
            for (kind, words) in kinds {
                let names: Vec<_> = tables.iter().filter(|(_, its)| *its == kind).collect();
                if !names.is_empty() {
                    let names = first_of(names.iter().map(|(name, _)| name.to_string()));
                    lines.push(detail().with(Role::Warning, words).plain(names));
                }
            }
            return;
        }
        SoloEvent::Remarked(remarks) => {
            return lines.extend(tables::remarks(remarks, "the entry in the Journal tab has all"));
        }
        SoloEvent::Shuffled(table) => Line::of(Role::Muted, "Shuffled ").plain(table),
        SoloEvent::Drew(draw) => return lines.extend(tables::told(draw)),
        SoloEvent::Asked { question, likelihood, answer } => {
            let odds = if *likelihood == Likelihood::Even {
                String::new()
            } else {
                format!(" ({likelihood})")
            };
            lines.push(
                Line::of(Role::Plain, if question.is_empty() { "Yes or no?" } else { question })
                    .muted(odds),
            );
            let colour = answer.colour.map(|colour| format!(", {colour}…")).unwrap_or_default();
            let verdict = if answer.yes {
                Line::of(Role::Good, format!("Yes{colour}"))
            } else {
                Line::of(Role::Bad, format!("No{colour}"))
            };
            detail().then(verdict).plain("  ").then(Line::join(answer.throws.iter().map(dice), " "))
        }
        SoloEvent::Twisted { draw, subject } => Line::of(Role::Warning, "» Twist: ")
            .plain(draw.text().replace("{}", subject.as_deref().unwrap_or("it"))),
        SoloEvent::Scene { number, title, throw } => Line::of(
            Role::Heading,
            format!("Scene {number}{}{title}", if title.is_empty() { "" } else { ": " }),
        )
        .plain("  ")
        .then(dice(throw)),
        SoloEvent::Tension(tension) => detail().muted(format!("Tension is now {}", tension.get())),
        SoloEvent::Listed(Roster::Threads, thread) => {
            Line::of(Role::Muted, "Thread: ").plain(thread)
        }
        SoloEvent::Listed(Roster::Characters, name) => {
            Line::of(Role::Muted, "Character: ").plain(name)
        }
        SoloEvent::Closed(name) => Line::of(Role::Muted, "Closed: ").plain(name),
        SoloEvent::Clock(progress) => clock(progress).with(
            Role::Warning,
            if progress.filled >= progress.segments { "  It is full!" } else { "" },
        ),
    };
    lines.push(line);
}

/// `●●○○ The alarm`
pub(crate) fn clock(clock: &Clock) -> Line {
    let empty = clock.segments.saturating_sub(clock.filled);
    Line::of(Role::Warning, "●".repeat(clock.filled.into()))
        .muted("○".repeat(empty.into()))
        .plain(format!(" {}", clock.name))
}

pub(crate) fn no_parts() -> Vec<Line> {
    vec![Line::prose("The last result is all of one piece. Roll its `table` again.")]
}
