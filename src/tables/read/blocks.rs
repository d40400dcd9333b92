//! Markdown as a flat run of blocks, with the inline markup taken out.

use std::ops::Range;

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use super::grid::{Record, Style};
use super::{Lines, html, obsidian, single_spaced};
use crate::tables::error::{ReadError, ReadFault};

const FORMATTING_TAGS: [&str; 17] = [
    "p", "div", "img", "center", "a", "b", "i", "u", "em", "strong", "span", "sub", "sup", "small",
    "mark", "font", "code",
];

pub(super) enum Block<'a> {
    Heading {
        level: usize,
        text: Text,
    },
    Paragraph {
        text: Text,
        source: &'a str,
    },
    List {
        is_numbered: bool,
        items: Vec<Text>,
        source: &'a str,
    },
    Grid(Vec<Record>),
    /// A pipe table that cannot be read.
    Faulty(ReadError),
    Code(Text),
}

impl Block<'_> {
    /// The line on which it begins.
    pub fn line(&self) -> usize {
        match self {
            Self::Heading { text, .. } | Self::Paragraph { text, .. } | Self::Code(text) => {
                text.line
            }
            Self::List { items, .. } => items.first().map_or(1, |item| item.line),
            Self::Grid(records) => records.first().map_or(1, |record| record.line),
            Self::Faulty(error) => error.line(),
        }
    }
}

/// Words with their line breaks. An item of a numbered list begins with its number as written.
#[derive(Default)]
pub(super) struct Text {
    pub line: usize,
    pub words: String,
}

pub(super) fn blocks(source: &str, first_line: usize) -> Vec<Block<'_>> {
    let mut reader =
        BlockReader { source, lines: Lines::of(source), first_line, ..BlockReader::default() };
    let options = Options::ENABLE_TABLES | Options::ENABLE_TASKLISTS;
    for (event, span) in Parser::new_ext(source, options).into_offset_iter() {
        reader.take(event, span);
    }
    reader.blocks
}

#[derive(Default)]
struct BlockReader<'a> {
    source: &'a str,
    lines: Lines,
    first_line: usize,
    blocks: Vec<Block<'a>>,
    text: Text,
    list_depth: usize,
    items: Vec<Text>,
    records: Vec<Record>,
    cells: Vec<String>,
    /// How many of `cells` are wholly in bold.
    bold_cells: usize,
    fault: Option<ReadError>,
}

impl BlockReader<'_> {
    fn line(&self, span: &Range<usize>) -> usize {
        self.first_line + self.lines.at(span.start) - 1
    }

    fn take(&mut self, event: Event, span: Range<usize>) {
        let source = &self.source[span.clone()];
        match event {
            Event::Code(code) if let Some(links) = obsidian::roller(&code) => {
                self.text.words.push_str(&links)
            }
            Event::Text(words) | Event::Code(words) => self.text.words.push_str(&words),
            Event::SoftBreak | Event::HardBreak => self.text.words.push('\n'),
            Event::InlineHtml(tag) => self.text.words.push_str(html_as_text(&tag)),
            // In `2d6*10 or 1d4*100` the stars multiply.
            Event::Start(Tag::Emphasis) | Event::End(TagEnd::Emphasis)
                if source.starts_with('*')
                    && self.source[..span.start].ends_with(char::is_numeric) =>
            {
                self.text.words.push('*');
            }
            Event::Start(Tag::List(_)) => self.list_depth += 1,
            Event::End(TagEnd::List(is_numbered)) => {
                self.list_depth -= 1;
                if self.list_depth == 0 {
                    self.blocks.push(Block::List {
                        is_numbered,
                        items: std::mem::take(&mut self.items),
                        source,
                    });
                }
            }
            Event::Start(Tag::Item) if self.list_depth == 1 => {
                let number: String =
                    source.trim_start().chars().take_while(char::is_ascii_digit).collect();
                let words = if number.is_empty() { number } else { number + ". " };
                self.text = Text { line: self.line(&span), words };
            }
            Event::Start(Tag::Item) => {
                self.text.words.truncate(self.text.words.trim_end().len());
                let is_closed = self.text.words.ends_with([':', '.', ';', ',']);
                self.text.words.push_str(if is_closed { " " } else { "; " });
            }
            Event::End(TagEnd::Item) if self.list_depth == 1 => {
                self.items.push(std::mem::take(&mut self.text))
            }
            Event::Start(Tag::Paragraph | Tag::TableCell | Tag::CodeBlock(_))
                if self.list_depth > 0 =>
            {
                self.text.words.push(' ');
            }
            _ if self.list_depth > 0 => {}
            Event::Start(
                Tag::Paragraph | Tag::Heading { .. } | Tag::CodeBlock(_) | Tag::TableCell,
            ) => {
                let is_fenced = source.starts_with("```") || source.starts_with("~~~");
                self.text =
                    Text { line: self.line(&span) + usize::from(is_fenced), words: String::new() };
            }
            Event::End(end) => self.end(end, span),
            _ => {}
        }
    }

    fn end(&mut self, end: TagEnd, span: Range<usize>) {
        let source = &self.source[span.clone()];
        match end {
            TagEnd::Heading(level) => self.blocks.push(Block::Heading {
                level: level as usize,
                text: std::mem::take(&mut self.text),
            }),
            TagEnd::HtmlBlock => self.blocks.extend(html::blocks(source, self.line(&span))),
            TagEnd::Paragraph => {
                self.blocks.push(Block::Paragraph { text: std::mem::take(&mut self.text), source })
            }
            TagEnd::CodeBlock => self.blocks.push(Block::Code(std::mem::take(&mut self.text))),
            TagEnd::TableCell => {
                let cell = single_spaced(&self.text.words);
                let is_bold =
                    |mark| source.trim().starts_with(mark) && source.trim().ends_with(mark);
                self.bold_cells += usize::from(is_bold("**") || is_bold("__"));
                self.cells.push(obsidian::roller(&cell).unwrap_or(cell));
            }
            TagEnd::TableHead | TagEnd::TableRow => {
                let line = self.line(&span);
                let cells = std::mem::take(&mut self.cells);
                // The parser drops the cells that have no heading.
                let inner = source.replace("\\|", "");
                let inner = inner.trim().trim_end_matches(['|', ' ', '\t']);
                let found = inner.strip_prefix('|').unwrap_or(inner).split('|').count();
                if found > cells.len() {
                    let fault = ReadFault::TooManyCells { found, wanted: cells.len() };
                    self.fault.get_or_insert(fault.at(line));
                }
                let filled = cells.iter().filter(|cell| !cell.is_empty()).count();
                let style = match std::mem::take(&mut self.bold_cells) {
                    _ if end == TagEnd::TableHead => Style::Heading,
                    bold if bold == filled => Style::Bold,
                    _ => Style::Plain,
                };
                if end == TagEnd::TableHead || filled > 0 {
                    self.records.push(Record { line, cells, follows_blank: false, style });
                }
            }
            TagEnd::Table => {
                let grid = Block::Grid(std::mem::take(&mut self.records));
                self.blocks.push(self.fault.take().map_or(grid, Block::Faulty));
            }
            _ => {}
        }
    }
}

/// Anything that is not known as formatting is the writer's own, as `<name>` is.
fn html_as_text(tag: &str) -> &str {
    let name =
        tag.trim_start_matches(['<', '/']).split(|c: char| !c.is_ascii_alphanumeric()).next();
    match name.unwrap_or_default().to_ascii_lowercase().as_str() {
        "br" => " ",
        name if name.is_empty() || FORMATTING_TAGS.contains(&name) => "",
        _ => tag,
    }
}
