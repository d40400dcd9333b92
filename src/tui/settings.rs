//! The user's preferences. None of them changes what a command does, so a save replays the same under any.

use std::collections::HashMap;

use serde::Deserialize;

use super::Theme;
use super::keymap::{ActionName, Key, Keymap, Shortcut};
use crate::dice::Definitions;
use crate::names::keywords;
use crate::rules::Game;
use crate::rules::creature::Creature;
use crate::store::home::Home;
use crate::store::settings;

keywords! {
    /// Which way B/X armour class is shown to run.
    #[derive(Default)]
    pub(crate) enum ArmourClass {
        #[default]
        Descending = "descending",
        Ascending = "ascending",
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Settings {
    pub theme: Theme,
    pub armour_class: ArmourClass,
    pub keymap: Keymap,
    /// Macros and custom dice for the command line. A campaign keeps its own.
    pub definitions: Definitions,
    /// Why the file was passed over, if it was.
    pub complaint: Option<String>,
}

/// Users' files hold these names: add, but never rename or remove.
#[derive(Default, Deserialize)]
#[serde(rename = "Settings", default, deny_unknown_fields)]
struct Written {
    theme: Theme,
    #[serde(alias = "armor_class")]
    armour_class: ArmourClass,
    keys: HashMap<Key, ActionName>,
    #[serde(alias = "favorites")]
    favourites: HashMap<Shortcut, String>,
    definitions: Definitions,
}

impl Settings {
    pub fn load(home: &Home) -> Self {
        match settings::load(home) {
            Ok(Written { theme, armour_class, keys, favourites, definitions }) => Self {
                theme,
                armour_class,
                keymap: Keymap::new(keys, favourites),
                definitions,
                complaint: None,
            },
            Err(error) => Self { complaint: Some(error.to_string()), ..Self::default() },
        }
    }
}

impl ArmourClass {
    pub fn of(self, creature: &Creature, game: &dyn Game) -> i32 {
        match self {
            Self::Descending => game.sheets().armour_class(creature),
            Self::Ascending => game.sheets().ascending_armour_class(creature),
        }
    }
}
