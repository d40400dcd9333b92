//! The parts of a stronghold.

use serde::{Deserialize, Serialize};

use super::is_default;
use crate::names::Name;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Structure {
    pub name: Name,
    #[serde(default, skip_serializing_if = "is_default")]
    pub aliases: Vec<Name>,
    pub gp: u32,
    /// Wood is cheaper than stone in a town.
    #[serde(default, skip_serializing_if = "is_default")]
    pub wooden: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub about: String,
}
