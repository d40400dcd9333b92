//! `hireling look`

use super::{Failure, Output, warn};
use crate::names::Keyword;
use crate::reports::lookup::{self, Shelf};
use crate::rules::System;
use crate::rules::own::OwnGame;
use crate::store::home::Home;
use crate::store::packs;

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// A monster, spell, item, class or rule; the start of its name will do
    #[arg(required_unless_present = "all", allow_negative_numbers = true)]
    name: Vec<String>,
    /// List everything of one kind
    #[arg(long, value_name = "KIND", conflicts_with = "name", value_parser = super::keyword_parser::<Shelf>())]
    all: Option<Shelf>,
    /// The game whose library it is
    #[arg(long, default_value = "bx", value_parser = super::new::systems(), ignore_case = true)]
    system: String,
    /// Print JSON: an object, or with --all an array
    #[arg(long)]
    json: bool,
}

pub(super) fn run(arguments: Arguments, out: &mut Output) -> Result<(), Failure> {
    let (packs, complaints) = Home::find().map(|home| packs::load(&home)).unwrap_or_default();
    complaints.iter().for_each(warn);
    let built_in = || System::from_word(&arguments.system).unwrap_or_default().fullest_game();
    let game = OwnGame::shipped(&arguments.system).map_or_else(built_in, OwnGame::game);
    let mut everything = game.library_with(packs.into(), Default::default()).everything();
    let Some(shelf) = arguments.all else {
        if let Some(rows) =
            lookup::filtered(&everything, &arguments.name.join(" ")).filter(|_| !arguments.json)
        {
            return out.lines(&rows);
        }
        let found =
            lookup::find(&everything, &arguments.name.join(" ")).map_err(Failure::saying)?;
        return if arguments.json {
            out.json(&lookup::json(&found[0]))
        } else {
            out.lines(&lookup::pages(&found))
        };
    };
    everything.retain(|listing| Shelf::of(listing) == shelf);
    if arguments.json {
        return out.json(&everything.iter().map(lookup::json).collect::<Vec<_>>());
    }
    out.lines(&everything.iter().map(lookup::row).collect::<Vec<_>>())
}
