//! The full screen.

mod app;
mod component;
mod input;
mod inspector;
mod keymap;
#[cfg(test)]
mod manual;
mod overlays;
mod panes;
mod prompt;
mod start;
mod table;
mod terminal;
#[cfg(test)]
mod tests;
mod theme;
mod widgets;

use std::io::{self, IsTerminal};

pub(crate) use app::App;
pub(crate) use inspector::inspect;
pub(crate) use theme::Theme;

use app::Flow;
use input::Message;
use terminal::Terminal;

pub(crate) fn require_terminal() -> io::Result<()> {
    if io::stdin().is_terminal() && io::stdout().is_terminal() {
        return Ok(());
    }
    Err(io::Error::other(
        "the full screen needs a terminal; `hireling run` takes commands from a file or a pipe",
    ))
}

/// Draws, then sleeps until something happens.
pub(crate) fn run(app: &mut App) -> io::Result<()> {
    let messages = input::listen()?;
    let mut terminal = Terminal::enter()?;
    loop {
        terminal.draw(|frame| app.draw(frame))?;
        let Ok(first) = messages.recv() else { return Ok(()) };
        // Keys that are already waiting share one frame.
        for message in [first].into_iter().chain(messages.try_iter()) {
            let flow = match message {
                Message::Event(event) => app.handle(event),
                Message::Flow(flow) => flow,
            };
            match flow {
                Flow::Continue => {}
                Flow::Repaint => terminal.repaint()?,
                Flow::Suspend => terminal.suspend()?,
                Flow::Quit => return Ok(()),
            }
        }
    }
}
