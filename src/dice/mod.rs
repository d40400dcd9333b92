//! The dice language: text is read into an [`Expression`], which rolls into a [`Roll`].
//!
//! Every face comes from the [`Source`](crate::random::Source) that the caller hands in.
//! `docs/dice.md` describes the notation.
//!
//! ```
//! use hireling::dice::Expression;
//! use hireling::random::{Engine, Seed, Stream};
//!
//! let mut treasure = Stream::new(Seed::new(42), Engine::Pcg64, "treasure");
//! let gold: Expression = "2d6+1×10".parse()?;
//! assert_eq!(gold.to_string(), "(2d6+1)*10");
//! assert_eq!(gold.roll(&mut treasure)?.total(), Some(70));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub(crate) mod arithmetic;
mod canonical;
mod caption;
pub(crate) mod condition;
pub(crate) mod custom;
mod definitions;
mod dice_list;
mod error;
mod eval;
mod expression;
mod formula;
mod limits;
pub(crate) mod node;
mod one_or_many;
mod options;
mod parse;
mod presets;
mod reading;
mod remark;
pub(crate) mod roll;
mod rolled_die;
pub(crate) mod shape;
mod spelling;
mod stored;
pub(crate) mod syntax;

pub use arithmetic::Rounding;
pub use definitions::{Definition, Definitions};
pub(crate) use error::{Fault, refusal};
pub use error::{ParseError, RollError};
pub(crate) use eval::total_of;
pub use expression::{Expression, Kind};
pub use formula::{Formula, FormulaError};
pub use limits::Limits;
pub(crate) use limits::{Limit, with_commas};
pub use options::{Dialect, Options};
pub use presets::{duality, scores};
pub(crate) use presets::{duality_expression, scores_expression};
pub(crate) use remark::{Doubt, Remark};
pub use roll::{Output, Roll};
pub use rolled_die::{Mark, RolledDie};
