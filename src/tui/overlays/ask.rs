//! Asking for a player's real die. Each answer plays the command again from its start, with one more face.

use ratatui::layout::Rect;

use crate::campaign::Question;
use crate::command::parse::{calls_totals, with_faces};
use crate::narration;
use crate::narration::markup::{Line, Role};
use crate::random::percentile;
use crate::tui::component::{Component, Response, View};
use crate::tui::keymap::{Action, KeyContext};
use crate::tui::widgets::{Canvas, Field, Focus, centred, split_bottom, wrap_all};

const WIDTH: u16 = 50;
const MOST_ROWS: usize = 6;

pub(in crate::tui) struct Ask {
    line: String,
    question: Question,
    typed: Field,
    is_wrong: bool,
}

impl Ask {
    pub fn new(line: &str, question: Question) -> Self {
        Self { line: line.to_owned(), question, typed: Field::default(), is_wrong: false }
    }
}

impl Component for Ask {
    fn key_contexts(&self) -> &'static [KeyContext] {
        &[KeyContext::Asking]
    }

    fn draw(&mut self, canvas: &mut Canvas, area: Rect, _: View, _: Focus) {
        let Question { who, die, so_far, .. } = &self.question;
        let mut told = wrap_all(&narration::events(so_far, &self.question.names), WIDTH - 2);
        told.drain(..told.len().saturating_sub(MOST_ROWS));
        told.extend(self.is_wrong.then(|| {
            Line::of(Role::Bad, format!("A {die} shows {} to {}.", die.lowest(), die.highest()))
        }));
        let (above, row) = split_bottom(
            canvas.frame(
                centred(area, WIDTH, told.len() + 3),
                &Line::of(Role::Heading, &self.line),
                Focus::Held,
            ),
            1,
        );
        canvas.lines(above, &told);
        self.typed.draw_labelled(
            canvas,
            row,
            &format!(
                "{who}'s {}{}: ",
                if calls_totals(&self.line) { "total".into() } else { die.to_string() },
                if self.question.is_for_initiative { " for initiative" } else { "" }
            ),
            Focus::Held,
        );
    }

    fn act(&mut self, action: Action, _: View) -> Response {
        let die = self.question.die;
        let mut typed = self.typed.text().trim().to_owned();
        let pair = typed
            .split_once([' ', ','])
            .and_then(|(tens, units)| tens.parse().ok().zip(units.trim().parse().ok()));
        if let Some(whole) = pair.and_then(percentile).filter(|_| die.highest() == 100) {
            typed = whole.to_string();
        }
        let is_on_die = |face: i64| {
            (die.lowest()..=die.highest()).contains(&face)
                || face == 0 && [10, 100].contains(&die.highest())
                || calls_totals(&self.line)
        };
        self.is_wrong = typed
            .split([' ', ','])
            .next()
            .is_some_and(|face| !face.is_empty() && !face.parse().is_ok_and(is_on_die));
        let answered = with_faces(
            &self.line,
            self.question.index,
            if typed.is_empty() { "_" } else { &typed },
        );
        match action {
            Action::Confirm | Action::Again if self.is_wrong => self.typed.set(""),
            Action::Confirm => return Response::run(answered),
            Action::Again => return Response::RunUnasked(answered),
            _ => return Response::Ignored,
        }
        Response::Handled
    }

    fn field(&mut self) -> Option<&mut Field> {
        Some(&mut self.typed)
    }
}
