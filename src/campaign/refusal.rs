//! Why a command was not played.

use super::Unreachable;
use crate::content::{Ability, Purse, Skill, SpellList, Supply};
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
    #[error("one command may take at most {0}")]
    Limit(&'static str),
    #[error("{0} is not a character")]
    NotACharacter(Name),
    #[error("{0} is dead")]
    Dead(Name),
    #[error("nobody in the party is alive")]
    NobodyAlive,
    #[error(
        "one of those keys is not for {0}: loyalty, employer and wage are a retainer's, and morale a monster's"
    )]
    NoSuchField(Name),
    #[error("only a retainer checks loyalty")]
    NoRetainer,
    #[error("nobody named has the skill `{0}`; try `check` with an ability")]
    Unskilled(Skill),
    #[error("divine spells need no book; `memorise` any of them")]
    NeedsNoBook,
    #[error("{spell} is already in {who}'s book")]
    AlreadyKnown { who: Name, spell: Name },
    #[error("no spent spell is waiting for a slot; name the spells to memorise")]
    NothingSpent,
    #[error("{0} has no usual price; add `price=` in gold pieces")]
    NoPrice(Name),
    #[error("{item}: there are only {there}")]
    TooFew { item: Name, there: u32 },
    #[error("{0} cannot be equipped")]
    NotEquipment(Name),
    #[error("{0} has no class kit, or no gold to buy it with")]
    NoKit(Name),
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
    #[error("{employer}'s CHA allows {most} retainers")]
    TooManyRetainers { employer: Name, most: u8 },
    #[error("the {class} class cannot use {item}")]
    ClassBars { class: Name, item: Name },
    #[error("{0} is cursed, and cannot be put aside")]
    Cursed(Name),
    #[error("that costs {}, and {who} has {}", Purse::worth(*price), Purse::worth(*has))]
    CannotAfford { who: Name, price: u64, has: u64 },
    #[error("{who} has no {}", supply.to_string().replace('_', " "))]
    Lacks { who: Name, supply: Supply },
    #[error("{who} does not cast {list} spells")]
    NotACaster { who: Name, list: SpellList },
    #[error("{who}'s book holds {most} of level {level}")]
    BookFull { who: Name, level: u8, most: usize },
    #[error("{spell} is not in {who}'s book, which is full")]
    NotInBook { who: Name, spell: Name },
    #[error("{who} can memorise {most} of level {level}; `forget` frees a slot")]
    SlotsFull { who: Name, level: u8, most: usize },
    #[error("{0} has cast since last sleeping, and needs `rest night` first")]
    NeedsSleep(Name),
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
