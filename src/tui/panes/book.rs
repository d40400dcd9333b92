//! The Book tab: one search of pages, areas and the journal, and whatever is selected.

use ratatui::layout::{Position, Rect};

use super::browser::Browser;
use crate::campaign::EntryNumber;
use crate::command::verbs::book::spelt;
use crate::names::Keyword;
use crate::narration::markup::{Line, Role};
use crate::narration::{self, joined};
use crate::reports::search::{Hit, Index, Scope};
use crate::reports::{book, place};
use crate::tui::component::{Component, Response, View};
use crate::tui::keymap::{Action, KeyContext};
use crate::tui::widgets::{Canvas, Field, Focus};

#[derive(Default)]
pub(super) struct BookPane {
    browser: Browser,
    index: Index,
    /// The entry after which the index was made.
    indexed: Option<EntryNumber>,
    scope: Option<Scope>,
    hits: Vec<Hit>,
    /// That of the row at this place. Finding a page's entries reads the journal.
    page: Option<(usize, Vec<Line>)>,
}

fn row(hit: &Hit, view: View) -> (String, String) {
    match hit {
        Hit::Page(page) => (
            page.name.to_string(),
            format!(
                "{}{}",
                if page.shown.is_some() { "shown " } else { "" },
                view.state.kind_of(page)
            ),
        ),
        Hit::Area(id) => (
            view.state.world.place(*id).map(|place| place.area().title()).unwrap_or_default(),
            "area".into(),
        ),
        Hit::Entry(n) => {
            let told = view
                .campaign
                .journal()
                .get(*n)
                .map(|entry| narration::entry(&view.state.as_edited(entry)));
            (joined(told.iter().flatten().take(1), ""), n.to_string())
        }
    }
}

/// The first line is its title.
fn page(hit: &Hit, view: View) -> Option<Vec<Line>> {
    let (title, lines) = match hit {
        Hit::Page(page) => (page.name.to_string(), book::page(view.campaign, page)),
        Hit::Area(id) => {
            let location = view.state.world.place(*id)?;
            let site = view.state.world.site(location.site)?;
            (
                format!("{} · {}", location.area().title(), site.name),
                place::lines(view.state, location),
            )
        }
        Hit::Entry(n) => (
            format!("Entry {n}"),
            narration::entry(&view.state.as_edited(view.campaign.journal().get(*n)?)),
        ),
    };
    Some([vec![Line::of(Role::Heading, title)], lines].concat())
}

impl BookPane {
    fn search(&mut self, view: View) {
        self.hits = self.index.search(view.campaign, self.browser.search.text(), self.scope);
        self.page = None;
    }

    fn catch_up(&mut self, view: View) {
        if self.indexed.replace(view.campaign.entries()) != Some(view.campaign.entries()) {
            self.index.refresh(view.campaign);
            self.search(view);
        }
    }

    /// The name typed, where no page has it.
    fn new_name(&self, view: View) -> Option<&str> {
        Some(self.browser.search.text().trim()).filter(|name| {
            !name.is_empty() && !name.starts_with('#') && view.state.book.named(name).is_none()
        })
    }
}

impl Component for BookPane {
    fn key_contexts(&self) -> &'static [KeyContext] {
        &[KeyContext::Book, KeyContext::Browser]
    }

    fn draw(&mut self, canvas: &mut Canvas, area: Rect, view: View, focus: Focus) {
        self.catch_up(view);
        let selected = self.browser.selected();
        self.page.take_if(|(place, _)| *place != selected);
        let advice = || {
            vec![Line::prose(
                "Type a name and press `Enter` to begin a page. `pages FOLDER` at the prompt takes in your notes.",
            )]
        };
        let lines =
            || self.hits.get(selected).and_then(|hit| page(hit, view)).unwrap_or_else(advice);
        let page = self.page.take().unwrap_or_else(|| (selected, lines()));
        let title = Line::of(Role::Name, "Book ")
            .with(Role::Key, format!("‹{}›", self.scope.map_or("all", Keyword::word)));
        let new = self.new_name(view).map(|name| (format!("+ {name}"), "new page".to_owned()));
        // Only the rows that can be in sight are worded.
        let near = selected.saturating_sub(area.height.into())..selected + usize::from(area.height);
        let rows = self.hits.iter().enumerate().map(|(place, hit)| {
            if near.contains(&place) { row(hit, view) } else { Default::default() }
        });
        self.browser.draw(canvas, area, &title, rows.chain(new), &page.1, focus);
        self.page = Some(page);
    }

    fn act(&mut self, action: Action, view: View) -> Response {
        self.catch_up(view);
        let rows = self.hits.len() + self.new_name(view).iter().len();
        match (action, self.hits.get(self.browser.selected())) {
            (Action::Focus(_), _) => {
                self.scope = Scope::ALL.iter().copied().find(|&scope| Some(scope) > self.scope);
                self.edited(view);
            }
            (Action::Confirm, Some(Hit::Page(page))) => {
                return Response::run(format!("edit {}", spelt(&page.name)));
            }
            (Action::Confirm, Some(Hit::Entry(n))) => return Response::run(format!("edit {n}")),
            (Action::Confirm, Some(Hit::Area(id))) => {
                let here = view.state.world.place(*id).filter(|place| {
                    view.state.world.site_here().is_some_and(|site| site.id == place.site)
                });
                return here.map_or(Response::Handled, |place| {
                    Response::Draft(format!("area {} ", place.key()))
                });
            }
            (Action::Confirm, None) => {
                return self
                    .new_name(view)
                    .map_or(Response::Handled, |name| Response::run(format!("edit \"{name}\"")));
            }
            _ if self.browser.act(action, rows) => {}
            _ => return Response::Ignored,
        }
        Response::Handled
    }

    fn click(&mut self, position: Position, _: View) -> Response {
        self.browser.click(position);
        Response::Handled
    }

    fn field(&mut self) -> Option<&mut Field> {
        Some(&mut self.browser.search)
    }

    fn edited(&mut self, view: View) {
        self.catch_up(view);
        self.search(view);
        self.browser.restart();
    }

    fn subjects(&self, _: View) -> Vec<String> {
        match self.hits.get(self.browser.selected()) {
            Some(Hit::Page(page)) => vec![page.name.to_string()],
            _ => Vec::new(),
        }
    }
}
