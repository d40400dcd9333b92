//! A monster's Hit Dice.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::quantity::stored_as_text;

/// Written as printed: `"6+3*"`, `"1-1"`, `"1/2"`. `"0"` is for what has a single hit point.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub(crate) struct HitDice {
    /// Whole dice: 0 for half of one, or less.
    pub count: u8,
    pub half: bool,
    pub modifier: i8,
    /// Special abilities, which are worth experience.
    pub stars: u8,
}

impl FromStr for HitDice {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let read = || {
            let plain = text.replace(' ', "").replace(['−', '–'], "-").replace('½', "1/2");
            let dice = plain.trim_end_matches('*');
            let stars = u8::try_from(plain.len() - dice.len()).ok()?;
            let (count, modifier) =
                dice.find(['+', '-']).map_or((dice, "0"), |sign| dice.split_at(sign));
            let half = count == "1/2";
            Some(Self {
                count: if half { 0 } else { count.parse().ok()? },
                half,
                modifier: modifier.parse().ok()?,
                stars,
            })
        };
        read()
            .ok_or_else(|| format!("`{text}` is not Hit Dice such as `2`, `1-1`, `6+3*` or `1/2`"))
    }
}

impl fmt::Display for HitDice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.half { f.write_str("1/2") } else { write!(f, "{}", self.count) }?;
        if self.modifier != 0 {
            write!(f, "{:+}", self.modifier)?;
        }
        f.write_str(&"*".repeat(self.stars.into()))
    }
}

stored_as_text!(HitDice);
