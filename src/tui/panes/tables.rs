//! The Tables tab: every random table, with the chance of each row.

use ratatui::layout::{Position, Rect};

use super::browser::Browser;
use crate::names::fold;
use crate::narration::markup::{Line, Role};
use crate::narration::tables::{dice_or_cards, page};
use crate::tables::Table;
use crate::tui::component::{Component, Response, View};
use crate::tui::keymap::{Action, KeyContext};
use crate::tui::widgets::{Canvas, Field, Focus};

#[derive(Default)]
pub(super) struct TablesPane {
    browser: Browser,
}

impl TablesPane {
    /// Those named for what is sought, then those that hold it.
    fn found<'a>(&self, view: View<'a>) -> Vec<&'a Table> {
        let sought = fold(self.browser.search.text().trim());
        let (mut named, mut others): (Vec<_>, Vec<_>) =
            view.state.shelf().into_iter().partition(|table| fold(table.name()).contains(&sought));
        named.sort_by_key(|table| !fold(table.name()).starts_with(&sought));
        others.retain(|table| {
            table.rows().iter().flat_map(|row| row.texts()).any(|text| fold(text).contains(&sought))
        });
        [named, others].concat()
    }
}

impl Component for TablesPane {
    fn key_contexts(&self) -> &'static [KeyContext] {
        &[KeyContext::Tables, KeyContext::Browser]
    }

    fn draw(&mut self, canvas: &mut Canvas, area: Rect, view: View, focus: Focus) {
        let found = self.found(view);
        let nothing = || {
            vec![Line::prose(
                "No table holds that. `import FILE` adds your own, and so does pasting one.",
            )]
        };
        let decks = &view.state.story.decks;
        let shown =
            found.get(self.browser.selected()).map_or_else(nothing, |table| page(table, decks));
        let rows = found.iter().map(|table| (table.name().to_owned(), dice_or_cards(table, decks)));
        self.browser.draw(canvas, area, &Line::of(Role::Name, "Tables"), rows, &shown, focus);
    }

    fn act(&mut self, action: Action, view: View) -> Response {
        if self.browser.act(action, self.found(view).len()) {
            Response::Handled
        } else {
            Response::Ignored
        }
    }

    fn click(&mut self, position: Position, _: View) -> Response {
        self.browser.click(position);
        Response::Handled
    }

    fn field(&mut self) -> Option<&mut Field> {
        Some(&mut self.browser.search)
    }

    fn edited(&mut self, _: View) {
        self.browser.restart();
    }

    fn subjects(&self, view: View) -> Vec<String> {
        self.found(view)
            .get(self.browser.selected())
            .map(|table| table.name().to_owned())
            .into_iter()
            .collect()
    }
}
