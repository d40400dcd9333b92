//! Why a command was not played.

use super::EntryNumber;
use super::{Event, Unreachable};
use crate::campaign::Names;
use crate::content::Condition;
use crate::content::{Ability, Purse, Skill, SpellList, Supply};
use crate::dice::RollError;
use crate::names::Name;
use crate::random::{Die, DrawError};
use crate::rules::creature::Departure;
use crate::rules::strike::Manoeuvre;

#[derive(Clone, Debug, thiserror::Error)]
pub(crate) enum Refusal {
    #[error("{0}; `force` before the command does it anyway")]
    Forbidden(Violation),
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
    #[error("they are no longer here")]
    Gone,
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
        "one of those keys is not for {0}: loyalty, employer and wage are a retainer's, scores and coins a character's, and morale a monster's"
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
    #[error("say how many to buy, with a number and not dice")]
    UncountedPurchase,
    #[error("{item}: there are only {there}")]
    TooFew { item: Name, there: u32 },
    #[error("{0} cannot be equipped")]
    NotEquipment(Name),
    #[error("{0} has no class kit, or no gold to buy it with")]
    NoKit(Name),
    #[error("{}'s {} is needed", .0.who, .0.die)]
    NeedsFace(Box<Question>),
    #[error("there is no encounter; `spawn` or `encounter` begins one")]
    NoEncounter,
    #[error("a forecast needs a character, and a foe who still fights; `pc` and `spawn` add them")]
    NoFight,
    #[error("an encounter may hold at most 5,000 creatures; `end` it first")]
    Crowded,
    #[error("there is nobody left to aim that at")]
    NoTarget,
    #[error("{0} has no such attack")]
    NoAttack(Name),
    #[error("there are no undead here to turn")]
    NoUndead,
    #[error("{0} has no magic to use; `lose` strikes it off")]
    NotMagic(Name),
    #[error("nobody has a torch, or a lantern and oil")]
    NothingToLight,
    #[error("no torch or lantern is burning")]
    NothingLit,
    #[error("the encounter is not over; `end` it first")]
    EncounterUnended,
    #[error("whose treasure? Give a type such as `treasure C`, a monster, `unguarded` or `magic`")]
    WhoseTreasure,
    #[error("there is nothing here to take")]
    NothingToTake,
    #[error("nobody can carry more; name the thing, as in `take 100 gp`, to overload them")]
    Laden,
    #[error("nothing lies here to be left; `return` goes back to town")]
    NothingToLeave,
    #[error("nobody has gems or other valuables to sell")]
    NothingToSell,
    #[error("the party has no more than it set out with")]
    NoHaul,
    #[error("they still have all the supplies that they set out with")]
    FullyStocked,
    #[error("no retainer is owed wages")]
    NoWagesDue,
    #[error(transparent)]
    Table(#[from] crate::tables::RollError),
    #[error("no table has been rolled on yet")]
    NoDraw,
    #[error("{0} needs no repair")]
    NotWorn(Name),
    #[error("name three different abilities")]
    ThreeAbilities,
}

/// A real die that the screen should ask for before trying the command again.
#[derive(Clone, Debug)]
pub(crate) struct Question {
    pub who: Name,
    pub die: Die,
    /// How many dice come before it.
    pub index: usize,
    pub so_far: Vec<Event>,
    pub names: Names,
}

/// What the rules forbid but the referee may allow.
#[derive(Clone, Debug, thiserror::Error)]
pub(crate) enum Violation {
    #[error("the {class} class needs {} {least} or more, not {score}", ability.to_string().to_uppercase())]
    Requirement { class: Name, ability: Ability, least: i8, score: i8 },
    #[error("the {class} class stops at level {most}")]
    LevelCap { class: Name, most: u8 },
    #[error("an ability here runs from {least} to {most}, not {score}")]
    ScoreRange { least: i8, most: i8, score: i8 },
    #[error("{0} is dead")]
    Dead(Name),
    #[error(
        "entry {entry} (`{command}`) would be played again, and today's rules decide it differently ({cause})"
    )]
    PlayedOtherwise { entry: EntryNumber, command: String, cause: String },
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
    #[error("{who} has no {spell} memorised")]
    NotMemorised { who: Name, spell: Name },
    #[error("{0} has no charges left")]
    NoCharges(Name),
    #[error("{who} is {condition}")]
    Hindered { who: Name, condition: Condition },
    #[error("{who} is out of the fight: {how}")]
    Departed { who: Name, how: Departure },
    #[error("{0} is still reloading (weapon_reload)")]
    Reloading(Name),
    #[error(
        "{who} is not in the front rank, where {abreast} fight abreast (formation_width_limit; `width` changes that, and the rear can `shoot`)"
    )]
    NotInFront { who: Name, abreast: usize },
    #[error("{with} does not reach {feet}'")]
    OutOfRange { with: Name, feet: u32 },
    #[error("{0} needs more than 5' of range; add `range=`")]
    TooClose(Name),
    #[error(
        "`{0}` takes the right class or weapon: a thief back-stabs, a spear or pole arm braces, a lance charges"
    )]
    Manoeuvre(Manoeuvre),
    #[error("{0} has no breath left today")]
    OutOfBreath(Name),
    #[error("{0} cannot turn undead")]
    CannotTurn(Name),
    #[error("foes are still here")]
    FoesPresent,
    #[error("spells are memorised once a day")]
    OnceADay,
    #[error("nobody has a flame or a tinder box")]
    NoFlame,
    #[error("after a forced march the party must `rest day`")]
    MustRest,
    #[error("there is game only in the wilderness")]
    NotInTheWild,
    #[error("{0} has no level gained to raise bonuses for")]
    NoLevelGained(Name),
    #[error("a knave swaps bonuses only once")]
    OneSwap,
    #[error("{who} has no book of {spell}; `give WHO spell book spells=NAME` adds one")]
    NoBook { who: Name, spell: Name },
    #[error("that book of {0} has been read today")]
    ReadToday(Name),
    #[error("that book would be blank; name its spell, as in `spell book spells=sleep`")]
    BlankBook,
    #[error("{spell} takes a caster of level {level}")]
    TooGreat { spell: Name, level: u8 },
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
            Self::Table(error) => error.draw_error(),
            Self::Roll(error) => error.draw_error(),
            _ => None,
        }
    }
}
