//! Faces read from real dice.

use super::{Die, DrawError, Face, Source};

/// Faces given in advance, in the order that they will be needed. As a [`Source`] it fails once they are used up.
///
/// ```
/// use hireling::random::{Die, Source, TypedFaces};
///
/// let mut faces = TypedFaces::new([4, 7]);
/// let d6 = Die::sided(6).expect("a die needs one side or more");
/// assert_eq!(faces.draw(d6).map(|face| face.value), Ok(4));
/// assert!(faces.draw(d6).is_err());
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TypedFaces {
    /// `None` is a `_`: that one die is rolled from a stream.
    faces: Vec<Option<i64>>,
    used: usize,
    tens_and_units: bool,
}

impl TypedFaces {
    /// A source of exactly these faces. A 0 on a d10 is 10, and on a d100 100, as such dice are printed.
    pub fn new(faces: impl IntoIterator<Item = i64>) -> Self {
        Self::with_gaps(faces.into_iter().map(Some).collect())
    }

    pub(crate) fn with_gaps(faces: Vec<Option<i64>>) -> Self {
        Self { faces, used: 0, tens_and_units: false }
    }

    /// The same faces with each `70 3` read as one d100, if any two could be. This is the reading to try when the plain
    /// one does not fit, since `70 3` may as well be two dice.
    pub(crate) fn as_percentile_dice(&self) -> Option<Self> {
        let has_pair =
            self.faces.windows(2).any(|pair| pair[0].zip(pair[1]).and_then(percentile).is_some());
        has_pair.then(|| Self { faces: self.faces.clone(), used: 0, tens_and_units: true })
    }

    /// The faces that no die has taken yet.
    pub fn spare(&self) -> impl Iterator<Item = i64> {
        self.faces.iter().skip(self.used).flatten().copied()
    }

    pub(crate) fn is_used_up(&self) -> bool {
        self.used >= self.faces.len()
    }

    /// How many dice have been asked of it, whether or not it had a face for them.
    pub(crate) fn asked(&self) -> usize {
        self.used
    }

    /// The next typed face, or `None` where this die is left to a stream.
    #[inline]
    pub(crate) fn take(&mut self, die: Die) -> Result<Option<Face>, DrawError> {
        let index = self.used;
        self.used += 1;
        let Some(&Some(face)) = self.faces.get(index) else { return Ok(None) };
        self.read(face, die, index).map(Some)
    }

    fn read(&mut self, face: i64, die: Die, index: usize) -> Result<Face, DrawError> {
        let units = self
            .faces
            .get(self.used)
            .copied()
            .flatten()
            .filter(|_| self.tens_and_units && Die::sided(100) == Some(die));
        if let Some(whole) = Some(face).zip(units).and_then(percentile) {
            self.used += 1;
            return Ok(Face::typed(whole));
        }
        match (face, die.lowest(), die.highest()) {
            (0, 1, highest @ (10 | 100)) => Ok(Face::typed(highest)),
            (_, lowest, highest) if (lowest..=highest).contains(&face) => Ok(Face::typed(face)),
            _ => Err(DrawError::NoSuchFace { die, face, index }),
        }
    }
}

/// What a tens die and a units die make together.
pub(crate) fn percentile((tens, units): (i64, i64)) -> Option<i64> {
    let fits = (0..=90).contains(&tens) && tens % 10 == 0 && (0..=9).contains(&units);
    fits.then(|| if tens + units == 0 { 100 } else { tens + units })
}

impl Source for TypedFaces {
    fn draw(&mut self, die: Die) -> Result<Face, DrawError> {
        self.take(die)?.ok_or(DrawError::Exhausted { die })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_double_zero_is_a_hundred() {
        let mut faces = TypedFaces::new([0, 0, 0]);
        assert_eq!(faces.draw(Die::sided(100).unwrap()), Ok(Face::typed(100)));
        assert_eq!(faces.draw(Die::FUDGE), Ok(Face::typed(0)));
        let d6 = Die::sided(6).unwrap();
        assert_eq!(faces.draw(d6), Err(DrawError::NoSuchFace { die: d6, face: 0, index: 2 }));
    }

    #[test]
    fn a_gap_is_left_to_the_stream_and_the_rest_is_spare() {
        let d6 = Die::sided(6).unwrap();
        let mut faces = TypedFaces::with_gaps(vec![None, Some(3), Some(5)]);
        assert_eq!(faces.take(d6), Ok(None));
        assert_eq!(faces.take(d6), Ok(Some(Face::typed(3))));
        assert_eq!(faces.spare().collect::<Vec<_>>(), [5]);
    }
}
