//! Turns the squares of a map into rooms and pieces of corridor, joined by exits.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::{add_paragraph, labelled, remark_on};
use crate::content::adventure::{Adventure, Area, Exit, MOST_AREAS, Part, Passage};
use crate::content::{Direction, FEET_PER_SQUARE, Square};

const MOST_SQUARES: u64 = 250_000;
const FARTHEST: i64 = 1_000_000;
pub(super) const SIDES: [Direction; 4] =
    [Direction::North, Direction::East, Direction::South, Direction::West];

pub(super) fn check_squares(count: u64) -> Result<(), String> {
    if count > MOST_SQUARES {
        return Err("it has more than 250,000 squares of floor; export a smaller map".into());
    }
    Ok(())
}

pub(super) fn check_areas(count: usize) -> Result<(), String> {
    if count > MOST_AREAS {
        return Err("it has more than 10,000 areas; take it in a level at a time".into());
    }
    Ok(())
}

/// Every square is made here, so no step from one can overflow.
pub(super) fn square(column: f64, row: f64) -> Result<Square, String> {
    if column.abs().max(row.abs()) > FARTHEST as f64 {
        return Err(format!(
            "the square at {column}, {row} is more than 1,000,000 from the origin; \
             export the map again"
        ));
    }
    Ok(Square(column.floor() as i32, row.floor() as i32))
}

pub(super) fn beside(square: Square, direction: Direction) -> Square {
    let (east, south) = direction.step();
    Square(square.0 + east, square.1 + south)
}

/// A square that joins the two on either side of it, or one of them to the outside.
pub(super) struct Doorway {
    /// Either way through it.
    pub direction: Direction,
    pub passage: Passage,
    pub secret: bool,
    /// For the text of the areas on both sides.
    pub notes: BTreeSet<String>,
}

#[derive(Default)]
pub(super) struct FloorPlan {
    /// The rooms, to which the corridors are added. Their squares come from `owners`.
    pub areas: Vec<Area>,
    /// The index of the area that each square is in.
    pub owners: BTreeMap<Square, usize>,
    /// Floor that is in no room. A doorway is taken out of both.
    pub corridors: BTreeSet<Square>,
    pub doorways: BTreeMap<Square, Doorway>,
    /// Ways outside that have no square of their own.
    pub ways_out: Vec<(Square, Exit)>,
    /// Text for whichever area a square turns out to be in.
    pub notes: Vec<(Square, String)>,
    pub entrance: Option<Square>,
}

impl FloorPlan {
    pub fn is_floor(&self, square: Square) -> bool {
        self.owners.contains_key(&square)
            || self.corridors.contains(&square)
            || self.doorways.contains_key(&square)
    }

    /// Gives a room the scraps of floor that lead nowhere else, such as the ragged edge of a cave.
    pub fn absorb_alcoves(&mut self) {
        const LARGEST: usize = 6;
        let ways_out: BTreeSet<_> = self.ways_out.iter().map(|&(square, _)| square).collect();
        let mut unseen = self.corridors.clone();
        while let Some(start) = unseen.pop_first() {
            let mut squares = Vec::new();
            let mut rooms = BTreeSet::new();
            let mut leads_on = false;
            let mut waiting = vec![start];
            while let Some(square) = waiting.pop() {
                squares.push(square);
                leads_on |= ways_out.contains(&square);
                for next in SIDES.map(|side| beside(square, side)) {
                    leads_on |= self.doorways.contains_key(&next);
                    rooms.extend(self.owners.get(&next).copied());
                    waiting.extend(unseen.take(&next));
                }
            }
            let is_alcove = !leads_on && rooms.len() == 1 && squares.len() <= LARGEST;
            if let Some(&room) = rooms.first().filter(|_| is_alcove) {
                for square in squares {
                    self.corridors.remove(&square);
                    self.owners.insert(square, room);
                }
            }
        }
    }

    /// Gives the adventure its areas and its entrance.
    pub fn finish(mut self, mut adventure: Adventure) -> Result<Adventure, String> {
        self.settle_doorways(&mut adventure.remarks);
        let rooms = self.areas.len();
        self.split_corridors(rooms)?;
        if self.owners.is_empty() {
            return Err("the map has no floor; export it again".into());
        }
        for (&square, &owner) in &self.owners {
            self.areas[owner].squares.push(square);
        }
        let mut middles: Vec<_> = self.areas.iter().map(|area| middle(&area.squares)).collect();
        self.join_open_sides(&middles);
        self.join_doorways(rooms, &mut middles)?;
        for (square, exit) in std::mem::take(&mut self.ways_out) {
            match self.area_at(square) {
                Some(area) => self.areas[area].exits.push(exit),
                None => {
                    adventure.remarks.push(format!("A way out at {} is off the floor.", at(square)))
                }
            }
        }
        self.place_notes(&mut adventure);
        let entrance = self.entrance.and_then(|square| self.area_at(square));
        adventure.entrance = entrance.map(|area| self.areas[area].key.clone());
        if self.areas.len() > rooms {
            let pieces = self.areas.len() - rooms;
            adventure
                .remarks
                .insert(0, format!("Its corridors are cut into pieces, keyed c1 to c{pieces}."));
        }
        if entrance.is_none() {
            adventure
                .remarks
                .push("It shows no way in, so the party starts in the first area.".into());
        }
        let cut_off = self.cut_off(entrance.unwrap_or(0));
        remark_on(&mut adventure.remarks, "No way leads from the entrance to", cut_off);
        adventure.part = Part::Map;
        adventure.areas = self.areas.into_iter().map(Arc::new).collect();
        Ok(adventure)
    }

    fn settle_doorways(&mut self, remarks: &mut Vec<String>) {
        let mut stray = Vec::new();
        for (square, doorway) in std::mem::take(&mut self.doorways) {
            let sides = [doorway.direction, doorway.direction.opposite()];
            if sides.iter().any(|&side| self.is_floor(beside(square, side))) {
                self.owners.remove(&square);
                self.corridors.remove(&square);
                self.doorways.insert(square, doorway);
            } else {
                stray.push(format!("({})", at(square)));
                self.notes.extend(doorway.notes.into_iter().map(|note| (square, note)));
            }
        }
        remark_on(remarks, "Doors that join nothing, left out", stray);
    }

    /// A secret door makes no junction, since the break on the players' map would give it away.
    fn is_junction(&self, square: Square) -> bool {
        let leads_on = |side: &&Direction| {
            let next = beside(square, **side);
            self.doorways.get(&next).map_or_else(|| self.is_floor(next), |door| !door.secret)
        };
        // A corner of a wide corridor belongs with the rest of its width.
        let is_wide = |side: &Direction| {
            (0..3).all(|turn| self.corridors.contains(&beside(square, side.turned(turn))))
        };
        SIDES.iter().filter(leads_on).count() > 2 || SIDES.iter().any(is_wide)
    }

    /// A piece is a junction, or the run from one to the next, to a door or to a dead end.
    fn split_corridors(&mut self, rooms: usize) -> Result<(), String> {
        let (junctions, runs): (BTreeSet<Square>, BTreeSet<Square>) =
            self.corridors.iter().partition(|&&square| self.is_junction(square));
        for start in std::mem::take(&mut self.corridors) {
            if self.owners.contains_key(&start) {
                continue;
            }
            let (alike, name) = if junctions.contains(&start) {
                (&junctions, "Junction")
            } else {
                (&runs, "Corridor")
            };
            let piece = self.add_corridor(rooms, name)?;
            let mut waiting = vec![start];
            while let Some(square) = waiting.pop() {
                if alike.contains(&square) && self.owners.insert(square, piece).is_none() {
                    waiting.extend(SIDES.map(|side| beside(square, side)));
                }
            }
        }
        check_areas(self.areas.len())
    }

    fn add_corridor(&mut self, rooms: usize, name: &str) -> Result<usize, String> {
        let index = self.areas.len();
        check_areas(index + 1)?;
        self.areas.push(Area {
            key: format!("c{}", index - rooms + 1).into(),
            name: name.into(),
            is_corridor: true,
            ..Area::default()
        });
        Ok(index)
    }

    /// Areas that touch get one way between them, on the side where they touch most.
    fn join_open_sides(&mut self, middles: &[Square]) {
        let mut borders = BTreeMap::<(usize, usize), [u32; 4]>::new();
        for (&square, &from) in &self.owners {
            for (index, side) in SIDES.into_iter().enumerate() {
                if let Some(&to) = self.owners.get(&beside(square, side)).filter(|&&to| to > from) {
                    borders.entry((from, to)).or_default()[index] += 1;
                }
            }
        }
        for ((from, to), lengths) in borders {
            let longest = SIDES.into_iter().zip(lengths).max_by_key(|&(_, length)| length);
            let exit = Exit { direction: longest.map(|(side, _)| side), ..Exit::default() };
            self.join(from, to, exit, middles);
        }
    }

    fn join_doorways(&mut self, rooms: usize, middles: &mut Vec<Square>) -> Result<(), String> {
        // Two doorways in a row get a corridor with no squares between them, so both must be passed.
        let mut gaps = BTreeMap::new();
        let doorways = std::mem::take(&mut self.doorways);
        for (&square, doorway) in &doorways {
            let mut ends = Vec::new();
            for side in [doorway.direction.opposite(), doorway.direction] {
                let next = beside(square, side);
                let pair = (square.min(next), square.max(next));
                if doorways.contains_key(&next) && !gaps.contains_key(&pair) {
                    gaps.insert(pair, self.add_corridor(rooms, "Corridor")?);
                    middles.push(square);
                }
                let end = self.owners.get(&next).or(gaps.get(&pair));
                ends.extend(end.map(|&area| (area, side.opposite())));
            }
            for &(area, direction) in &ends {
                for note in &doorway.notes {
                    add_paragraph(
                        &mut self.areas[area].text,
                        &labelled(&direction.to_string(), note),
                    );
                }
            }
            let exit = Exit {
                direction: ends.first().map(|&(_, direction)| direction),
                passage: doorway.passage,
                secret: doorway.secret,
                at: Some(square),
                ..Exit::default()
            };
            match ends[..] {
                [(from, _), (to, _)] => self.join(from, to, exit, middles),
                [(from, _)] => self.areas[from].exits.push(exit),
                _ => {}
            }
        }
        self.doorways = doorways;
        Ok(())
    }

    fn join(&mut self, from: usize, to: usize, mut exit: Exit, middles: &[Square]) {
        exit.to = Some(self.areas[to].key.clone());
        exit.feet = Some(squares_between(middles[from], middles[to]).max(1) * FEET_PER_SQUARE);
        let back = exit.reversed(&self.areas[from].key);
        self.areas[from].exits.push(exit);
        self.areas[to].exits.push(back);
    }

    /// A doorway counts as part of an area that it opens on.
    fn area_at(&self, square: Square) -> Option<usize> {
        let sides =
            self.doorways.get(&square).map(|door| [door.direction, door.direction.opposite()]);
        let around = sides.into_iter().flatten().map(|side| beside(square, side));
        std::iter::once(square).chain(around).find_map(|square| self.owners.get(&square).copied())
    }

    fn place_notes(&mut self, adventure: &mut Adventure) {
        let mut placed = BTreeSet::new();
        let mut stray = Vec::new();
        for (square, note) in std::mem::take(&mut self.notes) {
            let area = self.area_at(square);
            if area.is_none() {
                stray.push(format!("({})", at(square)));
            }
            if placed.insert((area, note.clone())) {
                let text = area.map_or(&mut adventure.text, |area| &mut self.areas[area].text);
                add_paragraph(text, &note);
            }
        }
        remark_on(&mut adventure.remarks, "Notes off the floor, kept in the map's text", stray);
    }

    /// The keys of the areas that cannot be reached.
    fn cut_off(&self, entrance: usize) -> Vec<String> {
        let mut unreached: BTreeMap<&str, &Area> =
            self.areas.iter().map(|area| (&*area.key, area)).collect();
        let mut waiting = vec![&*self.areas[entrance].key];
        while let Some(key) = waiting.pop() {
            if let Some(area) = unreached.remove(key) {
                waiting.extend(area.exits.iter().filter_map(|exit| exit.to.as_deref()));
            }
        }
        let keys = self.areas.iter().map(|area| area.key.to_string());
        keys.filter(|key| unreached.contains_key(key.as_str())).collect()
    }
}

fn at(square: Square) -> String {
    format!("{}, {}", square.0, square.1)
}

fn squares_between(one: Square, other: Square) -> u32 {
    one.0.abs_diff(other.0) + one.1.abs_diff(other.1)
}

/// The square nearest to their centre, which for a bent corridor is not on the floor.
fn middle(squares: &[Square]) -> Square {
    let count = squares.len() as i64;
    let columns: i64 = squares.iter().map(|square| i64::from(square.0)).sum();
    let rows: i64 = squares.iter().map(|square| i64::from(square.1)).sum();
    let off_centre = |square: &Square| {
        (i64::from(square.0) * count - columns).abs() + (i64::from(square.1) * count - rows).abs()
    };
    squares.iter().copied().min_by_key(off_centre).unwrap_or_default()
}
