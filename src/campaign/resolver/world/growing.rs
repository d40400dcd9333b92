//! A dungeon that is rolled as it is explored. Each room gets a place on a grid, so that its exits lead somewhere.

use super::intake::Making;
use super::moving::{Stay, known_way};
use crate::campaign::action::Meet;
use crate::campaign::event::{ExpeditionEvent, Hazard, WorldEvent};
use crate::campaign::resolver::expedition::Activity;
use crate::campaign::resolver::{Decided, Resolver};
use crate::campaign::state::{Amendment, Cache, Location, PlaceId, StreamId};
use crate::campaign::{Event, Refusal};
use crate::content::adventure::{Area, Exit, Layout, OUTSIDE, Passage};
use crate::content::{Direction, Square};
use crate::names::Name;
use crate::rules::Game;
use crate::rules::exploration::Environment;
use crate::rules::throw::{Throw, die};
use crate::rules::time::TURN;
use crate::rules::treasure::{Contents, Hoard};
use crate::tables::How;

const WALLS: [Direction; 4] =
    [Direction::North, Direction::East, Direction::West, Direction::South];
/// In squares, where a room's words give no size.
const USUAL_SIDE: i32 = 3;

/// From its north-west square to its south-east one.
#[derive(Clone, Copy)]
struct Floor(Square, Square);

impl Floor {
    /// Just beyond a doorway, as seen going that way.
    fn beyond(door: Square, heading: Direction, across: i32, along: i32) -> Self {
        let span = |at: i32, step: i32| match step {
            0 => (at - across / 2, at - across / 2 + across - 1),
            1.. => (at + 1, at + along),
            _ => (at - along, at - 1),
        };
        let (east, south) = heading.step();
        let (west_end, east_end) = span(door.0, east);
        let (north_end, south_end) = span(door.1, south);
        Self(Square(west_end, north_end), Square(east_end, south_end))
    }

    /// Whether no wall could stand between the two.
    fn touches(self, other: Self) -> bool {
        self.0.0 <= other.1.0 + 1
            && other.0.0 <= self.1.0 + 1
            && self.0.1 <= other.1.1 + 1
            && other.0.1 <= self.1.1 + 1
    }

    /// In the middle of that wall.
    fn doorway(self, wall: Direction) -> Square {
        let along = |low: i32, high: i32, step: i32| match step {
            0 => low.midpoint(high),
            1.. => high + 1,
            _ => low - 1,
        };
        let (east, south) = wall.step();
        Square(along(self.0.0, self.1.0, east), along(self.0.1, self.1.1, south))
    }

    fn squares(self) -> Vec<Square> {
        (self.0.1..=self.1.1)
            .flat_map(|row| (self.0.0..=self.1.0).map(move |column| Square(column, row)))
            .collect()
    }
}

/// Across and along, in squares, from words such as `30 by 60 feet` or `40 feet across`.
fn size_of(shape: &str) -> (i32, i32) {
    let words: Vec<_> = shape.split([' ', '-', ',']).collect();
    let squares = |word: &str| word.parse::<i32>().ok().map(|feet| (feet / 10).clamp(1, 8));
    let Some(first) = words.iter().position(|word| squares(word).is_some()) else {
        return (USUAL_SIDE, USUAL_SIDE);
    };
    let across = squares(words[first]).unwrap_or(USUAL_SIDE);
    let along =
        words.get(first + 2).filter(|_| words[first + 1] == "by").and_then(|word| squares(word));
    (across, along.unwrap_or(across))
}

/// One exit of a result such as `Ahead, a locked iron door; left, an open arch`, for a party that came in going that way.
fn exit_from(words: &str, heading: Direction) -> Option<Exit> {
    let words = words.trim().to_lowercase();
    let (place, what) = words.split_once(',')?;
    let has = |sought: &[&str]| sought.iter().any(|word| what.contains(word));
    let passage = match () {
        () if has(&["going down"]) => Passage::Down,
        () if has(&["going up"]) => Passage::Up,
        () if has(&["locked"]) => Passage::Locked,
        () if has(&["stuck", "spiked", "bricked"]) => Passage::Stuck,
        () if has(&["portcullis"]) => Passage::Portcullis,
        () if has(&["door", "slab"]) => Passage::Door,
        () => Passage::Open,
    };
    let direction = match place {
        "left" => heading.turned(6),
        "right" => heading.turned(2),
        _ => heading,
    };
    Some(Exit { direction: Some(direction), passage, secret: has(&["secret"]), ..Exit::default() })
}

fn unexplored(place: &Location) -> Option<usize> {
    place
        .exits()
        .iter()
        .position(|(_, exit)| exit.to.is_none() && exit.at.is_some() && !exit.secret)
}

impl Resolver<'_> {
    /// Getting there takes a turn. From a dead end, the party first goes back to the nearest exit that it has not tried.
    pub(super) fn explore(&mut self, chosen: Option<usize>) -> Decided {
        self.move_on()?;
        let is_under_way = self.state.world.site_here().is_some_and(|site| site.is_rolled);
        if is_under_way {
            let here = self.here()?;
            let is_dead_end = chosen.or(unexplored(&here)).is_none();
            let way_back = is_dead_end
                .then(|| known_way(&self.state.world, here.id, |place| unexplored(place).is_some()))
                .flatten();
            if !self.walk(&way_back.unwrap_or_default())? || self.springs_a_trap()? {
                return Ok(());
            }
        } else {
            self.leave_place();
            self.abandon();
            if !self.state.is_underground() {
                self.delve(None)?;
            }
        }
        self.pass(TURN, Activity::Enduring)?;
        if self.state.encounter.is_some() {
            return Ok(());
        }
        if is_under_way { self.open_up(chosen) } else { self.begin_dungeon() }
    }

    fn level(&self) -> u8 {
        if let Environment::Dungeon(level) = self.state.environment() { level } else { 1 }
    }

    fn begin_dungeon(&mut self) -> Decided {
        let numbered = |number| {
            Name::from(if number == 1 {
                "The Depths".to_owned()
            } else {
                format!("The Depths {number}")
            })
        };
        let name = (1..)
            .map(numbered)
            .find(|name| self.state.world.sites.iter().all(|site| !site.name.is(name)));
        let site = self.found_site(name.unwrap_or_default(), Layout::Site, Making::Rolled);
        let way_in =
            Exit { direction: Some(Direction::North), at: Some(Square(0, 0)), ..Exit::default() };
        self.roll_room(site, self.level(), &way_in, None)
    }

    /// Each room of a level, with its floor.
    fn floors(&self, site: PlaceId, level: u8) -> Vec<(PlaceId, Floor)> {
        let world = &self.state.world;
        let areas = world
            .site(site)
            .into_iter()
            .flat_map(|site| world.places_of(site))
            .map(|place| (place.id, place.area()));
        areas
            .filter(|(_, area)| area.level == Some(level))
            .filter_map(|(id, area)| area.bounds().map(|(low, high)| (id, Floor(low, high))))
            .collect()
    }

    /// Goes through an exit that leads nowhere yet. If every exit is tried, the party finds one more.
    fn open_up(&mut self, chosen: Option<usize>) -> Decided {
        let here = self.here()?;
        let exits = here.exits();
        let overlooked = || {
            let (low, high) = here.area().bounds().unwrap_or_default();
            let free = WALLS
                .into_iter()
                .find(|&wall| exits.iter().all(|(_, exit)| exit.direction != Some(wall)));
            let at = Some(Floor(low, high).doorway(free.unwrap_or(Direction::North)));
            Exit {
                direction: free.or(Some(Direction::Down)),
                passage: if free.is_some() { Passage::Open } else { Passage::Down },
                at,
                ..Exit::default()
            }
        };
        let exit = chosen
            .or(unexplored(&here))
            .and_then(|index| exits.get(index))
            .map_or_else(overlooked, |(_, exit)| exit.clone());
        if exit.passage.resists() {
            self.emit(WorldEvent::Barred(exit.passage));
        }
        let level = match exit.passage {
            Passage::Down => self.level().saturating_add(1),
            Passage::Up => self.level().saturating_sub(1).max(1),
            _ => self.level(),
        };
        let threshold = Floor::beyond(exit.at.unwrap_or_default(), heading_of(&exit), 1, 1);
        let in_the_way = self
            .floors(here.site, level)
            .into_iter()
            .find(|&(id, floor)| id != here.id && floor.touches(threshold));
        let Some(known) = in_the_way.and_then(|(id, _)| self.state.world.place(id)).cloned() else {
            return self.roll_room(here.site, level, &exit, Some(&here));
        };
        self.join_areas(&here.key().into(), &Exit { to: Some(known.key().into()), ..exit })?;
        self.arrive(known.id, Stay::Stopping)
    }

    fn roll_room(
        &mut self,
        site: PlaceId,
        level: u8,
        way_in: &Exit,
        from: Option<&Location>,
    ) -> Decided {
        let heading = heading_of(way_in);
        let door = way_in.at.unwrap_or_default();
        let room = self.draw("Room", How::default())?;
        let exits = self.draw_unseen("Exits")?;
        let dressing = self.draw("Dressing", How::default())?;

        // A room that would run into another is cut down until it fits.
        let (across, along) = size_of(&room);
        let others = self.floors(site, level);
        let mut sizes = (0..across.max(along))
            .map(|cut| Floor::beyond(door, heading, (across - cut).max(1), (along - cut).max(1)));
        let floor = sizes
            .find(|floor| others.iter().all(|(_, other)| !floor.touches(*other)))
            .unwrap_or(Floor::beyond(door, heading, 1, 1));

        let back = match from {
            Some(from) => way_in.reversed(&from.key().into()),
            None => Exit {
                direction: Some(heading.opposite()),
                passage: Passage::Up,
                to: Some(OUTSIDE.into()),
                ..way_in.clone()
            },
        };
        let mut ways = vec![Exit { secret: false, ..back }];
        for exit in exits.split(';').filter_map(|words| exit_from(words, heading)) {
            let wall = exit.direction.unwrap_or(heading);
            // The fourth exit of a room has no wall left, so it is a way down.
            let is_taken = ways.iter().any(|other| other.direction == Some(wall));
            let passage = if is_taken {
                Passage::Down
            } else if exit.passage == Passage::Up && level == 1 {
                Passage::Open
            } else {
                exit.passage
            };
            let at = if is_taken { floor.1 } else { floor.doorway(wall) };
            ways.push(Exit {
                direction: Some(if is_taken { Direction::Down } else { wall }),
                passage,
                at: Some(at),
                ..exit
            });
        }
        let count = self.state.world.site(site).map_or(0, |site| site.keys.len());
        let is_free = |key: &Name| self.state.world.find(site, key).is_none();
        let key = (count + 1..)
            .map(|number| Name::from(number.to_string()))
            .find(is_free)
            .ok_or(Refusal::SiteFull)?;
        let read_aloud = format!("{room}. {dressing}.");
        let area = Area {
            key: key.clone(),
            text: read_aloud.clone(),
            read_aloud,
            level: Some(level),
            exits: ways,
            squares: floor.squares(),
            ..Area::default()
        };
        let place = self.add_area(site, area)?;
        if let Some(from) = from {
            let amendment =
                Amendment::Exit(Exit { to: Some(key), secret: false, ..way_in.clone() });
            self.emit(WorldEvent::Amended { place: from.id, key: from.key().into(), amendment });
        }
        self.arrive(place, Stay::Stopping)?;
        self.stock_rolled(place)
    }

    /// The result is not told, though its dice are kept.
    fn draw_unseen(&mut self, table: &str) -> Decided<String> {
        let draw = self.roll_table(table, How::default())?;
        let throw = |(die, face): (crate::random::Die, _)| Throw {
            sides: u32::try_from(die.highest()).unwrap_or(0),
            faces: [face].into(),
            modifier: 0,
            multiplier: 1,
        };
        self.emit(Event::Threw(
            draw.faces().filter(|(die, _)| die.lowest() == 1).map(throw).collect(),
        ));
        Ok(draw.text())
    }

    /// As `stock` does it, but a room with a trap or with hidden treasure looks empty.
    fn stock_rolled(&mut self, place: PlaceId) -> Decided {
        let rules = self.part(Game::treasure)?;
        let throw = Throw::roll(1, 6, &mut self.dice(StreamId::Exploration))?;
        let (contents, chance) = rules.stocking(throw.total());
        if matches!(contents, Contents::Monster | Contents::Special) {
            self.emit(ExpeditionEvent::Stocked { throw, contents });
            let has_treasure = chance > 0 && self.chance(Hazard::Treasure, chance)?;
            if contents == Contents::Special {
                let text = self.draw("Special", How::default())?;
                let key = self.here()?.key().into();
                return self.done(WorldEvent::Noted { place, key, text });
            }
            self.meet(&Meet::default())?;
            if has_treasure {
                self.occupants_treasure()?;
            }
            return self.done(WorldEvent::Met { place, who: self.foe_ids() });
        }
        self.emit(Event::Threw(vec![throw]));
        let hoard = Hoard::Unguarded(self.level());
        let best = self.best_level();
        let mut treasure =
            self.rolling_quietly(StreamId::Exploration, |dice| die(6, dice)).and_then(|face| {
                if i64::from(face) > chance.into() {
                    return Ok(Vec::new());
                }
                self.rolling_quietly(StreamId::Treasure, |dice| rules.roll_hoard(hoard, best, dice))
            })?;
        treasure.retain(|item| item.count > 0);
        let trap =
            if contents == Contents::Trap { self.draw_unseen("Trap")? } else { String::new() };
        self.done(WorldEvent::Cached(place, Cache { trap, treasure }))
    }
}

/// Stairs come out as if from the south.
fn heading_of(exit: &Exit) -> Direction {
    exit.direction.filter(|direction| WALLS.contains(direction)).unwrap_or(Direction::North)
}
