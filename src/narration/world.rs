//! The telling of sites, areas and hexes.

use super::markup::{Line, Role};
use super::{counted, detail, gear, joined, named};
use crate::content::Quantity;
use crate::content::adventure::{Adventure, Exit, Group, Layout, Loot, Passage};

/// What was found in it, and what was not understood.
pub(crate) fn contents(adventure: &Adventure) -> Vec<Line> {
    let areas = || adventure.areas.iter().filter(|area| !area.is_corridor);
    let count = |of: fn(&crate::content::adventure::Area) -> bool| {
        areas().filter(|area| of(area)).count() as u64
    };
    let mut found = vec![match (adventure.layout, areas().count() as u64) {
        (Layout::Site, areas) => counted(areas, "area"),
        (Layout::Region, 1) => "1 hex".into(),
        (Layout::Region, hexes) => format!("{hexes} hexes"),
    }];
    let parts = [
        (count(|area| !area.exits.is_empty()), "with exits"),
        (count(|area| !area.read_aloud.is_empty()), "with read-aloud text"),
        (count(|area| !area.monsters.is_empty()), "with monsters"),
        (count(|area| !area.treasure.is_empty()), "with treasure"),
        (count(|area| !area.squares.is_empty()), "mapped"),
    ];
    found.extend(
        parts.iter().filter(|(count, _)| *count > 0).map(|(count, what)| format!("{count} {what}")),
    );
    let mut lines = vec![named(&adventure.name).plain(": ").plain(found.join(", "))];
    let tables = adventure.tables.iter().map(|table| {
        let is_wandering = adventure.wandering.as_ref().is_some_and(|name| name.is(table.name()));
        format!("{}{}", table.name(), if is_wandering { " (for wanderers)" } else { "" })
    });
    let monsters = adventure.monsters.iter().map(|monster| &monster.name);
    for (label, list) in
        [("Tables: ", joined(tables, ", ")), ("Stat blocks: ", joined(monsters, ", "))]
    {
        lines.extend((!list.is_empty()).then(|| detail().muted(label).plain(list)));
    }
    lines.extend(
        adventure.remarks.iter().map(|remark| detail().with(Role::Warning, remark).working()),
    );
    lines
}

/// `north: stuck door to 2`, with `target` for the area that it leads to.
pub(crate) fn exit(exit: &Exit, target: Option<&str>) -> String {
    let passage = match exit.passage {
        Passage::Open if exit.secret => "door",
        Passage::Open => "way",
        Passage::Door => "door",
        Passage::Stuck => "stuck door",
        Passage::Locked => "locked door",
        Passage::Portcullis => "portcullis",
        Passage::Up => "stairs up",
        Passage::Down => "stairs down",
    };
    let direction = exit.direction.map(|direction| format!("{direction}: ")).unwrap_or_default();
    let target = target.map(|target| format!(" to {target}")).unwrap_or_default();
    format!("{direction}{}{passage}{target}", if exit.secret { "secret " } else { "" })
}

/// `3 × Orc (hp 4, 6, 2)`
pub(crate) fn group(group: &Group) -> String {
    let count = if group.count == Quantity::Fixed(1) {
        String::new()
    } else {
        format!("{}\u{a0}×\u{a0}", group.count)
    };
    let hit_points = if group.hit_points.is_empty() {
        String::new()
    } else {
        format!(" (hp {})", joined(&group.hit_points, ", "))
    };
    format!("{count}{}{hit_points}", group.name)
}

pub(crate) fn loot(loot: &Loot) -> String {
    loot.dice.map_or_else(
        || gear::label(&loot.item),
        |dice| format!("{dice} {}", gear::title(&loot.item)),
    )
}
