//! The Odds tab: up to four expressions, charted together as they are typed.

use ratatui::layout::{Position, Rect};

use crate::command::parse;
use crate::names::Keyword;
use crate::narration::markup::{Line, Role};
use crate::odds::Odds;
use crate::reports::chart::{self, MOST_CHARTED, Measure};
use crate::tui::component::{Component, Response, View};
use crate::tui::job::Job;
use crate::tui::keymap::{Action, KeyContext};
use crate::tui::widgets::{
    Canvas, Direction, Field, Focus, Move, Scroll, fitted, split_top, wrap_all,
};

const ADVICE: &str =
    " Type dice, such as `3d6`, `4d6kh3` or `adv d20+5`. `Enter` adds another to compare.";
/// With less, a summary goes under its expression and not beside it.
const ROOM_FOR_BOTH: u16 = 96;
const FIELD_WIDTH: u16 = 26;

#[derive(Default)]
pub(super) struct OddsPane {
    rolls: [Charted; MOST_CHARTED],
    selected: usize,
    measure: Measure,
    scroll: Scroll,
    /// Kept while it is what is wanted, since a million totals take a while to add up.
    chart: Option<(Wanted, Vec<Line>)>,
}

/// Which rolls, by what measure, and how wide.
type Wanted = (Vec<usize>, Measure, u16);

#[derive(Default)]
struct Charted {
    field: Field,
    /// The odds, and their summary or the reason that there are none.
    job: Option<Job<(Option<Odds>, Line)>>,
    area: Rect,
}

impl Charted {
    fn read(&mut self, view: View) {
        let dice = Some(self.field.text())
            .filter(|text| !text.trim().is_empty())
            .map(|text| parse::dice(text, view.campaign));
        self.job = dice.map(|dice| {
            Job::new(move |cancelled| {
                match dice.map_err(|fault| fault.message).and_then(|dice| {
                    Ok((dice.odds(cancelled).map_err(|error| error.to_string())?, dice))
                }) {
                    Ok((odds, dice)) => {
                        let said = chart::misreading(&dice.expression, &odds)
                            .unwrap_or_else(|| chart::summary(&odds));
                        (Some(odds), said)
                    }
                    Err(problem) => (None, Line::of(Role::Bad, problem)),
                }
            })
        });
    }
}

impl Component for OddsPane {
    fn key_contexts(&self) -> &'static [KeyContext] {
        &[KeyContext::Odds]
    }

    fn draw(&mut self, canvas: &mut Canvas, area: Rect, _: View, focus: Focus) {
        let title = Line::of(Role::Name, "Odds ").with(Role::Key, format!("‹{}›", self.measure));
        let mut rest = canvas.frame(area, &title, focus);
        let beside = rest.width >= ROOM_FOR_BOTH;
        let mut charted = Vec::new();
        for (place, Charted { field, job, area }) in self.rolls.iter_mut().enumerate() {
            let rows = match job {
                Some(_) if !beside => 2,
                None if place != self.selected => 0,
                _ => 1,
            };
            (*area, rest) = split_top(rest, rows);
            let (mut typed, mut summary) = split_top(*area, 1);
            if beside {
                summary =
                    Rect { x: typed.x + FIELD_WIDTH, width: typed.width - FIELD_WIDTH, ..typed };
                typed.width = FIELD_WIDTH;
            }
            let is_selected = focus.is_held() && place == self.selected;
            canvas.line(
                typed,
                &Line::of(Role::Heading, if is_selected { "▸" } else { " " })
                    .then(chart::mark(place)),
            );
            field.draw_after(canvas, typed, 3, Focus::held_if(is_selected));
            let Some(job) = job else { continue };
            let result = job.result(canvas);
            let said = result.map_or(Line::of(Role::Muted, "working…"), |(_, said)| said.clone());
            canvas.line(
                summary,
                &fitted(
                    Line::of(Role::Plain, if beside { " " } else { "   " }).then(said),
                    summary.width.into(),
                ),
            );
            charted.extend(result.and_then(|(odds, _)| Some((place, odds.as_ref()?))));
        }
        if charted.is_empty() {
            return canvas.lines(rest, &wrap_all(&[Line::new(), Line::prose(ADVICE)], rest.width));
        }
        let wanted = (charted.iter().map(|&(place, _)| place).collect(), self.measure, rest.width);
        self.chart.take_if(|(made_for, _)| *made_for != wanted);
        let (_, rows) = self.chart.get_or_insert_with(|| {
            (wanted, chart::rows(&charted, self.measure, rest.width.into()))
        });
        let (heading, body) = split_top(rest, 1);
        canvas.line(heading, &rows[0]);
        let below = self.scroll.draw(canvas, body, &rows[1..]);
        canvas.more(area, below);
    }

    fn act(&mut self, action: Action, _: View) -> Response {
        let last = self
            .rolls
            .iter()
            .rposition(|roll| roll.job.is_some())
            .map_or(0, |last| (last + 1).min(MOST_CHARTED - 1));
        match action {
            Action::Confirm => self.selected = (self.selected + 1) % (last + 1),
            Action::Move(step @ (Move::Up | Move::Down)) => {
                self.selected = step.from(self.selected, 1, last)
            }
            Action::Move(step) => self.scroll.step(step),
            Action::Focus(Direction::Forward) => self.measure = self.measure.next(),
            Action::Focus(Direction::Back) => self.measure = self.measure.previous(),
            _ => return Response::Ignored,
        }
        Response::Handled
    }

    fn scroll(&mut self, step: Move, _: View) -> Response {
        self.scroll.step(step);
        Response::Handled
    }

    fn click(&mut self, position: Position, _: View) -> Response {
        self.selected = self
            .rolls
            .iter()
            .position(|roll| roll.area.contains(position))
            .unwrap_or(self.selected);
        Response::Handled
    }

    fn field(&mut self) -> Option<&mut Field> {
        Some(&mut self.rolls[self.selected].field)
    }

    fn edited(&mut self, view: View) {
        self.rolls[self.selected].read(view);
        self.chart = None;
    }

    fn turn_to(&mut self, subjects: &[String], view: View) {
        *self = Self { measure: self.measure, ..Self::default() };
        for (roll, typed) in self.rolls.iter_mut().zip(subjects) {
            roll.field.set(typed);
            roll.read(view);
        }
    }
}
