//! Mending an earlier entry. It comes to ordinary entries: undos, the mended line, and the later lines again.

use jiff::Timestamp;

use super::CommandError;
use super::run::decide;
use super::verify::as_it_was_given;
use crate::campaign::{Campaign, Entry, Pending};
use crate::command::diagnostic::Diagnostic;
use crate::command::parse::parse;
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
        let (mut trial, mut decided) = (campaign.clone(), Vec::new());
        let mut play = |trial: &mut Campaign, line: &str| {
            let Request::Play(command) = parse(line, trial)? else {
                return Err(CommandError::from(Diagnostic::new(NOT_A_COMMAND)));
            };
            let pending = decide(trial, &command, time)?;
            trial.commit(pending.clone());
            decided.push(pending);
            Ok(())
        };
        (0..=later.len()).try_for_each(|_| play(&mut trial, "undo"))?;
        if let Some(line) = &self.line {
            play(&mut trial, line).map_err(|error| error.within(""))?;
            if trial.journal().loaded().last().is_some_and(|entry| entry.step_back().is_some()) {
                return Err(Diagnostic::new(NOT_A_COMMAND).into());
            }
        }
        for entry in later {
            as_it_was_given(&mut trial, entry);
            let context = format!(
                "nothing was changed, as entry {} (`{}`) would then be refused: ",
                entry.n, entry.command
            );
            play(&mut trial, &entry.command).map_err(|error| error.within(&context))?;
        }
        Ok(decided)
    }
}
