//! What an ability score is worth.

use crate::content::{ABILITY_BANDS, Ability, AbilityBand};
use crate::rules::creature::Creature;

#[inline]
pub(crate) fn band(score: i8) -> AbilityBand {
    *ABILITY_BANDS.iter().rfind(|band| band.from <= score).unwrap_or(&ABILITY_BANDS[0])
}

#[inline]
pub(crate) fn of(creature: &Creature, ability: Ability) -> AbilityBand {
    band(creature.score(ability))
}
