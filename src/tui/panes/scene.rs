//! What is happening at the table, and which panes that calls for.

use crate::rules::exploration::Environment;
use crate::rules::initiative::Method;
use crate::tui::component::View;
use crate::tui::keymap::PaneId;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(in crate::tui) enum Scene {
    #[default]
    Town,
    /// Out of town, on no map.
    Abroad,
    Exploring,
    Travelling,
    Fight,
    /// One in which each has a turn of their own.
    OrderedFight,
}

/// Where the panes go. One that does not apply just now leaves its room to the others.
pub(in crate::tui) struct Plan {
    /// Across the whole width.
    pub top: &'static [PaneId],
    pub left: &'static [PaneId],
    pub right: &'static [PaneId],
}

impl Scene {
    pub fn of(view: View) -> Self {
        let state = view.state;
        let is_one_by_one = matches!(
            view.game.combat().initiative(&state.ruleset),
            Method::ByIndividual | Method::D20Each
        );
        match (&state.encounter, state.world.at) {
            (Some(encounter), _) if encounter.round > 0 && is_one_by_one => Self::OrderedFight,
            (Some(_), _) => Self::Fight,
            (None, Some(place)) if state.world.hex == Some(place) => Self::Travelling,
            (None, Some(_)) => Self::Exploring,
            (None, None) if state.environment() == Environment::Town => Self::Town,
            (None, None) => Self::Abroad,
        }
    }

    pub fn plan(self) -> Plan {
        use PaneId::{Dice, Encounter, Ground, Party, Place, Rules, SmallMap, Story, Town};
        match self {
            Self::Town | Self::Abroad => {
                Plan { top: &[Party], left: &[Ground, Town, Story], right: &[Dice, Rules] }
            }
            Self::Exploring | Self::Travelling => Plan {
                top: &[],
                left: &[Place, Ground, SmallMap],
                right: &[Party, Story, Dice, Rules],
            },
            Self::Fight => Plan {
                top: &[Party],
                left: &[Encounter, Ground, Place, Story, SmallMap],
                right: &[Dice, Rules],
            },
            Self::OrderedFight => Plan {
                top: &[],
                left: &[Encounter, Ground, Place, SmallMap],
                right: &[Party, Story, Dice, Rules],
            },
        }
    }
}

impl Plan {
    /// In the order that Tab goes through them. The first is where Esc leads from the prompt.
    pub fn panes(&self) -> impl Iterator<Item = PaneId> + use<> {
        self.top.iter().chain(self.left).chain(self.right).copied()
    }
}
