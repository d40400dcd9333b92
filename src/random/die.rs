//! A die, its faces, and the [`Source`] trait from which every face comes.

use std::fmt;
use std::num::NonZeroU64;

use super::Totals;

/// One die: equally likely sides, each showing a whole number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Die {
    lowest: i64,
    sides: NonZeroU64,
    marking: Marking,
}

/// It is 64 bits wide for speed: a die is copied straight after it is made, and a narrower field stalls that copy.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(u64)]
enum Marking {
    Consecutive,
    Fudge,
    SparseFudge,
}

impl Die {
    /// The Fudge die: −1, 0 and +1, twice each.
    pub const FUDGE: Self = Self::fudge(Marking::Fudge);
    /// The Fudge die with one −1, four blanks and one +1.
    pub const SPARSE_FUDGE: Self = Self::fudge(Marking::SparseFudge);

    const fn fudge(marking: Marking) -> Self {
        Self { lowest: -1, sides: NonZeroU64::MIN.saturating_add(5), marking }
    }

    /// The die numbered from 1 to `sides`, or `None` for no sides.
    #[inline]
    pub fn sided(sides: u32) -> Option<Self> {
        Self::range(1, sides.into())
    }

    /// The die numbered from `lowest` to `highest`, or `None` if that run is empty or all of `i64`.
    #[inline]
    pub fn range(lowest: i64, highest: i64) -> Option<Self> {
        let sides = NonZeroU64::new(highest.abs_diff(lowest).wrapping_add(1))?;
        (lowest <= highest).then_some(Self { lowest, sides, marking: Marking::Consecutive })
    }

    /// How many sides it has.
    #[inline]
    pub fn sides(self) -> NonZeroU64 {
        self.sides
    }

    /// The least value that it shows.
    #[inline]
    pub fn lowest(self) -> i64 {
        self.lowest
    }

    /// The greatest value that it shows.
    #[inline]
    pub fn highest(self) -> i64 {
        self.value_of_side(u64::MAX)
    }

    /// Whether each side shows one more than the last.
    #[inline]
    pub(super) fn is_consecutive(self) -> bool {
        self.marking == Marking::Consecutive
    }

    /// The value on a side, counted from 0. Past the last side, the last.
    #[inline]
    pub fn value_of_side(self, side: u64) -> i64 {
        let side = side.min(self.sides.get() - 1);
        match self.marking {
            Marking::Consecutive => self.lowest.wrapping_add_unsigned(side),
            Marking::Fudge => i64::from(side >= 4) - i64::from(side < 2),
            Marking::SparseFudge => i64::from(side >= 5) - i64::from(side < 1),
        }
    }
}

impl fmt::Display for Die {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.marking {
            Marking::SparseFudge => f.write_str("dF.1"),
            Marking::Fudge => f.write_str("dF"),
            Marking::Consecutive if self.lowest == 1 => write!(f, "d{}", self.sides),
            Marking::Consecutive => write!(f, "d[{}..{}]", self.lowest, self.highest()),
        }
    }
}

/// What a die showed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Face {
    /// The number shown.
    pub value: i64,
    /// Whether a person read it from a real die.
    pub typed: bool,
}

impl Face {
    /// A face that a generator chose.
    #[inline]
    pub fn drawn(value: i64) -> Self {
        Self { value, typed: false }
    }

    /// A face read from a real die.
    #[inline]
    pub fn typed(value: i64) -> Self {
        Self { value, typed: true }
    }
}

/// Why no face came.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DrawError {
    /// A typed face is not on the die that was needed.
    #[error("a {die} has no face {face}: it shows {} to {}", die.lowest(), die.highest())]
    NoSuchFace {
        /// The die that was needed.
        die: Die,
        /// What was typed.
        face: i64,
        /// Its place among the typed faces, from 0.
        index: usize,
    },
    /// No faces give a total that a player called.
    #[error("this roll cannot come to {total}, with its modifiers")]
    NoSuchTotal {
        /// What was called.
        total: i64,
        /// Its place among the totals, from 0.
        index: usize,
    },
    /// A formula of a game or a pack cannot be worked out.
    #[error("{problem}")]
    Formula {
        /// Which formula, and why.
        problem: String,
    },
    /// The source has no face left.
    #[error("too few faces: a {die} is still to be rolled")]
    Exhausted {
        /// The die that was needed.
        die: Die,
    },
}

/// Anything that can roll a die. Implement it to bring your own randomness.
pub trait Source {
    /// Rolls `die` once. The value must be one that the die shows.
    fn draw(&mut self, die: Die) -> Result<Face, DrawError>;

    /// The totals that players have called, if this source takes any. It is not part of the library's interface.
    #[doc(hidden)]
    fn totals(&mut self) -> Option<&mut Totals> {
        None
    }

    /// Rolls `die` `count` times and hands each face to `take`. A source may do this faster than
    /// by calling [`draw`](Self::draw) each time, but never with other faces.
    #[inline]
    fn draw_each(
        &mut self,
        die: Die,
        count: u64,
        mut take: impl FnMut(Face),
    ) -> Result<(), DrawError>
    where
        Self: Sized,
    {
        (0..count).try_for_each(|_| self.draw(die).map(&mut take))
    }
}

impl<S: Source + ?Sized> Source for &mut S {
    #[inline]
    fn draw(&mut self, die: Die) -> Result<Face, DrawError> {
        (**self).draw(die)
    }

    fn totals(&mut self) -> Option<&mut Totals> {
        (**self).totals()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn values(die: Die) -> Vec<i64> {
        (0..die.sides().get()).map(|side| die.value_of_side(side)).collect()
    }

    #[test]
    fn sides_show_their_values_in_rising_order() {
        assert_eq!(values(Die::FUDGE), [-1, -1, 0, 0, 1, 1]);
        assert_eq!(values(Die::SPARSE_FUDGE), [-1, 0, 0, 0, 0, 1]);
        assert_eq!(values(Die::range(-2, 1).unwrap()), [-2, -1, 0, 1]);
    }

    #[test]
    fn a_die_without_sides_cannot_be_made() {
        assert_eq!(Die::sided(0), None);
        assert_eq!(Die::range(3, 1), None);
        assert_eq!(Die::range(i64::MIN, i64::MAX), None);
    }
}
