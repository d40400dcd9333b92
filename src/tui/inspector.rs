//! The Journal tab by itself, on a campaign that is only read.

use crossterm::event::{Event, MouseButton, MouseEventKind};
use ratatui::layout::{Position, Rect};

use super::Settings;
use super::component::{Component, View};
use super::keymap::{Action, KeyContext};
use super::panes::JournalPane;
use super::screen::{Flow, Screen};
use super::widgets::{Canvas, Move, split_bottom, split_top, wrap_all};
use crate::campaign::{Campaign, EntryNumber};
use crate::narration::markup::{Line, Role};
use crate::narration::{counted, joined};
use crate::tui::widgets::Focus;

pub(crate) struct Inspector {
    campaign: Campaign,
    pane: JournalPane,
    /// What was edited by hand.
    edits: Vec<String>,
    settings: Settings,
}

impl Inspector {
    pub fn new(
        campaign: Campaign,
        at: EntryNumber,
        edits: Vec<String>,
        settings: Settings,
    ) -> Self {
        campaign.keep_checkpoints();
        Self { campaign, pane: JournalPane::at(at), edits, settings }
    }

    fn key_contexts(&self) -> Vec<KeyContext> {
        [self.pane.key_contexts(), &[KeyContext::Reading, KeyContext::Lists]].concat()
    }
}

impl Screen for Inspector {
    fn draw(&mut self, canvas: &mut Canvas, area: Rect) {
        let view = View::of(&self.campaign, &self.settings);
        let (header, area) = split_top(area, 1);
        let paths = joined(self.edits.iter().filter_map(|edit| edit.split(':').next()), ", ");
        let edited = (!paths.is_empty()).then(|| {
            let count = counted(self.edits.len() as u64, "figure");
            Line::of(
                Role::Bad,
                format!("{count} edited by hand (hireling audit lists them): {paths}"),
            )
        });
        let warnings = wrap_all(edited.as_slice(), area.width);
        let (above, area) = split_top(area, warnings.len().min(2));
        canvas.lines(above, &warnings);
        let (body, hints) = split_bottom(area, 1);
        let title = Line::of(Role::Name, format!(" {}", self.campaign.setup().name));
        canvas.line(header, &title.muted(format!(" · {} · read only", view.game.title())));
        self.pane.draw(canvas, body, view, Focus::Held);
        canvas.line(
            hints,
            &self.settings.keymap.hints(&self.key_contexts(), view.game, hints.width.into()),
        );
    }

    fn settings(&self) -> &Settings {
        &self.settings
    }

    fn handle(&mut self, event: Event) -> Flow {
        let view = View::of(&self.campaign, &self.settings);
        let contexts = self.key_contexts();
        let pane = &mut self.pane;
        match event {
            Event::Key(key) => {
                match view.settings.keymap.action(key, &contexts, view.game, pane.field().is_some())
                {
                    Some(Action::Quit) => return Flow::Quit,
                    Some(action) => _ = pane.act(action, view),
                    None => pane.field().into_iter().for_each(|field| field.edit(key)),
                }
            }
            Event::Paste(text) => {
                pane.field().into_iter().for_each(|field| field.insert(text.trim()))
            }
            Event::Mouse(mouse) => match mouse.kind {
                MouseEventKind::ScrollUp => _ = pane.scroll(Move::Up, view),
                MouseEventKind::ScrollDown => _ = pane.scroll(Move::Down, view),
                MouseEventKind::Down(MouseButton::Left) => {
                    _ = pane.click(Position::new(mouse.column, mouse.row), view)
                }
                _ => {}
            },
            _ => {}
        }
        Flow::Continue
    }
}
