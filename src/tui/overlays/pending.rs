//! An answer that is still being worked out. Closing it stops the work.

use ratatui::layout::Rect;

use super::Reader;
use crate::narration::markup::{Line, Role};
use crate::reports::inquiry::Inquiry;
use crate::tui::component::{Component, Response, View};
use crate::tui::job::Job;
use crate::tui::keymap::{Action, KeyContext};
use crate::tui::widgets::{Canvas, Focus};

pub(in crate::tui) struct Pending {
    job: Option<Job<Vec<Line>>>,
    reader: Reader,
}

impl Pending {
    pub fn new(inquiry: Inquiry) -> Self {
        let reader =
            Reader::new(inquiry.title().into(), vec![Line::prose("Working… `Esc` cancels.")]);
        let job = Job::new(move |cancelled| {
            inquiry.answer(cancelled).unwrap_or_else(|error| vec![Line::of(Role::Bad, error)])
        });
        Self { job: Some(job), reader }
    }
}

impl Component for Pending {
    fn key_contexts(&self) -> &'static [KeyContext] {
        self.reader.key_contexts()
    }

    fn draw(&mut self, canvas: &mut Canvas, area: Rect, view: View, focus: Focus) {
        if let Some(lines) = self.job.as_mut().and_then(|job| job.result(canvas)) {
            self.reader.lines = lines.clone();
            self.job = None;
        }
        self.reader.draw(canvas, area, view, focus);
    }

    fn act(&mut self, action: Action, view: View) -> Response {
        self.reader.act(action, view)
    }
}
