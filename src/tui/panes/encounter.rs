//! The Encounter pane: the foes, or everyone in order where each has a turn, and what the selected monster can do.

use ratatui::layout::{Position, Rect};

use super::Scene;
use super::roster::{self, Roster, Row, family};
use crate::content::Moment;
use crate::narration::markup::{Line, Role};
use crate::reports::status;
use crate::rules::creature::{Creature, CreatureId};
use crate::tui::component::{Component, Response, View};
use crate::tui::keymap::{Action, KeyContext};
use crate::tui::widgets::{Canvas, Focus, List, fitted, split_top, wrap_all};

/// More of a kind than this go on in another row, so that the list can be scrolled through them.
const MOST_IN_A_ROW: usize = 24;

#[derive(Default)]
pub(super) struct EncounterPane {
    list: List,
    selected: Option<CreatureId>,
    /// The families that have a row for each member.
    opened: Vec<String>,
}

/// Those who can act come first, then the helpless, then the gone and the dead.
fn standing(creature: &Creature) -> u8 {
    match creature {
        _ if creature.is_able() || creature.is_rising() => 0,
        // The dying keep their place in the order.
        _ if creature.is_present() && creature.sheet().is_some() && creature.hp <= 0 => 0,
        _ if creature.is_present() => 1,
        _ => 2,
    }
}

/// In the order of the round, where that is one by one.
fn listed<'a>(view: View<'a>) -> Vec<&'a Creature> {
    let Some(encounter) = &view.state.encounter else { return Vec::new() };
    let mut creatures: Vec<&Creature> = encounter.creatures.iter().map(|each| &**each).collect();
    if Scene::of(view) == Scene::OrderedFight {
        let turns: std::collections::HashMap<_, _> =
            encounter.steps.iter().flatten().zip(0_usize..).collect();
        creatures.extend(view.state.party.iter().map(|each| &**each));
        creatures.sort_by_key(|each| turns.get(&each.id).copied().unwrap_or(usize::MAX));
    }
    creatures.sort_by_key(|each| (standing(each), (standing(each) > 0).then_some(each.id)));
    creatures
}

/// With so many steps of the order of battle. With only one, an encounter that has not begun goes unnamed.
fn title(view: View, steps: usize) -> Line {
    let Some(encounter) = &view.state.encounter else { return Line::new() };
    let name =
        if encounter.round > 0 { format!("Round {}", encounter.round) } else { "Encounter".into() };
    let distance =
        (!encounter.is_melee()).then(|| Line::of(Role::Plain, format!("{}'", encounter.distance)));
    let width =
        view.state.abreast().map(|abreast| Line::of(Role::Plain, format!("{abreast} wide")));
    let order = status::order(encounter, view.state, steps);
    let name = Some(Line::of(Role::Name, name)).filter(|_| encounter.round > 0 || steps > 1);
    let parts = [name, distance, Some(order), width];
    Line::join(parts.into_iter().flatten(), " · ")
}

impl EncounterPane {
    /// Whether one row can speak for both.
    fn are_alike(&self, one: &Creature, other: &Creature, view: View) -> bool {
        let roster = Roster::from(view);
        let looks = |each: &Creature| {
            let ac = each.is_present().then(|| roster.armour_class.of(each, view.game));
            (
                each.dead,
                each.fight.departed.filter(|_| !each.dead),
                each.side(),
                ac,
                status::conditions(each, view.state, view.game),
            )
        };
        let is_numbered = |each: &Creature| each.monster().is_some() && family(each) != &*each.name;
        is_numbered(one)
            && is_numbered(other)
            && family(one) == family(other)
            && !self.opened.iter().any(|opened| opened == family(one))
            && looks(one) == looks(other)
    }

    /// In an order of battle, those who can act share a row only with their neighbours in it.
    fn groups<'a>(&self, view: View<'a>) -> Vec<Vec<&'a Creature>> {
        let is_ordered = Scene::of(view) == Scene::OrderedFight;
        let mut groups: Vec<Vec<&Creature>> = Vec::new();
        for creature in listed(view) {
            let reach = if is_ordered && creature.is_able() { 1 } else { MOST_IN_A_ROW };
            let mut near = groups.iter_mut().rev().take(reach);
            match near.find(|group| {
                group.len() < MOST_IN_A_ROW && self.are_alike(group[0], creature, view)
            }) {
                Some(group) => group.push(creature),
                None => groups.push(vec![creature]),
            }
        }
        groups
    }

    fn current<'a>(&self, view: View<'a>) -> Option<&'a Creature> {
        let listed = listed(view);
        listed.iter().find(|each| Some(each.id) == self.selected).or(listed.first()).copied()
    }

    fn rows<'a>(&self, view: View<'a>, focus: Focus) -> Vec<Row<'a>> {
        let selected = self.current(view).map(|each| each.id).filter(|_| focus.is_held());
        let mut rows: Vec<_> = self
            .groups(view)
            .into_iter()
            .map(|group| Row { selected, ..Roster::from(view).row(group) })
            .collect();
        // A kind's attacks are given once.
        let mut told = std::collections::HashSet::new();
        for row in rows
            .iter_mut()
            .filter(|row| row.details.width() > 0 && row.members[0].monster().is_some())
        {
            if !told.insert(family(row.members[0])) {
                row.details = Line::new();
            }
        }
        if let Some(next) = view
            .state
            .encounter
            .as_ref()
            .filter(|_| Scene::of(view) == Scene::OrderedFight)
            .and_then(|encounter| {
                let is_up = |row: &Row| row.members.iter().any(|each| encounter.is_up(each.id));
                let after = rows.iter().position(is_up)? + 1;
                rows.get_mut(after).filter(|row| row.members[0].is_able())
            })
        {
            next.mark = Line::of(Role::Key, "›");
        }
        rows
    }

    /// What acts in a fight comes before lore.
    fn specials(&self, view: View, width: u16) -> Vec<Line> {
        let monster = self.current(view).and_then(Creature::monster);
        let mut specials: Vec<_> = monster.iter().flat_map(|monster| &monster.specials).collect();
        specials.sort_by_key(|special| match special.0 {
            Moment::Attacking | Moment::Struck | Moment::Death => 0,
            Moment::Morale | Moment::Meeting => 1,
            Moment::Scene | Moment::Spoils => 2,
            Moment::Lore => 3,
        });
        let line = |special: &crate::content::Special| {
            Line::of(Role::Key, format!(" {}: ", special.1)).muted(&special.2)
        };
        wrap_all(&specials.into_iter().map(line).collect::<Vec<_>>(), width)
    }

    /// The dead give up their rows to the attacks of the living.
    fn items(&self, view: View, focus: Focus, width: u16, height: usize) -> Vec<Vec<Line>> {
        let rows = self.rows(view, focus);
        let gone = rows.iter().filter(|row| standing(row.members[0]) == 2).count();
        Roster::from(view).items(&rows, width, height.saturating_add(gone))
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
        self.least_height(view, width, focus) + self.specials(view, width.saturating_sub(2)).len()
    }

    fn least_height(&self, view: View, width: u16, focus: Focus) -> usize {
        2 + self
            .items(view, focus, width.saturating_sub(2), usize::MAX / 2)
            .iter()
            .map(Vec::len)
            .sum::<usize>()
    }

    fn draw(&mut self, canvas: &mut Canvas, area: Rect, view: View, focus: Focus) {
        let room = usize::from(area.width).saturating_sub(4);
        let steps =
            [3, 2].into_iter().find(|&steps| title(view, steps).width() <= room).unwrap_or(1);
        let title = fitted(title(view, steps), room).trimmed();
        let inside = canvas.frame(area, &title, focus);
        let current = self.current(view).map(|each| each.id);
        let row = self
            .groups(view)
            .iter()
            .position(|group| group.iter().any(|each| Some(each.id) == current));
        self.list.selected = row.unwrap_or(0);
        let items = self.items(view, focus, inside.width, inside.height.into());
        let (rows, below) = split_top(inside, items.iter().map(Vec::len).sum());
        let hidden = self.list.draw(canvas, rows, &items, Focus::Held);
        canvas.more(area, hidden);
        canvas.lines(below, &self.specials(view, inside.width));
    }

    fn act(&mut self, action: Action, view: View) -> Response {
        let Some(current) = self.current(view) else { return Response::Ignored };
        let groups = self.groups(view);
        let row = groups
            .iter()
            .position(|group| group.iter().any(|each| each.id == current.id))
            .unwrap_or(0);
        match action {
            Action::Move(step) => {
                self.list.selected = row;
                self.list.step(step, groups.len());
                self.selected = Some(groups[self.list.selected][0].id);
            }
            Action::Cycle(direction) => {
                let group = &groups[row];
                let place = group.iter().position(|each| each.id == current.id).unwrap_or(0);
                self.selected = Some(group[direction.from(place, group.len())].id);
            }
            Action::Unfold => match self.opened.iter().position(|opened| opened == family(current))
            {
                Some(index) => _ = self.opened.remove(index),
                None => self.opened.push(family(current).to_owned()),
            },
            _ => return Response::Ignored,
        }
        Response::Handled
    }

    fn click(&mut self, position: Position, view: View) -> Response {
        if self.list.click(position) {
            self.selected = self.groups(view).get(self.list.selected).map(|group| group[0].id);
        }
        Response::Handled
    }

    fn played(&mut self, view: View) {
        let stays = self
            .selected
            .filter(|&who| view.state.creature(who).is_some_and(|creature| creature.is_present()));
        self.selected = roster::next_to_act(listed(view).into_iter(), view.state).or(stays);
        if view.state.encounter.is_none() {
            self.opened.clear();
        }
    }

    fn subjects(&self, view: View) -> Vec<String> {
        self.current(view).map(|creature| creature.name.to_string()).into_iter().collect()
    }
}
