//! A campaign on screen, and which part of it has the focus.

mod arrange;
mod input;
mod layout;
mod play;

use crate::tui::panes::Scene;
use ratatui::layout::Rect;

use super::Settings;
use super::component::{Component, Manuscript, Response, View};
use super::keymap::KeyContext;
use super::panes::{Panes, TABS};
use super::prompt::Prompt;
use super::screen::Flow;
use crate::engine::Hands;
use crate::narration::markup::{Line, Role};
use crate::store::Session;
use crate::store::home::Home;
use crate::tui::keymap::PaneId;

pub(super) enum Leave {
    Flow(Flow),
    ToStart,
}

pub(super) struct TableScreen {
    session: Session,
    settings: Settings,
    prompt: Prompt,
    panes: Panes,
    tab: usize,
    /// As last drawn.
    scene: Scene,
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
    /// Text on its way to the user's own editor.
    outgoing: String,
}

impl TableScreen {
    pub fn new(mut session: Session, settings: Settings) -> Self {
        Self {
            prompt: Prompt::new(session.campaign()),
            message: session
                .new_notices()
                .iter()
                .chain(&settings.complaint)
                .map(|notice| Line::of(Role::Warning, notice))
                .collect(),
            session,
            settings,
            panes: Panes::default(),
            tab: 0,
            scene: Scene::default(),
            tab_titles: Vec::new(),
            focus: None,
            last_pane: PaneId::Party,
            drafted: false,
            overlay: None,
            unsaved: false,
            areas: Vec::new(),
            leave: None,
            outgoing: String::new(),
        }
    }

    /// Returns what is left to say about the save.
    pub fn close(mut self, home: &Home) -> Vec<String> {
        let unkept = self.keep_manuscript();
        let finished = self.session.finish();
        let mut notices = self.session.new_notices().to_vec();
        notices.extend(unkept);
        // The next key cleared this notice from the screen, so a fast typist may have missed it.
        notices.extend(self.session.moved().filter(|moved| !notices.contains(moved)).cloned());
        notices.extend(finished.err().map(|error| error.to_string()));
        // The game may have moved to another name.
        home.remember(self.session.path());
        notices
    }

    fn manuscript(&mut self) -> Option<&mut dyn Manuscript> {
        self.overlay.as_mut()?.manuscript()
    }

    /// Text that cannot be played is handed back whole, to be printed.
    fn keep_manuscript(&mut self) -> Option<String> {
        let line = self.manuscript()?.unsaved()?;
        let error = self.session.play(&line, Hands::Away).err()?;
        Some(format!("This was not kept ({error}): {}", line.replace('\n', " ")))
    }

    /// The terminal must be free for another program.
    pub fn edit_outside(&mut self) {
        let edited = edit::edit_with_builder(
            std::mem::take(&mut self.outgoing),
            edit::Builder::new().prefix("hireling-").suffix(".md"),
        );
        match edited {
            Ok(text) => {
                self.manuscript().into_iter().for_each(|manuscript| manuscript.replace(&text))
            }
            Err(error) => {
                self.message = vec![Line::of(
                    Role::Bad,
                    format!(
                        "The editor failed: {error}. Set `EDITOR` to its name before starting hireling."
                    ),
                )]
            }
        }
    }

    /// The overlay, or else the focused pane, with the view that it needs.
    fn active(&mut self) -> Option<(&mut dyn Component, View<'_>)> {
        let component = match &mut self.overlay {
            Some(overlay) => overlay.as_mut(),
            None => self.panes.get(self.focus?),
        };
        Some((component, View::of(self.session.campaign(), &self.settings)))
    }

    fn key_contexts(&mut self) -> Vec<KeyContext> {
        let is_writing = self.manuscript().is_some();
        let outer: &[KeyContext] = match (&self.overlay, self.focus) {
            _ if is_writing => &[],
            (Some(_), _) => &[KeyContext::Lists],
            (None, Some(_)) => &[KeyContext::Panes, KeyContext::Lists, KeyContext::Campaign],
            (None, None) => &[KeyContext::Prompt, KeyContext::Campaign, KeyContext::Everywhere],
        };
        [self.active().map_or(&[][..], |(component, _)| component.key_contexts()), outer].concat()
    }

    fn open_tab(&mut self, tab: usize) {
        if TABS.get(tab).is_some_and(|tab| matches!(tab.panes, [PaneId::Book])) {
            self.respond(Response::WholeJournal);
        }
        let view = View::of(self.session.campaign(), &self.settings);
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
        self.drafted = false;
        self.last_pane = pane.unwrap_or(self.last_pane);
    }

    fn subjects(&mut self) -> Vec<String> {
        self.active().map(|(component, view)| component.subjects(view)).unwrap_or_default()
    }

    fn show_pane(&mut self, pane: PaneId, subjects: &[String]) {
        self.open_tab(TABS.iter().position(|tab| tab.panes.contains(&pane)).unwrap_or(0));
        self.panes.get(pane).turn_to(subjects, View::of(self.session.campaign(), &self.settings));
    }

    fn shown_panes(&mut self) -> Vec<PaneId> {
        self.panes.shown(self.tab, View::of(self.session.campaign(), &self.settings))
    }
}
