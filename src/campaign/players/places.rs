//! What the players see of sites: the floor, the read-aloud text and the exits found, of the areas that they have been in.

use std::sync::Arc;

use super::creatures::at_a_glance;
use super::{PlayerEvent, Witness};
use crate::campaign::event::{Entrance, WorldEvent};
use crate::campaign::state::{Encounter, Location, PlaceId, Site};
use crate::content::adventure::{Area, Exit, Passage};
use crate::names::fold;
use crate::rules::initiative::Side;

/// A door does not show whether it is stuck or locked.
fn as_it_looks(exit: Exit) -> Exit {
    let passage = if matches!(exit.passage, Passage::Stuck | Passage::Locked) {
        Passage::Door
    } else {
        exit.passage
    };
    Exit { passage, ..exit }
}

impl Witness {
    pub(super) fn world(&mut self, event: &WorldEvent) {
        match event.clone() {
            WorldEvent::Entered(entrance) => {
                self.look_at(entrance.place);
                // An area's name may give away what is in it.
                let key =
                    self.known.world.place(entrance.place).map(|place| place.key().to_owned());
                let title = key.filter(|_| !entrance.title.is_empty()).unwrap_or_default();
                let exits = entrance.exits.into_iter().map(as_it_looks).collect();
                self.show(WorldEvent::Entered(Box::new(Entrance { title, exits, ..*entrance })));
            }
            WorldEvent::Found { exit, sides } => {
                self.entry.looked_at.extend(
                    sides
                        .iter()
                        .map(|&(place, _)| place)
                        .filter(|&place| self.known.world.place(place).is_some()),
                );
                self.show(WorldEvent::Found { exit: as_it_looks(exit), sides: Vec::new() });
            }
            WorldEvent::Opened { exit, .. } => {
                self.entry.looked_at.extend(self.known.world.at);
                self.show(WorldEvent::Opened { exit, sides: Vec::new() });
            }
            WorldEvent::Amended { place, .. } => {
                self.entry.looked_at.extend(self.known.world.at.filter(|&at| at == place))
            }
            WorldEvent::Returned { place, who } => {
                let survivors = self
                    .truth
                    .world
                    .place(place)
                    .map(|place| place.record.survivors.clone())
                    .unwrap_or_default();
                let seen = survivors.iter().zip(&who).map(|(creature, (_, name))| {
                    Arc::new(crate::rules::creature::Creature {
                        name: name.clone(),
                        ..at_a_glance(creature)
                    })
                });
                self.known.encounter.get_or_insert_with(Encounter::default).creatures.extend(seen);
                self.entry.told.push(PlayerEvent::Arrived(
                    Side::Foes,
                    who.into_iter().map(|(_, name)| name).collect(),
                ));
            }
            WorldEvent::Left { .. } => self.learn(event.clone()),
            WorldEvent::TrapSprung(_) => self.show(event.clone()),
            WorldEvent::Imported(_)
            | WorldEvent::Founded { .. }
            | WorldEvent::Added { .. }
            | WorldEvent::Noted { .. }
            | WorldEvent::NewWay
            | WorldEvent::Barred(_)
            | WorldEvent::Navigated(_)
            | WorldEvent::Strayed(_)
            | WorldEvent::Heard(_)
            | WorldEvent::Met { .. }
            | WorldEvent::Stayed { .. }
            | WorldEvent::Looted(_)
            | WorldEvent::Cached(..)
            | WorldEvent::TrapFound(_) => {}
        }
    }

    /// Puts the area on their map as it now is.
    pub(super) fn look_at(&mut self, id: PlaceId) {
        let Some(place) = self.truth.world.place(id) else { return };
        let area = place.area();
        let seen = Arc::new(Area {
            key: area.key.clone(),
            read_aloud: area.read_aloud.clone(),
            level: area.level,
            terrain: area.terrain,
            is_corridor: area.is_corridor,
            exits: place
                .exits()
                .into_iter()
                .map(|(_, exit)| exit)
                .filter(|exit| !exit.secret)
                .map(as_it_looks)
                .collect(),
            squares: area.squares.clone(),
            ..Area::default()
        });
        let world = &mut self.known.world;
        if world.place(id).is_some_and(|known| known.keyed.as_ref() == Some(&seen)) {
            return;
        }
        if let Some(site) =
            self.truth.world.site(place.site).filter(|site| world.site(site.id).is_none())
        {
            world.found(Site {
                id: site.id,
                name: site.name.clone(),
                layout: site.layout,
                is_rolled: site.is_rolled,
                entrance: Some(id),
                ..Site::default()
            });
        }
        let record = world.place(id).map(|known| known.record.clone()).unwrap_or_default();
        world.change_site(place.site, |site| _ = site.keys.insert(fold(&seen.key).into(), id));
        let known =
            Location { id, site: place.site, keyed: Some(seen), record, ..Location::default() };
        world.places.insert(id, known.into());
    }
}
