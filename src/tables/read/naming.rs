//! Giving each table of a text the name that a person would, and no two the same.

use std::collections::{HashMap, HashSet};

use super::title::Title;
use crate::names::fold;
use crate::tables::LONGEST_NAME;
use crate::tables::draft::{Draft, Setting};
use crate::tables::files::qualified;

/// Everything that could name a table.
pub(super) struct Labels {
    title: Option<String>,
    setting: Setting,
    first_column: Option<String>,
    has_one_column: bool,
    /// Its block id, as words.
    id: Option<String>,
    region: Option<String>,
}

pub(super) struct Name {
    pub given: String,
    /// What links in the same text may call it instead.
    pub aliases: Vec<String>,
}

impl Labels {
    pub fn of(draft: &Draft) -> Self {
        // Obsidian makes up ids such as `^3fa9c1`.
        let is_made_up = |id: &&str| id.len() == 6 && id.contains(char::is_numeric);
        let id = draft.aliases.iter().find_map(|alias| alias.strip_prefix('^'));
        Self {
            title: draft.name.clone(),
            setting: draft.setting.clone(),
            first_column: draft.columns.first().and_then(|heading| Title::of(heading).name),
            has_one_column: draft.columns.len() == 1,
            id: id.filter(|id| !is_made_up(id)).map(|id| id.replace(['-', '_'], " ")),
            region: draft.region.clone(),
        }
    }

    /// The names that are not shared with a wider part of the page.
    pub fn own(&self) -> impl Iterator<Item = &str> {
        let column = self.first_column.as_ref().filter(|_| self.has_one_column);
        [self.title.as_ref(), self.setting.caption.as_ref(), self.setting.headings.first(), column]
            .into_iter()
            .flatten()
            .map(String::as_str)
    }

    /// What to call it in a remark.
    pub fn nearest(&self) -> Option<String> {
        self.setting.section_name.clone().or_else(|| self.own().next().map(str::to_owned))
    }

    fn name(&self, company: Company) -> Option<&String> {
        let Setting { caption, section_name, page_name, .. } = &self.setting;
        let own = self.title.as_ref().or(caption.as_ref());
        let column = self.first_column.as_ref().filter(|_| self.has_one_column);
        let inner = own.or(column).or(self.id.as_ref());
        match company {
            Company::None => page_name.as_ref().or(section_name.as_ref()).or(own),
            Company::OnThePage => section_name.as_ref().or(inner),
            Company::InItsSection => inner.or(section_name.as_ref()),
        }
    }

    /// What may tell it from another of its name, best first.
    fn qualifiers(&self, name: &str) -> [Option<&String>; 4] {
        let mut headings = self.setting.headings.iter().filter(|it| fold(it) != fold(name));
        let column = self.first_column.as_ref().filter(|it| fold(it) != fold(name));
        [headings.next(), column, self.id.as_ref(), headings.next()]
    }
}

/// Where the nearest other table is.
#[derive(Clone, Copy)]
enum Company {
    None,
    OnThePage,
    InItsSection,
}

pub(super) fn names(tables: &[&Labels], fallback: &str) -> Vec<Name> {
    let fallback = Some(fallback.trim()).filter(|name| !name.is_empty()).unwrap_or("Table");
    // The regions of one table count as one.
    let mut in_section: HashMap<usize, HashMap<Option<&String>, usize>> = HashMap::new();
    for labels in tables {
        let regions = in_section.entry(labels.setting.section).or_default();
        *regions.entry(labels.region.as_ref()).or_default() += 1;
    }
    let company = |labels: &Labels| {
        let regions = &in_section[&labels.setting.section];
        let is_mixed = regions.len() > 1 && regions.contains_key(&None);
        match in_section.len() {
            _ if is_mixed || regions[&labels.region.as_ref()] > 1 => Company::InItsSection,
            1 => Company::None,
            _ => Company::OnThePage,
        }
    };
    let plain: Vec<_> =
        tables.iter().map(|it| it.name(company(it)).map_or(fallback, String::as_str)).collect();
    let with_region = |(labels, name): (&&Labels, &&str)| match &labels.region {
        Some(region) => qualified(name, region),
        None => name.chars().take(LONGEST_NAME).collect(),
    };
    let mut names: Vec<String> = tables.iter().zip(&plain).map(with_region).collect();
    qualify_twins(tables, &mut names);
    number_twins(&mut names);
    let with_aliases = |((labels, plain), given): ((&&Labels, &str), String)| {
        let heading = labels.setting.headings.first().map(String::as_str);
        let mut aliases: Vec<_> = std::iter::once(plain)
            .chain(heading.filter(|_| !matches!(company(labels), Company::InItsSection)))
            .filter(|alias| fold(alias) != fold(&given) && tables.len() > 1)
            .map(str::to_owned)
            .collect();
        aliases.dedup();
        Name { given, aliases }
    };
    tables.iter().zip(plain).zip(names).map(with_aliases).collect()
}

/// Two tables called `Weather` become `Weather (Spring)` and `Weather (Winter)`.
fn qualify_twins(tables: &[&Labels], names: &mut [String]) {
    let mut places: HashMap<_, Vec<_>> = HashMap::new();
    for (place, name) in names.iter().enumerate() {
        places.entry(fold(name)).or_default().push(place);
    }
    for twins in places.values().filter(|twins| twins.len() > 1) {
        let qualifiers: Vec<_> =
            twins.iter().map(|&it| tables[it].qualifiers(&names[it])).collect();
        let tells_apart = |&kind: &usize| {
            let distinct: HashSet<_> = qualifiers.iter().map(|all| all[kind]).collect();
            distinct.len() == twins.len()
        };
        let Some(kind) = (0..qualifiers[0].len()).find(tells_apart) else { continue };
        for (&place, all) in twins.iter().zip(&qualifiers) {
            if let Some(qualifier) = all[kind] {
                names[place] = qualified(&names[place], qualifier);
            }
        }
    }
}

fn number_twins(names: &mut [String]) {
    let mut uses = HashMap::new();
    for name in names {
        while let count @ 2.. =
            *uses.entry(fold(name)).and_modify(|count| *count += 1).or_insert(1_usize)
        {
            let start: String = name.chars().take(LONGEST_NAME - 10).collect();
            *name = format!("{start} {count}");
        }
    }
}
