//! `hireling game`

use std::path::PathBuf;

use super::{Failure, Output};
use crate::names::{Keyword, suggestion};
use crate::narration::joined;
use crate::narration::markup::{Line, Role};
use crate::reports::lookup::Shelf;
use crate::rules::own::OwnGame;
use crate::store;

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// A game's RON file, or the name of one that comes with the program
    file: PathBuf,
    /// Print the file of a game that comes with the program, to start your own from
    #[arg(long)]
    print: bool,
}

pub(super) fn run(arguments: Arguments, out: &mut Output) -> Result<(), Failure> {
    if arguments.print {
        let name = arguments.file.to_string_lossy();
        let names: Vec<_> = OwnGame::shipped_names().collect();
        let absent = || {
            Failure::saying(format!(
                "no game `{name}` comes with the program{}",
                suggestion(&name, &names)
            ))
        };
        return out.text(OwnGame::shipped_text(&name).ok_or_else(absent)?);
    }
    let game = store::game::read(&arguments.file).map_err(Failure::saying)?.game();
    let listings = game.library().unwrap_or_default();
    let count = |&shelf: &Shelf| {
        let count = listings.iter().filter(|listing| Shelf::of(listing) == shelf).count();
        (count > 0).then(|| format!("{shelf} {count}"))
    };
    let row = |label: &str, text: String| {
        Line::of(Role::Name, format!("{label}: ")).plain(if text.is_empty() {
            "none".into()
        } else {
            text
        })
    };
    out.lines(&[
        Line::of(Role::Good, format!("{} reads without a fault.", game.title())),
        row("Stats", joined(game.sheets().own_stats().iter().map(|stat| &stat.name), ", ")),
        row("Rests", joined(game.health().rests().iter().map(|rest| &rest.name), ", ")),
        row("Library", joined(Shelf::ALL.iter().filter_map(count), ", ")),
        row("Tables", joined(game.tables().iter().map(|table| table.name()), ", ")),
    ])
}
