//! The Party pane: everyone in marching order.

use super::Scene;
use super::roster::Roster;
use crate::rules::creature::CreatureId;
use ratatui::layout::{Position, Rect};

use super::roster::{self};
use crate::narration::markup::{Line, Role};
use crate::tui::component::{Component, Response, View};
use crate::tui::keymap::{Action, KeyContext};
use crate::tui::widgets::{Canvas, Focus, List, wrap_all};

#[derive(Default)]
pub(super) struct PartyPane {
    list: List,
    /// Who was selected when last drawn.
    selected: Option<CreatureId>,
}

fn advice(view: View, width: u16) -> Vec<Line> {
    let example = if view.game.classes().is_some() { "pc Hild fighter" } else { "pc Hild" };
    wrap_all(
        &[Line::prose(&format!(
            " Nobody yet. `{example}` rolls up a character; `help pc` shows how to enter one."
        ))],
        width,
    )
}

/// Borders included. Where everyone is in the order of battle, its title is enough.
fn rows_within(view: View, width: u16, focus: Focus, height: usize) -> usize {
    let width = width.saturating_sub(2);
    match Scene::of(view) {
        _ if view.state.party.is_empty() => 2 + advice(view, width).len(),
        Scene::OrderedFight if !focus.is_held() => 1,
        _ => 2 + Roster::from(view).party(width, height).iter().map(Vec::len).sum::<usize>(),
    }
}

fn title(view: View) -> Line {
    let title = Line::of(Role::Name, "Party");
    let pace = view.state.pace(view.game, view.state.environment()).map(|(pace, _)| pace);
    match (Scene::of(view), pace) {
        (Scene::OrderedFight, _) => title.muted(" · listed in the order"),
        (Scene::Exploring | Scene::Travelling, Some(pace)) => {
            title.muted(format!(" · moves at {pace}'"))
        }
        _ => title,
    }
}

impl Component for PartyPane {
    fn key_contexts(&self) -> &'static [KeyContext] {
        &[KeyContext::Party, KeyContext::Fighters]
    }

    fn height(&self, view: View, width: u16, focus: Focus) -> usize {
        rows_within(view, width, focus, usize::MAX / 2)
    }

    fn least_height(&self, view: View, width: u16, focus: Focus) -> usize {
        rows_within(view, width, focus, 0)
    }

    fn draw(&mut self, canvas: &mut Canvas, area: Rect, view: View, focus: Focus) {
        let inside = canvas.frame(area, &title(view), focus);
        if view.state.party.is_empty() {
            canvas.lines(inside, &advice(view, inside.width));
        }
        let hidden = self.list.draw(
            canvas,
            inside,
            &Roster::from(view).party(inside.width, inside.height.into()),
            focus,
        );
        canvas.more(area, hidden);
        self.selected = view.state.party.get(self.list.selected).map(|member| member.id);
    }

    fn act(&mut self, action: Action, view: View) -> Response {
        let Action::Move(step) = action else { return Response::Ignored };
        self.list.step(step, view.state.party.len());
        Response::Handled
    }

    fn click(&mut self, position: Position, _: View) -> Response {
        self.list.click(position);
        Response::Handled
    }

    /// The selection goes to whoever is next to act, or stays with someone who has moved in the marching order.
    fn played(&mut self, view: View) {
        let wanted =
            roster::next_to_act(view.state.party.iter().map(|member| &**member), view.state)
                .or(self.selected);
        let row = view.state.party.iter().position(|member| Some(member.id) == wanted);
        self.list.selected = row.unwrap_or(self.list.selected);
    }

    fn subjects(&self, view: View) -> Vec<String> {
        view.state
            .party
            .get(self.list.selected)
            .map(|member| member.name.to_string())
            .into_iter()
            .collect()
    }
}
