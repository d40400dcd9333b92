//! The areas of a site as a map needs them: in key order, each with a level and the ways that may be shown.

use std::collections::{HashMap, VecDeque};
use std::sync::Arc;

use super::sign::Sign;
use crate::campaign::state::{Location, PlaceId, Site, Way, World};
use crate::content::adventure::{Area, Exit, Passage};

pub(super) struct Room {
    pub id: PlaceId,
    pub area: Arc<Area>,
    pub level: Option<u8>,
    /// Each with the index of the room that it leads to, if the site has that room.
    pub exits: Vec<(Exit, Option<usize>)>,
}

/// The exits that a map may show. Whoever rolls a site also plays it, and must not see its secrets.
pub(super) fn shown_exits(site: &Site, place: &Location) -> Vec<Exit> {
    let as_drawn = |(way, exit): (Way, Exit)| {
        let was_hidden = exit.passage == Passage::Open && place.record.found.contains(&way);
        if was_hidden { Exit { passage: Passage::Door, ..exit } } else { exit }
    };
    place
        .exits()
        .into_iter()
        .map(as_drawn)
        .filter(|exit| !(exit.secret && site.is_rolled))
        .collect()
}

/// Puts `2` before `10`, and `A9` before `A10`.
fn key_order(key: &str) -> (String, u64, String) {
    let (prefix, rest) = key.split_at(key.find(|c: char| c.is_ascii_digit()).unwrap_or(key.len()));
    let (number, suffix) =
        rest.split_at(rest.find(|c: char| !c.is_ascii_digit()).unwrap_or(rest.len()));
    (prefix.to_lowercase(), number.parse().unwrap_or(0), suffix.to_lowercase())
}

pub(super) fn rooms(world: &World, site: &Site) -> Vec<Room> {
    let mut places: Vec<_> = world.places_of(site).collect();
    // Keys without numbers are names, whose order is that of the source.
    places.sort_by_cached_key(|place| {
        let is_numbered = place.key().contains(|c: char| c.is_ascii_digit());
        (!is_numbered, is_numbered.then(|| key_order(place.key())), place.id)
    });
    let indices: HashMap<_, _> =
        places.iter().enumerate().map(|(index, place)| (place.id, index)).collect();
    let leading = |exit: Exit| {
        let target = exit.to.as_ref().and_then(|key| world.find(site.id, key));
        (exit, target.and_then(|place| indices.get(&place.id).copied()))
    };
    let room = |place: &&Arc<Location>| {
        let area = place.area();
        let exits = shown_exits(site, place).into_iter().map(leading).collect();
        Room { id: place.id, level: area.level, area, exits }
    };
    let mut rooms: Vec<_> = places.iter().map(room).collect();
    spread_levels(&mut rooms);
    rooms
}

/// A room with no level of its own is on that of a room from which it can be walked to, or else on the first.
fn spread_levels(rooms: &mut [Room]) {
    let mut waiting: VecDeque<_> =
        (0..rooms.len()).filter(|&index| rooms[index].level.is_some()).collect();
    while let Some(index) = waiting.pop_front() {
        let flat = rooms[index]
            .exits
            .iter()
            .filter(|(exit, _)| !Sign::of(exit).is_some_and(Sign::is_stairs));
        for next in flat.filter_map(|&(_, to)| to).collect::<Vec<_>>() {
            if rooms[next].level.is_none() {
                rooms[next].level = rooms[index].level;
                waiting.push_back(next);
            }
        }
    }
    let first = rooms.iter().filter_map(|room| room.level).min();
    rooms.iter_mut().for_each(|room| room.level = room.level.or(first));
}
