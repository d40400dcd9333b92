//! Areas that have squares. A square is two cells wide, and the walls stand in the squares around the floor.

use std::collections::{BTreeMap, BTreeSet};

use super::geometry::{Bounds, EAST, Point, SIDES, Step};
use super::raster::{Ink, Raster, label, line_glyph, width};
use super::sign::Sign;
use super::survey::Room;
use super::{Scale, Spot};
use crate::campaign::state::PlaceId;
use crate::content::Square;
use crate::content::adventure::Exit;
use crate::names::Name;
use crate::narration::markup::Role;

/// Its points count squares, not cells.
#[derive(Debug, Default)]
pub(super) struct Floor {
    pub squares: BTreeMap<Point, PlaceId>,
    pub doorways: BTreeMap<Point, Doorway>,
    pub chambers: Vec<Chamber>,
}

#[derive(Debug)]
pub(super) struct Doorway {
    pub sign: Option<Sign>,
    /// The first area that lists it.
    pub place: PlaceId,
    /// The way through it from that area.
    pub outward: Step,
    /// For its far side, where the map has nothing there.
    pub beyond: Option<Sign>,
}

#[derive(Debug)]
pub(super) struct Chamber {
    pub place: PlaceId,
    /// Empty for a corridor.
    pub key: Name,
    pub name: Name,
    /// The row of its squares that runs through its middle.
    pub middle: Bounds,
}

fn point(square: Square) -> Point {
    Point::new(square.0.into(), square.1.into())
}

fn cell(square: Point) -> Point {
    Point::new(square.x * 2, square.y)
}

impl Floor {
    pub fn of(rooms: &[&Room]) -> Self {
        let mut floor = Self::default();
        for room in rooms {
            floor.squares.extend(room.area.squares.iter().map(|&square| (point(square), room.id)));
        }
        for room in rooms {
            floor.add_chamber(room);
            for (exit, to) in &room.exits {
                let guessed = || floor.edge_towards(room, exit).filter(|_| to.is_none());
                let Some(at) = exit.at.map(point).or_else(guessed) else { continue };
                let is_behind = |&(east, south): &Step| {
                    floor.squares.get(&at.moved((-east, -south))) == Some(&room.id)
                };
                let outward = SIDES.into_iter().find(is_behind).unwrap_or(EAST);
                let sign = Sign::of(exit);
                let leads_on = to.is_none() && !sign.is_some_and(Sign::is_stairs);
                let beyond = leads_on.then(|| Sign::beyond(exit));
                floor
                    .doorways
                    .entry(at)
                    .and_modify(|doorway| doorway.sign = Sign::of_both(doorway.sign, sign))
                    .or_insert(Doorway { sign, place: room.id, outward, beyond });
            }
        }
        floor
    }

    /// The square just outside a room, in an exit's direction. Without a gap there, a way to an area that the map lacks
    /// would look like a dead end.
    fn edge_towards(&self, room: &Room, exit: &Exit) -> Option<Point> {
        let (east, south) = exit.direction?.step();
        let step = Some((east.into(), south.into())).filter(|step| SIDES.contains(step))?;
        let squares = || room.area.squares.iter().copied().map(point);
        let centre = Bounds::around(squares())?.centre();
        let rank = |square: &Point| {
            let (x, y) = centre.step_to(*square);
            (-(x * step.0 + y * step.1), x.abs() + y.abs())
        };
        let outside = squares().map(|square| square.moved(step));
        outside.filter(|square| !self.squares.contains_key(square)).min_by_key(rank)
    }

    fn add_chamber(&mut self, room: &Room) {
        let squares = || room.area.squares.iter().copied().map(point);
        let Some(bounds) = Bounds::around(squares()) else { return };
        let centre = bounds.first.moved((bounds.width() / 2, (bounds.height() - 1) / 2));
        let distance = |square: &Point| (square.x - centre.x).abs() + (square.y - centre.y).abs();
        let Some(heart) = squares().min_by_key(distance) else { return };
        let (key, name) = match room.area.is_corridor {
            true => Default::default(),
            false => (room.area.key.clone(), room.area.name.clone()),
        };
        self.chambers.push(Chamber { place: room.id, key, name, middle: self.run(heart, room.id) });
    }

    /// The unbroken row of an area's squares to either side of one.
    fn run(&self, square: Point, place: PlaceId) -> Bounds {
        let end = |east: i64| {
            let further = (1..).map(|count| square.moved((east * count, 0)));
            further.take_while(|next| self.squares.get(next) == Some(&place)).last()
        };
        Bounds { first: end(-1).unwrap_or(square), last: end(1).unwrap_or(square) }
    }

    pub fn signs(&self) -> impl Iterator<Item = Sign> {
        let signs = |doorway: &Doorway| [doorway.sign, doorway.beyond];
        self.doorways.values().flat_map(signs).flatten()
    }

    pub fn draw(&self, raster: &mut Raster, scale: Scale) -> Vec<Spot> {
        self.draw_walls(raster);
        for (&square, &place) in &self.squares {
            raster.put(cell(square), '·', Ink::Untrodden(Role::Muted), Some(place));
            for side in [-1, 1] {
                raster.put(
                    cell(square).moved((side, 0)),
                    ' ',
                    Ink::Fixed(Role::Plain),
                    Some(place),
                );
            }
        }
        for (&square, doorway) in &self.doorways {
            let place = Some(doorway.place);
            match doorway.sign {
                Some(sign) => raster.sign(cell(square), sign, place),
                None => raster.put(cell(square), '·', Ink::Untrodden(Role::Muted), place),
            }
            let beyond = cell(square.moved(doorway.outward));
            if let Some(sign) = doorway.beyond.filter(|_| raster.is_free(beyond)) {
                raster.sign(beyond, sign, None);
            }
        }
        self.chambers.iter().map(|chamber| self.draw_label(raster, chamber, scale)).collect()
    }

    fn draw_walls(&self, raster: &mut Raster) {
        let is_floor = |square: Point| self.squares.contains_key(&square);
        let is_gap =
            |square: &Point| self.doorways.get(square).is_some_and(|way| way.sign.is_none());
        let around = |&square: &Point| (0..9).map(move |n| square.moved((n % 3 - 1, n / 3 - 1)));
        let walls: BTreeSet<_> = (self.squares.keys().flat_map(around))
            .filter(|square| !is_floor(*square) && !is_gap(square))
            .collect();
        for &wall in &walls {
            // Two walls join only along a floor, or the walls of rooms that lie close would be rungs of a ladder.
            let joins = |(east, south): Step| {
                let next = wall.moved((east, south));
                let beside =
                    [wall, next].map(|end| [end.moved((south, east)), end.moved((-south, -east))]);
                walls.contains(&next) && beside.into_iter().flatten().any(is_floor)
            };
            let mut sides = SIDES.map(joins);
            // A corner between two gaps turns away from both.
            if !sides.contains(&true) {
                sides = SIDES.map(|(east, south)| is_gap(&wall.moved((-east, -south))));
            }
            raster.put(cell(wall), line_glyph(sides), Ink::Fixed(Role::Plain), None);
            if joins(EAST) {
                raster.put(cell(wall).moved(EAST), '─', Ink::Fixed(Role::Plain), None);
            }
        }
    }

    fn draw_label(&self, raster: &mut Raster, chamber: &Chamber, scale: Scale) -> Spot {
        let place = Some(chamber.place);
        let middle = chamber.middle;
        let key = label(&chamber.key, middle.width() * 2);
        if key.is_empty() {
            let marker = cell(middle.centre());
            return Spot {
                place: chamber.place,
                marker,
                label: Bounds::sized(marker, 1, 1),
                is_keyed: false,
            };
        }
        let start = |run: Bounds, text: &str| {
            Point::new(run.first.x + run.last.x - (width(text) - 1) / 2, run.first.y)
        };
        let mut write = |run: Bounds, text: &str, role| {
            let first = start(run, text);
            let margins = [first.moved((-1, 0)), first.moved((width(text), 0))];
            for margin in margins.into_iter().filter(|margin| margin.x <= run.last.x * 2 + 1) {
                raster.put(margin, ' ', Ink::Fixed(Role::Plain), place);
            }
            raster.write(first, text, role, place);
        };
        write(middle, &key, Role::Name);
        let below = middle.centre().moved((0, 1));
        let has_room = scale == Scale::Large && self.squares.get(&below).copied() == place;
        let name = label(&chamber.name, i64::MAX);
        if has_room && !name.is_empty() && !chamber.name.is(&chamber.key) {
            let run = self.run(below, chamber.place);
            if width(&name) < run.width() * 2 {
                write(run, &name, Role::Plain);
            }
        }
        let first = start(middle, &key);
        let label = Bounds::sized(first, width(&key), 1);
        Spot { place: chamber.place, marker: first.moved((-1, 0)), label, is_keyed: true }
    }
}
