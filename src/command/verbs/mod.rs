//! The table of verbs. Parsing, completion, hints, help and the command reference all come from these rows.

pub(crate) mod book;
mod calendar;
pub(super) mod chances;
mod checks;
mod encounter;
mod exploration;
mod fields;
mod fight;
mod games;
mod gear;
mod health;
pub(crate) mod help;
mod house;
mod knave;
mod library;
mod mapping;
mod other_words;
mod party;
mod places;
mod rolling;
mod solo;
mod spells;
mod table;
mod town;
mod training;
mod treasure;
mod works;

pub(super) use other_words::meant_by;
pub(super) use rolling::ROLL;

use std::sync::LazyLock;

use super::args::{Args, Parsed, Usage};
use super::{Fix, Query};
use crate::campaign::Action;
use crate::names::Keyword;
use crate::narration::markup::Line;
use crate::rules::{Game, System};

#[derive(Clone, Copy)]
pub(crate) struct Verb {
    pub name: &'static str,
    pub aliases: &'static [&'static str],
    /// The arguments. Capitals are placeholders.
    pub usage: &'static str,
    pub summary: &'static str,
    /// What `help VERB` adds.
    pub details: &'static str,
    pub example: &'static str,
    /// Whether a game has the parts that it needs.
    pub fits: fn(&dyn Game) -> bool,
    pub(super) reads: Reads,
}

/// The fields that most rows share.
const VERB: Verb = Verb {
    name: "",
    aliases: &[],
    usage: "",
    summary: "",
    details: "",
    example: "",
    fits: |_| true,
    reads: Reads::Force,
};

#[derive(Clone, Copy)]
pub(super) enum Reads {
    /// Arguments, and perhaps `rolled …` after them.
    Words(fn(&mut Args) -> Parsed<Meaning>),
    /// Free text, in which `rolled` is a word like any other.
    Text(fn(&mut Args) -> Parsed<Meaning>),
    Force,
    Secret,
}

#[expect(clippy::large_enum_variant, reason = "one lives at a time, on the stack")]
pub(super) enum Meaning {
    Play(Action),
    Fix(Fix),
    Query(Query),
}

fn play(action: impl Into<Action>) -> Parsed<Meaning> {
    Ok(Meaning::Play(action.into()))
}

fn answer(title: impl ToString, lines: Vec<Line>) -> Parsed<Meaning> {
    Ok(Meaning::Query(Query::Answer { title: title.to_string(), lines }))
}

/// The verbs under their headings, in the order that help lists them.
pub(crate) static TOPICS: &[(&str, &[Verb])] = &[
    ("Dice", rolling::VERBS),
    ("Odds", chances::VERBS),
    ("Party", party::VERBS),
    ("Wounds and effects", health::VERBS),
    ("Encounters", encounter::VERBS),
    ("Fighting", fight::VERBS),
    ("Checks", checks::VERBS),
    ("Gear", gear::VERBS),
    ("Magic", spells::VERBS),
    ("Places", places::VERBS),
    ("Making places", mapping::VERBS),
    ("Exploring", exploration::VERBS),
    ("Treasure and town", treasure::VERBS),
    ("Between adventures", town::VERBS),
    ("Strongholds and research", works::VERBS),
    ("Knave", knave::VERBS),
    ("5e", training::VERBS),
    ("Random tables", solo::TABLE_VERBS),
    ("Solo play", solo::VERBS),
    ("The book", book::VERBS),
    ("The calendar", calendar::VERBS),
    ("Library", library::VERBS),
    ("House rules", house::VERBS),
    ("At the table", table::VERBS),
];

pub(crate) fn all() -> impl Iterator<Item = &'static Verb> {
    TOPICS.iter().flat_map(|(_, verbs)| verbs.iter())
}

/// A game's own verbs in its own words, each with its heading.
pub(crate) fn by_topic(
    game: &'static dyn Game,
) -> impl Iterator<Item = (&'static str, &'static Verb)> {
    static WORDED: LazyLock<Vec<Vec<(&str, Verb)>>> = LazyLock::new(|| {
        let listed =
            TOPICS.iter().flat_map(|&(topic, verbs)| verbs.iter().map(move |verb| (topic, verb)));
        let worded = |word: &dyn Fn(Verb) -> Verb| {
            listed.clone().map(|(topic, verb)| (topic, word(*verb))).collect()
        };
        let by_system =
            System::ALL.iter().map(|&system| worded(&|verb| games::worded_for(verb, system)));
        by_system.chain([worded(&games::worded_for_the_srd)]).collect()
    });
    WORDED[if game.sheets().has_training() { System::ALL.len() } else { game.system() as usize }]
        .iter()
        .filter(move |(_, verb)| (verb.fits)(game))
        .map(|(topic, verb)| (*topic, verb))
}

pub(crate) fn of(game: &'static dyn Game) -> impl Iterator<Item = &'static Verb> {
    by_topic(game).map(|(_, verb)| verb)
}

impl Verb {
    /// Of those that are built in.
    #[cfg(test)]
    pub fn systems(&self) -> impl Iterator<Item = System> {
        System::BUILT_IN.into_iter().filter(|system| (self.fits)(system.fullest_game()))
    }

    pub fn is_called(&self, name: &str) -> bool {
        self.name == name || self.aliases.contains(&name)
    }

    pub fn signature(&self) -> Usage {
        Usage { verb: self.name, arguments: self.usage }
    }
}
