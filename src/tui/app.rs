//! Which screen is showing, and the way from one to the other.

use std::path::Path;

use crossterm::event::{Event, KeyCode, KeyModifiers};
use ratatui::Frame;

use super::Theme;
use super::keymap::{self, Action, Place};
use super::start::{Chosen, StartScreen};
use super::table::{Leave, TableScreen};
use super::widgets::Canvas;
use crate::rules::System;
use crate::store::home::Home;
use crate::store::{Session, StoreError};

/// What the event loop should do next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Flow {
    Continue,
    Repaint,
    Suspend,
    Quit,
}

pub(crate) struct App {
    home: Home,
    pub(super) theme: Theme,
    start: StartScreen,
    table: Option<TableScreen>,
}

impl App {
    pub fn new(home: Home, session: Option<Session>) -> Self {
        let mut app = Self {
            start: StartScreen::new(&home),
            home,
            theme: Theme::from_environment(),
            table: None,
        };
        session.into_iter().for_each(|session| app.sit_down(session));
        app
    }

    /// A save that will not open leaves the start screen showing, with the reason.
    pub fn open(&mut self, save: &Path) {
        match Session::open(save) {
            Ok(session) => self.sit_down(session),
            Err(error) => self.start.complain(error),
        }
    }

    pub fn close(&mut self) -> Result<(), StoreError> {
        self.table.take().map_or(Ok(()), TableScreen::close)
    }

    fn sit_down(&mut self, mut session: Session) {
        session.use_packs(&self.home);
        self.home.remember(session.path());
        self.table = Some(TableScreen::new(session));
    }

    pub(super) fn draw(&mut self, frame: &mut Frame) {
        let area = frame.area();
        let mut canvas = Canvas::new(frame.buffer_mut(), self.theme);
        match &mut self.table {
            Some(table) => table.draw(&mut canvas, area),
            None => self.start.draw(&mut canvas, area),
        }
        if let Some(cursor) = canvas.cursor {
            frame.set_cursor_position(cursor);
        }
    }

    pub(super) fn handle(&mut self, mut event: Event) -> Flow {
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
            match keymap::action(&[Place::Everywhere], System::default(), (*key).into()) {
                Some(Action::Quit) => return Flow::Quit,
                Some(Action::Repaint) => return Flow::Repaint,
                _ => {}
            }
        }
        match &mut self.table {
            Some(table) => match table.handle(event) {
                None => {}
                Some(Leave::Flow(flow)) => return flow,
                Some(Leave::ToStart) => {
                    let closed = self.close();
                    self.start = StartScreen::new(&self.home);
                    closed.unwrap_or_else(|error| self.start.complain(error));
                }
            },
            None => match self.start.handle(event, &self.home) {
                None => {}
                Some(Chosen::Save(save)) => self.open(&save),
                Some(Chosen::Quit) => return Flow::Quit,
            },
        }
        Flow::Continue
    }
}
