//! What opens over the panes and takes the keys until it is closed.

mod ask;
mod character;
mod editor;
mod help;
mod paste;
mod pending;
mod picker;
mod reader;
mod stats;

pub(super) use ask::Ask;
pub(super) use character::CharacterForm;
pub(super) use editor::Editor;
pub(super) use help::Help;
pub(super) use paste::Paste;
pub(super) use pending::Pending;
pub(super) use picker::Picker;
pub(super) use reader::Reader;
pub(super) use stats::StatsForm;

use ratatui::layout::{Margin, Rect};

use super::widgets::{Canvas, centred};
use crate::narration::markup::{Line, Role};
use crate::tui::widgets::Focus;

const WIDEST: u16 = 100;

/// The width of the text in an overlay.
fn text_width(area: Rect) -> u16 {
    area.width.min(WIDEST).saturating_sub(4)
}

/// Draws a centred frame for so many rows, and returns it and the place for the text.
fn open(canvas: &mut Canvas, area: Rect, title: &str, rows: usize) -> (Rect, Rect) {
    let frame = centred(area, WIDEST, rows.saturating_add(2));
    (
        frame,
        canvas.frame(frame, &Line::of(Role::Heading, title), Focus::Held).inner(Margin::new(1, 0)),
    )
}
