//! The full screen.

mod app;
mod burst;
mod component;
mod input;
mod inspector;
mod job;
mod keymap;
#[cfg(test)]
mod manual;
mod overlays;
mod panes;
mod prompt;
mod screen;
mod settings;
mod start;
mod table;
mod terminal;
#[cfg(test)]
mod tests;
mod theme;
mod watch;
mod widgets;

use std::io::{self, IsTerminal};

pub(crate) use app::App;
pub(crate) use inspector::Inspector;
pub(crate) use screen::run;
pub(crate) use settings::Settings;
pub(crate) use theme::Theme;
pub(crate) use watch::Watch;

pub(crate) fn require_terminal() -> io::Result<()> {
    if io::stdin().is_terminal() && io::stdout().is_terminal() {
        return Ok(());
    }
    Err(io::Error::other(
        "the full screen needs a terminal; `hireling run` takes commands from a file or a pipe",
    ))
}
