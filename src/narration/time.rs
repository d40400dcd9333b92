//! Game time, in words.

use super::counted;
use crate::rules::time::{DAY, HOUR, TURN, Time};

/// When the day turns.
const DAWN: u64 = 6 * HOUR;

/// `Day 3, 14:20`
pub(crate) fn moment(time: Time) -> String {
    let of_day = (time.0 % DAY + DAWN) % DAY;
    format!("Day {}, {:02}:{:02}", time.day(), of_day / HOUR, of_day % HOUR / 6)
}

/// In the largest unit that says it well, rounded up.
pub(crate) fn length(rounds: u64) -> String {
    match rounds {
        ..TURN => counted(rounds, "round"),
        TURN..DAY => counted(rounds.div_ceil(TURN), "turn"),
        DAY.. => counted(rounds.div_ceil(DAY), "day"),
    }
}
