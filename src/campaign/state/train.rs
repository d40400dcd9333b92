//! The party with its followers, beasts and vehicles, and how fast the whole of it goes.

use std::sync::Arc;

use super::State;
use crate::content::Terrain;
use crate::content::follower::{Role, Trait};
use crate::names::Name;
use crate::rules::Game;
use crate::rules::creature::Creature;
use crate::rules::exploration::Environment;
use crate::rules::follower::Follower;

/// What moves the party.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Drive {
    Legs,
    Oars,
    Sail,
}

/// Why a vehicle cannot go.
#[derive(Clone, Debug)]
pub(crate) enum Obstacle {
    /// In mules.
    Team {
        needed: u64,
        has: u64,
    },
    NoRoad(Name),
    Crew(Name),
    NoCaptain(Name),
    Unseaworthy(Name),
}

/// Each whole tenth that is missing takes a tenth of the pace.
fn short_handed(pace: u32, has: u64, needed: u64) -> u32 {
    let missing = (needed.saturating_sub(has) * 10).checked_div(needed).unwrap_or(0);
    pace * (10 - u32::try_from(missing).unwrap_or(10)) / 10
}

impl State {
    pub fn followers(&self) -> impl Iterator<Item = (&Arc<Creature>, &Follower)> {
        self.party
            .iter()
            .filter(|member| !member.dead)
            .filter_map(|member| Some((member, member.follower()?)))
    }

    /// Those whom rest can heal.
    pub fn recovering(&self) -> impl Iterator<Item = &Arc<Creature>> {
        self.party.iter().filter(|member| {
            !member.dead && member.follower().is_none_or(|follower| !follower.kind.is_vehicle())
        })
    }

    /// How many followers have the trait.
    pub fn heads_with(&self, wanted: Trait) -> u64 {
        self.followers()
            .filter(|(_, follower)| follower.kind.has(wanted))
            .map(|(_, follower)| u64::from(follower.count))
            .sum()
    }

    /// The living who go there. Horses and carts wait outside a dungeon.
    fn company_in(&self, environment: Environment) -> impl Iterator<Item = &Arc<Creature>> {
        let goes = move |follower: &Follower| match (environment, follower.kind.role) {
            (Environment::Dungeon(_), Role::Beast | Role::Cart) => follower.kind.has(Trait::Delves),
            (Environment::Wilderness(Terrain::River | Terrain::Ocean), Role::Vessel) => true,
            _ => follower.marches(),
        };
        self.party.iter().filter(move |member| !member.dead && member.follower().is_none_or(goes))
    }

    pub fn company(&self) -> impl Iterator<Item = &Arc<Creature>> {
        self.company_in(self.environment())
    }

    /// The first in the marching order, where there is water to bear it.
    pub fn vessel(&self, environment: Environment) -> Option<(&Arc<Creature>, &Follower)> {
        let mut afloat =
            self.company_in(environment).filter_map(|member| Some((member, member.follower()?)));
        afloat.find(|(_, follower)| follower.kind.role == Role::Vessel)
    }

    /// In feet a turn. On land it is the slowest's, and a party with a mount for everyone rides.
    pub fn pace(&self, game: &dyn Game, environment: Environment) -> Option<(u32, Drive)> {
        let movement = |member: &Creature| game.sheets().movement(member, &self.ruleset);
        let sound = |vehicle: &Creature, pace| {
            short_handed(
                pace,
                vehicle.hp.max(0).unsigned_abs().into(),
                vehicle.max_hp.unsigned_abs().into(),
            )
        };
        if let Some((vessel, Follower { kind, .. })) = self.vessel(environment) {
            let can_sail = kind.sail > 0
                && (kind.pace == 0 || self.heads_with(Trait::Sailor) >= kind.sailors.into());
            let rowed = short_handed(
                kind.pace.into(),
                self.heads_with(Trait::Oarsman),
                kind.oarsmen.into(),
            );
            let (pace, drive) =
                if can_sail { (kind.sail.into(), Drive::Sail) } else { (rowed, Drive::Oars) };
            return Some((if movement(vessel) == 0 { 0 } else { sound(vessel, pace) }, drive));
        }
        let is_on_foot =
            |member: &Creature| member.follower().is_none_or(|follower| follower.kind.pace == 0);
        let walkers = self.company_in(environment).filter(|member| is_on_foot(member));
        let walkers: u64 = walkers
            .map(|member| member.follower().map_or(1, |follower| follower.count.into()))
            .sum();
        let rides = !matches!(environment, Environment::Dungeon(_))
            && self.heads_with(Trait::Mount) >= walkers;
        let paces = self
            .company_in(environment)
            .filter(|member| !(rides && is_on_foot(member)))
            .map(|member| match member.follower().filter(|follower| follower.kind.is_vehicle()) {
                Some(_) => sound(member, movement(member)),
                None => movement(member),
            });
        paces.min().map(|pace| (pace, Drive::Legs))
    }

    /// Of the vehicles that would go into that country.
    pub fn obstacle(&self, game: &dyn Game, terrain: Terrain, on_road: bool) -> Option<Obstacle> {
        if let Some((vessel, Follower { kind, .. })) = self.vessel(Environment::Wilderness(terrain))
        {
            let can_sail = kind.sail > 0 && self.heads_with(Trait::Sailor) >= kind.sailors.into();
            let can_row = short_handed(
                kind.pace.into(),
                self.heads_with(Trait::Oarsman),
                kind.oarsmen.into(),
            ) > 0;
            let lacks_captain =
                kind.has(Trait::NeedsCaptain) && self.heads_with(Trait::Captain) == 0;
            let crew = (!can_sail && !can_row).then(|| Obstacle::Crew(vessel.name.clone()));
            return crew.or(lacks_captain.then(|| Obstacle::NoCaptain(vessel.name.clone())));
        }
        let of_role =
            |role| self.followers().filter(move |(_, follower)| follower.kind.role == role);
        let team = |follower: &Follower| u64::from(follower.kind.team) * u64::from(follower.count);
        let load = |cart: &Creature| {
            game.encumbrance().map_or(0, |rules| rules.load(cart, &self.ruleset).carried)
        };
        let needed = of_role(Role::Cart)
            .map(|(cart, follower)| {
                team(follower) * if Some(load(cart)) > follower.easy_load() { 2 } else { 1 }
            })
            .sum();
        let has = of_role(Role::Beast).map(|(_, follower)| team(follower)).sum();
        let is_hard = matches!(
            terrain,
            Terrain::Desert
                | Terrain::Forest
                | Terrain::Jungle
                | Terrain::Mountains
                | Terrain::Swamp
        );
        let stuck = of_role(Role::Cart).next().filter(|_| is_hard && !on_road);
        (needed > has)
            .then_some(Obstacle::Team { needed, has })
            .or(stuck.map(|(cart, _)| Obstacle::NoRoad(cart.name.clone())))
    }
}
