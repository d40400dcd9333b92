//! A page with all that refers to it, and the list of pages.

use crate::campaign::event::SoloEvent;
use crate::campaign::state::{Page, PageKind};
use crate::campaign::{Campaign, Entry, Event, State};
use crate::content::markdown;
use crate::names::{Keyword, Name, fold};
use crate::narration::markup::{Line, Role};
use crate::narration::{self, detail, joined, named, prose};

/// Of the journal, a page lists only the latest.
const ENTRIES_LISTED: usize = 12;

/// `person · hidden · #cult`
fn standing(state: &State, page: &Page) -> Line {
    let kind = state.kind_of(page);
    let secrecy = match page.shown.as_deref() {
        None => Line::of(Role::Warning, "hidden"),
        Some(shown) if shown == markdown::for_players(&page.markdown) => {
            Line::of(Role::Good, "revealed")
        }
        Some(_) => Line::of(Role::Warning, "partly revealed"),
    };
    let tags = markdown::tags(&page.markdown)
        .into_iter()
        .filter(|tag| PageKind::from_word(tag) != Some(kind));
    let tags = tags.map(|tag| Line::of(Role::Key, format!("#{tag}")));
    Line::join([Line::of(Role::Muted, kind), secrecy].into_iter().chain(tags), " · ")
}

/// The pages and the areas that link to it.
fn backlinks(state: &State, page: &Page) -> Vec<String> {
    let names = page.names();
    let links_here =
        |text: &str| markdown::links(text).any(|link| names.contains(&fold(link.target)));
    let pages = state
        .book
        .pages
        .values()
        .filter(|other| other.name != page.name && links_here(&other.markdown));
    let sites = state
        .world
        .sites
        .iter()
        .filter(|site| site.sources.iter().any(|(.., text)| links_here(text)));
    let areas = state.world.places.values().filter_map(|place| {
        let area = place.area();
        let is_linked =
            links_here(&area.text) || place.record.notes.iter().any(|note| links_here(note));
        let site = state.world.site(place.site).filter(|_| is_linked)?;
        Some(format!("{} ({})", area.title(), site.name))
    });
    pages
        .map(|page| page.name.to_string())
        .chain(sites.map(|site| site.name.to_string()))
        .chain(areas)
        .collect()
}

/// As a whole word. Both are folded.
pub(super) fn mentions(text: &str, name: &str) -> bool {
    text.match_indices(name).any(|(at, _)| {
        !text[..at].ends_with(char::is_alphanumeric)
            && !text[at + name.len()..].starts_with(char::is_alphanumeric)
    })
}

/// Whether the entry changed the page, speaks of it, or has a creature of its name.
fn touches(entry: &Entry, names: &[String]) -> bool {
    let is_own = |name: &Name| names.contains(&fold(name));
    let speaks = |text: &str| {
        let text = fold(text);
        names.iter().any(|name| mentions(&text, name))
    };
    entry.names.iter().any(|(_, name)| is_own(name))
        || entry.events.iter().any(|event| match (event.writing(), event) {
            (Some(text), _)
            | (
                _,
                Event::Solo(
                    SoloEvent::Asked { question: text, .. } | SoloEvent::Scene { title: text, .. },
                ),
            ) => speaks(text),
            (
                _,
                Event::Solo(
                    SoloEvent::Listed(_, name)
                    | SoloEvent::Closed(name)
                    | SoloEvent::Twisted { subject: Some(name), .. },
                ),
            ) => is_own(name),
            (_, event) => {
                matches!(event, Event::Book(event) if event.pages().into_iter().any(is_own))
            }
        })
}

pub(crate) fn page(campaign: &Campaign, page: &Page) -> Vec<Line> {
    let state = campaign.state();
    let mut lines = vec![standing(state, page)];
    for paragraph in markdown::front_matter(&page.markdown).1.split("\n\n") {
        let told = prose::lines(paragraph);
        lines.extend((!told.is_empty()).then(Line::new).into_iter().chain(told));
    }
    if page.markdown.is_empty() {
        lines.extend([Line::new(), Line::prose("Nothing is written here yet. `edit` opens it.")]);
    }
    let backlinks = backlinks(state, page);
    if !backlinks.is_empty() {
        lines.extend([
            Line::new(),
            Line::of(Role::Heading, "Linked from  ").plain(joined(backlinks, ", ")),
        ]);
    }
    let names = page.names();
    let entries = campaign.journal().standing().rev().map(|entry| state.as_edited(entry));
    let mut latest: Vec<_> =
        entries.filter(|entry| touches(entry, &names)).take(ENTRIES_LISTED).collect();
    latest.reverse();
    lines.extend(
        (!latest.is_empty())
            .then(|| [Line::new(), Line::of(Role::Heading, "In the journal")])
            .into_iter()
            .flatten(),
    );
    for entry in latest {
        let told =
            narration::story(narration::entry(&entry)).into_iter().take(2).map(Line::unindented);
        lines.push(detail().muted(format!("{} ", entry.n)).then(Line::join(told, " ")));
    }
    lines
}

/// A line for each kind.
pub(crate) fn contents(state: &State) -> Vec<Line> {
    let mut pages: Vec<_> =
        state.pages().into_iter().map(|page| (state.kind_of(&page), page.name.clone())).collect();
    pages.sort();
    if pages.is_empty() {
        return vec![Line::prose(
            "There are none yet. `page NAME TEXT` begins one, and `pages FOLDER` takes in your notes.",
        )];
    }
    let line = |alike: &[(PageKind, Name)]| {
        Line::of(Role::Heading, format!("{}: ", heading(alike[0].0)))
            .then(Line::join(alike.iter().map(|(_, name)| named(name)), ", "))
    };
    pages.chunk_by(|one, other| one.0 == other.0).map(line).collect()
}

pub(crate) fn heading(kind: PageKind) -> &'static str {
    match kind {
        PageKind::Person => "People",
        PageKind::Place => "Places",
        PageKind::Faction => "Factions",
        PageKind::Thread => "Threads",
        PageKind::Other => "Pages",
    }
}
