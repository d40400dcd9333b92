//! The JSON of donjon's dungeon generators.

use std::collections::{BTreeMap, BTreeSet};

use serde::Deserialize;
use serde_json::{Map, Value};

use super::donjon_contents::{stock, wandering_table};
use super::floor_plan::{Doorway, FloorPlan, SIDES, beside, check_areas, check_squares, square};
use super::{MOST_REPEATED_BYTES, add_paragraph, keep_unknown, labelled, remark_on, words};
use crate::content::adventure::{Adventure, Area, Exit, Passage};
use crate::content::{Direction, Square};
use crate::names::Keyword;

#[derive(Deserialize)]
pub(super) struct Dungeon {
    cells: Vec<Vec<u64>>,
    cell_bit: Bits,
    rooms: Vec<Option<Room>>,
    #[serde(default)]
    settings: Settings,
    stairs: Option<Vec<WayOut>>,
    egress: Option<Vec<WayOut>>,
    corridor_features: Option<BTreeMap<String, Feature>>,
    details: Option<Map<String, Value>>,
    wandering_monsters: Option<Map<String, Value>>,
    #[serde(flatten)]
    unknown: Map<String, Value>,
}

#[derive(Deserialize)]
struct Bits {
    room: u64,
    room_id: u64,
    corridor: u64,
    arch: u64,
    door: u64,
    locked: u64,
    trapped: u64,
    secret: u64,
    portcullis: u64,
    stair_down: u64,
    stair_up: u64,
}

/// donjon writes a number as a string or not, as it happens.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Settings {
    name: Value,
    level: Value,
    bleed: Value,
}

#[derive(Deserialize)]
struct Room {
    id: Value,
    doors: Option<BTreeMap<String, Vec<Door>>>,
    #[serde(default)]
    contents: Value,
}

#[derive(Deserialize)]
struct Position {
    col: Value,
    row: Value,
}

#[derive(Deserialize)]
struct Door {
    #[serde(flatten)]
    position: Position,
    desc: Option<String>,
    #[serde(default)]
    trap: Value,
    #[serde(default)]
    secret: Value,
}

#[derive(Deserialize)]
struct WayOut {
    #[serde(flatten)]
    position: Position,
    dir: Option<String>,
    key: Option<String>,
}

#[derive(Deserialize)]
struct Feature {
    #[serde(default)]
    detail: Value,
    #[serde(default)]
    summary: Value,
    #[serde(default)]
    marks: Vec<Position>,
}

fn number(value: &Value, what: &str) -> Result<i32, String> {
    words(value).parse().map_err(|_| {
        format!("{what} is {value}, not a whole number up to 1,000,000; export the map again")
    })
}

impl Position {
    fn square(&self, bleed: i32) -> Result<Square, String> {
        let column = f64::from(number(&self.col, "a `col`")?);
        let row = f64::from(number(&self.row, "a `row`")?);
        square(column + f64::from(bleed), row + f64::from(bleed))
    }
}

pub(super) fn read(dungeon: Dungeon, name: &str) -> Result<Adventure, String> {
    let title = words(&dungeon.settings.name);
    let name = if title.is_empty() { name } else { &title };
    let mut adventure = Adventure { name: name.into(), ..Adventure::default() };
    for (field, value) in dungeon.details.iter().flatten() {
        add_paragraph(&mut adventure.text, &labelled(field, &words(value)));
    }
    keep_unknown(&mut adventure, &dungeon.unknown);
    let bleed = match &dungeon.settings.bleed {
        bleed if words(bleed).is_empty() => 0,
        bleed => number(bleed, "`bleed`")?,
    };
    let mut plan = FloorPlan::default();
    let rooms = add_rooms(&mut plan, &dungeon, &mut adventure.remarks)?;
    add_cells(&mut plan, &dungeon, rooms)?;
    describe_doors(&mut plan, &dungeon, bleed)?;
    add_ways_out(&mut plan, &dungeon, bleed)?;
    add_features(&mut plan, &dungeon, &mut adventure.text)?;
    if let Some(rows) = dungeon.wandering_monsters.as_ref().filter(|rows| !rows.is_empty()) {
        wandering_table(&mut adventure, rows);
    }
    let mut adventure = plan.finish(adventure)?;
    let level = words(&dungeon.settings.level).parse().ok();
    for area in &mut adventure.areas {
        std::sync::Arc::make_mut(area).level = level;
    }
    Ok(adventure)
}

/// Returns the index of each room by its number.
fn add_rooms(
    plan: &mut FloorPlan,
    dungeon: &Dungeon,
    remarks: &mut Vec<String>,
) -> Result<BTreeMap<u64, usize>, String> {
    let mut indexes = BTreeMap::new();
    let mut strangers = BTreeSet::new();
    check_areas(dungeon.rooms.iter().flatten().count())?;
    for room in dungeon.rooms.iter().flatten() {
        let id = words(&room.id).parse::<u64>().map_err(|_| {
            format!("a room's `id` is {}, not a number; export the map again", room.id)
        })?;
        if indexes.insert(id, plan.areas.len()).is_some() {
            return Err(format!("two rooms have the `id` {id}; give each its own"));
        }
        let mut area = Area { key: id.to_string().into(), ..Area::default() };
        stock(&mut area, &room.contents, &mut strangers);
        plan.areas.push(area);
    }
    remark_on(remarks, "Monsters that are not in the library, left as text", strangers);
    Ok(indexes)
}

fn add_cells(
    plan: &mut FloorPlan,
    dungeon: &Dungeon,
    mut rooms: BTreeMap<u64, usize>,
) -> Result<(), String> {
    let bits = &dungeon.cell_bit;
    let mut floor = Vec::new();
    for (row, cells) in dungeon.cells.iter().enumerate() {
        for (column, &cell) in cells.iter().enumerate() {
            if cell & (bits.room | bits.corridor) != 0 {
                floor.push((square(column as f64, row as f64)?, cell));
                check_squares(floor.len() as u64)?;
            }
        }
    }
    for &(square, cell) in &floor {
        let id = (cell & bits.room_id).checked_shr(bits.room_id.trailing_zeros()).unwrap_or(0);
        if cell & bits.room == 0 || id == 0 {
            plan.corridors.insert(square);
            continue;
        }
        let room = *rooms.entry(id).or_insert_with(|| {
            plan.areas.push(Area { key: id.to_string().into(), ..Area::default() });
            plan.areas.len() - 1
        });
        plan.owners.insert(square, room);
    }
    for (square, cell) in floor {
        add_doorway(plan, bits, square, cell);
    }
    Ok(())
}

fn add_doorway(plan: &mut FloorPlan, bits: &Bits, square: Square, cell: u64) {
    let passages = [
        (bits.stair_up, Passage::Up),
        (bits.stair_down, Passage::Down),
        (bits.portcullis, Passage::Portcullis),
        (bits.locked, Passage::Locked),
        (bits.door | bits.trapped | bits.secret, Passage::Door),
        (bits.arch, Passage::Open),
    ];
    let Some((_, passage)) = passages.into_iter().find(|(bit, _)| cell & bit != 0) else { return };
    let open: Vec<_> =
        SIDES.into_iter().filter(|&side| plan.is_floor(beside(square, side))).collect();
    if passage == Passage::Up {
        plan.entrance.get_or_insert(square);
    }
    // Stairs that are not at a dead end stay floor, so that the party can walk past them.
    if matches!(passage, Passage::Up | Passage::Down) && open.len() != 1 {
        plan.ways_out.push((square, Exit { passage, ..Exit::default() }));
        return;
    }
    let likeliest = open.iter().copied().max_by_key(|&side| {
        (open.contains(&side.opposite()), plan.owners.contains_key(&beside(square, side)))
    });
    let direction = likeliest.unwrap_or(Direction::North);
    let secret = cell & bits.secret != 0;
    plan.doorways.insert(square, Doorway { direction, passage, secret, notes: BTreeSet::new() });
}

/// Only a door's description tells whether it is stuck, or both trapped and locked.
fn describe_doors(plan: &mut FloorPlan, dungeon: &Dungeon, bleed: i32) -> Result<(), String> {
    for (index, room) in dungeon.rooms.iter().flatten().enumerate() {
        for (wall, doors) in room.doors.iter().flatten() {
            for door in doors {
                let description = door.desc.as_deref().unwrap_or_default();
                let parts = [description.to_string(), words(&door.secret), words(&door.trap)];
                let note = words(&Value::from(parts.to_vec()));
                let Some(doorway) = plan.doorways.get_mut(&door.position.square(bleed)?) else {
                    let wall = Direction::from_word(wall).map_or("door", Keyword::word);
                    add_paragraph(&mut plan.areas[index].text, &labelled(wall, &note));
                    continue;
                };
                let says =
                    |word: &str| description.split(' ').any(|own| own.eq_ignore_ascii_case(word));
                if doorway.passage == Passage::Door && says("locked") {
                    doorway.passage = Passage::Locked;
                } else if doorway.passage == Passage::Door && says("stuck") {
                    doorway.passage = Passage::Stuck;
                }
                doorway.notes.insert(note);
            }
        }
    }
    Ok(())
}

fn add_ways_out(plan: &mut FloorPlan, dungeon: &Dungeon, bleed: i32) -> Result<(), String> {
    let marked: BTreeSet<_> = plan.ways_out.iter().map(|&(square, _)| square).collect();
    for way in dungeon.stairs.iter().chain(&dungeon.egress).flatten() {
        let square = way.position.square(bleed)?;
        let passage = match way.key.as_deref() {
            Some("up") => Passage::Up,
            Some("down") => Passage::Down,
            _ => Passage::Open,
        };
        if passage != Passage::Down {
            plan.entrance.get_or_insert(square);
        }
        if passage == Passage::Open {
            let direction = way.dir.as_deref().and_then(Direction::from_word);
            plan.ways_out
                .push((edge(plan, square, direction), Exit { direction, ..Exit::default() }));
        } else if !plan.doorways.contains_key(&square) && !marked.contains(&square) {
            plan.ways_out.push((square, Exit { passage, ..Exit::default() }));
        }
    }
    Ok(())
}

/// A way out is listed where it leaves the dungeon, and its corridor runs on through the bleed.
fn edge(plan: &FloorPlan, start: Square, direction: Option<Direction>) -> Square {
    const LONGEST_RUN: usize = 100;
    let next = |&square: &Square| {
        direction.map(|way| beside(square, way)).filter(|next| plan.corridors.contains(next))
    };
    std::iter::successors(Some(start), next).take(LONGEST_RUN).last().unwrap_or(start)
}

fn add_features(plan: &mut FloorPlan, dungeon: &Dungeon, text: &mut String) -> Result<(), String> {
    let mut bytes = 0;
    for feature in dungeon.corridor_features.iter().flat_map(BTreeMap::values) {
        let detail = words(&feature.detail);
        let note = if detail.is_empty() { words(&feature.summary) } else { detail };
        if feature.marks.is_empty() {
            add_paragraph(text, &note);
        }
        for mark in &feature.marks {
            bytes += note.len();
            if bytes > MOST_REPEATED_BYTES {
                return Err(
                    "its corridor features come to more than 16 MiB; export a smaller map".into()
                );
            }
            // Unlike every other position, a mark counts the bleed already.
            plan.notes.push((mark.square(0)?, note.clone()));
        }
    }
    Ok(())
}
