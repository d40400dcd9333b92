//! Hexes in SVG, each with the colour and the symbol of its terrain.

use super::{FAINT, INK, PAPER, Panel, Play, VISITED, symbols, words};
use crate::content::Hex;
use crate::reports::map::geometry::{Bounds, Point};
use crate::reports::map::hexes::Hexes;
use crate::reports::map::raster::{label, width};
use crate::reports::map::sign::Sign;

/// From the middle to a corner, and to the top edge.
const RADIUS: i64 = 44;
const APOTHEM: i64 = 38;
const LONGEST_ROW: i64 = 13;

fn centre(hex: Hex) -> Point {
    let drop = if hex.column % 2 == 0 { APOTHEM } else { 0 };
    Point::new(i64::from(hex.column) * RADIUS * 3 / 2, i64::from(hex.row) * APOTHEM * 2 + drop)
}

fn outline(x: i64, y: i64, inset: i64) -> String {
    let radius = RADIUS - inset;
    let half = radius / 2;
    let rise = APOTHEM * radius / RADIUS;
    format!("M{} {y}l{half}-{rise}h{radius}l{half} {rise}l-{half} {rise}h-{radius}z", x - radius)
}

/// A name on one row, or broken at a space onto two.
fn rows(name: &str) -> Vec<String> {
    let spaces =
        name.match_indices(' ').map(|(byte, _)| byte).filter(|_| width(name) > LONGEST_ROW);
    let parts = match spaces.min_by_key(|byte| byte.abs_diff(name.len() / 2)) {
        Some(byte) => vec![&name[..byte], &name[byte + 1..]],
        None => vec![name],
    };
    parts.into_iter().map(|part| label(part, LONGEST_ROW + 2)).collect()
}

pub(super) fn panel(hexes: &Hexes, play: Play) -> Option<Panel> {
    let bounds = Bounds::around(hexes.tiles.keys().map(|&hex| centre(hex)))?;
    let mut body = String::new();
    // Names and marks go over every hex, since a long name spills into the next.
    let mut above = String::new();
    for (&hex, tile) in &hexes.tiles {
        let (x, y) = bounds.first.step_to(centre(hex).moved((RADIUS, APOTHEM)));
        let fill = symbols::colour(tile.terrain);
        body += &format!("<path d=\"{}\" fill=\"{fill}\" stroke=\"{FAINT}\"/>\n", outline(x, y, 0));
        if play.has_visited(tile.place) {
            for (stroke, breadth) in [(INK, 6), (VISITED, 4)] {
                let ring = outline(x, y, 4);
                body += &format!(
                    "<path d=\"{ring}\" fill=\"none\" stroke=\"{stroke}\" stroke-width=\"{breadth}\"/>\n"
                );
            }
        }
        body += &words(x, y - 25, 9, r#"text-anchor="middle" opacity=".7""#, &tile.key);
        body.extend(tile.terrain.map(|terrain| symbols::at(Sign::Terrain(terrain), x, y - 5)));
        if tile.has_feature {
            above += &symbols::at(Sign::Feature, x + 24, y - 5);
            let halo = format!(
                r#"text-anchor="middle" stroke="{PAPER}" stroke-width="2.5" stroke-linejoin="round" paint-order="stroke""#
            );
            above.extend(
                (0..)
                    .zip(rows(&tile.name))
                    .map(|(n, row)| words(x, y + 14 + n * 11, 10, &halo, &row)),
            );
        }
        if play.party == Some(tile.place) {
            above += &symbols::at(Sign::Party, x - 25, y - 5);
        }
    }
    let body = body + &above;
    Some(Panel { width: bounds.width() + 2 * RADIUS, height: bounds.height() + 2 * APOTHEM, body })
}
