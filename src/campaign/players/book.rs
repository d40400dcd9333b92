//! What the players see of pages and notes. They have a page as it was when it was last revealed.

use std::sync::Arc;

use super::{PlayerEntry, PlayerEvent, Witness};
use crate::campaign::EntryNumber;
use crate::campaign::event::BookEvent;

impl Witness {
    pub(super) fn book(&mut self, event: &BookEvent) {
        match event {
            BookEvent::Revealed { page, name, .. } => {
                // It may have been renamed in secret.
                self.known.book.change(*page, name, |page| page.name = name.clone());
                self.show(event.clone());
            }
            BookEvent::Session { .. } | BookEvent::Prose { .. } => self.show(event.clone()),
            BookEvent::Renamed { page, from, to } => {
                let known = &self.known;
                let page = page.filter(|page| {
                    known.book.pages.get(page).is_some_and(|page| page.name == *from)
                });
                let mut listed = known.story.characters.iter().chain(&known.story.threads);
                if page.is_some() || listed.any(|name| name == from) {
                    self.show(BookEvent::Renamed { page, from: from.clone(), to: to.clone() });
                }
            }
            BookEvent::Reworded { entry, text } => self.reword(*entry, text),
            BookEvent::Removed { .. } => self.learn(event.clone()),
            BookEvent::Written { .. } | BookEvent::TookIn(_) => {}
        }
    }

    /// A note that they never saw stays unseen.
    fn reword(&mut self, entry: EntryNumber, text: &str) {
        let Some(seen) = self.notes.get(&entry).and_then(|&index| self.journal.get_mut(index))
        else {
            return;
        };
        let mut reworded = PlayerEntry::clone(seen);
        for event in &mut reworded.events {
            if let PlayerEvent::Event(event) = event {
                event.reword(text);
            }
        }
        *seen = Arc::new(reworded);
    }
}
