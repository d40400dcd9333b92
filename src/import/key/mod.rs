//! Keyed adventures: Markdown, text copied from a PDF, or a folder of notes.
//!
//! Each file becomes a [`Note`], which is cut into [`Sections`]. The paragraphs of a section then go to the readers
//! of exits, monsters, treasure and read-aloud text.

mod bestiary;
mod catalogue;
mod exits;
mod hexes;
mod keys;
mod label;
mod loot;
mod mermaid;
mod monsters;
mod note;
mod numbering;
mod outline;
mod pages;
mod paragraphs;
mod random_tables;
mod read_aloud;
mod remarks;
mod sections;
mod stat_blocks;
mod stat_lines;
#[cfg(test)]
mod tests;
mod words;

use super::Lore;
use crate::content::{Listed, Monster};
use std::collections::HashSet;
use std::sync::Arc;

use super::Source;
use crate::content::adventure::{Adventure, Area, Layout, MOST_AREAS, MOST_HEXES};
use crate::names::{LONGEST_NAME, Name};
use keys::Keys;
use note::{Format, Kind, Note};
use paragraphs::Paragraph;
use remarks::Remarks;
use sections::Sections;
use stat_blocks::StatBlocks;

pub(super) fn read(sources: &[Source], name: &str, lore: Lore) -> Result<Adventure, String> {
    if sources.iter().all(|source| source.text.trim().is_empty()) {
        return Err(
            "it has no text; give a key in Markdown or plain text, or a folder of `.md` notes"
                .into(),
        );
    }
    let mut remarks = Remarks::default();
    let mut notes: Vec<_> = sources.iter().map(Note::of).collect();
    let mut tables = Vec::new();
    for note in &mut notes {
        if note.format == Format::Plain {
            pages::mark_margins(&mut note.lines);
        }
        stat_blocks::mark(&mut note.lines);
        tables.extend(random_tables::take(&mut note.lines, &note.name));
        if note.format == Format::Plain {
            pages::mark_chapters(&mut note.lines);
        }
    }
    let own_name = if let [only] = &notes[..] { title(only) } else { None };
    let name: String = own_name.as_deref().unwrap_or(name).chars().take(LONGEST_NAME).collect();
    let sections = match <[Note; 1]>::try_from(notes) {
        Ok([only]) => Sections::of_file(only, &name, &mut remarks),
        Err(notes) => Sections::of_folder(notes, &name, &mut remarks),
    };
    let hexes = sections
        .areas
        .iter()
        .filter(|it| it.label.as_ref().is_some_and(label::Label::is_hex))
        .count();
    let is_site = hexes * 2 <= sections.areas.len()
        || sections.areas.iter().any(|it| it.label.as_ref().is_some_and(|it| it.key == "999"));
    let layout = if is_site { Layout::Site } else { Layout::Region };
    let mut adventure = Adventure { name: (&name).into(), layout, ..Adventure::default() };
    if sections.areas.len() > if is_site { MOST_AREAS } else { MOST_HEXES } {
        // The caller refuses it by their number, so they need not be read.
        adventure.areas = vec![Arc::default(); sections.areas.len()];
        return Ok(adventure);
    }
    let rest: Vec<_> =
        sections.rest.iter().map(|lines| note::joined(lines)).filter(|it| !it.is_empty()).collect();
    adventure.text = rest.join("\n\n");
    adventure.hex_miles = if is_site { None } else { hexes::miles(&adventure.text) };
    (adventure.tables, adventure.wandering) = random_tables::read(tables, &name, &mut remarks);
    read_areas(&sections, lore, &mut adventure, &mut remarks);
    adventure.remarks = remarks.finish();
    Ok(adventure)
}

/// The adventure's name, if its file gives one.
fn title(note: &Note) -> Option<String> {
    let is_title = |line: &&note::Line| match note.format {
        Format::Markdown => line.depth() == Some(1),
        Format::Plain => {
            line.kind != Kind::Margin
                && label::run_in_name(&line.text).is_some_and(|it| it.0 == line.text)
        }
    };
    let first =
        note.lines.iter().find(|line| note.format == Format::Plain || line.depth().is_some());
    let heading = first.filter(is_title).map(note::Line::title).filter(|it| {
        label::split(it).is_none()
            && !label::is_about_the_adventure(it)
            && !it.to_lowercase().starts_with("level")
    });
    note.property("title")
        .map(str::to_owned)
        .or(heading)
        .filter(|it| it.contains(char::is_alphanumeric))
}

fn read_areas(sections: &Sections, lore: Lore, adventure: &mut Adventure, remarks: &mut Remarks) {
    let keys = Keys::of(&sections.areas, remarks);
    let catalogue = catalogue::Catalogue::of(lore.edition);
    let mut kept = bestiary::Bestiary::default();
    for monster in lore.kept.iter().filter_map(Monster::within) {
        kept.add(&monster.name, monster);
    }
    // An area may count a monster whose stat block comes later, so all of those are read first.
    let mut own = StatBlocks::default();
    for lines in &sections.rest {
        own.read(None, lines, &paragraphs::of(lines), remarks);
    }
    let mut blocks = Vec::new();
    for (section, key) in sections.areas.iter().zip(&keys.keys) {
        let has_one = section.lines.iter().any(|line| stat_lines::may_hold_one(&line.text));
        blocks.push(if has_one {
            own.read(Some(key), &section.lines, &paragraphs::of(&section.lines), remarks)
        } else {
            Vec::new()
        });
    }
    let mut areas = Vec::new();
    let mut told = Vec::new();
    for (place, (section, blocks)) in sections.areas.iter().zip(blocks).enumerate() {
        let key = &keys.keys[place];
        let paragraphs = paragraphs::of(&section.lines);
        let (read_aloud, is_withheld) = read_aloud::of(&paragraphs);
        if is_withheld {
            remarks.about(Some(key), read_aloud::WITHHELD);
        }
        let monsters = monsters::of(
            key,
            &paragraphs,
            blocks,
            [&own.bestiary, &kept, &catalogue.bestiary],
            remarks,
        );
        let is_hex = adventure.layout == Layout::Region;
        told.push(if is_hex { Vec::new() } else { exits::of(place, &paragraphs, &keys, remarks) });
        areas.push(Area {
            key: key.clone(),
            name: (&section.name).into(),
            read_aloud,
            text: note::joined(&section.lines),
            level: section.level,
            terrain: is_hex
                .then(|| hexes::terrain(key, &section.name, &paragraphs, remarks))
                .flatten(),
            treasure: loot::of(catalogue, key, &paragraphs, &monsters, remarks),
            monsters,
            links: links(&paragraphs),
            ..Area::default()
        });
    }
    for graph in &sections.graphs {
        for (from, exit) in mermaid::exits(graph, &sections.areas, &keys, remarks) {
            told[from].push(exit);
        }
    }
    let exits = exits::joined(told, &keys.keys);
    adventure.areas = areas
        .into_iter()
        .zip(exits)
        .map(|(area, exits)| Arc::new(Area { exits, ..area }))
        .collect();
    adventure.monsters = own.monsters;
}

/// The notes that an area links to.
fn links(paragraphs: &[Paragraph]) -> Vec<Name> {
    let targets =
        paragraphs.iter().flat_map(|it| &it.words).filter_map(|word| word.link.as_deref());
    let notes = targets
        .filter(|it| !it.contains("://"))
        .filter_map(|it| it.split('#').next()?.rsplit('/').next());
    let mut seen = HashSet::new();
    notes
        .filter(|it| !it.is_empty() && seen.insert(*it))
        .map(|it| it.trim_end_matches(".md").replace("%20", " ").into())
        .collect()
}
