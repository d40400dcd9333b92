//! Where faces come from: named streams of a master seed, and real dice typed in.
//!
//! There is no global generator. Whatever rolls is handed a [`Source`].
//!
//! ```
//! use hireling::random::{Die, Engine, Seed, Source, Stream};
//!
//! let mut treasure = Stream::new(Seed::new(42), Engine::Pcg64, "treasure");
//! let d6 = Die::sided(6).expect("a die needs one side or more");
//! assert_eq!(treasure.draw(d6)?.value, 4);
//! # Ok::<(), hireling::random::DrawError>(())
//! ```

mod die;
mod seed;
mod stream;
mod totals;
mod typed;

pub use die::{Die, DrawError, Face, Source};
pub use seed::{Engine, Seed, SeedError};
pub use stream::Stream;
pub(crate) use totals::{Totals, as_one_roll};
pub use typed::TypedFaces;
pub(crate) use typed::percentile;
