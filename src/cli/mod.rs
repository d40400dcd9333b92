//! The command line: one file for each subcommand.

mod adventure;
mod audit;
mod credits;
mod diff;
mod export;
mod forecast;
mod fork;
mod game;
mod house;
mod inspect;
mod list;
mod look;
mod manual;
mod map;
mod monster;
mod new;
mod notation;
mod odds;
mod output;
mod play;
mod progress;
mod restore;
mod roll;
mod run;
mod settings;
mod stats;
mod table;
mod verify;
mod watch;

use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::LazyLock;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{Parser, Subcommand};

use crate::campaign::{Campaign, State};
use crate::names::Keyword;
use crate::narration::markup::{Line, Role};
use crate::random::Engine;
use crate::store::home::Home;
use crate::store::{self, Extent, Loaded, StoreError};
use crate::tui::Settings;
use output::{Failure, Output};

/// A campaign companion for the table: dice, party and rules on one screen, in a save that replays die for die.
///
/// With no command it resumes the last campaign.
#[derive(Parser)]
#[command(name = "hireling", version)]
struct CommandLine {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Open the full screen
    Play(play::Arguments),
    /// Make a campaign
    New(new::Arguments),
    /// Play table commands from a file, a pipe or a plain prompt
    Run(run::Arguments),
    /// Roll dice, outside any campaign
    Roll(roll::Arguments),
    /// Work out the chance of each total
    Odds(odds::Arguments),
    /// Play a campaign's present fight many times, to see how it is likely to end
    Forecast(forecast::Arguments),
    /// Roll on a random table, from a file or built in
    Table(table::Arguments),
    /// Show how an adventure, a map or a hex key is read
    Adventure(adventure::Arguments),
    /// Show a campaign as it stands, or as it stood
    Inspect(inspect::Arguments),
    /// Make a new campaign from an entry of another
    Fork(fork::Arguments),
    /// Replay a campaign from its seed and check that it agrees
    Verify(SaveArgument),
    /// Say where two campaigns part, and how they differ now
    Diff(diff::Arguments),
    /// Compare a campaign's dice with fair ones
    Stats(stats::Arguments),
    /// List every time that someone overrode the game, and who gained
    Audit(audit::Arguments),
    /// Write a campaign's chronicle in Markdown, or a folder of linked pages
    Export(export::Arguments),
    /// Draw the map of a site or a region, as text or as SVG
    Map(map::Arguments),
    /// Show the players a live screen of what they may know
    Watch(watch::Arguments),
    /// List the backups of a campaign, or go back to one
    Restore(restore::Arguments),
    /// Look something up in the library
    Look(look::Arguments),
    /// Show how the stat blocks of a file are read
    Monster(monster::Arguments),
    /// Check a game's file, and say what it holds
    Game(game::Arguments),
    /// Write the page of how a campaign's table plays, in Markdown
    House(SaveArgument),
    /// List the sets of rules that a campaign can start with
    Presets,
    /// List your campaigns
    List(list::Arguments),
    /// Say where the settings file belongs, and check it
    Settings,
    /// Print the sources and licences of the program and its library
    Credits,
    /// Print a script that completes these commands in a shell
    Completions { shell: clap_complete::Shell },
    /// Print the manual page, in roff
    Man,
}

#[derive(clap::Args)]
struct SaveArgument {
    /// A campaign's name, or a path: anything with a separator or ending in .ron
    save: String,
}

impl SaveArgument {
    fn path(&self) -> Result<PathBuf, StoreError> {
        Home::find()?.locate(&self.save)
    }

    /// Without the lock.
    fn read(&self, extent: Extent) -> Result<Campaign, StoreError> {
        Ok(self.load(extent)?.campaign)
    }

    fn load(&self, extent: Extent) -> Result<Loaded, StoreError> {
        let loaded = store::load(&self.path()?, extent)?;
        loaded.notices.iter().for_each(warn);
        Ok(loaded)
    }
}

/// For `--at`, which is the last entry unless it is given.
fn state_asked_for(campaign: &Campaign, at: Option<u64>) -> Result<State, Failure> {
    let last = campaign.entries();
    match at.filter(|&at| at != last) {
        None => Ok(campaign.state().clone()),
        Some(at) => campaign.state_at(at).map_err(|_| store::no_entry(campaign, at).into()),
    }
}

fn engine_parser() -> impl TypedValueParser<Value = Engine> {
    notation::one_of(Engine::ALL, Engine::name)
}

fn keyword_parser<K: Keyword + Send + Sync>() -> impl TypedValueParser<Value = K> {
    let values = K::ALL.iter().map(|keyword| {
        PossibleValue::new(keyword.word()).aliases(keyword.synonyms().iter().copied())
    });
    PossibleValuesParser::new(values)
        .try_map(|word| K::from_word(&word).ok_or("not one of the possible values"))
}

/// The defaults, where there is no home folder or the file is faulty.
static SETTINGS: LazyLock<Settings> =
    LazyLock::new(|| Home::find().map(|home| Settings::load(&home)).unwrap_or_default());

/// Says something on standard error that does not stop the command.
fn warn(message: impl ToString) {
    _ = Output::errors().lines(&[Line::of(Role::Warning, message.to_string())]);
}

pub(crate) fn main() -> ExitCode {
    // With the signal caught, a write past `ulimit -f` fails as one to a full disk does.
    #[cfg(unix)]
    let _ = signal_hook::flag::register(signal_hook::consts::SIGXFSZ, std::sync::Arc::default());
    let mut out = Output::standard();
    let command = CommandLine::parse().command;
    if !matches!(command, Some(Command::Settings)) {
        SETTINGS.complaint.iter().for_each(warn);
    }
    let done = match command {
        None => play::resume(),
        Some(Command::Play(arguments)) => play::run(arguments),
        Some(Command::New(arguments)) => new::run(arguments, &mut out),
        Some(Command::Run(arguments)) => run::run(arguments, &mut out),
        Some(Command::Roll(arguments)) => roll::run(arguments, &mut out),
        Some(Command::Odds(arguments)) => odds::run(arguments, &mut out),
        Some(Command::Forecast(arguments)) => forecast::run(arguments, &mut out),
        Some(Command::Table(arguments)) => table::run(arguments, &mut out),
        Some(Command::Adventure(arguments)) => adventure::run(arguments, &mut out),
        Some(Command::Inspect(arguments)) => inspect::run(arguments, &mut out),
        Some(Command::Fork(arguments)) => fork::run(arguments, &mut out),
        Some(Command::Verify(save)) => verify::run(save, &mut out),
        Some(Command::Diff(arguments)) => diff::run(arguments, &mut out),
        Some(Command::Stats(arguments)) => stats::run(arguments, &mut out),
        Some(Command::Audit(arguments)) => audit::run(arguments, &mut out),
        Some(Command::Export(arguments)) => export::run(arguments, &mut out),
        Some(Command::Map(arguments)) => map::run(arguments, &mut out),
        Some(Command::Watch(save)) => watch::run(save),
        Some(Command::Restore(arguments)) => restore::run(arguments, &mut out),
        Some(Command::Look(arguments)) => look::run(arguments, &mut out),
        Some(Command::Monster(arguments)) => monster::run(arguments, &mut out),
        Some(Command::Game(arguments)) => game::run(arguments, &mut out),
        Some(Command::House(save)) => house::page(save, &mut out),
        Some(Command::Presets) => house::list_presets(&mut out),
        Some(Command::List(arguments)) => list::run(arguments, &mut out),
        Some(Command::Settings) => settings::run(&mut out),
        Some(Command::Credits) => credits::run(&mut out),
        Some(Command::Completions { shell }) => manual::completions(shell, &mut out),
        Some(Command::Man) => manual::page(&mut out),
    };
    let flushed = out.flush();
    match done.and(flushed) {
        Ok(()) | Err(Failure::PipeClosed) => ExitCode::SUCCESS,
        Err(Failure::Refused(lines)) => {
            _ = Output::errors().lines(&lines);
            ExitCode::FAILURE
        }
    }
}
