//! Random tables: [`read`] takes them as people write them, and a [`Table`] rolls into a [`Draw`].
//!
//! `docs/tables.md` describes the formats.
//!
//! ```
//! use hireling::random::TypedFaces;
//! use hireling::tables::{self, How};
//!
//! let text = "d6 Camp\n1-4 Quiet\n5-6 [[1d4+1]] wolves in the [[Sky]]\n\nd2 Sky\n1 rain\n2 snow";
//! let tables = tables::read(text, "Pasted")?;
//! let shelf: Vec<_> = tables.iter().collect();
//! let draw = tables[0].roll(How::default(), &shelf, &mut TypedFaces::new([5, 3, 2]))?;
//! assert_eq!(draw.text(), "4 wolves in the snow");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod built_in;
mod deck;
mod die_result;
mod draft;
mod draw;
mod error;
mod files;
mod link;
mod loops;
mod range;
mod read;
mod remark;
mod roll;
mod stored;
mod table;
mod table_dice;
mod template;
#[cfg(test)]
mod tests;

pub(crate) use built_in::built_in;
pub(crate) use deck::Decks;
pub(crate) use draw::Step;
pub use draw::{Draw, Part};
pub use error::{ReadError, RollError};
pub(crate) use files::title_of_file;
pub use read::read;
pub(crate) use read::{Reading, read_with_remarks};
pub use roll::How;
pub use table::{Chance, Row, Table};

/// How deep tables may call on tables.
const MOST_NESTING: usize = 32;
/// The rolls, and also the dice, that one result may take.
const MOST_DRAWS: usize = 10_000;
/// The characters of one result.
const MOST_TEXT: usize = 65_536;
/// The characters of a table's name or a column's heading.
const LONGEST_NAME: usize = 200;
const MOST_COLUMNS: usize = 100;
