//! Tables from several files: keeping their names apart, and checking the links between them.

use std::collections::{HashMap, HashSet};

use super::error::excerpt;
use super::link::{Index, Link};
use super::template::{is_dice, links};
use super::{LONGEST_NAME, Reading, Table};
use crate::names::{fold, nearest};

/// How many unknown links get a suggestion, which takes a pass over every table's name.
const LINKS_SUGGESTED_FOR: usize = 20;

/// A file's name without its folders or its extension.
pub(super) fn stem(file: &str) -> &str {
    let name = file.rsplit('/').next().unwrap_or(file);
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}

/// What a person calls a file: `salt marsh` for `salt_marsh.md`, and its folder's name for a `README`.
pub(crate) fn title_of_file(file: &str) -> String {
    titles_of(file).next().unwrap_or_default()
}

/// The file's title, and then those of its folders, nearest first.
fn titles_of(file: &str) -> impl Iterator<Item = String> {
    let says_nothing = |name: &&str| ["readme", "index", "_index"].contains(&&*fold(name));
    let own = Some(stem(file)).filter(|name| !says_nothing(name));
    let names = own.into_iter().chain(file.rsplit('/').skip(1)).filter(|name| !name.is_empty());
    names.map(|name| {
        let name = percent_encoding::percent_decode_str(name).decode_utf8_lossy().replace('_', " ");
        if name.contains(' ') { name } else { spaced_at_hyphens(&name) }
    })
}

/// A hyphen between two digits is a range, and stays.
fn spaced_at_hyphens(name: &str) -> String {
    let mut spaced = String::new();
    for word in name.split('-') {
        if !spaced.is_empty() {
            let is_range = spaced.ends_with(char::is_numeric) && word.starts_with(char::is_numeric);
            spaced.push(if is_range { '-' } else { ' ' });
        }
        spaced.push_str(word);
    }
    spaced
}

/// `Weather (Hills)`, cut to fit the limit on names.
pub(super) fn qualified(name: &str, qualifier: &str) -> String {
    let qualifier: String = qualifier.chars().take(LONGEST_NAME / 2).collect();
    let name: String = name.chars().take(LONGEST_NAME - 3 - qualifier.chars().count()).collect();
    format!("{name} ({qualifier})")
}

impl Reading {
    /// Marks the tables as those of one file, given by its path with `/` between folders.
    pub fn set_file(&mut self, file: &str) {
        self.tables.iter_mut().for_each(|table| table.file = file.to_owned());
    }

    /// Renames each table whose name belongs to another file's table, whether in `kept` or earlier in this reading.
    pub fn keep_apart_from(&mut self, kept: &[Table]) {
        let own: HashSet<_> = self.tables.iter().map(|table| fold(&table.name)).collect();
        let kept: HashMap<_, _> = kept.iter().map(|table| (fold(&table.name), table)).collect();
        let mut given = HashMap::new();
        for table in &mut self.tables {
            let is_free = |name: &str| {
                let name = fold(name);
                !given.contains_key(&name)
                    && kept.get(&name).is_none_or(|old| table.may_replace(old))
            };
            if !is_free(&table.name) {
                let taken = fold(&table.name);
                let holder = given.get(&taken).or(kept.get(&taken).map(|old| &old.file));
                // A file's name tells nothing if the other file has it too.
                let shared = [taken, fold(&title_of_file(holder.map_or("", String::as_str)))];
                let titles = titles_of(&table.file).filter(|it| !shared.contains(&fold(it)));
                let qualifiers = titles.take(2).chain((2_u64..).map(|number| number.to_string()));
                let name = qualifiers
                    .map(|qualifier| qualified(&table.name, &qualifier))
                    .find(|name| is_free(name) && !own.contains(&fold(name)))
                    .unwrap_or_default();
                self.remarks.push(format!(
                    "another file has a table called `{}`, so this one is `{name}`",
                    table.name
                ));
                table.aliases.push(std::mem::replace(&mut table.name, name));
            }
            given.insert(fold(&table.name), table.file.clone());
        }
    }

    /// Remarks on each link that leads to none of these tables, nor to one of `others`.
    pub fn check_links(&mut self, others: &[&Table]) {
        let all = || self.tables.iter().chain(others.iter().copied());
        let index = Index::new(all());
        let mut seen = HashSet::new();
        let mut remarks = Vec::new();
        let mut texts = Vec::new();
        for table in &self.tables {
            for written in table.rows.iter().flat_map(|row| links(&row.texts)) {
                if !seen.insert((&table.file, written)) {
                    continue;
                }
                let link = Link::of(written);
                let shown = format!("[[{}]]", excerpt(written));
                if let Some(note) = index.missing_note(link, table) {
                    remarks.push(format!(
                        "there is no note `{}` here, so {shown} rolls the table with that id in its own file",
                        excerpt(note)
                    ));
                } else if index.find(link, table).is_some() || is_dice(written) {
                    continue;
                } else if link.text().is_none() {
                    remarks.push(format!(
                        "`{}` calls for {shown}, which is not here; import that note too, or the whole folder",
                        table.name
                    ));
                } else {
                    let near = (texts.len() < LINKS_SUGGESTED_FOR)
                        .then(|| nearest(written, all().map(Table::name)));
                    texts.push(match near.flatten() {
                        Some(name) => format!("{shown} (did you mean `{name}`?)"),
                        None => shown,
                    });
                }
            }
        }
        if !texts.is_empty() {
            let more = texts.split_off(texts.len().min(LINKS_SUGGESTED_FOR)).len();
            let more = if more == 0 { String::new() } else { format!(" and {more} more") };
            remarks.push(format!("links to no table are read as text: {}{more}", texts.join(", ")));
        }
        self.remarks.extend(remarks);
    }
}

impl Table {
    pub(crate) fn shares_file_with(&self, other: &Self) -> bool {
        !self.file.is_empty() && self.file == other.file
    }

    /// A file may update its own tables. A paste has no file, and its preview asks first.
    fn may_replace(&self, old: &Self) -> bool {
        self.file.is_empty()
            || self.file == old.file
            || old.file.is_empty() && self.rows == old.rows
    }
}
