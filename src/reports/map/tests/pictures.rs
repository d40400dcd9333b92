//! Maps in SVG, and users' text on any map.

use super::*;

fn picture(world: &World) -> String {
    svg::document(&plan(world, Scale::Large), world)
}

#[test]
fn a_picture_uses_the_signs_of_its_map_and_defines_each() {
    let cases = [
        (site(squares::crypt(), &["1"]), ["party", "locked", "secret", "leads-on"]),
        (site(graphs::barrow(), &["1"]), ["party", "stuck", "secret", "down"]),
        (region(hexes::vale(), &["0101"]), ["party", "forest", "ocean", "named"]),
    ];
    for (world, signs) in cases {
        let picture = picture(&world);
        let used: Vec<_> =
            picture.split("href=\"#").skip(1).filter_map(|rest| rest.split('"').next()).collect();
        assert!(used.iter().all(|id| picture.contains(&format!("<g id=\"{id}\""))));
        for sign in signs {
            // Once in the legend, and then on the map.
            assert!(used.iter().filter(|&&id| id == sign).count() > 1, "{sign}");
        }
    }
}

#[test]
fn a_name_that_its_box_cuts_short_is_listed_whole() {
    assert!(picture(&site(graphs::barrow(), &[])).contains(">4. Hall of the Barrow King</text>"));
}

#[test]
fn a_users_text_stays_text() {
    let text = "<b>&\"\u{1b}\u{ffff}";
    let worlds = [
        site(vec![area("1", text, &[]), area(text, "", &[])], &[]),
        site(vec![room(area(text, text, &[]), [0, 0, 9, 3])], &[]),
        region(vec![hex("0101", Terrain::Hills, text)], &[]),
    ];
    for mut world in worlds {
        Arc::make_mut(&mut world.sites[0]).name = text.into();
        let picture = picture(&world);
        assert!(picture.matches("&lt;b&gt;&amp;&quot;\u{fffd}\u{fffd}").count() > 2, "{picture}");
        assert!(!picture.contains("<b>") && !picture.contains(['\u{1b}', '\u{ffff}']));
        let drawn = drawn(&world, Scale::Large);
        assert!(
            drawn.matches("<b>&\"\u{fffd}").count() > 1 && !drawn.contains('\u{1b}'),
            "{drawn}"
        );
    }
}
