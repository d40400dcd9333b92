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

use crate::content::Monster;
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
    let found = |block: Block| Found {
        line_number: block.line_number,
        text: block.one_line(),
        name: block.name,
    };
    blocks::of_document(text).into_iter().map(found).collect()
}

/// Reads one block, whose name stands before its figures.
pub(crate) fn read(text: &str) -> Result<Reading, StatBlockError> {
    let whole = |problem: &str| StatBlockError { span: 0..text.len(), problem: problem.into() };
    if text.chars().count() > LONGEST_BLOCK {
        return Err(whole("a stat block may have at most 60,000 characters, with its text"));
    }
    let blocks = blocks::of_line(text);
    let block = match &blocks[..] {
        [] => return Err(whole(NOTHING_FOUND)),
        [block] => block,
        [..] => return Err(whole("this holds more than one stat block; give them one at a time")),
    };
    if is_fifth_edition(block) {
        return Err(whole(
            "this is a stat block of 5e or its kin, and only old-school ones can be read; \
             write its figures like `Ogre AC 11, HD 7 (59hp), Att 1 × club (2d8+4)`",
        ));
    }
    if block.name.is_empty() {
        let problem = "put the monster's name before its figures".into();
        return Err(StatBlockError { span: 0..0, problem });
    }
    if block.name.chars().count() > LONGEST_NAME {
        let problem = "the words before its figures are too long for a name; put a short name and a colon first";
        return Err(StatBlockError { span: 0..0, problem: problem.into() });
    }
    old_school::read(block).map_err(|Fault { words, problem }| {
        let at = text.find(&words).filter(|_| !words.is_empty());
        StatBlockError { span: at.map_or(0..text.len(), |at| at..at + words.len()), problem }
    })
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
