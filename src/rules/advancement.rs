//! Experience and levels.

use serde::{Deserialize, Serialize};

use crate::content::{Monster, is_default};
use crate::random::Source;
use crate::rules::creature::Creature;
use crate::rules::sheet::Sheet;
use crate::rules::throw::{Rolled, Throw};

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

impl Award {
    /// The total may be held at `most`, but never lowered to it.
    pub fn new(sheet: &Sheet, share: u32, percent: i8, most: Option<u32>) -> Self {
        let halved = sheet.retainer.is_some();
        let own = if halved { share / 2 } else { share };
        let earned = u64::from(own) * (100 + i64::from(percent)).max(0).unsigned_abs() / 100;
        let uncapped = sheet.xp.saturating_add(u32::try_from(earned).unwrap_or(u32::MAX));
        let xp = most.map_or(uncapped, |most| uncapped.min(most.max(sheet.xp)));
        Self { share, halved, percent, gained: xp - sheet.xp, capped: xp < uncapped, xp }
    }
}

pub(crate) trait Advancement {
    fn award(&self, sheet: &Sheet, share: u32) -> Award;

    /// For overcoming one.
    fn monster_xp(&self, _monster: &Monster) -> u32 {
        0
    }

    /// The experience at which a level begins, if the character can reach it.
    fn threshold(&self, sheet: &Sheet, level: u8) -> Option<u32>;

    /// The roll for the next level, and the hit points that it adds.
    fn next_level(
        &self,
        creature: &Creature,
        sheet: &Sheet,
        dice: &mut dyn Source,
    ) -> Rolled<(Throw, i32)>;

    /// How many abilities a level raises.
    fn raises_per_level(&self) -> u8 {
        0
    }

    /// The hit points lost in being drained to `level`, and the experience left.
    fn drain(
        &self,
        creature: &Creature,
        level: u8,
        to: DrainedTo,
        dice: &mut dyn Source,
    ) -> Rolled<(Throw, u32)>;
}

/// Where in their new level a drained character's experience is set.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum DrainedTo {
    Minimum,
    Midway,
}
