//! Help, from the table of verbs.

use super::markup::{Line, Role};
use super::verbs::{self, Verb};
use crate::rules::System;

/// Where summaries start.
const COLUMN: usize = 34;

pub(crate) fn overview(system: System) -> Vec<Line> {
    let (mut lines, mut heading) = (Vec::new(), "");
    for (topic, verb) in verbs::by_topic(system) {
        if std::mem::replace(&mut heading, topic) != topic {
            lines.push(Line::of(Role::Heading, topic));
        }
        lines.push(row(verb));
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

pub(crate) fn explain(verb: &Verb) -> Vec<Line> {
    let Verb { summary, details, example, .. } = verb;
    let mut lines = vec![signature(verb), Line::prose(&format!("{summary}. {details}"))];
    if !verb.aliases.is_empty() {
        lines.push(Line::new().muted("Also: ").with(Role::Key, verb.aliases.join(", ")));
    }
    lines.push(Line::new().muted("Example: ").with(Role::Key, example));
    lines
}
