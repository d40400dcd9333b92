//! A whole map as lines of text, and the words that go with one.

use super::survey::shown_exits;
use super::{Bounds, Plan, Point};
use crate::campaign::state::{PlaceId, World};
use crate::narration::markup::{Line, Role};
use crate::narration::world;

/// Enough for the largest region, and a stop for a site whose rooms lie millions of squares apart.
const MOST_CELLS: i64 = 40_000_000;
const ROWS_AT_A_TIME: i64 = 64;
const SIGNS_TO_A_ROW: usize = 7;

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("this map is {columns} columns by {rows} rows, which is too large for text; add `--svg`")]
pub(crate) struct TooLarge {
    columns: i64,
    rows: i64,
}

/// The site's name, with the sheet's level where there are several.
pub(crate) fn title(plan: &Plan, sheet: usize) -> String {
    match plan.sheets[sheet].level.filter(|_| plan.sheets.len() > 1) {
        Some(level) => format!("{} · level {level}", plan.site.name),
        None => plan.site.name.to_string(),
    }
}

/// Every level, each with its title and its legend.
pub(crate) fn lines(plan: &Plan, world: &World) -> Result<Vec<Line>, TooLarge> {
    let mut lines = Vec::new();
    for (index, sheet) in plan.sheets.iter().enumerate() {
        let bounds = sheet.bounds;
        if bounds.width().saturating_mul(bounds.height()) > MOST_CELLS {
            return Err(TooLarge { columns: bounds.width(), rows: bounds.height() });
        }
        lines.extend((index > 0).then(Line::new));
        lines.extend([Line::of(Role::Heading, title(plan, index)), Line::new()]);
        for y in bounds.rows().step_by(ROWS_AT_A_TIME as usize) {
            let last = bounds.nearest(Point::new(bounds.last.x, y + ROWS_AT_A_TIME - 1));
            let band = Bounds { first: Point::new(bounds.first.x, y), last };
            lines.extend(plan.rows(index, band, world));
        }
        lines.push(Line::new());
        lines.extend(
            sheet.legend().chunks(SIGNS_TO_A_ROW).map(|row| Line::join(row.to_vec(), "  ")),
        );
    }
    Ok(lines)
}

/// An area's title with how it stands, and then a line for each exit that the map may show.
pub(crate) fn about(plan: &Plan, world: &World, id: PlaceId) -> Vec<Line> {
    let Some(place) = world.place(id) else { return Vec::new() };
    let area = place.area();
    let standing = match place.record.visited {
        _ if world.at == Some(id) => "the party is here",
        true => "visited",
        false => "not visited",
    };
    let title = if area.is_corridor { format!("Corridor {}", area.key) } else { area.title() };
    let terrain = area.terrain.map(|terrain| format!(" · {terrain}")).unwrap_or_default();
    let mut lines =
        vec![Line::of(Role::Heading, title).plain(terrain).muted(format!(" · {standing}"))];
    for exit in shown_exits(&plan.site, place) {
        let target =
            exit.to.as_ref().map(|key| match world.find(place.site, key).map(|to| to.area()) {
                Some(to) if to.is_corridor => "a corridor".to_owned(),
                Some(to) => to.title(),
                None => key.to_string(),
            });
        let role = if exit.secret { Role::Warning } else { Role::Plain };
        lines.push(Line::of(role, world::exit(&exit, target.as_deref())));
    }
    lines.extend(area.links.iter().map(|link| Line::of(Role::Plain, format!("see {link}"))));
    lines
}
