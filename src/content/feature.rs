//! A rule that a monster, an item or a condition brings with it.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use super::{
    Alignment, Condition, DamageType, Duration, Formula, HitDice, Kind, Modifier, Outcome,
    SaveKind, SpellList, Terrain, is_default, is_one, one,
};
use crate::names::{Name, keywords};

/// With a trigger it does something. Without one, its modifiers hold whenever its tests do.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Feature {
    /// On a monster, that of the special that it resolves.
    #[serde(skip_serializing_if = "is_default")]
    pub name: Name,
    #[serde(skip_serializing_if = "is_default")]
    pub on: Option<Trigger>,
    #[serde(skip_serializing_if = "is_default")]
    pub when: Vec<Test>,
    #[serde(skip_serializing_if = "is_default")]
    pub modifiers: Vec<Modifier>,
    /// Modifiers for the other creature in an attack.
    #[serde(skip_serializing_if = "is_default")]
    pub opponent: Vec<Modifier>,
    /// The target is the other creature, or the owner where there is none.
    #[serde(skip_serializing_if = "is_default")]
    pub does: Vec<Outcome>,
    #[serde(skip_serializing_if = "is_default")]
    pub limit: Option<Limit>,
    /// The legendary actions that using it takes.
    #[serde(skip_serializing_if = "is_default")]
    pub cost: u8,
}

impl Feature {
    /// Those that joining may begin, with `Improve`.
    pub fn tracks_begun(features: &[Self]) -> Vec<(&Name, &Formula)> {
        let joining = features.iter().filter(|it| it.on == Some(Trigger::Joining));
        let mut lists: VecDeque<_> = joining.map(|it| &it.does[..]).collect();
        let mut tracks = Vec::new();
        while let Some(outcomes) = lists.pop_front() {
            lists.extend(outcomes.iter().flat_map(Outcome::branches));
            for outcome in outcomes {
                if let Outcome::Improve(name, formula) = outcome
                    && !(name.is("hp") || name.is("max_hp"))
                {
                    tracks.push((name, formula));
                }
            }
        }
        tracks
    }

    #[inline]
    pub fn is_constant(&self) -> bool {
        self.on.is_none() && self.when.is_empty()
    }
}

keywords! {
    pub(crate) enum Trigger {
        /// For each monster, as it is spawned.
        Arrival = "arrival",
        /// For one of each kind, when an encounter has been rolled.
        Sighting = "sighting",
        /// As each round begins.
        Round = "round",
        TurnStart = "turn_start",
        TurnEnd = "turn_end",
        /// After each of its attacks, hit or miss.
        Attack = "attack",
        Hit = "hit",
        /// After an attack on it is rolled, and before any damage.
        Attacked = "attacked",
        /// After an attack or an area effect has reached it, even harmlessly.
        Struck = "struck",
        Kill = "kill",
        Death = "death",
        /// As it casts a spell or uses an item on another.
        Casting = "casting",
        /// As a spell or an item's magic reaches it.
        Spell = "spell",
        /// When its morale breaks.
        Rout = "rout",
        /// An item, as it is equipped.
        Equip = "equip",
        /// For each character: as a day begins, after a rest, and as an encounter ends.
        Dawn = "dawn",
        Rest = "rest",
        EncounterEnd = "encounter_end",
        /// A character, on joining with the usual gear, and on gaining a level.
        Joining = "joining",
        Level = "level",
        /// Damage leaves it at exactly 0, where more would spill to a stat.
        Zero = "zero",
        /// It deals critical damage. This takes the place of what the game says.
        Critical = "critical",
        /// By the `use` command.
        Use = "use",
    }
}

/// A question about the target or the other creature, about the attack or spell, or about the scene.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) enum Test {
    Not(Box<Test>),
    Any(Vec<Test>),
    /// Asks it of the owner instead.
    Own(Box<Test>),

    Is(Kind),
    /// Its class, its kind of monster or its 5e type has this word in its name.
    Called(Name),
    Has(Name),
    /// Its nature is proof against this condition.
    Unaffected(Condition),
    /// Remembered, and not yet forgotten.
    Remembers(Name),
    /// Fewer Hit Dice or levels than this.
    Under(HitDice),
    Casts(SpellList),
    Aligned(Alignment),
    Foe,
    /// It is no monster.
    Character,
    /// Of at least this level.
    Level(u8),
    Carries(Name),
    /// The formula comes to more than 0.
    Positive(Formula),
    /// It laid the condition that is asking.
    Source,
    /// It is the same kind of monster as the source, or else as the owner.
    Kin,
    /// It is the only one that the magic reached.
    Alone,
    /// It has someone in its grip.
    Holding,
    /// It has half its hit points, or fewer.
    Bloodied,
    /// It bears at least so many of this condition.
    Count(Name, u8),
    Dead,
    /// For at most so many days to each caster level over this one.
    DeadWithin {
        days: u8,
        over_level: u8,
    },
    Unarmoured,
    LightArmour,
    MagicArmour,
    /// STR is at most this.
    StrAtMost(i8),
    Surprised,
    /// So many of its kind are in the fight.
    GroupOf(u8),
    /// So many of its kind came, and half of them are left.
    Pack(u8),
    /// Someone on its side has the condition `leader`.
    Led,

    /// The blow, weapon, spell or item has this word in its name.
    With(Name),
    /// It is a spell, and not an item's magic.
    Spell,
    DamageType(DamageType),
    Melee,
    Missile,
    Edged,
    Metal,
    /// The attack's d20 shows at least this.
    Natural(u8),
    /// The attack hit by at least this.
    Margin(u8),
    /// This blow of the routine has hit this target exactly so many times.
    Hits(u8, Name),
    /// The sides were at least so many feet apart as the attack began.
    RunUp(u16),
    /// The attack or the effect took at least so many hit points.
    Dealt(u16),
    Against(SaveKind),
    /// The save or the check is made with this stat or ability.
    Using(Name),
    /// The save is against magic.
    Magical,

    InMelee,
    /// It is this round of the fight. The time before any is counted is both round 0 and round 1.
    Round(u8),
    Underground,
    InTown,
    In(Terrain),
    /// Outdoors by day, or in magical daylight.
    Daylight,
}

impl Test {
    /// Whether it asks only of what two creatures are, bear and strike with, of the place, or of the light.
    pub fn is_steady(&self) -> bool {
        use Test::*;
        match self {
            Not(test) | Own(test) => test.is_steady(),
            Any(tests) => tests.iter().all(Self::is_steady),
            Is(_) | Called(_) | Has(_) | Under(_) | Aligned(_) | Character | Level(_) => true,
            With(_) | DamageType(_) | Melee | Missile | Edged | Metal | Spell | Against(_)
            | Using(_) | Magical => true,
            Underground | InTown | In(_) | Daylight => true,
            _ => false,
        }
    }
}

/// How often something can be used.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Limit {
    #[serde(default = "one", skip_serializing_if = "is_one")]
    pub times: u8,
    /// Days are counted from dawn.
    pub every: Duration,
    /// Counted for each target, and not for the user.
    #[serde(default, skip_serializing_if = "is_default")]
    pub each: bool,
}
