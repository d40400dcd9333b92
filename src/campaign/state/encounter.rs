//! An encounter as it stands, and who stands where in it.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::campaign::State;
use crate::content::{Item, is_default};
use crate::names::Name;
use crate::rules::Flag;
use crate::rules::creature::{Creature, CreatureId, Ids};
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
    pub steps: Vec<Ids>,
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
    #[inline]
    pub fn is_melee(&self) -> bool {
        self.distance <= MELEE_FEET
    }

    /// Those whose step it is.
    #[inline]
    pub fn those_up(&self) -> &[CreatureId] {
        self.steps.get(self.up).map_or(&[], |step| step)
    }

    pub fn is_up(&self, who: CreatureId) -> bool {
        self.those_up().binary_search(&who).is_ok() || self.those_up().contains(&who)
    }
}

impl State {
    #[inline]
    pub fn round(&self) -> u32 {
        self.encounter.as_ref().map_or(0, |encounter| encounter.round)
    }

    /// Living or dead, in marching order.
    #[inline]
    pub fn side(&self, side: Side) -> impl Iterator<Item = &Arc<Creature>> {
        self.those_on(side, |_| true)
    }

    #[inline]
    pub fn those_on(
        &self,
        side: Side,
        is_wanted: impl Fn(&Creature) -> bool,
    ) -> impl Iterator<Item = &Arc<Creature>> {
        let mut party = if side == Side::Party { self.party.iter() } else { [].iter() };
        let mut others = self.others().iter();
        std::iter::from_fn(move || {
            let member = party.find(|it| is_wanted(it) && it.is_combatant());
            member.or_else(|| others.find(|it| it.side() == side && is_wanted(it)))
        })
    }

    /// True as well of a side with no one on it.
    pub fn is_beaten(&self, side: Side) -> bool {
        self.those_on(side, |creature| !creature.is_defeated()).next().is_none()
    }

    /// Those who are alive and have not left the fight.
    #[inline]
    pub fn present(&self, side: Side) -> impl Iterator<Item = &Arc<Creature>> {
        self.those_on(side, Creature::is_present)
    }

    /// How many fight side by side, where that is limited.
    #[inline]
    pub fn abreast(&self) -> Option<usize> {
        let width = self.expedition.width.filter(|_| {
            self.ruleset.is_on(Flag::FormationWidthLimit) && !self.ruleset.is_on(Flag::Srd)
        })?;
        Some((width / MELEE_FEET).max(1) as usize)
    }

    /// The place of one who falls is not filled until that side is next up.
    #[inline]
    pub fn front_rank(&self, side: Side) -> impl Iterator<Item = &Arc<Creature>> {
        let round = self.round();
        let holds_place = move |it: &Creature| it.is_able() || round > 0 && it.fight.fell == round;
        let mut holders = self.those_on(side, holds_place);
        let mut places = 0..self.abreast().unwrap_or(usize::MAX);
        std::iter::from_fn(move || {
            loop {
                let holder = places.next().and_then(|_| holders.next())?;
                if holder.is_able() {
                    return Some(holder);
                }
            }
        })
    }

    #[inline]
    pub fn is_in_front(&self, creature: &Creature) -> bool {
        self.abreast().is_none()
            || self.front_rank(creature.side()).any(|front| front.id == creature.id)
    }

    /// The monsters of the same kind and side as this one.
    pub fn group_of<'a>(&'a self, member: &'a Creature) -> impl Iterator<Item = &'a Arc<Creature>> {
        let kind = member.monster().map(|monster| &monster.name);
        self.those_on(member.side(), move |other| other.monster().map(|it| &it.name) == kind)
    }
}
