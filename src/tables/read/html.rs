//! HTML, as the same blocks that Markdown gives.

use html5gum::{DefaultEmitter, Token, Tokenizer};

use super::blocks::{Block, Text};
use super::grid::{Record, Style};
use super::{Lines, single_spaced};
use crate::tables::MOST_COLUMNS;

/// What stands inside these is not part of the page's text.
const UNREAD: [&str; 6] = ["script", "style", "title", "nav", "footer", "noscript"];

/// Whether it opens with a tag and has a table or a list, with no Markdown table among them.
pub(super) fn is_html(text: &str) -> bool {
    let has = |tags: &[&str]| tags.iter().any(|tag| text.contains(tag));
    text.trim_start().starts_with('<')
        && has(&["<html", "<HTML", "<table", "<TABLE", "<li"])
        && (has(&["<html", "<HTML"]) || !has(&["\n|", "\n# "]))
}

enum Piece {
    Open { name: String, span: usize },
    Close(String),
    Words(String),
}

/// The tags and words of the text, each with the byte at which it begins.
fn pieces(html: &str) -> impl Iterator<Item = (usize, Piece)> {
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    let mut emitter = DefaultEmitter::<usize>::new_with_span();
    emitter.naively_switch_states(true);
    Tokenizer::new_with_emitter(html, emitter).flatten().filter_map(move |token| match token {
        Token::StartTag(tag) => {
            let span = tag.attributes.iter().find(|(name, _)| name.as_slice() == b"colspan");
            let span = span.and_then(|(_, span)| text(&span.value).parse().ok()).unwrap_or(1);
            Some((tag.span.start, Piece::Open { name: text(&tag.name), span }))
        }
        Token::EndTag(tag) => Some((tag.span.start, Piece::Close(text(&tag.name)))),
        Token::String(words) => Some((words.span.start, Piece::Words(text(&words.value)))),
        _ => None,
    })
}

/// The words of a fragment, on one line.
pub(super) fn words(html: &str) -> String {
    let word = |(_, piece)| match piece {
        Piece::Words(words) => words,
        Piece::Open { name, .. } if breaks_text(&name) || name == "br" => " ".to_owned(),
        Piece::Open { .. } | Piece::Close(_) => String::new(),
    };
    single_spaced(&pieces(html).map(word).collect::<String>())
}

fn heading_level(tag: &str) -> Option<usize> {
    tag.strip_prefix('h')?.parse().ok()
}

fn breaks_text(tag: &str) -> bool {
    ["p", "div", "li", "ol", "ul", "table", "caption", "tr", "td", "th", "blockquote"]
        .contains(&tag)
        || heading_level(tag).is_some()
}

pub(super) fn blocks(html: &str, first_line: usize) -> Vec<Block<'static>> {
    let lines = Lines::of(html);
    let mut page = Page::default();
    let mut unread = None;
    for (at, piece) in pieces(html) {
        let line = first_line + lines.at(at) - 1;
        match piece {
            Piece::Close(name) if unread.as_ref() == Some(&name) => unread = None,
            _ if unread.is_some() => {}
            Piece::Open { name, .. } if UNREAD.contains(&&*name) => unread = Some(name),
            Piece::Open { name, span } => page.open(&name, span, line),
            Piece::Close(name) => page.close(&name),
            Piece::Words(words) => {
                if page.text.words.trim().is_empty() {
                    page.text.line = line;
                }
                page.text.words.push_str(&words.replace('\n', " "));
            }
        }
    }
    page.end_table();
    page.list_depth = page.list_depth.min(1);
    page.close("ul");
    page.blocks
}

#[derive(Default)]
struct Page {
    blocks: Vec<Block<'static>>,
    text: Text,
    list_depth: usize,
    is_numbered: bool,
    items: Vec<Text>,
    records: Vec<Record>,
    /// How many columns the open cell spans.
    cell: Option<usize>,
}

impl Page {
    fn open(&mut self, tag: &str, span: usize, line: usize) {
        match tag {
            "br" => self.text.words.push('\n'),
            "table" => self.end_table(),
            "tr" => {
                self.end_text();
                let style = if self.records.is_empty() { Style::Heading } else { Style::Plain };
                self.records.push(Record { line, style, ..Record::default() });
            }
            "td" | "th" => {
                self.end_text();
                self.cell = Some(span.clamp(1, MOST_COLUMNS));
            }
            _ if self.cell.is_some() && breaks_text(tag) => self.text.words.push(' '),
            "ol" | "ul" => {
                if self.list_depth == 0 {
                    self.end_text();
                    self.is_numbered = tag == "ol";
                }
                self.list_depth += 1;
            }
            "li" if self.list_depth == 1 => self.end_text(),
            "li" if self.list_depth > 1 => self.text.words.push_str("; "),
            _ if self.list_depth > 0 && breaks_text(tag) => self.text.words.push(' '),
            _ if breaks_text(tag) => self.end_text(),
            _ => {}
        }
    }

    fn close(&mut self, tag: &str) {
        match tag {
            "table" => self.end_table(),
            "td" | "th" => self.end_text(),
            _ if self.cell.is_some() => {}
            "ol" | "ul" if self.list_depth > 1 => self.list_depth -= 1,
            "ol" | "ul" => {
                self.end_text();
                self.list_depth = 0;
                let items = std::mem::take(&mut self.items);
                if !items.is_empty() {
                    self.blocks.push(Block::List {
                        is_numbered: self.is_numbered,
                        items,
                        source: "",
                    });
                }
            }
            _ if self.list_depth > 0 => {}
            _ if let Some(level) = heading_level(tag) => {
                self.blocks.push(Block::Heading { level, text: std::mem::take(&mut self.text) });
            }
            _ if breaks_text(tag) => self.end_text(),
            _ => {}
        }
    }

    /// The words so far become a cell, an item or a paragraph.
    fn end_text(&mut self) {
        let Text { line, words } = std::mem::take(&mut self.text);
        match (self.cell.take(), self.records.last_mut()) {
            (Some(span), Some(record)) => {
                record.cells.push(single_spaced(&words));
                record.cells.resize(record.cells.len() + span - 1, String::new());
            }
            _ if words.trim().is_empty() => {}
            _ if self.list_depth > 0 => {
                let number = format!("{}. ", self.items.len() + 1);
                let number = if self.is_numbered { number } else { String::new() };
                self.items.push(Text { line, words: number + &single_spaced(&words) });
            }
            _ => {
                let text = Text { line, words: words.trim().to_owned() };
                self.blocks.push(Block::Paragraph { text, source: "" });
            }
        }
    }

    fn end_table(&mut self) {
        self.end_text();
        self.records.retain(|record| record.filled().next().is_some());
        if !self.records.is_empty() {
            self.blocks.push(Block::Grid(std::mem::take(&mut self.records)));
        }
    }
}
