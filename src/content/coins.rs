//! Money.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::names::{Keyword, keywords};

keywords! {
    /// From the most precious down.
    pub(crate) enum Coin {
        Pp = "pp" | "platinum",
        Gp = "gp" | "gold",
        Ep = "ep" | "electrum",
        Sp = "sp" | "silver",
        Cp = "cp" | "copper",
    }
}

impl Coin {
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

    /// The denominations that it holds.
    pub fn held(self) -> impl Iterator<Item = (Coin, u32)> {
        Coin::ALL.iter().map(move |&coin| (coin, self.get(coin))).filter(|&(_, count)| count > 0)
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
