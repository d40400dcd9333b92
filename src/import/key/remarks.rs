//! What was guessed and what was not understood, each said once.

use std::collections::HashMap;

use crate::names::{Name, listing};

/// More than these would not be read.
const MOST_REMARKS: usize = 200;

#[derive(Default)]
pub(super) struct Remarks {
    /// Each with the keys of the areas that it is about.
    said: Vec<(String, Vec<Name>)>,
    places: HashMap<String, usize>,
}

impl Remarks {
    pub fn add(&mut self, remark: impl Into<String>) {
        self.about(None, remark);
    }

    pub fn about(&mut self, key: Option<&Name>, remark: impl Into<String>) {
        let place = *self.places.entry(remark.into()).or_insert_with_key(|remark| {
            self.said.push((remark.clone(), Vec::new()));
            self.said.len() - 1
        });
        let keys = &mut self.said[place].1;
        keys.extend(key.filter(|&key| keys.last() != Some(key)).cloned());
    }

    pub fn finish(self) -> Vec<String> {
        let more = self.said.len().saturating_sub(MOST_REMARKS);
        let told = |(remark, keys): (String, Vec<Name>)| {
            let keys: Vec<&str> = keys.iter().map(|key| &**key).collect();
            if keys.is_empty() {
                super::words::capitalised(&remark)
            } else {
                format!("In {}: {remark}", listing(&keys))
            }
        };
        let last = (more > 0).then(|| format!("There are {more} more remarks"));
        self.said.into_iter().take(MOST_REMARKS).map(told).chain(last).collect()
    }
}
