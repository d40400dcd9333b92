//! A search over a list on the left, and the selected item's page on the right.

use ratatui::layout::{Constraint, Layout, Margin, Position, Rect};

use crate::narration::markup::{Line, Role};
use crate::tui::keymap::Action;
use crate::tui::widgets::{Canvas, Field, Focus, List, Move, Scroll, fitted, split_top, wrap_all};

#[derive(Default)]
pub(in crate::tui) struct Browser {
    pub search: Field,
    list: List,
    page: Scroll,
}

impl Browser {
    pub fn selected(&self) -> usize {
        self.list.selected
    }

    /// For when the list has become another.
    pub fn restart(&mut self) {
        (self.list, self.page) = Default::default();
    }

    /// Whether the action was one of its own. The arrows go through the list, and the page keys through the page.
    pub fn act(&mut self, action: Action, count: usize) -> bool {
        match action {
            Action::Move(step @ (Move::PageUp | Move::PageDown)) => self.page.step(step),
            Action::Move(step) => {
                self.list.step(step, count);
                self.page = Scroll::default();
            }
            _ => return false,
        }
        true
    }

    pub fn click(&mut self, position: Position) {
        if self.list.click(position) {
            self.page = Scroll::default();
        }
    }

    /// Each row is a name and a short remark.
    pub fn draw(
        &mut self,
        canvas: &mut Canvas,
        area: Rect,
        title: &Line,
        rows: impl Iterator<Item = (String, String)>,
        page: &[Line],
        focus: Focus,
    ) {
        let list_width = (area.width / 8 * 3).min(44);
        let [left, right] =
            Layout::horizontal([Constraint::Length(list_width), Constraint::Fill(1)]).areas(area);
        let (search, list) = split_top(canvas.frame(left, title, focus), 1);
        self.search.draw_labelled(canvas, search, " Search: ", focus);
        let row = |(name, remark): (String, String)| {
            let remark = Line::of(Role::Muted, format!(" {remark}"));
            let room = usize::from(list.width).saturating_sub(List::MARGIN + remark.width());
            vec![fitted(Line::of(Role::Plain, name), room).then(remark)]
        };
        let hidden = self.list.draw(canvas, list, &rows.map(row).collect::<Vec<_>>(), Focus::Held);
        canvas.more(left, hidden);
        let (heading, body) = page
            .split_first()
            .filter(|_| page.len() > 1)
            .map_or((Line::new(), page), |(first, rest)| (first.clone(), rest));
        let inside = canvas.frame(right, &heading, Focus::Elsewhere).inner(Margin::new(1, 0));
        if self.page.draw(canvas, inside, &wrap_all(body, inside.width)) > 0 {
            canvas.footnote(right, "PgDn for more");
        }
    }
}
