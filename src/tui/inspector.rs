//! The Journal tab by itself, on a campaign that is only read.

use std::io;

use crossterm::event::Event;

use super::Theme;
use super::app::Flow;
use super::component::{Component, View, resolve};
use super::input::{self, Message};
use super::keymap::{self, Action, Place};
use super::panes::JournalPane;
use super::terminal::Terminal;
use super::widgets::{Canvas, split_bottom};
use crate::campaign::{Campaign, EntryNumber};

pub(crate) fn inspect(mut campaign: Campaign, at: EntryNumber) -> io::Result<()> {
    campaign.keep_checkpoints();
    let (view, theme, mut pane) =
        (View::of(&campaign), Theme::from_environment(), JournalPane::at(at));
    let messages = input::listen()?;
    let mut terminal = Terminal::enter()?;
    loop {
        let places = [pane.places(), &[Place::Lists, Place::Everywhere]].concat();
        terminal.draw(|frame| {
            let (body, hints) = split_bottom(frame.area(), 1);
            let mut canvas = Canvas::new(frame.buffer_mut(), theme);
            pane.draw(&mut canvas, body, view, true);
            canvas.line(hints, &keymap::hints(&places, view.system(), hints.width.into()));
            if let Some(cursor) = canvas.cursor {
                frame.set_cursor_position(cursor);
            }
        })?;
        match messages.recv() {
            Err(_) | Ok(Message::Flow(Flow::Quit)) => return Ok(()),
            Ok(Message::Flow(Flow::Suspend)) => terminal.suspend()?,
            Ok(Message::Flow(Flow::Repaint)) => terminal.repaint()?,
            Ok(Message::Event(Event::Key(key))) => {
                match resolve(key, &places, view.system(), pane.field().is_some()) {
                    Some(Action::Quit) => return Ok(()),
                    Some(Action::Repaint) => terminal.repaint()?,
                    Some(action) => _ = pane.act(action, view),
                    None => pane.field().into_iter().for_each(|field| field.edit(key)),
                }
            }
            Ok(_) => {}
        }
    }
}
