//! The demo campaigns of `saves/`, compiled in so that an installed binary has them.

use std::path::PathBuf;

use super::home::Home;
use super::load::parse_whole;
use super::{StoreError, files, format};

pub(crate) struct Demo {
    pub title: &'static str,
    pub about: &'static str,
    save: &'static str,
}

pub(crate) const DEMOS: &[Demo] = &[
    Demo {
        title: "The Sunken Abbey",
        about: "a B/X party in mid-delve",
        save: include_str!("../../saves/sunken-abbey.ron"),
    },
    Demo {
        title: "The Salt Road",
        about: "a lone knave, played with the oracle",
        save: include_str!("../../saves/salt-road.ron"),
    },
];

impl Demo {
    /// Puts a fresh copy among the user's campaigns, leaving any earlier copy as it is.
    pub fn copy(&self, home: &Home) -> Result<PathBuf, StoreError> {
        let mut path = home.named(&format!("{} demo", self.title))?;
        for number in 2.. {
            if !path.exists() {
                break;
            }
            path = home.named(&format!("{} demo {number}", self.title))?;
        }
        let document = parse_whole(self.save.into(), &path)?;
        let created = document.created;
        files::create(&path, |file| format::write(file, created, &document.into_campaign(), &[]))?;
        Ok(path)
    }
}
