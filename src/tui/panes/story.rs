//! The Story pane of a solo game: the scene, the tension, and the clocks, threads and characters.

use super::Scene;
use ratatui::layout::{Position, Rect};

use crate::names::Name;
use crate::narration::markup::{Line, Role};
use crate::narration::solo::clock;
use crate::tui::component::{Component, Response, View};
use crate::tui::keymap::{Action, KeyContext};
use crate::tui::widgets::{Canvas, Focus, List, fitted, split_top};

#[derive(Default)]
pub(super) struct StoryPane {
    list: List,
}

fn rows<'a>(view: View<'a>) -> Vec<(&'a Name, Line)> {
    let story = &view.state.story;
    let clocks = story.clocks.iter().map(|progress| (&progress.name, clock(progress)));
    let threads =
        story.threads.iter().map(|thread| (thread, Line::of(Role::Key, "? ").plain(thread)));
    clocks
        .chain(threads)
        .chain(story.characters.iter().map(|name| (name, Line::of(Role::Key, "@ ").plain(name))))
        .collect()
}

impl Component for StoryPane {
    fn key_contexts(&self) -> &'static [KeyContext] {
        &[KeyContext::Story]
    }

    fn applies(&self, view: View) -> bool {
        view.state.story.scene > 0 || !rows(view).is_empty()
    }

    fn height(&self, view: View, _: u16, _: Focus) -> usize {
        2 + rows(view).len().max(1) + usize::from(!view.state.story.title.is_empty())
    }

    fn least_height(&self, view: View, width: u16, focus: Focus) -> usize {
        match Scene::of(view) {
            _ if focus.is_held() => self.height(view, width, focus),
            Scene::Town | Scene::Abroad => self.height(view, width, focus),
            Scene::Exploring | Scene::Travelling => 1,
            Scene::Fight | Scene::OrderedFight => 0,
        }
    }

    fn draw(&mut self, canvas: &mut Canvas, area: Rect, view: View, focus: Focus) {
        let story = &view.state.story;
        let scene =
            if story.scene > 0 { format!(" · scene {}", story.scene) } else { String::new() };
        let title = Line::of(Role::Name, "Story")
            .plain(format!(" · tension {}", story.tension.get()))
            .muted(scene);
        let inside = canvas.frame(area, &title, focus);
        let (top, inside) =
            split_top(inside, (!story.title.is_empty() && inside.height > 1).into());
        canvas.line(
            top,
            &fitted(Line::of(Role::Heading, format!(" {}", story.title)), top.width.into()),
        );
        let width = usize::from(inside.width).saturating_sub(List::MARGIN);
        let items: Vec<_> =
            rows(view).into_iter().map(|(_, line)| vec![fitted(line, width)]).collect();
        if items.is_empty() {
            canvas.line(inside, &Line::prose(" Add a `thread`, `npc` or `clock`."));
        }
        let hidden = self.list.draw(canvas, inside, &items, focus);
        canvas.more(area, hidden);
    }

    fn act(&mut self, action: Action, view: View) -> Response {
        let Action::Move(step) = action else { return Response::Ignored };
        self.list.step(step, rows(view).len());
        Response::Handled
    }

    fn click(&mut self, position: Position, _: View) -> Response {
        self.list.click(position);
        Response::Handled
    }

    fn subjects(&self, view: View) -> Vec<String> {
        rows(view).get(self.list.selected).map(|(name, _)| name.to_string()).into_iter().collect()
    }
}
