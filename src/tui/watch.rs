//! The players' screen. It draws from their view alone, and never from the campaign.

use std::time::Duration;

use crossterm::event::Event;
use ratatui::layout::{Constraint, Layout, Rect};

use super::Settings;
use super::keymap::{Action, KeyContext};
use super::panes::{MapWindow, Roster, map_legend};
use super::screen::{Flow, Screen};
use super::widgets::{Canvas, List, Move, fitted, split_bottom, split_top, wrap};
use crate::campaign::players::PlayerView;
use crate::names::Name;
use crate::narration;
use crate::narration::gear::label;
use crate::narration::markup::{Line, Role};
use crate::reports::map::Scale;
use crate::reports::status;
use crate::rules::System;
use crate::store::Follower;
use crate::tui::widgets::Focus;

const BETWEEN_LOOKS: Duration = Duration::from_millis(150);
const ENTRIES_KEPT: usize = 500;
/// With fewer rows than this, large hexes would show too little of the country.
const LARGE_MAP_ROWS: u16 = 36;
const KEY_CONTEXTS: [KeyContext; 2] = [KeyContext::Reading, KeyContext::Lists];

pub(crate) struct Watch {
    follower: Follower,
    settings: Settings,
    view: PlayerView,
    /// The journal of the view, in words.
    told: Vec<Vec<Line>>,
    map: Option<MapWindow>,
    /// Rows scrolled back from the newest, and the rows of a page.
    back: usize,
    page: usize,
    /// The reason is kept from them too, since it may quote the file.
    is_unreadable: bool,
}

fn told(view: &PlayerView) -> Vec<Vec<Line>> {
    view.journal.iter().map(|entry| narration::players::entry(entry)).collect()
}

impl Watch {
    pub fn new(follower: Follower, settings: Settings) -> Self {
        let view = follower.view(ENTRIES_KEPT);
        Self {
            follower,
            settings,
            told: told(&view),
            view,
            map: None,
            back: 0,
            page: 0,
            is_unreadable: false,
        }
    }

    /// Returns the room that is left under it.
    fn draw_map(&mut self, canvas: &mut Canvas, area: Rect) -> Rect {
        let world = &self.view.state.world;
        let scale = if area.height >= LARGE_MAP_ROWS { Scale::Large } else { Scale::Small };
        let window = MapWindow::refreshed(&mut self.map, world, scale);
        let Some(window) = window.filter(|_| world.at.is_some()) else { return area };
        let legend = map_legend(window, area.width.saturating_sub(2));
        let whole = usize::try_from(window.sheet().bounds.height()).unwrap_or(usize::MAX);
        let wanted = whole.saturating_add(2 + legend.len());
        let (frame, rest) = split_top(area, wanted.min(usize::from(area.height) * 3 / 5));
        let inside = canvas.frame(frame, &window.title(), Focus::Elsewhere);
        let (inside, bottom) = split_bottom(inside, legend.len());
        canvas.lines(bottom, &legend);
        window.draw(canvas, frame, inside, world);
        rest
    }

    fn draw_story(&mut self, canvas: &mut Canvas, area: Rect) {
        let inside = canvas.frame(area, &Line::of(Role::Name, "Story"), Focus::Elsewhere);
        let row = |(index, line): (usize, &Line)| {
            wrap(
                &Line::of(Role::Muted, if index == 0 { "• " } else { "  " }).then(line.clone()),
                inside.width.into(),
                if index == 0 { 4 } else { 2 },
            )
        };
        let rows: Vec<_> =
            self.told.iter().flat_map(|lines| lines.iter().enumerate().flat_map(row)).collect();
        self.page = inside.height.into();
        self.back = self.back.min(rows.len().saturating_sub(self.page));
        canvas.lines(inside, &rows[rows.len().saturating_sub(self.page + self.back)..]);
        if rows.is_empty() {
            canvas.line(inside, &Line::of(Role::Muted, " Nothing has happened yet."));
        }
        canvas.more(area, self.back);
    }
}

impl Screen for Watch {
    fn poll(&mut self) -> Option<Duration> {
        let caught_up = self.follower.catch_up();
        self.is_unreadable = caught_up.is_err();
        if let Ok(true) = caught_up {
            self.view = self.follower.view(ENTRIES_KEPT);
            let told = told(&self.view);
            if told != self.told {
                self.told = told;
                self.back = 0;
            }
        }
        Some(BETWEEN_LOOKS)
    }

    fn draw(&mut self, canvas: &mut Canvas, area: Rect) {
        let view = &self.view;
        let game = view.game();
        let (header, area) = split_top(area, 1);
        let (body, hints) = split_bottom(area, 1);
        let title = Line::of(Role::Name, format!(" {}  ", view.title));
        canvas.line(header, &title.then(Line::join(status::clock(&view.state, game), " · ")));
        canvas.line(
            hints,
            &match self.is_unreadable {
                true => Line::of(
                    Role::Bad,
                    " The save cannot be read just now, so this may be out of date.",
                ),
                false => self.settings.keymap.hints(
                    &KEY_CONTEXTS,
                    System::default().game(),
                    hints.width.into(),
                ),
            },
        );
        let [mut left, right] =
            Layout::horizontal([Constraint::Percentage(47), Constraint::Fill(1)]).areas(body);
        let width = left.width.saturating_sub(2);
        let item = |line| vec![fitted(line, usize::from(width).saturating_sub(List::MARGIN))];
        let mut figures: Vec<_> = view.figures.iter().collect();
        figures.sort_by_key(|figure| figure.dead || figure.departed.is_some());
        let figures = figures.into_iter().map(|figure| {
            Line::of(Role::Heading, if figure.is_up { "» " } else { "  " })
                .then(narration::players::figure(figure))
        });
        let turn = |(name, is_up): &(Name, bool)| {
            if *is_up {
                Line::of(Role::Heading, format!("»{name}"))
            } else {
                Line::of(Role::Plain, name)
            }
        };
        let order = Line::join(view.order.iter().map(turn), " ");
        let order = view
            .order
            .first()
            .map(|_| wrap(&order, usize::from(width).saturating_sub(List::MARGIN), 0))
            .into_iter()
            .collect();
        let round =
            if view.round > 0 { format!(" · round {}", view.round) } else { String::new() };
        let mut panels = vec![
            (
                "Party".to_owned(),
                Roster { state: &view.state, game, armour_class: self.settings.armour_class }
                    .party(width, usize::from(left.height) / 2),
            ),
            ("Order".to_owned(), order),
            (format!("Encounter{round}"), figures.map(item).collect()),
            (
                "Here".to_owned(),
                view.state
                    .ground
                    .iter()
                    .map(|thing| item(Line::of(Role::Plain, label(thing))))
                    .collect(),
            ),
        ];
        panels.retain(|(title, items)| title == "Party" || !items.is_empty());
        for (index, (title, items)) in panels.iter().enumerate() {
            let wanted = if index + 1 == panels.len() {
                usize::MAX
            } else {
                2 + items.iter().map(Vec::len).sum::<usize>()
            };
            let (area, below) = split_top(left, wanted);
            let inside = canvas.frame(area, &Line::of(Role::Name, title), Focus::Elsewhere);
            let hidden = List::default().draw(canvas, inside, items, Focus::Elsewhere);
            canvas.more(area, hidden);
            left = below;
        }
        let right = self.draw_map(canvas, right);
        self.draw_story(canvas, right);
    }

    fn settings(&self) -> &Settings {
        &self.settings
    }

    fn handle(&mut self, event: Event) -> Flow {
        let Event::Key(key) = event else { return Flow::Continue };
        self.back = match self.settings.keymap.action(
            key,
            &KEY_CONTEXTS,
            System::default().game(),
            false,
        ) {
            Some(Action::Quit) => return Flow::Quit,
            Some(Action::Move(Move::Up)) => self.back.saturating_add(1),
            Some(Action::Move(Move::Down)) => self.back.saturating_sub(1),
            Some(Action::Move(Move::PageUp)) => self.back.saturating_add(self.page),
            Some(Action::Move(Move::PageDown)) => self.back.saturating_sub(self.page),
            Some(Action::Move(Move::First)) => usize::MAX,
            Some(Action::Move(Move::Last)) => 0,
            _ => self.back,
        };
        Flow::Continue
    }
}
