//! A document as plain lines, without the marks of Markdown, Homebrewery, Obsidian or a PDF.

use super::super::markdown;
use super::{entries, fields};

/// A line that ends any block above it, and names none.
pub(super) const STOP: &str = "# -";

#[derive(Clone, Default)]
pub(super) struct Line {
    /// In the document, from 0.
    pub index: usize,
    pub heading: Option<usize>,
    /// A run-in title in bold. `text` is what follows it.
    pub title: Option<String>,
    pub text: String,
    pub is_item: bool,
    pub is_quoted: bool,
    /// How many of Homebrewery's `{{` are open as it begins.
    pub depth: usize,
}

impl Line {
    pub fn is_blank(&self) -> bool {
        self.text.is_empty() && self.title.is_none()
    }

    /// As it is written in a command. Reading that gives the same line.
    pub fn written(&self) -> String {
        match &self.title {
            Some(title) => format!("**{title}.** {}", self.text),
            None if self.heading.is_some() && entries::section(&self.text).is_none() => {
                format!("**{}.**", self.text.trim_end_matches(['.', ':']))
            }
            None if self.is_item => format!("- {}", self.text),
            None => self.text.clone(),
        }
    }
}

pub(super) fn of(document: &[&str]) -> Vec<Line> {
    let mut lines: Vec<Line> = Vec::new();
    let mut depth = 0_usize;
    for (index, raw) in document.iter().enumerate() {
        let line = Line { index, depth, ..cleaned(raw) };
        depth = (depth + raw.matches("{{").count()).saturating_sub(raw.matches("}}").count());
        // Some PDFs put a blank line after every line.
        if matches!(&lines[..], [.., above, last] if last.is_blank() && is_hyphenated(&above.text, &line))
        {
            lines.pop();
        }
        match lines.last_mut() {
            Some(last) if is_hyphenated(&last.text, &line) => {
                if !keeps_hyphen(&last.text) {
                    last.text.pop();
                }
                last.text.push_str(&line.text);
            }
            Some(last) if is_underline(raw) && !last.is_blank() => last.heading = Some(1),
            _ => lines.push(line),
        }
    }
    lines.into_iter().flat_map(unflattened).collect()
}

fn is_underline(raw: &str) -> bool {
    raw.trim().len() > 2 && raw.trim().chars().all(|c| c == '=')
}

fn is_hyphenated(above: &str, line: &Line) -> bool {
    above.strip_suffix('-').is_some_and(|word| word.ends_with(char::is_alphanumeric))
        && line.title.is_none()
        && !line.is_item
        && line.text.starts_with(|c: char| c.is_lowercase() || c.is_ascii_digit())
}

/// As in `60-foot`, `5th-level` and `half-dragon`.
fn keeps_hyphen(above: &str) -> bool {
    let word = above.rsplit(' ').next().unwrap_or(above);
    word.contains(|c: char| c.is_ascii_digit()) || ["half-", "self-"].contains(&word)
}

fn without_layout(raw: &str) -> String {
    let raw = raw.trim_end();
    let mut text =
        raw.strip_suffix('\u{ad}').map_or_else(|| raw.to_owned(), |word| format!("{word}-"));
    if !text.is_ascii() {
        text = pattern!("-\u{ad}?[\u{2010}\u{2011}]+").replace_all(&text, "-").into_owned();
        text = text.replace(['−', '–', '\u{2010}', '\u{2011}', '\u{2012}'], "-").replace('⁄', "/");
        text = text.replace('ﬀ', "ff").replace('ﬃ', "ffi").replace('ﬄ', "ffl");
    }
    if text.contains(['{', '}', '<', '!', '\\', '`', '^']) || text.contains("::") {
        let layout = pattern!(
            r"^[> ]*(```|\^\w+$|\\(page|column)).*|\{\{[\w,:#-]*|\}\}|::+|!\[\[[^\]]*\]\]|!\[[^\]]*\]\([^)]*\)|\[![\w|-]+\][+-]?|</?(div|span|table|thead|tbody|tr|td|th|hr|img)\b[^>]*>"
        );
        text = layout.replace_all(&text, " ").into_owned();
    }
    text
}

fn plain(text: &str) -> String {
    let text = markdown::plain(text).replace('*', "").replace('|', " ");
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

fn cleaned(raw: &str) -> Line {
    let marked = without_layout(raw);
    let whole = plain(&marked);
    let is_quoted = raw.trim_start().starts_with('>');
    let words = whole.trim_start_matches('#');
    let heading = Some(whole.len() - words.len()).filter(|&level| level > 0);
    let item = words.strip_prefix("- ").filter(|_| heading.is_none());
    let text = item.unwrap_or(words).trim().trim_end_matches(" #");
    if !text.contains(char::is_alphanumeric) && !text.contains(['½', '¼', '⅛', '—']) {
        return Line { heading, is_quoted, ..Line::default() };
    }
    let is_item = item.is_some();
    let line = Line { heading, text: text.to_owned(), is_item, is_quoted, ..Line::default() };
    let is_own_kind = heading.is_some() || entries::section(text).is_some();
    match bold_title(&marked).filter(|_| !is_own_kind && fields::label_at_start(text).is_none()) {
        Some((title, text)) => Line { title: Some(title), text, ..line },
        None => line,
    }
}

/// The title, and the words after it.
fn bold_title(marked: &str) -> Option<(String, String)> {
    let bold =
        pattern!(r"^[>\s]*(?:[-*+] +)?[*_]{2,3}([^*_]{1,90})[*_]{2,3}( ?\([^()]*\))?([.:]?)");
    let found = bold.captures(marked)?;
    let title = plain(&format!("{}{}", &found[1], found.get(2).map_or("", |it| it.as_str())));
    let rest = plain(&marked[found[0].len()..]);
    let is_closed = title.ends_with(['.', ':', '!']) || !found[3].is_empty();
    let is_part_of_an_entry = pattern!(
        r"(?i)^(hit|miss|failure|success|trigger|response|at will|dex|con|int|wis|cha|mod|save|score)\b:?$|^(\d|cantrips|(melee|ranged) .*attack( roll)?:|\w+ saving throw:)"
    );
    let is_title = (is_closed || rest.starts_with(char::is_uppercase))
        && !is_part_of_an_entry.is_match(&title);
    is_title.then(|| (title.trim_end_matches(['.', ':']).to_owned(), rest))
}

/// A block that has lost its line breaks gets back those that matter.
fn unflattened(line: Line) -> Vec<Line> {
    let has_speed = line.text.contains("peed") || line.text.contains("PEED");
    let figures = pattern!(
        r"(?i)\b(armou?r class|ac):? \d.{0,120}\b(hit points|hp):? \d.{0,120}\bspeed:? (\w+ )?\d"
    );
    let Some(at) = has_speed.then(|| figures.find(&line.text)).flatten() else {
        return vec![line];
    };
    let (lead, rest) = line.text.split_at(at.start());
    let lead = format!("{} {lead}", line.title.as_deref().unwrap_or_default());
    let size =
        pattern!(r"\S (Tiny|Small|Medium|Large|Huge|Gargantuan) \w+( of \w+ \w+)?(,| \(| *$)");
    let lead = size.replace(&lead, |it: &regex_lite::Captures| it[0].replacen(' ', "\n", 1));
    let section = pattern!(
        r" ((?:Legendary |Bonus |Lair )?Actions|(?:LEGENDARY |BONUS |LAIR )?ACTIONS|Reactions|REACTIONS|Traits|TRAITS) ([A-Z])"
    );
    let rest = section.replace_all(rest, "\n$1\n$2");
    let rating = pattern!(r"\b((?:Challenge|CR):? [\d/½¼⅛]+(?: \([^)]*\))?)[.,;]? ([A-Z])");
    let rest = rating.replace(&rest, "$1\n$2");
    // A list of spells ends with no full stop, and the words before an attack may.
    let after_list = pattern!(
        r"((?:will|day|each|slots?)\)?: [a-z][^.:]*?[a-z)]) ((?:[A-Z][\w'’]+ ?){1,3}(?:\([^)]*\))?\. )"
    );
    let rest = after_list.replace_all(&rest, "$1\n$2");
    let before_title = pattern!(r"( [a-z]{4,}) ((?:[A-Z][\w'’]+ ?){1,3}\. (?:Melee|Ranged) )");
    let rest = before_title.replace_all(&rest, "$1\n$2");
    let rest = pattern!(r"(following[a-z ]*:) ").replace_all(&rest, "$1\n");
    let lead = lead.lines().map(|part| part.trim_matches([' ', ':', ',', '.', '-', '(']));
    let part = |text: &str| Line { text: text.into(), title: None, heading: None, ..line.clone() };
    lead.chain(rest.lines()).filter(|text| !text.is_empty()).map(part).collect()
}
