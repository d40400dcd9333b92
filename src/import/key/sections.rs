//! Cutting notes into their areas and the text around them.

use super::label::{self, Label};
use super::note::{self, Format, Kind, Line, Note};
use super::numbering::Certainty;
use super::outline::{self, Start};
use super::pages::Wrapping;
use super::remarks::Remarks;
use super::words;
use crate::import::stat_block;

/// The text of one area.
pub(super) struct Section {
    pub label: Option<Label>,
    pub name: String,
    /// The name of its file, where it has one to itself. Links may call it that.
    pub note: Option<String>,
    pub level: Option<u8>,
    pub lines: Vec<Line>,
}

/// A Mermaid graph.
pub(super) struct Graph {
    pub lines: Vec<String>,
    pub level: Option<u8>,
    /// How many areas stand before it.
    pub place: usize,
}

#[derive(Default)]
pub(super) struct Sections {
    pub areas: Vec<Section>,
    /// What belongs to no area, a note at a time.
    pub rest: Vec<Vec<Line>>,
    pub graphs: Vec<Graph>,
}

impl Sections {
    pub fn of_file(mut note: Note, name: &str, remarks: &mut Remarks) -> Self {
        let mut sections = Self::default();
        let rows = keyed_rows(&note.lines);
        let (mut starts, certainty) = outline::numbered(&note);
        let is_region = rows.iter().any(|it| it.label.as_ref().is_some_and(Label::is_hex));
        if is_region
            || (!rows.is_empty() && (starts.is_empty() || certainty == Certainty::Possible))
        {
            starts.retain(|it| it.label.as_ref().is_some_and(Label::is_hex));
            starts.extend(rows);
            starts.sort_by_key(|start| start.line);
            starts.dedup_by_key(|start| start.line);
        } else if starts.is_empty()
            || (certainty == Certainty::Possible && note.format == Format::Markdown)
        {
            let named = outline::unnumbered(&mut note);
            if !named.is_empty() {
                remarks.add(
                    "The areas have no numbers, so they are numbered in the order of their titles",
                );
                starts = named;
            }
        }
        if starts.is_empty() {
            remarks.add("No key was found, so it is all one area; begin each with a line such as `## 1. Gate`");
            sections.add_whole(note, None, name);
        } else {
            sections.add(note, starts, remarks);
        }
        sections
    }

    pub fn of_folder(mut notes: Vec<Note>, name: &str, remarks: &mut Remarks) -> Self {
        // The names come sorted as text, a folder at a time. People count 9 before 10.
        for folder in notes.chunk_by_mut(|first, second| first.name < second.name) {
            folder
                .sort_by_cached_key(|note| title(note).0.map(|it| (it.series, it.number, it.key)));
        }
        let keys: Vec<_> = notes.iter().map(inner_key).collect();
        let has_numbers =
            keys.iter().any(|key| !key.is_empty()) || notes.iter().any(|it| title(it).0.is_some());
        let mut sections = Self::default();
        let mut others = Vec::new();
        for (note, key) in notes.into_iter().zip(keys) {
            let (label, title) = title(&note);
            let says_area = ["type", "tags"]
                .iter()
                .filter_map(|it| note.property(it))
                .any(|it| words::has(&words::of(it), "room area"));
            let is_aside = || {
                label::is_about_the_adventure(&title)
                    || words::squashed(&title) == words::squashed(name)
                    || is_no_place(&note)
            };
            if !key.is_empty() {
                sections.add(note, key, remarks);
            } else if label.is_some() || says_area || (!has_numbers && !is_aside()) {
                sections.add_whole(note, label, &title);
            } else {
                others.push(note.name.clone());
                sections.add(note, Vec::new(), remarks);
                if let Some(lines) = sections
                    .rest
                    .last_mut()
                    .filter(|it| !it.iter().take(20).any(|it| it.depth() == Some(1)))
                {
                    lines.insert(0, Line { text: format!("# {title}"), kind: Kind::Heading(1) });
                }
            }
        }
        if !others.is_empty() {
            remarks.add(format!(
                "These notes are not areas, and are kept as text: {}",
                crate::names::listing(&others)
            ));
        }
        sections
    }

    fn add_whole(&mut self, mut note: Note, label: Option<Label>, name: &str) {
        let level = level_of(&note);
        self.add_graphs(&note.lines, level);
        let first = note.lines.iter().position(|it| it.kind != Kind::FrontMatter && !it.is_blank());
        let repeats_name = |line: &Line| {
            let title = line.title();
            line.depth().is_some() && label::of_title(&title).map_or(&*title, |it| it.1) == name
        };
        if let Some(first) = first.filter(|&first| repeats_name(&note.lines[first])) {
            note.lines.remove(first);
        }
        let (margins, mut lines): (Vec<_>, _) =
            note.lines.into_iter().partition(|it| it.kind == Kind::Margin);
        if note.format == Format::Plain {
            lines = Wrapping::of(&lines).undo(lines, 0);
        }
        self.rest.push(margins);
        self.areas.push(Section {
            label,
            name: name.to_owned(),
            note: Some(note.name),
            level,
            lines,
        });
    }

    fn add_graphs(&mut self, lines: &[Line], level: Option<u8>) {
        for graph in lines.split(|it| it.kind != Kind::Mermaid).filter(|it| !it.is_empty()) {
            let lines = graph.iter().map(|line| line.text.clone()).collect();
            self.graphs.push(Graph { lines, level, place: self.areas.len() });
        }
    }

    fn add(&mut self, note: Note, starts: Vec<Start>, remarks: &mut Remarks) {
        let wrapping = (note.format == Format::Plain).then(|| Wrapping::of(&note.lines));
        let unwrapped = |lines, width| match &wrapping {
            Some(wrapping) => wrapping.undo(lines, width),
            None => lines,
        };
        let mut level = level_of(&note);
        let mut starts = starts.into_iter().peekable();
        let mut rest = Vec::new();
        let mut margins = Vec::new();
        // The depth of heading that ends the area in hand, and the width of its first line.
        let mut open: Option<(usize, usize)> = None;
        let mut last_depth = 1;
        let mut graph = Vec::new();
        for (place, line) in note.lines.iter().enumerate() {
            if line.kind == Kind::Mermaid {
                graph.push(line.clone());
            } else {
                self.add_graphs(&std::mem::take(&mut graph), level);
            }
            let start = starts.next_if(|start| start.line == place);
            let title = line.depth().filter(|_| start.is_none()).map(|depth| (depth, line.title()));
            let is_last = starts.peek().is_none();
            let closes = |(depth, title): &(usize, String)| {
                open.is_some_and(|(own, _)| {
                    *depth <= own.max(if is_last { 2 } else { 1 }).min(own + 1)
                        && (*depth <= own || label::is_about_the_adventure(title))
                }) || label::level(title).is_some()
                    && label::introduces_areas(title)
                    && title.len() < 60
                    && open.is_none_or(|(own, _)| *depth <= own + 1)
            };
            if (start.is_some() || title.as_ref().is_some_and(closes))
                && let Some((_, width)) = open.take()
                && let Some(area) = self.areas.last_mut()
            {
                area.lines = unwrapped(std::mem::take(&mut area.lines), width);
                let is_between = starts.peek().is_some_and(|next| {
                    next.label.is_some() && note.lines[next.line].kind == line.kind
                });
                if let Some((_, title)) = title.as_ref().filter(|it| {
                    is_between
                        && !label::is_about_the_adventure(&it.1)
                        && !label::introduces_areas(&it.1)
                }) {
                    remarks.add(format!(
                        "`{title}` has no number, so it is kept as text, and is no area"
                    ));
                }
            }
            if let Some(Start { label, name, text, .. }) = start {
                let is_row = line.text.trim_start().starts_with('|') || text.contains('\n');
                let lines = text.lines().map(Line::new).collect();
                self.areas.push(Section { label, name, note: None, level, lines });
                let is_row = is_row
                    || (line.depth().is_none()
                        && line.text.matches(['|', '\t']).count() > 1
                        && !line.text.contains("[["));
                open = (!is_row).then_some((line.depth().unwrap_or(last_depth), line.text.len()));
            } else if line.kind == Kind::Margin {
                margins.push(line.clone());
            } else if let Some(area) = self.areas.last_mut().filter(|_| open.is_some()) {
                area.lines.push(line.clone());
            } else {
                if let Some((depth, title)) = &title {
                    last_depth = *depth;
                    level = label::level(title).or(level);
                }
                rest.push(line.clone());
            }
        }
        self.add_graphs(&graph, level);
        if let Some(((_, width), area)) = open.zip(self.areas.last_mut()) {
            area.lines = unwrapped(std::mem::take(&mut area.lines), width);
        }
        self.rest.extend([margins, unwrapped(rest, 0)]);
    }
}

fn level_of(note: &Note) -> Option<u8> {
    let stated = ["level", "dungeon-level", "dungeon_level", "floor"]
        .iter()
        .find_map(|it| note.property(it)?.parse().ok());
    let first = note.lines.first().filter(|line| line.text.len() < 60 && !line.text.ends_with('.'));
    stated
        .or_else(|| label::level(&first?.title()))
        .or_else(|| label::level(&note.name.replace(['-', '_'], " ")))
}

/// The key and the name of a note that may be one area.
fn title(note: &Note) -> (Option<Label>, String) {
    let first = note.lines.iter().find(|it| it.kind != Kind::FrontMatter && !it.is_blank());
    let heading = first.filter(|line| line.depth().is_some()).map(Line::title);
    let heading = heading.filter(|it| !label::is_about_the_adventure(it));
    // A file's name may have hyphens for its spaces.
    let file = match note.name.contains(' ') {
        true => note.name.clone(),
        false => pattern!(r"[-_]([[:alpha:]])|([[:alpha:]]{2})[-_]")
            .replace_all(&note.name, "$2 $1")
            .replace('_', " "),
    };
    let titles: Vec<_> = heading
        .iter()
        .chain([&file])
        .map(|title| match label::of_title(title) {
            Some((label, name)) => (Some(label), name),
            None => (None, title.as_str()),
        })
        .collect();
    let stated = ["key", "room", "area", "number", "hex"]
        .iter()
        .find_map(|it| label::split(note.property(it)?));
    let label = stated.map(|it| it.0).or(titles.iter().find_map(|it| it.0.clone()));
    let name = titles.iter().map(|it| it.1).find(|name| !name.is_empty()).unwrap_or_default();
    let is_cover = label.as_ref().is_some_and(|it| it.number == 0 && !it.is_hex())
        && label::is_about_the_adventure(name);
    (label.filter(|_| !is_cover), name.to_owned())
}

/// The areas within one note of a folder. A room's own note may hold a numbered list.
fn inner_key(note: &Note) -> Vec<Start> {
    let rows = keyed_rows(&note.lines);
    if rows.iter().any(|it| it.label.as_ref().is_some_and(Label::is_hex)) {
        return rows;
    }
    let (starts, certainty) = outline::numbered(note);
    let is_headed = starts.iter().all(|it| note.lines[it.line].depth().is_some());
    let (label, name) = title(note);
    let is_room = label.is_some() && !label::introduces_areas(&name);
    let is_key = starts.len() > 1 && certainty == Certainty::Likely && (is_headed || !is_room);
    if is_key { starts } else { Vec::new() }
}

/// Whether a note is only a monster, a table or a graph.
fn is_no_place(note: &Note) -> bool {
    let mut prose =
        note.lines.iter().filter(|it| it.kind == Kind::Text && !it.is_blank()).peekable();
    let says_other = ["type", "tags"]
        .iter()
        .filter_map(|it| note.property(it))
        .any(|it| words::has(&words::of(it), "monster npc creature item faction"));
    let has_other =
        note.lines.iter().any(|it| matches!(it.kind, Kind::RandomTable | Kind::Mermaid));
    let first = note.lines.iter().find(|it| it.kind != Kind::FrontMatter && !it.is_blank());
    says_other
        || first.is_some_and(|it| it.kind == Kind::StatBlock)
        || (prose.peek().is_none() && has_other)
        || prose.take(3).any(|line| {
            stat_block::start(&line.text)
                .is_some_and(|at| !line.text[..at].contains(char::is_alphabetic))
        })
}

/// The rows of each table that has a column of hexes or of rooms.
fn keyed_rows(lines: &[Line]) -> Vec<Start> {
    let mut starts = Vec::new();
    let mut header: Option<(Vec<String>, usize)> = None;
    for (place, line) in lines.iter().enumerate() {
        if line.kind != Kind::Text || !line.text.contains(['|', '\t']) {
            header = None;
            continue;
        }
        let cells = note::cells(&line.text);
        if let Some((headings, column)) = &header {
            starts.extend(row(place, &cells, headings, *column));
            continue;
        }
        let headings: Vec<_> = cells.iter().map(|cell| words::plain(cell)).collect();
        let is_key = |it: &String| {
            words::among(
                &words::squashed(it),
                "hex hexes hexno hexnumber hexid coords coordinates room area key roomno",
            )
        };
        let has_terrain = headings.iter().any(|it| it.eq_ignore_ascii_case("terrain"));
        let column = headings.iter().position(is_key).or(has_terrain.then_some(0));
        header = column.map(|column| (headings, column));
    }
    starts
}

fn row(line: usize, cells: &[String], headings: &[String], key_column: usize) -> Option<Start> {
    let key = words::plain(cells.get(key_column)?);
    let (label, name) = label::split(&key)?;
    let heading = |column: usize| headings.get(column).map_or("", String::as_str);
    let column_of = |names| {
        (0..cells.len())
            .find(|&it| it != key_column && words::among(&words::squashed(heading(it)), names))
    };
    let name_column = column_of("name title")
        .or(column_of("feature features location site landmark place settlement"));
    let named = name_column
        .map(|it| words::plain(&cells[it]))
        .filter(|it| it.len() <= 60 && it.contains(char::is_alphabetic));
    let filled =
        cells.iter().enumerate().filter(|&(column, cell)| column != key_column && !cell.is_empty());
    let told = |(column, cell): (usize, &String)| match heading(column) {
        "" => cell.clone(),
        heading => format!("{heading}: {cell}"),
    };
    let text = filled.map(told).collect::<Vec<_>>().join("\n\n");
    Some(Start {
        line,
        label: Some(label),
        name: named.unwrap_or(name.to_owned()),
        text: text + "\n",
    })
}
