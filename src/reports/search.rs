//! One search of pages, areas and the journal.

use std::sync::Arc;

use super::filter::searchable;
use crate::campaign::state::{Page, PlaceId};
use crate::campaign::{Campaign, EntryNumber};
use crate::content::markdown;
use crate::names::{fold, keywords};

/// Of the journal, only the latest that match are listed.
const MOST_ENTRIES: usize = 200;

keywords! {
    pub(crate) enum Scope {
        Pages = "pages",
        Areas = "areas",
        Journal = "journal",
    }
}

#[derive(Clone)]
pub(crate) enum Hit {
    Page(Arc<Page>),
    Area(PlaceId),
    Entry(EntryNumber),
}

struct Card {
    hit: Hit,
    /// Folded, as is the text.
    title: String,
    text: String,
}

/// Each entry's words are worked out once, when a search first reaches it.
#[derive(Default)]
pub(crate) struct Index {
    cards: Vec<Card>,
    entries: std::collections::HashMap<EntryNumber, String>,
}

impl Hit {
    fn scope(&self) -> Scope {
        match self {
            Self::Page(_) => Scope::Pages,
            Self::Area(_) => Scope::Areas,
            Self::Entry(_) => Scope::Journal,
        }
    }
}

impl Index {
    pub fn refresh(&mut self, campaign: &Campaign) {
        let state = campaign.state();
        let mut pages = state.pages();
        pages.sort_by_cached_key(|page| fold(&page.name));
        let pages = pages.into_iter().map(|page| {
            let tags: String =
                markdown::tags(&page.markdown).iter().map(|tag| format!(" #{tag}")).collect();
            Card {
                title: page.names().join(" "),
                text: fold(&format!("{}{tags} #{}", page.markdown, state.kind_of(&page))),
                hit: Hit::Page(page),
            }
        });
        let areas =
            state.world.places.values().filter(|place| !place.area().is_corridor).map(|place| {
                let area = place.area();
                let site = state.world.site(place.site).map_or("", |site| &site.name);
                let text = format!(
                    "{site} {} {} {}",
                    area.read_aloud,
                    area.text,
                    place.record.notes.join(" ")
                );
                Card { hit: Hit::Area(place.id), title: fold(&area.title()), text: fold(&text) }
            });
        self.cards = pages.chain(areas).collect();
    }

    /// Those whose titles match come first. With nothing typed, the journal is listed only if asked for.
    pub fn search(&mut self, campaign: &Campaign, typed: &str, scope: Option<Scope>) -> Vec<Hit> {
        let typed = fold(typed);
        let words: Vec<_> = typed.split_whitespace().collect();
        let has_all = |text: &str| words.iter().all(|word| text.contains(word));
        let is_wanted = |card: &&Card| {
            scope.is_none_or(|scope| scope == card.hit.scope())
                && words.iter().all(|word| card.title.contains(word) || card.text.contains(word))
        };
        let mut cards: Vec<_> = self.cards.iter().filter(is_wanted).collect();
        cards.sort_by_key(|card| (card.title != typed, !has_all(&card.title)));
        let mut hits: Vec<_> = cards.into_iter().map(|card| card.hit.clone()).collect();
        if scope.map_or(!words.is_empty(), |scope| scope == Scope::Journal) {
            let state = campaign.state();
            let found = campaign.journal().standing().rev().filter(|entry| {
                match state.book.reworded.get(&entry.n) {
                    Some(text) => has_all(&fold(text)),
                    None => {
                        has_all(self.entries.entry(entry.n).or_insert_with(|| searchable(entry)))
                    }
                }
            });
            hits.extend(found.take(MOST_ENTRIES).map(|entry| Hit::Entry(entry.n)));
        }
        hits
    }
}
