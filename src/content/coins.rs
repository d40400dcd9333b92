//! Money.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::names::{Keyword, keywords};

keywords! {
    /// From the most precious down.
#[derive(Default)]
    pub(crate) enum Coin {
        Pp = "pp" | "platinum",
        #[default]
Gp = "gp" | "gold",
        Ep = "ep" | "electrum",
        Sp = "sp" | "silver",
        Cp = "cp" | "copper",
    }
}

impl Coin {
    /// A price, as a game that counts in this coin quotes it.
    pub fn quote(self, copper: u64) -> String {
        if self == Self::Cp { format!("{copper} cp") } else { Purse::worth(copper).to_string() }
    }

    pub fn in_copper(self) -> u64 {
        match self {
            Self::Pp => 500,
            Self::Gp => 100,
            Self::Ep => 50,
            Self::Sp => 10,
            Self::Cp => 1,
        }
    }
}

/// So many coins of each denomination.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "BTreeMap<Coin, u32>", from = "BTreeMap<Coin, u32>")]
pub(crate) struct Purse([u32; 5]);

impl Purse {
    pub fn of(count: u32, coin: Coin) -> Self {
        Self::default().with(coin, count)
    }

    pub fn get(self, coin: Coin) -> u32 {
        self.0[coin as usize]
    }

    pub fn with(mut self, coin: Coin, count: u32) -> Self {
        self.0[coin as usize] = count;
        self
    }

    pub fn count(self) -> u64 {
        self.0.iter().copied().map(u64::from).sum()
    }

    pub fn in_copper(self) -> u64 {
        self.held().map(|(coin, count)| coin.in_copper() * u64::from(count)).sum()
    }

    /// The sum in gold, silver and copper, as change is given.
    pub fn worth(copper: u64) -> Self {
        let gold = u32::try_from(copper / 100).unwrap_or(u32::MAX);
        Self::of(gold, Coin::Gp)
            .with(Coin::Sp, (copper % 100 / 10) as u32)
            .with(Coin::Cp, (copper % 10) as u32)
    }

    pub fn plus(self, other: Self) -> Self {
        other.held().fold(self, |purse, (coin, count)| {
            purse.with(coin, purse.get(coin).saturating_add(count))
        })
    }

    /// What is left after paying, or `None` if it holds too little. Gold goes first, then smaller coins, then
    /// platinum; the smallest coin that covers any rest is broken.
    pub fn after_paying(mut self, mut owed: u64) -> Option<Self> {
        self.in_copper().checked_sub(owed)?;
        for coin in [Coin::Gp, Coin::Ep, Coin::Sp, Coin::Cp, Coin::Pp] {
            let spent =
                u32::try_from(owed / coin.in_copper()).unwrap_or(u32::MAX).min(self.get(coin));
            self = self.with(coin, self.get(coin) - spent);
            owed -= u64::from(spent) * coin.in_copper();
        }
        match self.held().filter(|_| owed > 0).last() {
            Some((coin, count)) => {
                Some(self.with(coin, count - 1).plus(Self::worth(coin.in_copper() - owed)))
            }
            None => Some(self),
        }
    }

    /// The denominations that it holds.
    pub fn held(self) -> impl Iterator<Item = (Coin, u32)> {
        Coin::ALL.iter().map(move |&coin| (coin, self.get(coin))).filter(|&(_, count)| count > 0)
    }
}

impl std::fmt::Display for Purse {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let held: Vec<_> = self.held().map(|(coin, count)| format!("{count} {coin}")).collect();
        f.write_str(&if held.is_empty() { "0 gp".to_owned() } else { held.join(", ") })
    }
}

impl From<Purse> for BTreeMap<Coin, u32> {
    fn from(purse: Purse) -> Self {
        purse.held().collect()
    }
}

impl From<BTreeMap<Coin, u32>> for Purse {
    fn from(coins: BTreeMap<Coin, u32>) -> Self {
        coins.into_iter().fold(Self::default(), |purse, (coin, count)| purse.with(coin, count))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn a_large_coin_is_broken_for_change() {
        assert_eq!(Purse::of(1, Coin::Pp).after_paying(125), Some(Purse([0, 3, 0, 7, 5])));
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn paying_takes_exactly_the_price(coins in prop::array::uniform5(0..6_u32), price in 0..2500_u64) {
            let purse = Purse(coins);
            prop_assert_eq!(purse.after_paying(price).map(Purse::in_copper), purse.in_copper().checked_sub(price));
        }
    }
}
