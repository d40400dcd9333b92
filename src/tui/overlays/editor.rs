//! Several lines of text, written on the screen or in the user's own editor.

use crossterm::event::KeyEvent;
use ratatui::layout::{Margin, Rect};
use ratatui::style::Style;
use ratatui_textarea::{CursorMove, DataCursor, TextArea, WrapMode};

use crate::command::link_completions;
use crate::narration::markup::{Line, Role, printable};
use crate::narration::{self, joined};
use crate::tui::component::{Component, Manuscript, Response, View};
use crate::tui::keymap::{Action, KeyContext};
use crate::tui::widgets::{Canvas, Focus, centred, split_top, wrap_all};

/// The one command whose text is a passage of a longer story, with more to follow.
const PROSE: &str = "write ";
const ENTRIES_ABOVE: usize = 12;

pub(in crate::tui) struct Editor {
    title: String,
    /// What the text is played after.
    start: String,
    /// As it was last kept.
    kept: String,
    area: TextArea<'static>,
}

/// A text area draws what it is given, so nothing that a terminal would obey may be in it.
fn clean(text: &str) -> String {
    joined(
        text.split('\n')
            .map(|line| joined(line.split('\t').map(|part| printable(part.into())), "\t")),
        "\n",
    )
}

fn area_of(text: &str) -> TextArea<'static> {
    let mut area = TextArea::new(clean(text).split('\n').map(str::to_owned).collect());
    area.set_wrap_mode(WrapMode::WordOrGlyph);
    area.set_cursor_line_style(Style::new());
    area.move_cursor(CursorMove::Bottom);
    area.move_cursor(CursorMove::End);
    area
}

impl Editor {
    pub fn new(title: String, start: String, text: &str) -> Self {
        Self { title, start, kept: clean(text), area: area_of(text) }
    }

    /// For a command of several lines, which the prompt cannot hold.
    pub fn of_command(line: &str) -> Self {
        Self { kept: String::new(), ..Self::new("Command".into(), String::new(), line) }
    }

    fn text(&self) -> String {
        self.area.lines().join("\n")
    }

    fn before_cursor(&self) -> String {
        let DataCursor(row, column) = self.area.cursor();
        self.area
            .lines()
            .get(row)
            .map(|line| line.chars().take(column).collect())
            .unwrap_or_default()
    }

    fn complete(&mut self, view: View) {
        let before = self.before_cursor();
        match link_completions(&before, view.state)
            .and_then(|(start, names)| Some((start, names.into_iter().next()?.1)))
        {
            Some((start, name)) => {
                before[start..].chars().for_each(|_| _ = self.area.delete_char());
                self.area.insert_str(clean(&format!("{name}]]")));
            }
            None => _ = self.area.insert_tab(),
        }
    }
}

impl Component for Editor {
    fn key_contexts(&self) -> &'static [KeyContext] {
        &[KeyContext::Writing]
    }

    fn draw(&mut self, canvas: &mut Canvas, area: Rect, view: View, _: Focus) {
        let frame = centred(area, super::WIDEST, usize::MAX);
        let mut inside = canvas
            .frame(frame, &Line::of(Role::Heading, &self.title), Focus::Held)
            .inner(Margin::new(1, 0));
        let mut footnote = String::new();
        if self.start == PROSE {
            let latest: Vec<_> =
                view.campaign.journal().standing().rev().take(ENTRIES_ABOVE).collect();
            let told = latest
                .into_iter()
                .rev()
                .flat_map(|entry| narration::story(narration::entry(&view.state.as_edited(entry))));
            let mut rows = wrap_all(&told.collect::<Vec<_>>(), inside.width);
            rows.push(Line::of(Role::Muted, "─".repeat(inside.width.into())));
            rows.drain(..rows.len().saturating_sub(usize::from(inside.height) / 2));
            let above;
            (above, inside) = split_top(inside, rows.len());
            canvas.lines(above, &rows);
            footnote = "{2d6}  {rumour}  {likely Is it locked?}".into();
        }
        canvas.widget(inside, &self.area);
        if let Some((_, names)) = link_completions(&self.before_cursor(), view.state)
            .filter(|(_, names)| !names.is_empty())
        {
            footnote = format!("Tab {}", joined(names.iter().take(3).map(|(_, name)| name), " · "));
        }
        if !footnote.is_empty() {
            canvas.footnote(frame, &footnote);
        }
    }

    fn act(&mut self, action: Action, view: View) -> Response {
        match (action, self.unsaved()) {
            (Action::Back, Some(line)) => return Response::RunAndClose(line),
            (Action::Back, None) => return Response::Ignored,
            (Action::Confirm, Some(line)) => return Response::RunAndStay(line),
            (Action::Discard, _) => return Response::Run(Vec::new()),
            (Action::Edit, _) => return Response::EditOutside(self.text()),
            (Action::Complete(_), _) => self.complete(view),
            (Action::Run("undo"), _) => _ = self.area.undo(),
            (Action::Run("redo"), _) => _ = self.area.redo(),
            _ => {}
        }
        Response::Handled
    }

    fn played(&mut self, _: View) {
        if self.start == PROSE {
            self.area = area_of("");
        }
        self.kept = self.text();
    }

    fn manuscript(&mut self) -> Option<&mut dyn Manuscript> {
        Some(self)
    }
}

impl Manuscript for Editor {
    /// An emptied text is taken for a slip.
    fn unsaved(&self) -> Option<String> {
        let text = self.text();
        (text != self.kept && !text.trim().is_empty()).then(|| format!("{}{text}", self.start))
    }

    fn press(&mut self, key: KeyEvent) {
        self.area.input(key);
    }

    fn insert(&mut self, text: &str) {
        self.area.insert_str(clean(text));
    }

    fn replace(&mut self, text: &str) {
        self.area = area_of(text.replace("\r\n", "\n").trim_end());
    }
}
