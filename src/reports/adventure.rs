//! How an adventure was read, for people and for programs.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::content::adventure::{Adventure, Area, Layout};
use crate::narration::markup::{Line, Role};
use crate::narration::{detail, joined, world};

pub(crate) fn lines(adventure: &Adventure) -> Vec<Line> {
    let mut lines = world::contents(adventure);
    for area in adventure.areas.iter().filter(|area| !area.is_corridor) {
        let terrain = area.terrain.map(|terrain| format!("  {terrain}")).unwrap_or_default();
        lines.push(Line::of(Role::Heading, area.title()).muted(terrain));
        let rows = [
            ("Read aloud: ", area.read_aloud.clone()),
            (
                "Exits: ",
                joined(area.exits.iter().map(|exit| world::exit(exit, exit.to.as_deref())), "; "),
            ),
            ("Monsters: ", joined(area.monsters.iter().map(world::group), "; ")),
            ("Treasure: ", joined(area.treasure.iter().map(world::loot), "; ")),
        ];
        lines.extend(
            rows.into_iter()
                .filter(|(_, text)| !text.is_empty())
                .map(|(label, text)| detail().muted(label).plain(text)),
        );
    }
    lines
}

fn area(area: &Area) -> Value {
    let exits = area.exits.iter().map(|exit| json!({"to": exit.to, "secret": exit.secret, "direction": exit.direction, "passage": exit.passage}));
    let monsters = area
        .monsters
        .iter()
        .map(|group| json!({"name": group.name, "count": group.count, "hp": group.hit_points}));
    json!({
        "key": area.key,
        "name": area.name,
        "text": area.text,
        "read_aloud": area.read_aloud,
        "level": area.level,
        "terrain": area.terrain,
        "exits": exits.collect::<Vec<_>>(),
        "monsters": monsters.collect::<Vec<_>>(),
        "treasure": area.treasure.iter().map(|loot| world::loot(loot).replace('\u{a0}', " ")).collect::<Vec<_>>(),
    })
}

/// Scripts rely on these keys: add, but never rename or remove.
pub(crate) fn json(adventure: &Adventure) -> Value {
    let listed = |layout| {
        adventure
            .areas
            .iter()
            .filter(|_| adventure.layout == layout)
            .map(|each| area(each))
            .collect::<Vec<_>>()
    };
    let mut object = json!({
        "name": adventure.name,
        "text": adventure.text,
        "areas": listed(Layout::Site),
        "hexes": listed(Layout::Region),
        "tables": adventure.tables.iter().map(|table| table.name()).collect::<Vec<_>>(),
        "monsters": adventure.monsters.iter().map(|monster| &monster.name).collect::<Vec<_>>(),
        "remarks": adventure.remarks,
    });
    let exits = || adventure.areas.iter().flat_map(|area| &area.exits);
    let floor = adventure.areas.iter().flat_map(|area| area.squares.iter().copied());
    let squares: BTreeSet<_> = floor.chain(exits().filter_map(|exit| exit.at)).collect();
    let secret_doors: BTreeSet<_> =
        exits().filter(|exit| exit.secret).filter_map(|exit| exit.at).collect();
    if !squares.is_empty() {
        object["map"] = json!({"squares": squares.len(), "secret_doors": secret_doors.len()});
    }
    object
}
