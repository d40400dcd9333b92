//! The one owner of the terminal's modes.

use std::io::{self, BufWriter, Stdout};
use std::mem::ManuallyDrop;
use std::sync::atomic::{AtomicBool, Ordering};

use crossterm::event::{
    DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture,
};
use crossterm::terminal::{self, EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{cursor, execute};
use ratatui::Frame;
use ratatui::backend::CrosstermBackend;

static TAKEN: AtomicBool = AtomicBool::new(false);

pub(super) struct Terminal {
    /// Dropping ratatui's terminal prints if it fails, and printing to a terminal that has gone is a panic.
    screen: ManuallyDrop<ratatui::Terminal<CrosstermBackend<BufWriter<Stdout>>>>,
}

impl Terminal {
    pub fn enter() -> io::Result<Self> {
        let report = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            restore();
            report(panic);
        }));
        let backend = CrosstermBackend::new(BufWriter::with_capacity(1 << 16, io::stdout()));
        let terminal = Self { screen: ManuallyDrop::new(ratatui::Terminal::new(backend)?) };
        take()?;
        Ok(terminal)
    }

    pub fn draw(&mut self, draw: impl FnOnce(&mut Frame)) -> io::Result<()> {
        self.screen.draw(draw).map(drop)
    }

    /// Takes the terminal again and forgets what is on it, for after another program has had it.
    pub fn repaint(&mut self) -> io::Result<()> {
        restore();
        take()?;
        let area = self.screen.size()?.into();
        self.screen.resize(area)
    }

    pub fn lend(&mut self, run: impl FnOnce()) -> io::Result<()> {
        restore();
        run();
        self.repaint()
    }

    pub fn suspend(&mut self) -> io::Result<()> {
        restore();
        #[cfg(unix)]
        signal_hook::low_level::emulate_default_handler(signal_hook::consts::SIGTSTP)?;
        self.repaint()
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        restore();
    }
}

fn take() -> io::Result<()> {
    TAKEN.store(true, Ordering::SeqCst);
    terminal::enable_raw_mode()?;
    // The old Windows console has no bracketed paste; a paste then arrives as keys.
    _ = execute!(io::stdout(), EnableBracketedPaste);
    execute!(io::stdout(), EnterAlternateScreen, EnableMouseCapture)
}

/// Runs once for each taking, and never prints.
fn restore() {
    if TAKEN.swap(false, Ordering::SeqCst) {
        _ = execute!(io::stdout(), DisableBracketedPaste);
        _ = execute!(io::stdout(), DisableMouseCapture, LeaveAlternateScreen, cursor::Show);
        _ = terminal::disable_raw_mode();
    }
}

#[cfg(all(test, unix))]
mod tests {
    use std::io::Read;

    use portable_pty::{CommandBuilder, PtySize, native_pty_system};

    use super::*;

    const IN_CHILD: &str = "HIRELING_TEST_PANIC";

    /// No input makes the program panic, so this test runs itself again on a pty and panics there.
    #[test]
    fn a_panic_restores_the_terminal_before_it_is_reported() {
        if std::env::var_os(IN_CHILD).is_some() {
            let _terminal = Terminal::enter().unwrap();
            panic!("on purpose");
        }
        let pty = native_pty_system().openpty(PtySize::default()).unwrap();
        let cooked = pty.master.get_termios();
        let mut command = CommandBuilder::new(std::env::current_exe().unwrap());
        command.args(["a_panic_restores_the_terminal", "--nocapture"]);
        command.env(IN_CHILD, "1");
        command.env("RUST_BACKTRACE", "0");
        let mut child = pty.slave.spawn_command(command).unwrap();
        drop(pty.slave);
        let mut output = Vec::new();
        _ = pty.master.try_clone_reader().unwrap().read_to_end(&mut output);
        assert!(!child.wait().unwrap().success());
        let mut terminal = vt100::Parser::default();
        terminal.process(&output);
        assert!(String::from_utf8_lossy(&output).contains("\x1b[?1049h"));
        assert!(!terminal.screen().alternate_screen() && !terminal.screen().bracketed_paste());
        assert!(terminal.screen().contents().contains("on purpose"));
        assert_eq!(pty.master.get_termios(), cooked);
    }
}
