//! Deciding a stored entry again, and comparing the facts of the two.

use std::collections::BinaryHeap;

use serde::Serialize;
use serde_json::Value;

use super::{Hands, Step, prepare};
use crate::campaign::event::{AlmanacEvent, BookEvent, SoloEvent, WorldEvent, dice_in};
use crate::campaign::{Campaign, Entry, Event, Inbox, Pending, Revision, State};
use crate::tables::Reading;

/// The keys that hold a library's or a table's words, which may be improved without any rule changing.
const WORDING: [&str; 7] = ["about", "aliases", "titles", "text", "heading", "note", "notes"];

#[derive(Clone, Debug, Default, PartialEq, Eq, thiserror::Error)]
#[error("{path}: the save has {stored}, the replay gives {replayed}")]
pub(crate) struct Difference {
    path: String,
    stored: String,
    replayed: String,
}

impl Difference {
    /// For the state at the head of a file, against what its own journal comes to.
    pub fn of_the_state(&self) -> String {
        format!(
            "{}: the file holds {}, and its journal gives {}",
            self.path, self.stored, self.replayed
        )
    }
}

/// What today's rules make of a stored entry.
pub(super) enum Replayed {
    /// The same facts. If the wording is the same too, this holds the state after it.
    Same(Option<Box<State>>),
    Different(Difference),
    /// The same dice were drawn, and one shows another face. No change of rules explains that.
    OtherFace(Difference),
    Refused(String),
}

/// The campaign must stand as it did before the entry. It is left so.
pub(super) fn replay(campaign: &mut Campaign, stored: &Entry) -> Replayed {
    as_it_was_given(campaign, stored);
    let Pending { mut entry, state } =
        match prepare(campaign, &stored.command, stored.time, Hands::Away) {
            Ok(Step::Play(mut steps)) if steps.len() == 1 => steps.remove(0),
            Ok(_) => return Replayed::Refused("it plays nothing".into()),
            Err(error) => return Replayed::Refused(error.to_string()),
        };
    entry.n = stored.n;
    entry.rules = stored.rules;
    entry.fix = stored.fix;
    if stored.rules == Revision::FIRST {
        // The migration could only estimate this.
        entry.named = stored.named.clone();
    }
    if entry == *stored {
        return Replayed::Same(Some(Box::new(state)));
    }
    if let Some(difference) = other_face(stored, &entry) {
        return Replayed::OtherFace(difference);
    }
    let [stored, replayed] = [stored, &entry].map(|entry| {
        let mut facts = tree(entry);
        drop_wording(&mut facts);
        facts
    });
    if stored == replayed {
        Replayed::Same(None)
    } else {
        Replayed::Different(first_difference(&stored, &replayed))
    }
}

/// Hands the campaign what the entry's command took from the user's files.
pub(super) fn as_it_was_given(campaign: &mut Campaign, entry: &Entry) {
    let mut reading = Reading::default();
    for event in &entry.events {
        if let Event::Solo(SoloEvent::Imported(tables)) = event {
            reading.tables.clone_from(tables);
        } else if let Event::Solo(SoloEvent::Remarked(remarks)) = event {
            reading.remarks.clone_from(remarks);
        }
    }
    let taken_in = |event: &Event| {
        if let Event::World(WorldEvent::Imported(intake)) = event {
            Some(Inbox::Adventure(intake.adventure.clone()))
        } else if let Event::Book(BookEvent::Imported(files)) = event {
            Some(Inbox::Pages(files.iter().map(|(file, _)| file.clone()).collect()))
        } else if let Event::Almanac(AlmanacEvent::CalendarSet { calendar, .. }) = event {
            Some(Inbox::Calendar(calendar.clone()))
        } else if let Event::GameUpdated(game) = event {
            Some(Inbox::Game(*game))
        } else {
            None
        }
    };
    let imported = (!reading.tables.is_empty()).then_some(Inbox::Tables(reading));
    campaign.set_inbox(imported.or_else(|| entry.events.iter().find_map(taken_in)));
    campaign.use_packs(entry.borrowed.clone().into());
}

fn tree(value: &impl Serialize) -> Value {
    serde_json::to_value(value).unwrap_or_default()
}

fn drop_wording(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(drop_wording),
        Value::Object(fields) => {
            fields.retain(|key, _| !WORDING.contains(&key.as_str()));
            // Each is its moment, its name and its text.
            let specials = fields.get_mut("specials").and_then(Value::as_array_mut);
            specials
                .into_iter()
                .flatten()
                .filter_map(Value::as_array_mut)
                .for_each(|special| special.truncate(2));
            fields.values_mut().for_each(drop_wording);
        }
        _ => {}
    }
}

pub(super) fn difference(stored: &State, replayed: &State) -> Option<Difference> {
    differences(stored, replayed, 1).pop()
}

pub(super) fn differences(stored: &State, replayed: &State, most: usize) -> Vec<Difference> {
    let mut all = Vec::new();
    if stored != replayed {
        descend("", &tree(stored), &tree(replayed), (&mut all, most));
    }
    all
}

/// Of two unequal trees.
fn first_difference(stored: &Value, replayed: &Value) -> Difference {
    let mut all = Vec::new();
    descend("", stored, replayed, (&mut all, 1));
    all.pop().unwrap_or_default()
}

/// Follows two unequal trees down to the leaves at which they differ, until `found` has the most that is wanted.
fn descend(
    path: &str,
    stored: &Value,
    replayed: &Value,
    (found, most): (&mut Vec<Difference>, usize),
) {
    let mut children: Vec<_> = match (stored, replayed) {
        (Value::Object(ours), Value::Object(theirs)) => {
            let keys = ours.keys().chain(theirs.keys().filter(|&key| !ours.contains_key(key)));
            keys.map(|key| (key.clone(), &stored[key], &replayed[key])).collect()
        }
        (Value::Array(ours), Value::Array(theirs)) => {
            let label = |index: usize| {
                stored[index]["name"].as_str().map_or(index.to_string(), str::to_owned)
            };
            let indices = 0..ours.len().max(theirs.len());
            indices.map(|index| (label(index), &stored[index], &replayed[index])).collect()
        }
        _ => Vec::new(),
    };
    children.retain(|(_, stored, replayed)| stored != replayed);
    let shown = |value: &Value| match value {
        Value::Null => "nothing".to_owned(),
        value => value.to_string().chars().take(200).collect(),
    };
    if children.is_empty() {
        found.push(Difference {
            path: path.into(),
            stored: shown(stored),
            replayed: shown(replayed),
        });
    }
    for (step, stored, replayed) in children {
        if found.len() < most {
            let path = if path.is_empty() { step } else { format!("{path}.{step}") };
            descend(&path, stored, replayed, (found, most));
        }
    }
}

/// Where both drew the same kinds of dice as far along the streams, and yet some face is in only one of them.
fn other_face(stored: &Entry, replayed: &Entry) -> Option<Difference> {
    let [ours, theirs] = [stored, replayed].map(|entry| {
        let drawn = dice_in(&entry.events).into_iter().filter(|thrown| !thrown.face.typed);
        drawn.map(|thrown| (thrown.die, thrown.face.value)).unzip::<_, _, Vec<_>, Vec<_>>()
    });
    let sorted = |faces: &[i64]| BinaryHeap::from(faces.to_vec()).into_sorted_vec();
    if stored.streams != replayed.streams
        || ours.0 != theirs.0
        || sorted(&ours.1) == sorted(&theirs.1)
    {
        return None;
    }
    let place = ours.1.iter().zip(&theirs.1).position(|(one, other)| one != other)?;
    let [stored, replayed] = [&ours.1, &theirs.1].map(|faces| faces[place].to_string());
    Some(Difference { path: format!("the face of a {}", ours.0[place]), stored, replayed })
}
