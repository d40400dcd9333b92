//! The Town pane: the fund, the stashes, what is owed and what is coming.

use ratatui::layout::{Margin, Rect};

use super::Scene;
use crate::narration::markup::{Line, Role};
use crate::reports::town;
use crate::tui::component::{Component, Response, View};
use crate::tui::keymap::{Action, KeyContext};
use crate::tui::widgets::{Canvas, Focus, Scroll, wrap};

#[derive(Default)]
pub(super) struct TownPane {
    scroll: Scroll,
}

/// For a pane of that width, borders included.
fn rows(view: View, width: u16) -> Vec<Line> {
    town::affairs(view.state)
        .iter()
        .flat_map(|line| wrap(line, usize::from(width).saturating_sub(4), 2))
        .collect()
}

impl Component for TownPane {
    fn key_contexts(&self) -> &'static [KeyContext] {
        &[KeyContext::Town]
    }

    fn applies(&self, view: View) -> bool {
        Scene::of(view) == Scene::Town && !town::affairs(view.state).is_empty()
    }

    fn height(&self, view: View, width: u16, _: Focus) -> usize {
        2 + rows(view, width).len()
    }

    fn least_height(&self, view: View, width: u16, focus: Focus) -> usize {
        self.height(view, width, focus).min(5)
    }

    fn draw(&mut self, canvas: &mut Canvas, area: Rect, view: View, focus: Focus) {
        let inside =
            canvas.frame(area, &Line::of(Role::Name, "Town"), focus).inner(Margin::new(1, 0));
        let hidden = self.scroll.draw(canvas, inside, &rows(view, area.width));
        canvas.more(area, hidden);
    }

    fn act(&mut self, action: Action, _: View) -> Response {
        let Action::Move(step) = action else { return Response::Ignored };
        self.scroll.step(step);
        Response::Handled
    }
}
