//! `hireling look`

use super::{Failure, Output, warn};
use crate::content::{Library, Listing};
use crate::narration::markup::{Line, Role};
use crate::reports::lookup::{self, Shelf};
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
    /// Print JSON: an object, or with --all an array
    #[arg(long)]
    json: bool,
}

pub(super) fn run(arguments: Arguments, out: &mut Output) -> Result<(), Failure> {
    let (packs, complaints) = Home::find().map(|home| packs::load(&home)).unwrap_or_default();
    complaints.iter().for_each(warn);
    let mut everything = Library::new(&[], packs.into(), Default::default()).everything();
    let Some(shelf) = arguments.all else {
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
    let row = |listing: &Listing| {
        Line::of(Role::Name, format!("{:<44}", listing.name())).muted(lookup::summary(listing))
    };
    out.lines(&everything.iter().map(row).collect::<Vec<_>>())
}
