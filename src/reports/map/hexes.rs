//! The hexes of a region. There may be very many, so only those in a window are ever made into cells.

use std::collections::BTreeMap;

use super::geometry::{Bounds, Point};
use super::raster::{Ink, Raster, label, width};
use super::sign::Sign;
use super::survey::Room;
use super::{Scale, Spot};
use crate::campaign::state::PlaceId;
use crate::content::{Hex, Terrain};
use crate::names::Name;
use crate::narration::markup::Role;

/// The outline of a hex. `t` is its terrain, `v` the mark of a visit, `f` that of a feature, and `-` a blank inside it.
const LARGE: &[&str] = &["  ______", r" /v----f\", r"/-t-tt-t-\", r"\--------/", r" \______/"];
const SMALL: &[&str] = &[" ___", r"/vtf\", r"\___/"];

#[derive(Debug)]
pub(super) struct Tile {
    pub place: PlaceId,
    pub key: Name,
    pub name: Name,
    pub terrain: Option<Terrain>,
    pub has_feature: bool,
}

#[derive(Debug)]
pub(super) struct Hexes {
    pub tiles: BTreeMap<Hex, Tile>,
    scale: Scale,
}

impl Hexes {
    pub fn of(rooms: &[&Room], scale: Scale) -> Self {
        let tile = |room: &&Room| {
            let area = &room.area;
            let own = Some(&area.name).filter(|name| !name.is_empty() && !name.is(&area.key));
            let name = own.or(area.links.first()).cloned();
            let tile = Tile {
                place: room.id,
                key: area.key.clone(),
                has_feature: name.is_some(),
                name: name.unwrap_or_default(),
                terrain: area.terrain,
            };
            Some((Hex::from_key(&area.key)?, tile))
        };
        Self { tiles: rooms.iter().filter_map(tile).collect(), scale }
    }

    /// The outline, and the cells from one column to the next and from one row to the next.
    fn shape(&self) -> (&'static [&'static str], i64, i64) {
        match self.scale {
            Scale::Large => (LARGE, 8, 4),
            Scale::Small => (SMALL, 4, 2),
        }
    }

    fn frame(&self, hex: Hex) -> Bounds {
        let (_, across, down) = self.shape();
        let drop = if hex.column % 2 == 0 { down / 2 } else { 0 };
        let first = Point::new(i64::from(hex.column) * across, i64::from(hex.row) * down + drop);
        Bounds::sized(first, across + down / 2, down + 1)
    }

    pub fn bounds(&self) -> Option<Bounds> {
        self.tiles.keys().map(|&hex| self.frame(hex)).reduce(Bounds::union)
    }

    fn spot(&self, hex: Hex, tile: &Tile) -> Spot {
        let first = self.frame(hex).first;
        let (marker, label) = match self.scale {
            Scale::Large => (first.moved((2, 1)), Bounds::sized(first.moved((3, 1)), 4, 1)),
            Scale::Small => (first.moved((1, 1)), Bounds::sized(first.moved((1, 1)), 3, 1)),
        };
        Spot { place: tile.place, marker, label, is_keyed: true }
    }

    pub fn spots(&self) -> impl Iterator<Item = Spot> {
        self.tiles.iter().map(|(&hex, tile)| self.spot(hex, tile))
    }

    pub fn signs(&self) -> impl Iterator<Item = Sign> {
        let signs = |tile: &Tile| {
            [tile.terrain.map(Sign::Terrain), tile.has_feature.then_some(Sign::Feature)]
        };
        self.tiles.values().flat_map(signs).flatten()
    }

    /// The cells of every hex that touches the window.
    pub fn raster(&self, window: Bounds) -> Raster {
        let (_, across, down) = self.shape();
        let index = |cells: i64, pitch: i64| cells.div_euclid(pitch).clamp(-1, 1_001) as i32;
        let mut raster = Raster::default();
        for column in index(window.first.x, across) - 1..=index(window.last.x, across) {
            let top = Hex { column, row: index(window.first.y, down) - 2 };
            let bottom = Hex { column, row: index(window.last.y, down) };
            for (&hex, tile) in self.tiles.range(top..).take_while(|(hex, _)| **hex <= bottom) {
                self.draw(&mut raster, hex, tile);
            }
        }
        raster
    }

    fn draw(&self, raster: &mut Raster, hex: Hex, tile: &Tile) {
        let first = self.frame(hex).first;
        let place = Some(tile.place);
        let blank = (' ', Role::Plain);
        let terrain = tile.terrain.map_or(blank, |terrain| Sign::Terrain(terrain).look());
        let unmarked = if self.scale == Scale::Small { terrain } else { blank };
        for (south, row) in (0..).zip(self.shape().0) {
            for (east, part) in (0..).zip(row.chars()) {
                let at = first.moved((east, south));
                match part {
                    ' ' => {}
                    '-' => raster.put(at, ' ', Ink::Fixed(Role::Plain), place),
                    't' => raster.put(at, terrain.0, Ink::Fixed(terrain.1), place),
                    'v' => raster.put(at, unmarked.0, Ink::Untrodden(unmarked.1), place),
                    'f' if tile.has_feature => raster.sign(at, Sign::Feature, place),
                    'f' => raster.put(at, unmarked.0, Ink::Fixed(unmarked.1), place),
                    // The edge between two hexes belongs to the upper one.
                    _ if south == 0 && !raster.is_free(at) => {}
                    edge => raster.put(at, edge, Ink::Fixed(Role::Muted), place),
                }
            }
        }
        if self.scale == Scale::Large {
            // A key of six digits has room only in the bottom edge.
            let key = first.moved(if tile.key.len() > 4 { (2, 4) } else { (3, 1) });
            raster.write(key, &tile.key, Role::Muted, place);
            let name = label(&tile.name, 8);
            raster.write(first.moved((1 + (8 - width(&name)) / 2, 3)), &name, Role::Plain, place);
        }
    }
}
