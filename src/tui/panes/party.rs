//! The Party pane: everyone in marching order.

use ratatui::layout::{Position, Rect};

use super::roster::{self, Row};
use crate::campaign::State;
use crate::names::Name;
use crate::narration::markup::{Line, Role};
use crate::narration::party::{rank, short_rank};
use crate::rules::Game;
use crate::tui::component::{Component, Response, View};
use crate::tui::keymap::{Action, KeyContext};
use crate::tui::settings::ArmourClass;
use crate::tui::widgets::{Canvas, Focus, List, wrap_all};

#[derive(Default)]
pub(super) struct PartyPane {
    list: List,
    /// Who was selected when last drawn.
    selected: Option<Name>,
}

pub(in crate::tui) fn rows(
    state: &State,
    game: &dyn Game,
    armour_class: ArmourClass,
    width: u16,
) -> Vec<Vec<Line>> {
    let rows = state.party.iter().map(|member| {
        let ranks =
            member.sheet().map(|sheet| [rank(sheet), short_rank(sheet)]).unwrap_or_default();
        Row::new(
            member,
            state,
            game,
            ranks,
            format!(
                "AC{:>2} {:>3}'",
                armour_class.of(member, game),
                game.sheets().movement(member, &state.ruleset)
            ),
        )
    });
    roster::items(&rows.collect::<Vec<_>>(), width)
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

impl Component for PartyPane {
    fn key_contexts(&self) -> &'static [KeyContext] {
        &[KeyContext::Party, KeyContext::Fighters]
    }

    fn height(&self, view: View, width: u16, _: Focus) -> usize {
        let width = width.saturating_sub(2);
        2 + if view.state.party.is_empty() {
            advice(view, width).len()
        } else {
            rows(view.state, view.game, view.settings.armour_class, width)
                .iter()
                .map(Vec::len)
                .sum()
        }
    }

    fn draw(&mut self, canvas: &mut Canvas, area: Rect, view: View, focus: Focus) {
        let inside = canvas.frame(area, &Line::of(Role::Name, "Party"), focus);
        if view.state.party.is_empty() {
            canvas.lines(inside, &advice(view, inside.width));
        }
        let hidden = self.list.draw(
            canvas,
            inside,
            &rows(view.state, view.game, view.settings.armour_class, inside.width),
            focus,
        );
        canvas.more(area, hidden);
        self.selected = view.state.party.get(self.list.selected).map(|member| member.name.clone());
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
        let moved =
            view.state.party.iter().position(|member| Some(&member.name) == self.selected.as_ref());
        self.list.selected =
            roster::next_to_act(view.state.party.iter().map(|member| &**member), view)
                .or(moved)
                .unwrap_or(self.list.selected);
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
