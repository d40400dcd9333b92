//! Commands of an encounter.

use std::sync::Arc;

use crate::campaign::Amount;
use crate::content::{DamageType, Item, Monster, Quantity, SaveKind};
use crate::dice::Expression;
use crate::names::Name;
use crate::rules::Edge;
use crate::rules::check::SaveRequest;
use crate::rules::creature::{CreatureId, Departure, Ids};
use crate::rules::field::Field;
use crate::rules::initiative::Side;
use crate::rules::strike::Manoeuvre;

/// The range of a shot from behind the front rank, where the referee gives none.
pub(crate) const FROM_THE_REAR: u32 = 10;

#[derive(Clone, Debug)]
pub(crate) enum FightAction {
    Spawn(Spawn),
    Meet(Meet),
    React {
        speaker: Option<CreatureId>,
        modifier: i32,
    },
    Width(Option<u32>),
    Distance(u32),
    Round,
    /// A total that was called. For nobody, it is the lair's.
    Initiative(Vec<CreatureId>, i32),
    Next,
    Declare {
        who: CreatureId,
        intent: Intent,
    },
    Attack(Attack),
    Blast(Blast),
    Morale {
        who: Vec<CreatureId>,
        modifier: i32,
    },
    Depart {
        who: Vec<CreatureId>,
        how: Departure,
    },
    Repel(CreatureId),
    Evade {
        modifier: i32,
    },
    Run(u32),
    Distract,
    End,
}

#[derive(Clone, Debug)]
pub(crate) struct Spawn {
    /// Of a lone person, who takes no number.
    pub name: Option<Name>,
    pub count: Amount,
    pub monster: Arc<Monster>,
    pub hit_points: HitPoints,
    pub fields: Vec<Field>,
    pub side: Side,
    /// Weapons that each is given.
    pub gear: Vec<Item>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Meet {
    pub count: Option<Amount>,
    /// Without one, the place's own table chooses.
    pub monster: Option<Arc<Monster>>,
    pub in_lair: bool,
    /// The sides that cannot be surprised.
    pub aware: Vec<Side>,
}

#[derive(Clone, Debug)]
pub(crate) enum Intent {
    Spell(Name),
    /// In the coming round, or else in this one.
    Retreat {
        next_round: bool,
    },
    Nothing,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Attack {
    pub who: Ids,
    /// With none, the other side's front rank.
    pub targets: Vec<CreatureId>,
    pub with: Option<With>,
    pub range: Option<u32>,
    pub manoeuvres: Vec<Manoeuvre>,
    pub modifier: i32,
    pub edge: Edge,
    /// Dice that its first hit adds, such as a sneak attack's.
    pub extra_damage: Option<Quantity>,
}

#[derive(Clone, Debug)]
pub(crate) enum With {
    /// A weapon, or ammunition for one.
    Item(Item),
    Blow(Name),
    /// One of a monster's routines, by its place in the stat block.
    Routine(usize),
    Hands,
    Stated {
        bonus: Option<i32>,
        damage: Option<Expression>,
    },
}

#[derive(Clone, Debug)]
pub(crate) struct Blast {
    pub amount: Amount,
    pub at: Vec<CreatureId>,
    pub span: u32,
    pub save: Option<SaveRequest>,
    pub damage_types: Vec<DamageType>,
    /// The save of magic items, if a death by it destroys equipment.
    pub ruin: Option<SaveKind>,
}

/// Those of the monsters spawned, where no field gives one figure for them all.
#[derive(Clone, Debug, Default)]
pub(crate) enum HitPoints {
    #[default]
    Usual,
    Each(Vec<i32>),
    Rolled(Quantity),
}

impl Spawn {
    /// As the stat block has them.
    pub fn foes(monster: Arc<Monster>) -> Self {
        Self {
            name: None,
            count: Amount::Fixed(1),
            monster,
            hit_points: HitPoints::Usual,
            fields: Vec::new(),
            side: Side::Foes,
            gear: Vec::new(),
        }
    }
}
