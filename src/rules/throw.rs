//! The dice that the rules themselves call for: a few of one kind, a modifier and a multiplier.

use std::fmt;

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use crate::content::Quantity;
use crate::random::{Die, DrawError, Face, Source, as_one_roll};

/// What a rule gets when it rolls.
pub(crate) type Rolled<T> = Result<T, DrawError>;

/// Stored as `2d6+1×10 [4*,2]`, a star marking a face read from a real die.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub(crate) struct Throw {
    pub sides: u32,
    pub faces: SmallVec<[Face; 1]>,
    pub modifier: i32,
    pub multiplier: u32,
}

impl Throw {
    /// With no sides there is nothing to roll, and the throw is worth its modifier.
    #[inline]
    pub fn roll(count: u32, sides: u32, dice: &mut dyn Source) -> Rolled<Self> {
        Self::whole(dice, |dice| Self::draw(count, sides, dice))
    }

    /// With a modifier, which a player who calls the total has added already.
    pub fn roll_plus(count: u32, sides: u32, modifier: i32, dice: &mut dyn Source) -> Rolled<Self> {
        Self::whole(dice, |dice| Ok(Self::draw(count, sides, dice)?.plus(modifier)))
    }

    /// Makes one roll of whatever `roll` throws and adds.
    #[inline]
    pub fn whole(
        dice: &mut dyn Source,
        roll: impl Fn(&mut dyn Source) -> Rolled<Self>,
    ) -> Rolled<Self> {
        as_one_roll(dice, roll, |throw| Some(throw.total().into()))
    }

    #[inline]
    fn draw(count: u32, sides: u32, dice: &mut dyn Source) -> Rolled<Self> {
        let mut faces = SmallVec::new();
        if let Some(die) = Die::sided(sides) {
            for _ in 0..count {
                faces.push(dice.draw(die)?);
            }
        }
        Ok(Self { sides, faces, modifier: 0, multiplier: 1 })
    }

    pub fn of_quantity(quantity: Quantity, dice: &mut dyn Source) -> Rolled<Self> {
        let formula = match quantity {
            Quantity::Fixed(number) => return Ok(Self::fixed(number.into())),
            Quantity::Dice(formula) => formula,
        };
        Self::whole(dice, |dice| {
            Ok(Self::draw(formula.count(), formula.sides(), dice)?
                .plus(formula.modifier())
                .times(formula.multiplier()))
        })
    }

    pub fn fixed(value: i32) -> Self {
        Self { sides: 0, faces: SmallVec::new(), modifier: value, multiplier: 1 }
    }

    #[inline]
    pub fn plus(self, modifier: i32) -> Self {
        Self { modifier: self.modifier.saturating_add(modifier), ..self }
    }

    #[inline]
    pub fn times(self, multiplier: u32) -> Self {
        Self { multiplier: self.multiplier.saturating_mul(multiplier), ..self }
    }

    /// The sum of the faces alone.
    #[inline]
    pub fn natural(&self) -> i32 {
        clamped(self.faces.iter().fold(0, |sum: i64, face| sum.saturating_add(face.value)))
    }

    #[inline]
    pub fn total(&self) -> i32 {
        clamped(
            (i64::from(self.natural()) + i64::from(self.modifier))
                .saturating_mul(self.multiplier.into()),
        )
    }
}

/// One die, where only its face matters.
pub(crate) fn die(sides: u32, dice: &mut dyn Source) -> Rolled<u32> {
    Ok(Throw::roll(1, sides, dice)?.total().unsigned_abs())
}

/// Any one, evenly. A lone candidate takes no die.
pub(crate) fn pick<'a, T>(candidates: &'a [T], dice: &mut dyn Source) -> Rolled<Option<&'a T>> {
    let face = if candidates.len() > 1 {
        die(u32::try_from(candidates.len()).unwrap_or(u32::MAX), dice)?
    } else {
        1
    };
    Ok(candidates.get(face as usize - 1))
}

/// The nearest `i32`.
#[inline]
pub(crate) fn clamped(value: i64) -> i32 {
    i32::try_from(value).unwrap_or(if value < 0 { i32::MIN } else { i32::MAX })
}

impl fmt::Display for Throw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}d{}", self.faces.len(), self.sides)?;
        if self.modifier != 0 {
            write!(f, "{:+}", self.modifier)?;
        }
        if self.multiplier != 1 {
            write!(f, "×{}", self.multiplier)?;
        }
        let faces = self
            .faces
            .iter()
            .map(|face| format!("{}{}", face.value, if face.typed { "*" } else { "" }));
        write!(f, " [{}]", faces.collect::<Vec<_>>().join(","))
    }
}

impl From<Throw> for String {
    fn from(throw: Throw) -> Self {
        throw.to_string()
    }
}

impl TryFrom<String> for Throw {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        read(&text).ok_or_else(|| format!("`{text}` is not a throw such as `2d6+1 [4,2]`"))
    }
}

fn read(text: &str) -> Option<Throw> {
    let (dice, faces) = text.strip_suffix(']')?.split_once(" [")?;
    let (dice, multiplier) = dice.split_once('×').unwrap_or((dice, "1"));
    let (dice, modifier) = dice.find(['+', '-']).map_or((dice, "0"), |sign| dice.split_at(sign));
    let (count, sides) = dice.split_once('d')?;
    let face = |face: &str| match face.strip_suffix('*') {
        Some(typed) => typed.parse().ok().map(Face::typed),
        None => face.parse().ok().map(Face::drawn),
    };
    let throw = Throw {
        sides: sides.parse().ok()?,
        faces: faces.split_terminator(',').map(face).collect::<Option<_>>()?,
        modifier: modifier.parse().ok()?,
        multiplier: multiplier.parse().ok()?,
    };
    let possible = throw.faces.iter().all(|face| (1..=throw.sides.into()).contains(&face.value));
    (possible && count.parse() == Ok(throw.faces.len())).then_some(throw)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::TypedFaces;

    #[test]
    fn the_multiplier_takes_in_the_modifier() {
        let throw = Throw::roll(2, 6, &mut TypedFaces::new([4, 2])).unwrap().plus(1).times(10);
        assert_eq!(throw.total(), 70);
        assert_eq!(throw.to_string(), "2d6+1×10 [4*,2*]");
        assert_eq!(read("2d6+1×10 [4*,2*]"), Some(throw));
    }

    #[test]
    fn a_fixed_amount_reads_back() {
        assert_eq!(read(&Throw::fixed(-3).to_string()).map(|throw| throw.total()), Some(-3));
    }

    #[test]
    fn an_impossible_throw_is_not_read() {
        assert_eq!(read("1d6 [7]"), None);
        assert_eq!(read("2d6 [3]"), None);
    }
}
