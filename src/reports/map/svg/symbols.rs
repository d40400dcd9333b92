//! The drawing of each sign. Each is centred on the origin, and a door is drawn for a way that runs north.

use std::collections::BTreeSet;

use super::{INK, SECRET, UNVISITED, VISITED};
use crate::content::Terrain;
use crate::reports::map::geometry::Step;
use crate::reports::map::sign::Sign;

fn id(sign: Sign) -> String {
    sign.meaning().replace(' ', "-")
}

pub(super) fn colour(terrain: Option<Terrain>) -> &'static str {
    match terrain {
        None => UNVISITED,
        Some(Terrain::Clear) => "#dce8b0",
        Some(Terrain::Settled) => "#ece3a4",
        Some(Terrain::City) => "#dcc9c0",
        Some(Terrain::Barren) => "#d6d0c4",
        Some(Terrain::Hills) => "#dcc596",
        Some(Terrain::Mountains) => "#bda78e",
        Some(Terrain::Forest) => "#a3c78f",
        Some(Terrain::Jungle) => "#7db88a",
        Some(Terrain::Desert) => "#f5e2b0",
        Some(Terrain::Swamp) => "#aec4ae",
        Some(Terrain::River) => "#bfdfee",
        Some(Terrain::Ocean) => "#93c0e0",
    }
}

fn landmark(terrain: Terrain) -> &'static str {
    match terrain {
        Terrain::Clear => "M-9 4l-2-5m4 5v-7m2 7l2-5M7 1l-2-4m4 4l2-4",
        Terrain::Settled => "M-13 6l4-11m2 11l4-11M2 6v-7l5-5l5 5v7z",
        Terrain::City => "M-12 8v-16h4v3h3v-3h3v8h4v-8h3v3h3v-3h4v16zM-2 8v-4h4v4",
        Terrain::Barren => "M-13 4l6-4l4 3l5-6l4 4l7-2M-3 3l-1 5M2-3l-1-5",
        Terrain::Hills => "M-14 6q7-15 14 0M-3-1q8-13 16 5",
        Terrain::Mountains => "M-15 8l10-18l10 18M1 1l5-8l9 15M-8-4l3 2l2-3",
        Terrain::Forest => "M-6 9v-4h-6l6-14l6 14h-6M7 9v-3h-5l5-11l5 11h-5",
        Terrain::Jungle => "M-1 9q3-7 1-13q-7-4-11 3M0-4q7-4 11 3M0-4q-3-7-8-5M0-4q3-7 8-5",
        Terrain::Desert => "M-14 5q8-9 15-1q6-6 13-1M-8-6h1M2-5h1M9-7h1M-3 8h1",
        Terrain::Swamp => "M-13 4h26M-7 8h14M0 4v-12M-3 4l-4-9M3 4l4-9",
        Terrain::River => "M-14 0q3.5-6 7 0t7 0t7 0t7 0",
        Terrain::Ocean => "M-12-5q4 5 8 0q4 5 8 0q4 5 8 0M-12 3q4 5 8 0q4 5 8 0q4 5 8 0",
    }
}

fn drawing(sign: Sign) -> String {
    let leaf = |fill| {
        format!(r#"<path d="M-12 0h24"/><rect x="-8" y="-4" width="16" height="8" fill="{fill}"/>"#)
    };
    match sign {
        Sign::Party => r##"<circle r="8" fill="#c8281e" stroke="#fff" stroke-width="2"/><circle r="2.5" fill="#fff" stroke="none"/>"##.into(),
        Sign::Visited => format!(r#"<rect x="-9" y="-9" width="18" height="18" fill="{VISITED}"/>"#),
        Sign::Door => leaf(UNVISITED),
        Sign::Stuck => leaf(UNVISITED) + r#"<path d="M-5-4l10 8m0-8l-10 8"/>"#,
        Sign::Locked => leaf(INK),
        Sign::Portcullis => r#"<path d="M-9 0h19" stroke-width="4" stroke-dasharray="0 6"/>"#.into(),
        Sign::Up => format!(r#"<path d="M-7 6h14l-7-12z" fill="{UNVISITED}"/>"#),
        Sign::Down => format!(r#"<path d="M-7-6h14l-7 12z" fill="{INK}"/>"#),
        Sign::Secret => format!(
            r#"<circle r="9" fill="{UNVISITED}" stroke="{SECRET}"/><path d="M3.5-3.5c-2-3-7-2-7 1c0 3 7 2 7 5c0 3-5 4-7 1" stroke="{SECRET}" stroke-width="2"/>"#
        ),
        Sign::Unknown => r#"<path d="M-4-3c0-6 8-6 8-1c0 3-4 3-4 7M0 7v.1" stroke-width="2"/>"#.into(),
        Sign::Outside => r#"<circle r="5" stroke-width="2"/>"#.into(),
        Sign::Feature => format!(r#"<path d="M0-5l4 5l-4 5l-4-5z" fill="{SECRET}" stroke="none"/>"#),
        Sign::Terrain(terrain) => format!(r#"<path d="{}" opacity=".7"/>"#, landmark(terrain)),
    }
}

pub(super) fn definitions(signs: &BTreeSet<Sign>) -> String {
    let style = format!(
        r#"fill="none" stroke="{INK}" stroke-width="1.5" stroke-linecap="round" stroke-linejoin="round""#
    );
    signs
        .iter()
        .map(|&sign| format!("<g id=\"{}\" {style}>{}</g>\n", id(sign), drawing(sign)))
        .collect()
}

pub(super) fn at(sign: Sign, x: i64, y: i64) -> String {
    format!("<use href=\"#{}\" x=\"{x}\" y=\"{y}\"/>\n", id(sign))
}

/// A door is turned to bar the way. Any other sign stays upright.
pub(super) fn across(sign: Sign, x: i64, y: i64, way: Step) -> String {
    let is_door = matches!(sign, Sign::Door | Sign::Stuck | Sign::Locked | Sign::Portcullis);
    if is_door && way.0 != 0 {
        format!("<use href=\"#{}\" transform=\"translate({x} {y}) rotate(90)\"/>\n", id(sign))
    } else {
        at(sign, x, y)
    }
}

/// As the legend shows it.
pub(super) fn sample(sign: Sign, x: i64, y: i64) -> String {
    let Sign::Terrain(terrain) = sign else { return at(sign, x, y) };
    let fill = colour(Some(terrain));
    format!(r#"<rect x="{}" y="{}" width="32" height="26" rx="4" fill="{fill}"/>"#, x - 16, y - 13)
        + &at(sign, x, y)
}
