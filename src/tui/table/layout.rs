//! Where everything goes on the campaign screen.

use ratatui::layout::{Constraint, Layout, Rect, Size};

use super::TableScreen;
use crate::narration::markup::{Line, Role};
use crate::reports::status;
use crate::tui::component::View;
use crate::tui::keymap::PaneId;
use crate::tui::panes::TABS;
use crate::tui::widgets::{Canvas, Focus, fitted, split_bottom, split_top, wrap_all};

const MOST_MESSAGE_ROWS: usize = 5;
/// The least screen that has room for a map above the Dice pane.
const SMALL_MAP_SCREEN: Size = Size::new(100, 30);

impl TableScreen {
    pub fn draw(&mut self, canvas: &mut Canvas, area: Rect) {
        let screen = area.as_size();
        let (area, hints) = split_bottom(area, 1);
        let (area, prompt) = split_bottom(area, 1);
        let message = wrap_all(&self.message, area.width);
        let (area, above_prompt) = split_bottom(area, message.len().min(MOST_MESSAGE_ROWS));
        let (header, area) = split_top(area, 1);
        let (tabs, body) = split_top(area, 1);

        self.draw_header(canvas, header);
        self.areas = self.arrange(body, screen);
        self.draw_tabs(canvas, tabs);
        let view = View::of(self.session.campaign(), &self.settings);
        let focus = self.overlay.is_none().then_some(self.focus);
        for &(pane, area) in &self.areas {
            pane.into_iter().for_each(|pane| {
                self.panes.get(pane).draw(
                    canvas,
                    area,
                    view,
                    Focus::held_if(focus == Some(Some(pane))),
                )
            });
        }
        self.areas.push((None, prompt));
        canvas.lines(above_prompt, &message);
        self.prompt.draw(canvas, prompt, Focus::held_if(focus == Some(None)));
        if let Some(overlay) = &mut self.overlay {
            overlay.draw(canvas, body, view, Focus::Held);
        }
        let system = view.system();
        let width = hints.width.into();
        let assistance = self.prompt.under_line(width).filter(|_| focus == Some(None));
        let contexts = self.key_contexts();
        canvas.line(
            hints,
            &assistance.unwrap_or_else(|| self.settings.keymap.hints(&contexts, system, width)),
        );
    }

    /// The clock comes first where room is short, and the title gives way.
    fn draw_header(&self, canvas: &mut Canvas, row: Rect) {
        let campaign = self.session.campaign();
        let saved = if self.unsaved {
            Line::of(Role::Bad, " NOT SAVED ")
        } else {
            Line::of(Role::Muted, " saved ")
        };
        let clock = Line::of(Role::Plain, "  ")
            .then(Line::join(status::referees_clock(campaign.state(), campaign.game()), " · "));
        let title = Line::of(Role::Name, format!(" {}", campaign.setup().name))
            .muted(format!(" · {}", campaign.game().title()));
        let room = usize::from(row.width).saturating_sub(saved.width());
        let title_width = title.width().min(room.saturating_sub(clock.width()));
        canvas.line(row, &fitted(fitted(title, title_width).then(clock), room).then(saved));
    }

    fn draw_tabs(&mut self, canvas: &mut Canvas, mut row: Rect) {
        let view = View::of(self.session.campaign(), &self.settings);
        self.tab_titles.clear();
        for (index, tab) in
            TABS.iter().enumerate().filter(|&(index, _)| !self.panes.shown(index, view).is_empty())
        {
            let title = match index == self.tab {
                true => Line::of(Role::Heading, format!(" [{} {}]", index + 1, tab.title)),
                false => Line::of(Role::Muted, format!("  {} {} ", index + 1, tab.title)),
            };
            let width = u16::try_from(title.width()).unwrap_or(u16::MAX).min(row.width);
            canvas.line(row, &title);
            self.tab_titles.push((Rect { width, ..row }, index));
            row = Rect { x: row.x + width, width: row.width - width, ..row };
        }
        let timer = status::next_timer(view.state);
        let width = timer.width().min(usize::from(row.width).saturating_sub(2));
        canvas.line_at_right(row, &fitted(timer, width).plain(" "));
    }

    fn arrange(&mut self, body: Rect, screen: Size) -> Vec<(Option<PaneId>, Rect)> {
        // An undo may take away the last site, and the Map tab with it.
        if self.shown_panes().is_empty() {
            self.open_tab(0);
        }
        let view = View::of(self.session.campaign(), &self.settings);
        let mut stacked = self.panes.shown(self.tab, view);
        self.focus = self.focus.filter(|pane| stacked.contains(pane));
        let main = stacked.pop();
        let left_width =
            if stacked.is_empty() { 0 } else { (u32::from(body.width) * 47 / 100).min(64) as u16 };
        let [left, right] =
            Layout::horizontal([Constraint::Length(left_width), Constraint::Fill(1)]).areas(body);
        let asks = |&pane: &PaneId| {
            let focused = self.focus == Some(pane);
            let pane = self.panes.get(pane);
            let focus = Focus::held_if(focused);
            [pane.least_height(view, left.width, focus), pane.height(view, left.width, focus)]
        };
        let asked: Vec<_> = stacked.iter().map(asks).collect();
        let focused = stacked.iter().position(|&pane| self.focus == Some(pane));
        let has_map = main == Some(PaneId::Dice)
            && screen.width >= SMALL_MAP_SCREEN.width
            && screen.height >= SMALL_MAP_SCREEN.height
            && self.panes.get(PaneId::SmallMap).applies(view);
        let map_rows = if has_map { usize::from(right.height) * 45 / 100 } else { 0 };
        let (map, right) = split_top(right, map_rows);
        let mut areas = vec![(main, right)];
        areas.extend(has_map.then_some((Some(PaneId::SmallMap), map)));
        let mut rest = left;
        for (pane, height) in stacked.into_iter().zip(share(left.height.into(), &asked, focused)) {
            let (area, below) = split_top(rest, height);
            areas.push((Some(pane), area));
            rest = below;
        }
        areas
    }
}

/// The focused pane has a head start. Then rows go round until each has what it needs, and then from the top to what
/// each would like. The last takes any rest.
fn share(total: usize, asked: &[[usize; 2]], focused: Option<usize>) -> Vec<usize> {
    let head_start = |(index, [needs, _]): (usize, &[usize; 2])| {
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
    let open = heights.iter_mut().rfind(|height| **height + spare > 2);
    open.into_iter().for_each(|last| *last += spare);
    heights
}
