//! The ruleset, and each game's rules as small pure functions over plain values.

pub(crate) mod bx;
pub(crate) mod check;
pub(crate) mod creature;
pub(crate) mod effect;
pub(crate) mod exploration;
pub(crate) mod field;
pub(crate) mod fifth;
pub(crate) mod initiative;
pub mod knave;
pub(crate) mod oracle;
pub(crate) mod recipe;
mod ruleset;
pub(crate) mod sheet;
pub(crate) mod strike;
pub(crate) mod system;
pub(crate) mod throw;
pub(crate) mod time;

pub use check::{Critical, Edge};
pub use ruleset::{Flag, FlagError, Ruleset, Setting};
pub(crate) use system::Game;
pub use system::System;
