//! Why a command was not played. `narration` has the words.

use super::{EntryNumber, Event, Unreachable};
use crate::campaign::Names;
use crate::content::{Ability, Coin, Condition, Deed, Limit, Skill, SpellList, Supply};
use crate::dice::RollError;
use crate::names::Name;
use crate::random::{Die, DrawError};
use crate::rules::Flag;
use crate::rules::creature::Departure;
use crate::rules::strike::Manoeuvre;

#[derive(Clone, Debug)]
pub(crate) enum Refusal {
    Forbidden(Violation),
    Draw(DrawError),
    Roll(RollError),
    NotANumber,
    NotOneRoll,
    Nowhere,
    UnknownMonster(Name),
    SiteFull,
    NobodyHere,
    NoTreasureHere,
    LeadsNowhere,
    OffTheMap,
    CannotMove,
    TooMuch,
    NothingToUndo,
    NothingToRedo,
    BeyondJournal,
    RulesLocked,
    NotInThisGame,
    Gone,
    Absent(Name),
    NameTaken(Name),
    Limit(&'static str),
    NotACharacter(Name),
    Dead(Name),
    NobodyAlive,
    NoSuchField(Name),
    NoRetainer,
    NoTrack(Name),
    NotDying(Name),
    RuleIsOff(Flag),
    NothingToSplinter(Name),
    Unskilled(Skill),
    NeedsNoBook,
    AlreadyKnown {
        who: Name,
        spell: Name,
    },
    NothingSpent,
    NoPrice(Name),
    UncountedPurchase,
    TooFew {
        item: Name,
        there: u32,
    },
    NotEquipment(Name),
    NoKit(Name),
    NeedsFace(Box<Question>),
    NoEncounter,
    NoFight,
    Crowded,
    NoTarget,
    NoAttack(Name),
    NoUndead,
    NotMagic(Name),
    /// A pack names something that the library lacks.
    NotListed {
        by: Name,
        name: Name,
    },
    Endless(Name),
    NothingToLight,
    NothingLit,
    EncounterUnended,
    WhoseTreasure,
    NothingToTake,
    Laden,
    NothingToLeave,
    NothingToSell,
    NoHaul,
    FullyStocked,
    NoWagesDue,
    Table(crate::tables::RollError),
    NoDraw,
    NotWorn(Name),
    ThreeAbilities,
    BlankPage(Name),
    PageNameTaken(Name),
    AlreadyKept(Name),
    NoVessel,
    TakesNoXp(Name),
}

/// A real die that the screen should ask for before trying the command again.
#[derive(Clone, Debug)]
pub(crate) struct Question {
    pub who: Name,
    pub die: Die,
    /// Nothing that has been told would show that.
    pub is_for_initiative: bool,
    /// How many dice come before it.
    pub index: usize,
    pub so_far: Vec<Event>,
    pub names: Names,
}

/// What the rules forbid but the referee may allow.
#[derive(Clone, Debug)]
pub(crate) enum Violation {
    Requirement {
        class: Name,
        ability: Ability,
        least: i8,
        score: i8,
    },
    LevelCap {
        class: Name,
        most: u8,
    },
    ScoreRange {
        least: i8,
        most: i8,
        score: i8,
    },
    Dead(Name),
    PlayedOtherwise {
        entry: EntryNumber,
        command: String,
        cause: String,
    },
    TooManyRetainers {
        employer: Name,
        most: u8,
    },
    ClassBars {
        class: Name,
        item: Name,
    },
    Cursed(Name),
    CannotAfford {
        who: Name,
        price: u64,
        has: u64,
        coin: Coin,
    },
    Lacks {
        who: Name,
        supply: Supply,
    },
    NotACaster {
        who: Name,
        list: SpellList,
    },
    BookFull {
        who: Name,
        level: u8,
        most: usize,
    },
    NotInBook {
        who: Name,
        spell: Name,
    },
    SlotsFull {
        who: Name,
        level: u8,
        most: usize,
    },
    NeedsSleep(Name),
    NotMemorised {
        who: Name,
        spell: Name,
    },
    NoCharges(Name),
    Prevented {
        who: Name,
        deed: Deed,
        by: Name,
    },
    Barred {
        who: Name,
        from: Name,
    },
    /// With the reason that the library gives.
    Unsuitable {
        what: Name,
        why: String,
    },
    Unready {
        who: Name,
        what: Name,
    },
    UsedUp {
        who: Name,
        what: Name,
        limit: Limit,
    },
    SpellSpent {
        who: Name,
        spell: Name,
    },
    TooManyRings(Name),
    Hindered {
        who: Name,
        condition: Condition,
    },
    Departed {
        who: Name,
        how: Departure,
    },
    Reloading(Name),
    NotInFront {
        who: Name,
        abreast: usize,
    },
    OutOfRange {
        with: Name,
        feet: u32,
    },
    TooClose(Name),
    Manoeuvre(Manoeuvre),
    OutOfBreath(Name),
    CannotTurn(Name),
    FoesPresent,
    SecretDoor,
    ReplacesTable(Name),
    OnceADay,
    NoFlame,
    MustRest,
    NotInTheWild,
    NoLevelGained(Name),
    OneSwap,
    NoSlot {
        who: Name,
        level: u8,
    },
    SlotTooLow {
        spell: Name,
        level: u8,
    },
    TooLittle {
        track: Name,
        left: i32,
    },
    NotOnList {
        class: Name,
        spell: Name,
    },
    /// The highest level, or 0.
    RaceLimit {
        race: Name,
        class: Name,
        most: u8,
    },
    NoBook {
        who: Name,
        spell: Name,
    },
    ReadToday(Name),
    BlankBook,
    NotInTown,
    Vehicle(super::state::Obstacle),
    TooFewEngineers(u64),
    BeyondTheCaster {
        who: Name,
        level: u8,
    },
    MakesNoItems {
        who: Name,
        least: u8,
    },
    TooGreat {
        spell: Name,
        level: u8,
    },
}

from_parts!(Refusal: Draw(DrawError), Roll(RollError), Table(crate::tables::RollError));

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
