//! Verbs about the library.

use std::sync::Arc;

use super::fields::new_name;
use super::{Meaning, Reads, VERB, Verb, answer, play};
use crate::campaign::Action;
use crate::command::args::{Args, Parsed, Word};
use crate::command::diagnostic::Diagnostic;
use crate::content::Listing;
use crate::import::stat_block::{self, Reading};
use crate::reports::lookup;

pub(super) const VERBS: &[Verb] = &[
    Verb {
        name: "look",
        aliases: &["l"],
        usage: "NAME",
        summary: "Look up a page, monster, spell, item, class or rule",
        example: "look owl bear",
        reads: Reads::Text(look),
        ..VERB
    },
    Verb {
        name: "prices",
        summary: "List what is for sale",
        example: "prices",
        fits: |game| game.library().is_some(),
        reads: Reads::Words(|args| answer("Prices", lookup::price_list(args.library.all()))),
        ..VERB
    },
    Verb {
        name: "monster",
        usage: "NAME STAT-BLOCK",
        summary: "Keep a monster from a stat block, as an adventure prints it",
        details: "Only AC and HD are needed, and an AC of 11 or more is ascending. It reports what was read, what was assumed and what was only kept as text.",
        example: "monster Bog imp AC 6 [13], HD 1-1 (3hp), Att 1 × bite (1d4), MV 60' (20'), ML 7",
        fits: |game| game.stat_blocks().is_some(),
        reads: Reads::Text(monster),
        ..VERB
    },
];

fn look(args: &mut Args) -> Parsed<Meaning> {
    let pages = args.state().pages();
    let everything = if args.campaign.game().library().is_some() {
        args.library.everything()
    } else {
        Vec::new()
    };
    args.offer("NAME", || {
        everything
            .iter()
            .map(Listing::name)
            .chain(pages.iter().map(|page| &page.name))
            .map(ToString::to_string)
            .collect()
    });
    let name = args.rest("NAME")?;
    let typed = name.text.trim_matches('"');
    if let Some(rows) = lookup::filtered(&everything, typed) {
        return answer(typed, rows);
    }
    let found = lookup::find(&everything, typed);
    // The campaign's own page comes first by its whole name, and otherwise where the library has nothing.
    let page =
        pages.iter().find(|page| page.name.is(typed)).cloned().or_else(|| {
            found.is_err().then(|| args.within(&name, |args| args.page()).ok()).flatten()
        });
    match (page, found) {
        (Some(page), _) => super::book::show_page(page),
        (None, Ok(found)) => answer(found[0].name(), lookup::pages(&found)),
        (None, Err(_)) if everything.is_empty() => Err(Diagnostic::at(
            name.span,
            format!("there is no page `{typed}`, and this game has no library"),
        )),
        (None, Err(message)) => Err(Diagnostic::at(name.span, message)),
    }
}

fn monster(args: &mut Args) -> Parsed<Meaning> {
    let text = args.rest("STAT-BLOCK")?;
    let place =
        |span: std::ops::Range<usize>| text.span.start + span.start..text.span.start + span.end;
    let edition = args.campaign.game().stat_blocks().unwrap_or_default();
    let Reading { mut monster, remarks } = stat_block::read_as(text.text, edition)
        .map_err(|error| Diagnostic::at(place(error.span), error.problem))?;
    let name = Word::verbatim(&monster.name, 0..monster.name.len());
    monster.name = new_name(&name).map_err(|error| Diagnostic::at(place(0..0), error.message))?;
    play(Action::Catalogue(Arc::new(monster), remarks))
}
