//! Finishing a command by picking its next word from what the prompt would complete.

use crate::tui::job::Job;
use crate::tui::widgets::fitted;
use ratatui::layout::{Position, Rect};

use crate::command::assist::{Completion, assist};
use crate::narration::markup::{Line, Role};
use crate::tui::component::{Component, Response, View};
use crate::tui::keymap::{Action, KeyContext};
use crate::tui::widgets::{Canvas, Field, Focus, List, centred, split_top};

const WIDTH: u16 = 72;
const MOST_ROWS: usize = 12;

pub(in crate::tui) struct Picker {
    start: String,
    /// Letters narrow the list, and a lone digit picks at once.
    typed: Field,
    choices: Vec<Completion>,
    /// For the first choices, the chance of success, or why the rules would refuse.
    prospects: Option<Job<Vec<Vec<Line>>>>,
    list: List,
}

impl Picker {
    pub fn new(start: String, view: View) -> Self {
        let mut picker = Self {
            start,
            typed: Field::default(),
            choices: Vec::new(),
            prospects: None,
            list: List::default(),
        };
        picker.edited(view);
        picker
    }
}

impl Component for Picker {
    fn key_contexts(&self) -> &'static [KeyContext] {
        &[KeyContext::Picker, KeyContext::Menu]
    }

    fn draw(&mut self, canvas: &mut Canvas, area: Rect, view: View, _: Focus) {
        let frame = centred(area, WIDTH, self.choices.len().min(MOST_ROWS) + 3);
        let (line, rows) =
            split_top(canvas.frame(frame, &Line::of(Role::Heading, "Pick"), Focus::Held), 1);
        self.typed.draw_labelled(canvas, line, &format!(" {}", self.start), Focus::Held);
        let number = |index: usize| {
            if index < 9 && self.typed.is_empty() { format!("{} ", index + 1) } else { "  ".into() }
        };
        let prospects =
            self.prospects.as_mut().and_then(|job| job.result(canvas)).cloned().unwrap_or_default();
        let widest =
            self.choices.iter().map(|choice| choice.label.chars().count()).max().unwrap_or(0);
        let item = |(index, choice): (usize, &Completion)| {
            let creature = view
                .state
                .creatures()
                .find(|creature| *creature.name == choice.label)
                .filter(|_| index < MOST_ROWS);
            let hit_points =
                creature.map(|creature| format!("{:>3} hp  ", creature.hp)).unwrap_or_default();
            let line = Line::of(Role::Key, number(index))
                .plain(format!("{:widest$}  {hit_points}", choice.label));
            let room = usize::from(rows.width).saturating_sub(line.width() + List::MARGIN);
            let ways = prospects.get(index).map_or(&[][..], Vec::as_slice);
            let prospect = ways
                .iter()
                .find(|way| way.width() <= room && !way.to_string().starts_with(' '))
                .or(ways.last());
            vec![line.then(fitted(prospect.cloned().unwrap_or_default(), room))]
        };
        let items: Vec<_> = self.choices.iter().enumerate().map(item).collect();
        let hidden = self.list.draw(canvas, rows, &items, Focus::Held);
        canvas.more(frame, hidden);
    }

    fn act(&mut self, action: Action, _: View) -> Response {
        let line = |index| {
            self.choices
                .get(index)
                .map_or(format!("{}{}", self.start, self.typed.text()), |choice: &Completion| {
                    choice.line.clone()
                })
        };
        match action {
            Action::Confirm => return Response::run(line(self.list.selected)),
            Action::Number(number) if number <= self.choices.len() => {
                return Response::run(line(number - 1));
            }
            Action::Edit => return Response::Draft(line(self.list.selected)),
            Action::Move(step) => self.list.step(step, self.choices.len()),
            _ => return Response::Ignored,
        }
        Response::Handled
    }

    fn click(&mut self, position: Position, view: View) -> Response {
        if self.list.click(position) { self.act(Action::Confirm, view) } else { Response::Handled }
    }

    fn field(&mut self) -> Option<&mut Field> {
        Some(&mut self.typed)
    }

    fn edited(&mut self, view: View) {
        self.choices =
            assist(&format!("{}{}", self.start, self.typed.text()), view.campaign).completions;
        self.list.selected = 0;
        let prospects: Vec<_> = self
            .choices
            .iter()
            .take(MOST_ROWS)
            .map(|choice| assist(&choice.line, view.campaign).prospect)
            .collect();
        self.prospects = Some(Job::new(move |cancelled| {
            prospects
                .iter()
                .map(|each| {
                    each.as_ref()
                        .map(|each| each.hints(&Line::new(), cancelled))
                        .unwrap_or_default()
                })
                .collect()
        }));
    }
}
