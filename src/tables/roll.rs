//! Rolling on a table, and on whatever its text calls for.

use std::cell::OnceCell;
use std::collections::HashMap;

use super::die_result::DieResult;
use super::draw::Step;
use super::error::{Fault, RollError, excerpt};
use super::template::{Piece, linked_name, notation, pieces};
use super::{Draw, MOST_DRAWS, MOST_NESTING, MOST_TEXT, Table};
use crate::dice::{Expression, Options};
use crate::names::{fold, nearest, suggestion};
use crate::random::Source;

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
        let columns = match &how.columns {
            Columns::Only(heading) => vec![Some(self.column_called(heading)?)],
            Columns::Each if self.columns.len() > 1 => (0..self.columns.len()).map(Some).collect(),
            Columns::Each | Columns::Together => vec![None],
        };
        let mut roller = Roller::new(shelf, Some(self), source);
        for column in columns {
            roller.table(self, column, how.modifier)?;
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
        let place =
            self.part_steps().nth(part).ok_or(Fault::NoSuchPart(self.part_steps().len()))?;
        let old = &self.steps[place];
        let span = self.span(place);
        let before = &self.steps[..span.start];
        let after = &self.steps[span.end..];
        let mut roller = Roller::new(shelf, None, source);
        before.iter().chain(after).try_for_each(|step| roller.spent.add(step))?;
        let callers = (0..place).filter(|&step| self.span(step).contains(&place));
        roller.callers = callers.map(|step| self.steps[step].table.as_str()).collect();
        if old.table.is_empty() {
            roller.dice(&old.dice)?;
        } else {
            let table =
                roller.find(&old.table).ok_or_else(|| Fault::MissingTable(old.table.clone()))?;
            let column = match old.column.checked_sub(1) {
                Some(column) if table.columns.get(column) != Some(&old.heading) => {
                    Some(table.column_called(&old.heading)?)
                }
                column => column,
            };
            let modifier = if roller.callers.is_empty() { self.modifier } else { 0 };
            roller.table(table, column, modifier)?;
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
    by_name: OnceCell<HashMap<String, &'a Table>>,
    source: &'a mut dyn Source,
    /// The tables whose texts are being rolled, outermost first.
    callers: Vec<&'a str>,
    steps: Vec<Step>,
    spent: Spent,
}

impl<'a> Roller<'a> {
    fn new(shelf: &'a [&'a Table], own: Option<&'a Table>, source: &'a mut dyn Source) -> Self {
        Self {
            shelf,
            own,
            by_name: OnceCell::new(),
            source,
            callers: Vec::new(),
            steps: Vec::new(),
            spent: Spent::default(),
        }
    }

    fn find(&self, name: &str) -> Option<&'a Table> {
        let last_first = self.shelf.iter().copied().chain(self.own).rev();
        let by_name = self
            .by_name
            .get_or_init(|| last_first.map(|table| (fold(table.name()), table)).collect());
        by_name.get(&fold(name)).copied()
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
    ) -> Result<(), Fault> {
        self.callers.push(table.name());
        if self.callers.len() > MOST_NESTING {
            return Err(self.too_deep(table));
        }
        let draw = |&die| self.source.draw(die).map(|face| DieResult { die, face });
        let faces: Vec<_> =
            table.dice.dice().iter().map(draw).collect::<Result<_, _>>().map_err(Fault::Draw)?;
        let total =
            table.dice.total(faces.iter().map(|rolled| rolled.face.value)).saturating_add(modifier);
        let (text, calls) = split_row(table, table.row_for(total).texts(), column);
        self.record(Step {
            table: table.name.clone(),
            column: column.map_or(0, |column| column + 1),
            heading: column.map(|column| table.columns[column].clone()).unwrap_or_default(),
            dice: table.dice(),
            faces,
            total,
            text,
        })?;
        for call in calls {
            match call {
                Piece::Link(link) => self.link(table, link)?,
                Piece::Dice(dice) => self.dice(&notation(dice))?,
                Piece::Text(_) => {}
            }
        }
        self.callers.pop();
        Ok(())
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

    fn link(&mut self, from: &Table, link: &str) -> Result<(), Fault> {
        if let Some(table) = self.find(linked_name(link)) {
            return self.table(table, None, 0);
        }
        let begins_with_dice = matches!(pieces(link)[..], [Piece::Text(""), Piece::Dice(_), ..]);
        if begins_with_dice || Expression::parse_exactly(link, &Options::default()).is_ok() {
            return self.dice(link);
        }
        let mend = match nearest(link, self.shelf.iter().map(|table| table.name())) {
            Some(name) => format!("; did you mean `{name}`?"),
            None => "; add that table, or take the brackets away".to_owned(),
        };
        Err(Fault::UnknownLink { table: from.name.clone(), link: excerpt(link), mend })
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
}

/// The fixed words of a row, and what is to be rolled between them.
fn split_row<'a>(
    table: &Table,
    texts: &'a [String],
    only: Option<usize>,
) -> (Vec<String>, Vec<Piece<'a>>) {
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
                Piece::Link(_) => fixed.push(std::mem::take(&mut words)),
                Piece::Dice(dice) => {
                    fixed.push(std::mem::replace(&mut words, ")".to_owned()) + dice + " (")
                }
            }
            calls.push(piece);
        }
    }
    fixed.push(words);
    (fixed, calls)
}
