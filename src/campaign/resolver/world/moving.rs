//! Walking from area to area.

use std::collections::{HashMap, VecDeque};
use std::sync::Arc;

use crate::campaign::action::Destination;
use crate::campaign::event::{Entrance, WorldEvent};
use crate::campaign::resolver::expedition::Activity;
use crate::campaign::resolver::{Decided, Resolver};
use crate::campaign::state::{Location, PlaceId, Way, World};
use crate::campaign::{Refusal, Violation};
use crate::content::Terrain;
use crate::content::adventure::{Exit, Layout, OUTSIDE, Passage};
use crate::rules::exploration::Environment;
use crate::rules::initiative::Side;
use crate::rules::time::TURN;

/// An exit, and the area that it leads to.
pub(super) type Step = (Exit, PlaceId);

/// The exits that the party knows of and that lead to some area.
fn steps_from(world: &World, place: &Location) -> Vec<Step> {
    let open = place.exits().into_iter().map(|(_, exit)| exit).filter(|exit| !exit.secret);
    open.filter_map(|exit| {
        let to = world.find(place.site, exit.to.as_ref()?)?.id;
        Some((exit, to))
    })
    .collect()
}

/// The fewest steps to an area that `is_goal`, through corridors and areas already visited.
pub(super) fn known_way(
    world: &World,
    from: PlaceId,
    is_goal: impl Fn(&Location) -> bool,
) -> Option<Vec<Step>> {
    let mut reached_by: HashMap<PlaceId, (PlaceId, Exit)> = HashMap::new();
    let mut waiting = VecDeque::from([from]);
    while let Some(id) = waiting.pop_front() {
        for (exit, to) in steps_from(world, world.place(id)?) {
            if to == from || reached_by.contains_key(&to) {
                continue;
            }
            reached_by.insert(to, (id, exit));
            let place = world.place(to)?;
            if is_goal(place) {
                let back = std::iter::successors(Some(to), |id| {
                    reached_by.get(id).map(|&(before, _)| before)
                });
                let mut steps: Vec<_> =
                    back.filter_map(|id| Some((reached_by.get(&id)?.1.clone(), id))).collect();
                steps.reverse();
                return Some(steps);
            }
            waiting.extend((place.record.visited || place.area().is_corridor).then_some(to));
        }
    }
    None
}

/// Whether the party is only passing through an area, or stops in it.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Stay {
    Passing,
    Stopping,
}

impl Resolver<'_> {
    /// A fight that is won ends by itself when the party moves on.
    pub(in crate::campaign) fn move_on(&mut self) -> Decided {
        if self.state.encounter.is_none() {
            return Ok(());
        }
        if !self.state.is_beaten(Side::Foes) {
            self.forbid(Violation::FoesPresent)?;
        }
        self.end()
    }

    pub(super) fn enter(&mut self, place: PlaceId) -> Decided {
        self.move_on()?;
        self.arrive(place, Stay::Stopping)
    }

    pub(super) fn arrive(&mut self, id: PlaceId, stay: Stay) -> Decided {
        let world = &self.state.world;
        let place = world.place(id).cloned().ok_or(Refusal::Nowhere)?;
        let site = world.site(place.site).cloned().ok_or(Refusal::Nowhere)?;
        let is_new_site = world.here().is_none_or(|here| here.site != site.id);
        let area = place.area();
        let level_now =
            if let (Environment::Dungeon(level), false) = (self.state.environment(), is_new_site) {
                level
            } else {
                1
            };
        let environment = match site.layout {
            Layout::Region => Environment::Wilderness(area.terrain.unwrap_or(Terrain::Clear)),
            Layout::Site => Environment::Dungeon(area.level.unwrap_or(level_now)),
        };
        let is_change =
            self.game.exploration().is_some() && environment != self.state.environment();
        if is_change {
            self.change_environment(environment);
        }
        // A rolled room's words have just been told, as they were drawn.
        let is_unread = !place.record.visited && !site.is_rolled;
        let in_sight = place
            .exits()
            .into_iter()
            .map(|(_, exit)| exit)
            .filter(|exit| !exit.secret && stay == Stay::Stopping)
            .map(|exit| {
                // A corridor's key means nothing in the story.
                let beyond = exit.to.as_ref().and_then(|key| self.state.world.find(site.id, key));
                let is_corridor = beyond.is_some_and(|place| place.area().is_corridor);
                Exit { to: exit.to.filter(|_| !is_corridor), ..exit }
            });
        self.emit(WorldEvent::Entered(Box::new(Entrance {
            place: id,
            site: is_new_site.then(|| site.name.clone()),
            title: if area.is_corridor { String::new() } else { area.title() },
            terrain: area.terrain,
            read_aloud: if is_unread { area.read_aloud.clone() } else { String::new() },
            exits: in_sight.collect(),
        })));
        if is_change && is_new_site {
            self.warn_of_darkness();
        }
        Ok(())
    }

    pub(super) fn go_to(&mut self, destination: &Destination) -> Decided {
        self.move_on()?;
        match *destination {
            Destination::Hex { hex, guided } => self.journey_to(hex, guided),
            Destination::Area(to) => self.go_to_area(to),
            Destination::Exit(index) => self.go_through(index),
            Destination::Outside if self.walk_to_the_way_out()? => {
                match self.state.world.hex.filter(|&hex| Some(hex) != self.state.world.at) {
                    Some(hex) => self.arrive(hex, Stay::Stopping),
                    None => self.come_home(),
                }
            }
            Destination::Outside => Ok(()),
        }
    }

    /// Says whether the party got there undisturbed. Where it knows no way, it is taken to be there.
    fn walk_to_the_way_out(&mut self) -> Decided<bool> {
        let (here, entrance) = (self.here()?, self.entrance_here());
        let leads_out = |place: &Location| {
            let is_out =
                |exit: &Exit| !exit.secret && exit.to.as_ref().is_some_and(|to| to.is(OUTSIDE));
            place.id == entrance || place.exits().iter().any(|(_, exit)| is_out(exit))
        };
        let world = &self.state.world;
        if leads_out(&here) || world.site_here().is_none_or(|site| site.layout == Layout::Region) {
            return Ok(true);
        }
        let steps = known_way(world, here.id, |place| place.record.visited && leads_out(place));
        self.walk(&steps.unwrap_or_default())
    }

    fn go_to_area(&mut self, to: PlaceId) -> Decided {
        let here = self.here()?;
        let world = &self.state.world;
        let there = world.place(to).cloned().ok_or(Refusal::Nowhere)?;
        if there.site != here.site || to == here.id {
            return self.arrive(to, Stay::Stopping);
        }
        if let Some(steps) = known_way(world, here.id, |place| place.id == to) {
            return self.walk(&steps).map(drop);
        }
        let leads_there = |exit: &Exit| exit.to.as_ref().is_some_and(|key| key.is(there.key()));
        if let Some(index) = here.exits().iter().position(|(_, exit)| leads_there(exit)) {
            return self.go_through(index);
        }
        // A secret door that the party has never been near does not say how else the area is reached.
        let ways_in = there.exits();
        let is_from_visited = |exit: &Exit| {
            let beyond = exit.to.as_ref().and_then(|key| world.find(there.site, key));
            beyond.is_some_and(|place| place.record.visited)
        };
        if ways_in.iter().all(|(_, exit)| exit.secret)
            && ways_in.iter().any(|(_, exit)| is_from_visited(exit))
        {
            self.forbid(Violation::SecretDoor)?;
        }
        let exit = Exit { to: Some(there.key().into()), ..Exit::default() };
        // An exit that leads nowhere yet must not be taken for this one, unless it is the only such.
        let mut loose = here
            .exits()
            .into_iter()
            .map(|(_, exit)| exit)
            .filter(|exit| exit.to.is_none() && !exit.secret && exit.at.is_none());
        let exit = match (loose.next(), loose.next()) {
            (Some(only), None) if here.id != self.entrance_here() => Exit { to: exit.to, ..only },
            _ => exit,
        };
        self.emit(WorldEvent::NewWay);
        self.join_areas(&here.key().into(), &exit)?;
        self.walk(&[(exit, to)]).map(drop)
    }

    fn entrance_here(&self) -> PlaceId {
        self.state.world.site_here().and_then(|site| site.entrance).unwrap_or_default()
    }

    fn go_through(&mut self, index: usize) -> Decided {
        let here = self.here()?;
        let (_, exit) = here.exits().into_iter().nth(index).ok_or(Refusal::LeadsNowhere)?;
        if exit.secret {
            self.forbid(Violation::SecretDoor)?;
            self.emit(WorldEvent::Found {
                exit: Exit { secret: false, ..exit.clone() },
                sides: self.both_sides(&here, index),
            });
        }
        let Some(key) = &exit.to else {
            let is_rolled = self.state.world.site_here().is_some_and(|site| site.is_rolled);
            return if is_rolled {
                self.explore(Some(index))
            } else if here.id == self.entrance_here() && exit.at.is_some() {
                self.go_to(&Destination::Outside)
            } else {
                Err(Refusal::LeadsNowhere)
            };
        };
        if key.is(OUTSIDE) {
            return self.go_to(&Destination::Outside);
        }
        let mut from = here.id;
        let mut steps = vec![(exit.clone(), self.find_or_add(key)?)];
        // Where a corridor offers no choice, the party walks on.
        while let Some(corridor) = steps
            .last()
            .and_then(|&(_, id)| self.state.world.place(id))
            .filter(|place| place.area().is_corridor)
        {
            let mut onward = steps_from(&self.state.world, corridor);
            onward.retain(|&(_, to)| to != from);
            let [(exit, to)] = &onward[..] else { break };
            if exit.passage != Passage::Open || steps.iter().any(|(_, passed)| passed == to) {
                break;
            }
            from = corridor.id;
            steps.push((exit.clone(), *to));
        }
        self.walk(&steps).map(drop)
    }

    /// The way as this area lists it, and as the one beyond does.
    pub(super) fn both_sides(&self, place: &Arc<Location>, index: usize) -> Vec<(PlaceId, Way)> {
        let Some((way, exit)) = place.exits().into_iter().nth(index) else { return Vec::new() };
        let beyond = exit.to.and_then(|key| self.state.world.find(place.site, &key));
        [(place.id, way)]
            .into_iter()
            .chain(beyond.map(|beyond| (beyond.id, Way::To(place.key().into()))))
            .collect()
    }

    /// Returns whether the party got to the end, and nothing has disturbed it.
    pub(super) fn walk(&mut self, steps: &[Step]) -> Decided<bool> {
        for (index, (exit, to)) in steps.iter().enumerate() {
            if self.springs_a_trap()? {
                return Ok(false);
            }
            let rounds = exit.feet.map_or(Ok(TURN), |feet| self.rounds_to_walk(feet))?;
            if exit.passage.resists() {
                self.emit(WorldEvent::Barred(exit.passage));
            }
            self.arrive(
                *to,
                if index + 1 == steps.len() { Stay::Stopping } else { Stay::Passing },
            )?;
            if !self.pass(rounds, Activity::Enduring)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Where there is a party.
    pub(super) fn party_pace(&self, environment: Environment) -> Decided<Option<u32>> {
        let pace = self.state.pace(self.game, environment).map(|(pace, _)| pace);
        if pace == Some(0) { Err(Refusal::CannotMove) } else { Ok(pace) }
    }

    fn rounds_to_walk(&self, feet: u32) -> Decided<u64> {
        // A game with rules for exploring gives movement by the turn, and any other by the round.
        let rounds = if self.game.exploration().is_some() { TURN } else { 1 };
        Ok(self
            .party_pace(Environment::Dungeon(1))?
            .map_or(TURN, |pace| (u64::from(feet) * rounds).div_ceil(pace.into())))
    }
}
