//! The JSON of Watabou's One Page Dungeon.

use std::collections::{BTreeMap, BTreeSet};

use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::{Map, Value};

use super::floor_plan::{Doorway, FloorPlan, SIDES, beside, check_areas, check_squares, square};
use super::{add_paragraph, keep_unknown, labelled, remark_on, words};
use crate::content::adventure::{Adventure, Area, Passage};
use crate::content::{FEET_PER_SQUARE, Square};

#[derive(Deserialize)]
pub(super) struct Dungeon {
    title: Option<String>,
    story: Option<String>,
    rects: Vec<Rect>,
    #[serde(default)]
    doors: Vec<Door>,
    #[serde(default)]
    notes: Vec<Note>,
    #[serde(default)]
    columns: Vec<Point>,
    #[serde(default)]
    water: Vec<Point>,
    #[serde(rename = "version")]
    _version: Option<IgnoredAny>,
    #[serde(flatten)]
    unknown: Map<String, Value>,
}

#[derive(Deserialize)]
struct Rect {
    x: f64,
    y: f64,
    w: u64,
    h: u64,
    #[serde(default)]
    rotunda: bool,
}

#[derive(Deserialize)]
struct Point {
    x: f64,
    y: f64,
}

#[derive(Deserialize)]
struct Door {
    x: f64,
    y: f64,
    dir: Point,
    #[serde(rename = "type")]
    kind: Option<i64>,
}

#[derive(Deserialize)]
struct Note {
    text: String,
    #[serde(default, rename = "ref")]
    key: Value,
    pos: Option<Point>,
}

const OPEN: i64 = 0;
const ENTRANCE: i64 = 3;
const SECRET: i64 = 6;
/// What each of Watabou's door types is, by its number.
const DOOR_TYPES: [(Passage, Option<&str>); 10] = [
    (Passage::Open, None),
    (Passage::Door, None),
    (Passage::Open, Some("a narrow way")),
    (Passage::Open, Some("an entrance")),
    (Passage::Portcullis, None),
    (Passage::Door, Some("a double door")),
    (Passage::Door, None),
    (Passage::Door, Some("a steel door")),
    (Passage::Down, None),
    // It joins two parts of one level, and the file does not say which is higher.
    (Passage::Open, Some("a stairwell")),
];

pub(super) fn read(dungeon: Dungeon, name: &str) -> Result<Adventure, String> {
    let title = dungeon.title.as_deref().map(str::trim).filter(|title| !title.is_empty());
    let mut adventure = Adventure { name: title.unwrap_or(name).into(), ..Adventure::default() };
    add_paragraph(&mut adventure.text, dungeon.story.as_deref().unwrap_or_default());
    keep_unknown(&mut adventure, &dungeon.unknown);
    let mut plan = floor(&dungeon.rects)?;
    add_doors(&mut plan, &dungeon.doors, &mut adventure.remarks)?;
    add_notes(&mut plan, &dungeon.notes, &mut adventure)?;
    for (points, note) in
        [(&dungeon.columns, "It has columns."), (&dungeon.water, "Water lies on the floor.")]
    {
        for point in points {
            // Water spills outside the floor.
            let square = square(point.x, point.y)?;
            if plan.is_floor(square) {
                plan.notes.push((square, note.into()));
            }
        }
    }
    number_rooms(&mut plan.areas, &mut adventure.remarks);
    plan.finish(adventure)
}

/// A rect one square wide is a corridor or a doorway. Any other is a room.
fn floor(rects: &[Rect]) -> Result<FloorPlan, String> {
    let sizes = rects.iter().map(|rect| rect.w.saturating_mul(rect.h));
    check_squares(sizes.fold(0, u64::saturating_add))?;
    let mut plan = FloorPlan::default();
    for rect in rects.iter().filter(|rect| rect.w > 0 && rect.h > 0) {
        let first = square(rect.x, rect.y)?;
        let end = square(rect.x + rect.w as f64, rect.y + rect.h as f64)?;
        let squares = (first.0..end.0).flat_map(|x| (first.1..end.1).map(move |y| Square(x, y)));
        if rect.w.min(rect.h) == 1 {
            plan.corridors.extend(squares);
            continue;
        }
        for square in squares {
            plan.owners.entry(square).or_insert(plan.areas.len());
        }
        let [width, length] = [rect.w, rect.h].map(|side| side * u64::from(FEET_PER_SQUARE));
        let size = if rect.rotunda {
            format!("A round room, {width} feet across.")
        } else {
            format!("A room {width} by {length} feet.")
        };
        plan.areas.push(Area { read_aloud: size.clone(), text: size, ..Area::default() });
        check_areas(plan.areas.len())?;
    }
    plan.corridors.retain(|square| !plan.owners.contains_key(square));
    Ok(plan)
}

fn add_doors(
    plan: &mut FloorPlan,
    doors: &[Door],
    remarks: &mut Vec<String>,
) -> Result<(), String> {
    let mut unknown = BTreeSet::new();
    for door in doors {
        let at = square(door.x, door.y)?;
        let step = square(door.dir.x, door.dir.y)?;
        let direction = SIDES.into_iter().find(|side| side.step() == (step.0, step.1));
        let direction = direction.ok_or_else(|| {
            format!("the `dir` of the door at {}, {} is not one step along x or y; export the map again", at.0, at.1)
        })?;
        let kind = door.kind.unwrap_or(OPEN);
        let known = usize::try_from(kind).ok().and_then(|kind| DOOR_TYPES.get(kind));
        let (passage, note) = known.copied().unwrap_or_else(|| {
            unknown.insert(kind.to_string());
            (Passage::Door, None)
        });
        // Watabou puts an open door at each bend of a corridor, where a referee sees none.
        let sides = [direction, direction.opposite()].map(|side| beside(at, side));
        if kind == OPEN
            && sides.iter().all(|side| plan.corridors.contains(side))
            && plan.is_floor(at)
        {
            continue;
        }
        // The main entrance is at the origin, and any other is a back door.
        if kind == ENTRANCE && (plan.entrance.is_none() || at == Square(0, 0)) {
            plan.entrance = Some(at);
        }
        let notes = note.into_iter().map(String::from).collect();
        plan.doorways.insert(at, Doorway { direction, passage, secret: kind == SECRET, notes });
    }
    remark_on(remarks, "Door types not understood, and taken as plain doors", unknown);
    Ok(())
}

fn add_notes(
    plan: &mut FloorPlan,
    notes: &[Note],
    adventure: &mut Adventure,
) -> Result<(), String> {
    let mut rooms_by_key = BTreeMap::new();
    let mut unkeyed = Vec::new();
    for note in notes {
        let key = words(&note.key);
        let at = note.pos.as_ref().map(|pos| square(pos.x, pos.y)).transpose()?;
        // A note in a passage makes a room of its square, so that a key can refer to it.
        if let Some(at) = at
            && !key.is_empty()
            && !plan.doorways.contains_key(&at)
            && plan.corridors.remove(&at)
        {
            plan.owners.insert(at, plan.areas.len());
            plan.areas.push(Area::default());
        }
        let room = at.and_then(|at| plan.owners.get(&at).copied());
        let is_corridor_key =
            key.strip_prefix(['c', 'C']).is_some_and(|n| n.parse::<u32>().is_ok());
        if let Some(room) = room
            && plan.areas[room].key.is_empty()
            && !is_corridor_key
            && !key.is_empty()
            && *rooms_by_key.entry(key.to_lowercase()).or_insert(room) == room
        {
            plan.areas[room].key = key.as_str().into();
        }
        let text = if key.is_empty() || room.is_some_and(|room| plan.areas[room].key.is(&key)) {
            note.text.clone()
        } else {
            let text = labelled(&format!("note {key}"), &note.text);
            unkeyed.push(key);
            text
        };
        match at {
            Some(at) => plan.notes.push((at, text)),
            None => add_paragraph(&mut adventure.text, &text),
        }
    }
    remark_on(&mut adventure.remarks, "Notes that could not give a room its key", unkeyed);
    Ok(())
}

fn number_rooms(rooms: &mut [Area], remarks: &mut Vec<String>) {
    let last = rooms.iter().filter_map(|room| room.key.parse::<u64>().ok()).max().unwrap_or(0);
    let unnumbered = rooms.iter_mut().filter(|room| room.key.is_empty());
    let mut given = Vec::new();
    for (room, number) in unnumbered.zip(u128::from(last) + 1..) {
        room.key = number.to_string().into();
        given.push(number.to_string());
    }
    remark_on(remarks, "Rooms with no note were given the numbers", given);
}
