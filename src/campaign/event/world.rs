//! What can happen to sites, areas and hexes.

use std::mem::take;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::campaign::State;
use crate::campaign::state::{Amendment, Cache, Encounter, Location, PlaceId, Site, Way, World};
use crate::content::adventure::{Adventure, Area, Exit, Layout, Part, Passage};
use crate::content::{Listing, Terrain, is_default};
use crate::names::{Name, fold};
use crate::rules::creature::{CreatureId, Fight};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) enum WorldEvent {
    Imported(Box<Intake>),
    Founded {
        site: PlaceId,
        name: Name,
        layout: Layout,
        #[serde(rename = "generated")]
        is_rolled: bool,
    },
    Added {
        site: PlaceId,
        place: PlaceId,
        area: Arc<Area>,
    },
    Amended {
        place: PlaceId,
        key: Name,
        amendment: Amendment,
    },
    Noted {
        place: PlaceId,
        key: Name,
        text: String,
    },
    Entered(Box<Entrance>),
    /// The party is now in no area or hex.
    Left {
        keeps_hex: bool,
    },
    /// The key gave no way there, and one is remembered from now on.
    NewWay,
    /// The party went through it all the same.
    Barred(Passage),
    /// The day's check for losing the way is made.
    Navigated(u64),
    /// It meant to go to the hex of this key.
    Strayed(Name),
    /// A secret door, with the way as each of its two areas lists it.
    Found {
        exit: Exit,
        sides: Vec<(PlaceId, Way)>,
    },
    Opened {
        exit: Exit,
        sides: Vec<(PlaceId, Way)>,
    },
    /// What is beyond each of some exits.
    Heard(Vec<(Exit, Vec<Name>)>),
    /// These foes are the area's own.
    Met {
        place: PlaceId,
        who: Vec<CreatureId>,
    },
    /// Its survivors come back into play, under these names.
    Returned {
        place: PlaceId,
        who: Vec<(CreatureId, Name)>,
    },
    /// Those who are `counted` have been overcome once, and are worth no more experience.
    Stayed {
        place: PlaceId,
        who: Vec<CreatureId>,
        counted: Vec<CreatureId>,
    },
    Looted(PlaceId),
    /// What a rolled room now hides. Nothing is told of it.
    Cached(PlaceId, Cache),
    TrapFound(String),
    TrapSprung(String),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Intake {
    pub adventure: Arc<Adventure>,
    pub site: PlaceId,
    pub name: Name,
    pub outcome: IntakeOutcome,
    /// One for each of the adventure's areas.
    pub places: Vec<PlaceId>,
    /// Areas that the file no longer has, and that play never touched.
    #[serde(default, skip_serializing_if = "is_default")]
    pub removed: Vec<PlaceId>,
    /// Those of its monsters that join the campaign's library.
    #[serde(default, skip_serializing_if = "is_default")]
    pub listed: Vec<Name>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum IntakeOutcome {
    New,
    Updated,
    /// A map has met its key, or a key its map.
    Joined,
}

/// The party comes into an area or a hex. All but `place` is for the telling.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Entrance {
    pub place: PlaceId,
    /// Given on coming into the site or the region.
    #[serde(skip_serializing_if = "is_default")]
    pub site: Option<Name>,
    /// Empty for a corridor.
    #[serde(skip_serializing_if = "is_default")]
    pub title: String,
    #[serde(skip_serializing_if = "is_default")]
    pub terrain: Option<Terrain>,
    /// Given on the first visit.
    #[serde(skip_serializing_if = "is_default")]
    pub read_aloud: String,
    /// Those in plain sight, where the party stops.
    #[serde(skip_serializing_if = "is_default")]
    pub exits: Vec<Exit>,
}

impl WorldEvent {
    pub(in crate::campaign) fn apply(&self, state: &mut State) {
        let world = &mut state.world;
        match self {
            Self::Imported(intake) => intake.apply(state),
            Self::Founded { site, name, layout, is_rolled } => world.found(Site {
                id: *site,
                name: name.clone(),
                layout: *layout,
                is_rolled: *is_rolled,
                ..Site::default()
            }),
            Self::Added { site, place, area } => {
                world.put(*site, *place, Part::Key, area);
                world.change_site(*site, |site| {
                    site.keys.insert(fold(&area.key).into(), *place);
                    site.entrance.get_or_insert(*place);
                });
            }
            Self::Amended { place, amendment, .. } => {
                world.redraw(*place, |place| place.amendments.push(amendment.clone()));
                if let Amendment::Monsters(_) = amendment {
                    world.change(*place, |place| place.record.met = false);
                }
                if let Amendment::Treasure(_) = amendment {
                    world.change(*place, |place| place.record.looted = false);
                }
            }
            Self::Noted { place, text, .. } => {
                world.change(*place, |place| place.record.notes.push(text.clone()))
            }
            Self::Entered(entrance) => move_party(state, Some(entrance.place)),
            Self::Left { keeps_hex } => {
                world.hex = world.hex.filter(|_| *keeps_hex);
                move_party(state, None);
            }
            Self::Navigated(day) => world.navigated_on = *day,
            Self::Found { sides, .. } => sides.iter().for_each(|(place, way)| {
                world.redraw(*place, |place| place.record.found.push(way.clone()))
            }),
            Self::Opened { sides, .. } => sides.iter().for_each(|(place, way)| {
                world.redraw(*place, |place| place.record.opened.push(way.clone()))
            }),
            Self::Met { place, who } => {
                world.change(*place, |place| place.record.met = true);
                state.change_encounter(|encounter| encounter.residents.extend(who));
            }
            Self::Returned { place, who } => {
                let mut survivors = Vec::new();
                world.change(*place, |place| survivors = take(&mut place.record.survivors));
                survivors
                    .iter_mut()
                    .zip(who)
                    .for_each(|(creature, (_, name))| Arc::make_mut(creature).name = name.clone());
                let began = state.now;
                state
                    .encounter
                    .get_or_insert_with(|| Encounter { began, ..Encounter::default() })
                    .creatures
                    .extend(survivors);
            }
            Self::Stayed { place, who, counted } => {
                let mut survivors: Vec<_> =
                    who.iter().filter_map(|&who| state.creature(who)).cloned().collect();
                for creature in survivors.iter_mut().map(Arc::make_mut) {
                    creature.fight = Fight::default();
                    let is_counted = counted.contains(&creature.id);
                    creature
                        .monster_mut()
                        .filter(|_| is_counted)
                        .into_iter()
                        .for_each(|monster| monster.xp = Some(0));
                }
                state.world.change(*place, |place| place.record.survivors.extend(survivors));
            }
            Self::Looted(place) => world.change(*place, |place| place.record.looted = true),
            Self::Cached(place, cache) => {
                world.change(*place, |place| place.record.cache = cache.clone())
            }
            Self::NewWay
            | Self::Barred(_)
            | Self::Strayed(_)
            | Self::Heard(_)
            | Self::TrapFound(_)
            | Self::TrapSprung(_) => {}
        }
    }
}

/// Each place has its own ground.
fn move_party(state: &mut State, to: Option<PlaceId>) {
    let State { world, ground, hoard, .. } = state;
    if let Some(from) = world.at {
        world.change(from, |place| {
            place.record.ground = take(ground);
            place.record.hoard = take(hoard);
        });
    }
    world.came_from = std::mem::replace(&mut world.at, to);
    let Some(to) = to else { return };
    world.change(to, |place| {
        place.record.visited = true;
        ground.append(&mut place.record.ground);
        hoard.append(&mut place.record.hoard);
    });
    if world.site_here().is_some_and(|site| site.layout == Layout::Region) {
        world.hex = Some(to);
    }
}

impl World {
    pub(in crate::campaign) fn found(&mut self, site: Site) {
        self.last_place = self.last_place.max(site.id);
        self.sites.push(Arc::new(site));
    }

    /// For a change that shows on the map, which is laid out again only when its site is replaced.
    fn redraw(&mut self, id: PlaceId, change: impl FnOnce(&mut Location)) {
        self.change(id, change);
        if let Some(site) = self.place(id).map(|place| place.site) {
            self.change_site(site, |_| {});
        }
    }

    fn put(&mut self, site: PlaceId, id: PlaceId, part: Part, area: &Arc<Area>) {
        self.last_place = self.last_place.max(id);
        let blank = || Location { id, site, ..Location::default() }.into();
        let place = self.places.entry(id).or_insert_with(blank).to_mut();
        match part {
            Part::Key => place.keyed = Some(area.clone()),
            Part::Map => place.mapped = Some(area.clone()),
        }
    }
}

impl Intake {
    fn apply(&self, state: &mut State) {
        let adventure = &*self.adventure;
        let world = &mut state.world;
        if world.site(self.site).is_none() {
            world.found(Site {
                id: self.site,
                name: self.name.clone(),
                layout: adventure.layout,
                ..Site::default()
            });
        }
        let placed = || adventure.areas.iter().zip(self.places.iter().copied());
        placed().for_each(|(area, id)| world.put(self.site, id, adventure.part, area));
        self.removed.iter().for_each(|id| _ = world.places.remove(id));
        // An area that was numbered anew gives up its old key.
        let kept = world.site(self.site).into_iter().flat_map(|site| world.places_of(site));
        let keys = kept
            .map(|place| (place.key(), place.id))
            .chain(placed().map(|(area, id)| (&*area.key, id)));
        let keys = keys.map(|(key, id)| (Name::from(fold(key)), id)).collect();
        world.change_site(self.site, |site| {
            site.name = self.name.clone();
            site.keys = keys;
            site.sources.retain(|(part, ..)| *part != adventure.part);
            site.sources.push((adventure.part, adventure.name.clone(), adventure.text.clone()));
            let named = placed().find(|(area, _)| Some(&area.key) == adventure.entrance.as_ref());
            site.entrance = named
                .map(|(_, id)| id)
                .or(site.entrance.filter(|_| self.outcome == IntakeOutcome::Joined))
                .or(self.places.first().copied());
            site.hex_miles = adventure.hex_miles.or(site.hex_miles);
            site.wandering = adventure.wandering.clone().or(site.wandering.take());
            site.monsters.retain(|old| adventure.monsters.iter().all(|new| new.name != old.name));
            site.monsters.extend(adventure.monsters.iter().cloned());
        });
        let listed =
            adventure.monsters.iter().filter(|monster| self.listed.contains(&monster.name));
        Arc::make_mut(&mut state.library).extend(listed.cloned().map(Listing::Monster));
        state.keep_tables(&adventure.tables);
    }
}
