//! `hireling new`

use super::{Failure, Output, SaveArgument, engine_parser, keyword_parser};
use crate::campaign::Setup;
use crate::narration::markup::Line;
use crate::random::{Engine, Seed};
use crate::rules::{Flag, System};
use crate::store::{self, home};

#[derive(clap::Args)]
pub(super) struct Arguments {
    #[command(flatten)]
    save: SaveArgument,
    /// The game to play
    #[arg(long, default_value = "bx", value_parser = keyword_parser::<System>(), ignore_case = true)]
    system: System,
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

pub(super) fn run(arguments: Arguments, out: &mut Output) -> Result<(), Failure> {
    let Arguments { save, system, seed, engine, rules, lock_rules } = arguments;
    let path = save.path()?;
    let name = if path.as_os_str() == save.save.as_str() {
        home::name_of(&path)
    } else {
        save.save.trim().to_owned()
    };
    let mut setup = Setup::new(name, seed.map_or_else(store::fresh_seed, Ok)?);
    setup.system = system;
    setup.engine = engine;
    setup.rules_locked = lock_rules;
    for rule in rules {
        let (flag, value) = rule.split_once('=').unwrap_or((&rule, ""));
        let flag: Flag = flag.trim().parse()?;
        if !system.flags().contains(&flag) {
            return Err(Failure::saying(format!(
                "`{flag}` is not a rule of {}",
                system.game().title()
            )));
        }
        setup.ruleset = setup.ruleset.with(flag, flag.parse_setting(value.trim())?)?;
    }
    store::create(&path, setup)?;
    out.lines(&[Line::new().plain("Made ").plain(path.display())])
}
