//! The Place pane: the area or the hex that the party is in, and what can be done there.

use ratatui::layout::{Position, Rect};

use crate::campaign::state::{Location, PlaceId};
use crate::narration::markup::{Line, Role};
use crate::reports::place::{self, Choice, ChoiceKind};
use crate::tui::component::{Component, Response, View};
use crate::tui::keymap::{Action, KeyContext};
use crate::tui::widgets::{Canvas, Focus, List, Move, split_bottom, wrap, wrap_all};

/// The rows of text that it keeps before any choice is scrolled out of sight.
const LEAST_TEXT: usize = 3;

#[derive(Default)]
pub(super) struct PlacePane {
    list: List,
    /// Rows of the text scrolled past.
    scrolled: usize,
    shown: Option<PlaceId>,
}

fn text(here: &Location, width: u16) -> Vec<Line> {
    let aloud = place::read_aloud(&here.area());
    let aloud = aloud.iter().flat_map(|line| wrap(line, usize::from(width).saturating_sub(1), 0));
    aloud
        .map(|row| Line::of(Role::Heading, "▌").then(row))
        .chain(wrap_all(&place::text(here), width))
        .collect()
}

fn choices(view: View) -> Vec<Choice> {
    view.state.world.here().map(|here| place::choices(view.state, here)).unwrap_or_default()
}

/// Each has its key before it. The exits are numbered.
fn rows(choices: Vec<Choice>, width: u16) -> Vec<Vec<Line>> {
    let mut numbers = ('1'..='9').chain(std::iter::repeat(' '));
    let row = |choice: Choice| {
        let key = match choice.kind {
            ChoiceKind::Meet => 'm',
            ChoiceKind::Treasure => 't',
            ChoiceKind::Move => numbers.next().unwrap_or(' '),
        };
        let line = Line::of(Role::Key, key).plain(" ").then(choice.line);
        wrap(&line, usize::from(width).saturating_sub(List::MARGIN), 2)
    };
    choices.into_iter().map(row).collect()
}

impl Component for PlacePane {
    fn key_contexts(&self) -> &'static [KeyContext] {
        &[KeyContext::Place]
    }

    fn applies(&self, view: View) -> bool {
        view.state.world.at.is_some()
    }

    fn height(&self, view: View, width: u16, _: Focus) -> usize {
        2 + rows(choices(view), width.saturating_sub(2)).concat().len()
            + view.state.world.here().map_or(0, |here| text(here, width.saturating_sub(2)).len())
    }

    fn least_height(&self, view: View, width: u16, focus: Focus) -> usize {
        if view.state.encounter.is_some() && !focus.is_held() {
            return 0;
        }
        self.height(view, width, focus).min(2 + LEAST_TEXT + choices(view).len())
    }

    fn draw(&mut self, canvas: &mut Canvas, area: Rect, view: View, focus: Focus) {
        let Some(here) = view.state.world.here() else { return };
        if self.shown.replace(here.id) != Some(here.id) {
            self.list = List::default();
            self.scrolled = 0;
        }
        let title =
            if here.area().is_corridor { "Corridor".to_owned() } else { here.area().title() };
        let inside = canvas.frame(area, &Line::of(Role::Name, title), focus);
        let text = text(here, inside.width);
        let rows = rows(choices(view), inside.width);
        let for_choices = usize::from(inside.height)
            .saturating_sub(text.len().min(LEAST_TEXT))
            .min(rows.concat().len());
        let (above, below) = split_bottom(inside, for_choices);
        self.scrolled = self.scrolled.min(text.len().saturating_sub(above.height.into()));
        canvas.lines(above, &text[self.scrolled..]);
        let hidden = self.list.draw(canvas, below, &rows, focus);
        canvas
            .more(area, hidden + (text.len() - self.scrolled).saturating_sub(above.height.into()));
    }

    fn act(&mut self, action: Action, view: View) -> Response {
        let choices = choices(view);
        let chosen = match action {
            Action::Confirm => choices.get(self.list.selected),
            Action::Number(number) => {
                choices.iter().filter(|choice| choice.kind == ChoiceKind::Move).nth(number - 1)
            }
            Action::Run("take")
                if choices.iter().any(|choice| choice.kind == ChoiceKind::Treasure) =>
            {
                return Response::Run(vec!["treasure here".into(), "take".into()]);
            }
            Action::Move(step @ (Move::PageUp | Move::PageDown)) => return self.scroll(step, view),
            Action::Move(step) => {
                self.list.step(step, choices.len());
                None
            }
            _ => return Response::Ignored,
        };
        chosen.map_or(Response::Handled, |choice| Response::run(&choice.command))
    }

    fn scroll(&mut self, step: Move, _: View) -> Response {
        self.scrolled = step.from(self.scrolled, LEAST_TEXT, usize::MAX - LEAST_TEXT);
        Response::Handled
    }

    fn click(&mut self, position: Position, view: View) -> Response {
        if self.list.click(position) { self.act(Action::Confirm, view) } else { Response::Handled }
    }
}
