//! A die whose faces the user declared.

use std::sync::Arc;

use super::limits::Limit;
use super::{Limits, ParseError};

const LONGEST_LABEL: usize = 80;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct CustomDie {
    pub name: String,
    /// One or more, all with values or none.
    pub faces: Vec<CustomFace>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct CustomFace {
    pub id: Arc<str>,
    pub label: Arc<str>,
    pub value: Option<i64>,
}

impl CustomDie {
    pub fn has_values(&self) -> bool {
        self.faces.first().is_some_and(|face| face.value.is_some())
    }

    /// Reads faces between commas. Each is an id, a `"label"` or both, then perhaps `=VALUE`.
    pub fn parse(name: &str, text: &str, limits: &Limits) -> Result<Self, ParseError> {
        limits
            .check(Limit::Characters, text.chars().count() as u64)
            .map_err(|exceeded| ParseError::new(0..text.len(), exceeded))?;
        let mut die = Self { name: name.to_owned(), faces: Vec::new() };
        let mut start = 0;
        for written in split_outside_quotes(text, ',') {
            let first = start + written.len() - written.trim_start().len();
            let refuse = |why| ParseError::new(first..first + written.trim().len(), why);
            let face = CustomFace::parse(written, limits).map_err(refuse)?;
            if !die.faces.is_empty() && die.has_values() != face.value.is_some() {
                return Err(refuse(
                    "give every face a value, as in `miss=0, hit=1`, or none".into(),
                ));
            }
            die.faces.push(face);
            start += written.len() + 1;
        }
        // Faces that are all bare numbers are worth those numbers.
        let number = |face: &CustomFace| parse_value(&face.id, limits).ok();
        if !die.has_values() && die.faces.iter().all(|face| number(face).is_some()) {
            die.faces.iter_mut().for_each(|face| face.value = number(face));
        }
        Ok(die)
    }
}

impl CustomFace {
    fn parse(written: &str, limits: &Limits) -> Result<Self, String> {
        let (words, value) = match split_outside_quotes(written, '=').collect::<Vec<_>>()[..] {
            [words] => (words.trim(), None),
            [words, value] => (words.trim(), Some(parse_value(value, limits)?)),
            _ => return Err("a face has one value; put commas between faces".into()),
        };
        let (id, label) = match words.split_once('"') {
            None => (words, words),
            Some((id, quoted)) => {
                let label = quoted.strip_suffix('"').ok_or("end this label with `\"`")?.trim();
                (if id.is_empty() { label } else { id.trim() }, label)
            }
        };
        if label.is_empty() {
            return Err("a face needs a name, as in `sun, rain, storm`".into());
        }
        if id.chars().count().max(label.chars().count()) > LONGEST_LABEL {
            return Err(format!("a face has at most {LONGEST_LABEL} characters; use a table"));
        }
        Ok(Self { id: id.into(), label: label.into(), value })
    }
}

fn parse_value(text: &str, limits: &Limits) -> Result<i64, String> {
    let value: i64 = (text.trim().replace(['−', '–'], "-").parse())
        .map_err(|_| "a face's value is a whole number, as in `hit=1`")?;
    limits.check(Limit::Number, value.unsigned_abs()).map_err(|exceeded| exceeded.to_string())?;
    Ok(value)
}

fn split_outside_quotes(text: &str, separator: char) -> impl Iterator<Item = &str> {
    let mut quoted = false;
    text.split(move |c| {
        quoted ^= c == '"';
        c == separator && !quoted
    })
}
