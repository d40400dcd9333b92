//! A roll against a number, with its arithmetic.

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::creature::Creature;
use super::throw::{Rolled, Throw};
use crate::content::{Ability, DamageType, Outcome, SaveKind, is_default};
use crate::dice::Roll;
use crate::names::Name;
use crate::random::{Source, as_one_roll};

/// Why a roll is adjusted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Cause {
    Ability(Ability),
    Class,
    Proficiency,
    /// An attack bonus that is printed or stated.
    Attack,
    /// An item's enchantment.
    Magic,
    /// A spell or another effect.
    Effect,
    Range,
    Fatigue,
    Hunger,
    Backstab,
    Retreat,
    Referee,
}

/// Modifiers, none of them 0. A positive one always helps.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct Terms(pub SmallVec<[(Cause, i32); 2]>);

impl Terms {
    #[inline]
    pub fn with(mut self, cause: Cause, modifier: i32) -> Self {
        if modifier != 0 {
            self.0.push((cause, modifier));
        }
        self
    }

    /// The dice alone, though a total that is called has these added.
    #[inline]
    pub fn roll(&self, count: u32, sides: u32, dice: &mut dyn Source) -> Rolled<Throw> {
        as_one_roll(
            dice,
            |dice| Throw::roll(count, sides, dice),
            |throw| Some(i64::from(throw.total()) + i64::from(self.sum())),
        )
    }

    #[inline]
    pub fn sum(&self) -> i32 {
        self.0.iter().fold(0, |sum, &(_, modifier)| sum.saturating_add(modifier))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Goal {
    /// The terms add to the roll.
    AtLeast(i32),
    /// The terms add to this number.
    AtMost(i32),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Check {
    pub throw: Throw,
    /// The die that advantage or disadvantage set aside.
    #[serde(default, skip_serializing_if = "is_default")]
    pub unused: Option<Throw>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub terms: Terms,
    pub goal: Goal,
    pub success: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub critical: Option<Critical>,
    /// Where a formula gave the throw: the roll that counts, and any that was set aside.
    #[serde(default, skip_serializing_if = "is_default")]
    pub rolls: Vec<Roll>,
    /// In a game with more outcomes than two.
    #[serde(default, skip_serializing_if = "is_default")]
    pub grade: Option<Name>,
}

impl Check {
    #[inline]
    pub fn new(throw: Throw, terms: Terms, goal: Goal) -> Self {
        let mut check = Self {
            throw,
            unused: None,
            terms,
            goal,
            success: false,
            critical: None,
            rolls: Vec::new(),
            grade: None,
        };
        check.success = check.meets_goal();
        check
    }

    /// By the numbers alone, before any rule about natural rolls.
    #[inline]
    pub fn meets_goal(&self) -> bool {
        match self.goal {
            Goal::AtLeast(least) => self.throw.total().saturating_add(self.terms.sum()) >= least,
            Goal::AtMost(most) => self.throw.total() <= most.saturating_add(self.terms.sum()),
        }
    }

    /// Marks the two natural rolls that are critical, for whoever makes the attack or the save.
    pub fn with_criticals(self, best: i32, worst: i32) -> Self {
        let natural = self.throw.natural();
        Self {
            critical: [(best, Critical::Success), (worst, Critical::Failure)]
                .into_iter()
                .find(|&(face, _)| face == natural)
                .map(|(_, critical)| critical),
            ..self
        }
    }

    /// Makes one natural roll always succeed, and another always fail.
    #[inline]
    pub fn with_naturals(mut self, succeeds: i32, fails: i32) -> Self {
        let natural = self.throw.natural();
        self.success = natural == succeeds || (self.success && natural != fails);
        self
    }
}

/// A natural 20 or a natural 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Critical {
    /// The best face.
    Success,
    /// The worst face.
    Failure,
}

/// Whether a d20 is rolled twice.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Edge {
    /// One die.
    #[default]
    None,
    /// The higher of two.
    Advantage,
    /// The lower of two.
    Disadvantage,
}

impl Edge {
    /// Both at once cancel.
    pub fn of(advantage: bool, disadvantage: bool) -> Self {
        match (advantage, disadvantage) {
            (true, false) => Self::Advantage,
            (false, true) => Self::Disadvantage,
            _ => Self::None,
        }
    }

    /// With more that is for it or against it.
    pub(crate) fn with(self, advantage: bool, disadvantage: bool) -> Self {
        Self::of(advantage || self == Self::Advantage, disadvantage || self == Self::Disadvantage)
    }

    #[inline]
    pub(crate) fn d20(self, terms: Terms, least: i32, dice: &mut dyn Source) -> Rolled<Check> {
        if self == Self::None {
            return Ok(Check::new(terms.roll(1, 20, dice)?, terms, Goal::AtLeast(least)));
        }
        let total = |(kept, _): &(Throw, _)| Some(i64::from(kept.total()) + i64::from(terms.sum()));
        let (kept, unused) = as_one_roll(dice, |dice| self.kept_and_unused(dice), total)?;
        Ok(Check { unused: Some(unused), ..Check::new(kept, terms, Goal::AtLeast(least)) })
    }

    fn kept_and_unused(self, dice: &mut dyn Source) -> Rolled<(Throw, Throw)> {
        let mut kept = Throw::roll(1, 20, dice)?;
        let mut unused = Throw::roll(1, 20, dice)?;
        if (unused.total() > kept.total()) == (self == Self::Advantage) {
            std::mem::swap(&mut kept, &mut unused);
        }
        Ok((kept, unused))
    }
}

#[derive(Clone, Debug)]
pub(crate) struct SaveRequest {
    pub kind: SaveKind,
    /// What is rolled, in a game that saves by ability.
    pub ability: Option<Ability>,
    /// The same, in a game that is data.
    pub stat: Option<Name>,
    /// Whether it is an attempt to do something, rather than to escape something.
    pub is_check: bool,
    /// Wands and spells always are.
    pub magical: bool,
    pub damage_types: Vec<DamageType>,
    /// Whether it comes from a creature that a ward works against.
    pub warded: bool,
    pub modifier: i32,
    pub target: Option<i32>,
    pub edge: Edge,
}

impl SaveRequest {
    pub fn with(stat: Name) -> Self {
        Self { stat: Some(stat), ..Self::of(SaveKind::Death) }
    }

    pub fn of(kind: SaveKind) -> Self {
        Self {
            kind,
            ability: None,
            stat: None,
            is_check: false,
            magical: false,
            damage_types: Vec::new(),
            warded: false,
            modifier: 0,
            target: None,
            edge: Edge::None,
        }
    }
}

pub(crate) fn roll_under(
    (count, sides): (u32, u32),
    most: i32,
    modifier: i32,
    dice: &mut dyn Source,
) -> Rolled<Check> {
    Ok(Check::new(
        Throw::roll(count, sides, dice)?,
        Terms::default().with(Cause::Referee, modifier),
        Goal::AtMost(most),
    ))
}

pub(crate) trait Checks {
    fn saves_by(&self) -> SavesBy;
    fn ability_checks(&self) -> AbilityChecks;
    fn saving_throw(
        &self,
        creature: &Creature,
        request: &SaveRequest,
        dice: &mut dyn Source,
    ) -> Rolled<Check>;

    /// The stat that it is made with, in a game that is data.
    fn stat_for(&self, _request: &SaveRequest) -> Option<Name> {
        None
    }

    /// What its grade brings on whoever made it.
    fn follows(&self, _request: &SaveRequest, _check: &Check) -> &[Outcome] {
        &[]
    }

    /// In a game where a save may be opposed, what gives the number to beat.
    fn opposition(&self) -> Option<Opposition> {
        None
    }
}

/// From the opponent and one of their abilities, or else their armour.
pub(crate) type Opposition = fn(&Creature, Option<Ability>) -> i32;

/// What a saving throw is named for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum SavesBy {
    /// The danger, as a [`SaveKind`].
    Danger,
    Ability,
    /// The ability, though each danger stands for one.
    AbilityOrDanger,
    /// One of the stats of a game that is data.
    Stat,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum AbilityChecks {
    /// A d20 that must not pass the score.
    UnderScore,
    /// A check is a save.
    AsSave,
    /// Rolled like a save, but told apart from one.
    LikeSave,
}
