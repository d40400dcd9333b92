//! Commands of tables and the oracle.

use crate::campaign::event::Roster;
use crate::campaign::state::Clock;
use crate::names::Name;
use crate::rules::oracle::{Likelihood, Tension};
use crate::tables::{How, Reading};

#[derive(Clone, Debug)]
pub(crate) enum SoloAction {
    Import(Reading),
    Draw {
        table: Name,
        how: How,
    },
    /// One part of the last draw, counted from 0.
    Redraw(usize),
    Shuffle(Name),
    Ask {
        likelihood: Likelihood,
        question: String,
    },
    Scene(String),
    Tension(Tension),
    Note(Roster, Name),
    Close(Name),
    Clock(Clock),

    FoesAct,
}
