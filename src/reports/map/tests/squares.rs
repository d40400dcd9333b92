//! Sites that have squares.

use super::*;

pub(super) fn crypt() -> Vec<Area> {
    let corridor = area("c1", "", &["1 door 0,-1", "2 locked 5,-1"]);
    vec![
        room(area("1", "Porch", &["c1 door 0,-1", "- -3,1"]), [-4, -2, 4, 3]),
        room(Area { is_corridor: true, ..corridor }, [1, -1, 4, 1]),
        room(
            area("2", "Hall", &["c1 locked 5,-1", "4 stairs_down 8,2", "3 secret 6,2"]),
            [6, -3, 5, 5],
        ),
        room(area("3", "", &["2 secret 6,2"]), [5, 3, 3, 2]),
    ]
}

#[test]
fn squares_have_walls_doors_and_the_party() {
    let world = site(crypt(), &["1", "c1"]);
    insta::assert_snapshot!(drawn(&world, Scale::Large));
    assert_windows_agree(&world, Scale::Large);
}

#[test]
fn a_rolled_site_looks_as_if_it_had_no_unfound_secret() {
    let rolled = |exits| {
        let areas = vec![room(area("1", "", exits), [0, 0, 3, 3])];
        world_of(Site { is_rolled: true, ..Site::default() }, areas, &["1"])
    };
    let shown = |world: &World| {
        let plan = plan(world, Scale::Large);
        let about = plain_text(&text::about(&plan, world, world.at.unwrap()));
        [drawn(world, Scale::Large), svg::document(&plan, world), about]
    };
    let plain = shown(&rolled(&["- east door 3,1"]));
    assert_eq!(shown(&rolled(&["- east door 3,1", "- north secret 1,-1"])), plain);
    assert!(plain[0].contains("□ ?"), "{}", plain[0]);
}

#[test]
fn a_way_with_no_doorway_to_an_absent_area_is_no_dead_end() {
    let world =
        site(vec![room(area("1", "", &["2 west", "outside east door"]), [0, 0, 3, 1])], &[]);
    let text = drawn(&world, Scale::Large);
    assert!(text.contains("? · · 1 · □ ○"), "{text}");
}

#[test]
fn a_crossroads_keeps_its_corners() {
    let ways = ["2 north", "3 east", "4 south", "5 west"];
    let text = drawn(&site(vec![room(area("1", "", &ways), [0, 0, 1, 1])], &[]), Scale::Large);
    assert!(text.contains("  ┘ · └\n? · 1 · ?\n  ┐ · ┌"), "{text}");
}

#[test]
fn areas_without_squares_are_boxes_under_the_rest() {
    let mut areas = crypt();
    areas.push(area("4", "Well", &["2 stairs_up", "5 east door"]));
    areas.push(area("5", "Sump", &[]));
    insta::assert_snapshot!(drawn(&site(areas, &["5"]), Scale::Large));
}

#[test]
fn squares_at_the_ends_of_the_range_are_drawn_a_window_at_a_time() {
    let far = |key, at: i32| room(area(key, "", &[]), [at, at, 1, 1]);
    let world = site(vec![far("1", i32::MIN), far("2", i32::MAX)], &["2"]);
    let plan = plan(&world, Scale::Large);
    let window = Bounds::sized(marker(&plan, &world, "2").moved((-1, -1)), 5, 3);
    assert_eq!(plain_text(&plan.rows(0, window, &world)), "┌───┐\n│@2 │\n└───┘");
    assert!(text::lines(&plan, &world).unwrap_err().to_string().ends_with("add `--svg`"));
    assert!(svg::document(&plan, &world).contains(">2</text>"));
}
