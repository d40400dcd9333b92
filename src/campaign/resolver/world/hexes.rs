//! Travel from hex to hex, losing the way, and country that nobody has mapped.

use super::intake::Making;
use super::moving::Stay;
use crate::campaign::event::{ExpeditionEvent, Hazard, Update, WorldEvent};
use crate::campaign::resolver::expedition::Activity;
use crate::campaign::resolver::{Decided, Resolver};
use crate::campaign::state::{Location, PlaceId, Stamina, StreamId};
use crate::campaign::{Refusal, Violation};
use crate::content::adventure::{Area, Layout};
use crate::content::{Direction, Hex, Terrain};
use crate::rules::exploration::{Course, Environment, Journey};
use crate::rules::throw::{die, pick};
use crate::rules::time::DAY;
use std::sync::Arc;

const USUAL_MILES: u16 = 6;
/// In tenths of a mile, in a game with no rule of its own.
const USUAL_MARCH: u32 = 240;
const FARTHEST: u32 = 100;

/// What a hex may be, when it is not like the last. The commoner are listed twice.
const NEW_COUNTRY: [Terrain; 12] = {
    use Terrain::{Barren, Clear, Desert, Forest, Hills, Mountains, River, Settled, Swamp};
    [Clear, Clear, Forest, Forest, Hills, Hills, Mountains, Swamp, Barren, Desert, River, Settled]
};

pub(super) const FIRST_HEX: &str = "1010";

impl Resolver<'_> {
    fn hex_here(&self) -> Option<(PlaceId, Hex)> {
        let place = self.state.world.place(self.state.world.hex?)?;
        Some((place.site, Hex::from_key(place.key())?))
    }

    /// The party's own region, if that has the hex or no other does.
    fn region_of(&mut self, hex: Hex) -> PlaceId {
        let world = &self.state.world;
        let others = world
            .sites
            .iter()
            .rev()
            .filter(|site| site.layout == Layout::Region)
            .map(|site| site.id);
        let mut regions = self.hex_here().map(|(site, _)| site).into_iter().chain(others);
        let key = hex.key().unwrap_or_default();
        let known =
            regions.clone().find(|&site| world.find(site, &key).is_some()).or(regions.next());
        known.unwrap_or_else(|| self.found_site("The Wilds".into(), Layout::Region, Making::ByHand))
    }

    /// One that nobody has mapped is rolled, and kept. Half are like the hex before.
    fn hex_at(&mut self, region: PlaceId, hex: Hex) -> Decided<PlaceId> {
        let key = hex.key().ok_or(Refusal::OffTheMap)?;
        if let Some(known) = self.state.world.find(region, &key) {
            return Ok(known.id);
        }
        let before = self.state.world.hex.and_then(|id| self.state.world.place(id)?.area().terrain);
        let terrain = self.rolling_quietly(StreamId::Exploration, |dice| {
            Ok(if before.is_some() && die(2, dice)? == 1 {
                before
            } else {
                pick(&NEW_COUNTRY, dice)?.copied()
            })
        })?;
        self.add_area(region, Area { key, terrain, ..Area::default() })
    }

    /// It goes as straight as hexes allow, and stops where it is lost or disturbed. The first `go` only places it.
    pub(super) fn journey_to(&mut self, goal: Hex, guided: bool) -> Decided {
        let beside = self.hex_here().filter(|(_, hex)| hex.distance(goal) <= 1);
        let region = beside.map_or_else(|| self.region_of(goal), |(site, _)| site);
        // A region made by hand begins with a blank hex, from which nobody means to march.
        let world = &self.state.world;
        let is_blank =
            |place: &Arc<Location>| place.key() == FIRST_HEX && place.area().terrain.is_none();
        let is_mapped = goal.key().is_some_and(|key| world.find(region, &key).is_some());
        let is_unplaced = beside.is_none()
            && is_mapped
            && world.hex.and_then(|id| world.place(id)).is_some_and(is_blank);
        let Some((_, mut hex)) =
            self.hex_here().filter(|&(site, hex)| site == region && hex != goal && !is_unplaced)
        else {
            let place = self.hex_at(region, goal)?;
            return self.arrive(place, Stay::Stopping);
        };
        if hex.distance(goal) > FARTHEST {
            return Err(Refusal::OffTheMap);
        }
        while hex != goal {
            let toward = |side: usize| {
                hex.neighbour(Direction::OF_HEXES[side % 6]).filter(|next| next.key().is_some())
            };
            let heading = (0..6)
                .filter_map(|side| Some((toward(side)?.distance(goal), side)))
                .min()
                .map_or(0, |(_, side)| side);
            let meant = toward(heading).ok_or(Refusal::OffTheMap)?;
            let is_lost = !guided && self.loses_the_way()?;
            let veer = if is_lost {
                self.rolling_quietly(StreamId::Exploration, |dice| pick(&[1, 5], dice))?.copied()
            } else {
                None
            };
            hex = veer
                .and_then(|veer| toward(heading + veer).or(toward(heading + 6 - veer)))
                .unwrap_or(meant);
            if hex != meant {
                self.emit(WorldEvent::Strayed(meant.key().unwrap_or_default()));
            }
            if !self.cross_into(region, hex)? || is_lost {
                break;
            }
        }
        Ok(())
    }

    /// It is checked once a day, by the country that the day's march begins in.
    fn loses_the_way(&mut self) -> Decided<bool> {
        let today = self.state.now.day();
        let terrain = self
            .state
            .world
            .hex
            .and_then(|id| self.state.world.place(id)?.area().terrain)
            .unwrap_or(Terrain::Clear);
        let risk = self.game.exploration().map_or(0, |rules| rules.chance_of_getting_lost(terrain));
        if risk == 0 || self.state.world.navigated_on == today {
            return Ok(false);
        }
        self.emit(WorldEvent::Navigated(today));
        self.chance(Hazard::GettingLost, risk)
    }

    /// A hex takes its share of a day's march, nights included. Returns whether that passed undisturbed.
    fn cross_into(&mut self, region: PlaceId, hex: Hex) -> Decided<bool> {
        let place = self.hex_at(region, hex)?;
        let terrain = self
            .state
            .world
            .place(place)
            .and_then(|place| place.area().terrain)
            .unwrap_or(Terrain::Clear);
        if let Some(obstacle) = self.state.obstacle(self.game, terrain, false) {
            self.forbid(Violation::Vehicle(obstacle))?;
        }
        let pace = self.party_pace(Environment::Wilderness(terrain))?;
        let journey = Journey {
            terrain,
            days: 1,
            on_road: false,
            guided: false,
            forced: false,
            foraging: false,
            course: Course::Coast,
        };
        let march = self
            .game
            .exploration()
            .zip(pace)
            .map_or(USUAL_MARCH, |(rules, pace)| rules.days_march(pace, &journey));
        let miles =
            self.state.world.site(region).and_then(|site| site.hex_miles).unwrap_or(USUAL_MILES);
        self.arrive(place, Stay::Stopping)?;

        let first_day = self.state.now.day();
        let was_tired = self.state.is_tired(self.game);
        let undisturbed = self.pass(
            (DAY * 10 * u64::from(miles)).div_ceil(march.max(1).into()),
            Activity::Enduring,
        )?;
        let days = u32::try_from(self.state.now.day() - first_day).unwrap_or(u32::MAX);
        if days > 0 && self.game.exploration().is_some() {
            let stamina = self.state.expedition.stamina;
            self.update(Update::Stamina(Stamina {
                marched: stamina.marched.saturating_add(days),
                ..stamina
            }));
            if self.state.is_tired(self.game) && !was_tired {
                self.emit(ExpeditionEvent::Tired);
            }
            if undisturbed {
                self.sleep()?;
            }
        }
        Ok(undisturbed)
    }
}
