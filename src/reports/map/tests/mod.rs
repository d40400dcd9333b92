//! Maps of worlds that are built by hand.

mod graphs;
mod hexes;
mod pictures;
mod squares;

use std::sync::Arc;

use super::{Bounds, Plan, Point, Scale, svg, text};
use crate::campaign::state::{Location, Site, World};
use crate::content::adventure::{Area, Exit, Layout, Passage};
use crate::content::{Direction, Square, Terrain};
use crate::names::{Keyword, fold};
use crate::narration::markup::plain_text;

/// Each exit is `KEY [DIRECTION] [PASSAGE] [secret] [X,Y]`, and the key `-` leads nowhere yet.
fn area(key: &str, name: &str, exits: &[&str]) -> Area {
    let exit = |text: &&str| {
        let (to, rest) = text.split_once(' ').unwrap_or((text, ""));
        let words = || rest.split(' ');
        let at = words().find_map(|word| word.split_once(','));
        Exit {
            to: (to != "-").then(|| to.into()),
            direction: words().find_map(Direction::from_word),
            passage: words().find_map(Passage::from_word).unwrap_or_default(),
            secret: words().any(|word| word == "secret"),
            at: at.map(|(x, y)| Square(x.parse().unwrap(), y.parse().unwrap())),
            ..Exit::default()
        }
    };
    let exits = exits.iter().map(exit).collect();
    Area { key: key.into(), name: name.into(), exits, ..Area::default() }
}

fn room(area: Area, [x, y, width, height]: [i32; 4]) -> Area {
    let row = |south| (0..width).map(move |east| Square(x + east, y + south));
    Area { squares: (0..height).flat_map(row).collect(), ..area }
}

fn hex(key: &str, terrain: Terrain, name: &str) -> Area {
    Area { terrain: Some(terrain), ..area(key, name, &[]) }
}

/// The party has been to these areas, and is in the last.
fn world_of(site: Site, areas: Vec<Area>, visited: &[&str]) -> World {
    let mut world = World::default();
    let mut site = Site { name: "The Test".into(), ..site };
    for area in areas {
        world.last_place = world.last_place.next();
        let id = world.last_place;
        let mut place = Location { id, site: site.id, ..Location::default() };
        place.record.visited = visited.contains(&&*area.key);
        world.at = world.at.or((visited.last() == Some(&&*area.key)).then_some(id));
        site.keys.insert(fold(&area.key).into(), id);
        place.keyed = Some(Arc::new(area));
        world.places.insert(id, place.into());
    }
    world.sites.push(Arc::new(site));
    world
}

fn site(areas: Vec<Area>, visited: &[&str]) -> World {
    world_of(Site::default(), areas, visited)
}

fn region(areas: Vec<Area>, visited: &[&str]) -> World {
    world_of(Site { layout: Layout::Region, ..Site::default() }, areas, visited)
}

fn plan(world: &World, scale: Scale) -> Plan {
    Plan::of(world, &world.sites[0], scale)
}

fn drawn(world: &World, scale: Scale) -> String {
    plain_text(&text::lines(&plan(world, scale), world).unwrap())
}

fn marker(plan: &Plan, world: &World, key: &str) -> Point {
    plan.spot(world.find(plan.site.id, key).unwrap().id).unwrap().1.marker
}

/// Every window shows just what the whole map has there.
fn assert_windows_agree(world: &World, scale: Scale) {
    let plan = plan(world, scale);
    let bounds = plan.sheets[0].bounds;
    let whole = plan.rows(0, bounds, world);
    for (east, south) in (0..bounds.width()).flat_map(|x| (0..bounds.height()).map(move |y| (x, y)))
    {
        let window = Bounds::sized(bounds.first.moved((east, south)), 5, 1);
        let row = whole[south as usize].to_string();
        let expected: String = row.chars().skip(east as usize).take(5).collect();
        assert_eq!(plain_text(&plan.rows(0, window, world)), expected.trim_end(), "{window:?}");
    }
}
