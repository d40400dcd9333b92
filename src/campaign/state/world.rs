//! Sites and regions. What the author wrote is kept apart from what play did, so that it can be taken in again.

use std::sync::Arc;

use imbl::OrdMap;
use serde::{Deserialize, Serialize};

use super::{Lazy, PlaceId};
use crate::content::adventure::{Area, Exit, Group, Layout, Loot, Part, Passage};
use crate::content::{Item, Monster, Terrain, is_default};
use crate::names::{Name, fold};
use crate::rules::creature::Creature;

/// Its maps share what a change leaves alone, so a move costs the same however large the world is.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct World {
    /// The last id that was given out, to a site, an area or any other place.
    #[serde(skip_serializing_if = "is_default")]
    pub last_place: PlaceId,
    #[serde(skip_serializing_if = "is_default")]
    pub sites: Vec<Arc<Site>>,
    #[serde(skip_serializing_if = "is_default")]
    pub places: OrdMap<PlaceId, Lazy<Location>>,
    /// The area or the hex that the party is in.
    #[serde(skip_serializing_if = "is_default")]
    pub at: Option<PlaceId>,
    #[serde(skip_serializing_if = "is_default")]
    pub came_from: Option<PlaceId>,
    /// The hex that it is in, or that it entered this site from.
    #[serde(skip_serializing_if = "is_default")]
    pub hex: Option<PlaceId>,
    /// The day of the last check for losing the way.
    #[serde(skip_serializing_if = "is_default")]
    pub navigated_on: u64,
}

/// A site or a region. It is replaced whenever the shape of its map may have changed.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Site {
    pub id: PlaceId,
    pub name: Name,
    #[serde(skip_serializing_if = "is_default")]
    pub layout: Layout,
    /// Whether `explore` is making it up, so that whoever plays must not see its secrets.
    #[serde(rename = "generated", skip_serializing_if = "is_default")]
    pub is_rolled: bool,
    /// The name of the adventure that gave each part, and its text that belongs to no area.
    #[serde(skip_serializing_if = "is_default")]
    pub sources: Vec<(Part, Name, String)>,
    #[serde(skip_serializing_if = "is_default")]
    pub entrance: Option<PlaceId>,
    #[serde(skip_serializing_if = "is_default")]
    pub hex_miles: Option<u16>,
    #[serde(skip_serializing_if = "is_default")]
    pub wandering: Option<Name>,
    /// Its own stat blocks, which come before the library's.
    #[serde(skip_serializing_if = "is_default")]
    pub monsters: Vec<Arc<Monster>>,
    /// Its areas, by their folded keys.
    #[serde(skip_serializing_if = "is_default")]
    pub keys: OrdMap<Name, PlaceId>,
}

/// An area or a hex in play.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Location {
    pub id: PlaceId,
    pub site: PlaceId,
    /// As the key has it.
    #[serde(skip_serializing_if = "is_default")]
    pub keyed: Option<Arc<Area>>,
    /// As the map has it.
    #[serde(skip_serializing_if = "is_default")]
    pub mapped: Option<Arc<Area>>,
    /// What was added or corrected at the table, oldest first.
    #[serde(skip_serializing_if = "is_default")]
    pub amendments: Vec<Amendment>,
    #[serde(skip_serializing_if = "is_default")]
    pub record: Record,
}

/// What play has done to an area.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Record {
    #[serde(skip_serializing_if = "is_default")]
    pub visited: bool,
    /// Whether its written monsters have been brought into play. Those left of them are the survivors.
    #[serde(skip_serializing_if = "is_default")]
    pub met: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub survivors: Vec<Arc<Creature>>,
    /// Whether its written treasure has been put on the ground.
    #[serde(skip_serializing_if = "is_default")]
    pub looted: bool,
    /// What lies here while the party is elsewhere.
    #[serde(skip_serializing_if = "is_default")]
    pub ground: Vec<Item>,
    #[serde(skip_serializing_if = "is_default")]
    pub hoard: Vec<Item>,
    /// The exits, as the area lists them, that were secret and are found.
    #[serde(skip_serializing_if = "is_default")]
    pub found: Vec<Way>,
    /// Those that were stuck or locked, and are open.
    #[serde(skip_serializing_if = "is_default")]
    pub opened: Vec<Way>,
    #[serde(skip_serializing_if = "is_default")]
    pub notes: Vec<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub cache: Cache,
}

/// What a rolled room hides until it is searched.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Cache {
    #[serde(skip_serializing_if = "is_default")]
    pub trap: String,
    #[serde(skip_serializing_if = "is_default")]
    pub treasure: Vec<Item>,
}

/// Tells an area's exits apart: by the key that one leads to, or else by its place among them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Way {
    To(Name),
    Numbered(usize),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Amendment {
    Name(Name),
    ReadAloud(String),
    Text(String),
    Level(u8),
    Terrain(Terrain),
    /// It takes the place of any that leads to the same area, or that leads nowhere yet in the same direction.
    Exit(Exit),
    NoExit(Name),
    Monsters(Vec<Group>),
    Treasure(Vec<Loot>),
}

impl Way {
    pub fn of(exit: &Exit, index: usize) -> Self {
        exit.to.clone().map_or(Self::Numbered(index), Self::To)
    }
}

impl Amendment {
    fn apply(&self, area: &mut Area) {
        match self.clone() {
            Self::Name(name) => area.name = name,
            Self::ReadAloud(text) => area.read_aloud = text,
            Self::Text(text) => area.text = text,
            Self::Level(level) => area.level = Some(level),
            Self::Terrain(terrain) => area.terrain = Some(terrain),
            Self::Exit(exit) => {
                let same = area.exits.iter().position(|old| old.to.is_some() && old.to == exit.to);
                match same.or(area
                    .exits
                    .iter()
                    .position(|old| old.to.is_none() && old.direction == exit.direction))
                {
                    Some(index) => area.exits[index] = exit,
                    None => area.exits.push(exit),
                }
            }
            Self::NoExit(key) => area.exits.retain(|exit| exit.to.as_ref() != Some(&key)),
            Self::Monsters(monsters) => area.monsters = monsters,
            Self::Treasure(treasure) => area.treasure = treasure,
        }
    }
}

/// The key has the words, and the map the floor and the doors.
fn joined(keyed: &Area, mapped: &Area) -> Area {
    let mut area =
        Area { squares: mapped.squares.clone(), exits: mapped.exits.clone(), ..keyed.clone() };
    area.text = [&*keyed.text, &*mapped.text].join("\n\n").trim().to_owned();
    area.terrain = keyed.terrain.or(mapped.terrain);
    area.level = keyed.level.or(mapped.level);
    if area.name.is_empty() {
        area.name = mapped.name.clone();
    }
    if area.monsters.is_empty() {
        area.monsters = mapped.monsters.clone();
    }
    if area.treasure.is_empty() {
        area.treasure = mapped.treasure.clone();
    }
    area.links.extend(mapped.links.iter().cloned());
    for written in &keyed.exits {
        let is_same = |drawn: &&mut Exit| {
            drawn.to == written.to
                || drawn.direction.is_some() && drawn.direction == written.direction
        };
        match area.exits.iter_mut().find(is_same) {
            Some(drawn) => {
                drawn.secret |= written.secret;
                if written.passage.resists() {
                    drawn.passage = written.passage;
                }
            }
            None => area.exits.push(written.clone()),
        }
    }
    area
}

impl Location {
    /// As it now reads: key and map together, with any amendments.
    pub fn area(&self) -> Arc<Area> {
        let mut area = match (&self.keyed, &self.mapped) {
            (Some(keyed), Some(mapped)) => Arc::new(joined(keyed, mapped)),
            (keyed, mapped) => keyed.clone().or(mapped.clone()).unwrap_or_default(),
        };
        self.amendments.iter().for_each(|amendment| amendment.apply(Arc::make_mut(&mut area)));
        area
    }

    pub fn key(&self) -> &str {
        self.keyed.as_ref().or(self.mapped.as_ref()).map_or("", |area| &area.key)
    }

    /// The kinds of monster that are waiting in it.
    pub fn inhabitants(&self) -> Vec<Name> {
        let written = if self.record.met {
            Vec::new()
        } else {
            self.area().monsters.iter().map(|group| group.name.clone()).collect()
        };
        let mut kinds: Vec<_> = self
            .record
            .survivors
            .iter()
            .filter_map(|each| each.monster())
            .map(|monster| monster.name.clone())
            .chain(written)
            .collect();
        kinds.dedup();
        kinds
    }

    /// Its exits as play has left them: a secret door once found is no longer secret, and a forced one is a plain door.
    pub fn exits(&self) -> Vec<(Way, Exit)> {
        let area = self.area();
        let now = |(index, exit): (usize, &Exit)| {
            let way = Way::of(exit, index);
            let secret = exit.secret && !self.record.found.contains(&way);
            let passage =
                if self.record.opened.contains(&way) { Passage::Door } else { exit.passage };
            (way, Exit { secret, passage, ..exit.clone() })
        };
        area.exits.iter().enumerate().map(now).collect()
    }
}

impl World {
    pub fn site(&self, id: PlaceId) -> Option<&Arc<Site>> {
        self.sites.iter().find(|site| site.id == id)
    }

    pub fn place(&self, id: PlaceId) -> Option<&Arc<Location>> {
        self.places.get(&id).map(|place| &**place)
    }

    pub fn here(&self) -> Option<&Arc<Location>> {
        self.place(self.at?)
    }

    /// The site or the region that the party is in.
    pub fn site_here(&self) -> Option<&Arc<Site>> {
        self.site(self.here()?.site)
    }

    pub fn find(&self, site: PlaceId, key: &str) -> Option<&Arc<Location>> {
        self.place(*self.site(site)?.keys.get(&Name::from(fold(key)))?)
    }

    /// The stat block of this name that the party's site has for itself.
    pub fn own_monster(&self, name: &str) -> Option<&Arc<Monster>> {
        self.site_here()?.monsters.iter().find(|monster| monster.name.is(name))
    }

    /// It takes the place of its namesake in the party's site, or from outside in every site.
    pub(in crate::campaign) fn correct_monster(&mut self, new: &Arc<Monster>) {
        let here = self.here().map(|place| place.site);
        for site in self.sites.iter_mut().filter(|site| here.is_none_or(|here| here == site.id)) {
            if let Some(place) = site.monsters.iter().position(|old| old.name.is(&new.name)) {
                Arc::make_mut(site).monsters[place] = new.clone();
            }
        }
    }

    /// In no useful order.
    pub fn places_of<'w>(&'w self, site: &'w Site) -> impl Iterator<Item = &'w Arc<Location>> {
        site.keys.values().filter_map(|&id| self.place(id))
    }

    pub(in crate::campaign) fn change(&mut self, id: PlaceId, change: impl FnOnce(&mut Location)) {
        _ = self.places.get_mut(&id).map(|place| change(place.to_mut()));
    }

    /// The site gets a new allocation even if nothing in it changes, which is how a drawn map knows that it is stale.
    pub(in crate::campaign) fn change_site(&mut self, id: PlaceId, change: impl FnOnce(&mut Site)) {
        if let Some(site) = self.sites.iter_mut().find(|site| site.id == id) {
            let mut changed = Site::clone(site);
            change(&mut changed);
            *site = Arc::new(changed);
        }
    }
}
