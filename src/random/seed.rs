//! The master seed and the choice of generator.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// The number from which all of a campaign's dice follow. It is stored as text, since few readers of JSON keep 128 bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Seed(u128);

impl Seed {
    /// The seed with this value.
    pub const fn new(value: u128) -> Self {
        Self(value)
    }

    /// Its value.
    pub const fn get(self) -> u128 {
        self.0
    }
}

/// The text is not a seed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a seed is a whole number from 0 to {}", u128::MAX)]
#[non_exhaustive]
pub struct SeedError;

impl FromStr for Seed {
    type Err = SeedError;

    fn from_str(text: &str) -> Result<Self, SeedError> {
        text.trim().parse().map(Self).map_err(|_| SeedError)
    }
}

impl TryFrom<String> for Seed {
    type Error = SeedError;

    fn try_from(text: String) -> Result<Self, SeedError> {
        text.parse()
    }
}

impl From<Seed> for String {
    fn from(seed: Seed) -> Self {
        seed.to_string()
    }
}

impl fmt::Display for Seed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// The generator behind a stream.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Engine {
    /// xoshiro256**.
    #[default]
    Xoshiro,
    /// PCG XSL RR 128/64, which rolls die for die as the Python library osrlib does.
    Pcg64,
}

impl Engine {
    pub(crate) const ALL: [Self; 2] = [Self::Xoshiro, Self::Pcg64];

    /// Its name on the command line and in saves.
    pub fn name(self) -> &'static str {
        match self {
            Self::Xoshiro => "xoshiro",
            Self::Pcg64 => "pcg64",
        }
    }
}

impl fmt::Display for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
