//! Labelled rows, each with text to type or options to go through.

use ratatui::layout::{Position, Rect};

use super::{Canvas, Field, List, Move, fitted, split_bottom, wrap_all};
use crate::narration::markup::{Line, Role};
use crate::tui::widgets::{Direction, Focus};

const LABEL_WIDTH: usize = 25;
const ABOUT_ROWS: usize = 3;

pub(in crate::tui) struct FormRow<K> {
    pub key: K,
    label: String,
    /// Shown below the form while the row is selected.
    pub about: Vec<Line>,
    control: Control,
}

enum Control {
    Text { field: Field, if_empty: String },
    Choice { options: Vec<String>, chosen: usize },
}

impl<K> FormRow<K> {
    pub fn text(key: K, label: impl ToString, if_empty: impl ToString) -> Self {
        Self::new(
            key,
            label,
            Control::Text { field: Field::default(), if_empty: if_empty.to_string() },
        )
    }

    pub fn choice(
        key: K,
        label: impl ToString,
        options: impl IntoIterator<Item = impl ToString>,
    ) -> Self {
        Self::new(
            key,
            label,
            Control::Choice {
                options: options.into_iter().map(|option| option.to_string()).collect(),
                chosen: 0,
            },
        )
    }

    fn new(key: K, label: impl ToString, control: Control) -> Self {
        Self { key, label: label.to_string(), about: Vec::new(), control }
    }

    pub fn about(mut self, text: &str) -> Self {
        self.about.push(Line::prose(text));
        self
    }
}

pub(in crate::tui) struct Form<K> {
    rows: Vec<FormRow<K>>,
    list: List,
}

impl<K: PartialEq> Form<K> {
    pub fn new(rows: Vec<FormRow<K>>) -> Self {
        Self { rows, list: List::default() }
    }

    /// Takes new rows, keeping what was typed or chosen wherever it still applies.
    pub fn rebuild(&mut self, mut rows: Vec<FormRow<K>>) {
        for row in &mut rows {
            match (&mut row.control, self.control(&row.key)) {
                (Control::Text { field, .. }, Some(Control::Text { field: old, .. })) => {
                    *field = old.clone()
                }
                (
                    Control::Choice { options, chosen },
                    Some(Control::Choice { options: old, chosen: was }),
                ) => {
                    *chosen = options
                        .iter()
                        .position(|option| Some(option) == old.get(*was))
                        .unwrap_or(0);
                }
                _ => {}
            }
        }
        self.rows = rows;
    }

    fn control(&self, key: &K) -> Option<&Control> {
        self.rows.iter().find(|row| row.key == *key).map(|row| &row.control)
    }

    /// What was typed, or the option chosen.
    pub fn value(&self, key: &K) -> &str {
        match self.control(key) {
            Some(Control::Text { field, .. }) => field.text().trim(),
            Some(Control::Choice { options, chosen }) => {
                options.get(*chosen).map_or("", String::as_str)
            }
            None => "",
        }
    }

    pub fn chosen(&self, key: &K) -> usize {
        if let Some(Control::Choice { chosen, .. }) = self.control(key) { *chosen } else { 0 }
    }

    pub fn select(&mut self, key: &K) {
        self.list.selected =
            self.rows.iter().position(|row| row.key == *key).unwrap_or(self.list.selected);
    }

    pub fn step(&mut self, step: Move) {
        self.list.step(step, self.rows.len());
    }

    pub fn field(&mut self) -> Option<&mut Field> {
        match &mut self.rows.get_mut(self.list.selected)?.control {
            Control::Text { field, .. } => Some(field),
            Control::Choice { .. } => None,
        }
    }

    /// Whether the selected row has options to go through.
    pub fn cycle(&mut self, direction: Direction) -> bool {
        let Some(Control::Choice { options, chosen }) =
            self.rows.get_mut(self.list.selected).map(|row| &mut row.control)
        else {
            return false;
        };
        let count = options.len().max(1);
        *chosen = direction.from(*chosen, count);
        true
    }

    pub fn click(&mut self, position: Position) {
        if self.list.click(position) {
            self.cycle(Direction::Forward);
        }
    }

    /// The rows that it needs to show everything.
    pub fn height(&self) -> usize {
        self.rows.len() + 1 + ABOUT_ROWS
    }

    pub fn draw(&mut self, canvas: &mut Canvas, area: Rect) {
        let (rows, below) = split_bottom(area, ABOUT_ROWS + 1);
        let value = |index, control: &Control| match control {
            Control::Text { field, if_empty } if field.is_empty() => {
                Line::of(Role::Muted, if_empty)
            }
            Control::Text { .. } if index == self.list.selected => Line::new(),
            Control::Text { field, .. } => Line::of(Role::Plain, field.text()),
            Control::Choice { options, chosen } => Line::of(Role::Muted, "‹")
                .with(Role::Total, options.get(*chosen).map_or("", String::as_str))
                .muted("›"),
        };
        let label = |row: &FormRow<K>| fitted(Line::of(Role::Plain, &row.label), LABEL_WIDTH);
        let items: Vec<_> = self
            .rows
            .iter()
            .enumerate()
            .map(|(index, row)| vec![label(row).then(value(index, &row.control))])
            .collect();
        self.list.draw(canvas, rows, &items, Focus::Held);
        if let Some(row) = self.rows.get(self.list.selected) {
            canvas.lines(split_bottom(below, ABOUT_ROWS).1, &wrap_all(&row.about, area.width));
        }
        if let (Some(row), Some(field)) = (self.list.selected_area(), self.field()) {
            field.draw_after(canvas, row, List::MARGIN + LABEL_WIDTH, Focus::Held);
        }
    }
}
