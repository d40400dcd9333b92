//! The games that are built in.

use super::own::OwnGame;
use super::{Flag, Game, Ruleset, bx, fifth, knave};
use crate::names::keywords;

keywords! {
    /// The game that a campaign is played in.
    #[derive(Default)]
    #[non_exhaustive]
    pub enum System {
        /// The Basic and Expert rules of 1981.
        #[default]
        Bx = "bx" | "b/x",
        /// Knave, first edition.
        Knave = "knave",
        /// Any d20 game in the manner of the fifth edition.
        Fifth = "5e" | "fifth",
        /// A game that is written as a file, of which the campaign keeps a copy.
        Own = "own",
    }
}

impl System {
    /// Those that need no file.
    pub(crate) const BUILT_IN: [Self; 3] = [Self::Bx, Self::Knave, Self::Fifth];

    /// The flags that mean something in this system.
    pub fn flags(self) -> &'static [Flag] {
        self.game().flags()
    }

    pub(crate) fn game_under(self, ruleset: &Ruleset) -> &'static dyn Game {
        if self == Self::Fifth && ruleset.is_on(Flag::Srd) { &fifth::Srd } else { self.game() }
    }

    /// With all the library that it can have.
    pub(crate) fn fullest_game(self) -> &'static dyn Game {
        if self == Self::Fifth { &fifth::Srd } else { self.game() }
    }

    pub(crate) fn game(self) -> &'static dyn Game {
        match self {
            Self::Bx => &bx::Bx,
            Self::Knave => &knave::Knave,
            Self::Fifth => &fifth::Fifth,
            Self::Own => OwnGame::plainest().game(),
        }
    }
}
