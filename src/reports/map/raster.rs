//! A map as character cells. Only those in use are kept, and a window reads only its own.

use std::collections::BTreeMap;

use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use super::geometry::{Bounds, Point};
use super::sign::Sign;
use crate::campaign::state::{PlaceId, World};
use crate::narration::markup::{Line, Role, printable};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Glyph {
    Plain(char),
    /// A letter of a user's text that is wide, or that has accents.
    Cluster(Box<str>),
    /// The second cell of a wide letter.
    Covered,
}

/// What play changes is looked up as a cell is drawn, so that a move needs no new layout.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Ink {
    Fixed(Role),
    /// Faint until its area is visited.
    Outline,
    /// It gives way to the sign of a visit.
    Untrodden(Role),
}

#[derive(Clone, Debug)]
pub(super) struct Cell {
    pub glyph: Glyph,
    pub ink: Ink,
    pub place: Option<PlaceId>,
}

#[derive(Debug, Default)]
pub(super) struct Raster(BTreeMap<Point, Cell>);

/// A user's text as a label of at most so many cells.
pub(super) fn label(text: &str, most: i64) -> String {
    let text = printable(text.to_owned());
    if width(&text) <= most {
        return text;
    }
    let mut room = most - 1;
    let fits = |letter: &&str| {
        room -= width(letter);
        room >= 0
    };
    text.graphemes(true).take_while(fits).collect::<String>().trim_end().to_owned() + "…"
}

pub(super) fn width(text: &str) -> i64 {
    text.graphemes(true).map(|letter| letter.width() as i64).sum()
}

/// The line that leaves a cell by these sides: north, east, south and west.
pub(super) fn line_glyph(sides: [bool; 4]) -> char {
    const GLYPHS: [char; 16] =
        ['┼', '│', '─', '└', '│', '│', '┌', '├', '─', '┘', '─', '┴', '┐', '┤', '┬', '┼'];
    GLYPHS[sides.iter().rev().fold(0, |index, &is_used| index * 2 + usize::from(is_used))]
}

impl Raster {
    pub fn get(&self, point: Point) -> Option<&Cell> {
        self.0.get(&point)
    }

    pub fn is_free(&self, point: Point) -> bool {
        !self.0.contains_key(&point)
    }

    pub fn bounds(&self) -> Option<Bounds> {
        Bounds::around(self.0.keys().copied())
    }

    pub fn put(&mut self, point: Point, glyph: char, ink: Ink, place: Option<PlaceId>) {
        self.0.insert(point, Cell { glyph: Glyph::Plain(glyph), ink, place });
    }

    pub fn sign(&mut self, point: Point, sign: Sign, place: Option<PlaceId>) {
        let (glyph, role) = sign.look();
        self.put(point, glyph, Ink::Fixed(role), place);
    }

    pub fn write(&mut self, mut point: Point, text: &str, role: Role, place: Option<PlaceId>) {
        for letter in text.graphemes(true) {
            let cells = width(letter);
            for index in 0..cells {
                let glyph = match letter.parse() {
                    Ok(plain) if cells == 1 => Glyph::Plain(plain),
                    _ if index == 0 => Glyph::Cluster(letter.into()),
                    _ => Glyph::Covered,
                };
                self.0.insert(point, Cell { glyph, ink: Ink::Fixed(role), place });
                point.x += 1;
            }
        }
    }

    /// One row of a window, without the blanks at its end.
    pub fn row(&self, y: i64, window: Bounds, world: &World, party: Option<Point>) -> Line {
        let mut runs: Vec<(Role, String)> = Vec::new();
        let mut x = window.first.x;
        let mut known = (None, false);
        let cells = self.0.range(Point::new(x, y)..);
        for (&point, cell) in cells.take_while(|(at, _)| at.y == y && at.x <= window.last.x) {
            if point.x < x {
                continue;
            }
            if known.0 != cell.place {
                let place = cell.place.and_then(|id| world.place(id));
                known = (cell.place, place.is_some_and(|place| place.record.visited));
            }
            let (sign, role) = match (cell.ink, known.1) {
                _ if party == Some(point) => (Some(Sign::Party), Role::Plain),
                (Ink::Untrodden(_), true) => (Some(Sign::Visited), Role::Plain),
                (Ink::Fixed(role) | Ink::Untrodden(role), _) => (None, role),
                (Ink::Outline, true) => (None, Role::Plain),
                (Ink::Outline, false) => (None, Role::Muted),
            };
            let role = sign.map_or(role, |sign| sign.look().1);
            if point.x > x {
                runs.push((Role::Plain, " ".repeat((point.x - x) as usize)));
            }
            let mut run = runs.pop_if(|run| run.0 == role).unwrap_or((role, String::new()));
            x = point.x + 1;
            match (sign, &cell.glyph) {
                (Some(sign), _) => run.1.push(sign.look().0),
                (_, Glyph::Plain(glyph)) => run.1.push(*glyph),
                (_, Glyph::Cluster(letter)) if point.x + width(letter) - 1 <= window.last.x => {
                    run.1.push_str(letter);
                    x = point.x + width(letter);
                }
                // The window's edge cuts this letter.
                _ => run.1.push(' '),
            }
            runs.push(run);
        }
        runs.into_iter().fold(Line::new(), |line, (role, text)| line.with(role, text)).trimmed()
    }
}
