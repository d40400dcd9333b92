//! Classes, with their skills and powers.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::check::Check;
use crate::content::{Ability, Class, HitDice, Scores, Skill};
use crate::random::Source;
use crate::rules::throw::Rolled;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Turning {
    Impossible,
    On(i32),
    Certain,
    Destroys,
}

pub(crate) trait Classes {
    /// Those that the scores allow, the likeliest first.
    fn classes_for(&self, classes: Vec<Arc<Class>>, scores: Scores) -> Vec<Arc<Class>>;

    /// The scores that may be lowered to raise a prime requisite, each with the most points that it can yield.
    fn tradable(&self, class: &Class, scores: Scores) -> Vec<(Ability, i8)>;

    fn traded(
        &self,
        scores: Scores,
        raised: Ability,
        points_from: &dyn Fn(Ability) -> i8,
    ) -> Scores;

    /// Beyond those of the class.
    fn extra_languages(&self, scores: Scores) -> u8;

    fn skill_check(
        &self,
        skill: Skill,
        chance: u8,
        modifier: i32,
        dice: &mut dyn Source,
    ) -> Rolled<Check>;

    fn theft_is_noticed(&self, check: &Check) -> bool;

    fn turning(&self, level: u8, undead: HitDice) -> Turning;
}
