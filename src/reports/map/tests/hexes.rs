//! Regions.

use super::*;
use crate::content::Hex;

pub(super) fn vale() -> Vec<Area> {
    let tile = |(index, &terrain): (usize, &Terrain)| {
        let name = if terrain == Terrain::City { "Marlow Ferry" } else { "" };
        hex(&format!("0{}0{}", index / 3 + 1, index % 3 + 1), terrain, name)
    };
    Terrain::ALL.iter().enumerate().map(tile).collect()
}

#[test]
fn hexes_show_their_terrain_at_both_scales() {
    let world = region(vale(), &["0101", "0202"]);
    insta::assert_snapshot!(
        [Scale::Large, Scale::Small].map(|scale| drawn(&world, scale)).join("\n\n")
    );
    assert_windows_agree(&world, Scale::Large);
    assert_windows_agree(&world, Scale::Small);
}

#[test]
fn each_neighbour_is_drawn_on_its_own_side() {
    let world = region(vale(), &[]);
    let plan = plan(&world, Scale::Small);
    for key in ["0202", "0302"] {
        for direction in Direction::OF_HEXES {
            let next = Hex::from_key(key).unwrap().neighbour(direction).unwrap().key().unwrap();
            let (east, south) = marker(&plan, &world, key).step_to(marker(&plan, &world, &next));
            assert_eq!((east.signum() as i32, south.signum() as i32), direction.step());
        }
    }
}

#[test]
fn a_window_makes_cells_of_only_the_hexes_near_it() {
    let cells = |side: i32| {
        let key = |n| Hex { column: n / side, row: n % side }.key().unwrap();
        let world =
            region((0..side * side).map(|n| hex(&key(n), Terrain::Forest, "")).collect(), &[]);
        let window = Bounds::sized(Point::new(40, 20), 30, 10);
        plan(&world, Scale::Large).sheets[0].hexes.raster(window).bounds().unwrap()
    };
    assert_eq!(cells(60), cells(15));
}
