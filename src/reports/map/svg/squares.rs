//! Squares in SVG: a ruled floor inside heavy walls.

use super::{INK, Panel, Play, UNVISITED, VISITED, symbols, words};
use crate::reports::map::floor::Floor;
use crate::reports::map::geometry::{Bounds, Point, SIDES, Step};
use crate::reports::map::raster::{label, width};
use crate::reports::map::sign::Sign;

const SIDE: i64 = 24;

pub(super) fn panel(floor: &Floor, play: Play) -> Option<Panel> {
    let mut squares = floor.squares.clone();
    for (&square, doorway) in &floor.doorways {
        squares.entry(square).or_insert(doorway.place);
    }
    let bounds = Bounds::around(squares.keys().copied())?;
    // A square's margin all round leaves room for the walls' shadow, and for a way that leads on.
    let middle = |square: Point| {
        let (east, south) = bounds.first.step_to(square);
        (east * SIDE + SIDE * 3 / 2, south * SIDE + SIDE * 3 / 2)
    };
    let is_open = |square: Point, side: Step| {
        let leaves = floor
            .doorways
            .get(&square)
            .is_some_and(|way| way.beyond.is_some() && way.outward == side);
        leaves || squares.contains_key(&square.moved(side))
    };
    let mut visited = String::new();
    let mut unvisited = String::new();
    let mut walls = String::new();
    for (&square, &place) in &squares {
        let (x, y) = middle(square);
        let tile = format!("M{} {}h{SIDE}v{SIDE}h-{SIDE}z", x - SIDE / 2, y - SIDE / 2);
        if play.has_visited(place) { &mut visited } else { &mut unvisited }.push_str(&tile);
        for (east, south) in SIDES.into_iter().filter(|&side| !is_open(square, side)) {
            let left = x + if east > 0 { SIDE / 2 } else { -SIDE / 2 };
            let top = y + if south > 0 { SIDE / 2 } else { -SIDE / 2 };
            walls += &format!("M{left} {top}{}{SIDE}", if east == 0 { 'h' } else { 'v' });
        }
    }
    let mut body = format!(
        "<path d=\"{walls}\" stroke=\"#d3c7ad\" stroke-width=\"25\" stroke-linecap=\"square\"/>\n"
    );
    for (tiles, fill) in [(unvisited, UNVISITED), (visited, VISITED)] {
        if !tiles.is_empty() {
            body += &format!(
                "<path d=\"{tiles}\" fill=\"{fill}\" stroke=\"#c4bba8\" stroke-width=\".6\"/>\n"
            );
        }
    }
    body += &format!(
        "<path d=\"{walls}\" stroke=\"{INK}\" stroke-width=\"3\" stroke-linecap=\"square\"/>\n"
    );
    for (&square, doorway) in &floor.doorways {
        let (x, y) = middle(square);
        body.extend(doorway.sign.map(|sign| symbols::across(sign, x, y, doorway.outward)));
        let beyond = square.moved(doorway.outward);
        if let Some(sign) = doorway.beyond.filter(|_| !squares.contains_key(&beyond)) {
            let (x, y) = middle(beyond);
            body += &symbols::at(sign, x, y);
        }
    }
    for chamber in &floor.chambers {
        let run = chamber.middle;
        let (left, y) = middle(run.first);
        let mut x = left + (run.width() - 1) * SIDE / 2;
        let key = label(&chamber.key, run.width() * 2 + 1);
        if !key.is_empty() {
            body += &words(x, y, 14, r#"font-weight="bold" text-anchor="middle""#, &key);
            x -= width(&key) * 5 + 11;
        }
        if play.party == Some(chamber.place) {
            body += &symbols::at(Sign::Party, x, y);
        }
    }
    Some(Panel { width: (bounds.width() + 2) * SIDE, height: (bounds.height() + 2) * SIDE, body })
}
