//! What a sheet or a stat block gives its creature, gathered once, since a fight asks a thousand times.

use std::sync::OnceLock;

use super::{Feature, Modifier, Trigger};

#[derive(Debug, Default)]
pub(crate) struct Digest {
    /// Those that always hold.
    pub constant: Vec<Modifier>,
    /// Those of every feature, whatever its tests.
    pub possible: Vec<Modifier>,
    /// Whether a feature has modifiers for an opponent.
    pub imposes: bool,
    triggers: u32,
}

impl Digest {
    pub fn add(&mut self, feature: &Feature) {
        self.possible.extend(&feature.modifiers);
        self.imposes |= !feature.opponent.is_empty();
        self.triggers |= feature.on.map_or(0, |trigger| 1 << trigger as u32);
    }

    #[inline]
    pub fn has_triggers(&self) -> bool {
        self.triggers != 0
    }

    #[inline]
    pub fn answers_to(&self, trigger: Trigger) -> bool {
        self.triggers & 1 << trigger as u32 != 0
    }
}

/// A digest, once it has been asked for. It is no part of its owner's value, and a copy starts without it.
#[derive(Debug, Default)]
pub(crate) struct KeptDigest(pub OnceLock<Digest>);

impl Clone for KeptDigest {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl PartialEq for KeptDigest {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for KeptDigest {}

const _: () = assert!(<Trigger as crate::names::Keyword>::ALL.len() <= u32::BITS as usize);
