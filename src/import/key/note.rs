//! One file, as lines that each know what they are.

use super::words;
use crate::import::Source;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Text,
    /// With its depth, from 1.
    Heading(usize),
    FrontMatter,
    /// Fenced code, or a comment.
    Code,
    Mermaid,
    /// A page's number or its running head.
    Margin,
    RandomTable,
    /// Of 5e, whose headings and paragraphs are not the area's.
    StatBlock,
}

#[derive(Clone, Debug)]
pub(super) struct Line {
    pub text: String,
    pub kind: Kind,
}

impl Line {
    pub fn new(text: impl Into<String>) -> Self {
        Self { text: text.into(), kind: Kind::Text }
    }

    pub fn is_blank(&self) -> bool {
        self.text.trim().is_empty()
    }

    pub fn depth(&self) -> Option<usize> {
        if let Kind::Heading(depth) = self.kind { Some(depth) } else { None }
    }

    /// Its words, without the marks of a heading.
    pub fn title(&self) -> String {
        let text = self.text.trim().trim_start_matches('#').trim_end_matches([' ', '#']);
        let anchor = text.rsplit_once(" {#").filter(|_| text.ends_with('}'));
        words::plain(anchor.map_or(text, |(text, _)| text))
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Format {
    Markdown,
    /// Typed, or copied from a PDF.
    Plain,
}

pub(super) struct Note {
    pub name: String,
    pub lines: Vec<Line>,
    pub format: Format,
}

impl Note {
    pub fn of(source: &Source) -> Self {
        let text = source.text.replace("\r\n", "\n").replace(['\r', '\u{2028}', '\u{2029}'], "\n");
        let text = text.replace(['\u{feff}', '\u{200b}', '\u{1a}'], "").replace('\u{c}', "\n");
        let text = text.replace(['\u{a0}', '\u{202f}'], " ").replace('ﬁ', "fi").replace('ﬂ', "fl");
        let text = text.replace('ﬀ', "ff").replace('ﬃ', "ffi").replace('ﬄ', "ffl");
        let lines = text.lines().skip_while(|line| line.trim().is_empty());
        let mut lines: Vec<_> = lines.map(|line| Line::new(line.trim_end())).collect();
        mark_front_matter(&mut lines);
        mark_fences(&mut lines);
        mark_headings(&mut lines);
        let is_marked = |line: &Line| {
            line.kind != Kind::Text || line.text.contains("[[") || line.text.starts_with("**")
        };
        let format = if lines.iter().any(is_marked) { Format::Markdown } else { Format::Plain };
        Self { name: source.name.clone(), lines, format }
    }

    /// A value of the front matter.
    pub fn property(&self, name: &str) -> Option<&str> {
        let front = self.lines.iter().take_while(|line| line.kind == Kind::FrontMatter);
        let mut pairs = front.filter_map(|line| line.text.split_once(':'));
        let (_, value) = pairs.find(|(key, _)| key.eq_ignore_ascii_case(name))?;
        Some(value.trim().trim_matches(['"', '\''])).filter(|value| !value.is_empty())
    }
}

fn mark_front_matter(lines: &mut [Line]) {
    let opens = matches!(&lines[..], [first, second, ..]
        if first.text == "---" && pattern!(r"^[\w -]+:").is_match(&second.text));
    if opens && let Some(end) = lines.iter().skip(1).position(|line| line.text == "---") {
        lines[..end + 2].iter_mut().for_each(|line| line.kind = Kind::FrontMatter);
    }
}

/// A fence that is never closed is left as text, so that it does not swallow the key.
fn mark_fences(lines: &mut [Line]) {
    let mut open: Option<(usize, &str, Kind)> = None;
    for place in 0..lines.len() {
        let text = lines[place].text.trim_start_matches([' ', '>']);
        match open {
            Some((start, end, kind)) if text.contains(end) => {
                lines[start..=place].iter_mut().for_each(|line| line.kind = kind);
                open = None;
            }
            Some(_) => {}
            None => {
                let fences = [("```", "```"), ("~~~", "~~~"), ("<!--", "-->"), ("%%", "%%")];
                open = fences.into_iter().find_map(|(start, end)| {
                    let rest = text.strip_prefix(start).filter(|rest| !rest.contains(end))?;
                    let kind = if rest.trim() == "mermaid" { Kind::Mermaid } else { Kind::Code };
                    Some((place, end, kind))
                });
            }
        }
    }
}

fn mark_headings(lines: &mut [Line]) {
    for place in 0..lines.len() {
        if lines[place].kind != Kind::Text {
            continue;
        }
        let text = lines[place].text.trim_start();
        let rest = text.trim_start_matches('#');
        let depth = text.len() - rest.len();
        let is_underline = |mark| text.len() > 2 && text.chars().all(|letter| letter == mark);
        // `#5` and `#tag` are no headings, but `##5` is one.
        if (1..=6).contains(&depth)
            && !rest.is_empty()
            && (depth > 1 || rest.starts_with([' ', '\t']))
        {
            lines[place].kind = Kind::Heading(depth);
        } else if (is_underline('=') || is_underline('-')) && place > 0 {
            let depth = if is_underline('=') { 1 } else { 2 };
            let is_alone = place == 1 || lines[place - 2].is_blank();
            let above = &mut lines[place - 1];
            let is_title = above.text.len() < 80 && !above.text.ends_with('.') && !above.is_blank();
            if is_alone && is_title && above.kind == Kind::Text {
                above.kind = Kind::Heading(depth);
                lines[place].kind = Kind::Code;
            }
        }
    }
}

/// The lines as one text, without blank ones at its ends.
pub(super) fn joined(lines: &[Line]) -> String {
    let lines: Vec<_> = lines.iter().skip_while(|it| it.is_blank()).map(|it| &*it.text).collect();
    lines.join("\n").trim_end().to_owned()
}

/// What follows the bullet or the number of an item of a list.
pub(super) fn item(text: &str) -> Option<&str> {
    let text = text.trim_start();
    let after_number = text.trim_start_matches(|c: char| c.is_ascii_digit());
    let rest = match text.len() - after_number.len() {
        0 => text.strip_prefix(['-', '*', '+', '•', '▶', '►', '●', '–'])?,
        1..=3 => after_number.strip_prefix(['.', ')'])?,
        _ => return None,
    };
    rest.starts_with([' ', '\t']).then(|| rest.trim_start())
}

/// The cells of a row, between bars or tabs. The bar of a `[[link|alias]]` parts nothing.
pub(super) fn cells(row: &str) -> Vec<String> {
    if !row.contains('|') {
        return row.split('\t').map(|cell| cell.trim().to_owned()).collect();
    }
    let row = row.trim();
    let row = row.strip_prefix('|').unwrap_or(row);
    let mut cells: Vec<String> = Vec::new();
    let mut is_in_link = false;
    for piece in row.strip_suffix('|').unwrap_or(row).split('|') {
        match cells.last_mut() {
            Some(last) if is_in_link || last.ends_with('\\') => {
                last.truncate(last.trim_end_matches('\\').len());
                last.extend(["|", piece]);
            }
            _ => cells.push(piece.to_owned()),
        }
        is_in_link = piece.rfind("[[") > piece.rfind("]]");
    }
    cells.iter().map(|cell| cell.trim().to_owned()).collect()
}

/// Whether a line is the `|---|---|` under a table's header.
pub(super) fn is_rule(text: &str) -> bool {
    text.contains('|') && text.contains('-') && text.chars().all(|c| "|-:> \t".contains(c))
}
