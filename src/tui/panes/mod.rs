//! The panes, one to a file. None holds a rule: each shows the state and answers with commands.

mod book;
mod browser;
mod dice;
mod encounter;
mod ground;
mod journal;
mod library;
mod map;
mod odds;
mod party;
mod place;
mod roster;
mod rules;
mod scene;
mod sheets;
mod story;
mod tables;
mod town;

use std::collections::HashMap;

use super::component::{Component, View};
use crate::tui::keymap::PaneId;

pub(super) use journal::JournalPane;
pub(super) use map::{MapWindow, legend as map_legend};
pub(super) use roster::Roster;
pub(super) use scene::{Plan, Scene};

pub(super) struct Tab {
    pub title: &'static str,
    /// On the first, the [`Scene`] says where they go. Each of the others has one.
    pub panes: &'static [PaneId],
}

pub(super) const TABS: &[Tab] = &[
    Tab {
        title: "Table",
        panes: &[
            PaneId::Place,
            PaneId::Party,
            PaneId::Encounter,
            PaneId::Ground,
            PaneId::Story,
            PaneId::Town,
            PaneId::Rules,
            PaneId::Dice,
        ],
    },
    Tab { title: "Party", panes: &[PaneId::Sheets] },
    Tab { title: "Library", panes: &[PaneId::Library] },
    Tab { title: "Tables", panes: &[PaneId::Tables] },
    Tab { title: "Odds", panes: &[PaneId::Odds] },
    Tab { title: "Journal", panes: &[PaneId::Journal] },
    Tab { title: "Map", panes: &[PaneId::Map] },
    Tab { title: "Book", panes: &[PaneId::Book] },
];

impl PaneId {
    fn make(self) -> Box<dyn Component> {
        match self {
            Self::Place => Box::<place::PlacePane>::default(),
            Self::Party => Box::<party::PartyPane>::default(),
            Self::Encounter => Box::<encounter::EncounterPane>::default(),
            Self::Ground => Box::<ground::GroundPane>::default(),
            Self::Rules => Box::<rules::RulesPane>::default(),
            Self::Dice => Box::<dice::DicePane>::default(),
            Self::Sheets => Box::<sheets::SheetsPane>::default(),
            Self::Library => Box::<library::LibraryPane>::default(),
            Self::Story => Box::<story::StoryPane>::default(),
            Self::Tables => Box::<tables::TablesPane>::default(),
            Self::Odds => Box::<odds::OddsPane>::default(),
            Self::Journal => Box::<JournalPane>::default(),
            Self::Book => Box::<book::BookPane>::default(),
            Self::Town => Box::<town::TownPane>::default(),
            Self::Map => Box::<map::MapPane>::default(),
            Self::SmallMap => Box::<map::SmallMapPane>::default(),
        }
    }
}

#[derive(Default)]
pub(super) struct Panes(HashMap<PaneId, Box<dyn Component>>);

impl Panes {
    pub fn get(&mut self, pane: PaneId) -> &mut (dyn Component + 'static) {
        self.0.entry(pane).or_insert_with(|| pane.make()).as_mut()
    }

    /// Those that can take the focus.
    pub fn shown(&mut self, tab: usize, view: View) -> Vec<PaneId> {
        let panes: Vec<_> = if tab == 0 {
            Scene::of(view).plan().panes().collect()
        } else {
            TABS[tab].panes.to_vec()
        };
        panes
            .into_iter()
            .filter(|&pane| pane != PaneId::SmallMap && self.get(pane).applies(view))
            .collect()
    }
}
