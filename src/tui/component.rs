//! What every pane and overlay is, and how a key reaches one.

use crossterm::event::KeyEvent;
use ratatui::layout::{Position, Rect};

use super::Settings;
use super::keymap::{Action, KeyContext};
use super::widgets::{Canvas, Field, Move};
use crate::campaign::{Campaign, Inbox, State};
use crate::rules::Game;
use crate::tui::widgets::Focus;

/// What components may look at. They change a campaign only by answering with a line to play.
#[derive(Clone, Copy)]
pub(super) struct View<'a> {
    pub campaign: &'a Campaign,
    pub state: &'a State,
    pub game: &'static dyn Game,
    pub settings: &'a Settings,
}

impl<'a> View<'a> {
    pub fn of(campaign: &'a Campaign, settings: &'a Settings) -> Self {
        Self { campaign, state: campaign.state(), game: campaign.game(), settings }
    }
}

pub(super) enum Response {
    /// The action is for whatever holds this component.
    Ignored,
    Handled,
    /// An overlay that answers with lines or a draft is closed.
    Run(Vec<String>),
    RunAndStay(String),
    /// The overlay is closed only if the line is played, so that a refusal loses no text.
    RunAndClose(String),
    /// For the user's own editor to change.
    EditOutside(String),
    /// Whatever dice are still needed are rolled, and none is asked for.
    RunUnasked(String),
    Import(Inbox),
    Draft(String),
    Open(Box<dyn Component>),
    /// It needs more of the journal than opening the save read.
    WholeJournal,
}

impl Response {
    pub fn run(line: impl Into<String>) -> Self {
        Self::Run(vec![line.into()])
    }
}

/// Text of several lines that is being written.
pub(super) trait Manuscript {
    fn press(&mut self, key: KeyEvent);
    fn insert(&mut self, text: &str);
    fn replace(&mut self, text: &str);
    /// The line that would keep the text, if that has changed.
    fn unsaved(&self) -> Option<String>;
}

pub(super) trait Component {
    /// Whose keys apply, innermost first.
    fn key_contexts(&self) -> &'static [KeyContext];

    fn draw(&mut self, canvas: &mut Canvas, area: Rect, view: View, focus: Focus);

    /// Whether the action needs more of the journal than its tail.
    fn looks_far_back(&self, _: Action, _: View) -> bool {
        false
    }

    fn act(&mut self, action: Action, view: View) -> Response;

    fn click(&mut self, _position: Position, _view: View) -> Response {
        Response::Handled
    }

    fn scroll(&mut self, step: Move, view: View) -> Response {
        self.act(Action::Move(step), view)
    }

    /// The text being typed into, if any.
    fn field(&mut self) -> Option<&mut Field> {
        None
    }

    /// The same, where it has several lines.
    fn manuscript(&mut self) -> Option<&mut dyn Manuscript> {
        None
    }

    /// Called after that text may have changed.
    fn edited(&mut self, _view: View) {}

    /// Called after any command is played.
    fn played(&mut self, _view: View) {}

    /// What each `{}` stands for in a key's command.
    fn subjects(&self, _view: View) -> Vec<String> {
        Vec::new()
    }

    /// Shows what another pane had selected, or a command named.
    fn turn_to(&mut self, _subjects: &[String], _view: View) {}

    /// Whether it has a place on the screen just now.
    fn applies(&self, _view: View) -> bool {
        true
    }

    /// The rows that it would like, borders included, where panes share a column.
    fn height(&self, _view: View, _width: u16, _focus: Focus) -> usize {
        usize::MAX
    }

    /// Those of them that it needs before any neighbour gets a row to spare. One is enough for its title.
    fn least_height(&self, view: View, width: u16, focus: Focus) -> usize {
        self.height(view, width, focus)
    }
}

/// A name as a command must spell it.
pub(super) fn quoted(name: &str) -> String {
    if name.contains([' ', ',']) { format!("\"{name}\"") } else { name.to_owned() }
}
