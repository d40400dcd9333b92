//! Why a command was not played.

use super::Unreachable;
use crate::content::Ability;
use crate::dice::RollError;
use crate::names::Name;
use crate::random::DrawError;

#[derive(Clone, Debug, thiserror::Error)]
pub(crate) enum Refusal {
    #[error("{0}; `force` before the command does it anyway")]
    Forbidden(Breach),
    #[error(transparent)]
    Draw(#[from] DrawError),
    #[error(transparent)]
    Roll(#[from] RollError),
    #[error("those dice give no number")]
    NotANumber,
    #[error("there is nothing to undo")]
    NothingToUndo,
    #[error("there is nothing to redo: only an undo can be redone, and only straight after it")]
    NothingToRedo,
    #[error("the journal does not reach back that far")]
    BeyondJournal,
    #[error("this campaign was made with its rules locked")]
    RulesLocked,
    #[error("{0} is not here")]
    Absent(Name),
    #[error("there is already someone called {0}; choose another name")]
    NameTaken(Name),
}

/// What the rules forbid but the referee may allow.
#[derive(Clone, Debug, thiserror::Error)]
pub(crate) enum Breach {
    #[error("the {class} class needs {} {least} or more, not {score}", ability.to_string().to_uppercase())]
    Requirement { class: Name, ability: Ability, least: i8, score: i8 },
    #[error("the {class} class stops at level {most}")]
    LevelCap { class: Name, most: u8 },
    #[error("an ability here runs from {least} to {most}, not {score}")]
    ScoreRange { least: i8, most: i8, score: i8 },
    #[error("{0} is dead")]
    Dead(Name),
}

impl From<Unreachable> for Refusal {
    fn from(_: Unreachable) -> Self {
        Self::BeyondJournal
    }
}

impl Refusal {
    pub fn draw_error(&self) -> Option<&DrawError> {
        match self {
            Self::Draw(error) => Some(error),
            Self::Roll(error) => error.draw_error(),
            _ => None,
        }
    }
}
