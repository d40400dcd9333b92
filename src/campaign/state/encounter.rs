//! An encounter as it stands, and who stands where in it.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::campaign::State;
use crate::content::{Item, is_default};
use crate::names::Name;
use crate::rules::Flag;
use crate::rules::creature::{Creature, CreatureId};
use crate::rules::initiative::Side;
use crate::rules::morale::{MoraleTrigger, Reaction};
use crate::rules::strike::MELEE_FEET;
use crate::rules::time::Time;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Encounter {
    pub began: Time,
    /// 0 until the first is begun.
    pub round: u32,
    /// In feet. Up to 5 is melee.
    pub distance: u32,
    #[serde(skip_serializing_if = "is_default")]
    pub surprised: Option<Side>,
    #[serde(skip_serializing_if = "is_default")]
    pub reaction: Option<Reaction>,
    /// The round's order. Those in one step act together.
    #[serde(skip_serializing_if = "is_default")]
    pub steps: Vec<Vec<CreatureId>>,
    /// Which step is up.
    #[serde(skip_serializing_if = "is_default")]
    pub up: usize,
    /// Each sounds once.
    #[serde(skip_serializing_if = "is_default")]
    pub morale_triggers: Vec<MoraleTrigger>,
    /// The specials that the referee has been shown this round.
    #[serde(skip_serializing_if = "is_default")]
    pub reminded: Vec<Name>,
    /// Weapons to be picked up afterwards, and whose they are.
    #[serde(skip_serializing_if = "is_default")]
    pub thrown: Vec<(CreatureId, Item)>,
    /// Rounds that the party has spent running.
    #[serde(skip_serializing_if = "is_default")]
    pub rounds_run: u32,
    /// Those who belong to the area that the party is in, and stay there if they live.
    #[serde(skip_serializing_if = "is_default")]
    pub residents: Vec<CreatureId>,
    /// The initiative count on which the lair acts.
    #[serde(skip_serializing_if = "is_default")]
    pub lair: Option<i32>,
    /// Foes and allies.
    pub creatures: Vec<Arc<Creature>>,
}

impl Encounter {
    pub fn is_melee(&self) -> bool {
        self.distance <= MELEE_FEET
    }

    /// Creatures are nearly always in the order of their ids, and most often with none between.
    pub fn place_of(&self, who: CreatureId) -> Option<usize> {
        let counted = who.since(self.creatures.first()?.id);
        if self.creatures.get(counted).is_some_and(|it| it.id == who) {
            return Some(counted);
        }
        let sorted = self.creatures.binary_search_by_key(&who, |it| it.id).ok();
        sorted.or_else(|| self.creatures.iter().position(|it| it.id == who))
    }

    pub fn is_up(&self, who: CreatureId) -> bool {
        self.steps
            .get(self.up)
            .is_some_and(|step| step.binary_search(&who).is_ok() || step.contains(&who))
    }
}

impl State {
    pub fn round(&self) -> u32 {
        self.encounter.as_ref().map_or(0, |encounter| encounter.round)
    }

    /// Living or dead, in marching order.
    pub fn side(&self, side: Side) -> impl Iterator<Item = &Arc<Creature>> {
        self.creatures().filter(move |creature| creature.side() == side && creature.is_combatant())
    }

    /// True as well of a side with no one on it.
    pub fn is_beaten(&self, side: Side) -> bool {
        self.side(side).all(|creature| creature.is_defeated())
    }

    /// Those who are alive and have not left the fight.
    pub fn present(&self, side: Side) -> impl Iterator<Item = &Arc<Creature>> {
        self.side(side).filter(|creature| creature.is_present())
    }

    /// How many fight side by side, where that is limited.
    pub fn abreast(&self) -> Option<usize> {
        let width = self.expedition.width.filter(|_| {
            self.ruleset.is_on(Flag::FormationWidthLimit) && !self.ruleset.is_on(Flag::Srd)
        })?;
        Some((width / MELEE_FEET).max(1) as usize)
    }

    /// The place of one who falls is not filled until that side is next up.
    pub fn front_rank(&self, side: Side) -> impl Iterator<Item = &Arc<Creature>> {
        let round = self.round();
        let holds_place = move |creature: &&Arc<Creature>| {
            creature.is_able() || (round > 0 && creature.fight.fell == round)
        };
        self.side(side)
            .filter(holds_place)
            .take(self.abreast().unwrap_or(usize::MAX))
            .filter(|creature| creature.is_able())
    }

    pub fn is_in_front(&self, creature: &Creature) -> bool {
        self.abreast().is_none()
            || self.front_rank(creature.side()).any(|front| front.id == creature.id)
    }

    /// The monsters of the same kind and side as this one.
    pub fn group_of<'a>(&'a self, member: &'a Creature) -> impl Iterator<Item = &'a Arc<Creature>> {
        let kind = |creature: &'a Creature| creature.monster().map(|monster| &monster.name);
        self.side(member.side()).filter(move |other| kind(other) == kind(member))
    }
}
