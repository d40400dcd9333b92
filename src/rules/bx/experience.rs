//! Gaining experience, and losing levels.

use super::character::hit_points_of_level;
use super::{Bx, abilities};
use crate::content::{Class, Monster};
use crate::random::Source;
use crate::rules::advancement::{Advancement, Award, DrainedTo};
use crate::rules::creature::Creature;
use crate::rules::sheet::Sheet;
use crate::rules::throw::{Rolled, Throw};

pub(crate) fn prime_percent(class: &Class, sheet: &Sheet) -> i8 {
    if class.xp_bonus.is_empty() {
        return class
            .prime
            .first()
            .map_or(0, |&prime| abilities::band(sheet.scores[prime]).xp_percent);
    }
    let met = class
        .xp_bonus
        .iter()
        .find(|(least, _)| least.iter().all(|(&ability, &least)| sheet.scores[ability] >= least));
    met.map_or(0, |&(_, percent)| percent)
}

impl Advancement for Bx {
    fn award(&self, sheet: &Sheet, share: u32) -> Award {
        let percent = sheet.class.as_ref().map_or(0, |class| prime_percent(class, sheet));
        let two_up =
            sheet.class.as_ref().and_then(|class| class.threshold(sheet.level.checked_add(2)?));
        Award::new(sheet, share, percent, two_up.map(|threshold| threshold.saturating_sub(1)))
    }

    fn monster_xp(&self, monster: &Monster) -> u32 {
        monster.xp()
    }

    fn threshold(&self, sheet: &Sheet, level: u8) -> Option<u32> {
        sheet.class.as_ref()?.threshold(level)
    }

    fn next_level(
        &self,
        _: &Creature,
        sheet: &Sheet,
        dice: &mut dyn Source,
    ) -> Rolled<(Throw, i32)> {
        let level = sheet.level.saturating_add(1);
        let throw = sheet.class.as_ref().map_or(Ok(Throw::fixed(1)), |class| {
            hit_points_of_level(class, level, sheet.scores, dice)
        })?;
        let gain = throw.total().max(1);
        Ok((throw, gain))
    }

    fn drain(
        &self,
        creature: &Creature,
        level: u8,
        to: DrainedTo,
        dice: &mut dyn Source,
    ) -> Rolled<(Throw, u32)> {
        let Some((sheet, class)) =
            creature.sheet().and_then(|sheet| Some((sheet, sheet.class.as_ref()?)))
        else {
            return Ok((Throw::roll(1, 8, dice)?, 0));
        };
        let least = class.threshold(level).unwrap_or(0);
        let next = class.threshold(level + 1).filter(|_| to == DrainedTo::Midway);
        Ok((
            hit_points_of_level(class, level + 1, sheet.scores, dice)?,
            next.map_or(least, |next| least.midpoint(next)),
        ))
    }
}
