//! Maps of sites and regions. A [`Plan`] is laid out once, and then drawn as text, a window at a time, or as SVG.
//!
//! It draws whatever world it is given, so the players' map is the same code on their own world.

mod floor;
mod geometry;
mod graph;
mod hexes;
mod raster;
mod route;
mod sign;
mod slots;
mod survey;
pub(crate) mod svg;
#[cfg(test)]
mod tests;
pub(crate) mod text;

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use crate::campaign::state::{PlaceId, Site, World};
use crate::content::Hex;
use crate::content::adventure::Layout;
use crate::narration::markup::Line;
use floor::Floor;
use graph::Graph;
use hexes::Hexes;
use raster::Raster;
use sign::Sign;
use survey::Room;

pub(crate) use geometry::{Bounds, Point};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Scale {
    /// With names.
    Large,
    /// With keys alone, so that more fits.
    Small,
}

/// Where an area is drawn.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Spot {
    pub place: PlaceId,
    /// The cell that shows the party.
    pub marker: Point,
    pub label: Bounds,
    /// A corridor is not, and the keys that select pass over it.
    pub is_keyed: bool,
}

/// One level. The areas that have neither squares nor a hex are a graph below those that have.
#[derive(Debug)]
pub(crate) struct Sheet {
    pub level: Option<u8>,
    pub bounds: Bounds,
    /// In the order of their keys.
    pub spots: Vec<Spot>,
    floor: Floor,
    hexes: Hexes,
    graph: Graph,
    /// The floor and the graph.
    raster: Raster,
    signs: BTreeSet<Sign>,
}

#[derive(Debug)]
pub(crate) struct Plan {
    pub site: Arc<Site>,
    pub scale: Scale,
    /// At least one, from the top down.
    pub sheets: Vec<Sheet>,
    /// The index of each area's sheet, and of its spot there.
    places: HashMap<PlaceId, (usize, usize)>,
}

/// The site that the party is in, or else the first.
pub(crate) fn usual_site(world: &World) -> Option<&Arc<Site>> {
    world.site_here().or(world.sites.first())
}

impl Plan {
    pub fn of(world: &World, site: &Arc<Site>, scale: Scale) -> Self {
        let rooms = survey::rooms(world, site);
        let mut levels: BTreeSet<_> = rooms.iter().map(|room| room.level).collect();
        levels.extend(rooms.is_empty().then_some(None));
        let sheets: Vec<_> =
            levels.into_iter().map(|level| Sheet::of(&rooms, level, site.layout, scale)).collect();
        let mut places = HashMap::new();
        for (index, sheet) in sheets.iter().enumerate() {
            places.extend(sheet.spots.iter().zip(0..).map(|(spot, n)| (spot.place, (index, n))));
        }
        Self { site: site.clone(), scale, sheets, places }
    }

    /// The index of its sheet, and where it is on that.
    pub fn spot(&self, place: PlaceId) -> Option<(usize, Spot)> {
        let &(sheet, spot) = self.places.get(&place)?;
        Some((sheet, self.sheets[sheet].spots[spot]))
    }

    /// A party in a site is also in the hex that it entered from.
    pub fn party(&self, world: &World) -> Option<(usize, Spot)> {
        [world.at, world.hex].into_iter().find_map(|place| self.spot(place?))
    }

    /// The rows of a window on a sheet. The cost is that of the window, whatever the size of the site.
    pub fn rows(&self, sheet: usize, window: Bounds, world: &World) -> Vec<Line> {
        let party = self.party(world).filter(|&(own, _)| own == sheet).map(|(_, spot)| spot.marker);
        let sheet = &self.sheets[sheet];
        let hexes = sheet.hexes.raster(window);
        let row = |y| match sheet.raster.row(y, window, world, party) {
            row if row.spans().is_empty() => hexes.row(y, window, world, party),
            row => row,
        };
        window.rows().map(row).collect()
    }
}

impl Sheet {
    fn of(rooms: &[Room], level: Option<u8>, layout: Layout, scale: Scale) -> Self {
        let members = rooms.iter().filter(|room| room.level == level);
        let (drawn, keyed): (Vec<_>, Vec<_>) = members.clone().partition(|room| match layout {
            Layout::Site => !room.area.squares.is_empty(),
            Layout::Region => Hex::from_key(&room.area.key).is_some(),
        });
        let (floor, hexes) = match layout {
            Layout::Site => (Floor::of(&drawn), Hexes::of(&[], scale)),
            Layout::Region => (Floor::default(), Hexes::of(&drawn, scale)),
        };
        let mut raster = Raster::default();
        let mut spots = floor.draw(&mut raster, scale);
        spots.extend(hexes.spots());
        let above = raster.bounds().or(hexes.bounds());
        let corner = above.map(|above| Point::new(above.first.x, above.last.y + 4));
        let (graph, boxes) =
            Graph::draw(&mut raster, rooms, &keyed, corner.unwrap_or_default(), scale);
        spots.extend(boxes);
        let ranks: HashMap<_, _> = members.zip(0..).map(|(room, rank)| (room.id, rank)).collect();
        spots.sort_by_cached_key(|spot| ranks.get(&spot.place).copied().unwrap_or(usize::MAX));
        let bounds = above.into_iter().chain(raster.bounds()).reduce(Bounds::union);
        let mut signs = BTreeSet::from([Sign::Party, Sign::Visited]);
        signs.extend(floor.signs().chain(hexes.signs()).chain(graph.signs()));
        Self {
            level,
            bounds: bounds.unwrap_or_default(),
            spots,
            floor,
            hexes,
            graph,
            raster,
            signs,
        }
    }

    /// The area that is drawn in a cell.
    pub fn place_at(&self, point: Point) -> Option<PlaceId> {
        let hexes = self.hexes.raster(Bounds::sized(point, 1, 1));
        self.raster.get(point).or(hexes.get(point))?.place
    }

    /// The signs that it uses, each with its meaning.
    pub fn legend(&self) -> Vec<Line> {
        self.signs.iter().map(|sign| sign.explained()).collect()
    }
}
