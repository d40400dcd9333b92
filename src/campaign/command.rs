//! What the referee asks for. Every key, click and typed line becomes one of these.

use super::party::PartyAction;
use crate::dice::{Definition, Expression, Kind};
use crate::rules::{Flag, Setting};

#[derive(Clone, Debug)]
pub(crate) struct Command {
    /// The line as typed, which is what the journal keeps and `verify` replays.
    pub text: String,
    pub action: Action,
    /// Faces of real dice, in the order needed. `None` leaves that die to the stream.
    pub faces: Vec<Option<i64>>,
    pub forced: bool,
    pub secret: bool,
}

#[derive(Clone, Debug)]
pub(crate) enum Action {
    Undo,
    Redo,
    Roll(RollRequest),
    Note(String),
    Rule(Flag, Setting),
    Define(Definition),
    Undefine(String),
    Party(PartyAction),
}

#[derive(Clone, Debug)]
pub(crate) enum RollRequest {
    Expression(Expression, Kind),
    Scores,
    Duality(i64),
}

/// A number, or dice for one.
#[derive(Clone, Debug)]
pub(crate) enum Amount {
    Fixed(i32),
    Dice(Expression),
}
