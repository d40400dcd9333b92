//! A window on a map: which part of which level is in sight, and which area is selected.

use std::sync::Arc;

use ratatui::layout::{Position, Rect};
use ratatui::style::Modifier;

use crate::campaign::state::{PlaceId, Site, World};
use crate::content::Direction as Compass;
use crate::narration::markup::{Line, Role};
use crate::reports::map::{Bounds, Plan, Point, Scale, Sheet, Spot, text, usual_site};
use crate::tui::widgets::{Canvas, Direction};

pub(in crate::tui) struct MapWindow {
    pub plan: Plan,
    pub selected: Option<PlaceId>,
    sheet: usize,
    centre: Point,
    /// Where the party was when the window last went to it.
    followed: Option<PlaceId>,
    /// Where it was last drawn.
    area: Rect,
}

/// The first of so many cells around `centre`. A map that fits is in the middle, and one that does not fills the window.
fn start(centre: i64, cells: i64, first: i64, extent: i64) -> i64 {
    if extent <= cells {
        first - (cells - extent) / 2
    } else {
        (centre - cells / 2).clamp(first, first + extent - cells)
    }
}

impl MapWindow {
    /// The window in `kept`, brought up to date with the world. There is none while the world has no site.
    pub fn refreshed<'w>(
        kept: &'w mut Option<Self>,
        world: &World,
        scale: Scale,
    ) -> Option<&'w mut Self> {
        let usual = usual_site(world)?;
        let window = kept.get_or_insert_with(|| Self::on(world, usual, scale));
        let has_moved = window.followed != world.at;
        let own = world.site(window.plan.site.id);
        let site = world.site_here().filter(|_| has_moved).or(own).unwrap_or(usual);
        if site.id != window.plan.site.id {
            window.show_site(world, site);
        } else if !Arc::ptr_eq(site, &window.plan.site) || scale != window.plan.scale {
            window.lay_out_again(world, site, scale);
        }
        if has_moved {
            window.show_party(world);
        }
        Some(window)
    }

    fn on(world: &World, site: &Arc<Site>, scale: Scale) -> Self {
        let plan = Plan::of(world, site, scale);
        let entrance = site.entrance.and_then(|place| plan.spot(place));
        let start = plan.party(world).or(entrance);
        let mut window = Self {
            plan,
            selected: None,
            sheet: 0,
            centre: Point::default(),
            followed: world.at,
            area: Rect::ZERO,
        };
        window.show_sheet(0);
        start.into_iter().for_each(|start| window.centre_on(start));
        window
    }

    fn show_site(&mut self, world: &World, site: &Arc<Site>) {
        *self = Self { area: self.area, ..Self::on(world, site, self.plan.scale) };
    }

    fn lay_out_again(&mut self, world: &World, site: &Arc<Site>, scale: Scale) {
        self.plan = Plan::of(world, site, scale);
        match self.selection().or(self.plan.party(world)) {
            Some(spot) => self.centre_on(spot),
            None => self.show_sheet(0),
        }
    }

    fn show_sheet(&mut self, sheet: usize) {
        self.sheet = sheet;
        self.selected = None;
        self.sheet()
            .spots
            .first()
            .copied()
            .into_iter()
            .for_each(|spot| self.centre_on((sheet, spot)));
    }

    fn centre_on(&mut self, (sheet, spot): (usize, Spot)) {
        self.sheet = sheet;
        self.selected = Some(spot.place);
        self.centre = spot.label.centre();
    }

    pub fn show_party(&mut self, world: &World) {
        self.followed = world.at;
        if let Some(site) = world.site_here().filter(|site| site.id != self.plan.site.id) {
            self.show_site(world, site);
        }
        self.plan.party(world).into_iter().for_each(|party| self.centre_on(party));
    }

    pub fn change_site(&mut self, world: &World, direction: Direction) {
        let own = world.sites.iter().position(|site| site.id == self.plan.site.id).unwrap_or(0);
        if let Some(site) = world.sites.get(direction.from(own, world.sites.len())) {
            self.show_site(world, site);
        }
    }

    pub fn change_level(&mut self, world: &World, direction: Direction) {
        let sheet = direction.from(self.sheet, self.plan.sheets.len());
        match self.plan.party(world).filter(|&(own, _)| own == sheet) {
            Some(party) => self.centre_on(party),
            None => self.show_sheet(sheet),
        }
    }

    pub fn sheet(&self) -> &Sheet {
        &self.plan.sheets[self.sheet]
    }

    pub fn title(&self) -> Line {
        Line::of(Role::Name, "Map").muted(" · ").plain(text::title(&self.plan, self.sheet))
    }

    fn selection(&self) -> Option<(usize, Spot)> {
        self.plan.spot(self.selected?)
    }

    fn in_sight(&self) -> Bounds {
        let bounds = self.sheet().bounds;
        let width = self.area.width.into();
        let height = self.area.height.into();
        let first = Point::new(
            start(self.centre.x, width, bounds.first.x, bounds.width()),
            start(self.centre.y, height, bounds.first.y, bounds.height()),
        );
        Bounds::sized(first, width, height)
    }

    /// By a quarter of the window.
    pub fn pan(&mut self, way: Compass) {
        let sight = self.in_sight();
        let (east, south) = way.step();
        let stride = |step: i32, cells: i64| i64::from(step) * (cells / 4).max(1);
        self.centre =
            sight.centre().moved((stride(east, sight.width()), stride(south, sight.height())));
    }

    /// The window moves only if the area would be at its edge or beyond.
    fn select(&mut self, spot: Spot) {
        let sight = self.in_sight();
        self.selected = Some(spot.place);
        let corners = [spot.label.first.moved((-4, -2)), spot.label.last.moved((4, 2))];
        if !corners.into_iter().all(|corner| sight.contains(corner)) {
            self.centre = spot.label.centre();
        }
    }

    /// The nearest area that lies that way, from the selection or, if that is out of sight, from the middle.
    pub fn select_towards(&mut self, way: Compass) {
        let sight = self.in_sight();
        let selected = self.selection().map(|(_, spot)| spot.label.centre());
        let from = selected.filter(|&at| sight.contains(at)).unwrap_or(sight.centre());
        let (east, south) = way.step();
        let distance = |spot: &Spot| {
            let to = spot.label.centre();
            // A cell is twice as high as it is wide.
            let across = to.x - from.x;
            let down = 2 * (to.y - from.y);
            let ahead = across * i64::from(east) + down * i64::from(south);
            let aside = (across * i64::from(south) + down * i64::from(east)).abs();
            (ahead > 1 && spot.is_keyed).then_some(ahead + 2 * aside)
        };
        let ahead = self.sheet().spots.iter().filter_map(|spot| Some((distance(spot)?, *spot)));
        match ahead.min_by_key(|&(distance, _)| distance) {
            Some((_, spot)) => self.select(spot),
            None => self.pan(way),
        }
    }

    /// In the order of the keys.
    pub fn select_next(&mut self, direction: Direction) {
        let spots = &self.sheet().spots;
        let own = spots.iter().position(|spot| Some(spot.place) == self.selected).unwrap_or(0);
        let others =
            std::iter::successors(Some(own), |&index| Some(direction.from(index, spots.len())));
        let next =
            others.skip(1).take(spots.len()).map(|index| spots[index]).find(|spot| spot.is_keyed);
        next.into_iter().for_each(|spot| self.select(spot));
    }

    /// A click on an area selects it. A click beside one brings that point to the middle.
    pub fn click(&mut self, position: Position) {
        if !self.area.contains(position) {
            return;
        }
        let offset = ((position.x - self.area.x).into(), (position.y - self.area.y).into());
        let point = self.in_sight().first.moved(offset);
        match self.sheet().place_at(point).and_then(|place| self.plan.spot(place)) {
            Some((_, spot)) => self.select(spot),
            None => self.centre = point,
        }
    }

    /// Draws in `area`, and shows in the border of `frame` which ways there is more.
    pub fn draw(&mut self, canvas: &mut Canvas, frame: Rect, area: Rect, world: &World) {
        self.area = area;
        if area.is_empty() {
            return;
        }
        let sight = self.in_sight();
        canvas.lines(area, &self.plan.rows(self.sheet, sight, world));
        let bounds = self.sheet().bounds;
        let beyond = [
            ('←', bounds.first.x < sight.first.x),
            ('↑', bounds.first.y < sight.first.y),
            ('↓', bounds.last.y > sight.last.y),
            ('→', bounds.last.x > sight.last.x),
        ];
        let arrows: String =
            beyond.iter().filter(|(_, is_more)| *is_more).map(|(arrow, _)| arrow).collect();
        if !arrows.is_empty() {
            canvas.footnote(frame, &format!("more {arrows}"));
        }
    }

    pub fn mark_selection(&self, canvas: &mut Canvas) {
        let Some((_, spot)) = self.selection() else { return };
        let sight = self.in_sight();
        let cells = (0..spot.label.width()).map(|east| spot.label.first.moved((east, 0)));
        for cell in cells.filter(|&cell| sight.contains(cell)) {
            let x = self.area.x + (cell.x - sight.first.x) as u16;
            let y = self.area.y + (cell.y - sight.first.y) as u16;
            canvas.emphasise(Rect::new(x, y, 1, 1), Modifier::REVERSED);
        }
    }
}
