//! A campaign as a folder of linked Markdown pages, such as Obsidian opens.

use std::collections::{HashMap, HashSet};

use super::chronicle::Story;
use super::file_name::{avoid_device_name, portable};
use super::markdown::{escaped, inline};
use super::{book, place, recap};
use crate::campaign::event::BookEvent;
use crate::campaign::players::{PlayerEntry, PlayerEvent, PlayerView};
use crate::campaign::{Campaign, Event, State};
use crate::content::markdown;
use crate::names::fold;
use crate::narration::{self, joined};
use crate::rules::Game;
use crate::rules::time::Time;

const CHARACTERS: &str = "Characters";
const SESSIONS: &str = "Sessions";
const PLACES: &str = "Places";
/// In bytes. File systems take 255, and the ending and a number need room too.
const LONGEST_STEM: usize = 200;

pub(crate) struct VaultFile {
    /// One of ours, or empty for the top.
    pub folder: &'static str,
    /// With no separator in it, and unlike any other whatever the case.
    pub stem: String,
    pub text: String,
}

struct Note {
    folder: &'static str,
    title: String,
    /// Folded. Links by any of these lead here.
    names: Vec<String>,
    text: String,
}

impl Note {
    fn new(folder: &'static str, title: &str, text: String) -> Self {
        Self { folder, title: title.to_owned(), names: vec![fold(title)], text }
    }
}

/// Without what a file system or a link cannot hold.
fn stem(title: &str) -> String {
    let plain: String =
        title.replace(": ", " - ").chars().filter(|letter| !"#^[]|".contains(*letter)).collect();
    let safe = portable(plain.trim_matches(['.', ' ']), "-");
    let safe = safe[..safe.floor_char_boundary(LONGEST_STEM)].trim_matches(['.', ' ']);
    if safe.is_empty() { "Untitled".into() } else { avoid_device_name(safe) }
}

/// The chronicle escapes all markup, and here a user's links are to work.
fn with_links(text: &str) -> String {
    let opened = text.replace(r"\[\[", "[[").replace(r"\]\]", "]]");
    markdown::relinked(&opened, |link| Some(opened[link.whole.clone()].replace('\\', "")))
}

/// A page with a character's name goes under their sheet.
fn add_characters(notes: &mut Vec<Note>, state: &State, game: &dyn Game) {
    for member in state.party.iter().chain(&state.retired) {
        let Some(sheet) = member.sheet() else { continue };
        let mut story = Story::default();
        story.sheet(member, sheet, state, game);
        match notes.iter_mut().find(|note| member.name.is(&note.title) && note.folder != CHARACTERS)
        {
            Some(page) => {
                page.folder = CHARACTERS;
                page.text = format!("{}\n\n{}", page.text.trim_end(), story.text);
            }
            None => notes.push(Note::new(CHARACTERS, &member.name, story.text)),
        }
    }
}

/// The state says what may be told: the players' has only the areas that they have seen.
fn add_sites(notes: &mut Vec<Note>, state: &State) {
    for site in &state.world.sites {
        let mut blocks: Vec<_> =
            site.sources.iter().map(|(.., text)| text.trim().to_owned()).collect();
        for location in state.world.places_of(site).filter(|location| !location.area().is_corridor)
        {
            let area = location.area();
            blocks.push(format!("## {}", escaped(&area.title())));
            blocks.extend(
                place::lines(state, location)
                    .iter()
                    .map(|line| inline(line).replacen('▌', "> ", 1)),
            );
            let links = markdown::links(&area.text)
                .filter(|link| !link.target.is_empty())
                .map(|link| format!("[[{}]]", link.target));
            blocks.extend(
                Some(joined(links, ", "))
                    .filter(|links| !links.is_empty())
                    .map(|links| format!("See {links}")),
            );
        }
        blocks.retain(|block| !block.is_empty());
        let mut note = Note::new(PLACES, &site.name, blocks.join("\n\n"));
        note.names.extend(state.world.places_of(site).map(|place| fold(&place.area().name)));
        notes.push(note);
    }
}

fn files(title: &str, mut notes: Vec<Note>) -> Vec<VaultFile> {
    let mut taken = HashSet::new();
    let mut free_stem = |title: &str| {
        let own = stem(title);
        let mut stems =
            [own.clone()].into_iter().chain((2..).map(|number| format!("{own} {number}")));
        stems.find(|stem| taken.insert(fold(stem))).unwrap_or_default()
    };
    let stems: Vec<_> = notes.iter().map(|note| free_stem(&note.title)).collect();
    let own_names = notes.iter().zip(&stems).map(|(note, stem)| (note.names[0].clone(), stem));
    let other_names = notes.iter().zip(&stems).rev().flat_map(|(note, stem)| {
        note.names.iter().filter(|name| !name.is_empty()).map(move |name| (name.clone(), stem))
    });
    let by_name: HashMap<_, _> = other_names.chain(own_names.rev()).collect();
    let subjects: Vec<_> = notes
        .iter()
        .zip(&stems)
        .filter(|(note, _)| note.folder != SESSIONS)
        .map(|(note, stem)| (note.names[0].clone(), format!("[[{stem}]]")))
        .collect();
    let mut index: Vec<_> = notes
        .iter()
        .zip(&stems)
        .map(|(note, stem)| (note.folder, format!("- [[{stem}]]\n")))
        .collect();
    index.sort_by_key(|&(folder, _)| folder);
    let index: String = index
        .chunk_by(|one, other| one.0 == other.0)
        .map(|alike| {
            format!("\n## {}\n\n{}", alike[0].0, joined(alike.iter().map(|(_, item)| item), ""))
        })
        .collect();
    let mut files = vec![VaultFile {
        folder: "",
        stem: free_stem("Index"),
        text: format!("# {}\n{index}", escaped(title)),
    }];
    for (note, stem) in notes.iter_mut().zip(&stems) {
        if note.folder == SESSIONS {
            let text = fold(&note.text);
            let met = joined(
                subjects
                    .iter()
                    .filter(|(name, _)| book::mentions(&text, name))
                    .map(|(_, link)| link),
                ", ",
            );
            note.text += &if met.is_empty() { met } else { format!("\nIn this session: {met}\n") };
        }
        let text = markdown::relinked(&note.text, |link| {
            let stem = by_name.get(&fold(link.target)).filter(|stem| **stem != link.target)?;
            Some(
                markdown::Link { label: Some(link.words()), whole: link.whole.clone(), ..*link }
                    .to(stem, &note.text),
            )
        });
        files.push(VaultFile {
            folder: note.folder,
            stem: stem.clone(),
            text: format!("{}\n", text.trim_end()),
        });
    }
    files
}

pub(crate) fn for_referee(campaign: &Campaign) -> Vec<VaultFile> {
    let state = campaign.state();
    let page = |page: std::sync::Arc<crate::campaign::state::Page>| Note {
        names: page.names(),
        ..Note::new(book::heading(state.kind_of(&page)), &page.name, page.markdown.to_string())
    };
    let mut notes: Vec<_> = state.pages().into_iter().map(page).collect();
    add_characters(&mut notes, state, campaign.game());
    add_sites(&mut notes, state);
    let mut now = Time::default();
    for sitting in recap::sittings(campaign)
        .into_iter()
        .filter(|sitting| sitting.number > 0 || !sitting.entries.is_empty())
    {
        let mut story = Story::default();
        story.keeps_markup = true;
        story.tell_all(sitting.entries.into_iter(), state, &mut now);
        notes.push(Note::new(SESSIONS, &sitting.title, with_links(&story.text)));
    }
    files(&campaign.setup().name, notes)
}

pub(crate) fn for_players(view: &PlayerView) -> Vec<VaultFile> {
    let mut notes: Vec<_> = view
        .pages
        .iter()
        .map(|page| Note::new("Pages", &page.name, page.text.to_string()))
        .collect();
    add_characters(&mut notes, &view.state, view.game());
    add_sites(&mut notes, &view.state);
    let session = |entry: &PlayerEntry| match entry.events.first().and_then(PlayerEvent::event) {
        Some(Event::Book(BookEvent::Session { number, title })) => {
            Some(narration::book::session(*number, title))
        }
        _ => None,
    };
    for entries in view.journal.chunk_by(|_, next| session(next).is_none()) {
        let title = session(&entries[0]);
        let mut story = Story::default();
        story.keeps_markup = true;
        story.tell_to_players(entries.iter().skip(title.iter().len()));
        notes.push(Note::new(
            SESSIONS,
            title.as_deref().unwrap_or(recap::BEFORE_ANY_SESSION),
            with_links(&story.text),
        ));
    }
    files(&view.title, notes)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_title_can_leave_its_folder_or_break_a_link() {
        let titles = [
            "../../etc/passwd",
            "..",
            "C:\\x",
            "CON",
            "a#b|c [d]",
            ".hidden",
            "Session 1: Who?",
            "\u{7}",
        ];
        assert_eq!(
            titles.map(stem),
            [
                "-..-etc-passwd",
                "Untitled",
                "C--x",
                "CON_",
                "abc d",
                "hidden",
                "Session 1 - Who-",
                "-"
            ]
        );
        assert!(stem(&"é".repeat(300)).len() <= LONGEST_STEM);
    }
}
