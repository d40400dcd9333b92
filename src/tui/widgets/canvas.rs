//! Drawing tagged text. Everything is clipped, so any area is safe, however small.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Position, Rect};
use ratatui::style::{Modifier, Style};
use ratatui::widgets::{Block, BorderType, Borders, Clear, Widget};

use crate::narration::markup::{Line, Role};
use crate::tui::Theme;

pub(crate) struct Canvas<'a> {
    buffer: &'a mut Buffer,
    theme: Theme,
    /// Where the terminal's cursor should show, if anywhere.
    pub cursor: Option<Position>,
    /// Whether something on it is still being worked out.
    pub is_unfinished: bool,
}

impl<'a> Canvas<'a> {
    pub fn new(buffer: &'a mut Buffer, theme: Theme) -> Self {
        Self { buffer, theme, cursor: None, is_unfinished: false }
    }

    /// On the area's first row.
    pub fn line(&mut self, area: Rect, line: &Line) {
        let area = area.intersection(self.buffer.area);
        let mut x = area.x;
        for span in line.spans().iter().filter(|_| !area.is_empty()) {
            let text = span.text().replace('\u{a0}', " ");
            let room = usize::from(area.right() - x);
            x = self.buffer.set_stringn(x, area.y, text, room, self.theme.style(span.role)).0;
        }
    }

    pub fn widget(&mut self, area: Rect, widget: impl Widget) {
        let area = area.intersection(self.buffer.area);
        if !area.is_empty() {
            widget.render(area, self.buffer);
        }
    }

    pub fn line_at_right(&mut self, area: Rect, line: &Line) {
        let width = u16::try_from(line.width()).unwrap_or(u16::MAX).min(area.width);
        self.line(Rect { x: area.right() - width, width, ..area }, line);
    }

    pub fn lines(&mut self, area: Rect, lines: &[Line]) {
        area.rows().zip(lines).for_each(|(row, line)| self.line(row, line));
    }

    /// Draws a titled border and returns what is inside it. The focus shows by weight as well as colour.
    pub fn frame(&mut self, area: Rect, title: &Line, focus: Focus) -> Rect {
        let (border, role) = if focus.is_held() {
            (BorderType::Thick, Role::Heading)
        } else {
            (BorderType::Plain, Role::Muted)
        };
        let block = Block::new()
            .borders(if area.height == 1 { Borders::TOP } else { Borders::ALL })
            .border_type(border)
            .border_style(self.theme.style(role));
        let inside = block.inner(area);
        Clear.render(area.intersection(self.buffer.area), self.buffer);
        block.render(area, self.buffer);
        let top = Rect { y: area.y, height: area.height.min(1), ..inside };
        let title = Line::of(Role::Plain, " ").then(title.clone()).plain(" ");
        self.reset(Rect {
            width: top.width.min(u16::try_from(title.width()).unwrap_or(u16::MAX)),
            ..top
        });
        self.line(top, &title);
        inside
    }

    /// A remark in the bottom border of a frame.
    pub fn footnote(&mut self, frame: Rect, note: &str) {
        let (_, bottom) = split_bottom(frame, 1);
        let bottom = Rect { x: bottom.x + 1, width: bottom.width.saturating_sub(2), ..bottom };
        self.line_at_right(bottom, &Line::of(Role::Plain, format!(" {note} ")));
    }

    /// Says how much of a frame's contents is out of sight.
    pub fn more(&mut self, frame: Rect, hidden: usize) {
        if hidden > 0 && frame.height > 1 {
            self.footnote(frame, &format!("{hidden} more"));
        }
    }

    pub fn emphasise(&mut self, area: Rect, attributes: Modifier) {
        self.buffer.set_style(area, Style::new().add_modifier(attributes));
    }

    fn reset(&mut self, area: Rect) {
        self.buffer.set_style(area, Style::reset());
    }
}

/// The first `rows`, and the rest.
pub(in crate::tui) fn split_top(area: Rect, rows: usize) -> (Rect, Rect) {
    let height = u16::try_from(rows).unwrap_or(u16::MAX).min(area.height);
    (Rect { height, ..area }, Rect { y: area.y + height, height: area.height - height, ..area })
}

/// The rest, and the last `rows`.
pub(in crate::tui) fn split_bottom(area: Rect, rows: usize) -> (Rect, Rect) {
    split_top(area, usize::from(area.height).saturating_sub(rows))
}

pub(in crate::tui) fn centred(area: Rect, width: u16, height: usize) -> Rect {
    area.centered(
        Constraint::Length(width),
        Constraint::Length(u16::try_from(height).unwrap_or(u16::MAX)),
    )
}

/// Whether the keys go to the thing being drawn.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Focus {
    Held,
    Elsewhere,
}

impl Focus {
    pub fn held_if(is_held: bool) -> Self {
        if is_held { Self::Held } else { Self::Elsewhere }
    }

    pub fn is_held(self) -> bool {
        self == Self::Held
    }
}
