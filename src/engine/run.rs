//! From a typed line to its result.

use std::fmt;
use std::sync::atomic::AtomicBool;
use std::time::SystemTime;

use jiff::Timestamp;
use serde::Serialize;

use crate::campaign::{Asks, Campaign, Command, Entry, Pending, Refusal};
use crate::command::diagnostic::Diagnostic;
use crate::command::parse::{face_span, parse};
use crate::command::verbs::help;
use crate::command::{Query, Request, ScreenRequest};
use crate::narration;
use crate::narration::markup::{Line, Role, plain_text};
use crate::random::DrawError;
use crate::reports::changes;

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
        let (index, advice) = match self.refusal.as_ref().and_then(|refusal| refusal.draw_error()) {
            Some(DrawError::NoSuchFace { index, .. }) => {
                (*index, "; give each die's own face, in order, or say `total` for whole rolls")
            }
            Some(DrawError::NoSuchTotal { index, .. }) => {
                (*index, "; give each roll's total in order, or say `rolled` for the faces")
            }
            _ => return self,
        };
        self.diagnostic.span = face_span(line, index);
        self.diagnostic.message += advice;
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

impl From<Refusal> for CommandError {
    fn from(refusal: Refusal) -> Self {
        Self { diagnostic: Diagnostic::new(&refusal), refusal: Some(Box::new(refusal)) }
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
    Query(Query),
}

impl Reply {
    pub fn lines(&self, campaign: &Campaign) -> Vec<Line> {
        match self {
            Self::Played(count) => {
                let entries = campaign.journal().loaded();
                entries[entries.len().saturating_sub(*count)..]
                    .iter()
                    .flat_map(narration::entry)
                    .chain(changes::of_fix(campaign, *count))
                    .collect()
            }
            Self::Query(Query::Answer { lines, .. }) => lines.clone(),
            Self::Query(Query::Inquiry(inquiry)) => vec![Line::of(Role::Muted, inquiry.title())],
            Self::Query(Query::Draft(line)) => vec![Line::of(Role::Key, line)],
            Self::Query(Query::Report(report)) => report.lines(campaign),
            Self::Query(Query::Compose { start, .. }) => vec![Line::prose(&format!(
                "The editor is for the full screen. Here, give the text: `{start}TEXT`."
            ))],
            Self::Query(
                Query::NeedsFile(..)
                | Query::KeepPreset(_)
                | Query::Export(..)
                | Query::NeedsJournal,
            ) => {
                vec![Line::prose("Only a campaign on disk can read or write a file.")]
            }
            Self::Query(Query::Screen(ScreenRequest::Help)) => help::overview(campaign.game()),
            Self::Query(Query::Screen(ScreenRequest::Quit)) => Vec::new(),
            Self::Query(Query::Screen(_)) => {
                vec![Line::of(Role::Muted, "That is for the full screen only.")]
            }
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
        Request::Query(Query::Inquiry(inquiry)) if hands == Hands::Away => {
            let lines = inquiry.answer(&AtomicBool::new(false)).map_err(Diagnostic::new)?;
            Ok(Step::Reply(Reply::Query(Query::Answer { title: inquiry.title().into(), lines })))
        }
        Request::Query(Query::Report(report)) if campaign.journal().is_whole() => {
            Ok(Step::Reply(Reply::Query(Query::Answer {
                title: report.title(),
                lines: report.lines(campaign),
            })))
        }
        Request::Query(Query::Report(_) | Query::NeedsJournal) => {
            Err(Refusal::BeyondJournal.into())
        }
        Request::Query(query) => Ok(Step::Reply(Reply::Query(query))),
        Request::Fix(fix) => fix.decide(campaign, time).map(Step::Play),
        Request::Play(command) => {
            let asks = if hands == Hands::AtTheTable && campaign.state().real_dice {
                Asks::Players
            } else {
                Asks::None
            };
            Ok(Step::Play(vec![
                campaign
                    .decide(&Command { asks, ..command }, time)
                    .map_err(|refusal| CommandError::from(refusal).pointing_into(line))?,
            ]))
        }
    }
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
