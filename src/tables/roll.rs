//! Rolling on a table, and on whatever its text calls for.

use std::borrow::Cow;
use std::cell::OnceCell;

use super::die_result::DieResult;
use super::draw::Step;
use super::error::{Fault, RollError, excerpt};
use super::link::{Index, Link};
use super::table::Drawing;
use super::template::{Piece, is_dice, notation, pieces};
use super::{Decks, Draw, MOST_DRAWS, MOST_NESTING, MOST_TEXT, Table};
use crate::dice::{Expression, Options};
use crate::names::{fold, suggestion};
use crate::random::{Die, Source, as_one_roll};

/// A way to roll on a table. By default one unmodified roll gives every column.
///
/// ```
/// use hireling::random::TypedFaces;
/// use hireling::tables::{self, How};
///
/// let inn = &tables::read("d2,Sign,Host\n1,Goat,Sly\n2,Bell,Kind", "Inn")?[0];
/// let roll = |how| inn.roll(how, &[], &mut TypedFaces::new([1, 2])).map(|draw| draw.text());
/// assert_eq!(roll(How::default())?, "Sign: Goat; Host: Sly");
/// assert_eq!(roll(How::default().each_column())?, "Sign: Goat; Host: Kind");
/// assert_eq!(roll(How::default().column("sign").modifier(5))?, "Bell");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct How {
    modifier: i64,
    columns: Columns,
    drawing: Drawing,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
enum Columns {
    #[default]
    Together,
    Each,
    Only(String),
}

impl How {
    /// Adds to the roll, but not to those on nested tables. A total outside the table takes the nearest end.
    #[must_use]
    pub fn modifier(self, modifier: i64) -> Self {
        Self { modifier, ..self }
    }

    /// Draws without replacement, even from a table that is no deck by itself.
    pub(crate) fn without_replacement(self) -> Self {
        Self { drawing: Drawing::Deck, ..self }
    }

    /// Rolls once for each column.
    #[must_use]
    pub fn each_column(self) -> Self {
        Self { columns: Columns::Each, ..self }
    }

    /// Rolls for one column, named by its heading, the start of that, or its number from 1.
    #[must_use]
    pub fn column(self, heading: impl Into<String>) -> Self {
        Self { columns: Columns::Only(heading.into()), ..self }
    }
}

impl Table {
    /// Rolls on it, drawing every face from `source`. `[[Name]]` rolls the first table of that name on `shelf`.
    pub fn roll(
        &self,
        how: How,
        shelf: &[&Table],
        source: &mut dyn Source,
    ) -> Result<Draw, RollError> {
        self.roll_from(&Decks::default(), how, shelf, source)
    }

    /// Rolls on it, where decks lack the cards that they have given out.
    pub(crate) fn roll_from(
        &self,
        decks: &Decks,
        how: How,
        shelf: &[&Table],
        source: &mut dyn Source,
    ) -> Result<Draw, RollError> {
        let columns = match &how.columns {
            Columns::Only(heading) => vec![Some(self.column_called(heading)?)],
            Columns::Each if self.columns.len() > 1 => (0..self.columns.len()).map(Some).collect(),
            Columns::Each | Columns::Together => vec![None],
        };
        let mut roller = Roller::new(shelf, Some(self), decks, source);
        for column in columns {
            roller.table(self, column, how.modifier, how.drawing)?;
        }
        Ok(Draw { modifier: how.modifier, rerolled: 0, steps: roller.steps })
    }

    fn column_called(&self, typed: &str) -> Result<usize, Fault> {
        let wanted = fold(typed.trim());
        let headings = self.columns.iter().map(|it| fold(it)).collect::<Vec<_>>();
        let begun: Vec<_> =
            (0..headings.len()).filter(|&place| headings[place].starts_with(&wanted)).collect();
        let numbered =
            wanted.parse::<usize>().ok().filter(|number| (1..=headings.len()).contains(number));
        (headings.iter().position(|heading| *heading == wanted))
            .or(numbered.map(|number| number - 1))
            .or(begun.first().copied().filter(|_| begun.len() == 1))
            .ok_or_else(|| {
                let mend = match self.columns.contains(&String::new()) {
                    true => format!("; give its number, up to {}", headings.len()),
                    false => suggestion(typed, &self.columns),
                };
                Fault::UnknownColumn { table: self.name.clone(), column: excerpt(typed), mend }
            })
    }
}

impl Draw {
    /// The same result with one of its [`parts`](Self::parts), counted from 0, rolled afresh.
    /// A part that is a column or a table is rolled from the table of its name on `shelf`.
    pub fn reroll(
        &self,
        part: usize,
        shelf: &[&Table],
        source: &mut dyn Source,
    ) -> Result<Self, RollError> {
        let mut decks = Decks::default();
        decks.record(self);
        self.reroll_from(&decks, part, shelf, source)
    }

    /// Rolls a part afresh. A card that is rolled again stays out of its deck.
    pub(crate) fn reroll_from(
        &self,
        decks: &Decks,
        part: usize,
        shelf: &[&Table],
        source: &mut dyn Source,
    ) -> Result<Self, RollError> {
        let place =
            self.part_steps().nth(part).ok_or(Fault::NoSuchPart(self.part_steps().len()))?;
        let old = &self.steps[place];
        let span = self.span(place);
        let before = &self.steps[..span.start];
        let after = &self.steps[span.end..];
        let mut roller = Roller::new(shelf, None, decks, source);
        before.iter().chain(after).try_for_each(|step| roller.spent.add(step))?;
        let callers = (0..place).filter(|&step| self.span(step).contains(&place));
        roller.callers = callers.map(|step| self.steps[step].table.as_str()).collect();
        if old.table.is_empty() {
            roller.dice(&old.dice)?;
        } else {
            let table = roller
                .index()
                .named(&old.table)
                .ok_or_else(|| Fault::MissingTable(old.table.clone()))?;
            let column = match old.column.checked_sub(1) {
                Some(column) if table.columns.get(column) != Some(&old.heading) => {
                    Some(table.column_called(&old.heading)?)
                }
                column => column,
            };
            let modifier = if roller.callers.is_empty() { self.modifier } else { 0 };
            roller.table(table, column, modifier, Drawing::deck_if(old.is_card()))?;
        }
        Ok(Self {
            modifier: self.modifier,
            rerolled: place + 1,
            steps: [before, &roller.steps, after].concat(),
        })
    }
}

/// How much of the limits one result has used.
#[derive(Default)]
struct Spent {
    steps: usize,
    dice: usize,
    text: usize,
}

impl Spent {
    fn add(&mut self, step: &Step) -> Result<(), Fault> {
        self.steps += 1;
        self.dice += step.faces.len();
        self.text += step.text.iter().map(|words| words.chars().count()).sum::<usize>();
        match self {
            _ if self.steps.max(self.dice) > MOST_DRAWS => Err(Fault::TooManyDraws),
            _ if self.text > MOST_TEXT => Err(Fault::TooMuchText),
            _ => Ok(()),
        }
    }
}

struct Roller<'a> {
    shelf: &'a [&'a Table],
    /// The table first rolled on, which may call on itself without being on the shelf.
    own: Option<&'a Table>,
    index: OnceCell<Index<'a>>,
    decks: Cow<'a, Decks>,
    source: &'a mut dyn Source,
    /// The tables whose texts are being rolled, outermost first.
    callers: Vec<&'a str>,
    steps: Vec<Step>,
    spent: Spent,
}

impl<'a> Roller<'a> {
    fn new(
        shelf: &'a [&'a Table],
        own: Option<&'a Table>,
        decks: &'a Decks,
        source: &'a mut dyn Source,
    ) -> Self {
        Self {
            shelf,
            own,
            index: OnceCell::new(),
            decks: Cow::Borrowed(decks),
            source,
            callers: Vec::new(),
            steps: Vec::new(),
            spent: Spent::default(),
        }
    }

    fn index(&self) -> &Index<'a> {
        self.index.get_or_init(|| Index::new(self.shelf.iter().copied().chain(self.own)))
    }

    fn record(&mut self, step: Step) -> Result<(), Fault> {
        self.spent.add(&step)?;
        self.steps.push(step);
        Ok(())
    }

    fn table(
        &mut self,
        table: &'a Table,
        column: Option<usize>,
        modifier: i64,
        drawing: Drawing,
    ) -> Result<(), Fault> {
        self.callers.push(table.name());
        if self.callers.len() > MOST_NESTING {
            return Err(self.too_deep(table));
        }
        let (place, step) = if drawing == Drawing::Deck || table.is_deck() {
            self.pick_card(table, modifier)?
        } else {
            self.pick_row(table, modifier)?
        };
        let (text, calls) = self.split_row(table, table.rows[place].texts(), column)?;
        self.record(Step {
            table: table.name.clone(),
            column: column.map_or(0, |column| column + 1),
            heading: column.map(|column| table.columns[column].clone()).unwrap_or_default(),
            text,
            ..step
        })?;
        for call in calls {
            match call {
                Call::Table(table, column) => self.table(table, column, 0, table.drawing)?,
                Call::Dice(dice) => self.dice(&dice)?,
            }
        }
        self.callers.pop();
        Ok(())
    }

    fn throw(&mut self, die: Die) -> Result<DieResult, Fault> {
        self.source.draw(die).map(|face| DieResult { die, face }).map_err(Fault::Draw)
    }

    /// The index of a row, and the dice that picked it.
    fn pick_row(&mut self, table: &Table, modifier: i64) -> Result<(usize, Step), Fault> {
        let sum =
            |faces: &Vec<DieResult>| table.dice.total(faces.iter().map(|rolled| rolled.face.value));
        let throw = |source: &mut dyn Source| {
            table
                .dice
                .dice()
                .iter()
                .map(|&die| Ok(DieResult { die, face: source.draw(die)? }))
                .collect()
        };
        let faces =
            as_one_roll(self.source, throw, |faces| Some(sum(faces))).map_err(Fault::Draw)?;
        let total = sum(&faces).saturating_add(modifier);
        Ok((table.place_of(total), Step { dice: table.dice(), faces, total, ..Step::default() }))
    }

    /// A full deck takes the table's own dice. After that, one die has a face for each roll that is still open.
    fn pick_card(&mut self, table: &Table, modifier: i64) -> Result<(usize, Step), Fault> {
        if modifier != 0 {
            return Err(Fault::ModifiedDeck(table.name.clone()));
        }
        let (place, step) = if self.decks.drawn(&table.name).is_none() {
            self.pick_row(table, 0)?
        } else {
            let chances = self.decks.chances(table);
            let open: u64 = chances.iter().map(|chance| chance.ways).sum();
            let die = Die::range(1, i64::try_from(open).unwrap_or(i64::MAX));
            let rolled = self.throw(die.ok_or_else(|| Fault::EmptyDeck(table.name.clone()))?)?;
            let total = rolled.face.value;
            let mut reached = 0;
            let place = chances.iter().position(|chance| {
                reached += chance.ways;
                reached >= total.unsigned_abs()
            });
            let dice = format!("1{}", rolled.die);
            (place.unwrap_or(0), Step { dice, faces: vec![rolled], total, ..Step::default() })
        };
        self.decks.to_mut().take(&table.name, place + 1);
        Ok((place, Step { card: place + 1, ..step }))
    }

    fn too_deep(&self, table: &Table) -> Fault {
        let cycle = |end: usize| {
            let start = self.callers[..end].iter().position(|name| *name == self.callers[end])?;
            Some(self.callers[start..=end].iter().map(|&name| name.to_owned()).collect())
        };
        (1..self.callers.len())
            .find_map(cycle)
            .map_or_else(|| Fault::TooDeep(table.name.clone()), Fault::Loop)
    }

    /// What a link calls for, or `None` if it is only text.
    fn call(&self, from: &Table, written: &str) -> Result<Option<Call<'a>>, Fault> {
        let link = Link::of(written);
        if let Some(table) = self.index().find(link, from) {
            let column = link.column().map(|heading| table.column_called(heading)).transpose()?;
            return Ok(Some(Call::Table(table, column)));
        }
        match link.text() {
            _ if is_dice(written) => Ok(Some(Call::Dice(written.to_owned()))),
            Some(_) => Ok(None),
            None => Err(Fault::UnknownLink { table: from.name.clone(), link: excerpt(written) }),
        }
    }

    fn dice(&mut self, written: &str) -> Result<(), Fault> {
        // A label would be lost from the text, so only our own notation is read.
        let expression = Expression::parse_exactly(written, &Options::default())
            .map_err(|error| Fault::Dice { written: excerpt(written), cause: error.to_string() })?;
        let roll =
            expression.roll(&mut self.source).map_err(|error| Fault::of_dice(written, &error))?;
        // The dice are stored too, and may be far longer than their total.
        self.spent.text += written.len().saturating_sub(super::LONGEST_NAME);
        self.record(Step {
            dice: written.to_owned(),
            faces: roll.faces().map(|(die, face)| DieResult { die, face }).collect(),
            text: vec![roll.outputs().last().map(ToString::to_string).unwrap_or_default()],
            ..Step::default()
        })
    }

    /// The fixed words of a row, and what is to be rolled between them.
    fn split_row(
        &self,
        table: &Table,
        texts: &[String],
        only: Option<usize>,
    ) -> Result<(Vec<String>, Vec<Call<'a>>), Fault> {
        let mut fixed = Vec::new();
        let mut calls = Vec::new();
        let mut words = String::new();
        let chosen = |&(column, text): &(usize, &String)| {
            !text.is_empty() && only.is_none_or(|only| only == column)
        };
        for (place, (column, text)) in texts.iter().enumerate().filter(chosen).enumerate() {
            if place > 0 {
                words.push_str("; ");
            }
            if only.is_none() && texts.len() > 1 && !table.columns[column].is_empty() {
                words.extend([&table.columns[column], ": "]);
            }
            for piece in pieces(text) {
                match piece {
                    Piece::Text(text) => words.push_str(text),
                    Piece::Link(link) => match self.call(table, link)? {
                        Some(call) => {
                            fixed.push(std::mem::take(&mut words));
                            calls.push(call);
                        }
                        None => words.extend(Link::of(link).text()),
                    },
                    Piece::Dice(dice) => {
                        fixed.push(std::mem::replace(&mut words, ")".to_owned()) + dice + " (");
                        calls.push(Call::Dice(notation(dice)));
                    }
                }
            }
        }
        fixed.push(words);
        Ok((fixed, calls))
    }
}

/// A roll that a row's text calls for.
enum Call<'a> {
    /// On a table, and perhaps for one column of it.
    Table(&'a Table, Option<usize>),
    Dice(String),
}
