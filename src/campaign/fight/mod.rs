//! Encounters and fights.

mod aim;
mod area;
mod attack;
mod event;
mod flight;
mod meeting;
mod morale;
mod rounds;
mod state;
mod tactics;

use std::sync::Arc;

pub(crate) use aim::FROM_THE_REAR;
pub(super) use area::Burst;
pub(crate) use event::{Arrival, Escape, FightEvent, Mark};
pub(crate) use meeting::stem;
pub(crate) use state::Encounter;

use super::Amount;
use super::play::{Decided, Play};
use crate::content::{Harm, Item, Monster, SaveKind};
use crate::dice::Expression;
use crate::names::Name;
use crate::rules::Edge;
use crate::rules::creature::Departure;
use crate::rules::field::Field;
use crate::rules::initiative::Side;
use crate::rules::strike::Manoeuvre;

#[derive(Clone, Debug)]
pub(crate) enum FightAction {
    Spawn(Spawn),
    Meet(Meet),
    React { speaker: Option<Name>, modifier: i32 },
    Width(Option<u32>),
    Distance(u32),
    Round,
    Next,
    Declare { who: Name, intent: Intent },
    Attack(Attack),
    Blast(Blast),
    Morale { who: Vec<Name>, modifier: i32 },
    Depart { who: Vec<Name>, how: Departure },
    Repel(Name),
    Evade { modifier: i32 },
    Run(u32),
    Distract,
    End,
}

#[derive(Clone, Debug)]
pub(crate) struct Spawn {
    pub count: Amount,
    pub monster: Arc<Monster>,
    pub fields: Vec<Field>,
    pub side: Side,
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
    pub who: Vec<Name>,
    /// With none, the other side's front rank.
    pub targets: Vec<Name>,
    pub with: Option<With>,
    pub range: Option<u32>,
    pub manoeuvres: Vec<Manoeuvre>,
    pub modifier: i32,
    pub edge: Edge,
}

#[derive(Clone, Debug)]
pub(crate) enum With {
    /// A weapon, or ammunition for one.
    Item(Item),
    Blow(Name),
    Hands,
    Stated {
        bonus: Option<i32>,
        damage: Option<Expression>,
    },
}

#[derive(Clone, Debug)]
pub(crate) struct Blast {
    pub amount: Amount,
    pub at: Vec<Name>,
    pub span: u32,
    pub save: Option<SaveKind>,
    pub harms: Vec<Harm>,
    /// The save of magic items, if a death by it destroys equipment.
    pub ruin: Option<SaveKind>,
}

impl Play<'_> {
    pub(super) fn fight(&mut self, action: &FightAction) -> Decided {
        match action {
            FightAction::Spawn(spawn) => self.spawn(spawn),
            FightAction::Meet(meet) => self.meet(meet),
            FightAction::React { speaker, modifier } => self.react(speaker.as_ref(), *modifier),
            FightAction::Width(feet) => self.done(FightEvent::Width(*feet)),
            FightAction::Distance(feet) => self
                .encounter()
                .map(drop)
                .and_then(|()| self.done(FightEvent::Distance { feet: *feet, throw: None })),
            FightAction::Round => self.begin_round(),
            FightAction::Next => self.next(),
            FightAction::Declare { who, intent } => self.declare(who, intent),
            FightAction::Attack(attack) => self.attack(attack),
            FightAction::Blast(blast) => self.blast(blast),
            FightAction::Morale { who, modifier } => self.morale(who, *modifier),
            FightAction::Depart { who, how } => self.depart(who, *how),
            FightAction::Repel(who) => self.repel(who),
            FightAction::Evade { modifier } => self.evade(*modifier),
            FightAction::Run(rounds) => self.run(*rounds),
            FightAction::Distract => self.distract(),
            FightAction::End => self.end(),
        }
    }
}
