//! The panes, one to a file. None holds a rule: each shows the state and answers with commands.

mod dice;
mod party;
mod roster;
mod rules;

use super::component::{Component, View};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum PaneId {
    Party,
    Rules,
    Dice,
}

#[derive(Default)]
pub(super) struct Panes {
    party: party::PartyPane,
    rules: rules::RulesPane,
    dice: dice::DicePane,
}

impl Panes {
    pub fn get(&mut self, pane: PaneId) -> &mut (dyn Component + 'static) {
        match pane {
            PaneId::Party => &mut self.party,
            PaneId::Rules => &mut self.rules,
            PaneId::Dice => &mut self.dice,
        }
    }

    /// In the order that Tab goes through them.
    pub fn shown(&self, _view: View) -> Vec<PaneId> {
        vec![PaneId::Party, PaneId::Rules, PaneId::Dice]
    }

    /// The result of a command must never be hidden by scrolling or a search.
    pub fn show_newest(&mut self) {
        self.dice.show_newest();
    }
}
