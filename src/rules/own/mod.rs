//! A game that is data: one RON file, which picks and configures the parts of [`Game`].

mod checking;
mod fighting;
mod file;
mod sheet;
mod world;

use std::fmt;
use std::sync::{LazyLock, Mutex, PoisonError};

use include_dir::{Dir, include_dir};
use serde::{Deserialize, Serialize};

use super::advancement::Advancement;
use super::check::Checks;
use super::combat::Combat;
use super::exploration::{Exploration, Limits};
use super::health::Health;
use super::load::Encumbrance;
use super::morale::Morale;
use super::stats::Sheets;
use super::{Flag, Game, System};
use crate::content::{Feature, Listing, ron_options};
use crate::tables::Table;
use file::GameFile;

pub(crate) use checking::GameFault;
pub(crate) use file::{CastingRule, HarmRule, RestRule, StatRule};

/// In bytes. A save holds the text, and a game is read again whenever that is opened.
const LONGEST: usize = 1 << 20;

static SHIPPED: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/games");

struct Rules {
    text: String,
    file: GameFile,
    listings: Vec<Listing>,
    tables: Vec<Table>,
    limits: Option<Limits>,
}

/// It is stored as the text of its file.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub(crate) struct OwnGame(&'static Rules);

impl OwnGame {
    /// Each text is read once and then kept for the life of the program, as the built-in games are.
    pub fn read(text: &str) -> Result<Self, GameFault> {
        static READ: Mutex<Vec<&'static Rules>> = Mutex::new(Vec::new());
        let mut read = READ.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(rules) = read.iter().find(|rules| rules.text == text) {
            return Ok(Self(rules));
        }
        if text.len() > LONGEST {
            return Err(GameFault {
                line: 1,
                problem: "a game file may have at most 1 MiB".into(),
            });
        }
        let file: GameFile =
            ron_options().from_str(text).map_err(|error| GameFault::of_syntax(&error))?;
        let monster = |creature: &file::CreatureRule| {
            Listing::Monster(creature.clone().into_monster(&file.stats).into())
        };
        let mut listings: Vec<_> = file.creatures.iter().map(monster).collect();
        listings.extend(file.conditions.iter().cloned().map(Listing::Status));
        listings.extend(file.equipment.iter().cloned().map(Listing::Equipment));
        listings.extend(file.magic_items.iter().cloned().map(Listing::MagicItem));
        listings.extend(file.rules.iter().cloned().map(Listing::Procedure));
        let tables = checking::tables(text, &file)?;
        let limits = file.exploring.as_ref().map(world::limits);
        let rules = Rules { text: text.to_owned(), file, listings, tables, limits };
        checking::check(&rules)?;
        let rules = Box::leak(Box::new(rules));
        read.push(rules);
        Ok(Self(rules))
    }

    /// The words for `--system` of those that come with the program.
    pub fn shipped_names() -> impl Iterator<Item = &'static str> {
        SHIPPED.files().filter_map(|file| file.path().file_stem()?.to_str())
    }

    pub fn shipped_text(name: &str) -> Option<&'static str> {
        SHIPPED.get_file(format!("{}.ron", name.to_lowercase()))?.contents_utf8()
    }

    pub fn shipped(name: &str) -> Option<Self> {
        Self::read(Self::shipped_text(name)?).ok()
    }

    /// What [`System::Own`] plays without a file: one stat, and a d20.
    pub(super) fn plainest() -> Self {
        static PLAINEST: LazyLock<OwnGame> = LazyLock::new(|| {
            let text = r#"(name: "Own game", stats: [(name: "skill", roll: "3d6", usual: 10)], hit_points: "1d6",
                check: (roll: "1d20", at_most: "$stat"))"#;
            OwnGame::read(text).expect("a test reads it")
        });
        *PLAINEST
    }

    pub fn game(self) -> &'static dyn Game {
        self.0
    }
}

impl PartialEq for OwnGame {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.0, other.0)
    }
}

impl Eq for OwnGame {}

impl fmt::Debug for OwnGame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.file.name.fmt(f)
    }
}

impl From<OwnGame> for String {
    fn from(game: OwnGame) -> Self {
        game.0.text.clone()
    }
}

impl TryFrom<String> for OwnGame {
    type Error = GameFault;

    fn try_from(text: String) -> Result<Self, GameFault> {
        Self::read(&text)
    }
}

impl Game for Rules {
    fn system(&self) -> System {
        System::Own
    }

    fn title(&self) -> &str {
        &self.file.name
    }

    fn flags(&self) -> &[Flag] {
        &self.file.flags
    }

    fn library(&self) -> Option<&[Listing]> {
        Some(&self.listings)
    }

    fn uses_built_in_library(&self) -> bool {
        false
    }

    fn tables(&self) -> &[Table] {
        &self.tables
    }

    fn features(&self) -> &[Feature] {
        &self.file.features
    }

    fn casting(&self) -> Option<&CastingRule> {
        self.file.casting.as_ref()
    }

    fn sheets(&self) -> &dyn Sheets {
        self
    }

    fn checks(&self) -> &dyn Checks {
        self
    }

    fn combat(&self) -> &dyn Combat {
        self
    }

    fn health(&self) -> &dyn Health {
        self
    }

    fn encumbrance(&self) -> Option<&dyn Encumbrance> {
        Some(self)
    }

    fn advancement(&self) -> Option<&dyn Advancement> {
        self.file.levels.as_ref().map(|levels| levels as _)
    }

    fn exploration(&self) -> Option<&dyn Exploration> {
        self.limits.as_ref().map(|_| self as _)
    }

    fn morale(&self) -> Option<&dyn Morale> {
        self.file.morale.as_ref().map(|morale| morale as _)
    }
}
