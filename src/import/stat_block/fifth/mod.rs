//! The reader of 5e stat blocks.
//!
//! A block is cut from its document (`extent`), parted into `fields` and `entries`, and each of those is read. What
//! cannot be played in full is kept as a special, in the block's own words.

mod actions;
mod attack;
mod damage;
mod defences;
mod effects;
mod entries;
mod extent;
mod fields;
mod figures;
mod legendary;
mod lines;
mod multiattack;
mod scores;
mod spellcasting;
#[cfg(test)]
mod tests;
mod traits;
mod yaml;

use std::ops::Range;
use std::sync::Arc;

use super::draft::Draft;
use super::{BREAK, Fault, Found, Reading, SEVERAL_FOUND};
use crate::content::training::Block;
use crate::content::{Moment, Monster, Special};
use entries::Entry;
use extent::Printed;

/// A block, with the lines of the document that it takes up, counting from 0.
pub(super) struct Placed {
    pub lines: Range<usize>,
    pub found: Found,
}

/// A cheap test that spares most documents the search.
fn may_hold_one(text: &str) -> bool {
    ["DEX", "Dex", "dex", "hallenge", "CR", "statblock"].iter().any(|mark| text.contains(mark))
}

/// In the order of the document. A line that passes `is_end` closes the block before it.
pub(super) fn find(document: &[&str], is_end: &dyn Fn(&str) -> bool) -> Vec<Placed> {
    if !document.iter().any(|line| may_hold_one(line)) {
        return Vec::new();
    }
    let mut placed = yaml::find(document);
    let mut others = document.to_vec();
    for fenced in &placed {
        others[fenced.lines.clone()].fill(lines::STOP);
    }
    let lines = lines::of(&others);
    placed.extend(extent::blocks(&lines, is_end).iter().map(Printed::placed));
    placed.sort_by_key(|it| it.lines.start);
    placed
}

/// `None` if the text is no 5e block.
pub(super) fn read(text: &str) -> Option<Result<Reading, Fault>> {
    if !may_hold_one(text) {
        return None;
    }
    let raw: Vec<_> = text.split([BREAK, '\n']).collect();
    if let Some(problem) = yaml::problem(&raw) {
        return Some(Err(Fault { words: String::new(), problem }));
    }
    let mut lines = lines::of(&raw);
    // What stands before the first break is the name, whatever its shape.
    if let Some(first) = lines.first_mut().filter(|it| !extent::is_figure(&it.text)) {
        first.heading = first.heading.or(Some(1));
    }
    match &extent::blocks(&lines, &|_| false)[..] {
        [] => None,
        [printed] => Some(monster(printed)),
        [..] => Some(Err(Fault { words: String::new(), problem: SEVERAL_FOUND.into() })),
    }
}

fn monster(printed: &Printed) -> Result<Reading, Fault> {
    let (fields, body) = fields::part(printed.lines)?;
    let mut draft = Draft::new(&printed.name);
    draft.monster.attacks.clear();
    let mut block = Block::default();
    figures::read_type(printed, &mut block, &mut draft.monster);
    figures::read(&fields, &mut block, &mut draft)?;
    let entries = entries::of(&body);
    actions::read(&entries, &mut block, &mut draft)?;
    let Reading { monster, remarks } = draft.into_reading();
    Ok(Reading { monster: Monster { block: Some(Arc::new(block)), ..monster }, remarks })
}

/// How much of a text the rules play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Played {
    Whole,
    Part,
}

impl Played {
    fn whole_if(is_whole: bool) -> Self {
        if is_whole { Self::Whole } else { Self::Part }
    }

    fn and(self, other: Self) -> Self {
        if self == Self::Whole { other } else { Self::Part }
    }
}

impl Draft {
    /// Leaves a text to the referee.
    fn leave(&mut self, moment: Moment, name: &str, text: &str) {
        self.monster.specials.push(Special(moment, name.into(), text.to_owned()));
        self.list_as_kept(name);
    }

    fn leave_entry(&mut self, moment: Moment, entry: &Entry) {
        self.leave(moment, &entry.title(), &entry.one_line());
    }

    /// Keeps the words of what the rules play, for `look`.
    fn quote(&mut self, name: &str, entry: &Entry) {
        self.monster.specials.push(Special(Moment::Lore, name.into(), entry.one_line()));
    }
}
