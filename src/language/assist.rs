//! Help with a line that is still being typed: completions, and a hint of what comes next.

use super::args::{Args, Offer};
use super::markup::{Line, Role};
use super::parse::{Request, read};
use super::verbs::Verb;
use crate::campaign::{Action, Campaign, Command, RollRequest};

#[derive(Default)]
pub(crate) struct Assistance {
    /// Each is a whole line.
    pub completions: Vec<Completion>,
    pub hint: Line,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Completion {
    pub label: String,
    pub line: String,
}

pub(crate) fn assist(line: &str, campaign: &Campaign) -> Assistance {
    let mut args = Args::probing(line, campaign);
    let request = read(&mut args);
    let probe = args.into_probe();
    let hint = match (request, probe.verb) {
        (
            Ok(Request::Play(Command {
                action: Action::Roll(RollRequest::Expression(dice, _)),
                ..
            })),
            _,
        ) => Line::of(Role::Muted, dice),
        (_, Some(verb)) => usage(verb, probe.placeholder.map(|(_, placeholder)| placeholder)),
        _ => Line::new(),
    };
    Assistance { completions: completions(line, probe.offers), hint }
}

/// Only the best fits are offered, as only they would be taken.
fn completions(line: &str, offers: Vec<Offer>) -> Vec<Completion> {
    let best = offers.iter().map(|offer| offer.fit).min();
    let mut found: Vec<Completion> = Vec::new();
    for Offer { start, text, .. } in offers.into_iter().filter(|offer| Some(offer.fit) == best) {
        let quote = if line[start..].starts_with('"') { "\"" } else { "" };
        let space = if text.ends_with('=') { "" } else { " " };
        let completed = format!("{}{quote}{text}{quote}{space}", &line[..start]);
        if completed != line && found.iter().all(|other| other.line != completed) {
            found.push(Completion { label: text, line: completed });
        }
    }
    found
}

/// The verb's arguments, with the one being typed picked out.
fn usage(verb: &Verb, current: Option<&str>) -> Line {
    let mut line = Line::of(Role::Muted, verb.name);
    let mut current = current;
    for part in verb.usage.split_whitespace() {
        let bare = part.trim_matches(['[', ']', '…']);
        let is_current = current.take_if(|&mut current| {
            bare == current || (current == "KEY=VALUE" && bare.contains('='))
        });
        line = line
            .muted(" ")
            .with(if is_current.is_some() { Role::Total } else { Role::Muted }, part);
    }
    line
}
