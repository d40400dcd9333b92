//! Help with a line that is still being typed: completions, and a hint of what comes next.

use std::sync::atomic::AtomicBool;

use super::Request;
use super::args::{Args, Offer, Usage};
use super::parse::read;
use crate::campaign::{Action, Campaign, Chance, Command, Rehearsal, RollRequest};
use crate::dice::{Expression, Kind};
use crate::narration::markup::{Line, Role};
use crate::odds::Odds;
use crate::reports::chart;

#[derive(Default)]
pub(crate) struct Assistance {
    /// Each is a whole line.
    pub completions: Vec<Completion>,
    pub hint: Line,
    pub prospect: Option<Prospect>,
}

/// What the line could come to. Working that out may take longer than a frame.
pub(crate) enum Prospect {
    Dice(Box<Expression>, Kind),
    Verdict(Box<(Rehearsal, Command)>),
}

impl Prospect {
    /// Ways to put it in place of `hint`, the longest first.
    pub fn hints(&self, hint: &Line, cancelled: &AtomicBool) -> Vec<Line> {
        let parts = match self {
            Self::Dice(expression, kind) => Odds::unless_cancelled(expression, *kind, cancelled)
                .map(|odds| vec![chart::gist(&odds), chart::sparkline(&odds)])
                .unwrap_or_default(),
            Self::Verdict(trial) => match trial.0.refusal(&trial.1) {
                Some(refusal) => {
                    let reason = refusal.to_string();
                    let short = reason.split([';', ':', '(']).next().unwrap_or_default().trim_end();
                    return [&reason, short].map(|reason| Line::of(Role::Bad, reason)).into();
                }
                None => trial.0.chance(&trial.1, cancelled).map(chance).into_iter().collect(),
            },
        };
        let whole = [std::slice::from_ref(hint), &parts].concat();
        let ways = [&whole[..], &parts, &parts[..parts.len().min(1)]];
        ways.into_iter()
            .filter(|way| !way.is_empty())
            .map(|way| Line::join(way.iter().cloned(), "   "))
            .collect()
    }
}

fn chance(Chance { who, target, of_success }: Chance) -> Line {
    let deed = target.map_or("succeeds".into(), |target| format!("hits {target}"));
    Line::of(Role::Plain, format!("{who} {deed} ")).with(Role::Total, chart::percent(of_success))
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
    let placeholder = probe.placeholder.map(|(_, placeholder)| placeholder);
    let usage = probe.usage.map(|whole| usage(whole, placeholder)).unwrap_or_default();
    let of_dice = |(expression, kind)| Prospect::Dice(Box::new(expression), kind);
    let (hint, prospect) = match request {
        Ok(Request::Play(Command {
            action: Action::Roll(RollRequest::Expression(dice, kind)),
            ..
        })) => (Line::of(Role::Muted, &dice), Some(of_dice((dice, kind)))),
        Ok(Request::Play(command)) if command.action.has_verdict() => {
            (usage, Some(Prospect::Verdict(Box::new((Rehearsal::of(campaign), command)))))
        }
        _ => (usage, probe.dice.map(of_dice)),
    };
    Assistance { completions: completions(line, probe.offers), hint, prospect }
}

/// Only the best fits are offered, as only they would be taken.
fn completions(line: &str, offers: Vec<Offer>) -> Vec<Completion> {
    let best = offers.iter().map(|offer| offer.fit).min();
    let mut found: Vec<Completion> = Vec::new();
    for Offer { start, text, .. } in offers.into_iter().filter(|offer| Some(offer.fit) == best) {
        let quote = if line[start..].starts_with('"') { "\"" } else { "" };
        let space = if text.ends_with('=') || text.ends_with("]]") { "" } else { " " };
        let completed = format!("{}{quote}{text}{quote}{space}", &line[..start]);
        if completed != line && found.iter().all(|other| other.line != completed) {
            found.push(Completion { label: text, line: completed });
        }
    }
    found
}

/// The verb's arguments, with the one being typed picked out.
fn usage(usage: Usage, current: Option<&str>) -> Line {
    let mut line = Line::of(Role::Muted, usage.verb);
    let mut current = current;
    for part in usage.arguments.split_whitespace() {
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
