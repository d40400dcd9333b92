//! The start screen: resume, new, open, demo.

mod new_campaign;

use std::path::PathBuf;

use crossterm::event::{Event, MouseButton, MouseEventKind};
use ratatui::layout::{Position, Rect};

use super::keymap::{Action, KeyContext, Keymap};
use super::widgets::{Canvas, Field, List, centred, fitted, split_bottom, split_top, wrap_all};
use crate::names::fold;
use crate::narration::markup::{Line, Role};
use crate::rules::System;
use crate::store::demo::{DEMOS, Demo};
use crate::store::home::{self, Home, Listed, local_time};
use crate::tui::widgets::Focus;
use new_campaign::NewCampaign;

const WIDTH: u16 = 72;

pub(super) enum Chosen {
    Save(PathBuf),
    Quit,
}

#[derive(Clone)]
enum Item {
    Save(PathBuf),
    New,
    Open,
    Demo(&'static Demo),
    Quit,
}

enum Page {
    Menu,
    New(NewCampaign),
    /// What is typed filters the campaigns, or is a path.
    Open(Field),
}

pub(super) struct StartScreen {
    page: Page,
    last_played: Option<PathBuf>,
    campaigns: Vec<Listed>,
    list: List,
    complaint: Option<String>,
    keymap: Keymap,
}

impl StartScreen {
    pub fn new(home: &Home, keymap: Keymap) -> Self {
        let last_played = home.last_played();
        let campaigns = home.campaigns();
        Self {
            page: Page::Menu,
            last_played,
            campaigns,
            list: List::default(),
            complaint: None,
            keymap,
        }
    }

    pub fn complain(&mut self, complaint: impl ToString) {
        self.complaint = Some(complaint.to_string());
    }

    fn items(&self) -> Vec<(Item, String, String)> {
        let mut items = Vec::new();
        if let Page::Open(typed) = &self.page {
            let typed = typed.text().trim();
            for save in self.campaigns.iter().filter(|save| fold(&save.name).contains(&fold(typed)))
            {
                items.push((
                    Item::Save(save.path.clone()),
                    save.name.clone(),
                    local_time(save.played),
                ));
            }
            if items.is_empty() && !typed.is_empty() {
                items.push((
                    Item::Save(home::expand_tilde(typed)),
                    "The file".into(),
                    typed.into(),
                ));
            }
            return items;
        }
        items.extend(
            self.last_played
                .clone()
                .map(|save| (Item::Save(save.clone()), "Resume".into(), home::name_of(&save))),
        );
        items.push((Item::New, "New campaign".into(), "B/X, Knave or any d20 game".into()));
        items.push((Item::Open, "Open".into(), "one of your campaigns, or a file".into()));
        items.extend(
            DEMOS
                .iter()
                .map(|demo| (Item::Demo(demo), format!("Demo: {}", demo.title), demo.about.into())),
        );
        items.push((Item::Quit, "Quit".into(), String::new()));
        items
    }

    fn key_contexts(&self) -> &'static [KeyContext] {
        match self.page {
            Page::New(_) => &[KeyContext::Form, KeyContext::Lists, KeyContext::Everywhere],
            Page::Menu | Page::Open(_) => {
                &[KeyContext::Menu, KeyContext::Lists, KeyContext::Everywhere]
            }
        }
    }

    fn field(&mut self) -> Option<&mut Field> {
        match &mut self.page {
            Page::Menu => None,
            Page::New(new) => new.form.field(),
            Page::Open(typed) => Some(typed),
        }
    }

    pub fn handle(&mut self, event: Event, home: &Home) -> Option<Chosen> {
        match event {
            Event::Key(key) => {
                self.complaint = None;
                let typing = self.field().is_some();
                match self.keymap.action(key, self.key_contexts(), System::default().game(), typing)
                {
                    Some(action) => return self.act(action, home),
                    None => self.field()?.edit(key),
                }
            }
            Event::Paste(text) => self.field()?.insert(text.trim()),
            Event::Mouse(mouse) if mouse.kind == MouseEventKind::Down(MouseButton::Left) => {
                let position = Position::new(mouse.column, mouse.row);
                match &mut self.page {
                    Page::New(new) => new.change(|form| form.click(position)),
                    _ if self.list.click(position) => return self.act(Action::Confirm, home),
                    _ => {}
                }
            }
            _ => {}
        }
        None
    }

    fn act(&mut self, action: Action, home: &Home) -> Option<Chosen> {
        let items = self.items();
        let made = match (&mut self.page, action) {
            (Page::New(new), Action::Confirm) => new.create(home),
            (_, Action::Confirm) => match items.into_iter().nth(self.list.selected)?.0 {
                Item::Save(save) => Ok(save),
                Item::Demo(demo) => demo.copy(home).map_err(|error| error.to_string()),
                Item::New => {
                    return self.turn_to(Page::New(NewCampaign::new(&self.campaigns, home)));
                }
                Item::Open => return self.turn_to(Page::Open(Field::default())),
                Item::Quit => return Some(Chosen::Quit),
            },
            (_, Action::Back) => return self.turn_to(Page::Menu),
            (page, action) => {
                match (page, action) {
                    (Page::New(new), Action::Move(step)) => new.form.step(step),
                    (Page::New(new), Action::Cycle(direction)) => {
                        new.change(|form| _ = form.cycle(direction))
                    }
                    (_, Action::Move(step)) => self.list.step(step, items.len()),
                    _ => {}
                }
                return None;
            }
        };
        made.map(Chosen::Save).map_err(|complaint| self.complain(complaint)).ok()
    }

    fn turn_to(&mut self, page: Page) -> Option<Chosen> {
        self.page = page;
        self.list = List::default();
        None
    }

    pub fn draw(&mut self, canvas: &mut Canvas, area: Rect) {
        let (area, hints) = split_bottom(area, 1);
        canvas.line(
            hints,
            &self.keymap.hints(self.key_contexts(), System::default().game(), hints.width.into()),
        );
        let complaint = wrap_all(
            self.complaint.as_ref().map(|text| Line::of(Role::Bad, text)).as_slice(),
            area.width,
        );
        let (area, below) = split_bottom(area, complaint.len());
        canvas.lines(below, &complaint);

        let row = |(_, name, about)| vec![fitted(Line::of(Role::Name, name), 32).muted(about)];
        let items: Vec<_> = self.items().into_iter().map(row).collect();
        let (title, rows) = match &self.page {
            Page::Menu => ("hireling", items.len() + 3),
            Page::New(new) => ("New campaign", new.form.height()),
            Page::Open(_) => ("Open", self.campaigns.len().max(1) + 3),
        };
        let inside = canvas.frame(
            centred(area, WIDTH, rows + 2),
            &Line::of(Role::Heading, title),
            Focus::Held,
        );
        let (top, rest) = split_top(inside, 2);
        match &mut self.page {
            Page::New(new) => return new.form.draw(canvas, inside),
            Page::Menu => canvas.line(
                top,
                &Line::of(
                    Role::Plain,
                    "  Dice, party and rules at the table. Every command is saved at once.",
                ),
            ),
            Page::Open(typed) => typed.draw_labelled(canvas, top, "  Name or path: ", Focus::Held),
        }
        self.list.draw(canvas, rest, &items, Focus::Held);
    }
}
