//! The rules core of hireling, a terminal campaign companion.
//!
//! | To | See |
//! |---|---|
//! | Roll dice, with your own randomness or ours | [`dice`], [`random`] |
//! | Work out the chances of a roll | [`odds`] |
//! | Read random tables and roll on them | [`tables`] |
//! | Play table commands on a campaign in memory | [`language`], [`campaign`], [`rules`] |
//! | Open, play and save a campaign on disk | [`store`] |

// Each module may import only those above it; tests/architecture.rs holds them to that.
mod names;

pub mod random;

pub mod dice;
pub mod odds;

pub mod tables;

mod content;

mod import;

pub mod rules;

pub mod campaign;

mod narration;

mod reports;

mod command;

mod engine;

pub mod language;

pub mod store;

mod tui;

mod cli;

/// The `hireling` command, for the binary to call. It is not part of the library's interface.
#[doc(hidden)]
pub fn main() -> std::process::ExitCode {
    cli::main()
}
