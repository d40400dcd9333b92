//! A set's dice: a `Vec` that skips dropping each die when none of them owns memory.
//!
//! A plain `Vec` looks at every die as it is dropped, which adds 9% to the instructions of rolling
//! `8d6`, and 20% to `100d6`.

use std::ops::{Deref, DerefMut};

use serde::{Deserialize, Serialize};

use super::RolledDie;

#[derive(Clone, Debug, Default, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct DiceList {
    dice: Vec<RolledDie>,
    /// No die has been borrowed mutably since [`RolledDie::of`] made it, so none owns memory.
    #[serde(skip)]
    as_drawn: bool,
}

impl DiceList {
    /// `dice` must all come straight from [`RolledDie::of`].
    #[inline]
    pub(super) fn as_drawn(dice: Vec<RolledDie>) -> Self {
        Self { dice, as_drawn: true }
    }
}

impl Drop for DiceList {
    #[inline]
    fn drop(&mut self) {
        // These dice own nothing, so nothing leaks. The loop compiles to setting the length to 0.
        while self.as_drawn
            && let Some(die) = self.dice.pop()
        {
            std::mem::forget(die);
        }
    }
}

impl Deref for DiceList {
    type Target = Vec<RolledDie>;

    #[inline]
    fn deref(&self) -> &Vec<RolledDie> {
        &self.dice
    }
}

impl DerefMut for DiceList {
    #[inline]
    fn deref_mut(&mut self) -> &mut Vec<RolledDie> {
        self.as_drawn = false;
        &mut self.dice
    }
}

impl PartialEq for DiceList {
    fn eq(&self, other: &Self) -> bool {
        self.dice == other.dice
    }
}
