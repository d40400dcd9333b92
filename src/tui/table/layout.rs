//! Where everything goes on the campaign screen.

use ratatui::layout::Rect;

use super::TableScreen;
use crate::narration::markup::{Line, Role};
use crate::reports::status;
use crate::tui::component::View;
use crate::tui::panes::TABS;
use crate::tui::widgets::{Canvas, Focus, fitted, split_bottom, split_top, wrap_all};

const MOST_MESSAGE_ROWS: usize = 5;

impl TableScreen {
    pub fn draw(&mut self, canvas: &mut Canvas, area: Rect) {
        let (area, hints) = split_bottom(area, 1);
        let (area, prompt) = split_bottom(area, 1);
        let message = wrap_all(&self.message, area.width);
        let (area, above_prompt) = split_bottom(area, message.len().min(MOST_MESSAGE_ROWS));
        let (header, area) = split_top(area, 1);
        let (tabs, body) = split_top(area, 1);

        self.draw_header(canvas, header);
        let body = self.draw_stores(canvas, body);
        self.areas = self.arrange(body);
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
        let game = view.game;
        let width = hints.width.into();
        let assistance = self.prompt.under_line(width).filter(|_| focus == Some(None));
        let contexts = self.key_contexts();
        canvas.line(
            hints,
            &assistance.unwrap_or_else(|| self.settings.keymap.hints(&contexts, game, width)),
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
                true => Line::of(Role::Heading, format!("[{} {}]", index + 1, tab.title)),
                false => Line::of(Role::Muted, format!(" {} {} ", index + 1, tab.title)),
            };
            let width = u16::try_from(title.width()).unwrap_or(u16::MAX).min(row.width);
            canvas.line(row, &title);
            self.tab_titles.push((Rect { width, ..row }, index));
            row = Rect { x: row.x + width, width: row.width - width, ..row };
        }
    }

    /// The party's supplies and every timer, above the Table tab's panes. Returns the room under them.
    fn draw_stores(&self, canvas: &mut Canvas, area: Rect) -> Rect {
        let campaign = self.session.campaign();
        let parts = [
            status::supplies(campaign.state(), campaign.game()),
            status::timers(campaign.state()),
            Vec::from_iter(status::weather(campaign.state())),
        ]
        .concat();
        if self.tab > 0 || parts.is_empty() {
            return area;
        }
        let line = Line::of(Role::Plain, " ")
            .then(Line::join(parts.into_iter().map(Line::unbreakable), " · "));
        let mut rows = wrap_all(&[line], area.width);
        let most = (usize::from(area.height) / 6).max(1);
        let rest = rows.split_off(rows.len().min(most) - 1);
        rows.push(fitted(Line::join(rest, ""), area.width.into()));
        let (strip, below) = split_top(area, rows.len());
        canvas.lines(strip, &rows);
        below
    }
}
