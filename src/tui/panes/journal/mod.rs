//! The journal entry by entry, beside the campaign as it stood then.

mod moment;

use crate::tui::widgets::{Canvas, Field, Focus, Move, Scroll, fitted, split_bottom, wrap};
use ratatui::layout::{Constraint, Layout, Position, Rect};

use crate::campaign::EntryNumber;
use crate::campaign::tally::Tally;
use crate::engine::verify;
use crate::names::Keyword;
use crate::narration::joined;
use crate::narration::markup::{Line, Role};
use crate::reports::filter::{Filter, Kind};
use crate::reports::statistics;
use crate::store;
use crate::store::home::Home;
use crate::tui::component::{Component, Response, View};
use crate::tui::keymap::{Action, KeyContext};

const STRIDES: usize = 20;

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
    search: String,
    /// The entries that the search left, in order.
    found: Option<Vec<EntryNumber>>,
    asking: Option<(Question, Field)>,
    notice: Option<Line>,
    /// While the right side shows them.
    statistics: Option<Vec<Line>>,
    /// Found once, since it takes a walk through the whole journal.
    rule_changes: Option<Vec<Line>>,
    page: Scroll,
    /// Where each row and the bar were last drawn.
    rows: Vec<(Rect, EntryNumber)>,
    bar: Rect,
}

impl JournalPane {
    pub fn at(entry: EntryNumber) -> Self {
        Self { at: Some(entry), ..Self::default() }
    }

    fn selected(&self, view: View) -> EntryNumber {
        self.at.unwrap_or(view.campaign.entries())
    }

    /// Whether two pages further up is before what a long save was opened with.
    fn is_near_the_edge(&self, view: View) -> bool {
        let above = self.selected(view).saturating_sub(2 * self.rows.len() as u64 + 2);
        !view.campaign.journal().is_whole()
            && (above == 0 || view.campaign.state_at(above).is_err())
    }

    /// The selected row and the last.
    fn position(&self, view: View) -> (usize, usize) {
        let at = self.selected(view);
        match &self.found {
            Some(found) => (found.partition_point(|&n| n < at), found.len().saturating_sub(1)),
            None => (at as usize, view.campaign.entries() as usize),
        }
    }

    fn entry_in(&self, row: usize) -> Option<EntryNumber> {
        self.found.as_ref().map_or(Some(row as EntryNumber), |found| found.get(row).copied())
    }

    fn select(&mut self, row: usize) {
        self.at = self.entry_in(row).or(self.at);
        if self.statistics.take().is_some() {
            self.page = Scroll::default();
        }
    }

    /// The selection stays as near as it can to where it was.
    fn search(&mut self, text: &str, view: View) -> Result<(), String> {
        let filter = Filter::read(text)?;
        let journal = view.campaign.journal();
        let admitted = journal.loaded().iter().filter(|entry| filter.admits(entry, journal));
        let found = (!text.is_empty()).then(|| admitted.map(|entry| entry.n).collect::<Vec<_>>());
        if found.as_ref().is_some_and(Vec::is_empty) {
            return Err(format!("No entry meets `{text}`"));
        }
        self.search = text.to_owned();
        self.found = found;
        let (row, last) = self.position(view);
        self.select(row.min(last));
        Ok(())
    }

    /// Puts the next of the values after `key` in the search, passing over those that leave nothing.
    fn cycle(&mut self, key: &str, values: &[String], view: View) {
        let search = self.search.clone();
        let (own, others): (Vec<_>, Vec<_>) =
            search.split_whitespace().partition(|word| word.starts_with(key));
        let terms = values.iter().map(|value| format!("{key}{value}"));
        let next =
            terms.clone().position(|term| own.contains(&&*term)).map_or(0, |index| index + 1);
        let mut searches = terms
            .skip(next)
            .chain([String::new()])
            .map(|term| format!("{} {term}", joined(&others, " ")));
        searches.any(|search| self.search(search.trim(), view).is_ok());
    }

    fn answer(&mut self, question: Question, text: &str, view: View) -> Result<(), String> {
        match question {
            Question::Search => self.search(text, view)?,
            Question::Jump => {
                let missed = || format!("No entry at `{text}`: try 12, day 3 or 2026-05-01");
                self.at = Some(moment::destination(view.campaign, text).ok_or_else(missed)?);
                self.search("", view)?;
            }
            Question::Fork => {
                let path = Home::find().and_then(|home| home.locate(text));
                let made = path.and_then(|path| {
                    store::fork(view.campaign, self.selected(view), &path).map(|()| path)
                });
                self.notice = Some(
                    Line::of(Role::Good, "Made ")
                        .plain(made.map_err(|error| error.to_string())?.display())
                        .muted("; it is under Open on the start screen, which ^O leads to"),
                );
            }
        }
        Ok(())
    }

    fn draw_list(&mut self, canvas: &mut Canvas, area: Rect, view: View, focus: Focus) {
        let found = self
            .found
            .as_ref()
            .map(|found| format!(" · {} × {}", found.len(), self.search))
            .unwrap_or_default();
        let list;
        (list, self.bar) = split_bottom(
            canvas.frame(area, &Line::of(Role::Name, "Journal").plain(found), focus),
            1,
        );
        let at = self.selected(view);
        let (row, last) = self.position(view);
        let height = usize::from(list.height);
        let first = row.saturating_sub(height / 2).min((last + 1).saturating_sub(height));
        self.rows = list.rows().zip((first..=last).filter_map(|row| self.entry_in(row))).collect();
        let journal = view.campaign.journal();
        let digits = view.campaign.entries().to_string().len();
        for &(place, n) in &self.rows {
            let start = Line::of(Role::Heading, if n == at { "▸" } else { " " })
                .muted(format!("{n:>digits$} "));
            let line = match journal.get(n) {
                Some(entry) if journal.is_undone(n) => {
                    start.with(Role::Warning, "undone ").with(Role::Rerolled, &entry.command)
                }
                Some(entry) if entry.secret && !entry.command.contains("secret") => {
                    start.with(Role::Warning, "secret ").plain(&entry.command)
                }
                Some(entry) => {
                    start.with(if n == at { Role::Total } else { Role::Plain }, &entry.command)
                }
                None => start.muted(if n == 0 { "The beginning" } else { "Not loaded" }),
            };
            canvas.line(place, &fitted(line, place.width.into()));
        }
        let track = usize::from(self.bar.width).saturating_sub(1);
        let before = track * row.min(last) / last.max(1);
        canvas.line(
            self.bar,
            &Line::of(Role::Key, "━".repeat(before) + "●").muted("─".repeat(track - before)),
        );
    }

    fn draw_page(&mut self, canvas: &mut Canvas, area: Rect, view: View) {
        let at = self.selected(view);
        if self.rule_changes.is_none() && view.campaign.journal().is_whole() {
            self.rule_changes = Some(moment::rule_changes(view.campaign));
        }
        let (title, lines) = match &self.statistics {
            Some(lines) => ("Dice of the whole campaign".to_owned(), lines.clone()),
            None => (
                format!("After entry {at}"),
                [moment::page(view.campaign, at), self.rule_changes.clone().unwrap_or_default()]
                    .concat(),
            ),
        };
        let inside = canvas.frame(area, &Line::of(Role::Name, title), Focus::Elsewhere);
        let rows: Vec<_> =
            lines.iter().flat_map(|line| wrap(line, inside.width.into(), 2)).collect();
        let below = self.page.draw(canvas, inside, &rows);
        canvas.more(area, below);
    }
}

impl Component for JournalPane {
    fn key_contexts(&self) -> &'static [KeyContext] {
        if self.asking.is_some() { &[KeyContext::Editing] } else { &[KeyContext::Journal] }
    }

    fn draw(&mut self, canvas: &mut Canvas, area: Rect, view: View, focus: Focus) {
        let notice: Vec<_> =
            self.notice.iter().flat_map(|line| wrap(line, area.width.into(), 0)).collect();
        let (area, asked) = split_bottom(area, self.asking.is_some().into());
        let (area, noticed) = split_bottom(area, notice.len());
        canvas.lines(noticed, &notice);
        if let Some((question, field)) = &mut self.asking {
            let label = match question {
                Question::Search => "Words, who:NAME or kind:KIND: ",
                Question::Jump => "Entry, day N or date: ",
                Question::Fork => "Name of the fork: ",
            };
            field.draw_labelled(canvas, asked, label, focus);
        }
        let [left, right] =
            Layout::horizontal([Constraint::Fill(2), Constraint::Fill(3)]).areas(area);
        self.draw_list(canvas, left, view, focus);
        self.draw_page(canvas, right, view);
    }

    fn looks_far_back(&self, action: Action, view: View) -> bool {
        use Action::{Fork, Jump, NextCreature, NextKind, Scrub, Search, Statistics, Verify};
        match action {
            Action::Move(Move::Up | Move::PageUp) => self.is_near_the_edge(view),
            Action::Move(Move::First) | Scrub(_) | Jump | Search | NextCreature | NextKind => true,
            _ => matches!(action, Statistics | Verify | Fork),
        }
    }

    fn scroll(&mut self, step: Move, view: View) -> Response {
        self.act(Action::Move(step), view);
        if self.is_near_the_edge(view) { Response::WholeJournal } else { Response::Handled }
    }

    fn act(&mut self, action: Action, view: View) -> Response {
        self.notice = None;
        let (row, last) = self.position(view);
        match action {
            Action::Move(step) => self.select(step.from(row, self.rows.len(), last)),
            Action::Scrub(direction) => {
                self.select(direction.page().from(row, last / STRIDES, last))
            }
            Action::Cycle(direction) => self.page.step(direction.page()),
            Action::NextCreature => {
                let party = view.state.party.iter().chain(&view.state.retired);
                self.cycle(
                    "who:",
                    &party.map(|member| Filter::spelling(&member.name)).collect::<Vec<_>>(),
                    view,
                );
            }
            Action::NextKind => self.cycle(
                "kind:",
                &Kind::ALL.iter().map(ToString::to_string).collect::<Vec<_>>(),
                view,
            ),
            Action::Statistics => {
                let shown = || statistics::lines(&Tally::of(view.campaign.journal()));
                self.statistics = self.statistics.is_none().then(shown);
                self.page = Scroll::default();
            }
            Action::Search => {
                self.asking.insert((Question::Search, Field::default())).1.set(&self.search)
            }
            Action::Verify => {
                self.notice = Some(match verify::verify(view.campaign.clone(), |_| {}) {
                    Ok(assurance) => Line::join(assurance, " "),
                    Err(divergence) => Line::of(Role::Bad, divergence),
                })
            }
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
            Action::Back if self.statistics.is_some() => self.select(row),
            Action::Back if self.found.is_some() => _ = self.search("", view),
            _ => return Response::Ignored,
        }
        Response::Handled
    }

    fn click(&mut self, position: Position, view: View) -> Response {
        if self.bar.contains(position) {
            let along = usize::from(position.x - self.bar.x);
            self.select(self.position(view).1 * along / usize::from(self.bar.width - 1).max(1));
        }
        self.at =
            self.rows.iter().find(|(row, _)| row.contains(position)).map(|&(_, n)| n).or(self.at);
        if self.is_near_the_edge(view) { Response::WholeJournal } else { Response::Handled }
    }

    fn field(&mut self) -> Option<&mut Field> {
        self.asking.as_mut().map(|(_, field)| field)
    }

    fn played(&mut self, _: View) {
        *self = Self::default();
    }
}
