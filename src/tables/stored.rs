//! A table's RON form, which is part of the save format.

use std::fmt;

use serde::de::{self, SeqAccess, Visitor};
use serde::ser::{SerializeStruct, SerializeTuple};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::draft::{Draft, DraftRow};
use super::error::{ReadError, ReadFault, excerpt};
use super::range::Range;
use super::table::Drawing;
use super::table_dice::TableDice;
use super::{Row, Table};

/// A table as RON gives it, before it is checked.
#[derive(Deserialize)]
#[serde(rename = "Table", deny_unknown_fields)]
pub(super) struct Stored {
    #[serde(default)]
    name: String,
    #[serde(default)]
    dice: String,
    #[serde(default)]
    columns: Vec<String>,
    rows: Vec<StoredRow>,
    #[serde(default)]
    deck: bool,
    #[serde(default)]
    aliases: Vec<String>,
    #[serde(default)]
    file: String,
}

impl Stored {
    /// `line_of` is asked for the line of the name, and then of each row's first text.
    pub fn draft(self, mut line_of: impl FnMut(&str) -> usize) -> Result<Draft, ReadError> {
        let line = line_of(&self.name);
        let dice = match self.dice.as_str() {
            "" => None,
            dice => Some(
                TableDice::parse(dice).ok_or_else(|| ReadFault::NotDice(excerpt(dice)).at(line))?,
            ),
        };
        let wanted = self.columns.len();
        let row = |StoredRow { range, texts }| {
            let line = line_of(texts.first().map_or("", String::as_str));
            if wanted > 0 && texts.len() > wanted {
                let found = texts.len();
                return Err(ReadFault::Ron(format!(
                    "this row has {found} texts, and `columns` names {wanted}"
                ))
                .at(line));
            }
            Ok(DraftRow { line, range, texts })
        };
        let rows = self.rows.into_iter().map(row).collect::<Result<_, _>>()?;
        let name = Some(self.name).filter(|name| !name.trim().is_empty());
        Ok(Draft {
            line,
            name,
            dice,
            columns: self.columns,
            rows,
            drawing: Drawing::deck_if(self.deck),
            aliases: self.aliases,
            ..Draft::default()
        })
    }
}

impl TryFrom<Stored> for Table {
    type Error = String;

    fn try_from(mut stored: Stored) -> Result<Self, String> {
        let name = stored.name.clone();
        if name.trim().is_empty() {
            return Err("a table has no name; give it a `name`".into());
        }
        let context = format!("in the table `{}`", excerpt(&name));
        let file = std::mem::take(&mut stored.file);
        let table = stored.draft(|_| 1).and_then(|draft| draft.finish(name));
        let table = table.map(|table| Self { file, ..table });
        table.map_err(|error| format!("{context}, {}", error.fault))
    }
}

impl Serialize for Table {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let is_headed = self.columns != [""];
        let optional = [is_headed, self.is_deck(), !self.aliases.is_empty(), !self.file.is_empty()];
        let fields = 3 + optional.into_iter().filter(|&is_there| is_there).count();
        let mut table = serializer.serialize_struct("Table", fields)?;
        table.serialize_field("name", &self.name)?;
        table.serialize_field("dice", &self.dice())?;
        if is_headed {
            table.serialize_field("columns", &self.columns)?;
        }
        table.serialize_field("rows", &self.rows.iter().map(WrittenRow).collect::<Vec<_>>())?;
        if self.is_deck() {
            table.serialize_field("deck", &true)?;
        }
        if !self.aliases.is_empty() {
            table.serialize_field("aliases", &self.aliases)?;
        }
        if !self.file.is_empty() {
            table.serialize_field("file", &self.file)?;
        }
        table.end()
    }
}

struct WrittenRow<'a>(&'a Row);

impl Serialize for WrittenRow<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut row = serializer.serialize_tuple(1 + self.0.texts.len())?;
        row.serialize_element(&self.0.range())?;
        self.0.texts.iter().try_for_each(|text| row.serialize_element(text))?;
        row.end()
    }
}

/// `"Oak"`, `("1-3", "Oak")`, `(4, "Oak")` or `(1, 3, "Oak")`, with a text for each column.
struct StoredRow {
    range: Option<Range>,
    texts: Vec<String>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a whole number or a text in quotes")]
enum Cell {
    Number(i32),
    Text(String),
}

impl<'de> Deserialize<'de> for StoredRow {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(RowVisitor)
    }
}

struct RowVisitor;

impl<'de> Visitor<'de> for RowVisitor {
    type Value = StoredRow;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a text, or a range and texts in brackets")
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<StoredRow, E> {
        Ok(StoredRow { range: None, texts: vec![text.to_owned()] })
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut cells: A) -> Result<StoredRow, A::Error> {
        let not_a_range = |text: &str| de::Error::custom(ReadFault::NotARange(excerpt(text)));
        let first = cells.next_element()?;
        let mut texts = Vec::new();
        let second = cells.next_element()?.ok_or_else(|| de::Error::invalid_length(1, &self))?;
        let written = match (first, second) {
            (Some(Cell::Number(min)), Cell::Number(max)) => format!("{min} to {max}"),
            (Some(first), Cell::Text(text)) => {
                texts.push(text);
                match first {
                    Cell::Number(only) => only.to_string(),
                    Cell::Text(range) => range,
                }
            }
            _ => return Err(de::Error::custom("a row's texts go in quotes")),
        };
        let range = Range::of_cell(&written).ok_or_else(|| not_a_range(&written))?;
        while let Some(text) = cells.next_element()? {
            texts.push(text);
        }
        Ok(StoredRow { range: Some(range), texts })
    }
}
