//! Several pasted lines, shown before anything is done with them.

use ratatui::layout::{Position, Rect};

use crate::content::stat_block;
use crate::language::markup::{Line, Role};
use crate::language::parse::is_command;
use crate::tui::component::{Component, Response, View};
use crate::tui::keymap::{Action, Place};
use crate::tui::widgets::{Canvas, List, fitted, split_top};

const PREVIEW_ROWS: usize = 10;

pub(in crate::tui) struct Paste {
    preview: Vec<Line>,
    /// What could be done, each with the lines that do it.
    uses: Vec<(String, Vec<String>)>,
    list: List,
}

impl Paste {
    /// `typed` is what stood at the prompt, which the paste may be meant to continue.
    pub fn new(typed: &str, text: &str) -> Self {
        let commands: Vec<_> =
            text.lines().filter(|line| is_command(line)).map(str::to_owned).collect();
        let one_line = text.split_whitespace().collect::<Vec<_>>().join(" ");
        let mut uses = vec![
            (format!("Play these {} lines as commands", commands.len()), commands),
            ("Keep the text as a note".to_owned(), vec![format!("note {one_line}")]),
        ];
        if stat_block::start(&one_line).is_some() {
            uses.insert(
                0,
                ("Keep it as a monster".to_owned(), vec![format!("monster {one_line}")]),
            );
        }
        if !typed.trim().is_empty() {
            uses.insert(
                0,
                (
                    format!("Join it onto `{}`", typed.trim()),
                    vec![format!("{} {one_line}", typed.trim())],
                ),
            );
        }
        let preview =
            text.lines().take(PREVIEW_ROWS).map(|line| Line::of(Role::Muted, line)).collect();
        Self { preview, uses, list: List::default() }
    }
}

impl Component for Paste {
    fn places(&self) -> &'static [Place] {
        &[Place::Menu]
    }

    fn draw(&mut self, canvas: &mut Canvas, area: Rect, _: View, _: bool) {
        let (_, inside) =
            super::open(canvas, area, "Pasted", self.uses.len() + 1 + self.preview.len());
        let (choices, preview) = split_top(inside, self.uses.len() + 1);
        let items: Vec<_> = self
            .uses
            .iter()
            .map(|(label, _)| vec![fitted(Line::prose(label), inside.width.into())])
            .collect();
        self.list.draw(canvas, choices, &items, true);
        canvas.lines(preview, &self.preview);
    }

    fn act(&mut self, action: Action, _: View) -> Response {
        match action {
            Action::Move(step) => self.list.step(step, self.uses.len()),
            Action::Confirm => return Response::Run(self.uses[self.list.selected].1.clone()),
            _ => return Response::Ignored,
        }
        Response::Handled
    }

    fn click(&mut self, position: Position, view: View) -> Response {
        if self.list.click(position) { self.act(Action::Confirm, view) } else { Response::Handled }
    }
}
