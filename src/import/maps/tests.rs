use serde_json::{Value, json};

use super::read;
use crate::content::adventure::{Adventure, Area, Layout, Part, Passage};
use crate::content::{Coin, Direction, Item, Quantity, Square, Terrain};

fn map(text: &str) -> Adventure {
    read(text, "file").unwrap().unwrap()
}

fn refusal(text: &str) -> String {
    read(text, "file").unwrap().unwrap_err()
}

fn area<'a>(adventure: &'a Adventure, key: &str) -> &'a Area {
    adventure.areas.iter().find(|area| area.key.is(key)).unwrap()
}

fn ways(adventure: &Adventure, key: &str) -> Vec<String> {
    let mut ways: Vec<_> = (area(adventure, key).exits.iter())
        .map(|exit| {
            let secret = if exit.secret { "secret " } else { "" };
            let to = exit.to.as_deref().unwrap_or("out");
            format!("{} {secret}{} {to}", exit.direction.unwrap(), exit.passage)
        })
        .collect();
    ways.sort();
    ways
}

fn rect(x: i64, y: i64, w: i64, h: i64) -> Value {
    json!({"x": x, "y": y, "w": w, "h": h})
}

fn door_east(x: i64, kind: u8) -> Value {
    json!({"x": x, "y": 0, "dir": {"x": 1, "y": 0}, "type": kind})
}

#[test]
fn watabou_rooms_are_keyed_by_their_notes_and_joined_by_doors() {
    let dungeon = json!({
        "title": "Salt Cellar", "story": "It flooded.", "mood": "damp",
        "rects": [rect(-8, -1, 3, 3), rect(-4, -1, 3, 3), rect(-9, 0, 9, 1)],
        "doors": [door_east(-9, 3), door_east(-5, 6), door_east(-1, 8)],
        "notes": [{"text": "A crab.", "ref": "4", "pos": {"x": -1.5, "y": -0.5}},
                  {"text": "A gull.", "ref": "9", "pos": {"x": 40, "y": 40}}],
        "water": [{"x": 30, "y": 30}],
    });
    let read = map(&dungeon.to_string());
    assert_eq!((&*read.name, read.part), ("Salt Cellar", Part::Map));
    assert_eq!(read.text, "It flooded.\n\n**Mood:** damp\n\n**Note 9:** A gull.");
    assert_eq!(read.entrance.as_deref(), Some("5"));
    assert_eq!(ways(&read, "5"), ["east secret door 4", "west open out"]);
    assert_eq!(ways(&read, "4"), ["east stairs_down out", "west secret door 5"]);
    let room = area(&read, "4");
    assert_eq!(room.text, "A room 30 by 30 feet.\n\nA crab.");
    assert_eq!(room.read_aloud, "A room 30 by 30 feet.");
    assert_eq!((room.exits[0].feet, room.exits[0].at), (Some(40), Some(Square(-5, 0))));
}

#[test]
fn two_doors_in_a_row_must_both_be_passed() {
    let dungeon = json!({
        "rects": [rect(0, 0, 2, 2), rect(4, 0, 2, 2), rect(2, 0, 2, 1)],
        "doors": [door_east(2, 4), door_east(3, 6)],
    });
    let read = map(&dungeon.to_string());
    assert_eq!(ways(&read, "c1"), ["east secret door 2", "west portcullis 1"]);
}

/// Digits are rooms, `.` is corridor, `+` a door, `s` a secret door and `<` stairs up.
fn donjon(picture: &[&str], rooms: Value) -> Value {
    let cell = |letter: char| match letter {
        '.' => 4,
        '+' => 4 | 1 << 17,
        's' => 4 | 1 << 20,
        '<' => 4 | 1 << 23,
        _ => letter.to_digit(10).map_or(0, |room| 2 | room << 6),
    };
    let cells: Vec<Vec<_>> = picture.iter().map(|row| row.chars().map(cell).collect()).collect();
    json!({"cells": cells, "rooms": rooms, "settings": {"name": "Pit", "bleed": 1, "level": "2"},
        "cell_bit": {"room": 2, "corridor": 4, "room_id": 65472, "arch": 1 << 16, "door": 1 << 17,
            "locked": 1 << 18, "trapped": 1 << 19, "secret": 1 << 20, "portcullis": 1 << 21,
            "stair_down": 1 << 22, "stair_up": 1 << 23}})
}

#[test]
fn corridors_are_split_at_junctions_but_not_at_secret_doors() {
    let picture = ["#########", "#1+.....<", "####.#s##", "####.#2#3"];
    let door = json!({"col": 1, "row": 0, "desc": "Stuck Oak Door", "trap": "Darts"});
    let rooms = json!([null, {"id": "1", "doors": {"east": [door]}}, {"id": 2}, {"id": 3}]);
    let mut dungeon = donjon(&picture, rooms);
    dungeon["corridor_features"] =
        json!({"a": {"detail": "Bones", "marks": [{"col": 4, "row": 3}]}});
    let read = map(&dungeon.to_string());
    assert_eq!(ways(&read, "1"), ["east stuck c1"]);
    assert_eq!(area(&read, "1").text, "**East:** Stuck Oak Door. Darts");
    assert_eq!(ways(&read, "c2"), ["east open c4", "south open c3", "west open c1"]);
    assert_eq!(ways(&read, "c4"), ["east stairs_up out", "south secret door 2", "west open c2"]);
    assert_eq!(area(&read, "c3").squares, [Square(4, 2), Square(4, 3)]);
    assert_eq!(area(&read, "c3").text, "Bones");
    assert_eq!((read.entrance.as_deref(), area(&read, "2").level), (Some("c4"), Some(2)));
    assert!(read.remarks.contains(&"No way leads from the entrance to: 3.".into()));
}

#[test]
fn caves_that_touch_have_one_way_between_them() {
    let read = map(&donjon(&["1122.", "1122#"], json!([{"id": 1}, {"id": 2}])).to_string());
    assert_eq!(ways(&read, "1"), ["east open 2"]);
    assert_eq!((read.areas.len(), area(&read, "2").squares.len()), (2, 5));
}

#[test]
fn a_map_in_a_code_fence_is_read() {
    let dungeon = json!({"rects": [rect(0, 0, 2, 3)]});
    assert_eq!(area(&map(&format!("```json\n{dungeon}\n```\n")), "1").squares.len(), 6);
}

#[test]
fn donjon_stocks_rooms_and_tells_the_players_only_the_features() {
    let detail = json!({
        "room_features": "A dry well",
        "trap": ["Falling net"],
        "monster": ["Moss Hulk (cr 2, p 4) and 3 x Orc (cr 1/2); easy", "--",
                    "Treasure: 1,200 sp;\nOpal (cut, 50 gp, flawed);\nhoard total 170 gp"],
    });
    let mut dungeon = donjon(&["11"], json!([{"id": 1, "contents": {"detail": detail}}]));
    let rows = (1..=10).map(|roll| (roll.to_string(), json!(format!("{roll} x Orc, lost"))));
    dungeon["wandering_monsters"] = Value::Object(rows.collect());
    let read = map(&dungeon.to_string());
    let room = area(&read, "1");
    assert_eq!(room.read_aloud, "A dry well");
    assert!(room.text.contains("**Trap:** Falling net") && room.text.contains("Opal"));
    let monsters: Vec<_> = room.monsters.iter().map(|group| (&*group.name, &group.count)).collect();
    assert_eq!(monsters, [("Orc", &Quantity::Fixed(3))]);
    let treasure: Vec<_> = room.treasure.iter().map(|loot| &loot.item).collect();
    assert_eq!(treasure, [&Item::coins(1200, Coin::Sp)]);
    assert!(read.remarks.iter().any(|remark| remark.ends_with("Moss Hulk.")));
    assert_eq!(read.wandering.as_deref(), Some("Pit wandering monsters"));
    assert_eq!(read.tables[0].dice(), "1d10");
}

#[test]
fn text_mapper_gives_terrain_labels_and_rivers() {
    let read = map("# My vale\n0101 dark-green trees village \"Ash\" 20\n0102 white mountain\n\
         0103 sand\n0201 tower\n0101-0103 river \"Tam\"\ninclude shapes.txt\nwhat is this?\n\
         river path attributes stroke=\"blue\"");
    assert_eq!(read.layout, Layout::Region);
    let terrains: Vec<_> = read.areas.iter().map(|hex| hex.terrain).collect();
    let wanted = [Some(Terrain::Forest), Some(Terrain::Mountains), Some(Terrain::Desert), None];
    assert_eq!(terrains, wanted);
    assert_eq!(area(&read, "0101").title(), "0101. Ash");
    assert_eq!(area(&read, "0102").text, "white, mountain\n\nThrough it: river Tam.");
    assert_eq!(area(&read, "0201").text, "tower");
    assert_eq!(read.text, "My vale\n\nwhat is this?");
    assert_eq!(read.remarks.len(), 3);
}

#[test]
fn keys_are_left_to_their_own_reader() {
    for key in [
        "## 0101 Forest\nElves live here.",
        "0101 forest\nElves live here.\n0102 hills\nA tower.",
        "0101 Forest of the elves\n0102 Hills with a tower",
        "[[Home]]\n1. Hall",
        "{{note\nHello\n}}",
    ] {
        assert!(read(key, "file").is_none(), "{key}");
    }
}

#[test]
fn refusals_name_the_cause() {
    let rooms: Vec<_> = (0..10_001).map(|room| rect(room * 3, 0, 2, 2)).collect();
    for (text, cause) in [
        ("{\"rects\": [".to_string(), "broken: EOF"),
        ("// Mine\n{\"rects\": []}".to_string(), "broken: expected value at line 1"),
        ("{\"name\": 1}".to_string(), "neither the `rects`"),
        (json!({"rects": [{"x": 0, "y": 0, "w": 2}]}).to_string(), "missing field `h`"),
        (json!({"rects": []}).to_string(), "no floor"),
        (json!({"rects": [rect(0, 0, i64::MAX, 9)]}).to_string(), "250,000 squares"),
        (json!({"rects": [rect(i64::MAX, 0, 2, 2)]}).to_string(), "1,000,000 from"),
        (json!({"rects": rooms}).to_string(), "10,000 areas"),
        (donjon(&["1"], json!([{"id": 1}, {"id": "1"}])).to_string(), "two rooms"),
    ] {
        let refusal = refusal(&text);
        assert!(refusal.contains(cause), "{refusal}");
    }
}

#[test]
fn an_egress_is_the_entrance_where_there_are_no_stairs() {
    let mut dungeon = donjon(&["#.#", "#.#", "#1#"], json!([{"id": 1}]));
    dungeon["egress"] = json!([{"col": 0, "row": 0, "dir": "north"}]);
    let read = map(&dungeon.to_string());
    assert_eq!(read.entrance.as_deref(), Some("c1"));
    let out = area(&read, "c1").exits.iter().find(|exit| exit.to.is_none()).unwrap();
    assert_eq!(out.direction, Some(Direction::North));
    assert_eq!(out.passage, Passage::Open);
}
