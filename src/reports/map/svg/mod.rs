//! A map as an SVG picture: each level under the last, with a legend. It has no script, and refers to no other file.

mod boxes;
mod region;
mod squares;
mod symbols;

use std::collections::BTreeSet;

use super::raster::{label, width};
use super::sign::Sign;
use super::{Plan, text};
use crate::campaign::state::{PlaceId, World};
use crate::narration::markup::printable;

const MARGIN: i64 = 40;
const LEAST_WIDTH: i64 = 560;
const LEGEND_ROW: i64 = 34;
const INDEX_ROW: i64 = 20;
const INDEX_COLUMN: i64 = 260;

const PAPER: &str = "#f7f2e6";
const INK: &str = "#2b2620";
const FAINT: &str = "#7d7364";
const UNVISITED: &str = "#ffffff";
const VISITED: &str = "#f6d98a";
const SECRET: &str = "#8e2f9e";

/// A part of the picture, with its top left corner at the origin.
struct Panel {
    width: i64,
    height: i64,
    body: String,
}

/// What play has done, which a plan does not hold.
#[derive(Clone, Copy)]
struct Play<'a> {
    world: &'a World,
    party: Option<PlaceId>,
}

impl Play<'_> {
    fn has_visited(self, place: PlaceId) -> bool {
        self.world.place(place).is_some_and(|place| place.record.visited)
    }

    fn fill(self, place: PlaceId) -> &'static str {
        if self.has_visited(place) { VISITED } else { UNVISITED }
    }
}

/// Text as XML must have it, whatever a user wrote.
fn escaped(text: &str) -> String {
    printable(text.to_owned())
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
        .replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
}

/// `y` is the middle of the letters.
fn words(x: i64, y: i64, size: i64, attributes: &str, text: &str) -> String {
    let baseline = y + size * 7 / 20;
    format!(
        "<text x=\"{x}\" y=\"{baseline}\" font-size=\"{size}\" {attributes}>{}</text>\n",
        escaped(text)
    )
}

fn heading(title: &str) -> Panel {
    let body = words(0, 12, 26, r#"font-weight="bold""#, title);
    Panel { width: width(title) * 17, height: 26, body }
}

fn legend(signs: &BTreeSet<Sign>, width_allowed: i64) -> Panel {
    let mut body = String::new();
    let mut x = 0;
    let mut y = LEGEND_ROW / 2;
    for &sign in signs {
        let meaning = sign.meaning();
        let needed = 50 + width(&meaning) * 8;
        if x + needed > width_allowed {
            x = 0;
            y += LEGEND_ROW;
        }
        body += &symbols::sample(sign, x + 14, y);
        body += &words(x + 34, y, 13, &format!(r#"fill="{FAINT}""#), &meaning);
        x += needed;
    }
    Panel { width: width_allowed, height: y + LEGEND_ROW / 2, body }
}

/// The names that have no room on the map, in columns.
fn index(entries: &[String], width_allowed: i64) -> Option<Panel> {
    let rows = entries.len().div_ceil((width_allowed / INDEX_COLUMN).max(1) as usize) as i64;
    let entry = |(n, entry): (i64, &String)| {
        words(n / rows * INDEX_COLUMN, n % rows * INDEX_ROW + 8, 13, "", &label(entry, 34))
    };
    let body = (0..).zip(entries).map(entry).collect();
    (rows > 0).then_some(Panel { width: width_allowed, height: rows * INDEX_ROW, body })
}

pub(crate) fn document(plan: &Plan, world: &World) -> String {
    let play = Play { world, party: plan.party(world).map(|(_, spot)| spot.place) };
    let mut panels = Vec::new();
    let mut signs = BTreeSet::new();
    let widest =
        |panels: &[Panel]| panels.iter().map(|panel| panel.width).fold(LEAST_WIDTH, i64::max);
    for (number, sheet) in plan.sheets.iter().enumerate() {
        panels.push(heading(&text::title(plan, number)));
        panels.extend(squares::panel(&sheet.floor, play));
        panels.extend(region::panel(&sheet.hexes, play));
        panels.extend(boxes::panel(&sheet.graph, play));
        let named = sheet
            .floor
            .chambers
            .iter()
            .filter(|room| !room.name.is_empty() && !room.name.is(&room.key));
        let mut entries: Vec<_> =
            named.map(|room| format!("{}. {}", room.key, room.name)).collect();
        entries.extend(sheet.graph.nodes.iter().filter_map(|node| node.whole_title.clone()));
        panels.extend(index(&entries, widest(&panels)));
        signs.extend(&sheet.signs);
    }
    panels.push(legend(&signs, widest(&panels)));

    let mut body = String::new();
    let mut y = MARGIN;
    for panel in &panels {
        body += &format!("<g transform=\"translate({MARGIN} {y})\">\n{}</g>\n", panel.body);
        y += panel.height + MARGIN / 2;
    }
    let width = widest(&panels) + 2 * MARGIN;
    let height = y + MARGIN / 4;
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="Georgia, 'DejaVu Serif', serif" fill="{INK}">
<title>{}</title>
<defs>
{}</defs>
<rect width="{width}" height="{height}" fill="{PAPER}"/>
{body}</svg>
"#,
        escaped(&plan.site.name),
        symbols::definitions(&signs),
    )
}
