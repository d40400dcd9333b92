//! A table, its rows and their chances.

use std::fmt;

use serde::Deserialize;

use super::stored::Stored;
use super::table_dice::TableDice;

/// A random table. Its rows are in rising order, and every roll of its dice lands on exactly one.
///
/// It is stored in the RON form that people may also write, and checked when it is read back.
///
/// ```
/// use hireling::tables::Table;
///
/// let stored = r#"(name:"Sky",dice:"2d6",rows:[("2","Storm"),("3-12","Fair")])"#;
/// let table: Table = ron::from_str(stored)?;
/// assert_eq!((table.rows()[1].min(), table.rows()[1].max()), (3, 12));
/// let storm = table.chances()[0];
/// assert_eq!((storm.ways, storm.out_of), (1, 36));
/// assert_eq!(ron::to_string(&table)?, stored);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "Stored")]
pub struct Table {
    pub(super) name: String,
    pub(super) dice: TableDice,
    /// One or more.
    pub(super) columns: Vec<String>,
    /// One or more.
    pub(super) rows: Vec<Row>,
    pub(super) drawing: Drawing,
    /// What else links in its own file call it: a block id such as `^fish`, or a name that had to change.
    pub(super) aliases: Vec<String>,
    /// The path that it was imported from, with `/` between folders, or else empty.
    pub(super) file: String,
}

/// Whether a row can come up again.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Drawing {
    #[default]
    WithReplacement,
    /// Each row comes up once, until the deck is shuffled.
    Deck,
}

impl Drawing {
    pub fn deck_if(is_deck: bool) -> Self {
        if is_deck { Self::Deck } else { Self::WithReplacement }
    }
}

impl Table {
    /// What it is called, and how `[[Name]]` finds it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// What is rolled on it, such as `1d6`, `2d6` or `d66`.
    pub fn dice(&self) -> String {
        self.dice.to_string()
    }

    /// The headings of the result columns. A lone column's may be empty.
    pub fn columns(&self) -> &[String] {
        &self.columns
    }

    /// Its rows, lowest first.
    pub fn rows(&self) -> &[Row] {
        &self.rows
    }

    /// The chance of each row on an unmodified roll, in the order of [`rows`](Self::rows).
    pub fn chances(&self) -> Vec<Chance> {
        let ways_up_to = self.dice.ways_up_to();
        let out_of = self.dice.ways();
        let chance =
            |row: &Row| Chance { ways: ways_up_to(row.max) - ways_up_to(row.min - 1), out_of };
        self.rows.iter().map(chance).collect()
    }

    /// Whether every roll on it is drawn without replacement.
    pub(crate) fn is_deck(&self) -> bool {
        self.drawing == Drawing::Deck
    }

    /// The index of the row for a total. One past either end takes that end.
    pub(super) fn place_of(&self, total: i64) -> usize {
        self.rows.partition_point(|row| row.max < total).min(self.rows.len() - 1)
    }
}

/// A run of totals, and what they give.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Row {
    pub(super) min: i64,
    pub(super) max: i64,
    pub(super) texts: Vec<String>,
}

impl Row {
    /// The least total that gives it.
    pub fn min(&self) -> i64 {
        self.min
    }

    /// The greatest total that gives it.
    pub fn max(&self) -> i64 {
        self.max
    }

    /// A text for each column, with its dice and `[[links]]` unrolled.
    pub fn texts(&self) -> &[String] {
        &self.texts
    }

    /// Its columns in one line.
    pub(crate) fn text(&self) -> String {
        self.texts.join(" | ")
    }

    /// Its range as a book prints it, such as `1-3`.
    pub(crate) fn range(&self) -> String {
        super::range::written(self.min, self.max)
    }
}

/// An exact chance, not reduced. It shows as a percentage.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Chance {
    /// How many rolls of the dice give the row: 0 if only a modifier reaches it.
    pub ways: u64,
    /// How many rolls of the dice there are.
    pub out_of: u64,
}

impl Chance {
    /// From 0 to 1.
    pub fn probability(self) -> f64 {
        self.ways as f64 / self.out_of as f64
    }
}

impl fmt::Display for Chance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.probability() * 100.0 {
            ..0.05 if self.ways > 0 => f.pad("<0.1%"),
            99.95.. if self.ways < self.out_of => f.pad(">99.9%"),
            percent => f.pad(&format!("{percent:.1}%").replace(".0%", "%")),
        }
    }
}
