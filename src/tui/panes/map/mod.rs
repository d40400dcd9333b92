//! The Map tab: a site or a region, with the selected area's exits and a legend.

mod small;
mod window;

use ratatui::layout::{Constraint, Layout, Position, Rect};

use crate::campaign::state::{Location, Site, World};
use crate::content::Direction as Compass;
use crate::content::adventure;
use crate::narration::markup::{Line, Role};
use crate::reports;
use crate::reports::map::{Scale, text};
use crate::tui::component::{Component, Response, View, quoted};
use crate::tui::keymap::{Action, KeyContext};
use crate::tui::overlays::Reader;
use crate::tui::widgets::{Canvas, Direction, Focus, Move, fitted, split_bottom, split_top, wrap};

pub(super) use small::SmallMapPane;
pub(in crate::tui) use window::MapWindow;

/// From this width, the words stand beside the map rather than under it.
const WIDE: u16 = 120;
const SIDE_WIDTH: u16 = 36;
/// Under the map. It is fixed, so that the map keeps still as the selection moves.
const ABOUT_ROWS: usize = 2;

pub(super) struct MapPane {
    window: Option<MapWindow>,
    scale: Scale,
}

impl Default for MapPane {
    fn default() -> Self {
        Self { window: None, scale: Scale::Large }
    }
}

/// The way that a key or the wheel pans.
fn pan_of(action: Action) -> Option<Compass> {
    match action {
        Action::Pan(way) => Some(way),
        Action::Move(Move::Up | Move::PageUp) => Some(Compass::North),
        Action::Move(Move::Down | Move::PageDown) => Some(Compass::South),
        _ => None,
    }
}

/// Whether a bare key means an area of this site. If not, a command must name the site.
fn is_at_hand(site: &Site, world: &World) -> bool {
    let mut regions = world.sites.iter().filter(|site| site.layout == adventure::Layout::Region);
    let is_the_region =
        regions.next().is_some_and(|first| first.id == site.id) && regions.next().is_none();
    is_the_region || world.site_here().is_some_and(|here| here.id == site.id)
}

/// The legend in as many rows as it needs.
pub(in crate::tui) fn legend(window: &MapWindow, width: u16) -> Vec<Line> {
    wrap(
        &Line::of(Role::Plain, " ").then(Line::join(window.sheet().legend(), "\u{a0} ")),
        width.into(),
        0,
    )
}

/// What the key says of an area, for a screen that has room for it.
fn prose(place: &Location) -> Vec<Line> {
    [vec![Line::new()], reports::place::read_aloud(&place.area()), reports::place::text(place)]
        .concat()
}

/// Returns the room that is left for the map.
fn draw_under(canvas: &mut Canvas, inside: Rect, window: &MapWindow, about: Vec<Line>) -> Rect {
    let legend = legend(window, inside.width);
    let (map, words) =
        split_bottom(inside, (ABOUT_ROWS + legend.len()).min(usize::from(inside.height) / 2));
    let (top, bottom) = split_top(words, ABOUT_ROWS);
    let mut about = about.into_iter();
    let width = usize::from(inside.width);
    // The title stands in a rule, which keeps the map's lines out of the words.
    let title = about.next().unwrap_or_default();
    let title = fitted(Line::of(Role::Muted, "─ ").then(title), width).trimmed().plain(" ");
    let rule = "─".repeat(width.saturating_sub(title.width()));
    let exits = fitted(Line::of(Role::Plain, " ").then(Line::join(about, " · ")), width);
    canvas.lines(top, &[title.muted(rule), exits]);
    canvas.lines(bottom, &legend);
    map
}

fn draw_beside(canvas: &mut Canvas, side: Rect, window: &MapWindow, about: Vec<Line>) {
    let signs = legend(window, side.width.saturating_sub(2));
    let (top, bottom) = split_bottom(side, signs.len() + 2);
    let inside = canvas.frame(top, &Line::of(Role::Name, "Selected"), Focus::Elsewhere);
    let row = |line| wrap(&Line::of(Role::Plain, " ").then(line), inside.width.into(), 1);
    let rows: Vec<_> = about.into_iter().flat_map(row).collect();
    canvas.lines(inside, &rows);
    canvas.more(top, rows.len().saturating_sub(inside.height.into()));
    let inside = canvas.frame(bottom, &Line::of(Role::Name, "Legend"), Focus::Elsewhere);
    canvas.lines(inside, &signs);
}

impl MapPane {
    fn window(&mut self, view: View) -> Option<&mut MapWindow> {
        MapWindow::refreshed(&mut self.window, &view.state.world, self.scale)
    }
}

impl Component for MapPane {
    fn key_contexts(&self) -> &'static [KeyContext] {
        &[KeyContext::Map]
    }

    fn applies(&self, view: View) -> bool {
        !view.state.world.sites.is_empty()
    }

    fn draw(&mut self, canvas: &mut Canvas, area: Rect, view: View, focus: Focus) {
        let world = &view.state.world;
        let Some(window) = self.window(view) else { return };
        let about = window
            .selected
            .map(|place| text::about(&window.plan, world, place))
            .unwrap_or_default();
        let side_width = if area.width >= WIDE { SIDE_WIDTH } else { 0 };
        let [frame, side] =
            Layout::horizontal([Constraint::Fill(1), Constraint::Length(side_width)]).areas(area);
        let mut inside = canvas.frame(frame, &window.title(), focus);
        if side.is_empty() {
            inside = draw_under(canvas, inside, window, about);
        } else {
            let selected = window.selected.and_then(|place| world.place(place));
            draw_beside(
                canvas,
                side,
                window,
                [about, selected.map(|place| prose(place)).unwrap_or_default()].concat(),
            );
        }
        window.draw(canvas, frame, inside, world);
        window.mark_selection(canvas);
    }

    fn act(&mut self, action: Action, view: View) -> Response {
        let world = &view.state.world;
        let Some(window) = self.window(view) else { return Response::Ignored };
        let site = window.plan.site.clone();
        let selected = window.selected.and_then(|place| world.place(place));
        match (action, selected) {
            (Action::Move(Move::Up), _) => window.select_towards(Compass::North),
            (Action::Move(Move::Down), _) => window.select_towards(Compass::South),
            (Action::Cycle(Direction::Forward), _) => window.select_towards(Compass::East),
            (Action::Cycle(Direction::Back), _) => window.select_towards(Compass::West),
            (Action::Focus(direction), _) => window.select_next(direction),
            (Action::Move(Move::First), _) => window.show_party(world),
            (Action::Level(direction), _) => window.change_level(world, direction),
            (Action::Site(direction), _) => window.change_site(world, direction),
            (Action::Zoom, _) => {
                self.scale = if self.scale == Scale::Large { Scale::Small } else { Scale::Large };
            }
            (Action::Run("go {}"), Some(place)) if !is_at_hand(&site, world) => {
                return Response::run(format!(
                    "enter {} {}",
                    quoted(&site.name),
                    quoted(place.key())
                ));
            }
            (Action::Run("room {}"), Some(place))
                if world.here().is_none_or(|here| here.site != site.id) =>
            {
                let lines = reports::place::lines(view.state, place);
                return Response::Open(Box::new(Reader::new(place.area().title(), lines)));
            }
            _ => match pan_of(action) {
                Some(way) => window.pan(way),
                None => return Response::Ignored,
            },
        }
        Response::Handled
    }

    fn scroll(&mut self, step: Move, view: View) -> Response {
        pan_of(Action::Move(step)).map_or(Response::Ignored, |way| self.act(Action::Pan(way), view))
    }

    fn click(&mut self, position: Position, view: View) -> Response {
        self.window(view).into_iter().for_each(|window| window.click(position));
        Response::Handled
    }

    fn subjects(&self, view: View) -> Vec<String> {
        let selected =
            self.window.as_ref().and_then(|window| view.state.world.place(window.selected?));
        selected.map(|place| place.key().to_owned()).into_iter().collect()
    }
}
