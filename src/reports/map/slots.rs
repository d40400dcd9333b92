//! Giving each room of a graph a slot on a grid, so that the compass is honoured and joined rooms lie close.

use std::collections::{HashSet, VecDeque};

use super::geometry::{Bounds, Point, Step};

/// How many slots from its neighbour a room may be put. With none free, it starts a cluster of its own.
const REACH: i64 = 3;
/// Rooms that the compass does not place keep to so many columns, which fit a narrow screen.
const COLUMNS: i64 = 4;

/// A room that another is joined to, and which way it lies if that is known.
pub(super) type Neighbour = (usize, Option<Step>);

/// The slot of each room. Clusters that are not joined follow one another in rows, in the order of their first rooms.
pub(super) fn place(neighbours: &[Vec<Neighbour>]) -> Vec<Point> {
    let mut slots = vec![None; neighbours.len()];
    let mut placed = vec![Point::default(); neighbours.len()];
    let row_width = COLUMNS.max((neighbours.len() as i64).isqrt());
    let mut corner = Point::default();
    let mut next_row = 0;
    for first in 0..neighbours.len() {
        if slots[first].is_some() {
            continue;
        }
        let cluster = grow(first, neighbours, &mut slots);
        let bounds = Bounds::around(cluster.iter().map(|&(_, slot)| slot)).unwrap_or_default();
        if corner.x > 0 && corner.x + bounds.width() > row_width {
            corner = Point::new(0, next_row);
        }
        for (room, slot) in cluster {
            placed[room] = corner.moved(bounds.first.step_to(slot));
        }
        corner.x += bounds.width();
        next_row = next_row.max(corner.y + bounds.height());
    }
    placed
}

/// Places all that can be reached from one room. `slots` has each room's cluster, by its first room, and its slot there.
fn grow(
    first: usize,
    neighbours: &[Vec<Neighbour>],
    slots: &mut [Option<(usize, Point)>],
) -> Vec<(usize, Point)> {
    let mut cluster = Vec::new();
    let mut taken = HashSet::new();
    // Rooms that have a direction go first, so that no other takes their slots.
    let mut directed = VecDeque::from([(first, Point::default())]);
    let mut undirected = VecDeque::new();
    while let Some((room, near)) = directed.pop_front().or_else(|| undirected.pop_front()) {
        if slots[room].is_some() {
            continue;
        }
        let anchor = |&(other, way): &Neighbour| {
            slots[other].filter(|&(own, _)| own == first).map(|(_, slot)| (slot, way))
        };
        let anchors: Vec<_> = neighbours[room].iter().filter_map(anchor).collect();
        let steps = (-REACH..=REACH).flat_map(|y| (-REACH..=REACH).map(move |x| (x, y)));
        let free = steps.map(|step| near.moved(step)).filter(|slot| !taken.contains(slot));
        let best = free.min_by_key(|&slot| cost(slot, &anchors));
        let Some(slot) = best.map(|best| if room == first { near } else { best }) else { continue };
        slots[room] = Some((first, slot));
        taken.insert(slot);
        cluster.push((room, slot));
        for &(other, way) in &neighbours[room] {
            if way.is_some() { &mut directed } else { &mut undirected }.push_back((other, slot));
        }
    }
    cluster
}

/// How badly a slot suits a room whose placed neighbours are these.
fn cost(slot: Point, anchors: &[(Point, Option<Step>)]) -> i64 {
    let of_anchor = |&(anchor, way): &(Point, Option<Step>)| {
        let (east, south) = slot.step_to(anchor);
        let length = 10 * (east.abs() + south.abs());
        let astray = |actual: i64, wanted: i64| match wanted {
            _ if actual.signum() == wanted => 0,
            0 => 40,
            _ => 100,
        };
        match way {
            Some(way) => length + astray(east, way.0) + astray(south, way.1),
            // With nothing to go by, a map reads across and then down.
            None => {
                let is_outside = !(0..COLUMNS).contains(&slot.x);
                let across = i64::from(east > 0) + 5 * i64::from(is_outside);
                length + across + 2 * i64::from(south < 0) + 4 * i64::from(south > 0)
            }
        }
    };
    anchors.iter().map(of_anchor).sum()
}
