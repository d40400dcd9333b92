//! Markdown: which of its blocks are tables, and what they are called.

use super::blocks::{Block, Text, blocks};
use super::obsidian::{self, BlockId};
use super::outline::{Section, sections};
use super::standing::{Page, Surroundings, standing};
use super::title::{Title, could_be_title};
use super::{TextLine, grid, pasted, separated, single_spaced};
use crate::tables::draft::{Draft, DraftRow, Standing};
use crate::tables::error::{ReadError, excerpt};
use crate::tables::range::NumberedLine;
use crate::tables::remark::{Reason, Remark};
use crate::tables::table_dice::TableDice;

pub(super) fn is_markdown(text: &str) -> bool {
    let mut bullets = 0;
    let mut rows = 0;
    let mut has_heading = false;
    for line in text.lines().map(|line| line.trim_start_matches(['>', ' ', '\t']).trim_end()) {
        let is_rule =
            line.contains('|') && line.contains('-') && line.chars().all(|c| "|-: \t".contains(c));
        if is_rule || line.starts_with("```") {
            return true;
        }
        has_heading |= line.starts_with('#') && line.trim_start_matches('#').starts_with(' ');
        let numbered = NumberedLine::of(line);
        bullets += usize::from(
            line.strip_prefix(['-', '*', '+']).is_some_and(|it| it.starts_with([' ', '\t'])),
        );
        rows += usize::from(numbered.is_some());
        has_heading |= numbered.is_some_and(|row| row.is_marked && row.text.contains("**"))
            || line.starts_with("**")
            || obsidian::is_block_id(line);
    }
    let is_marked_up = has_heading
        || bullets > rows.max(1)
        || front_matter(text).is_some()
        || counts_by_ones(text);
    is_marked_up
        && (bullets > 1
            || separated::separator(text).is_none()
            || text.contains("\n#") && text.contains("\n\n"))
}

/// Markdown lets every item of a list be numbered `1.`.
fn counts_by_ones(text: &str) -> bool {
    text.lines().filter(|line| line.starts_with("1. ")).nth(1).is_some()
}

/// The settings between two `---` or `+++` lines at the top, and what follows them.
fn front_matter(text: &str) -> Option<(&str, &str)> {
    let (fence, rest) = text.trim_start().split_once('\n')?;
    let fence = Some(fence.trim_end()).filter(|fence| ["---", "+++"].contains(fence))?;
    let (settings, body) = rest.split_once(&format!("\n{fence}"))?;
    let first = settings.trim_start().lines().next()?;
    (first.contains([':', '=']) && !first.contains('|')).then_some((settings, body))
}

pub(super) fn drafts(text: &str) -> Vec<Draft> {
    let (settings, body) = front_matter(text).unwrap_or(("", text));
    let first_line = text[..text.len() - body.len()].matches('\n').count() + 1;
    let titled = settings
        .lines()
        .find_map(|line| line.strip_prefix("title")?.trim_start().strip_prefix([':', '=']));
    let untitled = Title::of(titled.unwrap_or_default().trim().trim_matches(['"', '\'']));
    let (body, ids) = obsidian::plain_markdown(body, first_line);
    tables_among(&blocks(&body, first_line), &untitled, &ids)
}

/// Every list and table of a page, each marked with how likely it is to be a random table.
pub(super) fn tables_among(blocks: &[Block], page_title: &Title, ids: &[BlockId]) -> Vec<Draft> {
    let is_sentence = |block: &&Block| matches!(block, Block::Paragraph { text, .. } if !could_be_title(&text.words) && !holds_rows(block));
    let page = Page::with_paragraphs(blocks.iter().filter(is_sentence).count());
    let sections = sections(blocks, page_title);
    let mut drafts: Vec<_> =
        sections.iter().flat_map(|section| tables_in(section, ids, page)).collect();
    if drafts.is_empty() && page != Page::Prose {
        drafts.extend(sections.iter().flat_map(unmarked_tables_in));
    }
    drafts
}

fn tables_in(section: &Section, ids: &[BlockId], page: Page) -> Vec<Draft> {
    let has_grid = section.blocks.iter().any(|block| matches!(block, Block::Grid(_)));
    let mut found: Vec<Draft> = Vec::new();
    let mut above: Option<(&str, &str)> = None;
    let mut paragraphs = 0;
    let is_one_run =
        |block: &Block, next: &Block| holds_rows(block) && holds_rows(next) && !begins_list(next);
    let mut runs = section.blocks.chunk_by(is_one_run).peekable();
    while let Some(run) = runs.next() {
        let drafts = drafts_of(run).unwrap_or_else(|error| vec![Draft::faulty(error)]);
        if let ([Block::Paragraph { text, source }], true) = (run, drafts.is_empty()) {
            // A note often has a button that rolls its table, between the table and its caption.
            if !source.starts_with("`dice") {
                above = Some((&text.words, source));
                paragraphs += 1;
            }
            continue;
        }
        let (words, source) = above.take().unwrap_or_default();
        let last_line = words.lines().next_back().unwrap_or_default();
        let caption =
            if could_be_title(last_line) { Title::of(last_line) } else { Title::default() };
        let is_emphasised = source.starts_with(['*', '_']) && caption != Title::default();
        let end = runs.peek().map_or(section.end, |next| next[0].line());
        let id = obsidian::id_within(ids, run[0].line()..end);
        for mut draft in drafts {
            if let Some(earlier) = found.last_mut().filter(|earlier| continues(earlier, &draft)) {
                earlier.rows.extend(draft.rows);
                earlier.remarks.extend(draft.remarks);
                earlier.aliases.extend(id.clone());
                continue;
            }
            draft.hint = draft.hint.or_else(|| TableDice::find(last_line));
            if last_line.starts_with("Roll ")
                && draft.hint.is_some()
                && draft.dice.is_some()
                && draft.hint != draft.dice
            {
                draft.remarks.push((draft.line, Remark::Instruction(excerpt(last_line))));
            }
            draft.aliases.extend(id.clone());
            draft.dice = draft.dice.or_else(|| caption.dice.clone());
            section.place(&mut draft);
            draft.setting.caption = caption.name.clone();
            // A caption is the better name where it follows other text, or spells the heading out.
            let says_more =
                section.title.name.as_ref().is_some_and(|name| last_line.contains(name));
            if is_emphasised && (paragraphs > 1 || says_more) && !last_line.starts_with("Roll") {
                draft.setting.section_name = caption.name.clone().or(draft.setting.section_name);
            }
            let surroundings =
                Surroundings { block: &run[0], above: last_line, is_emphasised, has_grid, page };
            draft.standing = standing(&draft, &section.title, &surroundings);
            found.push(draft);
        }
    }
    found.iter_mut().for_each(|draft| section.give_dice(draft));
    found
}

fn drafts_of(run: &[Block]) -> Result<Vec<Draft>, ReadError> {
    match run {
        [Block::Grid(records)] => grid::drafts(records.clone(), None),
        [Block::Faulty(error)] => Err(error.clone()),
        [Block::Paragraph { text, source }] if let Some(separator) = ranged_separator(source) => {
            separated::drafts(source, text.line, separator)
        }
        [Block::List { is_numbered, items, .. }] if !is_numbered || has_one_number(items) => {
            Ok(vec![list(items, *is_numbered)])
        }
        [block, ..] if holds_rows(block) => numbered_rows(run),
        [Block::Code(text)] => {
            let mut drafts = super::plain(&text.words, text.line).unwrap_or_default();
            drafts.retain(|draft| draft.dice.is_some() && draft.has_ranges());
            Ok(drafts)
        }
        _ => Ok(Vec::new()),
    }
}

/// Whether `later` is the rest of a table that was broken in two.
fn continues(earlier: &Draft, later: &Draft) -> bool {
    let end = earlier.rows.last().and_then(|row| row.range).map(|range| range.max + 1);
    let start = later.rows.first().and_then(|row| row.range).map(|range| range.min);
    (later.dice.is_none() || later.dice == earlier.dice)
        && earlier.columns == later.columns
        && earlier.region == later.region
        && end.is_some()
        && end == start
}

/// Cells in a paragraph: a table that lacks its `|---|` line, or CSV under a heading.
fn ranged_separator(source: &str) -> Option<char> {
    separated::separator(source).filter(|_| source.lines().nth(1).is_some())
}

/// A numbered list, or a paragraph with lines such as `1-3 Rats`.
fn holds_rows(block: &Block) -> bool {
    match block {
        Block::List { is_numbered, .. } => *is_numbered,
        Block::Paragraph { text, .. } => {
            text.words.lines().take(4).any(|line| NumberedLine::of(line).is_some())
        }
        _ => false,
    }
}

fn begins_list(block: &Block) -> bool {
    matches!(block, Block::List { items, .. } if items.first().is_some_and(|item| item.words.starts_with("1. ")))
}

fn has_one_number(items: &[Text]) -> bool {
    items.iter().all(|item| {
        item.words.starts_with("1. ")
            && !item
                .words
                .lines()
                .skip(1)
                .any(|it| NumberedLine::of(it).is_some_and(|row| row.is_marked))
    })
}

fn lines_of(text: &Text) -> impl Iterator<Item = TextLine<'_>> {
    text.words.lines().zip(text.line..).map(|(text, number)| TextLine { number, text })
}

/// The numbers count as written, so that a skipped one is a gap.
fn numbered_rows(run: &[Block]) -> Result<Vec<Draft>, ReadError> {
    let mut lines = Vec::new();
    for block in run {
        match block {
            Block::List { items, .. } => lines.extend(items.iter().flat_map(lines_of)),
            Block::Paragraph { text, .. } => lines.extend(lines_of(text)),
            _ => {}
        }
        lines.push(TextLine { number: 0, text: "" });
    }
    let is_list = matches!(run, [Block::List { .. }, ..]);
    if is_list || pasted::has_ranges(&lines) { pasted::drafts(&lines) } else { Ok(Vec::new()) }
}

/// Makes a row of each item. Bullets may each begin with a range.
fn list(items: &[Text], is_numbered: bool) -> Draft {
    let texts: Vec<_> = items.iter().map(|item| single_spaced(&item.words)).collect();
    let numbered: Vec<_> = texts.iter().map(|text| NumberedLine::of(text)).collect();
    let rows: Vec<_> = numbered.iter().flatten().collect();
    let in_order = rows
        .windows(2)
        .all(|pair| pair[1].range.following(pair[0].range.max).min == pair[0].range.max + 1);
    let is_marked = rows.iter().all(|row| row.is_marked);
    let from_one = rows.first().is_some_and(|row| row.range.min <= 1);
    let has_spans = rows.iter().any(|row| !row.range.is_single());
    let is_ranged = !is_numbered
        && rows.iter().all(|row| !row.text.is_empty())
        && (rows.len() == items.len() && (in_order && (from_one || rows.len() > 4) || has_spans)
            || is_marked && rows.len() * 2 > items.len());
    let row = |((item, text), numbered): ((&Text, &String), &Option<NumberedLine>)| {
        let numbered = numbered.filter(|_| is_ranged || is_numbered);
        let range = numbered.filter(|_| is_ranged).map(|row| row.range);
        DraftRow {
            line: item.line,
            range,
            texts: vec![numbered.map_or(&**text, |row| row.text).to_owned()],
        }
    };
    let rows = items.iter().zip(&texts).zip(&numbered).map(row).collect();
    Draft { line: items.first().map_or(1, |item| item.line), rows, ..Draft::default() }
}

/// The last resort: a table in a code block, or bare lines under a heading.
fn unmarked_tables_in(section: &Section) -> Vec<Draft> {
    let mut drafts = Vec::new();
    for block in section.blocks {
        let found = match block {
            Block::Code(text)
                if is_markdown(&text.words)
                    && !text.words.contains("```")
                    && !text.words.contains("~~~") =>
            {
                let blocks = blocks(&text.words, text.line);
                let mut inside = section.clone();
                inside.blocks = &blocks;
                drafts.extend(tables_in(&inside, &[], Page::Lists));
                continue;
            }
            Block::Code(text) => super::plain(&text.words, text.line),
            Block::Paragraph { text, .. } if text.words.lines().all(could_be_title) => {
                super::plain(&text.words, text.line)
            }
            _ => continue,
        };
        for mut draft in found.unwrap_or_else(|error| vec![Draft::faulty(error)]) {
            section.place(&mut draft);
            section.give_dice(&mut draft);
            let is_field = |row: &DraftRow| row.texts.iter().any(|text| text.contains(": "));
            if draft.dice.is_none() && !draft.has_ranges() && draft.rows.iter().any(is_field) {
                draft.standing = Standing::Other(Reason::Notes);
            }
            drafts.push(draft);
        }
    }
    drafts
}
