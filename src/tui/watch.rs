//! The players' screen. It draws from their view alone, and never from the campaign.

use std::collections::VecDeque;
use std::time::Duration;

use crossterm::event::Event;
use ratatui::layout::{Constraint, Layout, Rect};

use super::Settings;
use super::keymap::{Action, Place};
use super::panes::party_rows;
use super::screen::{Flow, Screen};
use super::widgets::{Canvas, List, Move, fitted, split_bottom, split_top, wrap};
use crate::campaign::EntryNumber;
use crate::campaign::players::Players;
use crate::narration;
use crate::narration::gear::label;
use crate::narration::markup::{Line, Role};
use crate::reports::status;
use crate::rules::System;
use crate::store::Follower;

const BETWEEN_LOOKS: Duration = Duration::from_millis(150);
const ENTRIES_KEPT: usize = 500;
const PLACES: [Place; 2] = [Place::Reading, Place::Lists];

pub(crate) struct Watch {
    follower: Follower,
    settings: Settings,
    players: Players,
    told: VecDeque<Vec<Line>>,
    /// Rows scrolled back from the newest, and the rows of a page.
    back: usize,
    page: usize,
    /// The reason is kept from them too, since it may quote the file.
    is_unreadable: bool,
}

impl Watch {
    pub fn new(follower: Follower, settings: Settings) -> Self {
        let players = Players::new(follower.campaign().setup());
        let mut watch = Self {
            follower,
            settings,
            players,
            told: VecDeque::new(),
            back: 0,
            page: 0,
            is_unreadable: false,
        };
        watch.witness_after(0);
        watch
    }

    /// What is undone must be unseen, so then it starts over.
    fn witness_after(&mut self, mut known: EntryNumber) {
        let (campaign, journal) = (self.follower.campaign(), self.follower.campaign().journal());
        if known == 0
            || journal
                .loaded()
                .iter()
                .rev()
                .take_while(|entry| entry.n > known)
                .any(|entry| entry.step_back().is_some())
        {
            (known, self.players, self.told) = (0, Players::new(campaign.setup()), VecDeque::new());
        }
        let mut latest = VecDeque::new();
        for entry in journal.standing().filter(|entry| entry.n > known) {
            latest.extend(Some(self.players.witness(entry)).filter(|seen| !seen.is_empty()));
            latest.drain(..latest.len().saturating_sub(ENTRIES_KEPT));
        }
        self.back = if latest.is_empty() { self.back } else { 0 };
        self.told.extend(latest.into_iter().map(narration::players::sightings));
        self.told.drain(..self.told.len().saturating_sub(ENTRIES_KEPT));
    }

    fn draw_story(&mut self, canvas: &mut Canvas, area: Rect) {
        let inside = canvas.frame(area, &Line::of(Role::Name, "Story"), false);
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
        if let Ok(Some(known)) = caught_up {
            self.witness_after(known);
        }
        Some(BETWEEN_LOOKS)
    }

    fn draw(&mut self, canvas: &mut Canvas, area: Rect) {
        let (scene, game) = (self.players.scene(), self.follower.campaign().game());
        let (header, area) = split_top(area, 1);
        let (body, hints) = split_bottom(area, 1);
        let title = Line::of(Role::Name, format!(" {}  ", self.follower.campaign().setup().name));
        canvas
            .line(header, &title.then(Line::join(status::clock(&scene.state, game, false), " · ")));
        canvas.line(
            hints,
            &match self.is_unreadable {
                true => Line::of(
                    Role::Bad,
                    " The save cannot be read just now, so this may be out of date.",
                ),
                false => self.settings.keymap.hints(&PLACES, System::default(), hints.width.into()),
            },
        );
        let [mut left, right] =
            Layout::horizontal([Constraint::Percentage(47), Constraint::Fill(1)]).areas(body);
        let width = left.width.saturating_sub(2);
        let item = |line| vec![fitted(line, usize::from(width).saturating_sub(List::MARGIN))];
        let mut figures: Vec<_> = scene.figures.iter().collect();
        figures.sort_by_key(|figure| figure.dead || figure.departed.is_some());
        let figures = figures.into_iter().map(|figure| {
            Line::of(Role::Heading, if figure.is_up { "» " } else { "  " })
                .then(narration::players::figure(figure))
        });
        let round =
            if scene.round > 0 { format!(" · round {}", scene.round) } else { String::new() };
        let mut panels = vec![
            ("Party".to_owned(), party_rows(&scene.state, game, self.settings.armour_class, width)),
            (format!("Encounter{round}"), figures.map(item).collect()),
            (
                "Here".to_owned(),
                scene
                    .state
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
            let inside = canvas.frame(area, &Line::of(Role::Name, title), false);
            let hidden = List::default().draw(canvas, inside, items, false);
            canvas.more(area, hidden);
            left = below;
        }
        self.draw_story(canvas, right);
    }

    fn settings(&self) -> &Settings {
        &self.settings
    }

    fn handle(&mut self, event: Event) -> Flow {
        let Event::Key(key) = event else { return Flow::Continue };
        self.back = match self.settings.keymap.action(key, &PLACES, System::default(), false) {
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
