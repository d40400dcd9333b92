//! The campaign's pages, and how many sessions it has had.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Lazy;
use crate::campaign::{EntryNumber, State};
use crate::content::{is_default, markdown};
use crate::names::{Keyword, Name, fold, keywords};

/// Tells one page from another for good. The first is 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct PageId(u32);

impl PageId {
    pub fn next(self) -> Self {
        Self(self.0.saturating_add(1))
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Book {
    #[serde(skip_serializing_if = "is_default")]
    pub pages: Lazy<BTreeMap<PageId, Arc<Page>>>,
    /// The last that was given out.
    pub last_page: PageId,
    /// 0 before the first.
    pub session: u32,
    /// The present text of each note that was edited.
    #[serde(skip_serializing_if = "is_default")]
    pub reworded: Arc<BTreeMap<EntryNumber, Arc<str>>>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Page {
    pub name: Name,
    pub markdown: Arc<str>,
    /// Links in notes and areas, which a renaming does not rewrite, still find it by these.
    #[serde(skip_serializing_if = "is_default")]
    pub former_names: Vec<Name>,
    /// What the players have of it.
    #[serde(skip_serializing_if = "is_default")]
    pub shown: Option<Arc<str>>,
    /// Whether it is just as its file had it, so that taking the file in again loses nothing.
    #[serde(rename = "from_file", skip_serializing_if = "is_default")]
    pub is_from_file: bool,
}

keywords! {
    /// What a page is about. Each word is a tag that says so.
    pub(crate) enum PageKind {
        Person = "person" | "npc" | "npcs" | "people" | "character",
        Place = "place" | "places" | "location" | "town" | "settlement",
        Faction = "faction" | "factions",
        Thread = "thread" | "quest",
        Other = "page",
    }
}

impl Page {
    /// Folded, with its own first.
    pub fn names(&self) -> Vec<String> {
        let others = self.former_names.iter().cloned().chain(markdown::aliases(&self.markdown));
        [self.name.clone()].into_iter().chain(others).map(|name| fold(&name)).collect()
    }
}

impl Book {
    pub fn named(&self, name: &str) -> Option<(PageId, &Arc<Page>)> {
        self.pages.iter().find(|(_, page)| page.name.is(name)).map(|(&id, page)| (id, page))
    }

    /// Makes the page if there is none.
    pub(in crate::campaign) fn change(
        &mut self,
        id: PageId,
        name: &Name,
        change: impl FnOnce(&mut Page),
    ) {
        self.last_page = self.last_page.max(id);
        let blank = || Arc::new(Page { name: name.clone(), ..Page::default() });
        change(Arc::make_mut(self.pages.to_mut().entry(id).or_insert_with(blank)));
    }
}

impl State {
    /// Every page, then a blank one for each listed character and thread that has none.
    pub fn pages(&self) -> Vec<Arc<Page>> {
        let listed = self.story.characters.iter().chain(&self.story.threads);
        let blank = listed
            .filter(|name| self.book.named(name).is_none())
            .map(|name| Arc::new(Page { name: name.clone(), ..Page::default() }));
        self.book.pages.values().cloned().chain(blank).collect()
    }

    pub fn kind_of(&self, page: &Page) -> PageKind {
        let lists = |names: &[Name]| names.iter().any(|name| name.is(&page.name));
        if lists(&self.story.characters) {
            PageKind::Person
        } else if lists(&self.story.threads) {
            PageKind::Thread
        } else {
            let tags = markdown::tags(&page.markdown);
            tags.iter().find_map(|tag| PageKind::from_word(tag)).unwrap_or(PageKind::Other)
        }
    }
}
