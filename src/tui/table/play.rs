//! Playing the lines that the prompt and the panes give, and showing what came of them.

use super::{Leave, TableScreen};
use crate::campaign::{Inbox, Refusal};
use crate::command::{Query, ScreenRequest};
use crate::engine::{Hands, Reply};
use crate::narration::markup::{Line, Role};
use crate::reports::changes;
use crate::reports::inquiry::Inquiry;
use crate::store::SessionError;
use crate::tui::component::{Response, View};
use crate::tui::keymap::PaneId;
use crate::tui::overlays::{Ask, CharacterForm, Editor, Help, Pending, Reader, StatsForm};
use crate::tui::panes::TABS;
use crate::tui::screen::Flow;

impl TableScreen {
    pub(super) fn respond(&mut self, response: Response) {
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
            Response::RunAndClose(line) => match self.play(&line, Hands::Away) {
                Ok(()) => self.overlay = None,
                Err(error) => self.message = vec![Line::of(Role::Bad, error)],
            },
            Response::EditOutside(text) => {
                self.outgoing = text;
                self.leave = Some(Leave::Flow(Flow::Lend));
            }
            Response::RunUnasked(line) => {
                self.overlay = None;
                self.play(&line, Hands::Away)
                    .unwrap_or_else(|error| self.refuse(&line, &error, 0, true));
            }
            Response::Import(inbox) => {
                let line = match inbox {
                    Inbox::Tables(_) => "import (pasted)",
                    Inbox::Adventure(_) => "adventure (pasted)",
                    Inbox::Pages(_) => "pages (pasted)",
                    Inbox::Game(_) => "game (pasted)",
                    Inbox::Calendar(_) => "calendar (pasted)",
                };
                self.overlay = None;
                let reply =
                    self.session.with_inbox(inbox, |session| session.play(line, Hands::Away));
                self.message = reply.map_or_else(
                    |error| vec![Line::of(Role::Bad, error)],
                    |reply| self.show(reply),
                );
            }
            Response::Draft(line) if line.contains('\n') => {
                self.overlay = Some(Box::new(Editor::of_command(&line)))
            }
            Response::Draft(line) => {
                self.clear_prompt();
                self.drafted = self.focus.is_some();
                self.focus = None;
                self.overlay = None;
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
    pub(super) fn clear_prompt(&mut self) {
        let line = self.prompt.field.text().to_owned();
        self.prompt.remember(&line);
        self.prompt.set("", self.session.campaign());
        if std::mem::take(&mut self.drafted) {
            self.focus = Some(self.last_pane);
        }
    }

    pub(super) fn submit(&mut self) {
        let line = self.prompt.field.text().to_owned();
        if line.trim().is_empty() {
            return;
        }
        match self.play(&line, Hands::AtTheTable) {
            // The answer may have put another line there.
            Ok(()) if self.prompt.field.text() != line => {}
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
            Reply::Query(
                Query::NeedsFile(..)
                | Query::KeepPreset(_)
                | Query::Export(..)
                | Query::NeedsJournal
                | Query::Report(_),
            ) => {}
            Reply::Query(Query::Compose { title, start, text }) => {
                self.overlay = Some(Box::new(Editor::new(title, start, &text)))
            }
            Reply::Played(count) => {
                self.unsaved = false;
                let view = View::of(self.session.campaign(), &self.settings);
                TABS.iter()
                    .flat_map(|tab| tab.panes)
                    .for_each(|&pane| self.panes.get(pane).played(view));
                self.overlay.iter_mut().for_each(|overlay| overlay.played(view));
                // Only the first tab has the Dice pane.
                return if self.tab > 0 {
                    reply.lines(view.campaign)
                } else {
                    changes::of_fix(view.campaign, count)
                };
            }
            Reply::Query(Query::Answer { title, lines }) => {
                self.overlay = Some(Box::new(Reader::new(title, lines)))
            }
            Reply::Query(Query::Inquiry(Inquiry::Odds(all))) => self.show_pane(
                PaneId::Odds,
                &all.into_iter().map(|dice| dice.typed).collect::<Vec<_>>(),
            ),
            Reply::Query(Query::Inquiry(inquiry)) => {
                self.overlay = Some(Box::new(Pending::new(inquiry)))
            }
            Reply::Query(Query::Draft(line)) => self.respond(Response::Draft(line)),
            Reply::Query(Query::Screen(ScreenRequest::Help)) => {
                self.overlay = Some(Box::new(Help::default()))
            }
            Reply::Query(Query::Screen(ScreenRequest::CharacterForm))
                if self.session.campaign().game().classes().is_none() =>
            {
                self.overlay = Some(Box::new(StatsForm::new(self.session.campaign().game())))
            }
            Reply::Query(Query::Screen(ScreenRequest::CharacterForm)) => {
                self.overlay = Some(Box::new(CharacterForm::new(View::of(
                    self.session.campaign(),
                    &self.settings,
                ))))
            }
            Reply::Query(Query::Screen(ScreenRequest::Quit)) => {
                self.leave = Some(Leave::Flow(Flow::Quit))
            }
            Reply::Query(Query::Screen(ScreenRequest::Suspend)) => {
                self.leave = Some(Leave::Flow(Flow::Suspend))
            }
            Reply::Query(Query::Screen(ScreenRequest::Campaigns)) => {
                self.leave = Some(Leave::ToStart)
            }
        }
        Vec::new()
    }
}
