//! The Rules pane: every flag of the campaign's system, to read about and to toggle.

use std::sync::{Arc, OnceLock};

use ratatui::layout::{Position, Rect};

use crate::campaign::Rehearsal;
use crate::campaign::forecast::{Fight, Forecast, USUAL_RUNS};
use crate::names::fold;
use crate::narration::markup::{Line, Role};
use crate::narration::{flags, joined};
use crate::reports::forecast;
use crate::rules::{Flag, Setting};
use crate::tui::component::{Component, Response, View};
use crate::tui::job::Job;
use crate::tui::keymap::{Action, KeyContext};
use crate::tui::widgets::{Canvas, Field, Focus, List, Move, split_bottom, split_top, wrap_all};

/// Kept for the description whichever flag is selected, so that the rows stay put under the mouse.
const ABOUT_ROWS: usize = 6;
const LEAST_LISTED: usize = 3;

#[derive(Default)]
pub(super) struct RulesPane {
    list: List,
    search: Field,
    is_searching: bool,
    /// How toggling this flag would move the forecast of the present fight.
    forecast: Option<(Flag, Option<Job<Option<Line>>>)>,
    /// The forecast under the rules as they are, which every flag is compared with.
    baseline: Arc<OnceLock<Forecast>>,
}

enum Row {
    Heading(&'static str),
    Flag(Flag),
}

fn forecast_of_toggling(
    flag: Flag,
    view: View,
    baseline: Arc<OnceLock<Forecast>>,
) -> Option<Job<Option<Line>>> {
    let ruleset = view.state.ruleset;
    let rehearsal = Rehearsal::of(view.campaign);
    let toggled = rehearsal.clone().under(ruleset.with(flag, flag.after(ruleset.get(flag))).ok()?);
    let now = Fight::of(rehearsal).ok()?;
    let then = Fight::of(toggled).ok()?;
    Some(Job::new(move |cancelled| {
        let play = |fight: Fight| fight.forecast(USUAL_RUNS, cancelled)?.ok();
        if baseline.get().is_none() {
            _ = baseline.set(play(now)?);
        }
        Some(forecast::change(baseline.get()?, &play(then)?))
    }))
}

fn row(flag: Flag, setting: Setting) -> Line {
    let title = flags::of(flag).title;
    let line = match setting {
        Setting::On => Line::of(Role::Good, "[x] ").plain(title),
        Setting::Off => Line::of(Role::Muted, "[ ] ").plain(title),
        mode => Line::of(Role::Plain, format!("    {title} ")).with(Role::Key, format!("‹{mode}›")),
    };
    line.with(Role::Warning, if setting == flag.default_setting() { "" } else { " *" })
}

/// As many rules as fit, those that the table has changed first.
fn summary(view: View, room: usize) -> Line {
    let ruleset = view.state.ruleset;
    let mut flags = view.game.flags().to_vec();
    flags.sort_by_key(|&flag| {
        (ruleset.get(flag) == flag.default_setting(), ruleset.get(flag) == Setting::Off)
    });
    let told = |&flag: &Flag| {
        let role =
            if ruleset.get(flag) == flag.default_setting() { Role::Muted } else { Role::Warning };
        let title = flags::of(flag).title;
        Line::of(
            role,
            if ruleset.is_on(flag) {
                title.to_owned()
            } else {
                format!("{title} {}", ruleset.get(flag))
            },
        )
    };
    let changed = flags.iter().filter(|&&flag| ruleset.get(flag) != flag.default_setting()).count();
    let first = |count: usize| {
        let more = (count < flags.len()).then(|| match count {
            0 if changed > 0 => Line::of(Role::Warning, format!("{changed} changed")),
            0 => Line::of(Role::Muted, format!("{} options", flags.len())),
            _ => Line::of(Role::Muted, format!("{} more", flags.len() - count)),
        });
        flags[..count]
            .iter()
            .map(told)
            .chain(more)
            .fold(Line::new(), |line, part| line.muted(" · ").then(part))
    };
    let fitting = flags
        .iter()
        .scan(room, |left, flag| left.checked_sub(told(flag).width()).map(|rest| *left = rest));
    (0..=fitting.count()).rev().map(first).find(|line| line.width() <= room).unwrap_or_default()
}

impl RulesPane {
    /// The flags that the search leaves, under their headings.
    fn rows(&self, view: View) -> Vec<Row> {
        let wanted = fold(self.search.text());
        let is_found = |flag: Flag| {
            let text = flags::of(flag);
            fold(&format!(
                "{flag} {} {} {} {}",
                text.title,
                text.kind,
                text.effect,
                flags::group(flag)
            ))
            .contains(&wanted)
        };
        let mut rows = Vec::new();
        for heading in flags::GROUPS {
            let own = view
                .game
                .flags()
                .iter()
                .copied()
                .filter(|&flag| flags::group(flag) == heading && is_found(flag));
            let own: Vec<_> = own.map(Row::Flag).collect();
            rows.extend(own.first().map(|_| Row::Heading(heading)));
            rows.extend(own);
        }
        rows
    }

    /// Moves the selection off a heading, onward or else back.
    fn settle(&mut self, rows: &[Row], onward: bool) {
        let at = self.list.selected.min(rows.len().saturating_sub(1));
        self.list.selected = match rows.get(at) {
            Some(Row::Heading(_)) if onward || at == 0 => at + 1,
            Some(Row::Heading(_)) => at - 1,
            _ => at,
        };
    }

    fn selected(&self, view: View) -> Option<Flag> {
        if let Some(&Row::Flag(flag)) = self.rows(view).get(self.list.selected) {
            Some(flag)
        } else {
            None
        }
    }

    fn toggle(&self, view: View) -> Response {
        let line = |flag: Flag| format!("rule {flag} {}", flag.after(view.state.ruleset.get(flag)));
        self.selected(view).map_or(Response::Handled, |flag| Response::run(line(flag)))
    }
}

impl Component for RulesPane {
    fn key_contexts(&self) -> &'static [KeyContext] {
        if self.is_searching { &[KeyContext::Search] } else { &[KeyContext::Rules] }
    }

    /// Without the focus it is one row.
    fn height(&self, view: View, _: u16, _: Focus) -> usize {
        2 + ABOUT_ROWS + self.rows(view).len().max(LEAST_LISTED) + usize::from(self.is_searching)
    }

    fn draw(&mut self, canvas: &mut Canvas, area: Rect, view: View, focus: Focus) {
        let locked = if view.campaign.setup().rules_locked { " · locked" } else { "" };
        let title = Line::of(Role::Name, "Rules").muted(locked);
        if !focus.is_held() {
            let room = usize::from(area.width).saturating_sub(title.width() + 4);
            canvas.frame(area, &title.then(summary(view, room)), focus);
            self.forecast = None;
            return self.list.hide();
        }
        let found = Some(self.search.text()).filter(|text| !(text.is_empty() || self.is_searching));
        let inside = canvas.frame(
            area,
            &title.plain(joined(found.map(|text| format!(" · {text}")), "")),
            focus,
        );
        let (asked, inside) = split_top(inside, self.is_searching.into());
        if self.is_searching {
            self.search.draw_labelled(canvas, asked, "Search: ", focus);
        }
        let listed = self.rows(view);
        self.settle(&listed, true);
        let line = |each: &Row| match *each {
            Row::Heading(heading) => vec![Line::of(Role::Heading, heading)],
            Row::Flag(flag) => vec![row(flag, view.state.ruleset.get(flag))],
        };
        let items: Vec<_> = listed.iter().map(line).collect();
        let Some(flag) = self.selected(view) else {
            let why = if view.game.flags().is_empty() {
                " This system has no optional rules."
            } else {
                " No rule mentions that."
            };
            return canvas.line(inside, &Line::of(Role::Muted, why));
        };

        let (rows, about) = split_bottom(
            inside,
            if usize::from(inside.height) >= LEAST_LISTED + ABOUT_ROWS { ABOUT_ROWS } else { 0 },
        );
        let hidden = self.list.draw(canvas, rows, &items, focus);
        canvas.more(area, hidden);
        let rule = Line::of(Role::Muted, "─".repeat(about.width.into()));
        self.forecast.take_if(|(own, _)| *own != flag);
        let toggling = || (flag, forecast_of_toggling(flag, view, self.baseline.clone()));
        let job = self.forecast.get_or_insert_with(toggling).1.as_mut();
        let change = job.map(|job| {
            job.result(canvas)
                .cloned()
                .flatten()
                .unwrap_or(Line::of(Role::Muted, "Forecasting the toggle…"))
        });
        let text = [
            change.map_or(rule, |change| Line::of(Role::Key, " » ").then(change)),
            Line::of(Role::Plain, format!(" {}", flags::of(flag).effect)),
            Line::of(Role::Muted, format!(" {}", flags::standing(flag))),
        ];
        canvas.lines(about, &wrap_all(&text, about.width));
    }

    fn act(&mut self, action: Action, view: View) -> Response {
        match action {
            Action::Move(step) => {
                let rows = self.rows(view);
                self.settle(&rows, true);
                self.list.step(step, rows.len());
                self.settle(&rows, !matches!(step, Move::Up | Move::PageUp));
            }
            Action::Search => self.is_searching = true,
            Action::Confirm if self.is_searching => self.is_searching = false,
            Action::Back if self.is_searching || !self.search.text().is_empty() => {
                self.is_searching = false;
                self.search.set("");
            }
            Action::Confirm => {
                self.settle(&self.rows(view), true);
                return self.toggle(view);
            }
            _ => return Response::Ignored,
        }
        Response::Handled
    }

    fn field(&mut self) -> Option<&mut Field> {
        self.is_searching.then_some(&mut self.search)
    }

    fn played(&mut self, _: View) {
        self.forecast = None;
        self.baseline = Arc::default();
    }

    fn click(&mut self, position: Position, view: View) -> Response {
        if self.list.click(position) { self.toggle(view) } else { Response::Handled }
    }
}
