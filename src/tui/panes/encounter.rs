//! The Encounter pane: the foes, who is up, and what the selected monster can do.

use ratatui::layout::{Position, Rect};

use super::roster::{self, Row};
use crate::campaign::state::Encounter;
use crate::content::Moment;
use crate::narration::markup::{Line, Role};
use crate::reports::{lookup, status};
use crate::rules::creature::Creature;
use crate::tui::component::{Component, Response, View};
use crate::tui::keymap::{Action, KeyContext};
use crate::tui::widgets::{Canvas, Focus, List, split_bottom, split_top, wrap_all};

/// Of the selected monster's attacks and specials.
const LEAST_ABOUT_ROWS: usize = 1;
const MOST_ABOUT_ROWS: usize = 8;
const MOST_ORDER_ROWS: usize = 2;

#[derive(Default)]
pub(super) struct EncounterPane {
    list: List,
}

/// The dead sink to the bottom.
fn listed<'a>(view: View<'a>) -> Vec<&'a Creature> {
    let mut creatures: Vec<_> = view
        .state
        .encounter
        .iter()
        .flat_map(|encounter| &encounter.creatures)
        .map(|creature| &**creature)
        .collect();
    creatures.sort_by_key(|creature| !creature.is_present() && !creature.is_rising());
    creatures
}

fn items(view: View, width: u16) -> Vec<Vec<Line>> {
    let row = |creature| {
        let morale = Creature::monster(creature)
            .and_then(|monster| monster.morale)
            .map(|score| format!(" ML{score}"))
            .unwrap_or_default();
        let ally = if creature.fight.ally { "ally" } else { "" };
        Row::new(
            creature,
            view.state,
            view.game,
            [ally.into(), ally.into()],
            format!("AC{:>2}{morale}", view.settings.armour_class.of(creature, view.game)),
        )
    };
    roster::items(&listed(view).into_iter().map(row).collect::<Vec<_>>(), width)
}

fn order(view: View, width: u16) -> Vec<Line> {
    let order = view
        .state
        .encounter
        .as_ref()
        .map(|encounter| Line::of(Role::Plain, " ").then(status::order(encounter, view.state)));
    wrap_all(order.as_slice(), width).into_iter().take(MOST_ORDER_ROWS).collect()
}

fn title(encounter: &Encounter, view: View) -> Line {
    let mut line = Line::of(Role::Name, "Encounter");
    let facts = [
        (encounter.round > 0).then(|| format!("round {}", encounter.round)),
        (!encounter.is_melee()).then(|| format!("{}'", encounter.distance)),
        view.state.abreast().map(|abreast| format!("{abreast} wide")),
    ];
    facts.into_iter().flatten().for_each(|fact| line.push(Role::Plain, format!(" · {fact}")));
    line
}

impl EncounterPane {
    fn about(&self, view: View, width: u16) -> Vec<Line> {
        let Some(monster) =
            listed(view).get(self.list.selected).and_then(|creature| creature.monster())
        else {
            return Vec::new();
        };
        let mut specials: Vec<_> = monster.specials.iter().collect();
        specials.sort_by_key(|special| special.0 == Moment::Lore);
        let specials = specials
            .into_iter()
            .map(|special| Line::of(Role::Key, format!(" {}: ", special.1)).muted(&special.2));
        let defences = Some(lookup::defences(monster))
            .filter(|text| !text.is_empty())
            .map(|text| Line::of(Role::Warning, format!(" {text}")));
        let lines: Vec<_> = [Line::of(Role::Plain, format!(" {}", lookup::blows(monster)))]
            .into_iter()
            .chain(defences)
            .chain(specials)
            .collect();
        wrap_all(&lines, width)
    }
}

impl Component for EncounterPane {
    fn key_contexts(&self) -> &'static [KeyContext] {
        &[KeyContext::Encounter, KeyContext::Fighters]
    }

    fn applies(&self, view: View) -> bool {
        view.state.encounter.is_some()
    }

    fn height(&self, view: View, width: u16, focus: Focus) -> usize {
        let about = self.about(view, width.saturating_sub(2)).len();
        self.least_height(view, width, focus)
            + about.min(MOST_ABOUT_ROWS).saturating_sub(LEAST_ABOUT_ROWS)
    }

    fn least_height(&self, view: View, width: u16, _: Focus) -> usize {
        let width = width.saturating_sub(2);
        2 + order(view, width).len()
            + items(view, width).iter().map(Vec::len).sum::<usize>()
            + LEAST_ABOUT_ROWS
    }

    fn draw(&mut self, canvas: &mut Canvas, area: Rect, view: View, focus: Focus) {
        let Some(encounter) = &view.state.encounter else { return };
        let inside = canvas.frame(area, &title(encounter, view), focus);
        let order = order(view, inside.width);
        let (top, inside) = split_top(inside, order.len());
        canvas.lines(top, &order);
        let items = items(view, inside.width);
        let about = self.about(view, inside.width);
        let spare = usize::from(inside.height).saturating_sub(items.iter().map(Vec::len).sum());
        let (rows, below) =
            split_bottom(inside, spare.max(LEAST_ABOUT_ROWS.min(usize::from(inside.height) / 2)));
        let hidden = self.list.draw(canvas, rows, &items, Focus::Held);
        canvas.more(area, hidden);
        canvas.lines(below, &about);
    }

    fn act(&mut self, action: Action, view: View) -> Response {
        let Action::Move(step) = action else { return Response::Ignored };
        self.list.step(step, listed(view).len());
        Response::Handled
    }

    fn click(&mut self, position: Position, _: View) -> Response {
        self.list.click(position);
        Response::Handled
    }

    fn played(&mut self, view: View) {
        let stays = Some(self.list.selected)
            .filter(|&row| listed(view).get(row).is_some_and(|creature| creature.is_present()));
        self.list.selected =
            roster::next_to_act(listed(view).into_iter(), view).or(stays).unwrap_or(0);
    }

    fn subjects(&self, view: View) -> Vec<String> {
        listed(view)
            .get(self.list.selected)
            .map(|creature| creature.name.to_string())
            .into_iter()
            .collect()
    }
}
