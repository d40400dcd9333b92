//! The ruleset, and each game's rules as small pure functions over plain values.

pub(crate) mod bx;
pub(crate) mod creature;
mod fifth;
mod knave;
pub(crate) mod recipe;
mod ruleset;
mod system;
pub(crate) mod throw;

pub use ruleset::{Flag, FlagError, Ruleset, Setting};
pub(crate) use system::Game;
pub use system::System;
