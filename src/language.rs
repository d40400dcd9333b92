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

pub use crate::engine::{CommandError, Outcome, run};
