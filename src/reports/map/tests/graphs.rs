//! Sites that have only exits.

use proptest::prelude::*;

use super::*;

pub(super) fn barrow() -> Vec<Area> {
    vec![
        area("1", "Stair", &["2 north door", "3 east", "- south"]),
        area("2", "Guardroom", &["1 south door", "4 east stuck"]),
        area("3", "Well", &["4 north secret", "5 east portcullis"]),
        area("4", "Hall of the Barrow King", &["6 stairs_down"]),
        area("5", "Cell", &["4"]),
        Area { level: Some(2), ..area("6", "Tomb", &["4 stairs_up", "7"]) },
        area("7", "Niche", &[]),
    ]
    .into_iter()
    .map(|area| Area { level: area.level.or((&*area.key == "1").then_some(1)), ..area })
    .collect()
}

#[test]
fn a_graph_shows_each_level_apart() {
    let world = site(barrow(), &["1", "2"]);
    insta::assert_snapshot!(
        [Scale::Large, Scale::Small].map(|scale| drawn(&world, scale)).join("\n\n")
    );
    assert_windows_agree(&world, Scale::Large);
}

#[test]
fn each_direction_is_honoured() {
    for direction in (0..8).map(|eighths| Direction::North.turned(eighths)) {
        let world =
            site(vec![area("1", "", &[&format!("2 {direction}")]), area("2", "", &[])], &[]);
        let plan = plan(&world, Scale::Large);
        let (east, south) = marker(&plan, &world, "1").step_to(marker(&plan, &world, "2"));
        assert_eq!((east.signum() as i32, south.signum() as i32), direction.step());
        assert_eq!(plan.sheets[0].graph.links.len(), 1);
    }
}

#[test]
fn unjoined_rooms_are_read_in_the_order_of_their_keys() {
    let keys = ["10", "2", "1", "2a", "9", "3"];
    let world = site(keys.map(|key| area(key, "", &[])).into(), &[]);
    let text = drawn(&world, Scale::Small);
    let read: Vec<_> = text.split_whitespace().filter(|word| keys.contains(word)).collect();
    assert_eq!(read, ["1", "2", "2a", "3", "9", "10"]);
}

#[test]
fn wide_letters_keep_a_box_square() {
    let world = site(vec![area("1", "竜の巣 e\u{301}", &[])], &[]);
    let plan = plan(&world, Scale::Large);
    let rows = plan.rows(0, plan.sheets[0].bounds, &world);
    assert_eq!(rows[1].to_string(), "│ 1 竜の巣 e\u{301}  │");
    assert_eq!(rows[1].width(), rows[0].width());
    let cut = Bounds::sized(Point::new(5, 1), 4, 1);
    assert_eq!(plain_text(&plan.rows(0, cut, &world)), " の");
}

#[test]
fn a_site_with_no_areas_has_an_empty_map() {
    assert_eq!(drawn(&site(Vec::new(), &[]), Scale::Large), "The Test\n\n\n\n@ party  • visited");
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(32))]

    /// Whatever loops and contradictions a key has.
    #[test]
    fn every_room_has_a_box_of_its_own_and_no_line_runs_through_one(
        ways in prop::collection::vec((0..12usize, 0..12usize, 0..14usize), 0..24),
    ) {
        let mut areas: Vec<_> = (0..12).map(|key| area(&key.to_string(), "", &[])).collect();
        for (from, to, direction) in ways {
            let direction = Direction::ALL.get(direction).copied();
            areas[from].exits.push(Exit { to: Some(to.to_string().into()), direction, ..Exit::default() });
        }
        let world = site(areas, &[]);
        let plan = plan(&world, Scale::Large);
        let sheet = &plan.sheets[0];
        prop_assert_eq!(sheet.spots.len(), 12);
        for spot in &sheet.spots {
            prop_assert_eq!(sheet.place_at(spot.marker), Some(spot.place));
        }
        for link in &sheet.graph.links {
            let in_boxes = link.cells.iter().filter_map(|&cell| sheet.place_at(cell));
            let ends: Vec<_> = in_boxes.map(|id| world.place(id).unwrap().area()).collect();
            prop_assert_eq!(ends.len(), 2);
            prop_assert!(ends[0].exits.iter().any(|exit| exit.to.as_ref() == Some(&ends[1].key)));
        }
    }
}
