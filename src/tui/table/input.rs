//! What keys, clicks and pastes come to on the campaign screen.

use crossterm::event::{Event, KeyCode, KeyEvent, MouseButton, MouseEvent, MouseEventKind};
use ratatui::layout::Position;

use super::{Leave, TableScreen};
use crate::content::Direction as Compass;
use crate::import::stat_block;
use crate::narration::markup::{Line, Role};
use crate::tui::component::{Response, View, quoted};
use crate::tui::keymap::{Action, Key, KeyContext, PaneId};
use crate::tui::overlays::{Paste, Picker};
use crate::tui::widgets::{Direction, Field, Move};

impl TableScreen {
    pub fn handle(&mut self, event: Event) -> Option<Leave> {
        match event {
            Event::Key(key) => self.press(key),
            Event::Mouse(mouse) => self.point(mouse),
            Event::Paste(text) => self.paste(&text),
            _ => {}
        }
        // On leaving, closing says them instead.
        if self.leave.is_none() {
            let notices = self.session.new_notices().iter();
            self.message.splice(..0, notices.map(|notice| Line::of(Role::Warning, notice)));
        }
        self.leave.take()
    }

    fn press(&mut self, key: KeyEvent) {
        self.message.clear();
        self.prompt.greeting = None;
        // Whoever starts typing over something that was only there to be read has read it.
        if self.key_contexts().contains(&KeyContext::Popup)
            && Key::from(key).is_text()
            && key.code != KeyCode::Char('q')
        {
            self.overlay = None;
            self.focus = None;
        }
        let contexts = self.key_contexts();
        let digit = Key::from(key).digit();
        // No search begins with a digit, so there the digits still change the tab or pick a row.
        let gives_way = |field: &Field| {
            field.is_empty()
                && digit.is_some()
                && (contexts.contains(&KeyContext::Browser)
                    || contexts.contains(&KeyContext::Picker))
        };
        let typing = self.active().is_none_or(|(component, _)| {
            component.manuscript().is_some()
                || component.field().is_some_and(|field| !gives_way(field))
        });
        if let Some(action) =
            self.settings.keymap.action(key, &contexts, self.session.campaign().game(), typing)
        {
            // With Alt, a digit is a tab even in a pane that numbers its rows.
            let is_tab = matches!(action, Action::Number(_)) && !Key::from(key).is_text();
            return if is_tab { self.act_around(action) } else { self.act(action) };
        }
        if let Some(manuscript) = self.manuscript() {
            return manuscript.press(key);
        }
        if let Some((component, view)) = self.active()
            && let Some(field) = component.field()
        {
            field.edit(key);
            return component.edited(view);
        }
        // A letter that means nothing to a pane is the start of a command.
        if self.overlay.is_none() && (self.focus.is_none() || Key::from(key).is_text()) {
            self.focus = None;
            self.prompt.field.edit(key);
            self.drafted &= !self.prompt.field.is_empty();
            self.prompt.edited(self.session.campaign());
        }
    }

    fn paste(&mut self, text: &str) {
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        if let Some(manuscript) = self.manuscript() {
            return manuscript.insert(&text);
        }
        if !text.trim().contains('\n')
            && let Some((component, view)) = self.active()
            && let Some(field) = component.field()
        {
            field.insert(text.trim());
            return component.edited(view);
        }
        self.focus = None;
        self.overlay = None;
        if self.prompt.field.is_empty()
            && !text.trim().contains('\n')
            && stat_block::start(&text).is_some()
            && !text.starts_with("monster ")
        {
            self.prompt.set(&format!("monster {}", text.trim()), self.session.campaign());
        } else if text.trim().contains('\n') {
            self.overlay = Some(Box::new(Paste::new(
                self.prompt.field.text(),
                &text,
                View::of(self.session.campaign(), &self.settings),
            )));
        } else {
            self.prompt.field.insert(text.trim_matches('\n'));
            self.prompt.edited(self.session.campaign());
        }
    }

    fn point(&mut self, mouse: MouseEvent) {
        let position = Position::new(mouse.column, mouse.row);
        let title = self
            .tab_titles
            .iter()
            .find(|(area, _)| area.contains(position))
            .filter(|_| self.overlay.is_none());
        if let (Some(&(_, tab)), MouseEventKind::Down(MouseButton::Left)) = (title, mouse.kind) {
            return self.open_tab(tab);
        }
        let under =
            self.areas.iter().rfind(|(_, area)| area.contains(position)).map(|&(pane, _)| pane);
        let view = View::of(self.session.campaign(), &self.settings);
        let component = match (&mut self.overlay, under) {
            (Some(overlay), _) => Some(overlay.as_mut()),
            (None, Some(Some(pane))) => Some(self.panes.get(pane)),
            (None, _) => None,
        };
        let response = match (mouse.kind, component) {
            (MouseEventKind::ScrollUp, Some(component)) => component.scroll(Move::Up, view),
            (MouseEventKind::ScrollDown, Some(component)) => component.scroll(Move::Down, view),
            (MouseEventKind::ScrollLeft, Some(component)) => {
                component.act(Action::Pan(Compass::West), view)
            }
            (MouseEventKind::ScrollRight, Some(component)) => {
                component.act(Action::Pan(Compass::East), view)
            }
            (MouseEventKind::Down(MouseButton::Left), component) => {
                let response = component
                    .map_or(Response::Handled, |component| component.click(position, view));
                self.message.clear();
                if let (None, Some(pane)) = (&self.overlay, under) {
                    self.focus_on(pane);
                }
                response
            }
            _ => return,
        };
        self.respond(response);
    }

    fn act(&mut self, action: Action) {
        if self.active().is_some_and(|(component, view)| component.looks_far_back(action, view)) {
            self.respond(Response::WholeJournal);
        }
        match self.active().map(|(component, view)| component.act(action, view)) {
            Some(Response::Ignored) => self.act_around(action),
            Some(response) => self.respond(response),
            None => self.act_at_prompt(action),
        }
    }

    fn act_at_prompt(&mut self, action: Action) {
        let campaign = self.session.campaign();
        match action {
            Action::Confirm => self.submit(),
            Action::Back | Action::Complete(_) if self.prompt.field.is_empty() => {
                let shown = self.shown_panes();
                self.focus_on(
                    shown.iter().find(|&&pane| pane == self.last_pane).or(shown.first()).copied(),
                );
            }
            Action::Back => self.clear_prompt(),
            Action::Complete(direction) => self.prompt.complete(direction, campaign),
            Action::Move(Move::Up) => self.prompt.browse(Direction::Back, campaign),
            Action::Move(_) => self.prompt.browse(Direction::Forward, campaign),
            Action::ScrollHistory(step) => {
                let response =
                    self.panes.get(PaneId::Dice).scroll(step, View::of(campaign, &self.settings));
                self.respond(response);
            }
            _ => self.act_around(action),
        }
    }

    /// What no component takes for itself.
    fn act_around(&mut self, action: Action) {
        match action {
            Action::Back if self.overlay.is_some() => self.overlay = None,
            Action::Number(number) if self.overlay.is_none() => self.open_tab(number - 1),
            Action::Back if self.tab > 0 => self.open_tab(0),
            Action::Back | Action::ToPrompt => self.focus = None,
            Action::Favourite(index) => {
                self.respond(Response::run(self.settings.keymap.favourite(index)))
            }
            Action::Show(pane) => {
                let subjects = self.subjects();
                self.show_pane(pane, &subjects);
            }
            Action::Focus(direction) => {
                let mut panes = self.shown_panes();
                if direction == Direction::Back {
                    panes.reverse();
                }
                let next = panes
                    .iter()
                    .skip_while(|&&pane| Some(pane) != self.focus)
                    .nth(1)
                    .or(panes.first());
                self.focus_on(next.copied());
            }
            Action::Run(template) | Action::Draft(template) | Action::Pick(template) => {
                let line = self.subjects().iter().fold(template.to_owned(), |line, subject| {
                    line.replacen("{}", &quoted(subject), 1)
                });
                self.respond(match line.split_once("{}") {
                    Some((start, _)) => Response::Draft(start.to_owned()),
                    None if action == Action::Run(template) => Response::run(line),
                    None if action == Action::Pick(template) => Response::Open(Box::new(
                        Picker::new(line, View::of(self.session.campaign(), &self.settings)),
                    )),
                    None => Response::Draft(line),
                });
            }
            _ => {}
        }
    }
}
