//! A campaign on screen: which part has the focus, and what keys and clicks come to.

mod layout;

use crossterm::event::{Event, KeyEvent, MouseButton, MouseEvent, MouseEventKind};
use ratatui::layout::{Position, Rect};

use super::component::{Component, Response, View, quoted, resolve};
use super::keymap::{Action, Key, Place};
use super::overlays::{Ask, CharacterForm, Help, Paste, Pending, Picker, Reader};
use super::panes::{PaneId, Panes, TABS};
use super::prompt::Prompt;
use super::screen::Flow;
use super::widgets::{Field, Move};
use crate::campaign::Refusal;
use crate::content::stat_block;
use crate::language::inquiry::Inquiry;
use crate::language::markup::{Line, Role};
use crate::language::parse::ScreenRequest;
use crate::language::{Hands, Reply};
use crate::store::{Session, SessionError, StoreError};

pub(super) enum Leave {
    Flow(Flow),
    ToStart,
}

pub(super) struct TableScreen {
    session: Session,
    prompt: Prompt,
    panes: Panes,
    tab: usize,
    /// Where each tab's title was last drawn.
    tab_titles: Vec<(Rect, usize)>,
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
            tab: 0,
            tab_titles: Vec::new(),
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
        let (places, digit) = (self.places(), Key::from(key).digit());
        // No search begins with a digit, so there the digits still change the tab or pick a row.
        let gives_way = |field: &Field| {
            field.is_empty()
                && digit.is_some()
                && (places.contains(&Place::Browser) || places.contains(&Place::Picker))
        };
        let typing = self
            .active()
            .is_none_or(|(component, _)| component.field().is_some_and(|field| !gives_way(field)));
        if let Some(action) = resolve(key, &places, self.session.campaign().setup().system, typing)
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
        if !text.trim().contains('\n')
            && let Some((component, view)) = self.active()
            && let Some(field) = component.field()
        {
            field.insert(text.trim());
            return component.edited(view);
        }
        (self.focus, self.overlay) = (None, None);
        if self.prompt.field.is_empty()
            && stat_block::start(&text).is_some()
            && !text.trim().contains('\n')
            && !text.starts_with("monster ")
        {
            self.prompt.set(&format!("monster {}", text.trim()), self.session.campaign());
        } else if text.trim().contains('\n') {
            self.overlay = Some(Box::new(Paste::new(
                self.prompt.field.text(),
                &text,
                View::of(self.session.campaign()),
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

    fn open_tab(&mut self, tab: usize) {
        if TABS.get(tab).is_some_and(|tab| tab.panes.contains(&PaneId::Journal)) {
            self.respond(Response::WholeJournal);
        }
        let view = View::of(self.session.campaign());
        if let Some(&first) =
            TABS.get(tab).map(|_| self.panes.shown(tab, view)).unwrap_or_default().first()
        {
            self.tab = tab;
            self.focus_on(Some(first));
            self.focus = self.focus.filter(|_| tab > 0);
        }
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
                let shown = self.shown_panes();
                self.focus_on(
                    shown.iter().find(|&&pane| pane == self.last_pane).or(shown.first()).copied(),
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
            Action::Number(number) if self.overlay.is_none() => self.open_tab(number - 1),
            Action::Back if self.tab > 0 => self.open_tab(0),
            Action::Back | Action::ToPrompt => self.focus = None,
            Action::Show(pane) => {
                let subjects = self.subjects();
                self.show_pane(pane, &subjects);
            }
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
            Action::Run(template) | Action::Draft(template) | Action::Pick(template) => {
                let line = self.subjects().iter().fold(template.to_owned(), |line, subject| {
                    line.replacen("{}", &quoted(subject), 1)
                });
                self.respond(match line.split_once("{}") {
                    Some((start, _)) => Response::Draft(start.to_owned()),
                    None if action == Action::Run(template) => Response::run(line),
                    None if action == Action::Pick(template) => Response::Open(Box::new(
                        Picker::new(line, View::of(self.session.campaign())),
                    )),
                    None => Response::Draft(line),
                });
            }
            _ => {}
        }
    }

    fn subjects(&mut self) -> Vec<String> {
        self.active().map(|(component, view)| component.subjects(view)).unwrap_or_default()
    }

    fn show_pane(&mut self, pane: PaneId, subjects: &[String]) {
        self.open_tab(TABS.iter().position(|tab| tab.panes.contains(&pane)).unwrap_or(0));
        self.panes.get(pane).turn_to(subjects, View::of(self.session.campaign()));
    }

    fn shown_panes(&mut self) -> Vec<PaneId> {
        self.panes.shown(self.tab, View::of(self.session.campaign()))
    }

    fn respond(&mut self, response: Response) {
        match response {
            Response::Ignored | Response::Handled => {}
            Response::Run(lines) => {
                let was_composed = self.overlay.take().is_some();
                for (index, line) in lines.iter().enumerate() {
                    if let Err(error) = self
                        .play(line, if lines.len() == 1 { Hands::AtTheTable } else { Hands::Away })
                    {
                        self.refuse(line, &error, lines.len() - index - 1, was_composed);
                        break;
                    }
                }
            }
            Response::RunAndStay(line) => self
                .play(&line, Hands::Away)
                .unwrap_or_else(|error| self.message = vec![Line::of(Role::Bad, error)]),
            Response::RunUnasked(line) => {
                self.overlay = None;
                self.play(&line, Hands::Away)
                    .unwrap_or_else(|error| self.refuse(&line, &error, 0, true));
            }
            Response::Import(tables) => {
                self.overlay = None;
                let reply = self
                    .session
                    .with_tables(tables, |session| session.play("import (pasted)", Hands::Away));
                self.message = reply.map_or_else(
                    |error| vec![Line::of(Role::Bad, error)],
                    |reply| self.show(reply),
                );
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
        match self.play(&line, Hands::AtTheTable) {
            Ok(()) => self.clear_prompt(),
            Err(error) => {
                self.message = vec![Line::of(Role::Bad, &error)];
                self.prompt.point_at(error.span());
            }
        }
    }

    /// For a line that came from a key, a form or a paste. If it can be mended or forced, it goes to the prompt.
    fn refuse(&mut self, line: &str, error: &SessionError, unplayed: usize, was_composed: bool) {
        self.message = vec![Line::of(Role::Bad, error)];
        if unplayed > 0 {
            self.message
                .push(Line::of(Role::Warning, format!("The {unplayed} after it were not played.")));
        }
        if was_composed || error.can_be_mended() {
            self.respond(Response::Draft(line.to_owned()));
            self.prompt.point_at(error.span());
        }
    }

    fn play(&mut self, line: &str, hands: Hands) -> Result<(), SessionError> {
        let reply = match self.session.play(line, hands) {
            Ok(reply) => reply,
            Err(error) => {
                self.unsaved |= matches!(error, SessionError::Store(_));
                let Some(Refusal::NeedsFace(question)) = error.refusal() else { return Err(error) };
                self.overlay = Some(Box::new(Ask::new(line, (**question).clone())));
                return Ok(());
            }
        };
        self.message = self.show(reply);
        Ok(())
    }

    /// Returns what to say above the prompt.
    fn show(&mut self, reply: Reply) -> Vec<Line> {
        match reply {
            Reply::NeedsFile(_) => {}
            Reply::Played => {
                self.unsaved = false;
                let view = View::of(self.session.campaign());
                TABS.iter()
                    .flat_map(|tab| tab.panes)
                    .for_each(|&pane| self.panes.get(pane).played(view));
                self.overlay.iter_mut().for_each(|overlay| overlay.played(view));
                // Only the first tab has the Dice pane.
                return if self.tab > 0 { Reply::Played.lines(view.campaign) } else { Vec::new() };
            }
            Reply::Answer { title, lines } => {
                self.overlay = Some(Box::new(Reader::new(title, lines)))
            }
            Reply::Inquiry(Inquiry::Odds(all)) => self.show_pane(
                PaneId::Odds,
                &all.into_iter().map(|dice| dice.typed).collect::<Vec<_>>(),
            ),
            Reply::Inquiry(inquiry) => self.overlay = Some(Box::new(Pending::new(inquiry))),
            Reply::Screen(ScreenRequest::Help) => self.overlay = Some(Box::new(Help::default())),
            Reply::Screen(ScreenRequest::CharacterForm) => {
                self.overlay = Some(Box::new(CharacterForm::new(View::of(self.session.campaign()))))
            }
            Reply::Screen(ScreenRequest::Quit) => self.leave = Some(Leave::Flow(Flow::Quit)),
            Reply::Screen(ScreenRequest::Suspend) => self.leave = Some(Leave::Flow(Flow::Suspend)),
            Reply::Screen(ScreenRequest::Campaigns) => self.leave = Some(Leave::ToStart),
        }
        Vec::new()
    }
}
