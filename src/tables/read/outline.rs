//! A page's headings, and the blocks that stand under each.

use std::collections::HashMap;

use super::blocks::Block;
use super::grid::is_one_of;
use super::title::Title;
use crate::tables::draft::{Draft, Setting};
use crate::tables::table_dice::TableDice;

/// Headings that could stand over any table.
const GENERIC: [&str; 9] = [
    "table",
    "the table",
    "tables",
    "random table",
    "roll table",
    "rollable table",
    "list",
    "entries",
    "roll on this table",
];
/// A heading such as `Category: Marsh` is about the title above it.
const SUBTITLE_LABELS: [&str; 10] = [
    "category",
    "categories",
    "tag",
    "tags",
    "source",
    "author",
    "credit",
    "system",
    "theme",
    "type",
];

#[derive(Clone)]
pub(super) struct Section<'a> {
    pub blocks: &'a [Block<'a>],
    /// The line on which the next section begins.
    pub end: usize,
    pub title: Title,
    /// The dice of a heading further up, as in `Traits (d10)` over several tables.
    inherited_dice: Option<TableDice>,
    setting: Setting,
}

impl Section<'_> {
    /// Tells `draft` what the headings say of it.
    pub fn place(&self, draft: &mut Draft) {
        draft.setting = self.setting.clone();
        draft.hint = draft.hint.take().or_else(|| self.inherited_dice.clone());
    }

    pub fn give_dice(&self, draft: &mut Draft) {
        draft.dice = draft.dice.take().or_else(|| self.title.dice.clone());
    }
}

fn label(heading: &str) -> &str {
    heading.split(':').next().unwrap_or(heading).trim()
}

fn is_subtitle(name: &str) -> bool {
    name.contains(':') && is_one_of(label(name), &SUBTITLE_LABELS) || name.starts_with("by ")
}

/// `page_title` stands over the whole page, as a title in front matter does.
pub(super) fn sections<'a>(blocks: &'a [Block<'a>], page_title: &Title) -> Vec<Section<'a>> {
    let level_of = |block: &Block| match block {
        Block::Heading { level, .. } => Some(*level),
        _ => None,
    };
    let mut open = vec![(0, page_title.clone())];
    let mut sections = Vec::new();
    let mut chunks = blocks.chunk_by(|_, next| level_of(next).is_none()).peekable();
    let levels: Vec<_> = blocks.iter().filter_map(level_of).collect();
    // `Type: Undead` beside `Type: Beast` is a table's name, and no subtitle.
    let mut labels: HashMap<_, usize> = HashMap::new();
    for block in blocks {
        if let Block::Heading { text, .. } = block {
            *labels.entry(label(&text.words)).or_default() += 1;
        }
    }
    let has_namesakes = |name: &str| labels.get(label(name)).is_some_and(|&count| count > 1);
    let mut opening = blocks.iter().skip(1).take_while(|block| level_of(block).is_none());
    let opens_with_table = opening.any(|block| matches!(block, Block::Grid(_)));
    let is_short = !opens_with_table
        && levels.len() <= 3
        && levels.iter().filter(|&&level| level == 1).count() == 1;
    let has_chapters = levels.windows(2).any(|pair| pair[1] <= pair[0]);
    while let Some(mut blocks) = chunks.next() {
        if let [Block::Heading { level, text }, rest @ ..] = blocks {
            let mut title = Title::of(&text.words);
            let is_borrowed = |name: &mut String| {
                is_one_of(name, &GENERIC) || is_subtitle(name) && !has_namesakes(name)
            };
            if title.name.take_if(is_borrowed).is_some() || title.name.is_none() {
                // It leaves the heading above in force, even one of its own level.
                open.retain(|(above, _)| above < level || sections.len() == 1);
                title.dice = title.dice.or_else(|| open.last()?.1.dice.clone());
            } else {
                open.retain(|(above, _)| above < level);
            }
            open.push((*level, title));
            blocks = rest;
        }
        let titles = || open.iter().rev().map(|(_, title)| title);
        let title = titles().next().cloned().unwrap_or_default();
        let headings: Vec<_> = titles()
            .filter_map(|title| title.name.clone())
            .filter(|name| !is_one_of(name, &["contents", "table of contents"]))
            .collect();
        // The page's own title names its one table, unless a nearer heading has the dice.
        let page_name = match open.get(1) {
            Some((1, top)) if is_short && !has_chapters && title.dice.is_none() => top.name.clone(),
            _ => None,
        };
        let setting = Setting {
            section: sections.len(),
            caption: None,
            section_name: headings.first().cloned(),
            page_name,
            headings,
        };
        sections.push(Section {
            blocks,
            end: chunks.peek().map_or(usize::MAX, |next| next[0].line()),
            inherited_dice: titles().find_map(|title| title.dice.clone()),
            title,
            setting,
        });
    }
    sections
}
