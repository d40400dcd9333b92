//! One die and the face that it showed. Its text is part of the save format.

use serde::{Deserialize, Serialize};

use crate::random::{Die, Face};

/// Stored as `d6=4`, or `d6=4*` if the face was typed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub(super) struct DieResult {
    pub die: Die,
    pub face: Face,
}

impl From<DieResult> for String {
    fn from(DieResult { die, face }: DieResult) -> Self {
        format!("{die}={}{}", face.value, if face.typed { "*" } else { "" })
    }
}

impl TryFrom<String> for DieResult {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        parse(&text)
            .ok_or_else(|| format!("`{text}` is not a die and one of its faces, as in `d6=4`"))
    }
}

fn parse(text: &str) -> Option<DieResult> {
    let (die, face) = text.strip_prefix('d')?.split_once('=')?;
    let die = match (die, die.trim_matches(['[', ']']).split_once("..")) {
        ("F", _) => Die::FUDGE,
        ("F.1", _) => Die::SPARSE_FUDGE,
        (_, Some((lowest, highest))) => Die::range(lowest.parse().ok()?, highest.parse().ok()?)?,
        (sides, None) => Die::range(1, sides.parse().ok()?)?,
    };
    let face = match face.strip_suffix('*') {
        Some(value) => Face::typed(value.parse().ok()?),
        None => Face::drawn(face.parse().ok()?),
    };
    (die.lowest()..=die.highest()).contains(&face.value).then_some(DieResult { die, face })
}
