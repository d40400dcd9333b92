//! A people that a character belongs to, apart from their class.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Ability, Feature, Kind, OwnSkill, Talent, is_default};
use crate::names::Name;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Race {
    pub name: Name,
    #[serde(default, skip_serializing_if = "is_default")]
    pub about: String,
    /// Added to the scores that are rolled.
    #[serde(default, skip_serializing_if = "is_default")]
    pub adjusts: BTreeMap<Ability, i8>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub requires: BTreeMap<Ability, i8>,
    /// The classes open to it, each with its highest level. With none listed, all are.
    #[serde(default, skip_serializing_if = "is_default")]
    pub classes: BTreeMap<Name, u8>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub languages: Vec<Name>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub kinds: Vec<Kind>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub talents: Vec<Talent>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub own_skills: Vec<OwnSkill>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub features: Vec<Feature>,
}

impl Race {
    /// 0 for a class that is closed to it.
    pub fn highest_level(&self, class: &str) -> u8 {
        let listed = self.classes.iter().find(|(name, _)| name.is(class));
        listed.map_or(if self.classes.is_empty() { u8::MAX } else { 0 }, |(_, &most)| most)
    }
}
