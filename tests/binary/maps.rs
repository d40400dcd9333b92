//! `hireling map`

use crate::home::Home;

const SITES: &str = "pc Hild fighter hp=8
site The Old Tower
site The Old Mill
area 1 name=Yard
area 2 name=Hideout
way 2 east secret";

#[test]
fn the_referee_gets_every_area_and_the_players_only_theirs() {
    let home = Home::with_game(SITES);
    let text = home.ok(&["map", "game"], "");
    assert!(text.contains("│@1 Yard  ├──S──┤ 2 Hideout │"), "{text}");
    let picture = home.ok(&["map", "game", "--svg"], "");
    assert!(picture.starts_with("<svg ") && picture.contains(">Hideout</text>"), "{picture}");
    assert_eq!(
        home.ok(&["map", "game", "--players"], ""),
        "The Old Mill\n\n┌───┐\n│@1 │\n└───┘\n\n@ party  • visited\n"
    );
    let handout = home.ok(&["map", "game", "--players", "--svg"], "");
    assert!(handout.contains(">1</text>"), "{handout}");
    assert!(["Hideout", "Yard", "secret", ">2<"].iter().all(|secret| !handout.contains(secret)));
}

#[test]
fn a_site_is_chosen_by_name() {
    let home = Home::with_game(SITES);
    let refusal = |name| home.refused(&["map", "game", "--site", name], "");
    assert!(home.ok(&["map", "game", "--site", "tower"], "").starts_with("The Old Tower\n"));
    assert!(refusal("the old").contains("could be The Old Tower, The Old Mill"));
    assert!(refusal("The Odd Mill").contains("did you mean `The Old Mill`?"));
}

#[test]
fn a_campaign_with_no_site_is_told_how_to_get_one() {
    let home = Home::with_game("");
    assert!(home.refused(&["map", "game"], "").contains("`adventure FILE`"));
    assert!(home.refused(&["map", "game", "--players"], "").contains("have seen no site"));
}
