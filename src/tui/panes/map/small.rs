//! The small map of the Table tab, which keeps to the party.

use ratatui::layout::{Position, Rect, Size};

use super::{MapWindow, pan_of};
use crate::reports::map::Scale;
use crate::tui::component::{Component, Response, View};
use crate::tui::keymap::{Action, KeyContext};
use crate::tui::widgets::{Canvas, Focus};

/// From this size, boxes and hexes are drawn with their names.
const ROOMY: Size = Size::new(60, 20);

#[derive(Default)]
pub(in crate::tui) struct SmallMapPane {
    window: Option<MapWindow>,
    /// As it was last drawn.
    is_roomy: bool,
}

impl SmallMapPane {
    fn window(&mut self, view: View) -> Option<&mut MapWindow> {
        let scale = if self.is_roomy { Scale::Large } else { Scale::Small };
        MapWindow::refreshed(&mut self.window, &view.state.world, scale)
    }
}

impl Component for SmallMapPane {
    fn key_contexts(&self) -> &'static [KeyContext] {
        &[]
    }

    fn applies(&self, view: View) -> bool {
        view.state.world.at.is_some()
    }

    fn draw(&mut self, canvas: &mut Canvas, area: Rect, view: View, focus: Focus) {
        self.is_roomy = area.width >= ROOMY.width && area.height >= ROOMY.height;
        let Some(window) = self.window(view) else { return };
        let inside = canvas.frame(area, &window.title(), focus);
        window.draw(canvas, area, inside, &view.state.world);
    }

    /// It never has the focus, so only the wheel comes here.
    fn act(&mut self, action: Action, view: View) -> Response {
        let Some((window, way)) = self.window(view).zip(pan_of(action)) else {
            return Response::Ignored;
        };
        window.pan(way);
        Response::Handled
    }

    fn click(&mut self, position: Position, view: View) -> Response {
        self.window(view).into_iter().for_each(|window| window.click(position));
        Response::Handled
    }
}
