//! Text to read and scroll.

use ratatui::layout::Rect;

use crate::narration::markup::Line;
use crate::tui::component::{Component, Response, View};
use crate::tui::keymap::{Action, KeyContext};
use crate::tui::widgets::{Canvas, Focus, Scroll, wrap_all};

pub(in crate::tui) struct Reader {
    title: String,
    pub(super) lines: Vec<Line>,
    scroll: Scroll,
}

impl Reader {
    pub fn new(title: String, lines: Vec<Line>) -> Self {
        Self { title, lines, scroll: Scroll::default() }
    }
}

impl Component for Reader {
    fn key_contexts(&self) -> &'static [KeyContext] {
        &[KeyContext::Popup]
    }

    fn draw(&mut self, canvas: &mut Canvas, area: Rect, _: View, _: Focus) {
        let rows = wrap_all(&self.lines, super::text_width(area));
        let (frame, inside) = super::open(canvas, area, &self.title, rows.len());
        let below = self.scroll.draw(canvas, inside, &rows);
        canvas.more(frame, below);
    }

    fn act(&mut self, action: Action, _: View) -> Response {
        let Action::Move(step) = action else { return Response::Ignored };
        self.scroll.step(step);
        Response::Handled
    }
}
