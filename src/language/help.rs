//! Help, from the table of verbs.

use super::markup::{Line, Role};
use super::verbs::{TOPICS, Verb, games};
use crate::rules::System;

/// Where summaries start.
const COLUMN: usize = 34;

pub(crate) fn overview(system: System) -> Vec<Line> {
    let mut lines = Vec::new();
    for (topic, verbs) in TOPICS {
        let rows: Vec<_> =
            verbs.iter().filter(|verb| verb.systems.contains(&system)).map(row).collect();
        if !rows.is_empty() {
            lines.push(Line::of(Role::Heading, topic));
            lines.extend(rows);
        }
    }
    lines
}

fn row(verb: &Verb) -> Line {
    let call = Line::new().plain("  ").then(signature(verb));
    let gap = " ".repeat(COLUMN.saturating_sub(call.width()).max(2));
    call.plain(gap).plain(verb.summary)
}

pub(crate) fn signature(verb: &Verb) -> Line {
    Line::of(Role::Key, verb.name).muted(format!(" {}", verb.usage).trim_end())
}

pub(crate) fn explain(verb: &Verb, system: System) -> Vec<Line> {
    let (details, example) = games::reading(verb, system)
        .map_or((verb.details, verb.example), |own| (own.details, own.example));
    let mut lines = vec![signature(verb), Line::prose(&format!("{}. {details}", verb.summary))];
    if !verb.aliases.is_empty() {
        lines.push(Line::new().muted("Also: ").with(Role::Key, verb.aliases.join(", ")));
    }
    lines.push(Line::new().muted("Example: ").with(Role::Key, example));
    lines
}
