//! What an ability score is worth.

use crate::content::{ABILITY_BANDS, Ability, AbilityBand, Modifier};
use crate::rules::creature::Creature;

pub(crate) fn band(score: i8) -> AbilityBand {
    *ABILITY_BANDS.iter().rfind(|band| band.from <= score).unwrap_or(&ABILITY_BANDS[0])
}

/// With any magic that changes it. A monster counts as average.
pub(crate) fn score(creature: &Creature, ability: Ability) -> i8 {
    let magical = |modifier| {
        if let (Modifier::Strength(score), Ability::Str) = (modifier, ability) {
            Some(score)
        } else {
            None
        }
    };
    creature
        .modifiers()
        .find_map(magical)
        .unwrap_or(creature.sheet().map_or(10, |sheet| sheet.scores[ability]))
}

pub(crate) fn of(creature: &Creature, ability: Ability) -> AbilityBand {
    band(score(creature, ability))
}
