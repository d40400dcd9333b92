//! Monsters, found by the words that a key calls them.

use super::catalogue::Catalogue;
use std::collections::HashMap;
use std::sync::Arc;

use super::words::{among, squashed};
use crate::content::{Edition, Monster};
use crate::names::{plurals, stem};

/// Last words of the library's names that do not mean the monster when they stand alone.
const NO_FAMILIES: &str = "statue cube animal monster man human beast rex widow fly pudding jelly slime mould swarm dog worm";
const SPELLINGS: [(&str, &str); 8] = [
    ("grey", "gray"),
    ("mould", "mold"),
    ("spectre", "specter"),
    ("sabre", "saber"),
    ("doppel", "dopple"),
    ("carcass", "carrion"),
    ("lizardman", "lizardfolk"),
    ("griffon", "griffin"),
];

#[derive(Default)]
pub(super) struct Bestiary {
    /// By squashed name. Where a name fits several, the weakest is first.
    singular: HashMap<String, Vec<Arc<Monster>>>,
    /// The singular of each plural.
    plural: HashMap<String, String>,
}

impl Bestiary {
    /// That of B/X, which is enough to tell a monster's name from other words.
    pub fn library() -> &'static Self {
        &Catalogue::of(Edition::OldSchool).bestiary
    }

    pub fn of(edition: Edition) -> Self {
        let mut all = edition.entries::<Monster>();
        all.sort_by_key(|monster| (!monster.name.starts_with("Normal"), monster.hd.count));
        let mut library = Bestiary::default();
        for monster in &all {
            let name = squashed(stem(&monster.name).trim_start_matches("normal-"));
            let others = SPELLINGS
                .iter()
                .filter(|it| name.contains(it.0))
                .map(|(ours, theirs)| name.replace(ours, theirs));
            others
                .chain([name.clone()])
                .filter(|it| it != "human")
                .for_each(|it| library.add(&it, monster));
        }
        let whole: Vec<_> = library.singular.keys().cloned().collect();
        for monster in &all {
            let stem = stem(&monster.name);
            let family = stem.rsplit('-').next().unwrap_or_default();
            if !among(family, NO_FAMILIES) && !whole.iter().any(|name| name == family) {
                library.add(family, monster);
            }
        }
        library
    }

    pub fn add(&mut self, name: &str, monster: &Arc<Monster>) {
        let name = squashed(name);
        self.plural.extend(plurals(&name).into_iter().map(|plural| (plural, name.clone())));
        self.singular.entry(name).or_default().push(monster.clone());
    }

    /// `name` is squashed, and may be plural.
    pub fn find(&self, name: &str) -> Option<&[Arc<Monster>]> {
        self.singular
            .get(name)
            .or_else(|| self.singular.get(self.plural.get(name)?))
            .map(Vec::as_slice)
    }

    pub fn knows(&self, name: &str) -> bool {
        self.find(&squashed(name)).is_some()
    }
}

/// One of what a plural names.
pub(super) fn singular(name: &str) -> String {
    let last = squashed(name.rsplit(' ').next().unwrap_or(name));
    let is_plain =
        Bestiary::library().singular.contains_key(last.strip_suffix('s').unwrap_or(&last))
            && last.ends_with('s');
    let endings = [
        ("men", "man"),
        ("lves", "lf"),
        ("rves", "rf"),
        ("ieves", "ief"),
        ("ies", "y"),
        ("ches", "ch"),
        ("shes", "sh"),
        ("sses", "ss"),
        ("ss", "ss"),
        ("us", "us"),
        ("s", ""),
    ];
    let changed = endings.iter().skip(if is_plain { endings.len() - 1 } else { 0 }).find_map(
        |(plural, single)| {
            let stem = name.strip_suffix(plural).map(|it| format!("{it}{single}"));
            stem.or_else(|| {
                Some(format!(
                    "{}{}",
                    name.strip_suffix(&plural.to_uppercase())?,
                    single.to_uppercase()
                ))
            })
        },
    );
    changed.unwrap_or(name.to_owned())
}
