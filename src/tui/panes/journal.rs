//! The journal entry by entry, beside the campaign as it stood then.

use ratatui::layout::{Constraint, Layout, Rect};

use crate::campaign::{Campaign, Entry, EntryNumber};
use crate::language::markup::{Line, Role, plain_text};
use crate::language::{report, status, wording};
use crate::store::{self, home};
use crate::tui::component::{Component, Response, View};
use crate::tui::keymap::{Action, Place};
use crate::tui::widgets::{Canvas, Field, Move, Scroll, split_bottom, wrap_all};

#[derive(Clone, Copy)]
enum Question {
    Search,
    Jump,
    Fork,
}

#[derive(Default)]
pub(in crate::tui) struct JournalPane {
    /// `None` follows the latest entry.
    at: Option<EntryNumber>,
    /// The entries that a search left, in order.
    found: Option<Vec<EntryNumber>>,
    asking: Option<(Question, Field)>,
    notice: Option<Line>,
    details: Scroll,
    page: usize,
}

impl JournalPane {
    pub fn at(entry: EntryNumber) -> Self {
        Self { at: Some(entry), ..Self::default() }
    }

    fn selected(&self, view: View) -> EntryNumber {
        self.at.unwrap_or(view.campaign.entries())
    }

    /// The selected row and the last.
    fn rows(&self, view: View) -> (usize, usize) {
        let at = self.selected(view);
        match &self.found {
            Some(found) => (found.partition_point(|&n| n < at), found.len().saturating_sub(1)),
            None => (at as usize, view.campaign.entries() as usize),
        }
    }

    fn entry_in(&self, row: usize) -> Option<EntryNumber> {
        self.found.as_ref().map_or(Some(row as EntryNumber), |found| found.get(row).copied())
    }

    fn answer(&mut self, question: Question, text: &str, view: View) -> Result<(), String> {
        let campaign = view.campaign;
        match question {
            Question::Search => {
                let wanted = text.to_lowercase();
                let holds = |entry: &&Entry| {
                    let told = plain_text(&wording::entry(entry));
                    let all = format!("{} {told} {}", entry.command, marks(campaign, entry));
                    let all = all.to_lowercase();
                    wanted.split_whitespace().all(|word| all.contains(word))
                };
                let found: Vec<_> =
                    campaign.journal().loaded().iter().filter(holds).map(|entry| entry.n).collect();
                self.at = Some(*found.last().ok_or(format!("No entry holds `{text}`"))?);
                self.found = Some(found);
            }
            Question::Jump => {
                let missed = format!("No entry at `{text}`: try 12, day 3 or 2026-05-01");
                (self.at, self.found) = (Some(destination(campaign, text).ok_or(missed)?), None);
            }
            Question::Fork => {
                let path = home::Home::find().and_then(|home| home.locate(text));
                let path = path.map_err(|error| error.to_string())?;
                let fork = campaign.fork(home::name_of(&path), self.selected(view));
                let mut fork = fork.map_err(|_| "The journal is not all loaded")?;
                store::write_new(&path, &mut fork).map_err(|error| error.to_string())?;
                self.notice = Some(Line::new().plain("Made ").plain(path.display()));
            }
        }
        Ok(())
    }
}

fn destination(campaign: &Campaign, text: &str) -> Option<EntryNumber> {
    let entries = campaign.journal().loaded();
    let index = if let Some(day) = text.to_lowercase().strip_prefix("day") {
        let day = day.trim().parse().ok()?;
        entries.partition_point(|entry| {
            campaign.state_at(entry.n).is_ok_and(|then| then.now.day() < day)
        })
    } else if let Ok(n) = text.parse() {
        return (n <= campaign.entries()).then_some(n);
    } else {
        let date: jiff::civil::Date = text.parse().ok()?;
        let date = date.to_string();
        entries.partition_point(|entry| home::local_time(entry.time) < date)
    };
    entries.get(index).map(|entry| entry.n)
}

fn marks(campaign: &Campaign, entry: &Entry) -> &'static str {
    if campaign.journal().is_undone(entry.n) { "(undone) " } else { "" }
}

fn details(view: View, at: EntryNumber) -> Vec<Line> {
    let Ok(state) = view.campaign.state_at(at) else {
        return vec![Line::of(Role::Bad, "The journal is not all loaded")];
    };
    let mut lines = Vec::new();
    if let Some(entry) = view.campaign.journal().get(at) {
        lines.extend(wording::entry_in_full(entry));
        lines.push(Line::new().muted("Played: ").plain(home::local_time(entry.time)));
    }
    lines.push(Line::join(status::clock(&state, view.game, true), " · "));
    if let Some(encounter) = &state.encounter {
        lines.push(Line::of(Role::Heading, "Encounter"));
        lines.extend(encounter.creatures.iter().map(|each| {
            wording::detail().plain(format!("{}  {}/{} hp", each.name, each.hp, each.max_hp))
        }));
    }
    lines.extend(report::lines(view.campaign.setup(), &state, at));
    lines.push(Line::of(Role::Heading, "Streams"));
    lines.extend(state.streams.iter().map(|(subject, position)| {
        wording::detail().plain(format!("{subject:?} at {position}").to_lowercase())
    }));
    lines
}

impl Component for JournalPane {
    fn places(&self) -> &'static [Place] {
        if self.asking.is_some() { &[Place::Editing] } else { &[Place::Journal] }
    }

    fn draw(&mut self, canvas: &mut Canvas, area: Rect, view: View, focused: bool) {
        let notice = wrap_all(self.notice.as_slice(), area.width);
        let (area, asked) = split_bottom(area, self.asking.is_some().into());
        let (area, noticed) = split_bottom(area, notice.len());
        canvas.lines(noticed, &notice);
        if let Some((question, field)) = &mut self.asking {
            let label = match question {
                Question::Search => "Search: ",
                Question::Jump => "Entry, day N or date: ",
                Question::Fork => "Name of the fork: ",
            };
            field.draw_labelled(canvas, asked, label, focused);
        }
        let [left, right] = Layout::horizontal([Constraint::Fill(1); 2]).areas(area);
        let title = self
            .found
            .as_ref()
            .map_or("Journal".into(), |found| format!("Journal · {} found", found.len()));
        let list = canvas.frame(left, &Line::new().plain(title), focused);
        let (at, (row, last)) = (self.selected(view), self.rows(view));
        self.page = list.height.into();
        let first = row.saturating_sub(self.page / 2).min((last + 1).saturating_sub(self.page));
        for (place, n) in list.rows().zip((first..=last).filter_map(|row| self.entry_in(row))) {
            let line =
                Line::of(Role::Heading, if n == at { "▸" } else { " " }).muted(format!("{n:>3} "));
            let line = match view.campaign.journal().get(n) {
                Some(entry) => {
                    line.with(Role::Warning, marks(view.campaign, entry)).plain(&entry.command)
                }
                None => line.muted(if n == 0 { "The beginning" } else { "Not loaded" }),
            };
            canvas.line(place, &line);
        }
        let inside = canvas.frame(right, &Line::new().plain(format!("After entry {at}")), false);
        let below = self.details.draw(canvas, inside, &wrap_all(&details(view, at), inside.width));
        canvas.more(right, below);
    }

    fn act(&mut self, action: Action, view: View) -> Response {
        self.notice = None;
        match action {
            Action::Move(step) => {
                let (row, last) = self.rows(view);
                self.at = self.entry_in(step.from(row, self.page, last));
            }
            Action::Cycle(down) => {
                self.details.step(if down { Move::PageDown } else { Move::PageUp })
            }
            Action::Search => self.asking = Some((Question::Search, Field::default())),
            Action::Jump => self.asking = Some((Question::Jump, Field::default())),
            Action::Fork => self.asking = Some((Question::Fork, Field::default())),
            Action::Confirm => {
                if let Some((question, field)) = self.asking.take()
                    && let Err(problem) = self.answer(question, field.text().trim(), view)
                {
                    self.notice = Some(Line::of(Role::Bad, problem));
                    self.asking = Some((question, field));
                }
            }
            Action::Back if self.asking.is_some() => self.asking = None,
            Action::Back if self.found.is_some() => self.found = None,
            _ => return Response::Ignored,
        }
        Response::Handled
    }

    fn field(&mut self) -> Option<&mut Field> {
        self.asking.as_mut().map(|(_, field)| field)
    }

    fn played(&mut self, _: View) {
        (self.at, self.found) = (None, None);
    }
}
