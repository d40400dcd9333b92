//! Printing, in colour on a terminal only.

use std::io::{self, BufWriter, IsTerminal, Write};

use ratatui::backend::IntoCrossterm;
use serde::Serialize;

use super::SETTINGS;
use crate::narration::markup::{Line, Role};
use crate::tui::Theme;

/// Why a subcommand stopped.
pub(super) enum Failure {
    /// What to say on standard error before exiting with 1.
    Refused(Vec<Line>),
    /// Whoever was reading has gone, which is no fault.
    PipeClosed,
}

impl Failure {
    pub fn saying(message: impl ToString) -> Self {
        Self::Refused(vec![Line::of(Role::Bad, message.to_string())])
    }
}

impl<E: std::error::Error> From<E> for Failure {
    fn from(error: E) -> Self {
        Self::saying(error)
    }
}

pub(super) struct Output {
    sink: Box<dyn Write>,
    theme: Option<Theme>,
}

impl Output {
    pub fn standard() -> Self {
        let theme = io::stdout().is_terminal().then(|| SETTINGS.theme.in_this_environment());
        Self { sink: Box::new(BufWriter::new(io::stdout())), theme }
    }

    pub fn errors() -> Self {
        Self {
            sink: Box::new(io::stderr()),
            theme: io::stderr().is_terminal().then(|| SETTINGS.theme.in_this_environment()),
        }
    }

    pub fn lines(&mut self, lines: &[Line]) -> Result<(), Failure> {
        lines
            .iter()
            .try_for_each(|line| self.part(line).and_then(|()| checked(writeln!(self.sink))))
    }

    /// Without ending the line.
    pub fn part(&mut self, line: &Line) -> Result<(), Failure> {
        let Some(theme) = self.theme else { return checked(write!(self.sink, "{line}")) };
        line.spans().iter().try_for_each(|span| {
            let style: crossterm::style::ContentStyle = theme.style(span.role).into_crossterm();
            checked(write!(
                self.sink,
                "{}",
                style.apply(theme.glyphs(span.text()).replace('\u{a0}', " "))
            ))
        })
    }

    /// A document that holds no control character but its line ends.
    pub fn text(&mut self, text: &str) -> Result<(), Failure> {
        checked(self.sink.write_all(text.as_bytes()))
    }

    /// One value on one line.
    pub fn json(&mut self, value: &impl Serialize) -> Result<(), Failure> {
        let mut text = serde_json::to_string(value)?;
        // JSON escapes the first 32 control characters only, and terminals obey the rest too.
        if text.contains(char::is_control) {
            let escaped = |c: char| {
                if c.is_control() { format!("\\u{:04x}", u32::from(c)) } else { c.to_string() }
            };
            text = text.chars().map(escaped).collect();
        }
        checked(writeln!(self.sink, "{text}"))
    }

    pub fn flush(&mut self) -> Result<(), Failure> {
        checked(self.sink.flush())
    }
}

fn checked(written: io::Result<()>) -> Result<(), Failure> {
    written.map_err(|error| match error.kind() {
        io::ErrorKind::BrokenPipe => Failure::PipeClosed,
        _ => Failure::saying(format!("cannot write the output: {error}")),
    })
}
