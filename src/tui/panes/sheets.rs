//! The Party tab: one character's whole sheet, in which any figure can be corrected where it stands.

use ratatui::layout::{Constraint, Layout, Position, Rect};

use crate::narration::markup::{Line, Role};
use crate::reports::sheet::{self, Edit, LABEL_WIDTH, Row};
use crate::rules::creature::Creature;
use crate::tui::component::{Component, Response, View, quoted};
use crate::tui::keymap::{Action, KeyContext};
use crate::tui::widgets::{Canvas, Field, Focus, List, split_top, wrap};

const TITLES: [&str; 2] = ["Sheet", "Gear, spells and skills"];

#[derive(Default)]
pub(super) struct SheetsPane {
    member: usize,
    /// The figures on the left, and the holdings on the right.
    lists: [List; 2],
    side: usize,
    editing: Option<Field>,
    /// Where each member's name was last drawn.
    names: Vec<(Rect, usize)>,
}

impl SheetsPane {
    fn member<'a>(&self, view: View<'a>) -> Option<&'a Creature> {
        view.state.party.get(self.member).or(view.state.party.last()).map(|member| &**member)
    }

    fn rows(&self, view: View, side: usize) -> Vec<Row> {
        match self.member(view).and_then(|member| Some((member, member.sheet()?))) {
            Some((member, own)) if side == 0 => sheet::figures(member, own, view.state, view.game),
            Some((member, own)) => sheet::holdings(member, own, view.state, view.game),
            None => Vec::new(),
        }
    }

    fn selected(&self, view: View) -> Option<Edit> {
        self.rows(view, self.side).into_iter().nth(self.lists[self.side].selected)?.edit
    }

    fn confirm(&mut self, view: View) -> Option<Response> {
        let name = &self.member(view)?.name;
        let edit = self.selected(view)?;
        let who = quoted(name);
        let line = match (self.editing.take(), edit) {
            (_, Edit::Item { title, equipped }) => {
                format!("{} {who} \"{title}\"", if equipped { "stow" } else { "equip" })
            }
            (Some(typed), Edit::Name) => format!("rename {who} {}", quoted(typed.text().trim())),
            (Some(typed), Edit::Key(_, before)) if typed.text().trim() == before => return None,
            (Some(typed), Edit::Key(key, _)) => {
                format!("set {who} {key}={}", quoted(&typed.text().trim().replace('"', "'")))
            }
            (None, edit) => {
                self.editing.insert(Field::default()).set(if let Edit::Key(_, value) = edit {
                    value
                } else {
                    name.to_string()
                });
                return None;
            }
        };
        Some(Response::run(line))
    }

    fn draw_names(&mut self, canvas: &mut Canvas, mut row: Rect, view: View) {
        self.names.clear();
        let width = |member: &Creature| Line::of(Role::Plain, &member.name).width() + 3;
        let up_to_chosen = |first| {
            view.state.party[first..=self.member].iter().map(|member| width(member)).sum::<usize>()
        };
        let first = (0..self.member)
            .find(|&first| up_to_chosen(first) <= row.width.into())
            .unwrap_or(self.member);
        for (index, member) in view.state.party.iter().enumerate().skip(first) {
            let name = match index == self.member {
                true => Line::of(Role::Heading, format!(" ‹{}›", member.name)),
                false => Line::of(Role::Muted, format!("  {} ", member.name)),
            };
            let width = u16::try_from(width(member)).unwrap_or(u16::MAX).min(row.width);
            canvas.line(row, &name);
            self.names.push((Rect { width, ..row }, index));
            row = Rect { x: row.x + width, width: row.width - width, ..row };
        }
    }
}

impl Component for SheetsPane {
    fn key_contexts(&self) -> &'static [KeyContext] {
        if self.editing.is_some() { &[KeyContext::Editing] } else { &[KeyContext::Sheets] }
    }

    fn draw(&mut self, canvas: &mut Canvas, area: Rect, view: View, focus: Focus) {
        let Some(last) = view.state.party.len().checked_sub(1) else {
            let inside = canvas.frame(area, &Line::of(Role::Name, TITLES[0]), focus);
            return canvas.line(
                inside,
                &Line::prose(
                    " Nobody yet. `n` makes a character step by step, and `pc` in one line.",
                ),
            );
        };
        self.member = self.member.min(last);
        let (names, below) = split_top(area, 1);
        self.draw_names(canvas, names, view);
        for (side, area) in
            Layout::horizontal([Constraint::Fill(1); 2]).areas::<2>(below).into_iter().enumerate()
        {
            let active = focus.is_held() && side == self.side;
            let inside =
                canvas.frame(area, &Line::of(Role::Name, TITLES[side]), Focus::held_if(active));
            let width = usize::from(inside.width).saturating_sub(List::MARGIN);
            let mut items: Vec<_> = self
                .rows(view, side)
                .iter()
                .map(|row| wrap(&row.line(), width, row.label.len().min(1) * LABEL_WIDTH))
                .collect();
            if let (Some(item), Some(row)) = (
                items.get_mut(self.lists[side].selected),
                self.rows(view, side).get(self.lists[side].selected),
            ) && active
                && self.editing.is_some()
            {
                *item = vec![Line::of(Role::Heading, &row.label)];
            }
            let hidden = self.lists[side].draw(canvas, inside, &items, Focus::held_if(active));
            canvas.more(area, hidden);
            if let (Some(field), Some(row), true) =
                (&mut self.editing, self.lists[side].selected_area(), active)
            {
                field.draw_after(canvas, row, List::MARGIN + LABEL_WIDTH, Focus::Held);
            }
        }
    }

    fn act(&mut self, action: Action, view: View) -> Response {
        let count = view.state.party.len().max(1);
        match action {
            Action::Confirm => return self.confirm(view).unwrap_or(Response::Handled),
            Action::Back if self.editing.is_some() => self.editing = None,
            _ if self.editing.take().is_some() => return self.act(action, view),
            Action::Move(step) => {
                self.lists[self.side].step(step, self.rows(view, self.side).len())
            }
            Action::Cycle(direction) => self.member = direction.from(self.member, count),
            Action::Focus(_) => self.side = 1 - self.side,
            _ => return Response::Ignored,
        }
        Response::Handled
    }

    fn click(&mut self, position: Position, _: View) -> Response {
        self.editing = None;
        self.member = self
            .names
            .iter()
            .find(|(area, _)| area.contains(position))
            .map_or(self.member, |&(_, index)| index);
        self.side =
            self.lists.iter_mut().position(|list| list.click(position)).unwrap_or(self.side);
        Response::Handled
    }

    fn field(&mut self) -> Option<&mut Field> {
        self.editing.as_mut()
    }

    fn subjects(&self, view: View) -> Vec<String> {
        let item = if let Some(Edit::Item { title, .. }) = self.selected(view) {
            Some(title)
        } else {
            None
        };
        self.member(view).map(|member| member.name.to_string()).into_iter().chain(item).collect()
    }

    fn turn_to(&mut self, subjects: &[String], view: View) {
        self.member = view
            .state
            .party
            .iter()
            .position(|member| subjects.first().is_some_and(|subject| member.name.is(subject)))
            .unwrap_or(self.member);
    }
}
