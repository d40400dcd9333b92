//! Several pasted lines, shown before anything is done with them.

use ratatui::layout::{Position, Rect};

use crate::command::parse::is_command;
use crate::command::verbs;
use crate::import::stat_block;
use crate::names::fold;
use crate::narration::joined;
use crate::narration::markup::{Line, Role};
use crate::narration::tables::remarks;
use crate::tables::{self, ReadError, Reading, Table};
use crate::tui::component::{Component, Response, View};
use crate::tui::keymap::{Action, KeyContext};
use crate::tui::widgets::{Canvas, Focus, List, fitted, split_top, wrap_all};

const PREVIEW_ROWS: usize = 10;

pub(in crate::tui) struct Paste {
    preview: Vec<Line>,
    /// What could be done with it, the likeliest first.
    uses: Vec<(String, Use)>,
    list: List,
}

enum Use {
    Play(Vec<String>),
    Import(Reading),
}

/// A table with no title is named for its one column, or else numbered. It never takes another's place by chance.
fn read_tables(text: &str, view: View) -> Result<Reading, ReadError> {
    let is_free =
        |name: &String| view.state.shelf().iter().all(|table| fold(table.name()) != fold(name));
    let numbered = (1..).map(|number| format!("Pasted {number}")).find(is_free).unwrap_or_default();
    let reading = tables::read_with_remarks(text, &numbered)?;
    match reading.tables.first().map(Table::columns) {
        Some([heading]) if !["", "result"].contains(&&*fold(heading)) && is_free(heading) => {
            tables::read_with_remarks(text, heading)
        }
        _ => Ok(reading),
    }
}

impl Paste {
    /// `typed` is what stood at the prompt, which the paste may be meant to continue.
    pub fn new(typed: &str, text: &str, view: View) -> Self {
        let commands: Vec<_> =
            text.lines().filter(|line| is_command(line)).map(str::to_owned).collect();
        let begins_with_verb = |line: &String| {
            verbs::of(view.system())
                .any(|verb| line.split(' ').next().is_some_and(|word| verb.is_called(word)))
        };
        let is_script = commands.first().is_some_and(begins_with_verb);
        let one_line = text.split_whitespace().collect::<Vec<_>>().join(" ");
        let play = |line| Use::Play(vec![line]);
        let mut uses = vec![
            (format!("Play these {} lines as commands", commands.len()), Use::Play(commands)),
            ("Keep the text as a note".to_owned(), play(format!("note {one_line}"))),
        ];
        let mut preview: Vec<_> =
            text.lines().take(PREVIEW_ROWS).map(|line| Line::of(Role::Muted, line)).collect();
        match read_tables(text, view) {
            Ok(mut reading) => {
                let shelf = view.state.shelf();
                reading.check_links(&shelf);
                let names = joined(
                    reading
                        .tables
                        .iter()
                        .map(|table| format!("{} ({})", table.name(), table.dice())),
                    ", ",
                );
                let is_taken =
                    |new: &Table| shelf.iter().any(|old| fold(old.name()) == fold(new.name()));
                let offer = match reading.tables.iter().any(is_taken) {
                    true => "Import it, replacing a table of that name",
                    false => "Import it as a table",
                };
                if !is_script {
                    preview.splice(..0, remarks(&reading.remarks, "its entry will have all"));
                }
                uses.insert(is_script.into(), (format!("{offer}: {names}"), Use::Import(reading)));
            }
            Err(_) if is_script => {}
            Err(error) => preview.insert(0, Line::of(Role::Bad, format!("As a table, {error}"))),
        }
        if stat_block::start(&one_line).is_some() {
            uses.insert(
                0,
                ("Keep it as a monster".to_owned(), play(format!("monster {one_line}"))),
            );
        }
        if !typed.trim().is_empty() {
            uses.insert(
                0,
                (
                    format!("Join it onto `{}`", typed.trim()),
                    play(format!("{} {one_line}", typed.trim())),
                ),
            );
        }
        Self { preview, uses, list: List::default() }
    }
}

impl Component for Paste {
    fn key_contexts(&self) -> &'static [KeyContext] {
        &[KeyContext::Menu]
    }

    fn draw(&mut self, canvas: &mut Canvas, area: Rect, _: View, _: Focus) {
        let rows = wrap_all(&self.preview, super::text_width(area));
        let (_, inside) = super::open(canvas, area, "Pasted", self.uses.len() + 1 + rows.len());
        let (choices, preview) = split_top(inside, self.uses.len() + 1);
        let items: Vec<_> = self
            .uses
            .iter()
            .map(|(label, _)| vec![fitted(Line::prose(label), inside.width.into())])
            .collect();
        self.list.draw(canvas, choices, &items, Focus::Held);
        canvas.lines(preview, &rows);
    }

    fn act(&mut self, action: Action, _: View) -> Response {
        match action {
            Action::Move(step) => self.list.step(step, self.uses.len()),
            Action::Confirm => match &self.uses[self.list.selected].1 {
                Use::Play(lines) => return Response::Run(lines.clone()),
                Use::Import(tables) => return Response::Import(tables.clone()),
            },
            _ => return Response::Ignored,
        }
        Response::Handled
    }

    fn click(&mut self, position: Position, view: View) -> Response {
        if self.list.click(position) { self.act(Action::Confirm, view) } else { Response::Handled }
    }
}
