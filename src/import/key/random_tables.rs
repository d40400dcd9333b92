//! Finding the random tables among a key's other lists, for `tables::read`.

use std::collections::HashMap;

use super::label;
use super::note::{self, Kind, Line};
use super::remarks::Remarks;
use super::words;
use crate::names::{Name, fold};
use crate::tables::{self, Table};

/// How far above a table its title may be, in lines that are not blank.
const CAPTION_REACH: usize = 4;
/// The most lines that one row wraps over.
const LONGEST_ROW: usize = 4;

/// A table as Markdown, with the words that stand over it.
pub(super) struct Found {
    title: String,
    markdown: String,
}

/// Its dice as written, with their least and greatest totals.
fn dice_in(text: &str) -> Option<(String, u32, u32)> {
    let found = pattern!(r"(?i)\b(\d?)d(\d{1,3}\b|%)").captures(text)?;
    let count = found[1].parse().unwrap_or(1);
    Some((found[0].to_owned(), count, count * found[2].parse().unwrap_or(100)))
}

fn names_table(title: &str) -> bool {
    title.len() < 80 && pattern!(r"(?i)wandering|random|rumou?rs|\btable\b").is_match(title)
}

fn range_of(text: &str) -> Option<(u32, u32, &str)> {
    let found = pattern!(r"^[-* ]*(\d{1,3})(?: ?[-–] ?(\d{1,3}))?[.):*]*[ \t]+").captures(text)?;
    let number = |it: &str| if it == "00" { Some(100) } else { it.parse().ok() };
    let low = number(&found[1])?;
    Some((low, found.get(2).map_or(Some(low), |it| number(it.as_str()))?, &text[found[0].len()..]))
}

/// Marks the lines of each table, so that its rows are taken neither for areas nor for their contents.
pub(super) fn take(lines: &mut [Line], note: &str) -> Vec<Found> {
    let mut found = Vec::new();
    let mut heading = note.to_owned();
    let mut above: Vec<usize> = Vec::new();
    let mut place = 0;
    while let Some(line) = lines.get(place) {
        if line.depth().is_some() {
            heading = line.title();
            above.clear();
        }
        let near = &above[above.len().saturating_sub(CAPTION_REACH)..];
        let is_title =
            |it: &&Line| it.text.len() < 80 && !it.text.ends_with('.') && !it.text.starts_with('>');
        let captions = || near.iter().rev().map(|&it| &lines[it]);
        let caption = || captions().filter(is_title).map(Line::title).find(|it| names_table(it));
        let dice = || {
            let is_for_table = |(nth, it): &(usize, &Line)| {
                is_title(it) && (*nth == 0 || it.depth().is_some() || names_table(&it.text))
                    || *nth == 0 && pattern!(r"(?i)\broll\b.*:$").is_match(&it.text)
            };
            captions().enumerate().filter(is_for_table).find_map(|(_, it)| dice_in(&it.text))
        };
        let table = match line.kind {
            Kind::Text if lines.get(place + 1).is_some_and(|it| note::is_rule(&it.text)) => {
                piped(&lines[place..], || {
                    dice().is_some()
                        || caption().is_some()
                        || heading.to_lowercase().contains("encounters")
                })
            }
            Kind::Text if range_of(&line.text).is_some_and(|it| it.0 <= 3) => {
                ranged(&lines[place..], dice(), caption().is_some())
            }
            Kind::Text if line.text.starts_with("- ") || line.text.starts_with("* ") => {
                let is_named = captions().next().is_some_and(|it| {
                    is_title(&it) && note::item(&it.text).is_none() && names_table(&it.text)
                });
                let rows = lines[place..]
                    .iter()
                    .take_while(|it| is_named && note::item(&it.text).is_some());
                Some(rows.map(|it| &*it.text).collect::<Vec<_>>())
                    .filter(|it| it.len() > 2)
                    .map(|it| (it.len(), it.join("\n")))
            }
            _ => None,
        };
        if let Some((length, markdown)) = table {
            let own = captions()
                .next()
                .filter(|it| {
                    is_title(it)
                        && it.text.split(' ').count() <= 6
                        && !it.text.to_lowercase().starts_with("roll")
                })
                .map(Line::title);
            let title = caption()
                .or(own.filter(|it| !it.to_lowercase().starts_with('d') || dice_in(it).is_none()))
                .unwrap_or(heading.clone());
            let title = label::split(&title)
                .map(|it| it.1)
                .filter(|it| !it.is_empty())
                .unwrap_or(&title)
                .to_owned();
            found.push(Found { title, markdown });
            lines[place..place + length]
                .iter_mut()
                .filter(|it| it.kind == Kind::Text)
                .for_each(|it| it.kind = Kind::RandomTable);
            above.clear();
            place += length;
        } else {
            above.extend((!line.is_blank() && line.kind != Kind::Margin).then_some(place));
            place += 1;
        }
    }
    found
}

fn piped(lines: &[Line], is_announced: impl Fn() -> bool) -> Option<(usize, String)> {
    let rows = lines.iter().take_while(|it| it.text.contains('|')).count();
    let id = lines[rows..].iter().take(2).position(|it| it.text.starts_with('^'));
    let header = words::plain(&note::cells(&lines[0].text).swap_remove(0)).to_lowercase();
    let is_key = words::among(&header, "hex room area key");
    let is_random = dice_in(&header).is_some()
        || header.starts_with("roll")
        || header == "die"
        || id.is_some()
        || (!is_key && is_announced());
    let length = rows + id.map_or(0, |it| it + 1);
    (is_random && rows > 2).then(|| {
        (
            length,
            lines[..length]
                .iter()
                .map(|it| it.text.trim_start_matches(['>', ' ']))
                .collect::<Vec<_>>()
                .join("\n"),
        )
    })
}

fn ranged(
    lines: &[Line],
    dice: Option<(String, u32, u32)>,
    is_named: bool,
) -> Option<(usize, String)> {
    if dice.is_none() && !is_named {
        return None;
    }
    let most = dice.as_ref().map_or(100, |it| it.2);
    let mut rows: Vec<(u32, u32, String)> = Vec::new();
    let mut length = 0;
    for (place, line) in lines.iter().enumerate().take_while(|(_, it)| it.depth().is_none()) {
        let last = rows.last().map_or(0, |it| it.1);
        match (range_of(&line.text), rows.last_mut()) {
            (Some((low, high, text)), _) if low > last && low <= last + 3 && last < most => {
                rows.push((low, high, text.into()))
            }
            // The numbers run past the dice, so they are a key.
            (Some((low, ..)), _) if low == last + 1 => return None,
            _ if line.is_blank() || line.kind == Kind::Margin => continue,
            (None, Some(row))
                if place == length
                    && row.2.len() < LONGEST_ROW * 60
                    && (line.text.trim_start().starts_with(char::is_lowercase)
                        || !row.2.ends_with('.') && last < most && dice.is_some()) =>
            {
                row.2.extend([" ", line.text.trim()])
            }
            _ => break,
        }
        length = place + 1;
    }
    let is_whole = rows.last()?.1 == most || (is_named && rows.len() > 2);
    let rows: String = rows
        .iter()
        .map(|(low, high, text)| format!("| {low}-{high} | {} |\n", text.replace('|', "\\|")))
        .collect();
    is_whole.then(|| {
        (
            length,
            format!("| {} | Result |\n|---|---|\n{rows}", dice.map_or("Roll".into(), |it| it.0)),
        )
    })
}

/// The tables, each named for the adventure, and the name of the one for wandering monsters.
pub(super) fn read(
    found: Vec<Found>,
    adventure: &str,
    remarks: &mut Remarks,
) -> (Vec<Table>, Option<Name>) {
    let mut read = Vec::new();
    let mut uses: HashMap<String, usize> = HashMap::new();
    for Found { title, markdown } in found {
        match tables::read(&format!("# {title}\n\n{markdown}"), "Table") {
            Ok(tables) => read.extend(tables.into_iter().map(|table| {
                let own: String = table.name().chars().take(100).collect();
                let name = if fold(&own).contains(&fold(adventure)) {
                    own
                } else {
                    format!("{own} ({adventure})")
                };
                match uses.entry(fold(&name)).and_modify(|it| *it += 1).or_insert(1) {
                    1 => renamed(table, &name, adventure),
                    count => renamed(table, &format!("{name} {count}"), adventure),
                }
            })),
            Err(error) => {
                let error = error.to_string();
                let cause = error
                    .split_once(": ")
                    .filter(|it| it.0.starts_with("line"))
                    .map_or(&*error, |it| it.1);
                remarks.add(format!("The table `{title}` is kept only as text: {cause}"));
            }
        }
    }
    let says = |table: &&Table, word: &str| {
        let name = table.name().replace(&format!("({adventure})"), "");
        table.columns().iter().chain([&name]).any(|it| it.to_lowercase().contains(word))
    };
    let wandering =
        ["wandering", "encounter"].iter().find_map(|word| read.iter().find(|it| says(it, word)));
    let wandering = wandering.map(|table| table.name().into());
    (read, wandering)
}

/// Goes through the stored form, which keeps the old name for the adventure's own links.
fn renamed(table: Table, name: &str, adventure: &str) -> Table {
    let changed = serde_json::to_value(&table).and_then(|mut stored| {
        let mut aliases = stored["aliases"].as_array().cloned().unwrap_or_default();
        aliases.push(table.name().into());
        stored["aliases"] = aliases.into();
        stored["name"] = name.into();
        stored["file"] = adventure.into();
        serde_json::from_value(stored)
    });
    changed.unwrap_or(table)
}
