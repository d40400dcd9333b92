//! A campaign on screen: which part has the focus, and what keys and clicks come to.

mod layout;

use crossterm::event::{Event, KeyEvent, MouseButton, MouseEvent, MouseEventKind};
use ratatui::layout::{Position, Rect};

use super::app::Flow;
use super::component::{Component, Response, View, quoted, resolve};
use super::keymap::{Action, Key, Place};
use super::overlays::{Help, Paste, Reader};
use super::panes::{PaneId, Panes};
use super::prompt::Prompt;
use super::widgets::Move;
use crate::language::Reply;
use crate::language::markup::{Line, Role};
use crate::language::parse::ScreenRequest;
use crate::store::{Session, SessionError, StoreError};

pub(super) enum Leave {
    Flow(Flow),
    ToStart,
}

pub(super) struct TableScreen {
    session: Session,
    prompt: Prompt,
    panes: Panes,
    /// `None` is the prompt.
    focus: Option<PaneId>,
    /// Where Esc leads from the prompt.
    last_pane: PaneId,
    /// Whether a pane's key began the line, so that the focus goes back there once it is played.
    drafted: bool,
    overlay: Option<Box<dyn Component>>,
    /// Shown above the prompt until the next key.
    message: Vec<Line>,
    /// Whether the disk refused the last command.
    unsaved: bool,
    /// Where each pane and the prompt were last drawn.
    areas: Vec<(Option<PaneId>, Rect)>,
    leave: Option<Leave>,
}

impl TableScreen {
    pub fn new(session: Session) -> Self {
        Self {
            prompt: Prompt::new(session.campaign()),
            message: session
                .notices()
                .iter()
                .map(|notice| Line::of(Role::Warning, notice))
                .collect(),
            session,
            panes: Panes::default(),
            focus: None,
            last_pane: PaneId::Party,
            drafted: false,
            overlay: None,
            unsaved: false,
            areas: Vec::new(),
            leave: None,
        }
    }

    pub fn close(self) -> Result<(), StoreError> {
        self.session.close()
    }

    pub fn handle(&mut self, event: Event) -> Option<Leave> {
        match event {
            Event::Key(key) => self.press(key),
            Event::Mouse(mouse) => self.point(mouse),
            Event::Paste(text) => self.paste(&text),
            _ => {}
        }
        self.leave.take()
    }

    /// The overlay, or else the focused pane, with the view that it needs.
    fn active(&mut self) -> Option<(&mut dyn Component, View<'_>)> {
        let component = match &mut self.overlay {
            Some(overlay) => overlay.as_mut(),
            None => self.panes.get(self.focus?),
        };
        Some((component, View::of(self.session.campaign())))
    }

    fn places(&mut self) -> Vec<Place> {
        let outer: &[Place] = match (&self.overlay, self.focus) {
            (Some(_), _) => &[Place::Lists],
            (None, Some(_)) => &[Place::Panes, Place::Lists, Place::Campaign],
            (None, None) => &[Place::Prompt, Place::Campaign, Place::Everywhere],
        };
        [self.active().map_or(&[][..], |(component, _)| component.places()), outer].concat()
    }

    fn press(&mut self, key: KeyEvent) {
        self.message.clear();
        let typing = self.active().is_none_or(|(component, _)| component.field().is_some());
        if let Some(action) =
            resolve(key, &self.places(), self.session.campaign().setup().system, typing)
        {
            return self.act(action);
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
            self.prompt.edited(self.session.campaign());
        }
    }

    fn paste(&mut self, text: &str) {
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        if let Some((component, view)) = self.active()
            && let Some(field) = component.field()
        {
            field.insert(text.trim());
            return component.edited(view);
        }
        (self.focus, self.overlay) = (None, None);
        if text.trim().contains('\n') {
            self.overlay = Some(Box::new(Paste::new(self.prompt.field.text(), &text)));
        } else {
            self.prompt.field.insert(text.trim_matches('\n'));
            self.prompt.edited(self.session.campaign());
        }
    }

    fn point(&mut self, mouse: MouseEvent) {
        let position = Position::new(mouse.column, mouse.row);
        let under =
            self.areas.iter().find(|(_, area)| area.contains(position)).map(|&(pane, _)| pane);
        let view = View::of(self.session.campaign());
        let component = match (&mut self.overlay, under) {
            (Some(overlay), _) => Some(overlay.as_mut()),
            (None, Some(Some(pane))) => Some(self.panes.get(pane)),
            (None, _) => None,
        };
        let response = match (mouse.kind, component) {
            (MouseEventKind::ScrollUp, Some(component)) => component.scroll(Move::Up, view),
            (MouseEventKind::ScrollDown, Some(component)) => component.scroll(Move::Down, view),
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

    fn focus_on(&mut self, pane: Option<PaneId>) {
        self.focus = pane;
        self.last_pane = pane.unwrap_or(self.last_pane);
    }

    fn act(&mut self, action: Action) {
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
                self.focus_on(
                    self.shown_panes()
                        .into_iter()
                        .find(|&pane| pane == self.last_pane)
                        .or(Some(PaneId::Party)),
                );
            }
            Action::Back => self.clear_prompt(),
            Action::Complete(forward) => self.prompt.complete(forward, campaign),
            Action::Move(step) => self.prompt.browse(step == Move::Up, campaign),
            Action::ScrollHistory(step) => {
                let response = self.panes.get(PaneId::Dice).scroll(step, View::of(campaign));
                self.respond(response);
            }
            _ => self.act_around(action),
        }
    }

    /// What no component takes for itself.
    fn act_around(&mut self, action: Action) {
        match action {
            Action::Back if self.overlay.is_some() => self.overlay = None,
            Action::Back => self.focus = None,
            Action::Focus(forward) => {
                let mut panes = self.shown_panes();
                if !forward {
                    panes.reverse();
                }
                let next = panes
                    .iter()
                    .skip_while(|&&pane| Some(pane) != self.focus)
                    .nth(1)
                    .or(panes.first());
                self.focus_on(next.copied());
            }
            Action::Run(template) | Action::Draft(template) => {
                let subject = self.active().and_then(|(component, view)| component.subject(view));
                match (template.split_once("{}"), subject) {
                    (Some((start, _)), None) => self.respond(Response::Draft(start.to_owned())),
                    (_, subject) => {
                        let line = template.replace("{}", &quoted(&subject.unwrap_or_default()));
                        self.respond(if action == Action::Run(template) {
                            Response::run(line)
                        } else {
                            Response::Draft(line)
                        });
                    }
                }
            }
            _ => {}
        }
    }

    fn shown_panes(&self) -> Vec<PaneId> {
        self.panes.shown(View::of(self.session.campaign()))
    }

    fn respond(&mut self, response: Response) {
        match response {
            Response::Ignored | Response::Handled => {}
            Response::Run(lines) => {
                self.overlay = None;
                for (index, line) in lines.iter().enumerate() {
                    if let Err(error) = self.play(line) {
                        self.refuse(line, &error, lines.len() - index - 1);
                        break;
                    }
                }
            }
            Response::Draft(line) => {
                self.clear_prompt();
                (self.drafted, self.focus, self.overlay) = (self.focus.is_some(), None, None);
                self.prompt.set(&line, self.session.campaign());
            }
            Response::Open(overlay) => self.overlay = Some(overlay),
            Response::WholeJournal => {
                if let Err(error) = self.session.load_whole_journal() {
                    self.message = vec![Line::of(Role::Bad, error)];
                }
            }
        }
    }

    /// The line goes into the history, so nothing typed is ever lost.
    fn clear_prompt(&mut self) {
        let line = self.prompt.field.text().to_owned();
        self.prompt.remember(&line);
        self.prompt.set("", self.session.campaign());
        if std::mem::take(&mut self.drafted) {
            self.focus = Some(self.last_pane);
        }
    }

    fn submit(&mut self) {
        let line = self.prompt.field.text().to_owned();
        if line.trim().is_empty() {
            return;
        }
        match self.play(&line) {
            Ok(()) => self.clear_prompt(),
            Err(error) => {
                self.message = vec![Line::of(Role::Bad, &error)];
                self.prompt.point_at(error.span());
            }
        }
    }

    /// For a line that came from a key, a form or a paste. If it can be mended or forced, it goes to the prompt.
    fn refuse(&mut self, line: &str, error: &SessionError, unplayed: usize) {
        self.message = vec![Line::of(Role::Bad, error)];
        if unplayed > 0 {
            self.message
                .push(Line::of(Role::Warning, format!("The {unplayed} after it were not played.")));
        }
        if error.can_be_mended() {
            self.respond(Response::Draft(line.to_owned()));
            self.prompt.point_at(error.span());
        }
    }

    fn play(&mut self, line: &str) -> Result<(), SessionError> {
        let reply = self
            .session
            .play(line)
            .inspect_err(|error| self.unsaved |= matches!(error, SessionError::Store(_)))?;
        match reply {
            Reply::Played => {
                self.unsaved = false;
                self.panes.show_newest();
            }
            Reply::Answer { title, lines } => {
                self.overlay = Some(Box::new(Reader::new(title, lines)))
            }
            Reply::Screen(ScreenRequest::Help) => self.overlay = Some(Box::new(Help::default())),
            Reply::Screen(ScreenRequest::Quit) => self.leave = Some(Leave::Flow(Flow::Quit)),
            Reply::Screen(ScreenRequest::Suspend) => self.leave = Some(Leave::Flow(Flow::Suspend)),
            Reply::Screen(ScreenRequest::Campaigns) => self.leave = Some(Leave::ToStart),
        }
        Ok(())
    }
}
