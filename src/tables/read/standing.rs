//! Telling a page's random tables from its price lists, stat blocks, contents and notes.

use super::blocks::Block;
use super::grid::{Record, is_one_of, is_roll_heading};
use super::title::Title;
use crate::names::fold;
use crate::tables::draft::{Draft, DraftRow, Standing};
use crate::tables::remark::Reason;

/// Lists under these headings are about the tables, and not tables.
const NOTE_HEADINGS: [&str; 18] = [
    "note",
    "notes",
    "contents",
    "table of contents",
    "credits",
    "sources",
    "see also",
    "how to use",
    "usage",
    "instructions",
    "references",
    "links",
    "related",
    "license",
    "licence",
    "changelog",
    "starting gear",
    "starting equipment",
];
/// Ranges under a heading with one of these words are looked up, and not rolled.
const MEASURES: &str = "level levels lvl hd hit size str dex con int wis cha wil strength dexterity constitution \
    intelligence wisdom charisma score requisite xp cr cost price year age distance ac class rank tier plane hp \
    attack room area key hex page step";
const STATS: [&str; 14] = [
    "armour class",
    "armor class",
    "ac",
    "hit dice",
    "hd",
    "hit points",
    "hp",
    "thac0",
    "morale",
    "attacks",
    "str",
    "dex",
    "con",
    "speed",
];
const PRICES: &str = "cost costs price prices wage wages fee toll";
/// A list of this many rows was probably written to be rolled on.
const DIE_SIZES: [usize; 9] = [6, 8, 10, 12, 20, 30, 36, 50, 100];
const LONG_LIST: usize = 12;

/// How much of a page is sentences.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Page {
    Lists,
    Mixed,
    /// It is something to read, and its lists are mostly part of that.
    Prose,
}

impl Page {
    pub fn with_paragraphs(count: usize) -> Self {
        match count {
            0 => Self::Lists,
            1..4 => Self::Mixed,
            _ => Self::Prose,
        }
    }
}

/// What stands round a list or a table.
pub(super) struct Surroundings<'a> {
    pub block: &'a Block<'a>,
    /// The line of text just above it, if there is one.
    pub above: &'a str,
    /// Whether that line is a caption in bold or italics.
    pub is_emphasised: bool,
    /// Whether its section has a pipe table.
    pub has_grid: bool,
    pub page: Page,
}

fn has_word(text: &str, words: &str) -> bool {
    let is_listed = |word: &str| words.split_whitespace().any(|listed| listed == word);
    fold(text).split(|c: char| !c.is_alphabetic()).any(is_listed)
}

/// A line such as `3 HP, 12 STR, bite (d6)`, whose dice are not a table's.
fn is_stat_line(line: &str) -> bool {
    line.contains(',') && line.contains(char::is_numeric) && has_word(line, "hp ac hd")
}

pub(super) fn standing(draft: &Draft, heading: &Title, around: &Surroundings) -> Standing {
    let is_list = matches!(around.block, Block::List { .. });
    let is_spanned = draft.rows.iter().filter_map(|row| row.range).any(|range| !range.is_single());
    let fits_hint =
        draft.hint.as_ref().is_some_and(|dice| dice.total_count() == draft.rows.len() as u64);
    if is_list && !is_spanned && is_stat_line(around.above) {
        return Standing::Other(Reason::StatBlock);
    }
    let header = match around.block {
        Block::Grid(records) if is_list_of_stats(records) => {
            return Standing::Other(Reason::StatBlock);
        }
        Block::Grid(records) => records.first(),
        _ => None,
    };
    // A grid that cannot be read was only meant for rolling if its header says so, or is blank.
    let is_headed_otherwise =
        header.is_some_and(|it| !it.cell(0).is_empty() && !it.filled().any(is_roll_heading));
    if draft.dice.is_some() || !draft.aliases.is_empty() || is_roll_heading(&draft.range_heading) {
        return Standing::Table;
    }
    if is_stat_block(draft) {
        return Standing::Other(Reason::StatBlock);
    }
    let is_note = [&heading.name, &draft.setting.caption]
        .into_iter()
        .flatten()
        .any(|it| is_one_of(it, &NOTE_HEADINGS));
    match around.block {
        Block::List { items, source, .. } if source.matches("](#").count() * 2 > items.len() => {
            Standing::Other(Reason::Contents)
        }
        _ if is_list
            && (is_note
                || around.has_grid && !around.is_emphasised && !is_spanned && !fits_hint) =>
        {
            Standing::Other(Reason::Notes)
        }
        _ if heading.dice.is_some() || fits_hint && !around.above.is_empty() => Standing::Table,
        _ if has_word(&draft.range_heading, MEASURES) => Standing::Doubtful(Reason::LookUp),
        _ if is_headed_otherwise
            && (draft.fault.is_some() || draft.has_ranges() && is_all_figures(draft)) =>
        {
            Standing::Doubtful(Reason::LookUp)
        }
        _ if is_spanned || draft.fault.is_some() || draft.has_ranges() && !is_list => {
            Standing::Table
        }
        _ if !is_list && has_figures(draft) => Standing::Doubtful(Reason::Figures),
        _ if heading.name.as_ref().is_some_and(|name| is_one_of(name, &["prices", "costs"])) => {
            Standing::Doubtful(Reason::Figures)
        }
        _ if is_for_picking(draft, around) => Standing::Likely,
        _ if draft.rows.len() < DIE_SIZES[0]
            && (around.page == Page::Prose || around.page == Page::Mixed && are_rules(draft)) =>
        {
            Standing::Other(Reason::Prose)
        }
        _ => Standing::Doubtful(Reason::Prose),
    }
}

fn is_list_of_stats(records: &[Record]) -> bool {
    records.iter().take(20).filter(|it| is_one_of(it.cell(0).trim_end_matches(':'), &STATS)).count()
        >= 2
        && !records[0]
            .filled()
            .any(|cell| cell.starts_with(char::is_alphabetic) && is_roll_heading(cell))
}

fn is_stat_block(draft: &Draft) -> bool {
    let is_stat = |text: &&String| {
        let label = text.split(|c: char| c == ':' || c.is_numeric()).next().unwrap_or_default();
        is_one_of(label.trim(), &STATS)
    };
    let labels = draft.rows.iter().take(20).filter_map(|row| row.texts.first());
    let across = draft.columns.iter().filter(is_stat).count();
    let down =
        labels.filter(is_stat).filter(|it| draft.width() > 1 || it.contains(char::is_numeric));
    across >= 3 && draft.rows.len() < 3 || down.count() >= 2
}

fn holds_figures(draft: &Draft, column: usize) -> bool {
    let is_figure = |text: &&String| {
        text.trim_start_matches(['+', '-', '–', '$', '£', '€']).starts_with(char::is_numeric)
            && text.split_whitespace().nth(2).is_none()
    };
    let cells = draft.rows.iter().filter_map(|row| row.texts.get(column));
    cells.filter(is_figure).count() * 2 > draft.rows.len()
}

/// Whether a table without ranges has a column of prices or other numbers.
fn has_figures(draft: &Draft) -> bool {
    draft.width() > 1
        && (draft.columns.iter().any(|heading| has_word(heading, PRICES))
            || (0..draft.width()).any(|column| holds_figures(draft, column)))
}

fn is_all_figures(draft: &Draft) -> bool {
    (0..draft.width()).all(|column| holds_figures(draft, column))
}

/// Whether most rows are like `Range: It reaches ten feet.`
fn are_rules(draft: &Draft) -> bool {
    let is_rule =
        |row: &&DraftRow| row.texts.iter().any(|it| it.contains(": ") && it.ends_with('.'));
    draft.rows.iter().filter(is_rule).count() * 2 > draft.rows.len()
}

/// Whether a list without dice stands by itself under its name, and is not a set of rules or steps.
fn is_for_picking(draft: &Draft, around: &Surroundings) -> bool {
    let count = draft.rows.len();
    let are_rules = are_rules(draft);
    let is_die_sized = DIE_SIZES.contains(&count);
    let is_named = around.above.is_empty() || around.is_emphasised;
    match around.page {
        _ if draft.has_ranges() && is_die_sized && (!are_rules || count >= LONG_LIST) => true,
        _ if are_rules => false,
        _ if count >= LONG_LIST => true,
        // Six things under a heading are as often a kit or a summary.
        Page::Prose => is_named && is_die_sized && count > 6,
        Page::Lists | Page::Mixed => is_named || is_die_sized || draft.setting.caption.is_some(),
    }
}
