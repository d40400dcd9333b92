//! One line of editable text.

use std::ops::Range;

use crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers};
use ratatui::layout::{Position, Rect};
use tui_input::backend::crossterm::to_input_request;
use tui_input::{Input, InputRequest};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::Canvas;
use crate::narration::markup::{Line, Role, printable};
use crate::tui::widgets::Focus;

#[derive(Clone, Default)]
pub(in crate::tui) struct Field {
    input: Input,
    /// Columns scrolled off to the left when last drawn.
    hidden: usize,
}

impl Field {
    pub fn text(&self) -> &str {
        self.input.value()
    }

    pub fn is_empty(&self) -> bool {
        self.text().is_empty()
    }

    pub fn set(&mut self, text: impl Into<String>) {
        self.input = Input::new(printable(text.into()));
    }

    /// The text before the cursor and after it.
    pub fn halves(&self) -> (&str, &str) {
        let byte = self
            .text()
            .char_indices()
            .nth(self.input.cursor())
            .map_or(self.text().len(), |(byte, _)| byte);
        self.text().split_at(byte)
    }

    pub fn put_cursor(&mut self, byte: usize) {
        let letters = self.text().char_indices().take_while(|&(start, _)| start < byte).count();
        self.input = std::mem::take(&mut self.input).with_cursor(letters);
    }

    pub fn edit(&mut self, key: KeyEvent) {
        // The crate looks for these on Meta, which terminals do not send.
        let by_word = match key.code {
            _ if key.modifiers != KeyModifiers::ALT => None,
            KeyCode::Char('b') | KeyCode::Left => Some(InputRequest::GoToPrevWord),
            KeyCode::Char('f') | KeyCode::Right => Some(InputRequest::GoToNextWord),
            KeyCode::Char('d') => Some(InputRequest::DeleteNextWord),
            _ => None,
        };
        if let Some(request) = by_word.or_else(|| to_input_request(&Event::Key(key))) {
            self.input.handle(request);
        }
    }

    pub fn insert(&mut self, text: &str) {
        let (before, after) = self.halves();
        let start = printable(format!("{before}{text}"));
        let after = after.to_owned();
        self.set(format!("{start}{after}"));
        self.put_cursor(start.len());
    }

    /// The columns of the area in which these bytes were last drawn.
    pub fn columns(&self, bytes: &Range<usize>) -> Range<usize> {
        let column = |byte| {
            self.text().get(..byte).unwrap_or(self.text()).width().saturating_sub(self.hidden)
        };
        column(bytes.start)..column(bytes.end)
    }

    pub fn draw_labelled(&mut self, canvas: &mut Canvas, area: Rect, label: &str, focus: Focus) {
        canvas.line(
            area,
            &Line::of(if focus.is_held() { Role::Heading } else { Role::Muted }, label),
        );
        self.draw_after(canvas, area, label.width(), focus);
    }

    pub fn draw_after(&mut self, canvas: &mut Canvas, area: Rect, indent: usize, focus: Focus) {
        let indent = u16::try_from(indent).unwrap_or(u16::MAX).min(area.width);
        self.draw(canvas, Rect { x: area.x + indent, width: area.width - indent, ..area }, focus);
    }

    fn draw(&mut self, canvas: &mut Canvas, area: Rect, focus: Focus) {
        let cursor = self.halves().0.width();
        let ahead = self.halves().1.width().clamp(1, usize::from(area.width / 3).max(1));
        let to_hide = (cursor + ahead).saturating_sub(area.width.into());
        self.hidden = 0;
        let shown = self.input.value().trim_start_matches(|letter: char| {
            let hide = self.hidden < to_hide;
            self.hidden += if hide { letter.width().unwrap_or(0) } else { 0 };
            hide
        });
        canvas.line(area, &Line::of(Role::Plain, shown));
        if focus.is_held() && !area.is_empty() {
            let column = u16::try_from(cursor.saturating_sub(self.hidden))
                .unwrap_or(u16::MAX)
                .min(area.width - 1);
            canvas.cursor = Some(Position::new(area.x + column, area.y));
        }
    }
}
