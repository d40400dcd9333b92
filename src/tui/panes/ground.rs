//! The Here pane: whatever lies on the ground, shown only while something does.

use ratatui::layout::{Position, Rect};

use crate::narration::gear::{label, title};
use crate::narration::markup::{Line, Role};
use crate::tui::component::{Component, Response, View};
use crate::tui::keymap::{Action, KeyContext};
use crate::tui::widgets::{Canvas, Focus, List};

const MOST_ROWS_UNFOCUSED: usize = 5;

#[derive(Default)]
pub(super) struct GroundPane {
    list: List,
}

fn count(view: View) -> usize {
    view.state.hoard.len() + view.state.ground.len()
}

impl Component for GroundPane {
    fn key_contexts(&self) -> &'static [KeyContext] {
        &[KeyContext::Ground]
    }

    fn applies(&self, view: View) -> bool {
        count(view) > 0
    }

    fn height(&self, view: View, _: u16, focus: Focus) -> usize {
        2 + if focus.is_held() { count(view) } else { count(view).min(MOST_ROWS_UNFOCUSED) }
    }

    fn draw(&mut self, canvas: &mut Canvas, area: Rect, view: View, focus: Focus) {
        let inside = canvas.frame(
            area,
            &Line::of(Role::Name, "Here").muted(" · ").then(Line::prose("`take` or `leave`")),
            focus,
        );
        let unseen = view.state.hoard.iter().map(|item| Line::of(Role::Warning, label(item)));
        let items: Vec<_> = unseen
            .chain(view.state.ground.iter().map(|item| Line::of(Role::Plain, label(item))))
            .map(|line| vec![line])
            .collect();
        let hidden = self.list.draw(canvas, inside, &items, focus);
        canvas.more(area, hidden);
    }

    fn act(&mut self, action: Action, view: View) -> Response {
        let Action::Move(step) = action else { return Response::Ignored };
        self.list.step(step, count(view));
        Response::Handled
    }

    fn click(&mut self, position: Position, _: View) -> Response {
        self.list.click(position);
        Response::Handled
    }

    fn subjects(&self, view: View) -> Vec<String> {
        let item = view.state.hoard.iter().chain(&view.state.ground).nth(self.list.selected);
        item.into_iter().flat_map(|item| [item.count.to_string(), title(item)]).collect()
    }
}
