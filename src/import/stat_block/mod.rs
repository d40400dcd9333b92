//! Reading monsters from stat blocks as books and adventures print them.
//!
//! [`find`] cuts a document into blocks, and writes each as one line. [`read`] turns one line into a monster, so a file,
//! a paste and a typed command are all read alike.

mod amounts;
mod armour;
mod arms;
mod attacks;
mod blocks;
mod damage;
mod draft;
mod fields;
mod fifth;
mod figures;
mod hit_dice;
mod labels;
mod markdown;
mod movement;
mod old_school;
mod remarks;
mod specials;
mod tables;
#[cfg(test)]
mod tests;

use std::ops::Range;

use crate::content::{Edition, Monster};
use crate::names::LONGEST_NAME;
use blocks::Block;
use labels::Label;

pub(crate) use remarks::{Assumption, Remarks};

/// Stands for a line break, in a block that is written as one line.
const BREAK: char = '¶';
/// In characters. It leaves room for the verb in a command.
const LONGEST_BLOCK: usize = 60_000;

pub(crate) const NOTHING_FOUND: &str =
    "a stat block needs at least AC and HD, as in `Bog imp AC 6, HD 1-1, Att 1 × bite (1d4)`";
const SEVERAL_FOUND: &str = "this holds more than one stat block; give them one at a time";

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Reading {
    pub monster: Monster,
    pub remarks: Remarks,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct StatBlockError {
    pub span: Range<usize>,
    pub problem: String,
}

/// One stat block of a document.
pub(crate) struct Found {
    /// Where its figures begin, counting from 1.
    pub line_number: usize,
    /// Empty if it has none.
    pub name: String,
    /// The whole block as one line, for [`read`].
    pub text: String,
}

/// Why a block is refused.
struct Fault {
    /// The words at fault, as printed.
    words: String,
    problem: String,
}

/// Where the figures of the first stat block begin, if the text holds one. They may stand in the midst of prose.
pub(crate) fn start(text: &str) -> Option<usize> {
    fields::runs(text).iter().find(|run| run.is_complete()).map(|run| run.span.start)
}

/// Every stat block of a document, with those that lack a figure: [`read`] then says which.
pub(crate) fn find(text: &str) -> Vec<Found> {
    // Some PDFs part their words with a tab, a return and two spaces.
    let text = text.replace("\t\r \u{a0}", " ").replace("\r\n", "\n");
    let text = text.replace(['\r', '\u{2028}'], "\n").replace(BREAK, " ");
    let lines: Vec<_> = text.lines().collect();
    let old_school = |range: Range<usize>| {
        let skipped = range.start;
        let part = lines.get(range).unwrap_or_default().join("\n");
        blocks::of_document(&part).into_iter().map(move |block| Found {
            line_number: skipped + block.line_number,
            text: block.one_line(),
            name: block.name,
        })
    };
    let mut found = Vec::new();
    let mut end = 0;
    for placed in fifth::find(&lines, &|_| false) {
        found.extend(old_school(end..placed.lines.start));
        found.push(placed.found);
        end = placed.lines.end;
    }
    found.extend(old_school(end..lines.len()));
    found
}

/// The lines that each 5e block takes up, counting from 0. A line that passes `is_end` closes the block above it.
pub(super) fn spans(lines: &[&str], is_end: &dyn Fn(&str) -> bool) -> Vec<Range<usize>> {
    fifth::find(lines, is_end).into_iter().map(|placed| placed.lines).collect()
}

/// Like [`read`], but a block of the other edition is refused: its AC would be taken the wrong way round.
pub(crate) fn read_as(text: &str, edition: Edition) -> Result<Reading, StatBlockError> {
    let reading = read(text)?;
    let problem = match reading.monster.edition() {
        own if own == edition => return Ok(reading),
        Edition::Modern => {
            "this is a 5e stat block, which needs a campaign made with `--system 5e --preset srd`; \
             here, write its figures like `Ogre AC 11, HD 7 (59hp), Att 1 × club (2d8+4)`"
        }
        Edition::OldSchool => {
            "this is an old-school stat block, whose AC and attacks mean something else in 5e; \
             give a 5e one, or its figures like `spawn Ogre hp=59 ac=11 bonus=6 damage=2d8+4`"
        }
    };
    Err(StatBlockError { span: 0..text.len(), problem: problem.into() })
}

/// Reads one block of either edition, whose name stands before its figures.
pub(crate) fn read(text: &str) -> Result<Reading, StatBlockError> {
    let whole = |problem: &str| StatBlockError { span: 0..text.len(), problem: problem.into() };
    let placed = |Fault { words, problem }| {
        let at = text.find(&words).filter(|_| !words.is_empty());
        StatBlockError { span: at.map_or(0..text.len(), |at| at..at + words.len()), problem }
    };
    if text.chars().count() > LONGEST_BLOCK {
        return Err(whole("a stat block may have at most 60,000 characters, with its text"));
    }
    if let Some(reading) = fifth::read(text) {
        let reading = reading.map_err(placed)?;
        return check_name(&reading.monster.name).map(|()| reading);
    }
    let blocks = blocks::of_line(text);
    let block = match &blocks[..] {
        [] => return Err(whole(NOTHING_FOUND)),
        [block] => block,
        [..] => return Err(whole(SEVERAL_FOUND)),
    };
    if is_fifth_edition(block) {
        return Err(whole(
            "this is a stat block of 5e or its kin, in no form that can be read; a 5e one needs lines for \
             Armor Class, Hit Points, Speed, the six scores and Challenge, with Armor Class first",
        ));
    }
    check_name(&block.name)?;
    old_school::read(block).map_err(placed)
}

fn check_name(name: &str) -> Result<(), StatBlockError> {
    let problem = match name.chars().count() {
        0 => "put the monster's name before its figures",
        1..=LONGEST_NAME => return Ok(()),
        _ => {
            "the words before its figures are too long for a name; put a short name and a colon first"
        }
    };
    Err(StatBlockError { span: 0..0, problem: problem.into() })
}

/// Its AC and attacks would pass for old-school ones, and come out wrong.
fn is_fifth_edition(block: &Block) -> bool {
    let text = block.one_line();
    let has_dice = block.field(Label::Hd).or(block.field(Label::Level)).is_some();
    let marks = pattern!(
        r"(?i)\b(hit points|hp):? \d+ \(\d+d\d|\b(challenge|cr):? [\d½¼⅛]|\bspeed:? \d+ ?f(ee)?t"
    );
    text.contains("flat-footed") || (!has_dice && marks.is_match(&text))
}
