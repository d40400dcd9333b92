//! Sharing the screen out among the panes.

use ratatui::layout::{Constraint, Layout, Rect};

use super::TableScreen;
use crate::tui::component::View;
use crate::tui::keymap::PaneId;
use crate::tui::panes::{Panes, Plan, Scene};
use crate::tui::widgets::{Focus, split_bottom, split_top};

const LEFT_PERCENT: u16 = 54;
/// What the panes across the top leave to those under them.
const LEAST_BELOW: usize = 9;
/// With fewer rows a map shows too little to be worth its frame.
const LEAST_MAP: usize = 7;
/// A column of this height always has its map.
const MAP_COLUMN: usize = 24;
const OPEN_RULES_WIDTH: u16 = 52;

/// The rows that a pane needs, and those that it would like.
type Asked = [usize; 2];

struct Arranger<'a> {
    panes: &'a mut Panes,
    view: View<'a>,
    focus: Option<PaneId>,
}

impl TableScreen {
    /// Later areas are drawn over earlier ones.
    pub(super) fn arrange(&mut self, body: Rect) -> Vec<(Option<PaneId>, Rect)> {
        // An undo may take away the last site, and the Map tab with it.
        if self.shown_panes().is_empty() {
            self.open_tab(0);
        }
        self.follow_scene();
        let shown = self.shown_panes();
        self.focus = self.focus.filter(|pane| shown.contains(pane));
        let view = View::of(self.session.campaign(), &self.settings);
        let areas = match self.tab {
            0 => Arranger { panes: &mut self.panes, view, focus: self.focus }
                .table(&Scene::of(view).plan(), body),
            _ => shown.into_iter().map(|pane| (pane, body)).collect(),
        };
        areas.into_iter().map(|(pane, area)| (Some(pane), area)).collect()
    }

    /// When a fight begins or ends, the keys go to the pane that now matters most.
    fn follow_scene(&mut self) {
        let scene = Scene::of(View::of(self.session.campaign(), &self.settings));
        if std::mem::replace(&mut self.scene, scene) == scene {
            return;
        }
        self.last_pane = scene.plan().panes().next().unwrap_or(PaneId::Party);
        if self.tab == 0
            && self.focus.is_some_and(|pane| ![PaneId::Dice, PaneId::Rules].contains(&pane))
        {
            self.focus = Some(self.last_pane);
        }
    }
}

impl Arranger<'_> {
    fn table(&mut self, plan: &Plan, body: Rect) -> Vec<(PaneId, Rect)> {
        let height = usize::from(body.height);
        let asked: Vec<_> = plan.top.iter().map(|&pane| self.asked(pane, body)).collect();
        let [needs, likes] =
            [0, 1].map(|which| asked.iter().map(|asked| asked[which]).sum::<usize>());
        let top_height = likes
            .min(needs.max(height * 2 / 5))
            .min(height.saturating_sub(LEAST_BELOW).max(height / 2));
        let (top, below) = split_top(body, top_height);
        let left: Vec<_> = plan
            .left
            .iter()
            .copied()
            .filter(|&pane| self.panes.get(pane).applies(self.view))
            .collect();
        let percent = if left.is_empty() { 0 } else { LEFT_PERCENT };
        let [left_area, right_area] =
            Layout::horizontal([Constraint::Percentage(percent), Constraint::Fill(1)]).areas(below);
        let mut areas = [
            self.stack(plan.top, top),
            self.stack(&left, left_area),
            self.stack(plan.right, right_area),
        ]
        .concat();

        // The rules open over the other panes, so that nothing moves under the eye.
        if let Some((pane, area)) =
            areas.last_mut().filter(|(pane, _)| *pane == PaneId::Rules && self.focus == Some(*pane))
        {
            let width = area.width.max(OPEN_RULES_WIDTH).min(body.width);
            let rows = self
                .panes
                .get(*pane)
                .height(self.view, width, Focus::Held)
                .min(height.saturating_sub(top_height).max(height * 3 / 5));
            *area = Rect { x: body.right() - width, width, ..split_bottom(body, rows).1 };
        }
        areas
    }

    fn asked(&mut self, pane: PaneId, area: Rect) -> Asked {
        let focus = Focus::held_if(self.focus == Some(pane));
        let component = self.panes.get(pane);
        match pane {
            PaneId::Rules => [1, 1],
            PaneId::SmallMap => {
                let height = usize::from(area.height);
                let rows = match Scene::of(self.view) {
                    Scene::Travelling => height * 2 / 5,
                    Scene::Exploring if height >= MAP_COLUMN => height * 2 / 5,
                    _ => 0,
                };
                [rows, rows]
            }
            _ => [
                component.least_height(self.view, area.width, focus),
                component.height(self.view, area.width, focus),
            ],
        }
    }

    /// One above another. What is left over goes to the dice, or the map, or else the first.
    fn stack(&mut self, panes: &[PaneId], mut area: Rect) -> Vec<(PaneId, Rect)> {
        let panes: Vec<_> =
            panes.iter().copied().filter(|&pane| self.panes.get(pane).applies(self.view)).collect();
        let asked: Vec<_> = panes.iter().map(|&pane| self.asked(pane, area)).collect();
        let mut heights = share(
            area.height.into(),
            &asked,
            panes.iter().position(|&pane| self.focus == Some(pane)),
        );
        let spare = usize::from(area.height) - heights.iter().sum::<usize>();
        let has_map = |(&pane, &height): (&PaneId, &usize)| {
            pane == PaneId::SmallMap && height + spare >= LEAST_MAP
        };
        let filler = panes.iter().zip(&heights).position(has_map).unwrap_or(0);
        heights.get_mut(filler).into_iter().for_each(|height| *height += spare);
        let place = |(pane, height)| {
            let (taken, below) = split_top(area, height);
            area = below;
            (pane, taken)
        };
        panes.into_iter().zip(heights).map(place).collect()
    }
}

/// The focused pane has a head start. Then rows go round until each has what it needs, and then from the top to what
/// each would like.
fn share(total: usize, asked: &[Asked], focused: Option<usize>) -> Vec<usize> {
    let head_start = |(index, [needs, _]): (usize, &Asked)| {
        if focused == Some(index) { *needs.min(&(total * 3 / 5)) } else { 0 }
    };
    let mut heights: Vec<_> = asked.iter().enumerate().map(head_start).collect();
    let mut spare = total - heights.iter().sum::<usize>();
    for level in 1..=total {
        for (height, _) in heights
            .iter_mut()
            .zip(asked)
            .filter(|(height, [needs, _])| **height < level && *needs >= level)
            .take(spare)
        {
            *height = level;
            spare -= 1;
        }
    }
    for (height, [_, likes]) in heights.iter_mut().zip(asked) {
        // Two rows would be borders alone.
        let more = Some(likes.saturating_sub(*height).min(spare))
            .filter(|more| *height + more != 2)
            .unwrap_or(0);
        *height += more;
        spare -= more;
    }

    heights
}
