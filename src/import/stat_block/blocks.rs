//! Giving each run of figures its name, and the prose that belongs to it.

use super::fields::{self, Field, Run};
use super::labels::Label;
use super::markdown::{self, Line};
use super::{BREAK, tables};

/// The most items that a block takes from the heading that it stands under.
const MOST_SHARED: usize = 24;

pub(super) struct Block {
    pub line_number: usize,
    pub name: String,
    /// The paragraphs before the figures.
    pub about: Vec<String>,
    pub fields: Vec<Field>,
    /// The paragraphs after them.
    pub notes: Vec<String>,
}

impl Block {
    pub fn field(&self, label: Label) -> Option<&Field> {
        self.fields.iter().find(|field| field.label == label)
    }

    pub fn one_line(&self) -> String {
        let figures =
            self.fields.iter().map(|field| &*field.printed).collect::<Vec<_>>().join("; ");
        let mut parts = Vec::new();
        if self.name.is_empty() {
            parts.push(&figures);
            parts.extend(&self.about);
        } else {
            parts.push(&self.name);
            parts.extend(&self.about);
            parts.push(&figures);
        }
        // A dash keeps a note from being read as one more field.
        let notes = self.notes.iter().map(|note| format!("- {note}"));
        let parts: Vec<_> = parts.into_iter().cloned().chain(notes).collect();
        parts.join(&format!(" {BREAK} "))
    }
}

/// The blocks of a command. What stands before its first break is the name, whatever its shape.
pub(super) fn of_line(text: &str) -> Vec<Block> {
    let is_named = text.split_once(BREAK).is_some_and(|(first, _)| super::start(first).is_none());
    let text = text.replace(BREAK, "\n\n");
    if is_named { cut(&format!("# {text}"), Source::Line) } else { cut(&text, Source::Line) }
}

pub(super) fn of_document(text: &str) -> Vec<Block> {
    cut(&text.replace(BREAK, " "), Source::Document)
}

#[derive(Clone, Copy, PartialEq)]
enum Source {
    Line,
    Document,
}

fn cut(document: &str, source: Source) -> Vec<Block> {
    let lines = tables::unfold(markdown::lines(document));
    let text = lines.iter().map(|line| &*line.text).collect::<Vec<_>>().join("\n");
    let mut runs = fields::runs(&text);
    // A few figures in the midst of a sentence are a mention, not a faulty block.
    let is_mention = |run: &Run| {
        let words_before =
            text[..run.span.start].split(' ').rev().take_while(|word| !word.contains('\n'));
        source == Source::Document && !run.is_complete() && words_before.take(6).count() == 6
    };
    runs.retain(|run| run.is_block() && !is_mention(run));
    if source == Source::Line && runs.iter().any(Run::is_complete) {
        runs.retain(Run::is_complete);
    }
    let mut blocks: Vec<Block> = Vec::new();
    let mut outline = Outline::default();
    let mut end = 0;
    let mut line_index = 0;
    let mut counted = 0;
    for run in runs {
        line_index += text[counted..run.span.start].matches('\n').count();
        counted = run.span.start;
        let mut above: Vec<_> = text[end..run.span.start].split('\n').collect();
        let lead = above.pop().unwrap_or_default();
        // The rest of the last block's line is its own.
        let first_free = usize::from(!blocks.is_empty()).min(above.len());
        let head = head(&above, first_free, lead, source);
        if let Some(last) = blocks.last_mut() {
            outline.close(last, &above[..head.first_line]);
        }
        outline.pass(&above[..head.first_line], above.get(head.first_line).copied());
        let notes =
            run.gaps.iter().flat_map(|gap| paragraphs(text[gap.clone()].split('\n'))).collect();
        blocks.push(Block {
            line_number: lines.get(line_index).map_or(1, |line: &Line| line.number),
            name: head.name,
            about: head.about,
            fields: run.fields,
            notes,
        });
        end = run.span.end;
    }
    if let Some(last) = blocks.last_mut() {
        outline.close(last, &text[end..].split('\n').collect::<Vec<_>>());
    }
    blocks
}

/// The level of a heading, and its words.
fn heading(line: &str) -> Option<(usize, &str)> {
    let words = line.trim_start_matches('#');
    Some((line.len() - words.len(), words.strip_prefix(' ')?)).filter(|&(level, _)| level > 0)
}

/// Whether a heading names a part of an entry, not a monster.
fn is_part(words: &str) -> bool {
    pattern!(r"(?i)^(stats?|statistics|stat ?block|game statistics|description|combat|abilities|specials?|special abilities|traits|actions|notes|contents):?$")
        .is_match(words.trim())
}

fn title(line: &str) -> Option<(usize, &str)> {
    heading(line).filter(|(_, words)| !is_part(words))
}

/// The headings above the block in hand. A family's page lists once, at its top, what all its members share.
#[derive(Default)]
struct Outline {
    shared: Vec<(usize, Vec<String>)>,
}

impl Outline {
    /// Takes in the headings that have no figures of their own, up to the first line of a block.
    fn pass(&mut self, lines: &[&str], first_of_block: Option<&str>) {
        let mut is_open = false;
        for line in lines {
            if let Some((level, _)) = title(line) {
                self.shared.retain(|&(own, _)| own < level);
                self.shared.push((level, Vec::new()));
                is_open = true;
            } else if let Some(item) =
                line.strip_prefix("- ").filter(|item| is_open && item.contains(": "))
                && let Some((_, items)) = self.shared.last_mut()
                && items.len() < MOST_SHARED
            {
                items.push(item.to_owned());
            }
        }
        if let Some((level, _)) = first_of_block.and_then(title) {
            self.shared.retain(|&(own, _)| own < level);
        }
    }

    /// Gives a block the lines after its figures, up to the next title, and what its family shares.
    fn close(&self, block: &mut Block, below: &[&str]) {
        block
            .notes
            .extend(paragraphs(below.iter().copied().take_while(|line| title(line).is_none())));
        let shared: Vec<_> = self.shared.iter().flat_map(|(_, items)| items).cloned().collect();
        if !shared.is_empty() {
            block.notes.retain(|note| !note.ends_with(": See main entry."));
        }
        block.notes.extend(shared);
    }
}

/// Joins wrapped lines. A blank line, an item or a run-in heading begins a new paragraph.
fn paragraphs<'a>(lines: impl Iterator<Item = &'a str>) -> Vec<String> {
    let mut found: Vec<String> = Vec::new();
    let mut is_open = false;
    for line in lines {
        let words = line
            .trim_start_matches(['.', ',', ';', ')', ']', ':', ' '])
            .trim_start_matches("- ")
            .trim();
        if !words.contains(char::is_alphanumeric) || heading(line).is_some() {
            is_open = false;
            continue;
        }
        let is_headed = pattern!(r"^[A-Z][\w'’ -]{1,28}:|^([A-Z][\w'’-]+ ?){1,3}(\([^)]*\))?\. ")
            .is_match(words);
        match found.last_mut() {
            Some(last) if is_open && !line.starts_with("- ") && !is_headed => {
                last.push(' ');
                last.push_str(words);
            }
            _ => found.push(words.to_owned()),
        }
        is_open = true;
    }
    found
}

/// What a block has before its figures.
struct Head {
    /// The first of the lines above that belongs to it.
    first_line: usize,
    name: String,
    about: Vec<String>,
}

/// `lead` is what stands on the figures' own line.
fn head(above: &[&str], first_free: usize, lead: &str, source: Source) -> Head {
    let lead = heading(lead).map_or(lead, |(_, words)| words);
    let lead = lead.trim_matches(|c: char| c.is_whitespace() || "-–—:;,([".contains(c));
    let lead = lead.trim_start_matches(['.', ')', ']', ' ']);
    let lead = if is_part(lead) { "" } else { lead };
    let free = first_free..above.len();
    let headed = free.clone().rfind(|&index| title(above[index]).is_some());
    // A short description may lack its full stop. Then the title is the line above it.
    let is_description = |index: usize| {
        index > first_free
            && above[index]
                .split(' ')
                .skip(1)
                .filter(|word| word.starts_with(char::is_lowercase))
                .count()
                > 1
            && is_bare_title(above, index - 1)
    };
    let bare = free.clone().rfind(|&index| is_bare_title(above, index) && !is_description(index));
    let is_alone =
        |index: usize| index + 1 == above.len() && index > 0 && above[index - 1].is_empty();
    let named = match (headed, bare) {
        // A title over a list of monsters does not name the first of them.
        (Some(headed), Some(bare))
            if bare > headed && is_alone(bare) && source == Source::Document =>
        {
            Some(bare)
        }
        _ => headed.or(bare),
    };
    let words =
        |index: usize| tidy_name(heading(above[index]).map_or(above[index], |(_, words)| words));
    let about = |index: usize| paragraphs(above[index + 1..].iter().copied());
    let is_sentence = lead.ends_with('.') && lead.split(' ').count() > 3;
    if let Some(index) = named.filter(|_| lead.is_empty() || is_sentence) {
        let mut about = about(index);
        about.extend(paragraphs([lead].into_iter()));
        return Head { first_line: index, name: words(index), about };
    }
    let (name, aside) = name_in(lead, source);
    let own = named.filter(|&index| {
        let title = words(index).to_lowercase();
        let first_word = title.split([' ', ',']).next().unwrap_or_default().trim_end_matches('s');
        name.to_lowercase().contains(first_word)
    });
    let mut about = own.map(about).unwrap_or_default();
    about.extend(aside);
    Head { first_line: own.unwrap_or(above.len()), name, about }
}

/// Whether a line of plain text stands as a title: short, and neither a sentence nor the start of one.
fn is_bare_title(lines: &[&str], index: usize) -> bool {
    let line = lines[index];
    let is_wrapped = lines
        .get(index + 1)
        .is_some_and(|next| next.starts_with(|c: char| c.is_lowercase() || c == '('));
    let is_first = || lines[..index].iter().rev().all(|line| line.is_empty());
    line.len() <= 60
        && line.contains(char::is_alphabetic)
        && line.starts_with(|c: char| c.is_alphanumeric() && (!c.is_lowercase() || is_first()))
        && line.split(' ').count() <= 7
        && !line.ends_with(['.', ',', ';', '!', '?'])
        && !line.contains(": ")
        && !is_wrapped
        && !is_part(line)
}

fn tidy_name(words: &str) -> String {
    words
        .replace(['"', '“', '”'], "'")
        .trim_matches(|c: char| !c.is_alphanumeric() && !"()'".contains(c))
        .to_owned()
}

/// The name among the words before the figures, and the other words.
fn name_in(lead: &str, source: Source) -> (String, Option<String>) {
    let parts = pattern!(r"^((?:\b\w{1,2}\.|[^:.(])*)[:.(]?(.*)$").captures(lead);
    let first = parts.as_ref().map_or(lead, |parts| parts.get(1).map_or("", |part| part.as_str()));
    let rest = parts.as_ref().and_then(|parts| parts.get(2)).map_or("", |part| part.as_str());
    let count = pattern!(
        r"(?i)^(\d+(d\d+|[-–]\d+)?[.)]?|two|three|four|five|six|seven|eight|nine|ten|twelve) (x |× )?"
    );
    // In a sentence, the name is the last thing that is counted.
    let counted = pattern!(
        r"(?i)^.*\b(?:an?|the|\d+|one|two|three|four|five|six|seven|eight|nine|ten|twelve) ([^.,:(]+)(?:\([^)]*\))?$"
    );
    let is_prose = source == Source::Document
        && (first.split(' ').count() > 5 || (!rest.is_empty() && !lead.ends_with(['.', ')'])));
    if let Some(found) = counted.captures(lead).filter(|_| is_prose) {
        return (tidy_name(&found[1]), Some(lead.to_owned()));
    }
    let name = tidy_name(&count.replace(first, ""));
    let rest = rest.trim_matches(|c: char| !c.is_alphanumeric() && c != '.');
    let aside = if count.is_match(first) { lead } else { rest };
    (name, Some(aside.to_owned()).filter(|aside| aside.contains(char::is_alphanumeric)))
}
