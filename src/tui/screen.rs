//! The event loop, which the game, the inspector and the players' screen share.

use std::borrow::Cow;
use std::io;
use std::sync::mpsc::RecvTimeoutError;
use std::time::Duration;

use crossterm::event::{Event, KeyCode, KeyModifiers};
use ratatui::Frame;
use ratatui::layout::Rect;

use super::input::{self, Message};
use super::keymap::{Action, KeyContext};
use super::terminal::Terminal;
use super::widgets::Canvas;
use super::{Settings, Theme};
use crate::rules::System;

const BETWEEN_FRAMES: Duration = Duration::from_millis(25);

/// What the event loop should do next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Flow {
    Continue,
    Repaint,
    Suspend,
    /// Gives the terminal to another program for a while.
    Lend,
    Quit,
}

pub(crate) trait Screen {
    fn draw(&mut self, canvas: &mut Canvas, area: Rect);

    fn handle(&mut self, event: Event) -> Flow;

    fn settings(&self) -> &Settings;

    /// Runs the program that [`Flow::Lend`] was for.
    fn borrow_terminal(&mut self) {}

    /// Takes in whatever has come from elsewhere. Returns how soon to look again, if more may come.
    fn poll(&mut self) -> Option<Duration> {
        None
    }
}

/// Draws, then sleeps until something happens.
pub(crate) fn run(screen: &mut dyn Screen) -> io::Result<()> {
    let messages = input::listen()?;
    let theme = screen.settings().theme.in_this_environment();
    let mut terminal = Terminal::enter()?;
    loop {
        let mut patience = screen.poll();
        terminal.draw(|frame| patience = paint(screen, frame, theme).or(patience))?;
        let first = match messages.recv_timeout(patience.unwrap_or(Duration::MAX)) {
            Ok(first) => first,
            Err(RecvTimeoutError::Timeout) => continue,
            Err(RecvTimeoutError::Disconnected) => return Ok(()),
        };
        // Keys that are already waiting share one frame.
        for message in [first].into_iter().chain(messages.try_iter()) {
            let flow = match message {
                Message::Event(event) => deliver(screen, event),
                Message::Flow(flow) => flow,
                Message::Handled(_) => Flow::Continue,
            };
            match flow {
                Flow::Continue => {}
                Flow::Repaint => terminal.repaint()?,
                Flow::Suspend => terminal.suspend()?,
                Flow::Lend => terminal.lend(|| screen.borrow_terminal())?,
                Flow::Quit => return Ok(()),
            }
        }
    }
}

/// Returns how soon to paint again, if something is still being worked out.
pub(super) fn paint(screen: &mut dyn Screen, frame: &mut Frame, theme: Theme) -> Option<Duration> {
    let area = frame.area();
    let mut canvas = Canvas::new(frame.buffer_mut(), theme);
    screen.draw(&mut canvas, area);
    let Canvas { cursor, is_unfinished, .. } = canvas;
    for cell in &mut frame.buffer_mut().content {
        if let Cow::Owned(plain) = theme.glyphs(cell.symbol()) {
            cell.set_symbol(&plain[..1]);
        }
    }
    if let Some(cursor) = cursor {
        frame.set_cursor_position(cursor);
    }
    is_unfinished.then_some(BETWEEN_FRAMES)
}

pub(super) fn deliver(screen: &mut dyn Screen, mut event: Event) -> Flow {
    if let Event::Key(key) = &mut event {
        // Windows reports AltGr as Ctrl+Alt, and it types much of the dice notation.
        if matches!(key.code, KeyCode::Char(_))
            && key.modifiers.contains(KeyModifiers::CONTROL | KeyModifiers::ALT)
        {
            key.modifiers = KeyModifiers::NONE;
        }
        // A line feed, as from a script that feeds the terminal.
        if (key.code, key.modifiers) == (KeyCode::Char('j'), KeyModifiers::CONTROL) {
            *key = KeyCode::Enter.into();
        }
        // A letter that the settings gave to one of these must still be free to type.
        match screen.settings().keymap.action(
            *key,
            &[KeyContext::Everywhere],
            System::default().game(),
            true,
        ) {
            Some(Action::Quit) => return Flow::Quit,
            Some(Action::Repaint) => return Flow::Repaint,
            _ => {}
        }
    }
    screen.handle(event)
}
