//! One die of a result. The stored names here are part of the save format.

use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::random::Face;

/// A flag on a rolled die: what happened to it, or where it came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Mark {
    /// Its face was read from a real die.
    Typed,
    /// It replaces a die that was rerolled.
    FromReroll,
    /// An explosion or `t` added it.
    FromExplosion,
    /// A filter or a selection left it out.
    Dropped,
    /// Another die replaces it.
    Rerolled,
    /// It caused more dice to be rolled.
    Exploded,
    /// It counts as a success.
    Success,
    /// It takes a success away.
    Failure,
    /// `cs` picked it out.
    CriticalSuccess,
    /// `cf` picked it out.
    CriticalFailure,
}

impl Mark {
    const ALL: [Self; 10] = [
        Self::Typed,
        Self::FromReroll,
        Self::FromExplosion,
        Self::Dropped,
        Self::Rerolled,
        Self::Exploded,
        Self::Success,
        Self::Failure,
        Self::CriticalSuccess,
        Self::CriticalFailure,
    ];

    const fn bit(self) -> u64 {
        1 << self as u64
    }
}

/// One rolled die, after all its modifiers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RolledDie {
    value: i64,
    marks: u64,
    /// Absent for most dice, which keeps a large pool small and quick.
    extras: Option<Box<Extras>>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Extras {
    /// Only where it differs from the value.
    face: Option<i64>,
    rolls: Vec<RolledDie>,
    look: Option<Arc<str>>,
    /// A custom face's id and label.
    name: Option<(Arc<str>, Arc<str>)>,
}

impl RolledDie {
    /// What it is worth, after compounding, floors and transformations.
    #[inline]
    pub fn value(&self) -> i64 {
        self.value
    }

    /// The face that was rolled, before any modifier. On a custom die, the face's position, from 1.
    #[inline]
    pub fn face(&self) -> i64 {
        self.extras.as_ref().and_then(|extras| extras.face).unwrap_or(self.value)
    }

    /// Whether it counts: it was neither dropped nor rerolled.
    #[inline]
    pub fn is_kept(&self) -> bool {
        self.marks & (Mark::Dropped.bit() | Mark::Rerolled.bit()) == 0
    }

    /// Whether it bears this mark.
    #[inline]
    pub fn is(&self, mark: Mark) -> bool {
        self.marks & mark.bit() != 0
    }

    /// The rolls that `!!` added into it, or the digits of a `d66`. Empty if it was rolled just once.
    pub fn rolls(&self) -> &[Self] {
        self.extras.as_ref().map_or(&[], |extras| &extras.rolls)
    }

    /// The style token that `look` gave it.
    pub fn look(&self) -> Option<&str> {
        self.extras.as_ref()?.look.as_deref()
    }

    /// The id of a custom die's face.
    pub fn id(&self) -> Option<&str> {
        Some(&self.extras.as_ref()?.name.as_ref()?.0)
    }

    /// The label of a custom die's face.
    pub fn label(&self) -> Option<&str> {
        Some(&self.extras.as_ref()?.name.as_ref()?.1)
    }

    #[inline]
    pub(super) fn showing(value: i64) -> Self {
        Self { value, marks: 0, extras: None }
    }

    #[inline]
    pub(super) fn of(face: Face) -> Self {
        Self { value: face.value, marks: u64::from(face.typed) * Mark::Typed.bit(), extras: None }
    }

    pub(super) fn made_of(rolls: Vec<Self>, face: i64, value: i64) -> Self {
        let mut die = Self::showing(face);
        die.extras().rolls = rolls;
        die.set_value(value);
        die
    }

    #[inline]
    pub(super) fn mark(&mut self, mark: Mark) {
        self.marks |= mark.bit();
    }

    #[inline]
    pub(super) fn mark_if(&mut self, wanted: bool, mark: Mark) {
        self.marks |= u64::from(wanted) * mark.bit();
    }

    /// Changes its value, and keeps the face that was rolled.
    pub(super) fn set_value(&mut self, value: i64) {
        if value != self.value {
            let face = self.face();
            self.value = value;
            self.extras().face = (face != value).then_some(face);
            self.extras.take_if(|extras| **extras == Extras::default());
        }
    }

    pub(super) fn set_look(&mut self, look: &Arc<str>) {
        self.extras().look = Some(Arc::clone(look));
    }

    pub(super) fn set_name(&mut self, id: &Arc<str>, label: &Arc<str>) {
        self.extras().name = Some((Arc::clone(id), Arc::clone(label)));
    }

    fn extras(&mut self) -> &mut Extras {
        self.extras.get_or_insert_default()
    }

    /// Adds every face that was drawn to make it.
    pub(super) fn collect_faces(&self, faces: &mut Vec<Face>) {
        match self.rolls() {
            [] if self.is(Mark::Typed) => faces.push(Face::typed(self.face())),
            [] => faces.push(Face::drawn(self.face())),
            rolls => rolls.iter().for_each(|roll| roll.collect_faces(faces)),
        }
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Die")]
struct Stored {
    value: i64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    face: Option<i64>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    is: Vec<Mark>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    rolls: Vec<RolledDie>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    look: Option<Arc<str>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    name: Option<(Arc<str>, Arc<str>)>,
}

impl Serialize for RolledDie {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Extras { face, rolls, look, name } =
            self.extras.as_deref().cloned().unwrap_or_default();
        let is = Mark::ALL.into_iter().filter(|&mark| self.is(mark)).collect();
        Stored { value: self.value, face, is, rolls, look, name }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for RolledDie {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Stored { value, face, is, rolls, look, name } = Stored::deserialize(deserializer)?;
        let marks = is.into_iter().fold(0, |marks, mark| marks | mark.bit());
        let extras = Extras { face, rolls, look, name };
        Ok(Self { value, marks, extras: (extras != Extras::default()).then(|| Box::new(extras)) })
    }
}
