//! The `hireling` binary, as scripts and people run it.

mod command_line;
mod format_1;
mod format_1_played;
mod format_2;
mod home;
#[cfg(target_os = "linux")]
mod kills;
mod limits;
mod manual;
mod maps;
mod monster;
mod odds;
mod packs;
#[cfg(unix)]
mod picture;
#[cfg(unix)]
mod pty;
#[cfg(unix)]
mod real_terminal;
mod recorded;
mod saves;
#[cfg(unix)]
mod sharing;
mod synced_folder;
mod tables;
mod trust;
mod vault;
