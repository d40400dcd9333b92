//! A finished roll on a table. Its field names are part of the save format.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::MOST_NESTING;
use super::die_result::DieResult;
use crate::random::{Die, Face};

/// What a table gave, die by die. It stands alone: it keeps its meaning without the table.
///
/// ```
/// use hireling::random::TypedFaces;
/// use hireling::tables::{self, How};
///
/// let road = &tables::read("1 Nobody\n2 2d6 pilgrims", "Road")?[0];
/// let draw = road.roll(How::default(), &[], &mut TypedFaces::new([2, 3, 4]))?;
/// assert_eq!(draw.text(), "2d6 (7) pilgrims");
/// assert_eq!(draw.parts()[0].label, "2d6");
/// assert_eq!(draw.reroll(0, &[road], &mut TypedFaces::new([6, 6]))?.text(), "2d6 (12) pilgrims");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Unchecked")]
pub struct Draw {
    #[serde(skip_serializing_if = "is_default")]
    pub(super) modifier: i64,
    /// The number, from 1, of the step that was rolled again; 0 for a first roll.
    #[serde(skip_serializing_if = "is_default")]
    pub(super) rerolled: usize,
    /// Each roll, followed by those that its text called for. It is flat because deep nesting
    /// would pass the depth that RON and JSON readers allow.
    pub(super) steps: Vec<Step>,
}

/// One roll: on a table, or of dice in a text.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Step {
    /// Empty for dice in a text.
    #[serde(skip_serializing_if = "is_default")]
    pub(super) table: String,
    /// The number, from 1, of the column rolled by itself; 0 for all together.
    #[serde(skip_serializing_if = "is_default")]
    pub(super) column: usize,
    #[serde(skip_serializing_if = "is_default")]
    pub(super) heading: String,
    pub(super) dice: String,
    pub(super) faces: Vec<DieResult>,
    /// What picked the row, with any modifier.
    #[serde(skip_serializing_if = "is_default")]
    pub(super) total: i64,
    /// The number, from 1, of the row that it took out of a deck; 0 for an ordinary roll.
    #[serde(skip_serializing_if = "is_default")]
    pub(super) card: usize,
    /// The words before, between and after the steps that this one called for.
    pub(super) text: Vec<String>,
}

/// A piece of a [`Draw`] that can be rolled again by itself.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Part {
    /// The column's heading, the table's name or the dice.
    pub label: String,
    /// What it came to.
    pub text: String,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

impl Step {
    pub fn label(&self) -> &str {
        [&self.heading, &self.table].into_iter().find(|it| !it.is_empty()).unwrap_or(&self.dice)
    }

    pub fn dice(&self) -> &str {
        &self.dice
    }

    pub fn faces(&self) -> impl Iterator<Item = Face> {
        self.faces.iter().map(|rolled| rolled.face)
    }

    /// What picked the row, if this is a roll on a table.
    pub fn total(&self) -> Option<i64> {
        (!self.table.is_empty()).then_some(self.total)
    }

    /// Whether its table has one row, which only gathers other tables. Its die is then not worth showing.
    pub fn is_certain(&self) -> bool {
        self.faces
            .first()
            .is_some_and(|rolled| self.faces.len() == 1 && rolled.die.sides().get() == 1)
    }

    /// Whether it took a row out of a deck.
    pub fn is_card(&self) -> bool {
        self.card > 0
    }

    /// Whether it is one column of several.
    pub fn is_column(&self) -> bool {
        self.column > 0
    }
}

impl Draw {
    /// The result, with everything in it rolled.
    pub fn text(&self) -> String {
        let roots: Vec<_> = self.roots().collect();
        let texts =
            roots.iter().map(|&root| (self.steps[root].heading.as_str(), self.text_of(root)));
        let texts =
            texts.filter(|(_, text)| !text.is_empty()).map(|(heading, text)| match heading {
                _ if roots.len() == 1 || heading.is_empty() => text,
                _ => format!("{heading}: {text}"),
            });
        texts.collect::<Vec<_>>().join("; ")
    }

    /// Each column rolled by itself, each nested table and all dice in the text, in the order rolled.
    pub fn parts(&self) -> Vec<Part> {
        let part = |step: usize| Part {
            label: self.steps[step].label().to_owned(),
            text: self.text_of(step),
        };
        self.part_steps().map(part).collect()
    }

    /// Every die drawn to make it: after a reroll, those of the new part alone.
    pub(crate) fn faces(&self) -> impl Iterator<Item = (Die, Face)> {
        self.steps[self.new_steps()]
            .iter()
            .flat_map(|step| &step.faces)
            .map(|&DieResult { die, face }| (die, face))
    }

    /// The name of the table rolled on.
    pub(crate) fn table(&self) -> &str {
        &self.steps[0].table
    }

    /// The name of every table that had a part in it.
    pub(crate) fn tables(&self) -> impl Iterator<Item = &str> {
        self.steps.iter().map(|step| &*step.table).filter(|name| !name.is_empty())
    }

    /// The same without the dice that picked cards, whose size tells how many cards were left.
    pub(crate) fn without_card_dice(mut self) -> Self {
        for step in self.steps.iter_mut().filter(|step| step.is_card()) {
            step.dice.clear();
            step.faces.clear();
            step.total = 0;
        }
        self
    }

    pub(crate) fn is_reroll(&self) -> bool {
        self.rerolled > 0
    }

    /// The rolls made for it, as [`faces`](Self::faces) counts them, each with its modifier.
    pub(crate) fn rolls(&self) -> impl Iterator<Item = (&Step, i64)> {
        let roots: Vec<_> = self.roots().collect();
        self.new_steps().map(move |step| {
            (&self.steps[step], if roots.contains(&step) { self.modifier } else { 0 })
        })
    }

    fn new_steps(&self) -> Range<usize> {
        self.rerolled.checked_sub(1).map_or(0..self.steps.len(), |step| self.span(step))
    }

    pub(super) fn part_steps(&self) -> Range<usize> {
        usize::from(!self.steps[0].is_column())..self.steps.len()
    }

    /// The indices of a step and of all the steps nested in it.
    pub(super) fn span(&self, start: usize) -> Range<usize> {
        let mut end = start;
        let mut pending = 1;
        while pending > 0 {
            pending = pending + self.steps[end].text.len() - 2;
            end += 1;
        }
        start..end
    }

    fn roots(&self) -> impl Iterator<Item = usize> {
        let next =
            |&root: &usize| Some(self.span(root).end).filter(|next| *next < self.steps.len());
        std::iter::successors(Some(0), next)
    }

    fn text_of(&self, step: usize) -> String {
        let mut text = String::new();
        self.write(step, &mut text);
        text
    }

    /// Appends the text of a step and of those nested in it, and returns the index of the next step.
    fn write(&self, step: usize, text: &mut String) -> usize {
        let mut next = step + 1;
        for (place, words) in self.steps[step].text.iter().enumerate() {
            if place > 0 {
                next = self.write(next, text);
            }
            text.push_str(words);
        }
        next
    }
}

#[derive(Deserialize)]
#[serde(rename = "Draw")]
struct Unchecked {
    #[serde(default)]
    modifier: i64,
    #[serde(default)]
    rerolled: usize,
    steps: Vec<Step>,
}

impl TryFrom<Unchecked> for Draw {
    type Error = &'static str;

    fn try_from(Unchecked { modifier, rerolled, steps }: Unchecked) -> Result<Self, Self::Error> {
        const DAMAGED: &str = "the steps of this table's result do not fit together";
        // For each step still open, how many more it calls for.
        let mut pending: Vec<usize> = Vec::new();
        for step in &steps {
            if pending.len() > MOST_NESTING {
                return Err(DAMAGED);
            }
            if let Some(count) = pending.last_mut() {
                *count -= 1;
            }
            pending.push(step.text.len().checked_sub(1).ok_or(DAMAGED)?);
            while pending.pop_if(|count| *count == 0).is_some() {}
        }
        let is_whole = pending.is_empty() && !steps.is_empty() && rerolled <= steps.len();
        is_whole.then_some(Self { modifier, rerolled, steps }).ok_or(DAMAGED)
    }
}
