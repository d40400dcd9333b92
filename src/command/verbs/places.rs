//! Verbs that take in sites and regions, and move through them.

use std::sync::Arc;

use super::{Meaning, Reads, VERB, Verb, answer, play};
use crate::campaign::action::{Destination, WorldAction};
use crate::campaign::state::{Location, Site};
use crate::campaign::{Inbox, Refusal};
use crate::command::args::{Args, Choice, Parsed};
use crate::command::diagnostic::Diagnostic;
use crate::command::{FileKind, Query};
use crate::content::adventure::{Exit, Layout};
use crate::content::{Direction, Hex};
use crate::names::{Keyword, Name, listing};
use crate::reports::place;

pub(super) const VERBS: &[Verb] = &[
    Verb {
        name: "adventure",
        usage: "FILE|DIR [as NAME]",
        summary: "Take in a keyed adventure, a map or a hex key, with its tables and monsters",
        details: "Given again, it updates the text and keeps what play did. A map and a key with the same numbers join \
                  into one site; `as NAME` says which site is meant. An adventure can also be pasted onto the screen.",
        example: "adventure barrow.md",
        reads: Reads::Text(adventure),
        ..VERB
    },
    Verb {
        name: "enter",
        usage: "[SITE] [KEY]",
        summary: "Go to a site's entrance, or to one of its areas or hexes; it takes no time",
        details: "Without a name it is the site in this hex, or else the one last taken in.",
        example: "enter",
        reads: Reads::Words(enter),
        ..VERB
    },
    Verb {
        name: "go",
        aliases: &["g"],
        usage: "KEY|DIRECTION|back|out [guide]",
        summary: "Move to an area or a hex. Time passes, with all that it brings",
        details: "A far area is reached by the known way. Where the key gives no way, one is remembered. A `guide` keeps \
                  the party from getting lost among hexes.",
        example: "go north",
        reads: Reads::Words(go),
        ..VERB
    },
    Verb {
        name: "room",
        aliases: &["hex"],
        usage: "[KEY|site]",
        summary: "Read an area or a hex; `room site` is the text that belongs to none",
        example: "room 2",
        reads: Reads::Words(room),
        ..VERB
    },
    Verb {
        name: "meet",
        summary: "Bring this area's monsters into play",
        details: "Those who live and do not flee stay here, with their wounds.",
        example: "meet",
        reads: Reads::Words(|_| play(WorldAction::Meet)),
        ..VERB
    },
];

fn adventure(args: &mut Args) -> Parsed<Meaning> {
    let text = args.rest("FILE|DIR")?;
    // A file's own name may have `as` in it, and then it has an extension or a quote after that.
    let named = text.text.rfind(" as ").filter(|&at| {
        !text.text[at..].contains(['.', '/', '\\']) && text.text[..at].matches('"').count() % 2 == 0
    });
    let name = named.map(|at| text.part(at + " as ".len()..text.text.len()).name()).transpose()?;
    match args.campaign.inbox() {
        Some(Inbox::Adventure(adventure)) => {
            args.secret = true;
            play(WorldAction::TakeIn { adventure: adventure.clone(), name })
        }
        _ => Ok(Meaning::Query(Query::NeedsFile(
            FileKind::Adventure,
            text.text[..named.unwrap_or(text.text.len())].trim().trim_matches(['"', '\'']).into(),
        ))),
    }
}

pub(super) fn here<'a>(args: &Args<'a>) -> Parsed<&'a Arc<Location>> {
    args.state().world.here().ok_or_else(|| Diagnostic::new(Refusal::Nowhere))
}

/// By its key, or else by its name.
pub(super) fn area_of<'a>(args: &mut Args<'a>, site: &Site) -> Parsed<&'a Arc<Location>> {
    let world = &args.state().world;
    let keyed = args
        .phrases()
        .into_iter()
        .find_map(|phrase| world.find(site.id, phrase.text).inspect(|_| args.take(&phrase)));
    if let Some(place) = keyed {
        return Ok(place);
    }
    if let Some(word) = args.peek().filter(|word| word.text.starts_with(char::is_numeric)) {
        return Err(Diagnostic::at(
            word.span,
            format!("{} has no area {1}; `area {1}` adds it", site.name, word.text),
        ));
    }
    let named = site
        .keys
        .values()
        .filter_map(|&id| world.place(id))
        .map(|place| (place.area().name.clone(), place));
    let choices =
        named.filter(|(name, _)| !name.is_empty()).map(|(name, place)| Choice::new(name, place));
    args.choose("KEY", "area", choices.collect())
}

fn enter(args: &mut Args) -> Parsed<Meaning> {
    let world = &args.state().world;
    if world.sites.is_empty() {
        return Err(args.missing("there is no site yet; take one in with `adventure FILE`, begin one with `site NAME`, or `delve` without one"));
    }
    let links = world.here().map(|here| here.area().links.clone()).unwrap_or_default();
    let sites = || world.sites.iter().rev().filter(|site| site.layout == Layout::Site);
    let likeliest = sites()
        .find(|site| links.iter().any(|link| link.is(&site.name)))
        .or(sites().next())
        .or(world.sites.last());
    let keyed_in = |key: &str| {
        world
            .site_here()
            .into_iter()
            .chain(likeliest)
            .chain(&world.sites)
            .find(|site| world.find(site.id, key).is_some())
    };
    let site = match args.peek().and_then(|word| keyed_in(word.text)) {
        Some(site) => Some(site),
        None => args
            .unless_at(&[], |args| {
                args.choose(
                    "SITE",
                    "site",
                    world.sites.iter().map(|site| Choice::new(&site.name, site)).collect(),
                )
            })?
            .or(likeliest),
    };
    let site = site.ok_or_else(|| args.needs("SITE"))?;
    let place =
        args.unless_at(&[], |args| area_of(args, site))?.map(|place| place.id).or(site.entrance);
    play(WorldAction::Enter(
        place.ok_or_else(|| args.missing(format!("no areas were found in {}", site.name)))?,
    ))
}

/// Which of this area's exits the next word names, by its direction or by where it leads.
pub(super) fn exit_named(
    args: &mut Args,
    is_wanted: impl Fn(&Exit) -> bool,
) -> Parsed<Option<usize>> {
    let Some(here) = args.state().world.here() else { return Ok(None) };
    let hides_secrets = args.state().world.site_here().is_some_and(|site| site.is_rolled);
    let exits = here.exits().into_iter().map(|(_, exit)| exit).enumerate();
    let exits: Vec<_> =
        exits.filter(|(_, exit)| is_wanted(exit) && !(exit.secret && hides_secrets)).collect();
    args.offer("KEY|DIRECTION|back|out", || {
        let word = |exit: &Exit| {
            exit.direction
                .map(|direction| direction.to_string())
                .or(exit.to.as_deref().map(str::to_owned))
        };
        exits.iter().filter_map(|(_, exit)| word(exit)).collect()
    });
    let Some(word) = args.peek() else { return Ok(None) };
    let direction = Direction::from_word(word.text).filter(|_| !word.quoted);
    let stairs =
        |exit: &Exit| Direction::from_word(exit.passage.word().trim_start_matches("stairs_"));
    let is_named = |exit: &Exit| {
        direction.is_some() && (exit.direction == direction || stairs(exit) == direction)
            || exit.to.as_ref().is_some_and(|key| key.is(word.text))
    };
    let mut found: Vec<_> = exits.iter().filter(|(_, exit)| is_named(exit)).collect();
    if found.iter().any(|(_, exit)| !exit.secret) {
        found.retain(|(_, exit)| !exit.secret);
    }
    let keys: Vec<_> = found.iter().filter_map(|(_, exit)| exit.to.as_deref()).collect();
    match found[..] {
        [] => Ok(None),
        _ if keys.windows(2).any(|pair| pair[0] != pair[1]) => Err(Diagnostic::at(
            word.span,
            format!("that could be the way to {}; give the key", listing(&keys)),
        )),
        [(index, _), ..] => {
            args.take(&word);
            Ok(Some(*index))
        }
    }
}

fn go(args: &mut Args) -> Parsed<Meaning> {
    let world = &args.state().world;
    let site = world.site_here().filter(|site| site.layout == Layout::Site);
    let hex_of = |place: &Arc<Location>| {
        Hex::from_key(place.key())
            .filter(|_| world.site(place.site).is_some_and(|site| site.layout == Layout::Region))
    };
    let overland = |args: &mut Args, hex| Destination::Hex { hex, guided: args.eat("guide") };
    let destination = if let Some(exit) = exit_named(args, |_| true)? {
        Destination::Exit(exit)
    } else if args.eat("back") {
        let before = world
            .came_from
            .and_then(|id| world.place(id))
            .ok_or_else(|| args.missing("the party has come from nowhere on a map"))?;
        hex_of(before).map_or(Destination::Area(before.id), |hex| overland(args, hex))
    } else if args.eat("out") {
        Destination::Outside
    } else {
        args.offer("KEY|DIRECTION|back|out", || {
            Direction::OF_HEXES.iter().filter(|_| site.is_none()).map(ToString::to_string).collect()
        });
        let word = args.peek().ok_or_else(|| args.needs("KEY"))?;
        let is_area = site.is_some_and(|site| world.find(site.id, word.text).is_some());
        let hex = match Direction::from_word(word.text).filter(|_| !is_area) {
            Some(direction) => {
                let next = hex_of(here(args)?).and_then(|hex| hex.neighbour(direction));
                Some(next.ok_or_else(|| Diagnostic::at(word.span.clone(), format!("no way is known {direction} from here; `room` lists the exits, and `go KEY` goes anywhere")))?)
            }
            None => Hex::from_key(&word.text.replace('.', "")).filter(|_| !is_area),
        };
        match (hex, world.site_here()) {
            (Some(hex), _) => {
                args.take(&word);
                overland(args, hex)
            }
            (None, Some(site)) => {
                let place = area_of(args, site)?;
                hex_of(place).map_or(Destination::Area(place.id), |hex| overland(args, hex))
            }
            (None, None) => {
                return Err(Diagnostic::at(
                    word.span,
                    "the party is in no site; `enter` one, give a hex such as `0203`, or `travel` without a map",
                ));
            }
        }
    };
    play(WorldAction::Go(destination))
}

fn room(args: &mut Args) -> Parsed<Meaning> {
    let world = &args.state().world;
    let by_key = args.peek().and_then(|word| {
        world
            .site_here()
            .into_iter()
            .chain(world.sites.iter().rev())
            .find(|site| world.find(site.id, word.text).is_some())
    });
    let site = by_key
        .or(world.site_here())
        .or(world.sites.last())
        .ok_or_else(|| Diagnostic::new(Refusal::Nowhere))?;
    if args.eat("site") {
        return answer(&site.name, place::introduction(site));
    }
    let place = match args.unless_at(&[], |args| area_of(args, site))? {
        Some(place) => place,
        None => here(args)?,
    };
    let terrain = place.area().terrain.map(|terrain| format!(", {terrain}")).unwrap_or_default();
    let title = Name::from(place.area().title() + &terrain);
    answer(title, place::lines(args.state(), place))
}
