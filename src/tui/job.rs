//! Work done off the drawing thread, and dropped when nobody wants its result any more.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::thread;
use std::time::Duration;

use super::widgets::Canvas;

/// Quick work shows in the frame that began it, and so does not flicker.
const GRACE: Duration = Duration::from_millis(2);
/// As much as the main thread has, since the dice parser recurses.
const STACK: usize = 8 << 20;

type Work<T> = Box<dyn FnOnce(&AtomicBool) -> T + Send>;

/// It begins when it is first drawn, so keys that share a frame start one thread between them.
pub(super) struct Job<T> {
    stage: Stage<T>,
    cancelled: Arc<AtomicBool>,
}

enum Stage<T> {
    Waiting(Work<T>),
    Running(Receiver<T>),
    /// With nothing, if no thread could be had.
    Over(Option<T>),
}

impl<T: Send + 'static> Job<T> {
    /// `work` is to return soon after its flag is raised.
    pub fn new(work: impl FnOnce(&AtomicBool) -> T + Send + 'static) -> Self {
        Self { stage: Stage::Waiting(Box::new(work)), cancelled: Arc::default() }
    }

    /// Until there is one, it has the screen drawn again soon.
    pub fn result(&mut self, canvas: &mut Canvas) -> Option<&T> {
        self.stage = match std::mem::replace(&mut self.stage, Stage::Over(None)) {
            Stage::Waiting(work) => {
                let (sender, receiver) = channel();
                let cancelled = self.cancelled.clone();
                _ = thread::Builder::new()
                    .stack_size(STACK)
                    .spawn(move || _ = sender.send(work(&cancelled)));
                Stage::after(receiver, GRACE)
            }
            Stage::Running(receiver) => Stage::after(receiver, Duration::ZERO),
            over @ Stage::Over(_) => over,
        };
        let Stage::Over(result) = &self.stage else {
            canvas.is_unfinished = true;
            return None;
        };
        result.as_ref()
    }
}

impl<T> Stage<T> {
    fn after(receiver: Receiver<T>, patience: Duration) -> Self {
        match receiver.recv_timeout(patience) {
            Err(RecvTimeoutError::Timeout) => Self::Running(receiver),
            result => Self::Over(result.ok()),
        }
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.cancelled.store(true, Ordering::Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use ratatui::buffer::Buffer;

    use super::*;

    #[test]
    fn endless_work_holds_up_no_frame_and_stops_when_dropped() {
        let (ended, has_ended) = channel();
        let mut job = Job::new(move |cancelled| {
            while !cancelled.load(Ordering::Relaxed) {
                thread::yield_now();
            }
            ended.send(()).unwrap();
        });
        let mut buffer = Buffer::default();
        let mut canvas = Canvas::new(&mut buffer, Default::default());
        assert!(job.result(&mut canvas).is_none() && canvas.is_unfinished);
        drop(job);
        assert_eq!(has_ended.recv(), Ok(()));
    }
}
