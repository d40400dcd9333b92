//! What an ability score is worth.

/// To melee for STR, saves against magic for WIS, AC and missiles for DEX, hit points for CON.
pub(crate) fn modifier(score: i8) -> i32 {
    match score {
        ..=3 => -3,
        4..=5 => -2,
        6..=8 => -1,
        9..=12 => 0,
        13..=15 => 1,
        16..=17 => 2,
        18.. => 3,
    }
}
