//! What a `[[link]]` says, and which table it leads to.

use std::collections::HashMap;

use super::Table;
use crate::names::fold;

/// A link as wikis write it: `Name`, `Note#Heading`, `Note#^id` or `Note#^id#Column`, and perhaps `|shown text`.
#[derive(Clone, Copy)]
pub(super) struct Link<'a> {
    /// All that stands before the shown text.
    target: &'a str,
    note: &'a str,
    anchor: Anchor<'a>,
    alias: Option<&'a str>,
}

#[derive(Clone, Copy)]
enum Anchor<'a> {
    None,
    Heading(&'a str),
    /// An empty id stands for the note's first table.
    Block {
        id: &'a str,
        column: Option<&'a str>,
    },
}

impl<'a> Link<'a> {
    pub fn of(text: &'a str) -> Self {
        let (target, alias) = split(text, '|');
        let (note, anchor) = match (target.split_once('^'), target.split_once('#')) {
            (Some((note, block)), _) => {
                let (id, column) = split(block, '#');
                (note.trim_end_matches('#'), Anchor::Block { id, column })
            }
            (None, Some((note, headings))) => {
                (note, Anchor::Heading(headings.rsplit('#').next().unwrap_or(headings).trim()))
            }
            (None, None) => (target, Anchor::None),
        };
        Self { target: target.trim_start_matches('#').trim(), note: note.trim(), anchor, alias }
    }

    /// The name or the `^id` by which it calls a table.
    pub fn key(self) -> String {
        match self.anchor {
            Anchor::None => fold(self.note_name()),
            Anchor::Heading(heading) => fold(heading),
            Anchor::Block { id, .. } => format!("^{}", fold(id)),
        }
    }

    pub fn column(self) -> Option<&'a str> {
        match self.anchor {
            Anchor::Block { column, .. } => column,
            Anchor::None | Anchor::Heading(_) => None,
        }
    }

    /// What it reads as if it is no table. A bare block id says nothing to a reader, so it has no such text.
    pub fn text(self) -> Option<&'a str> {
        self.alias.or(match self.anchor {
            Anchor::None => Some(self.note_name()),
            Anchor::Heading(heading) => Some(heading),
            Anchor::Block { .. } => None,
        })
    }

    fn note_name(self) -> &'a str {
        let name = self.note.rsplit('/').next().unwrap_or(self.note);
        name.strip_suffix(".md").unwrap_or(name)
    }

    /// Whether its note is the file that `table` came from.
    fn names_file_of(self, table: &Table) -> bool {
        let mut path = table.file.rsplit('/');
        let stem = path.next().map(super::files::stem);
        let mut folders = self.note.rsplit('/').skip(1).take_while(|it| !it.ends_with('.'));
        stem.is_some_and(|stem| fold(stem) == fold(self.note_name()))
            && folders.all(|folder| path.next().is_some_and(|own| fold(own) == fold(folder)))
    }
}

fn split(text: &str, separator: char) -> (&str, Option<&str>) {
    match text.split_once(separator) {
        Some((before, after)) => (before.trim(), Some(after.trim()).filter(|it| !it.is_empty())),
        None => (text.trim(), None),
    }
}

/// Tables, found by what links call them.
pub(super) struct Index<'a> {
    tables: Vec<&'a Table>,
    by_name: HashMap<String, usize>,
    /// By file, and then by name, alias or `^id`. A bare `^` is the file's first table.
    by_file: HashMap<&'a str, HashMap<String, usize>>,
    /// The first table of each file, by the file's name.
    by_note: HashMap<String, Vec<usize>>,
}

impl<'a> Index<'a> {
    /// Of two tables with one name, the earlier is found.
    pub fn new(tables: impl IntoIterator<Item = &'a Table>) -> Self {
        let tables: Vec<_> = tables.into_iter().collect();
        let mut by_name = HashMap::new();
        let mut by_file: HashMap<_, HashMap<_, _>> = HashMap::new();
        let mut by_note: HashMap<_, Vec<_>> = HashMap::new();
        for (place, table) in tables.iter().enumerate() {
            by_name.entry(fold(&table.name)).or_insert(place);
            let keys = by_file.entry(table.file.as_str()).or_insert_with(|| {
                by_note.entry(fold(super::files::stem(&table.file))).or_default().push(place);
                HashMap::from([("^".to_owned(), place)])
            });
            keys.entry(fold(&table.name)).or_insert(place);
        }
        for (place, table) in tables.iter().enumerate() {
            for alias in &table.aliases {
                by_file.entry(&table.file).or_default().entry(fold(alias)).or_insert(place);
            }
        }
        Self { tables, by_name, by_file, by_note }
    }

    pub fn named(&self, name: &str) -> Option<&'a Table> {
        self.by_name.get(&fold(name)).map(|&place| self.tables[place])
    }

    pub fn find(&self, link: Link, from: &Table) -> Option<&'a Table> {
        self.place(link, from).map(|place| self.tables[place])
    }

    /// Where the table stands that `link` leads to from a row of `from`. The tables of its own file come first.
    pub fn place(&self, link: Link, from: &Table) -> Option<usize> {
        let in_file = |file: &str, key: &str| self.by_file.get(file)?.get(key).copied();
        let whole = fold(link.target);
        let key = link.key();
        let by_name = match from.file.as_str() {
            "" => None,
            file => in_file(file, &whole),
        };
        let by_name = by_name.or_else(|| self.by_name.get(&whole).copied());
        if by_name.is_some() {
            return by_name;
        }
        if link.note.is_empty() || link.names_file_of(from) {
            return in_file(&from.file, &key);
        }
        let notes = self.by_note.get(&fold(link.note_name())).into_iter().flatten();
        let mut notes =
            notes.map(|&first| self.tables[first]).filter(|it| link.names_file_of(it)).peekable();
        if notes.peek().is_some() {
            return notes.find_map(|note| in_file(&note.file, &key));
        }
        // The note may be this one, pasted or saved under another name.
        let is_another = |&place: &usize| self.tables[place].name != from.name;
        match link.anchor {
            Anchor::Block { id: "", .. } => None,
            Anchor::Block { .. } => in_file(&from.file, &key).filter(is_another),
            Anchor::None | Anchor::Heading(_) => in_file(&from.file, &whole),
        }
    }

    /// The note that a link names, if it is not here and a table of the caller's own file stands in.
    pub fn missing_note<'l>(&self, link: Link<'l>, from: &Table) -> Option<&'l str> {
        let stands_in = matches!(link.anchor, Anchor::Block { .. })
            && !link.note.is_empty()
            && self.find(link, from).is_some_and(|table| !link.names_file_of(table));
        stands_in.then_some(link.note)
    }
}
