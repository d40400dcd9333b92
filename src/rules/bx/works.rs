//! Strongholds, domains and magical research.

use super::Bx;
use crate::rules::work::{Estimate, Site, Works};

impl Works for Bx {
    fn price_on(&self, site: Site, gold: u64, is_wooden: bool) -> u64 {
        match site {
            Site::Wilds => gold,
            Site::Town => gold.saturating_mul(if is_wooden { 20 } else { 40 }).div_ceil(100),
        }
    }

    fn tower_price(&self, width: u32, height: u32) -> Option<u64> {
        let low = height.min(width);
        (height <= width * 2)
            .then(|| u64::from(width) * u64::from(low * 200 + (height - low) * 400) / 10)
    }

    fn furnished(&self, gold: u64) -> u64 {
        gold.saturating_add(gold.div_ceil(4))
    }

    fn days_to_build(&self, gold: u64) -> u64 {
        gold.div_ceil(500)
    }

    fn engineers_for(&self, gold: u64) -> u64 {
        gold.div_ceil(100_000)
    }

    fn new_spell(&self, level: u8) -> Estimate {
        Estimate { gold: 1000 * u64::from(level), days: 14 * u64::from(level) }
    }

    fn new_item(&self, level: u8, uses: u32) -> Estimate {
        let levels = u64::from(level) * u64::from(uses);
        Estimate { gold: 500 * levels, days: 7 * levels }
    }

    fn item_making_level(&self) -> u8 {
        9
    }

    fn chance_of_failure(&self) -> u8 {
        15
    }

    fn taxes(&self, settlers: u32) -> u64 {
        10 * u64::from(settlers)
    }
}
