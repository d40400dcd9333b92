//! The seam between games. A game is a set of parts, and no part has a default that is one game's rule.

use super::Flag;
use super::advancement::Advancement;
use super::check::Checks;
use super::classes::Classes;
use super::combat::Combat;
use super::exploration::Exploration;
use super::health::Health;
use super::load::Encumbrance;
use super::morale::Morale;
use super::stats::Sheets;
use super::treasure::Treasure;
use super::work::Works;
use crate::content::Listing;

/// Where a character's spells come from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Spellcasting {
    /// Memorised beforehand, into the slots of their class.
    Slots,
    /// Read from a book that they carry, once a day.
    Books,
}

/// A game that lacks a part lacks the verbs that need it.
pub(crate) trait Game: Sync {
    /// As players write it.
    fn title(&self) -> &str;

    fn flags(&self) -> &[Flag] {
        &[]
    }

    /// What it puts in place of the built-in library's entries, if it uses that library at all.
    fn library(&self) -> Option<&[Listing]> {
        None
    }

    fn sheets(&self) -> &dyn Sheets;
    fn checks(&self) -> &dyn Checks;
    fn combat(&self) -> &dyn Combat;
    fn health(&self) -> &dyn Health;

    fn encumbrance(&self) -> Option<&dyn Encumbrance> {
        None
    }

    fn advancement(&self) -> Option<&dyn Advancement> {
        None
    }

    fn exploration(&self) -> Option<&dyn Exploration> {
        None
    }

    fn treasure(&self) -> Option<&dyn Treasure> {
        None
    }

    fn morale(&self) -> Option<&dyn Morale> {
        None
    }

    fn classes(&self) -> Option<&dyn Classes> {
        None
    }

    fn works(&self) -> Option<&dyn Works> {
        None
    }

    fn spellcasting(&self) -> Option<Spellcasting> {
        None
    }
}
