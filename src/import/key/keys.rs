//! Giving each area a key of its own, and finding the area that a text refers to.

use std::collections::{HashMap, HashSet};

use super::label::{self, Label};
use super::remarks::Remarks;
use super::sections::Section;
use super::words::squashed;
use crate::names::Name;

/// Areas are known by their places in the source.
#[derive(Default)]
pub(super) struct Keys {
    pub keys: Vec<Name>,
    /// For each area, the stretch of the source within which no key comes twice.
    runs: Vec<usize>,
    in_run: HashMap<(usize, String), usize>,
    on_level: HashMap<(u8, String), usize>,
    anywhere: HashMap<String, usize>,
    /// `None` for a name that several share.
    names: HashMap<String, Option<usize>>,
    names_in_run: HashMap<(usize, String), Option<usize>>,
}

impl Keys {
    pub fn of(sections: &[Section], remarks: &mut Remarks) -> Self {
        let mut keys = Self { runs: runs(sections), ..Self::default() };
        let written = |section: &Section| section.label.as_ref().map(|it| it.key.to_lowercase());
        let all_written: HashSet<_> = sections.iter().filter_map(written).collect();
        let mut free = (1_usize..).map(|it| it.to_string()).filter(|it| !all_written.contains(it));
        let mut prefixes = HashSet::new();
        let mut twins: HashMap<String, usize> = HashMap::new();
        let lengths: Vec<_> = keys.runs.chunk_by(|a, b| a == b).map(<[_]>::len).collect();
        for (run, length) in lengths.into_iter().enumerate() {
            let members = &sections[keys.keys.len()..][..length];
            let clashes =
                members.iter().filter_map(written).any(|it| keys.anywhere.contains_key(&it));
            let level = members[0].level.map(usize::from).filter(|it| !prefixes.contains(it));
            let number =
                level.or_else(|| (run + 1..).find(|it| !prefixes.contains(it))).unwrap_or(run);
            prefixes.insert(number);
            let prefix = if clashes { format!("{number}-") } else { String::new() };
            if clashes {
                remarks.add(format!(
                    "The numbers start again, so those areas have keys such as `{prefix}1`"
                ));
            }
            for section in members {
                let own = section
                    .label
                    .as_ref()
                    .map(|it| it.key.clone())
                    .or_else(|| free.next())
                    .unwrap_or_default();
                let wanted = format!("{prefix}{own}");
                let mut key = wanted.clone();
                while keys.anywhere.contains_key(&key.to_lowercase()) {
                    let count = twins.entry(wanted.clone()).and_modify(|it| *it += 1).or_insert(2);
                    key = format!("{wanted}.{count}");
                }
                if key != wanted {
                    remarks.add(format!("Two areas have the key {wanted}, so the later is {key}"));
                }
                keys.add(section, run, &own, key);
            }
            remark_on_gaps(members, remarks);
        }
        for (place, section) in sections.iter().enumerate() {
            let range = section.label.as_ref().and_then(|it| Some(it.range_start()?..=it.number));
            for number in range.into_iter().flatten() {
                keys.in_run.entry((keys.runs[place], number.to_string())).or_insert(place);
            }
        }
        // In a key of `1-1`, `1-2`…, those are no ranges.
        if sections.iter().any(|it| it.label.as_ref().is_some_and(|it| it.key == "1-1")) {
            keys.in_run.retain(|(_, key), place| {
                sections[*place].label.as_ref().is_none_or(|it| it.key.eq_ignore_ascii_case(key))
            });
        }
        keys
    }

    fn add(&mut self, section: &Section, run: usize, own: &str, key: String) {
        let place = self.keys.len();
        self.in_run.entry((run, own.to_lowercase())).or_insert(place);
        if let Some(level) = section.level {
            self.on_level.entry((level, own.to_lowercase())).or_insert(place);
        }
        self.anywhere.insert(key.to_lowercase(), place);
        let names = [Some(&section.name), section.note.as_ref()].into_iter().flatten();
        for name in names.map(|name| name_key(name)).filter(|name| !name.is_empty()) {
            let share = |found: &mut Option<usize>| *found = found.filter(|&it| it == place);
            self.names_in_run.entry((run, name.clone())).and_modify(share).or_insert(Some(place));
            self.names.entry(name).and_modify(share).or_insert(Some(place));
        }
        self.keys.push(key.into());
    }

    /// The area that a key means when it is written in the area at `from`.
    pub fn by_key(&self, key: &str, from: usize) -> Option<usize> {
        let key = key.to_lowercase();
        let run = *self.runs.get(from)?;
        let is_renumbered = self.keys[from].contains('-') && !key.contains('-');
        let elsewhere = self.anywhere.get(&key).filter(|_| !is_renumbered);
        self.in_run.get(&(run, key)).or(elsewhere).copied()
    }

    pub fn on_level(&self, level: u8, key: &str) -> Option<usize> {
        let key = key.to_lowercase();
        self.anywhere.get(&format!("{level}-{key}")).or(self.on_level.get(&(level, key))).copied()
    }

    pub fn by_name(&self, name: &str, from: usize) -> Option<usize> {
        let name = name_key(name);
        let near = self.names_in_run.get(&(*self.runs.get(from)?, name.clone()));
        *near.or(self.names.get(&name))?
    }

    /// By a title such as `2. Guardroom`. The name outranks the number, which two levels may share.
    pub fn by_title(&self, title: &str, from: usize) -> Option<usize> {
        self.by_name(title, from).or_else(|| {
            let (label, name) = label::of_title(title)?;
            self.by_name(name, from).or_else(|| self.by_key(&label.key, from))
        })
    }

    /// The key for a missing area, on the level of the one at `from`.
    pub fn missing(&self, key: &str, from: usize) -> Name {
        let is_taken = self.anywhere.contains_key(&key.to_lowercase());
        match self.keys[from].split_once('-').filter(|_| is_taken) {
            Some((prefix, _)) => format!("{prefix}-{key}").into(),
            None => key.into(),
        }
    }
}

fn name_key(name: &str) -> String {
    squashed(
        name.strip_prefix("The ")
            .or(name.strip_prefix("the "))
            .or(name.strip_prefix("THE "))
            .unwrap_or(name),
    )
}

fn runs(sections: &[Section]) -> Vec<usize> {
    let mut run = 0;
    let mut seen = HashSet::new();
    let mut runs = Vec::new();
    for (place, section) in sections.iter().enumerate() {
        let label = section.label.as_ref();
        let restarts = label.is_some_and(|it| it.number <= 1 && seen.contains(&it.key));
        if restarts || (place > 0 && sections[place - 1].level != section.level) {
            run += 1;
            seen = HashSet::new();
        }
        seen.extend(label.map(|it| &it.key));
        runs.push(run);
    }
    runs
}

/// A missing number often means that an area was not recognised, and has run into the one before it.
fn remark_on_gaps(sections: &[Section], remarks: &mut Remarks) {
    let is_counted = |it: &&Label| it.series.is_empty() && !it.is_hex();
    let labels = || sections.iter().filter_map(|it| it.label.as_ref());
    let ranges = labels().filter_map(|it| Some(it.range_start()?..=it.number)).flatten();
    let mut numbers: Vec<_> =
        labels().filter(is_counted).map(|it| it.number).chain(ranges).collect();
    numbers.sort_unstable();
    let is_gap = |pair: &&[u32]| (2..=4).contains(&(pair[1] - pair[0]));
    let missing = numbers.windows(2).filter(is_gap).flat_map(|pair| pair[0] + 1..pair[1]);
    let missing: Vec<_> = missing.map(|number| number.to_string()).collect();
    if !missing.is_empty() {
        remarks.add(format!(
            "The key skips {}; begin each such area as the others begin",
            crate::names::listing(&missing)
        ));
    }
}
