//! Playing a journal again from its seed, to see that the rules give what it says.

use std::collections::BTreeMap;

use super::replay::{Difference, Replayed, difference, differences, replay};
use crate::campaign::{Campaign, EntryNumber, Journal, Pending, Revision, Setup};
use crate::command::parse::verbs_of;
use crate::narration::joined;
use crate::narration::markup::{Line, Role};
use crate::reports::filter::Kind;

/// A place where a save and its replay part.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Divergence {
    #[error("entry {n} (`{command}`) is refused on replay: {reason}")]
    Refused { n: EntryNumber, command: String, reason: String },
    #[error("entry {n} (`{command}`) differs at {difference}")]
    Entry { n: EntryNumber, command: String, difference: Difference },
    #[error("entry {0} was played under later rules than these; a newer hireling will verify it")]
    LaterRules(EntryNumber),
    #[error("the stored state differs at {}", .0.of_the_state())]
    State(Difference),
    #[error("the checkpoint at entry {0} differs at {1}")]
    Checkpoint(EntryNumber, Difference),
    #[error("{}", joined(.0, "; and "))]
    Several(Vec<Divergence>),
}

impl Divergence {
    fn of_all(mut found: Vec<Self>) -> Option<Self> {
        if found.len() > 1 { Some(Self::Several(found)) } else { found.pop() }
    }
}

/// The most edits, or divergences, that are listed.
const MOST_EDITS: usize = 20;

/// Where the stored state is not what the stored events give, which takes no rules to see.
pub(crate) fn edits(campaign: &Campaign) -> Vec<Difference> {
    let given = campaign.state_at(campaign.entries());
    given.map_or(Vec::new(), |given| differences(campaign.state(), &given, MOST_EDITS))
}

/// The same from the first entry on, since play carries an edit into the save's checkpoint.
pub(crate) fn edits_ever(campaign: &Campaign) -> Vec<Difference> {
    let given = campaign.state_by_the_journal();
    given.map_or(Vec::new(), |given| differences(campaign.state(), &given, MOST_EDITS))
}

/// What it means for this campaign to pass, with `earlier` entries that today's rules would play otherwise.
fn assurance(setup: &Setup, journal: &Journal, earlier: u64) -> Vec<Line> {
    let entries = journal.last_number();
    let seed = setup.seed;
    let mut lines = vec![Line::of(
        Role::Good,
        match earlier {
            0 => format!("All {entries} entries replay from seed {seed}, die for die."),
            _ => format!(
                "All {entries} entries agree with seed {seed}: {} replay die for die, and {earlier} played under earlier rules {} taken as stored.",
                entries - earlier,
                if earlier == 1 { "is" } else { "are" }
            ),
        },
    )];
    let marked = [Kind::Typed, Kind::Forced, Kind::Undone].map(|mark| {
        (journal.loaded().iter().filter(|entry| mark.holds(entry, journal)).count(), mark)
    });
    if marked.iter().any(|&(count, _)| count > 0) {
        let counts = joined(marked.map(|(count, mark)| format!("{count} {mark}")), ", ");
        lines.push(Line::of(
            Role::Muted,
            format!("Among them: {counts}. Typed dice are taken on trust."),
        ));
    }
    lines
}

/// Returns what can be said of a campaign that passes. It takes the campaign so that a long journal is never held
/// twice. `progress` hears of each entry that agreed.
pub(crate) fn verify(
    stored: Campaign,
    mut progress: impl FnMut(EntryNumber),
) -> Result<Vec<Line>, Divergence> {
    let mut campaign = Campaign::new(stored.setup().clone());
    let state = stored.state().clone();
    let checkpoints: BTreeMap<_, _> =
        (1..=stored.entries()).filter_map(|n| Some((n, stored.checkpoint_at(n)?))).collect();
    let mut latest_rules = Revision::FIRST;
    let mut earlier = 0;
    let mut found = Vec::new();
    for entry in stored.into_entries() {
        let n = entry.n;
        if entry.rules > Revision::CURRENT {
            return Err(Divergence::LaterRules(n));
        }
        // Rules never go back, so one entry cannot be excused by marking it as old.
        latest_rules = latest_rules.max(entry.rules);
        let is_excused =
            || latest_rules.changed_since().any(|verb| verbs_of(&entry.command).contains(&verb));
        let after = match replay(&mut campaign, &entry) {
            Replayed::Same(after) => after,
            Replayed::Different(_) | Replayed::Refused(_) if is_excused() => {
                earlier += 1;
                None
            }
            Replayed::Different(difference) | Replayed::OtherFace(difference) => {
                found.push(Divergence::Entry { n, command: entry.command.clone(), difference });
                None
            }
            Replayed::Refused(reason) => {
                found.push(Divergence::Refused { n, command: entry.command.clone(), reason });
                None
            }
        };
        let after = after.map_or_else(|| campaign.state().clone().after(&entry), |state| *state);
        campaign.commit(Pending { entry, state: after });
        if let Some(difference) =
            checkpoints.get(&n).and_then(|state| difference(state, campaign.state()))
        {
            found.push(Divergence::Checkpoint(n, difference));
        }
        if found.len() >= MOST_EDITS {
            return Err(Divergence::Several(found));
        }
        progress(n);
    }
    found.extend(
        differences(&state, campaign.state(), MOST_EDITS).into_iter().map(Divergence::State),
    );
    Divergence::of_all(found)
        .map_or_else(|| Ok(assurance(campaign.setup(), campaign.journal(), earlier)), Err)
}
