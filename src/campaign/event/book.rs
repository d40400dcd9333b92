//! What can happen to pages, notes and sessions.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::campaign::state::PageId;
use crate::campaign::{EntryNumber, State};
use crate::names::Name;

/// One file of a folder.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct PageFile {
    pub name: Name,
    pub markdown: Arc<str>,
}

/// What taking a file in did.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Filing {
    New(PageId),
    Updated(PageId),
    Unchanged,
    /// Its page was written at the table, and stays as it is.
    Kept,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Writing {
    /// The text goes at the end, as a paragraph.
    Added,
    Replaced,
    /// Replaced, only so that its links follow a renaming.
    Relinked,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) enum BookEvent {
    Written {
        page: PageId,
        name: Name,
        text: Arc<str>,
        how: Writing,
    },
    Removed {
        page: PageId,
        name: Name,
    },
    Imported(Vec<(PageFile, Filing)>),
    /// A page, a listed character or a thread.
    Renamed {
        page: Option<PageId>,
        from: Name,
        to: Name,
    },
    /// `text` is what they are shown now, and `shown` all that they then have of the page.
    Revealed {
        page: PageId,
        name: Name,
        text: Arc<str>,
        shown: Arc<str>,
    },
    Session {
        number: u32,
        title: String,
    },
    /// With the results of its rolls written in.
    Prose {
        text: String,
    },
    /// The note or the prose of an earlier entry.
    Reworded {
        entry: EntryNumber,
        text: Arc<str>,
    },
}

/// With a blank line between.
pub(in crate::campaign) fn appended(before: &str, text: &str) -> Arc<str> {
    if before.trim().is_empty() {
        text.into()
    } else {
        format!("{}\n\n{text}", before.trim_end()).into()
    }
}

impl BookEvent {
    pub(in crate::campaign) fn apply(&self, state: &mut State) {
        let book = &mut state.book;
        match self {
            Self::Written { page, name, text, how } => book.change(*page, name, |page| {
                page.markdown = if *how == Writing::Added {
                    appended(&page.markdown, text)
                } else {
                    text.clone()
                };
                page.is_from_file &= *how == Writing::Relinked;
            }),
            Self::Removed { page, .. } => _ = book.pages.to_mut().remove(page),
            Self::Imported(files) => {
                for (file, filing) in files {
                    if let Filing::New(page) | Filing::Updated(page) = filing {
                        book.change(*page, &file.name, |page| {
                            page.markdown = file.markdown.clone();
                            page.is_from_file = true;
                        });
                    }
                }
            }
            Self::Renamed { page, from, to } => {
                if let Some(page) = page {
                    book.change(*page, from, |page| {
                        page.former_names.push(std::mem::replace(&mut page.name, to.clone()))
                    });
                }
                let listed = state.story.characters.iter_mut().chain(&mut state.story.threads);
                listed.filter(|name| name.is(from)).for_each(|name| *name = to.clone());
            }
            Self::Revealed { page, name, shown, .. } => {
                book.change(*page, name, |page| page.shown = Some(shown.clone()))
            }
            Self::Session { number, .. } => book.session = *number,
            Self::Reworded { entry, text } => {
                _ = Arc::make_mut(&mut book.reworded).insert(*entry, text.clone())
            }
            Self::Prose { .. } => {}
        }
    }

    /// The pages that it touches.
    pub fn pages(&self) -> Vec<&Name> {
        match self {
            Self::Written { how: Writing::Relinked, .. }
            | Self::Session { .. }
            | Self::Prose { .. }
            | Self::Reworded { .. } => Vec::new(),
            Self::Written { name, .. }
            | Self::Removed { name, .. }
            | Self::Revealed { name, .. } => vec![name],
            Self::Renamed { from, to, .. } => vec![from, to],
            Self::Imported(files) => files.iter().map(|(file, _)| &file.name).collect(),
        }
    }
}

/// What stands round a twist of the oracle in prose.
pub(crate) const TWIST_OPENS: &str = " (Twist: ";
pub(crate) const TWIST_CLOSES: &str = ".)";
