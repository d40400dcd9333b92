//! What the players see of pages and notes. They have a page as it was when it was last revealed.

use std::sync::Arc;

use super::{PlayerEntry, PlayerEvent, Witness};
use crate::campaign::EntryNumber;
use crate::campaign::event::{BookEvent, TWIST_CLOSES, TWIST_OPENS};

impl Witness {
    pub(super) fn book(&mut self, event: &BookEvent) {
        match event {
            BookEvent::Revealed { page, name, .. } => {
                // It may have been renamed in secret.
                self.known.book.change(*page, name, |page| page.name = name.clone());
                self.show(event.clone());
            }
            BookEvent::Session { .. } => self.show(event.clone()),
            BookEvent::Prose { text } => {
                let text = self.without_secret_twists(text);
                self.show(BookEvent::Prose { text })
            }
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
            BookEvent::Reworded { entry, text } => {
                let text = self.without_secret_twists(text);
                self.reword(*entry, &text)
            }
            BookEvent::Removed { .. } => self.learn(event.clone()),
            BookEvent::Written { .. } | BookEvent::Imported(_) => {}
        }
    }

    /// The oracle may twist a thread or a character that the players have not heard of.
    fn without_secret_twists(&mut self, prose: &str) -> String {
        let [truth, known] = [&self.truth.story, &self.known.story]
            .map(|story| story.threads.iter().chain(&story.characters).collect::<Vec<_>>());
        let secrets = truth.iter().filter(|it| !known.contains(it));
        self.secret_subjects.extend(secrets.map(|it| it.to_string()));
        let is_known = |name: &str| known.iter().any(|it| &***it == name);
        let tells_a_secret =
            |twist: &str| self.secret_subjects.iter().any(|it| twist.contains(it) && !is_known(it));
        let mut parts = prose.split(TWIST_OPENS);
        let mut seen = parts.next().unwrap_or_default().to_owned();
        for part in parts {
            match part.split_once(TWIST_CLOSES) {
                Some((twist, rest)) if tells_a_secret(twist) => seen += rest,
                _ => seen.extend([TWIST_OPENS, part]),
            }
        }
        seen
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
