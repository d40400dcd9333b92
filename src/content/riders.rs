//! Reading a blow's riders, where the first release's packs write `Afflict` as `Inflict`.

use std::fmt;

use serde::de::value::{EnumAccessDeserializer, StrDeserializer};
use serde::de::{DeserializeSeed, EnumAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::Outcome;

pub(super) fn read<'de, D: Deserializer<'de>>(list: D) -> Result<Vec<Outcome>, D::Error> {
    Ok(Vec::<Rider>::deserialize(list)?.into_iter().map(|rider| rider.0).collect())
}

struct Rider(Outcome);

impl<'de> Deserialize<'de> for Rider {
    fn deserialize<D: Deserializer<'de>>(rider: D) -> Result<Self, D::Error> {
        rider.deserialize_enum("Outcome", &[], RiderVisitor).map(Self)
    }
}

struct RiderVisitor;

impl<'de> Visitor<'de> for RiderVisitor {
    type Value = Outcome;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an outcome")
    }

    fn visit_enum<A: EnumAccess<'de>>(self, rider: A) -> Result<Outcome, A::Error> {
        Outcome::deserialize(EnumAccessDeserializer::new(Renamed(rider)))
    }
}

#[derive(Deserialize)]
#[serde(field_identifier)]
enum Word {
    Inflict,
    Other(String),
}

struct Renamed<A>(A);

impl<'de, A: EnumAccess<'de>> EnumAccess<'de> for Renamed<A> {
    type Error = A::Error;
    type Variant = A::Variant;

    fn variant_seed<S: DeserializeSeed<'de>>(
        self,
        seed: S,
    ) -> Result<(S::Value, A::Variant), A::Error> {
        let (word, fields) = self.0.variant()?;
        let word = if let Word::Other(word) = &word { word } else { "Afflict" };
        Ok((seed.deserialize(StrDeserializer::new(word))?, fields))
    }
}
