//! What donjon says is in a room, and what wanders between them.

use std::collections::BTreeSet;

use serde_json::{Map, Value};

use super::{add_paragraph, labelled, words};
use crate::content::adventure::{Adventure, Area, Group, Loot};
use crate::content::{Coin, Item, Listed, Monster, Quantity};
use crate::names::Keyword;

/// Fills in a room. The names of monsters that the library lacks go to `strangers`.
pub(super) fn stock(area: &mut Area, contents: &Value, strangers: &mut BTreeSet<String>) {
    let Some(detail) = contents["detail"].as_object() else {
        add_paragraph(&mut area.text, &words(contents));
        return;
    };
    // The features are all that the players can see from the door.
    area.read_aloud = words(&contents["detail"]["room_features"]);
    if !area.read_aloud.is_empty() {
        area.text = format!("> {}", area.read_aloud);
    }
    add_paragraph(&mut area.text, &labelled("summary", &words(&contents["summary"])));
    for (field, value) in detail.iter().filter(|(field, _)| *field != "room_features") {
        add_paragraph(&mut area.text, &labelled(field, &words(value)));
        let lines = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
        let lines: Vec<_> = lines.iter().map(|line| without_brackets(&words(line))).collect();
        area.treasure.extend(lines.iter().flat_map(|line| coins(line)));
        if let Some(line) = lines.first().filter(|_| field == "monster") {
            add_monsters(area, line, strangers);
        }
    }
}

/// Brackets hold page numbers, and the worth of things that are not coins.
fn without_brackets(text: &str) -> String {
    let mut depth = 0_usize;
    let is_outside = |letter: &char| {
        match letter {
            '(' => depth += 1,
            ')' => depth = depth.saturating_sub(1),
            _ => return depth == 0,
        }
        false
    };
    text.chars().filter(is_outside).collect()
}

/// From `Ogre and 2 x Orc; easy, 550 xp`.
fn add_monsters(area: &mut Area, line: &str, strangers: &mut BTreeSet<String>) {
    let list = line.split(';').next().unwrap_or_default();
    for entry in list.split(" and ").flat_map(|part| part.split(", ")).map(str::trim) {
        let (count, name) = entry.split_once(" x ").unwrap_or(("1", entry));
        let monster = Monster::built_in().iter().find(|monster| monster.name.is(name));
        if let (Some(monster), Ok(count)) = (monster, count.parse::<Quantity>()) {
            area.monsters.push(Group { name: monster.name.clone(), count, hit_points: Vec::new() });
        } else if !name.is_empty() {
            strangers.insert(name.to_string());
        }
    }
}

/// Only an entry that is just an amount counts, which leaves out `hoard total 50 gp`.
fn coins(line: &str) -> impl Iterator<Item = Loot> {
    line.split([';', ':']).flat_map(|part| part.split(", ")).filter_map(|entry| {
        let (count, coin) = entry.trim().split_once(' ')?;
        let count =
            count.replace(',', "").parse().ok().filter(|count| (1..u32::MAX).contains(count))?;
        Some(Loot { item: Item::coins(count, Coin::from_word(coin)?), dice: None })
    })
}

pub(super) fn wandering_table(adventure: &mut Adventure, rows: &Map<String, Value>) {
    let mut rows: Vec<_> =
        rows.iter().map(|(roll, row)| format!("{roll} {}", words(row))).collect();
    rows.sort_by_key(|row| row.split([' ', '-']).next().and_then(|roll| roll.parse::<u32>().ok()));
    let text = rows.join("\n");
    let name = format!("{} wandering monsters", adventure.name);
    add_paragraph(
        &mut adventure.text,
        &format!("**Wandering monsters:**\n\n- {}", rows.join("\n- ")),
    );
    // The rows hold commas, so they are given as Markdown, which cannot be taken for CSV.
    let cells = text.replace('|', "\\|");
    let cells = cells.lines().map(|row| format!("| {} |\n", row.replacen(' ', " | ", 1)));
    let markdown = format!("| Roll | Monster |\n|---|---|\n{}", cells.collect::<String>());
    match crate::tables::read(&markdown, &name) {
        Ok(tables) => {
            adventure.wandering = tables.first().map(|table| table.name().into());
            adventure.tables = tables;
        }
        Err(error) => adventure
            .remarks
            .push(format!("The wandering monsters make no table, and are kept as text: {error}")),
    }
}
