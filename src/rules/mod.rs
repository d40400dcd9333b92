//! The ruleset, and each game's rules as small pure functions over plain values.

pub(crate) mod advancement;
mod bx;
pub(crate) mod check;
pub(crate) mod classes;
pub(crate) mod combat;
pub(crate) mod creature;
pub(crate) mod defences;
pub(crate) mod effect;
pub(crate) mod exploration;
pub(crate) mod features;
pub(crate) mod field;
mod fifth;
pub(crate) mod follower;
mod game;
pub(crate) mod health;
pub(crate) mod initiative;
pub mod knave;
pub(crate) mod load;
pub(crate) mod morale;
pub(crate) mod oracle;
pub(crate) mod recipe;
mod ruleset;
pub(crate) mod sheet;
pub(crate) mod stats;
pub(crate) mod strike;
mod system;
pub(crate) mod throw;
pub(crate) mod time;
pub(crate) mod treasure;
pub(crate) mod work;

pub use check::{Critical, Edge};
pub(crate) use game::{Game, Spellcasting};
pub use ruleset::{Flag, FlagError, Ruleset, Setting};
pub use system::System;
