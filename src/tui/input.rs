//! Everything that can wake the event loop. Each source blocks in a thread of its own, so idling costs nothing.

use std::sync::mpsc::{Receiver, Sender, channel};
use std::{io, thread};

use crossterm::event::{self, Event, KeyCode, KeyEventKind, KeyModifiers, MouseEventKind};

use super::burst::Burst;
use super::screen::Flow;

pub(super) enum Message {
    Event(Event),
    Flow(Flow),
    /// Dropping it says that all before it were handled.
    Handled(#[expect(dead_code, reason = "it speaks by being dropped")] Sender<()>),
}

pub(super) fn listen() -> io::Result<Receiver<Message>> {
    let (sender, receiver) = channel();
    #[cfg(unix)]
    unix::listen(&sender)?;
    thread::spawn(move || read_terminal(&sender));
    Ok(receiver)
}

fn read_terminal(sender: &Sender<Message>) {
    let mut burst = Burst::default();
    loop {
        let is_waiting = burst.is_empty() || event::poll(burst.patience()).unwrap_or(true);
        let ready = match is_waiting.then(event::read) {
            None => burst.finish(),
            Some(Ok(event)) if matters(&event) => burst.add(event),
            Some(Ok(_)) => continue,
            Some(Err(_)) => break,
        };
        let may_lend = ready.last().and_then(Event::as_key_event).is_some_and(|key| {
            !(key.modifiers - KeyModifiers::SHIFT).is_empty() || matches!(key.code, KeyCode::F(_))
        });
        if ready.into_iter().any(|event| sender.send(Message::Event(event)).is_err()) {
            return;
        }
        // Such a key may start another program, and the keys after it are then that program's.
        if may_lend {
            let (handled, wait) = channel();
            _ = sender.send(Message::Handled(handled));
            _ = wait.recv();
        }
    }
    burst.finish().into_iter().for_each(|event| _ = sender.send(Message::Event(event)));
    _ = sender.send(Message::Flow(Flow::Quit));
}

fn matters(event: &Event) -> bool {
    match event {
        Event::Key(key) => key.kind != KeyEventKind::Release,
        Event::Mouse(mouse) => !matches!(
            mouse.kind,
            MouseEventKind::Moved | MouseEventKind::Drag(_) | MouseEventKind::Up(_)
        ),
        _ => true,
    }
}

#[cfg(unix)]
mod unix {
    use rustix::event::{PollFd, PollFlags, poll};
    use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP};
    use signal_hook::iterator::Signals;

    use super::{Flow, Message, Sender, io, thread};

    pub fn listen(sender: &Sender<Message>) -> io::Result<()> {
        let mut signals = Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGCONT])?;
        let on_signal = sender.clone();
        let on_hangup = sender.clone();
        thread::spawn(move || {
            for signal in &mut signals {
                _ = on_signal.send(Message::Flow(match signal {
                    SIGTSTP => Flow::Suspend,
                    SIGCONT => Flow::Repaint,
                    _ => Flow::Quit,
                }));
            }
        });
        // A terminal can vanish without a SIGHUP, and crossterm then spins rather than say so.
        thread::spawn(move || {
            let stdin = io::stdin();
            let mut watched = [PollFd::new(&stdin, PollFlags::HUP)];
            while poll(&mut watched, None) == Err(rustix::io::Errno::INTR) {}
            if watched[0].revents().intersects(PollFlags::HUP | PollFlags::ERR) {
                _ = on_hangup.send(Message::Flow(Flow::Quit));
            }
        });
        Ok(())
    }
}
