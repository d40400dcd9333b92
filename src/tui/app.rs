//! Which screen is showing, and the way from one to the other.

use std::path::Path;

use crossterm::event::Event;
use ratatui::layout::Rect;

use super::Settings;
use super::screen::{Flow, Screen};
use super::start::{Chosen, StartScreen};
use super::table::{Leave, TableScreen};
use super::widgets::Canvas;
use crate::store::Session;
use crate::store::home::Home;

pub(crate) struct App {
    home: Home,
    settings: Settings,
    start: StartScreen,
    table: Option<TableScreen>,
}

impl App {
    pub fn new(home: Home, settings: Settings, session: Option<Session>) -> Self {
        let mut app = Self {
            start: StartScreen::new(&home, settings.keymap.clone()),
            home,
            settings,
            table: None,
        };
        app.settings.complaint.iter().for_each(|complaint| app.start.complain(complaint));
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

    /// Returns what is left to say about the save.
    pub fn close(&mut self) -> Vec<String> {
        self.table.take().map(|table| table.close(&self.home)).unwrap_or_default()
    }

    fn sit_down(&mut self, mut session: Session) {
        session.use_packs(&self.home);
        self.home.remember(session.path());
        self.table = Some(TableScreen::new(session, self.settings.clone()));
    }
}

impl Screen for App {
    fn draw(&mut self, canvas: &mut Canvas, area: Rect) {
        match &mut self.table {
            Some(table) => table.draw(canvas, area),
            None => self.start.draw(canvas, area),
        }
    }

    fn borrow_terminal(&mut self) {
        self.table.iter_mut().for_each(TableScreen::edit_outside);
    }

    fn settings(&self) -> &Settings {
        &self.settings
    }

    fn handle(&mut self, event: Event) -> Flow {
        match &mut self.table {
            Some(table) => match table.handle(event) {
                None => {}
                Some(Leave::Flow(flow)) => return flow,
                Some(Leave::ToStart) => {
                    let notices = self.close();
                    self.start = StartScreen::new(&self.home, self.settings.keymap.clone());
                    if !notices.is_empty() {
                        self.start.complain(notices.join(". "));
                    }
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
