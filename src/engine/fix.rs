//! Mending an earlier entry. It comes to ordinary entries: undos, the mended line, and the later lines again.

use std::collections::HashMap;
use std::num::NonZeroU64;

use jiff::Timestamp;

use super::CommandError;
use super::replay::{Replayed, as_it_was_given, replay};
use crate::campaign::{Campaign, Entry, EntryNumber, Pending, Refusal, Violation};
use crate::command::diagnostic::Diagnostic;
use crate::command::parse::{parse, verbs_of};
use crate::command::{Fix, Request};

const NOT_A_COMMAND: &str = "give the command as it should have been, or `nothing`";

impl Fix {
    /// All of it is tried on a copy, so that one refusal changes nothing.
    pub(super) fn decide(
        &self,
        campaign: &Campaign,
        time: Timestamp,
    ) -> Result<Vec<Pending>, CommandError> {
        let later: Vec<&Entry> =
            campaign.journal().standing().filter(|entry| entry.n > self.entry).collect();
        let mut trial = campaign.clone();
        let mut decided = Vec::new();
        let mut play = |trial: &mut Campaign, line: &str| {
            let Request::Play(command) = parse(line, trial)? else {
                return Err(CommandError::from(Diagnostic::new(NOT_A_COMMAND)));
            };
            let mut pending = trial.decide(&command, time)?;
            pending.entry.fix = NonZeroU64::new(self.entry);
            trial.commit(pending.clone());
            decided.push(pending);
            Ok(())
        };
        for entry in later.iter().rev() {
            play(&mut trial, "undo")?;
            if !self.forced {
                require_same_result(&mut trial, entry)?;
            }
        }
        play(&mut trial, "undo")?;
        if let Some(line) = &self.line {
            trial.use_packs(campaign.packs());

            trial.set_inbox(campaign.inbox().cloned());
            let prefix =
                if self.secret && !verbs_of(line).contains(&"secret") { "secret " } else { "" };
            play(&mut trial, &format!("{prefix}{line}")).map_err(|error| error.within(""))?;
            if trial.journal().loaded().last().is_some_and(|entry| entry.step_back().is_some()) {
                return Err(Diagnostic::new(NOT_A_COMMAND).into());
            }
        }
        let mut renumbered =
            HashMap::from([(self.entry, self.line.as_ref().map(|_| trial.entries()))]);
        for entry in later {
            let Some(command) = with_new_number(entry, &renumbered, &trial) else { continue };
            as_it_was_given(&mut trial, entry);
            let context = format!(
                "nothing was changed, as entry {} (`{}`) would then be refused: ",
                entry.n, entry.command
            );
            play(&mut trial, &command).map_err(|error| error.within(&context))?;
            renumbered.insert(entry.n, Some(trial.entries()));
        }
        Ok(decided)
    }
}

/// An edit follows its note, which has a new number once it is played again. Without the note it is dropped.
fn with_new_number(
    entry: &Entry,
    renumbered: &HashMap<EntryNumber, Option<EntryNumber>>,
    trial: &Campaign,
) -> Option<String> {
    let Some((old, new)) = entry.reworded().and_then(|note| renumbered.get_key_value(&note)) else {
        return Some(entry.command.clone());
    };
    let note = trial
        .journal()
        .get((*new)?)
        .filter(|it| it.events.iter().any(|it| it.writing().is_some()))?;
    Some(entry.command.replacen(&old.to_string(), &note.n.to_string(), 1))
}

/// The entry is tried as it was first played, so any difference comes from the rules or the library and not the mend.
fn require_same_result(before: &mut Campaign, entry: &Entry) -> Result<(), CommandError> {
    let cause = match replay(before, entry) {
        Replayed::Same(_) => return Ok(()),
        Replayed::Different(difference) | Replayed::OtherFace(difference) => difference.to_string(),
        Replayed::Refused(reason) => reason,
    };
    Err(Refusal::Forbidden(Violation::PlayedOtherwise {
        entry: entry.n,
        command: entry.command.clone(),
        cause,
    })
    .into())
}
