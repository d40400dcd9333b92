//! `hireling new`

use std::path::PathBuf;

use clap::builder::{PossibleValue, PossibleValuesParser};

use super::{Failure, Output, SaveArgument, engine_parser};
use crate::campaign::Setup;
use crate::names::Keyword;
use crate::narration::markup::Line;
use crate::random::{Engine, Seed};
use crate::rules::own::OwnGame;
use crate::rules::{Flag, System};
use crate::store::{self, home, presets};

#[derive(clap::Args)]
pub(super) struct Arguments {
    #[command(flatten)]
    save: SaveArgument,
    /// The game to play
    #[arg(long, default_value = "bx", value_parser = systems(), ignore_case = true)]
    system: String,
    /// Play a game that is written as a file
    #[arg(long, value_name = "FILE", conflicts_with = "system")]
    game: Option<PathBuf>,
    /// Start with a named set of rules; `hireling presets` lists them
    #[arg(long, value_name = "NAME")]
    preset: Option<String>,
    /// The master seed, from 0 to 2^128 - 1 [default: one from the operating system]
    #[arg(long, value_name = "N")]
    seed: Option<Seed>,
    /// The generator behind the dice
    #[arg(long, default_value = "xoshiro", value_parser = engine_parser())]
    engine: Engine,
    /// Start with a rule changed; may be repeated
    #[arg(long = "rule", value_name = "FLAG=VALUE")]
    rules: Vec<String>,
    /// Keep these rules for good
    #[arg(long)]
    lock_rules: bool,
}

pub(super) fn systems() -> PossibleValuesParser {
    let built_in = System::BUILT_IN
        .map(|it| PossibleValue::new(it.word()).aliases(it.synonyms().iter().copied()));
    PossibleValuesParser::new(
        built_in.into_iter().chain(OwnGame::shipped_names().map(PossibleValue::new)),
    )
}

pub(super) fn run(arguments: Arguments, out: &mut Output) -> Result<(), Failure> {
    let Arguments { save, system, game, preset, seed, engine, rules, lock_rules } = arguments;
    let path = save.path()?;
    let name = if path.as_os_str() == save.save.as_str() {
        home::name_of(&path)
    } else {
        save.save.trim().to_owned()
    };
    let mut setup = Setup::new(name, seed.map_or_else(store::fresh_seed, Ok)?);
    setup.system = System::from_word(&system).unwrap_or_default();
    if let Some(path) = game {
        setup = setup.playing(store::game::read(&path).map_err(Failure::saying)?);
    } else if let Some(text) = OwnGame::shipped_text(&system) {
        setup = setup.playing(OwnGame::read(text).map_err(Failure::saying)?);
    }
    let game = setup.first_state().game(setup.system);
    if let Some(name) = preset {
        let preset = presets::named(&home::Home::find()?, &name).map_err(Failure::saying)?;
        if !preset.suits(game) {
            return Err(Failure::saying(format!(
                "the preset `{}` has no rule of {}; choose the game with --system",
                preset.name,
                game.title()
            )));
        }
        setup.ruleset = preset.ruleset(game).map_err(Failure::saying)?;
    }
    setup.engine = engine;
    setup.rules_locked = lock_rules;
    for rule in rules {
        let (flag, value) = rule.split_once('=').unwrap_or((&rule, ""));
        let flag: Flag = flag.trim().parse()?;
        if !game.flags().contains(&flag) {
            return Err(Failure::saying(format!("`{flag}` is not a rule of {}", game.title())));
        }
        setup.ruleset = setup.ruleset.with(flag, flag.parse_setting(value.trim())?)?;
    }
    store::create(&path, setup)?;
    out.lines(&[Line::new().plain("Made ").plain(path.display())])
}
