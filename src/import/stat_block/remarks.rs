//! What the referee should know about how a stat block was read.

use serde::{Deserialize, Serialize};

use crate::content::{Ability, HitDice};
use crate::names::{Name, keywords};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Remarks {
    pub assumed: Vec<Assumption>,
    /// The start of each text that the monster carries, and that no rule acts on.
    pub kept: Vec<String>,
}

/// A guess that the reader made. A `String` is a field as it was printed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Assumption {
    AscendingAc(i8),
    /// An AC of 10 is poor armour in either direction.
    DescendingAc(i8),
    /// The field gives several values, and the first was taken.
    First(String),
    /// A mark after the AC was taken to mean that ordinary weapons do no harm.
    ArmourMark(String),
    HitDice(String, HitDice),
    /// A list of hit points is for several monsters, so each is rolled.
    RolledHitPoints,
    /// The block leaves these out, so the Hit Dice give them.
    FromHitDice(Vec<Figure>),
    /// A bonus beside an attack gave the THAC0.
    AttackBonus(i8),
    /// Movement in tens of feet.
    MoveInInches,
    MoveByRound,
    MoveByTurn,
    /// Movement as `near`, which is 30' a round.
    MoveByRange,
    NoAttacks,
    NoMorale,
    /// This attack has no dice of its own, and deals 1d6.
    WeaponDamage(Name),
    NoDamage(Name),
    /// The amounts do not match the attacks one for one.
    DamageInOrder(String),
    /// A small multiplier counts the attacks.
    Repeated(String),
    BreathDealsHitPoints,
    PoisonKills,
    ParalysisLasts,
    DrainsOneLevel,
    UndeadImmunities,
    /// The modifier printed beside this score is not the score's.
    ScoreOverModifier(Ability),
    /// The average printed for this attack is not that of its dice.
    DiceOverAverage(Name),
    LegendaryActions(u8),
    /// No action of a 5e block could be played.
    Harmless,
}

keywords! {
    pub(crate) enum Figure {
        Thac0 = "THAC0",
        Saves = "saves",
        Xp = "XP",
    }
}
