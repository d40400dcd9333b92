//! Encounters and fights.

mod aim;
mod area;
mod attack;
mod blow;
mod flight;
mod meeting;
mod memory;
mod morale;
mod order;
mod rounds;
mod spell_choice;
mod tactics;
mod targets;
mod turns;

use super::{Decided, Resolver};
use crate::campaign::action::FightAction;
use crate::campaign::event::FightEvent;
pub(in crate::campaign::resolver) use blow::Landing;
pub(in crate::campaign) use memory::Memory;

pub(super) use area::Burst;

impl Resolver<'_> {
    pub(super) fn fight(&mut self, action: &FightAction) -> Decided {
        match action {
            FightAction::Spawn(spawn) => self.spawn(spawn),
            FightAction::Meet(meet) => self.meet(meet),
            FightAction::React { speaker, modifier } => self.react(*speaker, *modifier),
            FightAction::Width(feet) => self.done(FightEvent::Width(*feet)),
            FightAction::Distance(feet) => self
                .encounter()
                .map(drop)
                .and_then(|()| self.done(FightEvent::Distance { feet: *feet, throw: None })),
            FightAction::Round => self.begin_round(),
            FightAction::Initiative(who, total) => self.call_initiative(who, *total),
            FightAction::Next => self.next(),
            FightAction::Declare { who, intent } => self.declare(*who, intent),
            FightAction::Attack(attack) => self.attack(attack),
            FightAction::Blast(blast) => self.blast(blast),
            FightAction::Morale { who, modifier } => self.morale(who, *modifier),
            FightAction::Depart { who, how } => self.depart(who, *how),
            FightAction::Repel(who) => self.repel(*who),
            FightAction::Evade { modifier } => self.evade(*modifier),
            FightAction::Run(rounds) => self.run(*rounds),
            FightAction::Distract => self.distract(),
            FightAction::End => self.end(),
        }
    }
}
