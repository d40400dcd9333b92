//! How far a long job has come, on standard error.

use std::io::{self, IsTerminal, Stderr, Write};
use std::time::{Duration, Instant};

/// A job that ends sooner shows nothing.
const QUIET: Duration = Duration::from_secs(1);

/// One line that rewrites itself, and is wiped when this is dropped.
pub(super) struct Progress<W: Write = Stderr> {
    terminal: Option<W>,
    doing: &'static str,
    started: Instant,
    percent_shown: Option<u64>,
}

impl Progress {
    pub fn start(doing: &'static str) -> Self {
        let terminal = Some(io::stderr()).filter(IsTerminal::is_terminal);
        Self { terminal, doing, started: Instant::now(), percent_shown: None }
    }
}

impl<W: Write> Progress<W> {
    pub fn reach(&mut self, done: u64, total: u64) {
        self.show(done, total, self.started.elapsed());
    }

    fn show(&mut self, done: u64, total: u64, elapsed: Duration) {
        let Some(terminal) = self.terminal.as_mut().filter(|_| elapsed > QUIET) else { return };
        let percent = done.saturating_mul(100).checked_div(total).unwrap_or(100);
        if self.percent_shown.replace(percent) != Some(percent) {
            _ = write!(terminal, "\r{} {percent:3}%", self.doing);
        }
    }
}

impl<W: Write> Drop for Progress<W> {
    fn drop(&mut self) {
        if let (Some(terminal), Some(_)) = (&mut self.terminal, self.percent_shown) {
            _ = write!(terminal, "\r{:1$}\r", "", self.doing.len() + " 100%".len());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shown(steps: &[(u64, Duration)]) -> String {
        let mut screen = Vec::new();
        let terminal = Some(&mut screen);
        let started = Instant::now();
        let mut progress = Progress { terminal, doing: "Go", started, percent_shown: None };
        steps.iter().for_each(|&(done, elapsed)| progress.show(done, 1000, elapsed));
        drop(progress);
        String::from_utf8(screen).unwrap()
    }

    #[test]
    fn only_a_slow_job_shows_each_percent_once_and_then_wipes_it() {
        assert_eq!(shown(&[(500, QUIET / 2)]), "");
        let late = QUIET * 2;
        assert_eq!(
            shown(&[(500, late), (501, late), (990, late)]),
            "\rGo  50%\rGo  99%\r       \r"
        );
    }
}
