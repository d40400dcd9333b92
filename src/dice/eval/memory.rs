//! The earlier dice and results that `@`, `$1` and placeholders refer to.

use std::ops::Range;

use super::Rolled;
use super::score::rank;
use crate::dice::error::{Fault, refusal};
use crate::dice::node::{Node, Outcome, ReferenceResult};
use crate::dice::syntax::{End, Reference};
use crate::dice::{Output, RolledDie};

/// The parser refuses a reference to an unfinished instruction, so indexing `finished` cannot panic.
#[derive(Default)]
pub(super) struct Memory {
    /// Every kept die so far, set after set. The ranges below index this.
    pub dice: Vec<KeptDie>,
    pub previous_set: Range<usize>,
    /// The value and dice of each branch that is being rolled, innermost last.
    pub subjects: Vec<(i64, Range<usize>)>,
    pub finished: Vec<Finished>,
    pub merged: Vec<usize>,
}

#[derive(Clone, Copy)]
pub(super) struct KeptDie {
    pub value: i64,
    pub face: i64,
    pub extremes: Extremes,
}

/// Whether a face is its die's lowest or highest. A number that was never a die is neither.
#[derive(Clone, Copy, Default)]
pub(super) struct Extremes {
    pub lowest: bool,
    pub highest: bool,
}

impl KeptDie {
    pub fn to_die(self) -> RolledDie {
        let mut die = RolledDie::showing(self.face);
        die.set_value(self.value);
        die
    }
}

/// Where a set got its dice. A bare `@` means the last new set, so `@` twice gives the same dice.
#[derive(PartialEq)]
pub(super) enum Origin {
    NewSet,
    PreviousSet,
}

pub(super) struct Finished {
    pub output: Output,
    pub dice: Range<usize>,
    /// The items of a joined list.
    pieces: Option<Vec<Output>>,
}

impl Memory {
    /// Records the kept dice of a set. Call it before the set is sorted.
    pub fn finish_set(
        &mut self,
        dice: &[RolledDie],
        extremes: &dyn Fn(usize, &RolledDie) -> Extremes,
        sort: Option<End>,
        origin: Origin,
    ) {
        let first = self.dice.len();
        let kept = dice.iter().enumerate().filter(|(_, die)| die.is_kept());
        self.dice.extend(kept.map(|(place, die)| KeptDie {
            value: die.value(),
            face: die.face(),
            extremes: extremes(place, die),
        }));
        if let Some(end) = sort {
            self.dice[first..].sort_by_key(|die| rank(die.value, end));
        }
        if origin == Origin::NewSet {
            self.previous_set = first..self.dice.len();
        }
    }

    pub fn finish_instruction(&mut self, node: &Node) {
        let dice = self.finished.last().map_or(0, |last| last.dice.end)..self.dice.len();
        self.finished.push(Finished { output: node.output(), dice, pieces: self.pieces(node) });
        self.previous_set = 0..0;
    }

    /// Marks the merged instructions, and clears the memory for the next attempt.
    pub fn finish_attempt(&mut self, outcomes: &mut [Outcome]) {
        for instruction in std::mem::take(self).merged {
            outcomes[instruction - 1].merged = true;
        }
    }

    fn pieces(&self, node: &Node) -> Option<Vec<Output>> {
        match node {
            Node::Texts(drawn) if drawn.joined => Some(Output::texts(drawn.texts()).into_items()),
            Node::Branch(branched) => self.pieces(branched.sole()?),
            Node::Reference(reference) => match **reference {
                ReferenceResult { instruction, index: None, .. } => {
                    self.finished[instruction - 1].pieces.clone()
                }
                _ => None,
            },
            _ => None,
        }
    }

    pub fn dice_of(&self, instruction: usize) -> &[KeptDie] {
        &self.dice[self.finished[instruction - 1].dice.clone()]
    }

    pub fn recall(&self, Reference { instruction, index }: Reference) -> Rolled<Output> {
        let finished = &self.finished[instruction - 1];
        let Some(index) = index else { return Ok(finished.output.clone()) };
        let at = usize::try_from(index).unwrap_or(usize::MAX);
        let (found, length) = match (&finished.output, &finished.pieces) {
            (Output::List(items), _) | (_, Some(items)) => (items.get(at).cloned(), items.len()),
            _ => {
                let dice = self.dice_of(instruction);
                (dice.get(at).map(|die| Output::Number(die.value)), dice.len())
            }
        };
        found.ok_or_else(|| refusal(Fault::NoSuchIndex { instruction, index, length }))
    }
}
