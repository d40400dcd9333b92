//! Markdown: which of its blocks are tables, and what they are called.

use super::blocks::{Block, Text, blocks};
use super::title::{Title, could_be_title};
use super::{TextLine, grid, pasted, separated, single_spaced};
use crate::tables::draft::{Draft, DraftRow};
use crate::tables::error::ReadError;
use crate::tables::range::NumberedLine;
use crate::tables::table_dice::TableDice;

/// Lists under these headings are notes about the tables, and not tables.
const NOTE_HEADINGS: [&str; 9] = [
    "note",
    "notes",
    "contents",
    "table of contents",
    "credits",
    "sources",
    "see also",
    "how to use",
    "usage",
];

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
            || line.starts_with("**");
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

pub(super) fn drafts(text: &str) -> Result<Vec<Draft>, ReadError> {
    let (settings, body) = front_matter(text).unwrap_or(("", text));
    let first_line = text[..text.len() - body.len()].matches('\n').count() + 1;
    let titled = settings
        .lines()
        .find_map(|line| line.strip_prefix("title")?.trim_start().strip_prefix([':', '=']));
    let untitled = Title::of(titled.unwrap_or_default().trim().trim_matches(['"', '\'']));
    let blocks = blocks(body, first_line)?;
    let sections = || {
        blocks.chunk_by(|_, next| !matches!(next, Block::Heading(_))).map(|section| match section {
            [Block::Heading(heading), rest @ ..] => (Title::of(heading), rest),
            _ => (untitled.clone(), section),
        })
    };
    let mut drafts = Vec::new();
    for (title, section) in sections() {
        drafts.extend(tables_in(&title, section)?);
    }
    if drafts.is_empty() {
        for (title, section) in sections() {
            drafts.extend(unmarked_tables_in(&title, section)?);
        }
    }
    Ok(drafts)
}

fn tables_in(title: &Title, section: &[Block]) -> Result<Vec<Draft>, ReadError> {
    let is_note_section = title
        .name
        .as_ref()
        .is_some_and(|name| NOTE_HEADINGS.iter().any(|it| name.eq_ignore_ascii_case(it)));
    let has_grid = section.iter().any(|block| matches!(block, Block::Grid(_)));
    let mut found: Vec<(Title, Draft)> = Vec::new();
    let mut above: Option<(&str, &str)> = None;
    for run in
        section.chunk_by(|block, next| holds_rows(block) && holds_rows(next) && !begins_list(next))
    {
        let (words, source) = above.take().unwrap_or_default();
        let last_line = words.lines().next_back().unwrap_or_default();
        let caption =
            if could_be_title(last_line) { Title::of(last_line) } else { Title::default() };
        let is_bold = source.starts_with("**") || source.starts_with("__");
        let is_about_tables = caption
            .name
            .as_ref()
            .is_some_and(|name| NOTE_HEADINGS.contains(&&*name.to_lowercase()));
        let is_note =
            (is_note_section || is_about_tables || has_grid && !is_bold) && caption.dice.is_none();
        let drafts = match run {
            [Block::Grid(records)] => grid::drafts(records.clone(), None)?,
            [Block::Paragraph { text, source }]
                if let Some(separator) = ranged_separator(source) =>
            {
                separated::drafts(source, text.line, separator)?
            }
            [Block::List { .. }] if is_note => Vec::new(),
            [Block::List { is_numbered, items }] if !is_numbered || has_one_number(items) => {
                vec![list(items, *is_numbered)]
            }
            [block, ..] if holds_rows(block) => numbered_rows(run)?,
            _ => Vec::new(),
        };
        if let ([Block::Paragraph { text, source }], true) = (run, drafts.is_empty()) {
            above = Some((&text.words, source));
        }
        let hint = TableDice::find(last_line);
        for mut draft in drafts {
            draft.hint = draft.hint.or_else(|| hint.clone());
            match found.last_mut() {
                Some((_, earlier)) if continues(earlier, &draft) => earlier.rows.extend(draft.rows),
                _ => found.push((caption.clone(), draft)),
            }
        }
    }
    let is_alone = found.len() == 1;
    let named = |(caption, mut draft): (Title, Draft)| {
        if is_alone && title.name.is_some() {
            draft.name = title.name.clone();
        }
        caption.fill_in(&mut draft);
        if let (false, None, [heading]) = (is_alone, &draft.name, &draft.columns[..]) {
            draft.name = Title::of(heading).name;
        }
        title.fill_in(&mut draft);
        draft
    };
    Ok(found.into_iter().map(named).collect())
}

/// Whether `later` is the rest of a table that was broken in two.
fn continues(earlier: &Draft, later: &Draft) -> bool {
    let end = earlier.rows.last().and_then(|row| row.range).map(|range| range.max + 1);
    let start = later.rows.first().and_then(|row| row.range).map(|range| range.min);
    (&earlier.dice, &earlier.columns) == (&later.dice, &later.columns)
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
fn unmarked_tables_in(title: &Title, section: &[Block]) -> Result<Vec<Draft>, ReadError> {
    let mut drafts = Vec::new();
    for block in section {
        match block {
            Block::Code(text)
                if is_markdown(&text.words)
                    && !text.words.contains("```")
                    && !text.words.contains("~~~") =>
            {
                drafts.extend(tables_in(title, &blocks(&text.words, text.line)?)?);
            }
            Block::Code(text) => drafts.extend(super::plain(&text.words, text.line)?),
            Block::Paragraph { text, .. } if text.words.lines().all(could_be_title) => {
                drafts.extend(super::plain(&text.words, text.line)?);
            }
            _ => {}
        }
    }
    drafts.iter_mut().for_each(|draft| title.fill_in(draft));
    Ok(drafts)
}
