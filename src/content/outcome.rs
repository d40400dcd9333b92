//! What spells, items, specials and conditions can do. `docs/effects.md` explains each word to pack authors.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{
    Ability, Alignment, Bond, Condition, DamageType, Duration, Find, Formula, Kind, Magic,
    Modifier, Monster, Quantity, SaveKind, SpellList, Status, Test, is_default,
};
use crate::names::{Name, keywords};

/// One thing that happens to some creatures, its targets.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) enum Outcome {
    /// Rolled once for all the targets.
    Damage(Quantity, Vec<DamageType>),
    /// These dice for each level of the caster.
    DamagePerLevel(Quantity, Vec<DamageType>),
    /// Darts that never miss, each dealing this: one, and two more for every five levels after the first.
    Missiles(Quantity),
    Heal(Quantity),
    /// Damage, and healing, worked out for each target.
    Deal(Formula, Vec<DamageType>),
    Mend(Formula),
    /// Damage as 5e deals it: rolled once, and perhaps saved against or needing a hit.
    Harm {
        dice: Quantity,
        #[serde(default, skip_serializing_if = "is_default")]
        harms: Vec<DamageType>,
        #[serde(default, skip_serializing_if = "is_default")]
        also: Option<(Quantity, DamageType)>,
        #[serde(default, skip_serializing_if = "is_default")]
        more: u8,
        #[serde(default, skip_serializing_if = "is_default")]
        save: Option<Ability>,
        #[serde(default, skip_serializing_if = "is_default")]
        dc: Option<i32>,
        #[serde(default, skip_serializing_if = "is_default")]
        half: bool,
        #[serde(default, skip_serializing_if = "is_default")]
        attack: Option<SpellAttack>,
        #[serde(default, skip_serializing_if = "is_default")]
        times: u8,
        #[serde(default, skip_serializing_if = "is_default")]
        more_times: u8,
        #[serde(default, skip_serializing_if = "is_default")]
        then: Vec<Outcome>,
    },
    /// Temporary hit points, unless they have more already.
    TempHp(Formula),
    /// The owner makes this blow of its own.
    Strike(Name),
    /// These befall the targets, weakest first, while the roll covers their hit points.
    HitPointPool(Formula, Vec<Outcome>),
    Kill,
    /// Brings the dead back with 1 hit point.
    Raise,
    /// Death on a failed save: at once, or after the onset.
    Poison {
        #[serde(default)]
        modifier: i8,
        #[serde(default)]
        onset: Option<Duration>,
    },
    /// Energy drain. Experience falls to the new level's minimum, or only `midway` to it.
    Drain {
        levels: u8,
        #[serde(default)]
        midway: bool,
    },
    /// Counts the damage of the hit. These follow once the count passes half of the target's hit points.
    Maul(Vec<Outcome>),

    Inflict(Condition),
    /// A condition with its own save and duration. Among a blow's riders it is also written `Inflict`.
    Afflict {
        condition: Condition,
        #[serde(default)]
        save: Option<SaveKind>,
        #[serde(default)]
        modifier: i8,
        #[serde(default)]
        lasts: Option<Duration>,
        #[serde(default)]
        spares: Vec<Kind>,
    },
    Grant(Vec<Modifier>),
    Lasting(Arc<Status>),
    /// One of the library's conditions.
    Apply(Name),
    /// One of the library's, which the bearer may save against again as each of its turns ends.
    ApplyWith {
        name: Name,
        #[serde(default, skip_serializing_if = "is_default")]
        lasts: Option<Duration>,
        #[serde(default, skip_serializing_if = "is_default")]
        repeat: Option<Ability>,
        #[serde(default, skip_serializing_if = "is_default")]
        bond: Option<Bond>,
    },
    /// Ends the last of a condition that stacks.
    EndOne(Name),
    /// Ends these conditions. A target that had any is spared the outcomes that follow.
    Cure(Vec<Condition>),
    End(Name),
    /// Takes one from the count of the condition that this is part of, and ends it at the last.
    Wane,
    /// Takes these from the condition that this is part of.
    Lose(Vec<Modifier>),
    /// Ends the spells on the targets. A stronger caster's may survive.
    Dispel,
    /// Notes something for [`Test::Remembers`].
    Remember(Name, Duration),
    Forget(Name),

    Save {
        against: SaveKind,
        #[serde(default, skip_serializing_if = "is_default")]
        modifier: i8,
        /// Whether the caster's level is added.
        #[serde(default, skip_serializing_if = "is_default")]
        adds_level: bool,
        #[serde(default, skip_serializing_if = "is_default")]
        failed: Vec<Outcome>,
        #[serde(default, skip_serializing_if = "is_default")]
        passed: Vec<Outcome>,
    },
    /// A save with a stat or an ability.
    SaveWith {
        stat: Name,
        #[serde(default, skip_serializing_if = "is_default")]
        dc: Option<i32>,
        #[serde(default, skip_serializing_if = "is_default")]
        failed: Vec<Outcome>,
        #[serde(default, skip_serializing_if = "is_default")]
        passed: Vec<Outcome>,
    },
    /// Like `Roll`, with a formula.
    Lookup(Formula, Vec<(i32, Vec<Outcome>)>),
    If(Vec<Test>, Vec<Outcome>),
    IfElse(Vec<Test>, Vec<Outcome>, Vec<Outcome>),
    /// Rolled for each target. Each row has the last total that gives it.
    Roll(Quantity, Vec<(u16, Vec<Outcome>)>),
    To(Whom, Vec<Outcome>),
    /// Magic with its own reach, save and duration.
    Magic(Arc<Magic>),
    /// A spell of the library, at this caster level.
    Cast(Name, u8),
    /// Stops the attack or the spell that set this off.
    Negate,
    /// Turns the spell that set this off on its caster.
    Reflect,

    /// Brings creatures in on the owner's side.
    Summon(Quantity, Summoned),
    /// As many Hit Dice of them as the caster has levels.
    SummonByLevel(Summoned),
    /// Leaves the fight.
    Flee,
    /// Checks morale now.
    Morale,
    /// Sets the sides this many feet apart.
    Distance(Quantity),
    /// Brings wandering monsters.
    Wanderers,
    /// A monster gains so many random spells of each level, from the first.
    Learn(SpellList, Vec<u8>),

    /// Equipment by name. A monster can be given weapons.
    Give(Name, u16),
    /// Rolls treasure, which lies here until it is taken.
    Hoard(Vec<(Quantity, Find)>),
    /// The gear of whoever it kills is destroyed.
    Destroys,
    /// Metal is destroyed. A magic item may escape, and otherwise loses a plus.
    Rust(Gear),
    Ruin(Gear),
    Drop(Gear),
    /// Takes off cursed items.
    Uncurse,
    Align(Alignment),
    /// Ends the party's thirst.
    Water,
    Reveal(Sought),
    /// Opens a stuck or locked door of the area that the party is in.
    Open,

    /// Adds to a track, within its bounds.
    Change(Name, Formula),
    /// Adds to a track, or to `hp`, and to its maximum.
    Improve(Name, Formula),
    /// Uses up one of these.
    Consume(Name),
    /// Takes one from its quality, and breaks it at the last.
    Wear(Gear),
    /// Lets time go by.
    Pass(Duration),
    /// Rolls on a table.
    Draw(Name),
    /// Adds to a character's notes: this text, or a result of this table.
    Note(String),
    NoteFrom(Name),

    /// Says something to the referee that needs no ruling.
    Tell(String),
    /// The monster's special of this name is put before the referee, to rule on.
    See(Name),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Summoned {
    Listed(Name),
    Figures(Arc<Monster>),
    /// More of the owner's own kind.
    Kin,
}

keywords! {
    /// Targets, as the owner of an effect sees them.
    pub(crate) enum Whom {
        Itself = "itself",
        /// Whoever laid the condition.
        Source = "source",
        Allies = "allies",
        Enemies = "enemies",
        /// The enemy's front rank, in a melee.
        Engaged = "engaged",
    }
}

keywords! {
    pub(crate) enum SpellAttack {
        Melee = "melee",
        Ranged = "ranged",
    }
}

keywords! {
    pub(crate) enum Gear {
        /// The one that made the attack.
        Weapon = "weapon",
        /// One that shoots, and what it shoots.
        Launcher = "launcher",
        Ammunition = "ammunition",
        /// The suit that is worn.
        Armour = "armour",
        /// The suit, or else the shield.
        Protection = "protection",
        /// The suit, the shield and the weapon in hand. Rust takes the first that is metal.
        Equipped = "equipped",
        Everything = "everything",
    }
}

keywords! {
    pub(crate) enum Sought {
        Traps = "traps",
        SecretDoors = "secret_doors",
        Magic = "magic",
        Alignment = "alignment",
    }
}

impl Outcome {
    /// With no save and no roll to hit.
    pub fn harm(dice: Quantity, harms: Vec<DamageType>) -> Self {
        let (also, save, dc, attack) = Default::default();
        Self::Harm {
            dice,
            harms,
            also,
            more: 0,
            save,
            dc,
            half: false,
            attack,
            times: 0,
            more_times: 0,
            then: Vec::new(),
        }
    }

    /// Whether any of these, or any that they may lead to, is such a one.
    pub fn any(outcomes: &[Self], is_such: &dyn Fn(&Self) -> bool) -> bool {
        outcomes.iter().any(|outcome| {
            is_such(outcome) || outcome.branches().into_iter().any(|next| Self::any(next, is_such))
        })
    }

    pub fn branches(&self) -> Vec<&[Self]> {
        match self {
            Self::Maul(next)
            | Self::Harm { then: next, .. }
            | Self::HitPointPool(_, next)
            | Self::If(_, next)
            | Self::To(_, next) => vec![next],
            Self::Save { failed: one, passed: other, .. }
            | Self::SaveWith { failed: one, passed: other, .. }
            | Self::IfElse(_, one, other) => {
                vec![one, other]
            }
            Self::Roll(_, rows) => rows.iter().map(|(_, next)| &next[..]).collect(),
            Self::Lookup(_, rows) => rows.iter().map(|(_, next)| &next[..]).collect(),
            Self::Magic(magic) => vec![&magic.does],
            Self::Lasting(status) => status.outcomes().collect(),
            _ => Vec::new(),
        }
    }

    pub fn is_damage(&self) -> bool {
        matches!(
            self,
            Self::Damage(..) | Self::Deal(..) | Self::DamagePerLevel(..) | Self::Missiles(_)
        )
    }
}
