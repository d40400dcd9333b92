//! The Library tab: a search that keeps up with typing, and the page of what is selected.

use ratatui::layout::{Position, Rect};

use super::browser::Browser;
use crate::command::verbs;
use crate::content::Listing;
use crate::names::Keyword;
use crate::narration::markup::{Line, Role};
use crate::reports::lookup::{self, Index, Shelf};
use crate::tui::component::{Component, Response, View};
use crate::tui::keymap::{Action, KeyContext};
use crate::tui::widgets::{Canvas, Direction, Field, Focus};

#[derive(Default)]
pub(super) struct LibraryPane {
    browser: Browser,
    /// Made when the tab is first shown, and again when the campaign's own entries change.
    index: Option<(usize, Index)>,
    shelf: Option<Shelf>,
    found: Vec<Listing>,
}

impl LibraryPane {
    fn search(&mut self) {
        let found = self
            .index
            .iter()
            .flat_map(|(_, index)| index.search(self.browser.search.text(), self.shelf));
        self.found = found.cloned().collect();
        self.browser.restart();
    }
}

impl Component for LibraryPane {
    fn key_contexts(&self) -> &'static [KeyContext] {
        &[KeyContext::Library, KeyContext::Browser]
    }

    fn applies(&self, view: View) -> bool {
        verbs::of(view.game).any(|verb| verb.name == "look")
    }

    fn draw(&mut self, canvas: &mut Canvas, area: Rect, view: View, focus: Focus) {
        if self.index.as_ref().is_none_or(|(own, _)| *own != view.state.library.len()) {
            self.index =
                Some((view.state.library.len(), Index::new(view.campaign.library().everything())));
            self.search();
        }
        let title = Line::of(Role::Name, "Library ")
            .with(Role::Key, format!("‹{}›", self.shelf.map_or("all", Keyword::word)));
        let rows =
            self.found.iter().map(|listing| (listing.name().to_string(), lookup::summary(listing)));
        let page = match self.found.get(self.browser.selected()) {
            Some(listing) => lookup::page(listing),
            None => vec![Line::prose(
                "Nothing matches. Besides words, try `hd:3`, `hd:8+` or `level:1-2`.",
            )],
        };
        self.browser.draw(canvas, area, &title, rows, &page, focus);
    }

    fn act(&mut self, action: Action, _: View) -> Response {
        match (action, self.found.get(self.browser.selected())) {
            (Action::Focus(direction), _) => {
                let mut shelves: Vec<_> =
                    [None].into_iter().chain(Shelf::ALL.iter().copied().map(Some)).collect();
                if direction == Direction::Back {
                    shelves.reverse();
                }
                self.shelf = *shelves
                    .iter()
                    .cycle()
                    .skip_while(|&&shelf| shelf != self.shelf)
                    .nth(1)
                    .unwrap_or(&None);
                self.search();
            }
            (Action::Confirm, Some(Listing::Monster(monster))) => {
                return Response::Draft(format!("spawn {} ", monster.name));
            }
            _ if self.browser.act(action, self.found.len()) => {}
            _ => return Response::Ignored,
        }
        Response::Handled
    }

    fn click(&mut self, position: Position, _: View) -> Response {
        self.browser.click(position);
        Response::Handled
    }

    fn field(&mut self) -> Option<&mut Field> {
        Some(&mut self.browser.search)
    }

    fn edited(&mut self, _: View) {
        self.search();
    }
}
