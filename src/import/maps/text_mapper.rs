//! Hex maps in the language of Text Mapper.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::{MOST_REPEATED_BYTES, add_paragraph, remark_on};
use crate::content::adventure::{Adventure, Area, Layout, MOST_HEXES, Part};
use crate::content::{Direction, Hex, Terrain};
use crate::names::Keyword;

const MOST_STEPS: usize = 250_000;

/// The types that show a terrain. Where a hex has several, the first here wins.
const SYMBOLS: [(Terrain, &str); 10] = [
    (
        Terrain::Mountains,
        "mountain mountains volcano peak peaks forest-mountain forest-mountains fir-mountain fir-mountains",
    ),
    (Terrain::Swamp, "swamp swamp2 marsh wetland wetlands bog fen"),
    (Terrain::Jungle, "jungle"),
    (Terrain::Forest, "forest woods tree trees fir firs fir-forest forest-hill fir-hill"),
    (Terrain::Hills, "hill hills"),
    (Terrain::Desert, "desert dunes"),
    (Terrain::Barren, "tundra badlands wasteland barren"),
    (Terrain::Settled, "fields farmland"),
    (Terrain::Clear, "grass grassland plain plains bush bushes brushland steppe island"),
    (Terrain::River, "lake"),
];

/// Backgrounds, which give the terrain only where no symbol does.
const COLOURS: [(Terrain, &str); 7] = [
    (Terrain::Ocean, "ocean sea coast blue dark-blue"),
    (Terrain::River, "water light-blue"),
    (Terrain::Forest, "dark-green"),
    (Terrain::Swamp, "blue-green"),
    (Terrain::Desert, "sand dust yellow"),
    (Terrain::Clear, "light-green green soil light-soil dark-soil brown"),
    (Terrain::Barren, "white rock grey gray light-grey light-gray dark-grey dark-gray black"),
];

enum Line<'a> {
    Hex(Hex, Marks<'a>),
    Path(Vec<Hex>, Marks<'a>),
    Comment(&'a str),
    Include(&'a str),
    /// It only says how the map is drawn.
    Style,
    Unknown(&'a str),
}

/// What follows the coordinates.
struct Marks<'a> {
    types: Vec<&'a str>,
    label: &'a str,
    /// What follows the label, less its size.
    rest: &'a str,
}

/// `None` unless the text is a map, since a hex key may start its lines with four digits too.
pub(super) fn read(text: &str, name: &str) -> Option<Result<Adventure, String>> {
    let lines = text.split(['\n', '\r']).map(str::trim).filter(|line| !line.is_empty());
    let lines: Vec<_> = lines.map(line).collect();
    is_map(&lines).then(|| region(&lines, name))
}

fn is_map(lines: &[Line]) -> bool {
    let mut hexes = 0;
    let mut plain_hexes = 0;
    let mut drawing = 0;
    let mut unknown = 0;
    for line in lines {
        match line {
            Line::Hex(_, marks) => {
                hexes += 1;
                let is_plain = !marks.types.iter().any(|word| word.contains(char::is_uppercase));
                plain_hexes += usize::from(is_plain && terrain(&marks.types).is_some());
            }
            Line::Path(..) | Line::Include(_) | Line::Style => drawing += 1,
            Line::Unknown(_) => unknown += 1,
            Line::Comment(_) => {}
        }
    }
    let is_drawn = drawing > 0 && unknown < hexes + drawing;
    hexes > 0 && (is_drawn || plain_hexes * 2 >= hexes && unknown * 4 <= hexes)
}

fn line(text: &str) -> Line<'_> {
    if let Some(comment) = text.strip_prefix('#') {
        return Line::Comment(comment);
    }
    let (first, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    let hexes: Option<Vec<_>> = first.split('-').map(hex).collect();
    if let Some(hexes) = hexes {
        return match (&hexes[..], marks(rest)) {
            (&[hex], Some(marks)) => Line::Hex(hex, marks),
            (_, Some(marks)) => Line::Path(hexes, marks),
            (_, None) => Line::Unknown(text),
        };
    }
    let second = rest.split_whitespace().next().unwrap_or_default();
    let is_drawing = rest.contains(['=', '<']) || rest.contains(|c: char| c.is_ascii_digit());
    match (first, second) {
        ("include", _) if second == rest.trim() => Line::Include(second),
        ("license", _) => Line::Comment(rest),
        (_, "attributes" | "lib" | "xml") if is_drawing => Line::Style,
        (_, "path") if rest.contains("attributes") || rest.contains(" M") && is_drawing => {
            Line::Style
        }
        ("text" | "label" | "glow", _) if rest.contains('=') => Line::Style,
        ("url", _) if second.contains("://") => Line::Style,
        _ if text.starts_with('<') && text.ends_with('>') && text.contains("id=") => Line::Style,
        _ => Line::Unknown(text),
    }
}

/// `0203`, or `102.3` on a large map. A third pair of digits is a level, and only the first is read.
fn hex(text: &str) -> Option<Hex> {
    if let Some((column, row)) = text.split_once('.') {
        let hex = Hex { column: column.parse().ok()?, row: row.parse().ok()? };
        return hex.key().map(|_| hex);
    }
    let key = if text.len() == 6 { text.strip_suffix("00")? } else { text };
    Hex::from_key(key)
}

fn marks(text: &str) -> Option<Marks<'_>> {
    let (types, label) = text.split_once(['"', '“']).unwrap_or((text, ""));
    let (label, rest) = label.rsplit_once(['"', '”']).unwrap_or((label, ""));
    let rest = rest.trim_start().trim_start_matches(|letter: char| letter.is_ascii_digit()).trim();
    let types: Vec<_> = types.split_whitespace().collect();
    let is_type = |word: &&str| word.chars().all(|c| c.is_alphanumeric() || "-_%".contains(c));
    types.iter().all(is_type).then_some(Marks { types, label: label.trim(), rest })
}

fn terrain(types: &[&str]) -> Option<Terrain> {
    let shown = SYMBOLS.iter().chain(&COLOURS).find(|(_, words)| {
        words.split(' ').any(|word| types.iter().any(|own| own.eq_ignore_ascii_case(word)))
    });
    let named = || types.iter().find_map(|word| Terrain::from_word(word));
    shown.map(|&(terrain, _)| terrain).or_else(named)
}

fn region(lines: &[Line], name: &str) -> Result<Adventure, String> {
    let mut adventure = Adventure {
        name: name.into(),
        layout: Layout::Region,
        part: Part::Map,
        ..Adventure::default()
    };
    let mut hexes = BTreeMap::<Hex, (Area, Vec<&str>)>::new();
    let mut includes = Vec::new();
    let mut unknown = Vec::new();
    for line in lines {
        match line {
            Line::Hex(hex, marks) => {
                // A hex that is given twice is drawn with both lines' marks.
                let (area, types) = hexes.entry(*hex).or_default();
                types.extend(&marks.types);
                if area.name.is_empty() {
                    area.name = marks.label.into();
                }
                for paragraph in [&marks.types.join(", "), marks.label, marks.rest] {
                    add_paragraph(&mut area.text, paragraph);
                }
                if hexes.len() > MOST_HEXES {
                    return Err(
                        "it has more than 100,000 hexes; take it in as several regions".into()
                    );
                }
            }
            Line::Comment(text) => add_paragraph(&mut adventure.text, text),
            Line::Include(file) => includes.push(file.to_string()),
            Line::Unknown(text) => {
                add_paragraph(&mut adventure.text, text);
                unknown.push(format!("`{}`", text.chars().take(40).collect::<String>()));
            }
            Line::Path(..) | Line::Style => {}
        }
    }
    add_paths(lines, &mut hexes, &mut adventure.text)?;
    let mut bare = Vec::new();
    for (hex, (mut area, types)) in hexes {
        area.key = hex.key().unwrap_or_default();
        area.terrain = terrain(&types);
        if area.terrain.is_none() {
            bare.push(area.key.to_string());
        }
        adventure.areas.push(Arc::new(area));
    }
    remark_on(&mut adventure.remarks, "Included files are never fetched", includes);
    remark_on(&mut adventure.remarks, "Hexes with no terrain that is understood", bare);
    remark_on(&mut adventure.remarks, "Lines not understood, and kept as text", unknown);
    Ok(adventure)
}

/// Notes each river, road or other line in the hexes that it crosses.
fn add_paths(
    lines: &[Line],
    hexes: &mut BTreeMap<Hex, (Area, Vec<&str>)>,
    text: &mut String,
) -> Result<(), String> {
    let mut noted = BTreeSet::new();
    let mut steps = 0;
    let mut bytes = 0;
    for line in lines {
        let Line::Path(points, marks) = line else { continue };
        let what = [&marks.types.join(" "), marks.label, marks.rest].join(" ");
        let note = format!("Through it: {}.", what.trim());
        let mut is_on_map = false;
        for hex in points.windows(2).flat_map(|ends| between(ends[0], ends[1])) {
            steps += 1;
            bytes += note.len();
            if steps > MOST_STEPS || bytes > MOST_REPEATED_BYTES {
                return Err("its rivers and roads cross more than 250,000 hexes, or their labels \
                            come to more than 16 MiB; take it in as several regions"
                    .into());
            }
            if let Some((area, _)) = hexes.get_mut(&hex) {
                is_on_map = true;
                if noted.insert((hex, note.clone())) {
                    add_paragraph(&mut area.text, &note);
                }
            }
        }
        if !is_on_map {
            add_paragraph(text, &format!("Off the map: {}.", what.trim()));
        }
    }
    Ok(())
}

/// Both ends and the hexes between. Each step is to the neighbour nearest the end on the page.
fn between(start: Hex, end: Hex) -> impl Iterator<Item = Hex> {
    let half_rows = |hex: Hex| 2 * hex.row - hex.column.rem_euclid(2);
    let gap = move |hex: &Hex| {
        3 * (hex.column - end.column).pow(2) + (half_rows(*hex) - half_rows(end)).pow(2)
    };
    std::iter::successors(Some(start), move |&hex| {
        let around = Direction::OF_HEXES.into_iter().filter_map(|side| hex.neighbour(side));
        around.min_by_key(gap).filter(|_| hex != end)
    })
}
