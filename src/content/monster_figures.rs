//! What a stat block may leave out, since its Hit Dice give it.

use super::{HitDice, Monster, Saves};

/// The same armour class, where higher is better.
pub(crate) fn ascending(armour_class: i32) -> i32 {
    19 - armour_class
}

impl Monster {
    /// A morale score that never checks, and one that never fights.
    pub const FEARLESS: u8 = 12;
    pub const CRAVEN: u8 = 2;

    pub fn thac0(&self) -> i32 {
        let dice = i32::from(self.hd.count) + i32::from(self.hd.modifier > 0);
        let by_dice = if dice <= 7 { 20 - dice.max(1) } else { (12 - (dice - 8) / 2).max(5) };
        self.thac0.map_or(by_dice, i32::from)
    }

    pub fn saves(&self) -> Saves {
        self.saves.unwrap_or(Saves(match self.hd.count {
            0 => Saves::NORMAL_HUMAN.0,
            1..=3 => [12, 13, 14, 15, 16],
            4..=6 => [10, 11, 12, 13, 14],
            7..=9 => [8, 9, 10, 10, 12],
            10..=12 => [6, 7, 8, 8, 10],
            13..=15 => [4, 5, 6, 5, 8],
            16..=18 => [2, 3, 4, 3, 6],
            19..=21 => [2, 2, 2, 2, 4],
            22.. => [2; 5],
        }))
    }

    pub fn xp(&self) -> u32 {
        let HitDice { count, modifier, stars, .. } = self.hd;
        let (base, each_star) = match (count, modifier) {
            (0, _) | (1, ..0) => (5, 1),
            (1, 0) => (10, 3),
            (1, _) => (15, 4),
            (2, ..=0) => (20, 5),
            (2, _) => (25, 10),
            (3, ..=0) => (35, 15),
            (3, _) => (50, 25),
            (4, ..=0) => (75, 50),
            (4, _) => (125, 75),
            (5, ..=0) => (175, 125),
            (5, _) => (225, 175),
            (6, ..=0) => (275, 225),
            (6, _) => (350, 300),
            (7, _) => (450, 400),
            (8, _) => (650, 550),
            (9..=10, _) => (900, 700),
            (11..=12, _) => (1100, 800),
            (13..=16, _) => (1350, 950),
            (17..=20, _) => (2000, 1150),
            (21.., _) => (2500 + 250 * u32::from(count - 21), 2000 + 250 * u32::from(count - 21)),
        };
        self.xp.unwrap_or(base + u32::from(stars) * each_star)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn of(hit_dice: &str) -> Monster {
        Monster { hd: hit_dice.parse().unwrap(), ..Monster::default() }
    }

    #[test]
    fn a_plus_attacks_one_die_higher_and_a_minus_changes_nothing() {
        let thac0s = ["1/2", "1-1", "1", "1+1", "6+3", "7+1", "9", "9+1", "21", "21+1", "40"]
            .map(|hd| of(hd).thac0());
        assert_eq!(thac0s, [19, 19, 19, 18, 13, 12, 12, 11, 6, 5, 5]);
    }

    #[test]
    fn experience_is_base_plus_a_bonus_for_each_star() {
        assert_eq!(
            ["1/2", "1-1", "1", "2+2", "6+3*", "10**", "30*"].map(|hd| of(hd).xp()),
            [5, 5, 10, 25, 650, 2300, 9000]
        );
    }
}
