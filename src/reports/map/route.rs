//! Finding a line between two boxes, by A*. It may cross another line, but never runs along one.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use super::geometry::{Bounds, EAST, NORTH, Point, SIDES, SOUTH, Step, WEST};
use super::raster::{Cell, Glyph, Raster};

const TURN: i64 = 4;
const CROSSING: i64 = 10;
/// For a cell that runs close beside a box or another line.
const CROWDING: i64 = 1;
const WRONG_SIDE: i64 = 24;

/// A cell of a box's border at which a line may start.
#[derive(Clone, Copy, Debug)]
pub(super) struct Port {
    pub at: Point,
    pub outward: Step,
    pub cost: i64,
}

/// Those still unused. The cheapest are in the middle of a side that faces `way`.
pub(super) fn ports(raster: &Raster, frame: Bounds, way: Option<Step>) -> Vec<Port> {
    let centre = frame.centre();
    let mut ports = vec![
        (Point::new(frame.last.x, centre.y), EAST),
        (Point::new(frame.first.x, centre.y), WEST),
    ];
    for x in (frame.first.x + 1..frame.last.x).filter(|x| (x - centre.x) % 2 == 0) {
        ports.extend([(Point::new(x, frame.last.y), SOUTH), (Point::new(x, frame.first.y), NORTH)]);
    }
    let port = |(at, outward): (Point, Step)| {
        let faces_away = way.is_some_and(|way| way.0 * outward.0 + way.1 * outward.1 <= 0);
        let off_centre = if outward.0 == 0 { (at.x - centre.x).abs() } else { 0 };
        Port { at, outward, cost: off_centre + WRONG_SIDE * i64::from(faces_away) }
    };
    let is_unused = |&(at, outward): &(Point, Step)| {
        let is_plain = |cell: &Cell| matches!(cell.glyph, Glyph::Plain('─' | '│'));
        raster.is_free(at.moved(outward)) && raster.get(at).is_some_and(is_plain)
    };
    ports.into_iter().filter(is_unused).map(port).collect()
}

/// The cost of entering a cell, if a line may.
fn toll(raster: &Raster, point: Point, (east, south): Step) -> Option<i64> {
    // A cell is twice as high as it is wide.
    let length = 1 + south.abs();
    let Some(cell) = raster.get(point) else {
        let beside = [point.moved((south, east)), point.moved((-south, -east))];
        return Some(length + CROWDING * i64::from(beside.iter().any(|&at| !raster.is_free(at))));
    };
    let across = Glyph::Plain(if east == 0 { '─' } else { '│' });
    (cell.place.is_none() && cell.glyph == across).then_some(length + CROSSING)
}

/// Every cell from one box's border to the other's. It gives up once it has tried `patience` cells.
pub(super) fn find(
    raster: &Raster,
    [from, to]: [Bounds; 2],
    way: Option<Step>,
    patience: usize,
) -> Option<Vec<Point>> {
    let goals = ports(raster, to, way.map(|(east, south)| (-east, -south)));
    let left = |point: Point| {
        let to_goal = |goal: &Port| {
            let (east, south) = point.step_to(goal.at);
            east.abs() + 2 * south.abs() + goal.cost
        };
        goals.iter().map(to_goal).min()
    };
    let mut open = BinaryHeap::new();
    for port in ports(raster, from, way) {
        let start = (port.at, port.outward);
        open.push((Reverse(port.cost + left(port.at)?), port.cost, start, None));
    }
    let mut came_from = HashMap::new();
    while let Some((_, cost, here, before)) = open.pop().filter(|_| came_from.len() < patience) {
        if came_from.contains_key(&here) {
            continue;
        }
        came_from.insert(here, before);
        let (point, heading) = here;
        if to.contains(point) {
            let back = std::iter::successors(Some(here), |state| *came_from.get(state)?);
            let mut cells: Vec<_> = back.map(|(point, _)| point).collect();
            cells.reverse();
            return Some(cells);
        }
        let may_turn = raster.is_free(point);
        let is_turn = |step: &Step| may_turn && step.0 * heading.0 + step.1 * heading.1 == 0;
        for step in SIDES.into_iter().filter(|step| *step == heading || is_turn(step)) {
            let next = point.moved(step);
            let cost = cost + TURN * i64::from(step != heading);
            if let Some(goal) = goals.iter().find(|goal| goal.at == next) {
                let cost = cost + 1 + step.1.abs() + goal.cost;
                open.push((Reverse(cost), cost, (next, step), Some(here)));
            } else if let Some(toll) = toll(raster, next, step) {
                let cost = cost + toll;
                open.push((Reverse(cost + left(next)?), cost, (next, step), Some(here)));
            }
        }
    }
    None
}
