//! The prompt: editing, history, completion and the live hint.

use std::ops::Range;

use ratatui::layout::Rect;

use super::job::Job;
use super::widgets::{Canvas, Field};
use crate::campaign::Campaign;
use crate::command::assist::{Assistance, assist};
use crate::narration::markup::{Line, Role};
use crate::tui::widgets::{Direction, Focus};

const LABEL: &str = "> ";

#[derive(Default)]
pub(super) struct Prompt {
    pub field: Field,
    /// Shown in it until the first key.
    pub greeting: Option<&'static str>,
    assistance: Assistance,
    /// The hint with the odds in it, the longest wording first.
    odds: Option<Job<Vec<Line>>>,
    /// Which completion is on trial, while Tab goes through them.
    trying: Option<usize>,
    history: Vec<String>,
    /// How far back the arrows have gone, and what was typed before they did.
    browsing: Option<(usize, String)>,
    fault: Option<Range<usize>>,
}

impl Prompt {
    /// The history starts as the campaign's latest commands, so it outlasts a restart.
    pub fn new(campaign: &Campaign) -> Self {
        let greeting = (campaign.entries() > 0).then_some("`recap` says where you left off");
        let mut prompt = Self { greeting, ..Self::default() };
        campaign.journal().loaded().iter().for_each(|entry| prompt.remember(&entry.command));
        prompt
    }

    pub fn remember(&mut self, line: &str) {
        if !line.trim().is_empty()
            && !line.contains('\n')
            && self.history.last().is_none_or(|last| last != line)
        {
            self.history.push(line.to_owned());
        }
    }

    pub fn set(&mut self, line: &str, campaign: &Campaign) {
        self.field.set(line);
        self.edited(campaign);
    }

    pub fn edited(&mut self, campaign: &Campaign) {
        self.trying = None;
        self.browsing = None;
        self.fault = None;
        self.assistance = match self.field.halves() {
            ("", _) => Assistance::default(),
            (before, _) => assist(before, campaign),
        };
        let hint = self.assistance.hint.clone();
        self.odds = self
            .assistance
            .prospect
            .take()
            .map(|prospect| Job::new(move |cancelled| prospect.hints(&hint, cancelled)));
    }

    /// Keeps the line, with the cursor where the mending is to be done.
    pub fn point_at(&mut self, fault: Option<Range<usize>>) {
        if let Some(fault) = &fault {
            self.field.put_cursor(fault.end);
        }
        self.fault = fault;
        self.assistance = Assistance::default();
        self.odds = None;
    }

    pub fn complete(&mut self, direction: Direction, campaign: &Campaign) {
        if self.trying.is_none() {
            self.edited(campaign);
        }
        let count = self.assistance.completions.len();
        let next = match (self.trying, direction) {
            _ if count == 0 => return,
            (None, Direction::Forward) => 0,
            (trying, _) => direction.from(trying.unwrap_or(0), count),
        };
        let completed = self.assistance.completions[next].line.clone();
        let after = self.field.halves().1.trim_start().to_owned();
        self.field.set(completed.clone() + &after);
        self.field.put_cursor(completed.len());
        self.trying = Some(next);
        if count == 1 {
            self.edited(campaign);
        }
    }

    pub fn browse(&mut self, direction: Direction, campaign: &Campaign) {
        let (index, typed) = self
            .browsing
            .take()
            .unwrap_or_else(|| (self.history.len(), self.field.text().to_owned()));
        let fits = |index: &usize| {
            self.history[*index].starts_with(&typed) && self.history[*index] != self.field.text()
        };
        let found = match direction {
            Direction::Back => {
                (0..index).rfind(fits).or(Some(index).filter(|&index| index < self.history.len()))
            }
            Direction::Forward => (index + 1..self.history.len()).find(fits),
        };
        self.set(&found.map_or(&typed, |index| &self.history[index]).clone(), campaign);
        self.browsing = found.map(|index| (index, typed));
    }

    pub fn draw(&mut self, canvas: &mut Canvas, row: Rect, focus: Focus) {
        self.field.draw_labelled(canvas, row, LABEL, focus);
        if !focus.is_held() && self.field.is_empty() {
            return canvas.line(row, &Line::of(Role::Muted, format!("{LABEL}Esc comes back here")));
        }
        self.greeting
            .into_iter()
            .filter(|_| self.field.is_empty())
            .for_each(|greeting| canvas.line_at_right(row, &Line::prose(greeting).plain(" ")));
        let used = Line::of(Role::Plain, self.field.text()).width() + LABEL.len();
        let with_odds = self.odds.as_mut().and_then(|job| job.result(canvas)).into_iter().flatten();
        if let Some(hint) = with_odds
            .chain([&self.assistance.hint])
            .find(|hint| used + hint.width() + 3 <= row.width.into())
        {
            canvas.line_at_right(row, &hint.clone().plain(" "));
        }
    }

    /// What goes below the prompt in place of the key hints: carets under a fault, or the completions.
    pub fn under_line(&self, width: usize) -> Option<Line> {
        if let Some(fault) = &self.fault {
            let columns = self.field.columns(fault);
            let indent = " ".repeat((LABEL.len() + columns.start).min(width));
            return Some(
                Line::of(Role::Plain, indent)
                    .with(Role::Bad, "^".repeat(columns.len().clamp(1, width.max(1)))),
            );
        }
        let completions = &self.assistance.completions;
        let label = |index: usize| match self.trying == Some(index) {
            true => Line::of(Role::Heading, format!("[{}]", completions[index].label)),
            false => Line::of(Role::Muted, &completions[index].label),
        };
        let first = self.trying.map_or(0, |index| index.saturating_sub(2));
        let labels = Line::join((first..completions.len()).take(width / 3).map(label), "  ");
        (!completions.is_empty()).then(|| Line::of(Role::Key, " Tab ").then(labels))
    }
}
