//! Words in and words out: the table commands, and the telling of what they did.
//!
//! ```
//! use hireling::campaign::{Campaign, Setup};
//! use hireling::language::run;
//! use hireling::random::Seed;
//! use std::time::SystemTime;
//!
//! let mut campaign = Campaign::new(Setup::new("The Sunken Abbey", Seed::new(1)));
//! let now = SystemTime::now();
//! run(&mut campaign, "pc Hild fighter scores=13,9,9,12,10,8 hp=8 gp=0", now)?;
//! let outcome = run(&mut campaign, "damage Hild 1d6 rolled 5", now)?;
//! assert_eq!(outcome.entry, Some(2));
//! assert!(outcome.text.starts_with("Hild takes 5"));
//! # Ok::<(), hireling::language::CommandError>(())
//! ```

mod args;
pub(crate) mod assist;
pub(crate) mod changes;
pub(crate) mod chart;
pub(crate) mod chronicle;
pub(crate) mod diagnostic;
pub(crate) mod filter;
mod fix;
pub(crate) mod forecast;
pub(crate) mod help;
pub(crate) mod inquiry;
pub(crate) mod lookup;
mod markdown;
pub(crate) mod markup;
pub(crate) mod parse;
pub(crate) mod replay;
pub(crate) mod report;
pub(crate) mod roll_text;
mod run;
pub(crate) mod sheet;
pub(crate) mod statistics;
pub(crate) mod status;
#[cfg(test)]
pub(crate) mod tests;
pub(crate) mod verbs;
pub(crate) mod wording;

pub use run::{CommandError, Outcome, run};
pub(crate) use run::{Hands, Reply, Step, commit, prepare};
