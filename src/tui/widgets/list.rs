//! A selection among items, and plain scrolling text.

use ratatui::layout::{Position, Rect};

use super::Canvas;
use crate::narration::markup::{Line, Role};
use crate::tui::widgets::Focus;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Move {
    Up,
    Down,
    PageUp,
    PageDown,
    First,
    Last,
}

impl Move {
    pub fn from(self, index: usize, page: usize, last: usize) -> usize {
        let moved = match self {
            Self::Up => index.saturating_sub(1),
            Self::Down => index.saturating_add(1),
            Self::PageUp => index.saturating_sub(page.max(1)),
            Self::PageDown => index.saturating_add(page.max(1)),
            Self::First => 0,
            Self::Last => last,
        };
        moved.min(last)
    }
}

#[derive(Default)]
pub(in crate::tui) struct List {
    pub selected: usize,
    first: usize,
    /// Where each item was last drawn.
    shown: Vec<(Rect, usize)>,
}

impl List {
    /// Columns at the left of each row that the selection's mark takes.
    pub const MARGIN: usize = 2;

    pub fn step(&mut self, step: Move, count: usize) {
        let last = count.saturating_sub(1);
        self.selected =
            step.from(self.selected.min(last), self.shown.len().saturating_sub(1), last);
    }

    /// Selects the item under the mouse, if one is.
    pub fn click(&mut self, position: Position) -> bool {
        let hit = self.shown.iter().find(|(area, _)| area.contains(position));
        hit.map(|&(_, index)| self.selected = index).is_some()
    }

    /// Nothing of it can be clicked until it is drawn again.
    pub fn hide(&mut self) {
        self.shown.clear();
    }

    pub fn selected_area(&self) -> Option<Rect> {
        self.shown.iter().find(|&&(_, index)| index == self.selected).map(|&(area, _)| area)
    }

    /// Each item is one row or more. Returns how many items are out of sight.
    pub fn draw(
        &mut self,
        canvas: &mut Canvas,
        area: Rect,
        items: &[Vec<Line>],
        focus: Focus,
    ) -> usize {
        let height = usize::from(area.height);
        let earliest_start = |end: usize| {
            let mut rows = 0;
            let overflows = |item: &Vec<Line>| {
                rows += item.len();
                rows > height
            };
            items[..end].iter().rposition(overflows).map_or(0, |index| (index + 1).min(end - 1))
        };
        self.selected = self.selected.min(items.len().saturating_sub(1));
        let showing_selected = earliest_start((self.selected + 1).min(items.len()));
        self.first =
            self.first.min(earliest_start(items.len())).min(self.selected).max(showing_selected);
        self.shown.clear();
        let mut rest = area;
        for (index, item) in items.iter().enumerate().skip(self.first) {
            let (place, below) = super::split_top(rest, item.len());
            if place.is_empty() {
                break;
            }
            let is_marked = focus.is_held() && index == self.selected;
            for (number, (row, line)) in place.rows().zip(item).enumerate() {
                canvas.line(
                    row,
                    &Line::of(Role::Heading, if is_marked && number == 0 { "▸ " } else { "  " })
                        .then(line.clone()),
                );
            }
            self.shown.push((place, index));
            rest = below;
        }
        items.len() - self.shown.len()
    }
}

#[derive(Default)]
pub(in crate::tui) struct Scroll {
    top: usize,
    page: usize,
    lowest_top: usize,
}

impl Scroll {
    pub fn step(&mut self, step: Move) {
        self.top = step.from(self.top, self.page.saturating_sub(1), self.lowest_top);
    }

    /// Returns how many rows lie below the area.
    pub fn draw(&mut self, canvas: &mut Canvas, area: Rect, rows: &[Line]) -> usize {
        self.page = area.height.into();
        self.lowest_top = rows.len().saturating_sub(self.page);
        self.top = self.top.min(self.lowest_top);
        canvas.lines(area, &rows[self.top..]);
        self.lowest_top - self.top
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Direction {
    Forward,
    Back,
}

impl Direction {
    /// The index beside this one among so many, going round at the ends.
    pub fn from(self, index: usize, count: usize) -> usize {
        let step = if self == Self::Forward { 1 } else { count.saturating_sub(1) };
        (index + step) % count.max(1)
    }

    pub fn page(self) -> Move {
        if self == Self::Forward { Move::PageDown } else { Move::PageUp }
    }
}
