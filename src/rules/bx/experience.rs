//! Gaining experience, and losing levels.

use serde::{Deserialize, Serialize};

use super::abilities;
use crate::content::{Class, is_default};
use crate::rules::sheet::Sheet;

/// What one character makes of a share.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Award {
    pub share: u32,
    /// For a retainer.
    #[serde(default, skip_serializing_if = "is_default")]
    pub halved: bool,
    /// For the prime requisites.
    #[serde(default, skip_serializing_if = "is_default")]
    pub percent: i8,
    pub gained: u32,
    /// Whether the one-level cap cut it short.
    #[serde(default, skip_serializing_if = "is_default")]
    pub capped: bool,
    /// The new total.
    pub xp: u32,
}

pub(crate) fn award(sheet: &Sheet, share: u32) -> Award {
    let halved = sheet.retainer.is_some();
    let percent = sheet.class.as_ref().map_or(0, |class| prime_percent(class, sheet));
    let earned = u64::from(if halved { share / 2 } else { share })
        * (100 + i64::from(percent)).max(0).unsigned_abs()
        / 100;
    let uncapped = sheet.xp.saturating_add(u32::try_from(earned).unwrap_or(u32::MAX));
    let two_up =
        sheet.class.as_ref().and_then(|class| class.threshold(sheet.level.checked_add(2)?));
    let xp = two_up
        .map_or(uncapped, |threshold| uncapped.min(threshold.saturating_sub(1).max(sheet.xp)));
    Award { share, halved, percent, gained: xp - sheet.xp, capped: xp < uncapped, xp }
}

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

/// The experience of someone just drained to `level`.
pub(crate) fn after_drain(class: &Class, level: u8, midway: bool) -> u32 {
    let least = class.threshold(level).unwrap_or(0);
    class
        .threshold(level.saturating_add(1))
        .filter(|_| midway)
        .map_or(least, |next| least.midpoint(next))
}
