//! Playing a journal again from its seed, to see that the rules give what it says.

use std::collections::BTreeMap;

use serde::Serialize;
use serde_json::Value;

use super::{Hands, Step, prepare};
use crate::campaign::solo::SoloEvent;
use crate::campaign::{Campaign, Entry, EntryNumber, Event};
use crate::narration::joined;
use crate::narration::markup::{Line, Role};
use crate::reports::filter::Kind;

/// The first place where a save and its replay part.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Divergence {
    #[error("entry {n} (`{command}`) is refused on replay: {reason}")]
    Refused { n: EntryNumber, command: String, reason: String },
    #[error("entry {n} (`{command}`) differs at {difference}")]
    Entry { n: EntryNumber, command: String, difference: Difference },
    #[error("the stored state differs at {0}")]
    State(Difference),
    #[error("the checkpoint at entry {0} differs at {1}")]
    Checkpoint(EntryNumber, Difference),
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{path}: the save has {stored}, the replay gives {replayed}")]
pub(crate) struct Difference {
    path: String,
    stored: String,
    replayed: String,
}

/// Where the stored state is not what the stored events give, which takes no rules to see.
pub(crate) fn edited_state(campaign: &Campaign) -> Option<Difference> {
    difference(campaign.state(), &campaign.state_at(campaign.entries()).ok()?)
}

/// What it means for this campaign to pass.
pub(crate) fn assurance(campaign: &Campaign) -> Vec<Line> {
    let (journal, seed) = (campaign.journal(), campaign.setup().seed);
    let mut lines = vec![Line::of(
        Role::Good,
        format!("All {} entries replay from seed {seed}, die for die.", campaign.entries()),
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

/// It takes the campaign so that a long journal is never held twice. `progress` hears of each entry that agreed.
pub(crate) fn verify(
    stored: Campaign,
    mut progress: impl FnMut(EntryNumber),
) -> Result<(), Divergence> {
    let mut replay = Campaign::new(stored.setup().clone());
    let state = stored.state().clone();
    let checkpoints: BTreeMap<_, _> =
        (1..=stored.entries()).filter_map(|n| Some((n, stored.checkpoint_at(n)?))).collect();
    for entry in stored.into_entries() {
        let (n, command) = (entry.n, || entry.command.clone());
        as_it_was_given(&mut replay, &entry);
        let mut pending = match prepare(&mut replay, &entry.command, entry.time, Hands::Away) {
            Ok(Step::Play(mut steps)) if steps.len() == 1 => steps.remove(0),
            Ok(_) => {
                return Err(Divergence::Refused {
                    n,
                    command: command(),
                    reason: "it plays nothing".into(),
                });
            }
            Err(error) => {
                return Err(Divergence::Refused {
                    n,
                    command: command(),
                    reason: error.to_string(),
                });
            }
        };
        if let Some(difference) = difference(&entry, &pending.entry) {
            return Err(Divergence::Entry { n, command: command(), difference });
        }
        pending.entry = entry;
        replay.commit(pending);
        if let Some(difference) =
            checkpoints.get(&n).and_then(|state| difference(state, replay.state()))
        {
            return Err(Divergence::Checkpoint(n, difference));
        }
        progress(n);
    }
    difference(&state, replay.state())
        .map_or(Ok(()), |difference| Err(Divergence::State(difference)))
}

/// Hands the campaign what the entry's command took from the user's files.
pub(super) fn as_it_was_given(campaign: &mut Campaign, entry: &Entry) {
    let imported = |event: &Event| {
        if let Event::Solo(SoloEvent::Imported(tables)) = event {
            Some(tables.clone())
        } else {
            None
        }
    };
    campaign.set_inbox(entry.events.iter().find_map(imported));
    campaign.use_packs(entry.borrowed.clone().into());
}

fn difference<T: Serialize + PartialEq>(stored: &T, replayed: &T) -> Option<Difference> {
    let tree = |value| serde_json::to_value(value).unwrap_or_default();
    (stored != replayed).then(|| descend(String::new(), &tree(stored), &tree(replayed)))
}

/// Follows two unequal trees down to the first leaf at which they differ.
fn descend(path: String, stored: &Value, replayed: &Value) -> Difference {
    let child = match (stored, replayed) {
        (Value::Object(ours), Value::Object(theirs)) => {
            let key = ours.keys().chain(theirs.keys()).find(|&key| stored[key] != replayed[key]);
            key.map(|key| (key.clone(), &stored[key], &replayed[key]))
        }
        (Value::Array(ours), Value::Array(theirs)) => {
            let index =
                (0..ours.len().max(theirs.len())).find(|&index| stored[index] != replayed[index]);
            let label = |index: usize| {
                stored[index]["name"].as_str().map_or(index.to_string(), str::to_owned)
            };
            index.map(|index| (label(index), &stored[index], &replayed[index]))
        }
        _ => None,
    };
    let shown = |value: &Value| match value {
        Value::Null => "nothing".to_owned(),
        value => value.to_string().chars().take(200).collect(),
    };
    match child {
        Some((step, stored, replayed)) if path.is_empty() => descend(step, stored, replayed),
        Some((step, stored, replayed)) => descend(format!("{path}.{step}"), stored, replayed),
        None => Difference { path, stored: shown(stored), replayed: shown(replayed) },
    }
}
