//! Squares, hexes and the directions between them.

use serde::{Deserialize, Serialize};

use crate::names::{Name, keywords};

pub(crate) const FEET_PER_SQUARE: u32 = 10;

/// Columns run east, and rows south.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub(crate) struct Square(pub i32, pub i32);

keywords! {
    pub(crate) enum Direction {
        North = "north" | "n",
        Northeast = "northeast" | "ne" | "north-east",
        East = "east" | "e",
        Southeast = "southeast" | "se" | "south-east",
        South = "south" | "s",
        Southwest = "southwest" | "sw" | "south-west",
        West = "west" | "w",
        Northwest = "northwest" | "nw" | "north-west",
        Up = "up" | "u",
        Down = "down" | "d",
    }
}

impl Direction {
    const COMPASS: [Self; 8] = [
        Self::North,
        Self::Northeast,
        Self::East,
        Self::Southeast,
        Self::South,
        Self::Southwest,
        Self::West,
        Self::Northwest,
    ];
    /// Those in which a hex has a neighbour, clockwise.
    pub const OF_HEXES: [Self; 6] = [
        Self::North,
        Self::Northeast,
        Self::Southeast,
        Self::South,
        Self::Southwest,
        Self::Northwest,
    ];

    /// So many eighths of a turn clockwise. Up and down stay as they are.
    pub fn turned(self, eighths: usize) -> Self {
        if self >= Self::Up { self } else { Self::COMPASS[(self as usize + eighths) % 8] }
    }

    pub fn opposite(self) -> Self {
        match self {
            Self::Up => Self::Down,
            Self::Down => Self::Up,
            level => level.turned(4),
        }
    }

    /// One square that way, east and south.
    pub fn step(self) -> (i32, i32) {
        [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, 0), (0, 0)]
            [self as usize]
    }
}

/// Odd columns sit half a hex higher than even ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Hex {
    pub column: i32,
    pub row: i32,
}

impl Hex {
    /// From a key such as `0203`: the column and then the row, in as many digits each.
    pub fn from_key(key: &str) -> Option<Self> {
        let is_key = matches!(key.len(), 4 | 6) && key.bytes().all(|digit| digit.is_ascii_digit());
        let (column, row) = key.split_at_checked(key.len() / 2).filter(|_| is_key)?;
        Some(Self { column: column.parse().ok()?, row: row.parse().ok()? })
    }

    /// `None` beyond the edge of what can be keyed.
    pub fn key(self) -> Option<Name> {
        let digits = if self.column.max(self.row) > 99 { 3 } else { 2 };
        let fits = [self.column, self.row].iter().all(|number| (0..=999).contains(number));
        fits.then(|| format!("{:0digits$}{:0digits$}", self.column, self.row).into())
    }

    /// `None` for a direction in which hexes do not touch.
    pub fn neighbour(self, direction: Direction) -> Option<Self> {
        let (east, south) = direction.step();
        let is_high = self.column % 2 != 0;
        let rows = if east == 0 || (south < 0) == is_high { south } else { 0 };
        Direction::OF_HEXES
            .contains(&direction)
            .then_some(Self { column: self.column + east, row: self.row + rows })
    }

    /// In hexes.
    pub fn distance(self, other: Self) -> u32 {
        let slanted = |hex: Self| hex.row - (hex.column + 1).div_euclid(2);
        let columns = other.column - self.column;
        let rows = slanted(other) - slanted(self);
        [columns, rows, columns + rows].map(i32::unsigned_abs).into_iter().max().unwrap_or(0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn odd_columns_sit_higher() {
        let around = |key| {
            let hex = Hex::from_key(key).unwrap();
            Direction::OF_HEXES.map(|direction| {
                let neighbour = hex.neighbour(direction).unwrap();
                assert_eq!(hex.distance(neighbour), 1);
                neighbour.key().unwrap().to_string()
            })
        };
        assert_eq!(around("0303"), ["0302", "0402", "0403", "0304", "0203", "0202"]);
        assert_eq!(around("0203"), ["0202", "0303", "0304", "0204", "0104", "0103"]);
        assert_eq!(Hex::from_key("0101").unwrap().distance(Hex::from_key("0304").unwrap()), 4);
    }
}
