//! The full screen on a real pseudo-terminal.

use std::io::{Read, Write};
use std::num::NonZeroU16;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};

use crate::home::{BINARY, Home};

/// Only a hang takes this long.
const PATIENCE: Duration = Duration::from_secs(60);

pub struct Pty {
    pub master: Box<dyn MasterPty + Send>,
    pub child: Box<dyn Child + Send + Sync>,
    keyboard: Box<dyn Write + Send>,
    emulator: Arc<Mutex<vt100::Parser>>,
}

pub fn size(cols: u16, rows: u16) -> PtySize {
    PtySize { rows, cols, ..PtySize::default() }
}

fn positive(length: u16) -> NonZeroU16 {
    NonZeroU16::new(length).expect("a screen has a size")
}

pub fn command(home: &Home, arguments: &[&str]) -> CommandBuilder {
    let mut command = CommandBuilder::new(BINARY);
    command.args(arguments);
    command.env("HIRELING_HOME", home.path());
    command.env_remove("NO_COLOR");
    command
}

#[track_caller]
pub fn eventually(mut holds: impl FnMut() -> bool, failure: impl Fn() -> String) {
    let start = Instant::now();
    while !holds() {
        assert!(start.elapsed() < PATIENCE, "{}", failure());
        std::thread::sleep(Duration::from_millis(5));
    }
}

impl Pty {
    pub fn start(home: &Home, arguments: &[&str]) -> Self {
        Self::spawn(command(home, arguments))
    }

    pub fn spawn(command: CommandBuilder) -> Self {
        let pair = native_pty_system().openpty(size(100, 30)).expect("a pty");
        let child = pair.slave.spawn_command(command).expect("the binary starts");
        let emulator = Arc::new(Mutex::new(vt100::Parser::new(positive(30), positive(100), 0)));
        let mut output = pair.master.try_clone_reader().expect("a reader");
        let shared = emulator.clone();
        std::thread::spawn(move || {
            let mut bytes = [0; 4096];
            while let Ok(count @ 1..) = output.read(&mut bytes) {
                shared.lock().expect("the emulator").process(&bytes[..count]);
            }
        });
        Self {
            keyboard: pair.master.take_writer().expect("a writer"),
            master: pair.master,
            child,
            emulator,
        }
    }

    pub fn screen(&self) -> vt100::Screen {
        self.emulator.lock().expect("the emulator").screen().clone()
    }

    pub fn text(&self) -> String {
        self.screen()
            .rows(0, u16::MAX)
            .map(|row| row.trim_end().to_owned())
            .collect::<Vec<_>>()
            .join("\n")
    }

    /// Sends keys, and waits until the screen shows `expected`.
    #[track_caller]
    pub fn send(&mut self, keys: &str, expected: &str) {
        self.keyboard.write_all(keys.as_bytes()).expect("the keys are sent");
        eventually(
            || self.text().contains(expected),
            || format!("no `{expected}` in\n{}", self.text()),
        );
    }

    pub fn resize(&self, cols: u16, rows: u16) {
        self.emulator
            .lock()
            .expect("the emulator")
            .screen_mut()
            .set_size(positive(rows), positive(cols));
        self.master.resize(size(cols, rows)).expect("the pty resizes");
    }

    pub fn signal(&self, name: &str) {
        let pid = self.child.process_id().expect("a process");
        let sent = std::process::Command::new("sh")
            .args(["-c", &format!("kill -s {name} {pid}")])
            .status();
        assert!(sent.expect("a shell").success());
    }

    /// Whether the terminal is as a shell expects to find it.
    pub fn is_restored(&self) -> bool {
        let screen = self.screen();
        let modes = format!("{:?}", self.master.get_termios().expect("the modes").local_flags);
        let plain =
            !screen.alternate_screen() && !screen.bracketed_paste() && !screen.hide_cursor();
        plain
            && screen.mouse_protocol_mode() == vt100::MouseProtocolMode::None
            && modes.contains("ICANON")
    }
}

impl Drop for Pty {
    fn drop(&mut self) {
        if let Ok(None) = self.child.try_wait() {
            self.signal("KILL");
            _ = self.child.wait();
        }
    }
}
