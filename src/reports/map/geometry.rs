//! Positions on a map, in character cells. They are wider than a square's, so no sum of them overflows.

use std::ops::RangeInclusive;

/// Ordered as text is read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Point {
    pub y: i64,
    pub x: i64,
}

/// East and south.
pub(super) type Step = (i64, i64);

pub(super) const NORTH: Step = (0, -1);
pub(super) const EAST: Step = (1, 0);
pub(super) const SOUTH: Step = (0, 1);
pub(super) const WEST: Step = (-1, 0);
pub(super) const SIDES: [Step; 4] = [NORTH, EAST, SOUTH, WEST];

impl Point {
    pub fn new(x: i64, y: i64) -> Self {
        Self { x, y }
    }

    pub fn moved(self, (east, south): Step) -> Self {
        Self::new(self.x + east, self.y + south)
    }

    pub(super) fn step_to(self, other: Self) -> Step {
        (other.x - self.x, other.y - self.y)
    }
}

/// A rectangle that holds both of its corners.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Bounds {
    pub first: Point,
    pub last: Point,
}

impl Bounds {
    pub fn sized(first: Point, width: i64, height: i64) -> Self {
        Self { first, last: first.moved((width - 1, height - 1)) }
    }

    pub(super) fn around(points: impl IntoIterator<Item = Point>) -> Option<Self> {
        points.into_iter().map(|point| Self { first: point, last: point }).reduce(Self::union)
    }

    pub(super) fn union(self, other: Self) -> Self {
        Self {
            first: Point::new(self.first.x.min(other.first.x), self.first.y.min(other.first.y)),
            last: Point::new(self.last.x.max(other.last.x), self.last.y.max(other.last.y)),
        }
    }

    pub fn width(self) -> i64 {
        self.last.x - self.first.x + 1
    }

    pub fn height(self) -> i64 {
        self.last.y - self.first.y + 1
    }

    pub fn centre(self) -> Point {
        self.first.moved((self.width() / 2, self.height() / 2))
    }

    pub(super) fn columns(self) -> RangeInclusive<i64> {
        self.first.x..=self.last.x
    }

    pub(super) fn rows(self) -> RangeInclusive<i64> {
        self.first.y..=self.last.y
    }

    pub fn contains(self, point: Point) -> bool {
        self.columns().contains(&point.x) && self.rows().contains(&point.y)
    }

    /// The point of it that is nearest to this one.
    pub(super) fn nearest(self, point: Point) -> Point {
        Point::new(
            point.x.min(self.last.x).max(self.first.x),
            point.y.min(self.last.y).max(self.first.y),
        )
    }
}
