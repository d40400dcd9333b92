//! The oracle of solo play: a d20 answers, a d6 colours the answer, and a d12 against the tension brings a twist.

use serde::{Deserialize, Serialize};

use super::throw::{Rolled, Throw};
use crate::names::keywords;
use crate::random::Source;

keywords! {
    pub(crate) enum Likelihood {
        Remote = "remote" | "very unlikely" | "impossible",
        Unlikely = "unlikely",
        Even = "even" | "50/50",
        Likely = "likely",
        Sure = "sure" | "very likely" | "certain",
    }
}

keywords! {
    pub(crate) enum Colour {
        But = "but",
        And = "and",
    }
}

/// From 1 to 6: the chance in 12 of a twist.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "u8", into = "u8")]
pub(crate) struct Tension(u8);

impl TryFrom<u8> for Tension {
    type Error = String;

    fn try_from(level: u8) -> Result<Self, String> {
        let too_high = || format!("tension is at most {}, not {level}", Self::MOST);
        (level <= Self::MOST).then_some(Self(level)).ok_or_else(too_high)
    }
}

impl From<Tension> for u8 {
    fn from(tension: Tension) -> Self {
        tension.0
    }
}

impl Tension {
    pub const MOST: u8 = 6;

    pub fn new(level: i32) -> Self {
        Self(level.clamp(1, Self::MOST.into()) as u8)
    }

    pub fn get(self) -> i32 {
        self.0.into()
    }

    pub fn brings_twist(self, d12: &Throw) -> bool {
        d12.total() <= self.get()
    }

    /// A twist spends it.
    pub fn released(self) -> Self {
        Self::new(self.get() - 2)
    }
}

impl Default for Tension {
    fn default() -> Self {
        Self(2)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Answer {
    pub yes: bool,
    pub colour: Option<Colour>,
    pub twist: bool,
    /// The d20, the d6 and the d12.
    pub throws: [Throw; 3],
}

pub(crate) fn ask(
    likelihood: Likelihood,
    tension: Tension,
    dice: &mut dyn Source,
) -> Rolled<Answer> {
    let throws = [Throw::roll(1, 20, dice)?, Throw::roll(1, 6, dice)?, Throw::roll(1, 12, dice)?];
    let colour = match throws[1].total() {
        1 => Some(Colour::But),
        6 => Some(Colour::And),
        _ => None,
    };
    Ok(Answer {
        yes: throws[0].total() >= 19 - 4 * likelihood as i32,
        colour,
        twist: tension.brings_twist(&throws[2]),
        throws,
    })
}

impl Answer {
    /// Complications raise it, and a windfall lowers it.
    pub fn moves(&self, tension: Tension) -> Tension {
        match (self.twist, self.yes, self.colour) {
            (true, ..) => tension.released(),
            (_, true, Some(Colour::And)) => Tension::new(tension.get() - 1),
            (_, _, Some(_)) => Tension::new(tension.get() + 1),
            (_, _, None) => tension,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::names::Keyword;
    use crate::random::TypedFaces;

    #[test]
    fn a_yes_comes_at_10_30_50_70_and_90_in_100() {
        let says_yes = |likelihood, face| {
            ask(likelihood, Tension::default(), &mut TypedFaces::new([face, 3, 12])).unwrap().yes
        };
        let percents: Vec<_> = Likelihood::ALL
            .iter()
            .map(|&likelihood| 5 * (1..=20).filter(|&face| says_yes(likelihood, face)).count())
            .collect();
        assert_eq!(percents, [10, 30, 50, 70, 90]);
    }
}
