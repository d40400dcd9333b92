//! From a typed line to its result.

use std::fmt;
use std::sync::atomic::AtomicBool;
use std::time::SystemTime;

use jiff::Timestamp;
use serde::Serialize;

use super::diagnostic::Diagnostic;
use super::inquiry::Inquiry;
use super::markup::{Line, Role, plain_text};
use super::parse::{Request, ScreenRequest, face_span, parse};
use super::wording;
use crate::campaign::{Asks, Campaign, Command, Entry, Pending, Refusal};
use crate::random::DrawError;

/// What a line did.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Outcome {
    /// The journal entry that it made. A question such as `help` makes none.
    pub entry: Option<u64>,
    /// What happened, in words.
    pub text: String,
    /// For an attack, a save, a check or a morale roll, whether it succeeded.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub success: Option<bool>,
}

/// A line that was not understood, or was refused. It changed nothing.
#[derive(Clone, Debug)]
pub struct CommandError {
    pub(crate) diagnostic: Diagnostic,
    pub(crate) refusal: Option<Box<Refusal>>,
}

impl CommandError {
    /// The bytes of the line that are at fault, where one place is.
    pub fn span(&self) -> Option<std::ops::Range<usize>> {
        self.diagnostic.span.clone()
    }

    /// At the face, if one that the die lacks is the cause.
    fn pointing_into(mut self, line: &str) -> Self {
        if let Some(DrawError::NoSuchFace { index, .. }) =
            self.refusal.as_ref().and_then(|refusal| refusal.draw_error())
        {
            self.diagnostic.span = face_span(line, *index);
            self.diagnostic.message += "; give each die's own face, in order";
        }
        self
    }

    /// As the fault of some other line than the one typed.
    pub(super) fn within(self, context: &str) -> Self {
        Self { diagnostic: Diagnostic::new(format!("{context}{self}")), ..self }
    }
}

impl fmt::Display for CommandError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.diagnostic.message)
    }
}

impl std::error::Error for CommandError {}

impl From<Diagnostic> for CommandError {
    fn from(diagnostic: Diagnostic) -> Self {
        Self { diagnostic, refusal: None }
    }
}

/// Whether there is anyone to ask for a real die, or to cancel a long job.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Hands {
    AtTheTable,
    Away,
}

/// A line understood, and not yet acted on.
pub(crate) enum Step {
    /// One entry, or the several of a `fix`.
    Play(Vec<Pending>),
    Reply(Reply),
}

/// What a front end has to show or do.
#[derive(Clone, Debug)]
pub(crate) enum Reply {
    /// It made this many entries, which are the newest of the journal.
    Played(usize),
    Answer {
        title: String,
        lines: Vec<Line>,
    },
    /// Only a front end with someone at the table gets it unanswered.
    Inquiry(Inquiry),
    /// A line for the user to mend and play.
    Draft(String),
    Screen(ScreenRequest),
    /// The line can be played once this file's tables are in the campaign's inbox.
    NeedsFile(String),
}

impl Reply {
    pub fn lines(&self, campaign: &Campaign) -> Vec<Line> {
        match self {
            Self::Played(count) => {
                let entries = campaign.journal().loaded();
                entries[entries.len().saturating_sub(*count)..]
                    .iter()
                    .flat_map(wording::entry)
                    .collect()
            }
            Self::Answer { lines, .. } => lines.clone(),
            Self::Inquiry(inquiry) => vec![Line::of(Role::Muted, inquiry.title())],
            Self::Draft(line) => vec![Line::of(Role::Key, line)],
            Self::NeedsFile(_) => vec![Line::prose("Only a campaign on disk can read a file.")],
            Self::Screen(request) => request.in_plain_text(campaign),
        }
    }

    pub fn entry<'c>(&self, campaign: &'c Campaign) -> Option<&'c Entry> {
        campaign.journal().loaded().last().filter(|_| matches!(self, Self::Played(_)))
    }

    pub fn outcome(&self, campaign: &Campaign) -> Outcome {
        let entry = self.entry(campaign);
        Outcome {
            entry: entry.map(|entry| entry.n),
            text: plain_text(&self.lines(campaign)),
            success: entry.and_then(Entry::success),
        }
    }
}

pub(crate) fn prepare(
    campaign: &mut Campaign,
    line: &str,
    time: Timestamp,
    hands: Hands,
) -> Result<Step, CommandError> {
    match parse(line, campaign)? {
        Request::Reply(Reply::Inquiry(inquiry)) if hands == Hands::Away => {
            let lines = inquiry.answer(&AtomicBool::new(false)).map_err(Diagnostic::new)?;
            Ok(Step::Reply(Reply::Answer { title: inquiry.title().into(), lines }))
        }
        Request::Reply(reply) => Ok(Step::Reply(reply)),
        Request::Fix(fix) => fix.decide(campaign, time).map(Step::Play),
        Request::Play(command) => {
            let asks = if hands == Hands::AtTheTable && campaign.state().real_dice {
                Asks::Players
            } else {
                Asks::None
            };
            Ok(Step::Play(vec![
                decide(campaign, &Command { asks, ..command }, time)
                    .map_err(|error| error.pointing_into(line))?,
            ]))
        }
    }
}

pub(super) fn decide(
    campaign: &mut Campaign,
    command: &Command,
    time: Timestamp,
) -> Result<Pending, CommandError> {
    campaign.decide(command, time).map_err(|refusal| CommandError {
        diagnostic: Diagnostic::new(&refusal),
        refusal: Some(Box::new(refusal)),
    })
}

pub(crate) fn commit(campaign: &mut Campaign, steps: Vec<Pending>) -> Reply {
    let count = steps.len();
    steps.into_iter().for_each(|step| campaign.commit(step));
    Reply::Played(count)
}

/// Plays one table command on a campaign in memory, noting `time` in its journal.
///
/// To have each command on disk before it counts, use [`Session::run`](crate::store::Session::run).
pub fn run(campaign: &mut Campaign, line: &str, time: SystemTime) -> Result<Outcome, CommandError> {
    let reply = match prepare(
        campaign,
        line,
        Timestamp::try_from(time).unwrap_or_default(),
        Hands::Away,
    )? {
        Step::Reply(reply) => reply,
        Step::Play(steps) => commit(campaign, steps),
    };
    Ok(reply.outcome(campaign))
}
