//! The `hireling` binary, as scripts and people run it.

mod command_line;
mod home;
mod packs;
#[cfg(unix)]
mod pty;
#[cfg(unix)]
mod real_terminal;
mod saves;
#[cfg(unix)]
mod sharing;
mod tables;
mod trust;
