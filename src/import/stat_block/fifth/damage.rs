//! An amount of damage, such as `7 (1d8 + 3) slashing damage`.

use crate::content::{DamageType, Outcome, Quantity};
use crate::names::Keyword;

pub(super) struct Damage {
    pub dice: Quantity,
    pub types: Vec<DamageType>,
    /// False where the type is a choice, of which the first was taken.
    pub is_certain: bool,
    /// False where the printed average is not that of the dice.
    pub adds_up: bool,
}

impl Damage {
    pub fn harm(self) -> Outcome {
        Outcome::harm(self.dice, self.types)
    }
}

pub(super) fn damage_type(word: &str) -> Option<DamageType> {
    use DamageType::{Boulder, Gas, Holy, Magic, Silver, Steam};
    DamageType::from_word(word)
        .filter(|it| ![Boulder, Gas, Holy, Magic, Silver, Steam].contains(it))
}

/// The damage that a folded text begins with, and what follows it.
pub(super) fn take(text: &str) -> Option<(Damage, &str)> {
    let found = pattern!(
        r"^(?:(\d+) ?\( ?(\d*d\d+(?: ?[-+] ?\d+)?|\d+) ?\)|(\d*d\d+(?: ?[-+] ?\d+)?|\d+))( magical)?(?: ([a-z]+)((?:,? (?:or )?[a-z]+){0,5}?))?? damage\b"
    )
    .captures(text)?;
    let written = found.get(2).or(found.get(3))?.as_str().replace(' ', "");
    let dice =
        if written.starts_with('d') { format!("1{written}") } else { written }.parse().ok()?;
    let mut types = match found.get(5) {
        Some(word) => vec![damage_type(word.as_str())?],
        None => Vec::new(),
    };
    types.extend(found.get(4).map(|_| DamageType::Magic));
    let average = match dice {
        Quantity::Fixed(number) => number.into(),
        Quantity::Dice(dice) => (dice.min() + dice.max()).div_euclid(2).max(1),
    };
    let damage = Damage {
        dice,
        types,
        is_certain: found.get(6).is_none_or(|others| others.is_empty()),
        adds_up: found.get(1).is_none_or(|printed| printed.as_str().parse() == Ok(average)),
    };
    Some((damage, &text[found[0].len()..]))
}
