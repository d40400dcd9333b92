//! The telling of sites, areas and hexes.

use super::fight::several;
use super::markup::{Line, Role};
use super::{counted, detail, gear, joined, named};
use crate::campaign::Names;
use crate::campaign::event::{Entrance, IntakeOutcome, WorldEvent};
use crate::campaign::state::Amendment;
use crate::content::adventure::{Adventure, Exit, Group, Layout, Loot, OUTSIDE, Passage};
use crate::content::{Direction, Quantity};
use crate::names::Keyword;

pub(super) fn event(event: &WorldEvent, names: &Names, lines: &mut Vec<Line>) {
    let with_key = |way: &Exit| exit(way, way.to.as_deref());
    let line = match event {
        WorldEvent::Imported(intake) => {
            lines.extend(contents(&intake.adventure));
            // A pane leaves the remarks themselves out.
            let count = intake.adventure.remarks.len() as u64;
            let remarks = || {
                detail()
                    .with(Role::Warning, super::counted(count, "remark"))
                    .then(Line::prose(" on how it was read: see `show`"))
            };
            lines.extend((count > 0).then(remarks));
            let start = if intake.adventure.layout == Layout::Region {
                "`go HEX` places the party".to_owned()
            } else {
                "`enter` begins it".to_owned()
            };
            match intake.outcome {
                IntakeOutcome::New => detail().then(Line::prose(&start)),
                IntakeOutcome::Updated => detail()
                    .then(named(&intake.name))
                    .plain(" is brought up to date, and keeps what play did"),
                IntakeOutcome::Joined => detail()
                    .plain("Key and map are joined as ")
                    .then(named(&intake.name))
                    .then(Line::prose(". To keep them apart, `undo` and add `as NAME`")),
            }
            .working()
        }
        WorldEvent::Entered(entrance) => return entered(entrance, lines),
        WorldEvent::Added { area, .. } => Line::of(Role::Muted, "New area: ").plain(area.title()),
        WorldEvent::Amended { key, amendment, .. } => {
            Line::of(Role::Muted, format!("Area {key}: ")).plain(amended(amendment))
        }
        WorldEvent::Noted { key, text, .. } => {
            Line::of(Role::Muted, format!("Note on {key}: ")).plain(text)
        }
        WorldEvent::NewWay => Line::of(Role::Warning, "» ")
            .plain("The key gives no way there; this one is remembered")
            .working(),
        WorldEvent::Barred(passage) => Line::of(Role::Warning, "» ")
            .then(Line::prose(&format!(
                "The {} was passed with no roll; `door` makes one",
                passage_name(*passage)
            )))
            .working(),
        WorldEvent::Strayed(meant) => Line::of(Role::Warning, format!("It misses {meant}")),
        WorldEvent::Found { exit, .. } => {
            Line::of(Role::Good, "A secret door is found: ").plain(with_key(exit))
        }
        WorldEvent::Opened { exit, .. } => {
            detail().with(Role::Good, "Now open: ").plain(with_key(exit))
        }
        WorldEvent::Heard(heard) if heard.is_empty() => detail().plain("All is quiet beyond"),
        WorldEvent::Heard(heard) => {
            return lines.extend(heard.iter().map(|(way, who)| {
                detail()
                    .muted(format!("{}: ", with_key(way)))
                    .with(Role::Warning, joined(who, ", "))
            }));
        }
        WorldEvent::Returned { who, .. } => Line::of(Role::Muted, "Foes, as they were left: ")
            .then(Line::join(who.iter().map(|(_, name)| named(name)), ", ")),
        WorldEvent::Stayed { who, .. } => {
            Line::of(Role::Muted, "Staying here: ").then(several(who, names)).working()
        }
        WorldEvent::TrapFound(trap) => Line::of(Role::Good, "A trap is found: ").plain(trap),
        WorldEvent::TrapSprung(trap) => Line::of(Role::Bad, "A trap is sprung! ").plain(trap),
        WorldEvent::Founded { .. }
        | WorldEvent::Left { .. }
        | WorldEvent::Navigated(_)
        | WorldEvent::Met { .. }
        | WorldEvent::Looted(_)
        | WorldEvent::Cached(..) => return,
    };
    lines.push(line);
}

fn entered(entrance: &Entrance, lines: &mut Vec<Line>) {
    let Entrance { site, title, terrain, read_aloud, exits, .. } = entrance;
    lines.extend(site.as_ref().map(|site| Line::of(Role::Heading, site)));
    if title.is_empty() && exits.is_empty() {
        return;
    }
    let line = if title.is_empty() {
        Line::of(Role::Plain, "The party is in a corridor")
    } else {
        Line::of(Role::Plain, "The party enters ").with(Role::Total, title)
    };
    lines.push(line.muted(terrain.map(|terrain| format!(", {terrain}")).unwrap_or_default()));
    lines.extend(
        read_aloud.lines().filter(|line| !line.trim().is_empty()).map(|line| detail().plain(line)),
    );
    let ways = joined(exits.iter().map(|way| exit(way, way.to.as_deref())), "; ");
    lines.extend((!ways.is_empty()).then(|| detail().muted("Exits: ").plain(ways)));
}

fn amended(amendment: &Amendment) -> String {
    let listed = |what: &str, list: String| {
        format!("{what} {}", if list.is_empty() { "none" } else { &list })
    };
    match amendment {
        Amendment::Name(name) => format!("now called {name}"),
        Amendment::ReadAloud(text) => format!("read aloud “{text}”"),
        Amendment::Text(text) => text.clone(),
        Amendment::Level(level) => format!("on level {level}"),
        Amendment::Terrain(terrain) => terrain.to_string(),
        Amendment::Exit(way) => exit(way, way.to.as_deref()),
        Amendment::NoExit(key) => format!("no way to {key}"),
        Amendment::Monsters(groups) => listed("monsters:", joined(groups.iter().map(group), ", ")),
        Amendment::Treasure(treasure) => {
            listed("treasure:", joined(treasure.iter().map(loot), ", "))
        }
    }
}

fn passage_name(passage: Passage) -> &'static str {
    match passage {
        Passage::Open => "way",
        Passage::Door => "door",
        Passage::Stuck => "stuck door",
        Passage::Locked => "locked door",
        Passage::Portcullis => "portcullis",
        Passage::Up => "stairs up",
        Passage::Down => "stairs down",
    }
}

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
    let passage = if exit.secret && exit.passage == Passage::Open {
        "door"
    } else {
        passage_name(exit.passage)
    };
    let is_said = |direction: &Direction| passage.ends_with(direction.word());
    let direction = exit
        .direction
        .filter(|it| !is_said(it))
        .map(|direction| format!("{direction}: "))
        .unwrap_or_default();
    let target = target
        .map(|target| if target == OUTSIDE { " out".into() } else { format!(" to {target}") })
        .unwrap_or_default();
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
