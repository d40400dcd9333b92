//! The panes, one to a file. None holds a rule: each shows the state and answers with commands.

mod dice;
mod encounter;
mod ground;
mod journal;
mod library;
mod odds;
mod party;
mod roster;
mod rules;
mod sheets;
mod story;
mod tables;

use super::component::{Component, View};
pub(super) use journal::JournalPane;
pub(super) use party::rows as party_rows;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PaneId {
    Party,
    Encounter,
    Ground,
    Rules,
    Dice,
    Sheets,
    Library,
    Story,
    Tables,
    Odds,
    Journal,
}

pub(super) struct Tab {
    pub title: &'static str,
    /// In the order that Tab goes through them. The last takes the right of the screen, and the rest share the left.
    pub panes: &'static [PaneId],
}

pub(super) const TABS: &[Tab] = &[
    Tab {
        title: "Table",
        panes: &[
            PaneId::Party,
            PaneId::Encounter,
            PaneId::Ground,
            PaneId::Story,
            PaneId::Rules,
            PaneId::Dice,
        ],
    },
    Tab { title: "Party", panes: &[PaneId::Sheets] },
    Tab { title: "Library", panes: &[PaneId::Library] },
    Tab { title: "Tables", panes: &[PaneId::Tables] },
    Tab { title: "Odds", panes: &[PaneId::Odds] },
    Tab { title: "Journal", panes: &[PaneId::Journal] },
];

#[derive(Default)]
pub(super) struct Panes {
    party: party::PartyPane,
    encounter: encounter::EncounterPane,
    ground: ground::GroundPane,
    rules: rules::RulesPane,
    dice: dice::DicePane,
    sheets: sheets::SheetsPane,
    story: story::StoryPane,
    tables: tables::TablesPane,
    library: library::LibraryPane,
    odds: odds::OddsPane,
    journal: JournalPane,
}

impl Panes {
    pub fn get(&mut self, pane: PaneId) -> &mut (dyn Component + 'static) {
        match pane {
            PaneId::Party => &mut self.party,
            PaneId::Encounter => &mut self.encounter,
            PaneId::Ground => &mut self.ground,
            PaneId::Rules => &mut self.rules,
            PaneId::Dice => &mut self.dice,
            PaneId::Sheets => &mut self.sheets,
            PaneId::Story => &mut self.story,
            PaneId::Tables => &mut self.tables,
            PaneId::Library => &mut self.library,
            PaneId::Odds => &mut self.odds,
            PaneId::Journal => &mut self.journal,
        }
    }

    pub fn shown(&mut self, tab: usize, view: View) -> Vec<PaneId> {
        TABS[tab].panes.iter().copied().filter(|&pane| self.get(pane).applies(view)).collect()
    }
}
