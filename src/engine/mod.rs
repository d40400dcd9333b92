//! Playing lines on a campaign, mending an earlier entry, and verifying a whole journal.

mod fix;
mod replay;
mod run;
#[cfg(test)]
pub(crate) mod tests;
pub(crate) mod verify;

pub use run::{CommandError, Outcome, run};
pub(crate) use run::{Hands, Reply, Step, commit, prepare};
