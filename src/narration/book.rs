//! The telling of pages, notes and sessions.

use super::markup::{Line, Role};
use super::solo::first_of;
use super::{counted, detail, named, prose};
use crate::campaign::event::{BookEvent, Filing, PageFile, Writing};

/// A line for each, with the label before the first.
pub(super) fn paragraphs(label: &str, text: &str) -> Vec<Line> {
    let start = |index| Line::of(Role::Muted, if index == 0 { label } else { "" });
    let paragraphs = text.lines().filter(|line| !line.trim().is_empty());
    paragraphs.enumerate().map(|(index, paragraph)| start(index).plain(paragraph)).collect()
}

pub(super) fn event(event: &BookEvent, lines: &mut Vec<Line>) {
    let page = |name| Line::of(Role::Muted, "Page ").then(named(name));
    let line = match event {
        BookEvent::Written { how: Writing::Relinked, .. } => return,
        BookEvent::Written { name, how: Writing::Replaced, .. } => {
            page(name).plain(" is rewritten")
        }
        BookEvent::Written { name, text, how: Writing::Added, .. } => {
            let mut added = prose::lines(text).into_iter();
            lines.push(page(name).muted(": ").then(added.next().unwrap_or_default()));
            return lines.extend(added.map(|line| detail().then(line)));
        }
        BookEvent::Removed { name, .. } => page(name).plain(" is removed"),
        BookEvent::Imported(files) => return took_in(files, lines),
        BookEvent::Renamed { from, to, .. } => page(from).plain(" is now called ").then(named(to)),
        BookEvent::Revealed { name, text, .. } => {
            lines.push(Line::of(Role::Muted, "Revealed: ").with(Role::Total, name));
            return lines.extend(prose::lines(text).into_iter().map(|line| detail().then(line)));
        }
        BookEvent::Session { number, title } => Line::of(Role::Heading, session(*number, title)),
        BookEvent::Prose { text } => return lines.extend(prose::lines(text)),
        BookEvent::Reworded { entry, text } => {
            return lines.extend(paragraphs(&format!("Entry {entry} now reads: "), text));
        }
    };
    lines.push(line);
}

/// `Session 3: The barrow`
pub(crate) fn session(number: u32, title: &str) -> String {
    format!("Session {number}{}{title}", if title.is_empty() { "" } else { ": " })
}

fn took_in(files: &[(PageFile, Filing)], lines: &mut Vec<Line>) {
    lines.push(
        Line::of(Role::Plain, format!("Took in {}", counted(files.len() as u64, "page")))
            .muted(", hidden until revealed"),
    );
    let mut list = |label: Line, is_meant: fn(&Filing) -> bool| {
        let names: Vec<_> = files
            .iter()
            .filter(|(_, filing)| is_meant(filing))
            .map(|(file, _)| file.name.to_string())
            .collect();
        lines.extend((!names.is_empty()).then(|| label.plain(first_of(names.into_iter()))));
    };
    list(
        Line::of(Role::Warning, "» ")
            .then(Line::prose("Written at the table, so kept unless you `force` it: ")),
        |filing| *filing == Filing::Kept,
    );
    list(detail().muted("New: "), |filing| matches!(filing, Filing::New(_)));
    list(detail().muted("Updated: "), |filing| matches!(filing, Filing::Updated(_)));
}
