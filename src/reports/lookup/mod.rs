//! The library as people read and search it.

mod page;
mod search;

use std::sync::Arc;

use serde_json::{Value, json};

use crate::content::{Blow, Equipment, Listing, Resolves};
use crate::names::{Fit, Name, fit, fold, listing};
use crate::narration::markup::{Line, Role};

pub(crate) use crate::narration::monster::{blows, stat_block};
pub(crate) use page::{page, summary};
pub(crate) use search::{Index, Shelf};

/// Every name that leads to it.
fn names(listing: &Listing) -> impl Iterator<Item = &Name> {
    let (aliases, other): (&[Name], _) = match listing {
        Listing::Procedure(procedure) => (&procedure.aliases, None),
        Listing::Class(class) => (&class.aliases, None),
        Listing::FollowerKind(kind) => (&kind.aliases, None),
        Listing::Structure(structure) => (&structure.aliases, None),
        Listing::Equipment(row) => (&row.aliases, row.listed.as_ref()),
        Listing::Spell(spell) => (&[], spell.reversed.as_ref().map(|form| &form.name)),
        Listing::Monster(_) | Listing::MagicItem(_) | Listing::Status(_) | Listing::Race(_) => {
            (&[], None)
        }
    };
    [listing.name()].into_iter().chain(aliases).chain(other)
}

/// All that bear the name, or else the one entry that it begins or misspells. Never empty.
pub(crate) fn find(everything: &[Listing], name: &str) -> Result<Vec<Listing>, String> {
    let typed = fold(name.trim());
    // Followers, structures and conditions are seldom meant, so they never make another entry's name ambiguous.
    let is_minor = |listing: &Listing| {
        matches!(listing, Listing::FollowerKind(_) | Listing::Structure(_) | Listing::Status(_))
    };
    let fit = |listing| {
        let fit = names(listing).filter_map(|name| fit(&typed, &fold(name))).min()?;
        Some((fit != Fit::Exact, is_minor(listing), fit))
    };
    let best = everything.iter().filter_map(fit).min();
    let found: Vec<_> = match best {
        Some(_) => everything.iter().filter(|listing| fit(listing) == best).cloned().collect(),
        None => Index::new(everything.to_vec()).search(name, None).into_iter().cloned().collect(),
    };
    let mut distinct: Vec<_> = found.iter().map(|listing| &**listing.name()).collect();
    distinct.dedup();
    match (distinct.len(), best) {
        (0, _) => Err(format!("the library has nothing like `{name}`")),
        (1, Some(_)) | (_, Some((.., Fit::Exact))) => Ok(found),
        (_, Some(_)) => Err(format!("`{name}` could be {}", listing(&distinct))),
        (_, None) => {
            Err(format!("the library has no `{name}`; nearest are {}", listing(&distinct)))
        }
    }
}

pub(crate) fn row(listing: &Listing) -> Line {
    Line::of(Role::Name, format!("{:<44}", listing.name())).muted(summary(listing))
}

/// For a search with a filter in it, such as `cr:5`, a row for each entry that it leaves.
pub(crate) fn filtered(everything: &[Listing], query: &str) -> Option<Vec<Line>> {
    let is_filter =
        |word: &str| word.split_once(':').is_some_and(|(key, _)| search::FILTERS.contains(&key));
    if !query.split_whitespace().any(is_filter) {
        return None;
    }
    let rows: Vec<_> =
        Index::new(everything.to_vec()).search(query, None).into_iter().map(row).collect();
    Some(if rows.is_empty() {
        vec![Line::of(Role::Muted, "The library has nothing of that sort.")]
    } else {
        rows
    })
}

/// A line for each sort of thing.
pub(crate) fn price_list(mut rows: Vec<Arc<Equipment>>) -> Vec<Line> {
    rows.retain(|row| row.price() > 0);
    rows.sort_by_key(|row| (row.item.sort, row.item.name.clone()));
    let priced = |row: &Arc<Equipment>| {
        let lot = if row.lot > 1 { format!(" ×{}", row.lot) } else { String::new() };
        Line::of(Role::Plain, format!("{}{lot} ", row.item.name))
            .with(Role::Key, summary(&Listing::Equipment(row.clone())))
            .unbreakable()
    };
    let line = |alike: &[Arc<Equipment>]| {
        Line::of(Role::Heading, format!("{}: ", alike[0].item.sort))
            .then(Line::join(alike.iter().map(priced), ", "))
    };
    rows.chunk_by(|left, right| left.item.sort == right.item.sort).map(line).collect()
}

pub(crate) fn pages(listings: &[Listing]) -> Vec<Line> {
    listings.iter().map(page).collect::<Vec<_>>().join(&Line::new())
}

/// The entry as a pack would write it, with whatever the rules work out filled in.
pub(crate) fn json(listing: &Listing) -> Value {
    let mut object = match listing {
        Listing::Procedure(procedure) => json!(procedure),
        Listing::Spell(spell) if spell.school.is_empty() => json!(spell),
        Listing::Spell(spell) => {
            let mut object = json!(spell);
            object["concentration"] = json!(spell.concentration);
            object
        }
        Listing::MagicItem(item) => json!(item),
        Listing::Class(class) => json!(class),
        Listing::Race(race) => json!(race),
        Listing::Status(status) => json!(status),
        Listing::FollowerKind(kind) => json!(kind),
        Listing::Structure(structure) => json!(structure),
        Listing::Equipment(row) => {
            let mut object = json!(row);
            object["name"] = json!(row.listed.as_ref().unwrap_or(&row.item.name));
            object
        }
        Listing::Monster(monster) => {
            let mut object = json!(monster);
            object["ac"] = json!(monster.ac);
            if let Some(block) = &monster.block {
                object["cr"] = json!(block.cr.number());
                object["abilities"] = json!(block.scores);
                object["xp"] = json!(block.cr.xp());
            } else {
                object["morale"] = json!(monster.morale);
                object["thac0"] = json!(monster.thac0());
                object["xp"] = json!(monster.xp());
                object["saves"] = json!(monster.saves());
            }
            let routine = |blows: &Vec<Blow>| blows.iter().map(blow_json).collect::<Vec<_>>();
            object["attacks"] = json!(monster.attacks.iter().map(routine).collect::<Vec<_>>());
            object
        }
    };
    object["kind"] = json!(Shelf::of(listing));
    let coverage = listing.coverage();
    object["resolves"] = json!(coverage.resolves);
    if coverage.resolves != Resolves::All {
        object["left"] = json!(coverage.left);
    }
    object
}

/// `times` is always there, and `damage` holds all the dice.
fn blow_json(blow: &Blow) -> serde_json::Value {
    let mut object = json!(Blow { extra_damage: None, ..blow.clone() });
    object["times"] = json!(blow.times);
    let riders = object.get_mut("riders").and_then(Value::as_array_mut).into_iter().flatten();
    for rider in riders.filter_map(Value::as_object_mut) {
        // Scripts know it by the name that it has among riders.
        rider.remove("Afflict").into_iter().for_each(|it| _ = rider.insert("Inflict".into(), it));
    }
    if let Some(damage) = blow.damage_text() {
        object["damage"] = json!(damage);
    }
    object
}
