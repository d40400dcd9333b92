//! An area or a hex as the referee reads it: its words, what is in it now, and its exits.

use crate::campaign::State;
use crate::campaign::state::{Location, Site};
use crate::content::adventure::{Area, Exit, Layout, OUTSIDE};
use crate::content::{Direction, Hex};
use crate::dice::Formula;
use crate::names::Keyword;
use crate::narration::markup::{Line, Role};
use crate::narration::{gear, joined, prose, world};

/// Something that can be done here.
pub(crate) struct Choice {
    pub line: Line,
    pub command: String,
    pub kind: ChoiceKind,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum ChoiceKind {
    Meet,
    Treasure,
    Move,
}

pub(crate) fn read_aloud(area: &Area) -> Vec<Line> {
    area.read_aloud
        .lines()
        .filter(|line| !line.trim().is_empty())
        .map(|line| Line::of(Role::Total, line))
        .collect()
}

/// The referee's text, less what is read aloud, and then the notes made at the table.
pub(crate) fn text(place: &Location) -> Vec<Line> {
    let area = place.area();
    let written = prose::lines(&area.text).into_iter();
    let notes = place.record.notes.iter().map(|note| Line::of(Role::Warning, "Note: ").plain(note));
    // A row of a table of hexes repeats what the title and the map say.
    let known = [format!("Name: {}", area.name), format!("Terrain: {}", joined(area.terrain, ""))];
    let is_news = |line: &str| {
        !area.read_aloud.contains(line) && !known.iter().any(|it| it.eq_ignore_ascii_case(line))
    };
    written.filter(|line| is_news(line.to_string().trim())).chain(notes).collect()
}

/// The dice that its text calls for, each once.
pub(crate) fn dice(place: &Location) -> Vec<String> {
    let area = place.area();
    let mut found: Vec<String> = Vec::new();
    for word in area
        .text
        .split(|letter: char| !(letter.is_alphanumeric() || "+-×".contains(letter)))
        .map(|word| word.trim_end_matches(['+', '-']))
    {
        if word.contains('d')
            && word.parse::<Formula>().is_ok()
            && !found.iter().any(|known| known == word)
        {
            found.push(word.into());
        }
    }
    found
}

fn monsters(place: &Location) -> Option<Line> {
    let written = if place.record.met {
        Vec::new()
    } else {
        place.area().monsters.iter().map(world::group).collect()
    };
    let left = place.record.survivors.chunk_by(|one, other| {
        one.monster().map(|kind| &kind.name) == other.monster().map(|kind| &kind.name)
    });
    let left = left.map(|alike| {
        let kind = alike[0].monster().map_or(&alike[0].name, |monster| &monster.name);
        format!(
            "{} × {kind} left (hp {})",
            alike.len(),
            joined(alike.iter().map(|each| each.hp), ", ")
        )
    });
    Some(joined(left.chain(written), ", "))
        .filter(|text| !text.is_empty())
        .map(|text| Line::of(Role::Bad, text))
}

fn by_exit(state: &State, place: &Location, exit: &Exit) -> Choice {
    let beyond = exit.to.as_ref().and_then(|key| state.world.find(place.site, key));
    let title = beyond
        .map(|beyond| beyond.area())
        .map(|area| if area.is_corridor { "a corridor".into() } else { area.title() });
    let words = world::exit(exit, title.as_deref().or(exit.to.as_deref()));
    let role = if exit.secret {
        Role::Warning
    } else if beyond.is_some_and(|beyond| beyond.record.visited) {
        Role::Muted
    } else {
        Role::Plain
    };
    let is_only_way = |direction: &Direction| {
        place.exits().iter().filter(|(_, other)| other.direction == Some(*direction)).count() == 1
    };
    let by_key = exit
        .to
        .as_deref()
        .map(|key| if key == OUTSIDE { "out".to_owned() } else { format!("\"{key}\"") });
    let target =
        exit.direction.filter(is_only_way).map(|direction| direction.word().to_owned()).or(by_key);
    Choice {
        line: Line::of(role, words),
        command: format!("go {}", target.as_deref().unwrap_or("out")),
        kind: ChoiceKind::Move,
    }
}

fn overland(state: &State, place: &Location) -> Vec<Choice> {
    let Some(hex) = Hex::from_key(place.key()) else { return Vec::new() };
    let is_here = |site: &&std::sync::Arc<Site>| {
        site.layout == Layout::Site && place.area().links.iter().any(|link| link.is(&site.name))
    };
    let sites = state
        .world
        .sites
        .iter()
        .filter(is_here)
        .map(|site| (Line::of(Role::Name, &site.name), format!("enter \"{}\"", site.name)));
    let neighbours = Direction::OF_HEXES.into_iter().filter_map(|direction| {
        let key = hex.neighbour(direction)?.key()?;
        let known = state.world.find(place.site, &key).map(|next| next.area());
        let words = known.map_or(format!("{key}, unmapped"), |area| {
            joined(
                [area.title()].into_iter().chain(area.terrain.map(|terrain| terrain.to_string())),
                ", ",
            )
        });
        Some((Line::of(Role::Plain, format!("{direction}: {words}")), format!("go {direction}")))
    });
    sites
        .chain(neighbours)
        .map(|(line, command)| Choice { line, command, kind: ChoiceKind::Move })
        .collect()
}

pub(crate) fn choices(state: &State, place: &Location) -> Vec<Choice> {
    let area = place.area();
    let site = state.world.site(place.site);
    let mut choices: Vec<_> = monsters(place)
        .map(|line| Choice { line, command: "meet".into(), kind: ChoiceKind::Meet })
        .into_iter()
        .collect();
    if !place.record.looted && !area.treasure.is_empty() {
        let line = Line::of(Role::Good, joined(area.treasure.iter().map(world::loot), ", "));
        choices.push(Choice { line, command: "treasure here".into(), kind: ChoiceKind::Treasure });
    }
    // In a rolled dungeon the referee is the player too.
    let is_shown = |exit: &Exit| !(exit.secret && site.is_some_and(|site| site.is_rolled));
    choices.extend(
        place
            .exits()
            .iter()
            .filter(|(_, exit)| is_shown(exit))
            .map(|(_, exit)| by_exit(state, place, exit)),
    );
    if site.is_some_and(|site| site.layout == Layout::Region) {
        choices.extend(overland(state, place));
    }
    choices
}

/// All of it, for `room`.
pub(crate) fn lines(state: &State, place: &Location) -> Vec<Line> {
    let mut lines: Vec<_> = read_aloud(&place.area())
        .into_iter()
        .map(|line| Line::of(Role::Heading, "▌").then(line))
        .collect();
    lines.extend(text(place));
    lines.push(Line::new());
    for Choice { line, kind, .. } in choices(state, place) {
        let label = match kind {
            ChoiceKind::Meet => "Monsters: ",
            ChoiceKind::Treasure => "Treasure: ",
            ChoiceKind::Move => "Exit: ",
        };
        lines.push(Line::of(Role::Muted, label).then(line));
    }
    let lying =
        joined(place.record.hoard.iter().chain(&place.record.ground).map(gear::label), ", ");
    lines
        .extend((!lying.is_empty()).then(|| Line::of(Role::Muted, "On the ground: ").plain(lying)));
    lines
}

/// The text that belongs to no area.
pub(crate) fn introduction(site: &Site) -> Vec<Line> {
    site.sources.iter().flat_map(|(.., text)| prose::lines(text)).collect()
}
