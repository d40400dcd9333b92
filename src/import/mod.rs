//! Users' text and other tools' files, read into content. Each format has one reader.

/// A regular expression, compiled at its first use.
macro_rules! pattern {
    ($source:expr) => {{
        static PATTERN: std::sync::LazyLock<regex_lite::Regex> =
            std::sync::LazyLock::new(|| regex_lite::Regex::new($source).expect("a valid pattern"));
        &*PATTERN
    }};
}

pub(crate) mod calendar;
mod key;
mod maps;
pub(crate) mod stat_block;

use crate::content::adventure::{Adventure, Layout, MOST_AREAS, MOST_HEXES};
use crate::content::{Edition, Listing};

/// One file of an adventure.
pub(crate) struct Source {
    /// Without its folder or its extension.
    pub name: String,
    pub text: String,
}

/// Reads a map, a key, or a folder of notes. `name` serves where the text gives none.
pub(crate) fn adventure(sources: &[Source], name: &str, lore: Lore) -> Result<Adventure, String> {
    let map = if let [only] = sources { maps::read(&only.text, name) } else { None };
    let adventure = map.unwrap_or_else(|| key::read(sources, name, lore))?;
    match adventure.layout {
        Layout::Site if adventure.areas.len() > MOST_AREAS => {
            Err("it has more than 10,000 areas; take it in a level at a time".into())
        }
        Layout::Region if adventure.areas.len() > MOST_HEXES => {
            Err("it has more than 100,000 hexes; take it in as several regions".into())
        }
        Layout::Site | Layout::Region => Ok(adventure),
    }
}

/// What the names in a key may mean.
#[derive(Clone, Copy, Default)]
pub(crate) struct Lore<'a> {
    pub edition: Edition,
    /// The campaign's own library.
    pub kept: &'a [Listing],
}
