//! Taking an adventure in, and making or mending one by hand.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use crate::campaign::event::{Intake, IntakeOutcome, WorldEvent};
use crate::campaign::resolver::{Decided, Resolver};
use crate::campaign::state::{Amendment, Location, PlaceId, Record, Site, World};
use crate::campaign::{Refusal, Violation};
use crate::content::adventure::{Adventure, Area, Exit, Layout, MOST_AREAS, MOST_HEXES, Part};
use crate::content::{Edition, Monster};
use crate::names::{Name, fold};

/// Without the 5e stat blocks that another game would misread.
fn playable(adventure: &Arc<Adventure>, edition: Edition) -> Arc<Adventure> {
    let is_foreign = |it: &Monster| edition == Edition::OldSchool && it.edition() != edition;
    let mut playable = adventure.clone();
    for monster in adventure.monsters.iter().filter(|it| is_foreign(it)) {
        let own = Arc::make_mut(&mut playable);
        own.monsters.retain(|it| !Arc::ptr_eq(it, monster));
        own.remarks.push(format!(
            "the stat block of `{}` is kept only as text: a 5e one needs `--system 5e --preset srd`",
            monster.name
        ));
    }
    playable
}

fn part_of(place: &Location, part: Part) -> Option<&Arc<Area>> {
    match part {
        Part::Key => place.keyed.as_ref(),
        Part::Map => place.mapped.as_ref(),
    }
}

/// A map and a key go together if the site lacks this part, and the map has all the key's numbers.
fn completes(world: &World, site: &Site, adventure: &Adventure) -> bool {
    let lacks_it =
        !site.sources.is_empty() && site.sources.iter().all(|(part, ..)| *part != adventure.part);
    lacks_it
        && match adventure.part {
            Part::Key => {
                !adventure.areas.is_empty()
                    && adventure.areas.iter().all(|area| world.find(site.id, &area.key).is_some())
            }
            Part::Map => {
                let drawn: HashSet<_> =
                    adventure.areas.iter().map(|area| fold(&area.key)).collect();
                site.keys.keys().all(|key| drawn.contains(&**key))
            }
        }
}

/// The id that each area had before. Its name counts for more than its key, since rooms get numbered anew.
fn earlier_ids(world: &World, site: &Site, adventure: &Adventure) -> Vec<Option<PlaceId>> {
    let mut by_name: HashMap<&Name, Vec<PlaceId>> = HashMap::new();
    for place in world.places_of(site).filter(|place| {
        site.layout == Layout::Site && (place.keyed.is_none() || place.mapped.is_none())
    }) {
        let name =
            part_of(place, adventure.part).map(|area| &area.name).filter(|name| !name.is_empty());
        name.into_iter().for_each(|name| by_name.entry(name).or_default().push(place.id));
    }
    let mut taken = HashSet::new();
    let named = |area: &Arc<Area>| match by_name.get(&area.name)?[..] {
        [only] => Some(only),
        _ => None,
    };
    let mut ids: Vec<_> =
        adventure.areas.iter().map(|area| named(area).filter(|&id| taken.insert(id))).collect();
    for (id, area) in ids.iter_mut().zip(&adventure.areas).filter(|(id, _)| id.is_none()) {
        *id = world.find(site.id, &area.key).map(|place| place.id).filter(|&id| taken.insert(id));
    }
    ids
}

impl Resolver<'_> {
    pub(super) fn take_in(&mut self, adventure: &Arc<Adventure>, name: Option<&Name>) -> Decided {
        let edition = self.game.stat_blocks().unwrap_or_default();
        let adventure = &playable(adventure, edition);
        let world = self.state.world.clone();
        let sites = || {
            world
                .sites
                .iter()
                .rev()
                .filter(|site| site.layout == adventure.layout && !site.is_rolled)
        };
        let gave_it = |site: &Site| {
            site.sources
                .iter()
                .any(|(part, name, _)| *part == adventure.part && name.is(&adventure.name))
        };
        let site = match name {
            Some(name) => sites().find(|site| site.name.is(name)),
            None => sites()
                .find(|site| gave_it(site) || site.name.is(&adventure.name))
                .or_else(|| sites().find(|site| completes(&world, site, adventure))),
        };
        let outcome = match site {
            None => IntakeOutcome::New,
            Some(site) if site.sources.iter().any(|(part, ..)| *part == adventure.part) => {
                IntakeOutcome::Updated
            }
            Some(_) => IntakeOutcome::Joined,
        };
        let is_replaced = |old: &&crate::tables::Table| {
            adventure.tables.iter().any(|new| fold(new.name()) == fold(old.name()) && new != *old)
        };
        if let Some(table) =
            self.state.tables.iter().find(is_replaced).filter(|_| outcome != IntakeOutcome::Updated)
        {
            self.forbid(Violation::ReplacesTable(table.name().into()))?;
        }

        let mut last = world.last_place;
        let mut fresh = || {
            last = last.next();
            last
        };
        let id = site.map_or_else(&mut fresh, |site| site.id);
        let earlier = site
            .map_or(vec![None; adventure.areas.len()], |site| earlier_ids(&world, site, adventure));
        let places: Vec<_> = earlier.into_iter().map(|id| id.unwrap_or_else(&mut fresh)).collect();
        let kept: HashSet<_> = places.iter().collect();
        let is_untouched = |place: &&Arc<Location>| {
            let has_one_source = part_of(place, adventure.part).is_some()
                && (place.keyed.is_none() || place.mapped.is_none());
            has_one_source && place.amendments.is_empty() && place.record == Record::default()
        };
        let gone = site
            .into_iter()
            .flat_map(|site| world.places_of(site))
            .filter(|place| !kept.contains(&place.id));
        let removed = gone.filter(is_untouched).map(|place| place.id).collect();

        let mut listed = Vec::new();
        // An old-school monster in 5e stays out of the library, since only `meet` turns its AC round.
        for monster in adventure.monsters.iter().filter(|monster| monster.edition() == edition) {
            let known = self.library.named::<Monster>(&monster.name);
            let was_its_own = |known: &Arc<Monster>| {
                known != monster && site.is_some_and(|site| site.monsters.contains(known))
            };
            listed.extend(known.as_ref().is_none_or(was_its_own).then(|| monster.name.clone()));
        }
        // The key's title is the author's, and a map's is often a generator's.
        let old_name = site
            .filter(|_| outcome == IntakeOutcome::Updated || adventure.part == Part::Map)
            .map(|site| &site.name);
        let name = name.or(old_name).unwrap_or(&adventure.name).clone();
        self.done(WorldEvent::Imported(Box::new(Intake {
            adventure: adventure.clone(),
            site: id,
            name,
            outcome,
            places,
            removed,
            listed,
        })))
    }

    pub(super) fn found_site(&mut self, name: Name, layout: Layout, making: Making) -> PlaceId {
        let site = self.state.world.last_place.next();
        self.emit(WorldEvent::Founded { site, name, layout, is_rolled: making == Making::Rolled });
        site
    }

    /// It begins with one area, and the party in it.
    pub(super) fn found_by_hand(&mut self, name: &Name, layout: Layout) -> Decided {
        if let Some(other) = self.state.world.sites.iter().find(|site| site.name.is(name)) {
            return Err(Refusal::NameTaken(other.name.clone()));
        }
        let site = self.found_site(name.clone(), layout, Making::ByHand);
        let key = if layout == Layout::Region { super::hexes::FIRST_HEX } else { "1" };
        let place = self.add_area(site, Area { key: key.into(), ..Area::default() })?;
        self.enter(place)
    }

    pub(super) fn add_area(&mut self, site: PlaceId, area: Area) -> Decided<PlaceId> {
        let is_full = |site: &Arc<Site>| {
            site.keys.len() >= if site.layout == Layout::Region { MOST_HEXES } else { MOST_AREAS }
        };
        if self.state.world.site(site).is_some_and(is_full) {
            return Err(Refusal::SiteFull);
        }
        let place = self.state.world.last_place.next();
        self.emit(WorldEvent::Added { site, place, area: Arc::new(area) });
        Ok(place)
    }

    /// In the party's site.
    pub(super) fn find_or_add(&mut self, key: &Name) -> Decided<PlaceId> {
        let site = self.here()?.site;
        match self.state.world.find(site, key) {
            Some(place) => Ok(place.id),
            None => self.add_area(site, Area { key: key.clone(), ..Area::default() }),
        }
    }

    pub(super) fn amend(
        &mut self,
        key: &Name,
        amendments: &[Amendment],
        notes: &[String],
    ) -> Decided {
        let place = self.find_or_add(key)?;
        amendments.iter().for_each(|amendment| {
            self.emit(WorldEvent::Amended { place, key: key.clone(), amendment: amendment.clone() })
        });
        notes.iter().for_each(|text| {
            self.emit(WorldEvent::Noted { place, key: key.clone(), text: text.clone() })
        });
        Ok(())
    }

    pub(super) fn join_areas(&mut self, from: &Name, exit: &Exit) -> Decided {
        self.amend(from, &[Amendment::Exit(exit.clone())], &[])?;
        exit.to
            .iter()
            .try_for_each(|to| self.amend(to, &[Amendment::Exit(exit.reversed(from))], &[]))
    }

    pub(super) fn part_areas(&mut self, from: &Name, to: &Name) -> Decided {
        self.amend(from, &[Amendment::NoExit(to.clone())], &[])?;
        if self.state.world.find(self.here()?.site, to).is_none() {
            return Ok(());
        }
        self.amend(to, &[Amendment::NoExit(from.clone())], &[])
    }
}

#[derive(PartialEq)]
pub(super) enum Making {
    ByHand,
    Rolled,
}
