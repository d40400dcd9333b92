//! The seam between games. A game is a set of parts, and no part has a default that is one game's rule.

use std::sync::Arc;

use super::advancement::Advancement;
use super::check::Checks;
use super::classes::Classes;
use super::combat::Combat;
use super::exploration::Exploration;
use super::health::Health;
use super::load::Encumbrance;
use super::morale::Morale;
use super::own::CastingRule;
use super::stats::Sheets;
use super::treasure::Treasure;
use super::work::Works;
use super::{Flag, System};
use crate::content::{Edition, Feature, Library, Listing};
use crate::tables::Table;

/// Where a character's spells come from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Spellcasting {
    /// Memorised beforehand, into the slots of their class.
    Slots,
    /// Read from a book that they carry, once a day.
    Books,
    /// Known, and cast from any slot that is high enough.
    Known,
}

impl dyn Game + '_ {
    pub fn knows_spells(&self) -> bool {
        self.spellcasting() == Some(Spellcasting::Known)
    }

    /// With or without the SRD.
    pub fn is_fifth(&self) -> bool {
        self.system() == System::Fifth
    }

    /// For a rule of the SRD that no part of the game has a word for.
    pub fn is_srd(&self) -> bool {
        self.sheets().has_training()
    }

    /// The stat blocks that it can keep, if any.
    pub fn stat_blocks(&self) -> Option<Edition> {
        if self.is_srd() {
            Some(Edition::Modern)
        } else {
            self.uses_built_in_library().then_some(Edition::OldSchool)
        }
    }
}

impl dyn Game {
    /// With the user's packs and a campaign's own entries.
    pub fn library_with(&'static self, packs: Arc<[Listing]>, own: Arc<Vec<Listing>>) -> Library {
        let is_alone = self.library().is_some() && !self.uses_built_in_library();
        let edition = self.stat_blocks().unwrap_or_default();
        let takes_packs = !is_alone || edition == Edition::Modern;
        let suits = |it: &Listing| takes_packs && it.edition().is_none_or(|own| own == edition);
        let packs = if packs.iter().all(suits) {
            packs
        } else {
            packs.iter().filter(|it| suits(it)).cloned().collect()
        };
        Library::new(self.library().unwrap_or_default(), packs, own).standing(is_alone)
    }
}

/// A game that lacks a part lacks the verbs that need it.
pub(crate) trait Game: Sync {
    fn system(&self) -> System;

    /// As players write it.
    fn title(&self) -> &str;

    fn flags(&self) -> &[Flag] {
        &[]
    }

    /// What it puts in place of the built-in library's entries, if it uses that library at all.
    fn library(&self) -> Option<&[Listing]> {
        None
    }

    /// Otherwise its own library is the whole of it.
    fn uses_built_in_library(&self) -> bool {
        self.library().is_some()
    }

    fn tables(&self) -> &[Table] {
        &[]
    }

    /// Those that every creature has.
    fn features(&self) -> &[Feature] {
        &[]
    }

    fn casting(&self) -> Option<&CastingRule> {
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
