//! Game time, in words.

use super::counted;
use crate::campaign::state::Almanac;
use crate::rules::time::{DAY, HOUR, MINUTE, TURN, Time};

/// When the day turns.
const DAWN: u64 = 6 * HOUR;

/// `Day 3, 14:20`
pub(crate) fn moment(time: Time) -> String {
    format!("Day {}, {}", time.day(), hour(time))
}

/// `3 Harvest, 14:20`, once the campaign has dates.
pub(crate) fn dated(time: Time, almanac: &Almanac) -> String {
    match &almanac.chosen {
        Some(calendar) => {
            format!("{}, {}", super::almanac::short(calendar, almanac.date_at(time)), hour(time))
        }
        None => moment(time),
    }
}

fn hour(time: Time) -> String {
    let of_day = (time.0 % DAY + DAWN) % DAY;
    format!("{:02}:{:02}", of_day / HOUR, of_day % HOUR / MINUTE)
}

/// In the largest unit that says it well, rounded up.
pub(crate) fn length(rounds: u64) -> String {
    match rounds {
        ..TURN => counted(rounds, "round"),
        TURN..DAY => counted(rounds.div_ceil(TURN), "turn"),
        DAY.. => counted(rounds.div_ceil(DAY), "day"),
    }
}

/// With turns spelt out, since to a 5e table a turn is a part of a round.
pub(crate) fn length_on_the_clock(rounds: u64) -> String {
    let clock = match rounds {
        HOUR..DAY if rounds.is_multiple_of(HOUR) => counted(rounds / HOUR, "hour"),
        TURN..DAY => counted(rounds.div_ceil(MINUTE), "minute"),
        _ => return length(rounds),
    };
    format!("{} ({clock})", length(rounds))
}
