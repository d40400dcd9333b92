//! Sites and regions in play: moving, what areas remember, and taking an adventure in again.

use super::Table;
use crate::campaign::Inbox;
use crate::campaign::players::PlayerView;
use crate::content::adventure::Adventure;
use crate::content::ron_options;
use crate::reports::chronicle;
use crate::rules::System;
use crate::rules::exploration::Environment;

const HILD: &str = "pc Hild fighter scores=10,10,10,10,10,10 hp=30 gp=0 gear=\"sword, torches, tinder box\" | wander off";

/// Three areas in a row, 1 to 3, and a secret fourth off the last.
const MILL: &str = r#"site Mill | way 2 north stuck | way 3 east from=2 feet=240 | way 4 down secret from=3
area 2 name=Loft aloud="Sacks." text="A hidden hatch." monsters="2 orc" treasure="20 gp" | area 4 aloud="A well.""#;

fn mill() -> Table {
    Table::after(&format!("{HILD} | {MILL}"))
}

fn take_in(table: &mut Table, line: &str, adventure: &str) -> String {
    let adventure: Adventure = ron_options().from_str(adventure).unwrap();
    table.campaign.set_inbox(Some(Inbox::Adventure(adventure.into())));
    let told = table.play(line);
    table.campaign.set_inbox(None);
    told
}

fn players_know(table: &Table) -> String {
    chronicle::for_players(&PlayerView::of(&table.campaign, |_| ()))
}

#[test]
fn a_move_takes_a_turn_or_its_distance_and_burns_the_light() {
    let mut table = mill();
    table.says("light | go north", "stuck");
    assert_eq!(table.get("clock.turns"), 1);
    // 240 feet at 120 feet a turn.
    table.play("go 3");
    assert_eq!(table.get("clock.turns"), 3);
    table.says("go 1", "1");
    assert_eq!((table.get("clock.turns"), table.get("place.area")), (6.into(), "1".into()));
    assert!(table.campaign.state().light().is_none());
    table.play("undo");
    assert_eq!(table.get("place.area"), "3");
}

#[test]
fn an_area_keeps_its_wounded_its_ground_and_its_notes() {
    let mut table = mill();
    table.play("go 2 | meet | set orc-1 hp=3/8 | damage orc-2 99");
    table.refuses("go 1", "force");
    table.play("end | treasure here | take | drop Hild 5 gp | mark Spiked shut. | go 1");
    assert_eq!(table.get("ground"), serde_json::json!([]));
    table.says("room 2", "1 × Orc left (hp 3)");
    table.says("go back | room", "Note: Spiked shut.");
    table.refuses("treasure here", "treasure");
    table.play("take | meet");
    assert_eq!((table.get("party.Hild.coins.gp"), table.get("foes.0.hp")), (20.into(), 3.into()));
    // A fight that is won ends when the party moves on.
    table.play("damage orc-1 9 | go 1 | go 2");
    table.refuses("meet", "no");
}

#[test]
fn a_foe_overcome_twice_gives_its_experience_once() {
    let mut table = mill();
    table.says("go 2 | meet | surrender orcs | end", "worth 20 XP");
    assert!(!table.play("meet | damage orcs 99 | end").contains("XP"));
}

#[test]
fn doors_are_forced_listened_at_and_found() {
    let mut table = mill();
    table.says("listen Hild rolled 1", "Orc");
    table.play("door Hild rolled 1");
    assert!(!table.play("go 2").contains("stuck") && !table.play("go 1").contains("stuck"));
    table.play("go 2 | go 3");
    table.refuses("go 4", "secret");
    table.refuses("go down", "secret");
    table.play("search Hild doors rolled 6");
    table.refuses("go 4", "secret");
    table.play("search Hild doors rolled 1 | go down | go up");
    assert_eq!(table.get("place.area"), "3");
}

#[test]
fn the_players_know_only_what_is_read_aloud_where_they_have_been() {
    let mut table = mill();
    assert!(!players_know(&table).contains("Sacks"));
    table.play("go 2 | mark Trapped | go 3");
    let known = players_know(&table);
    assert!(known.contains("Sacks."));
    for secret in ["Loft", "hatch", "Orc", "20 gp", "A well", "Trapped", "stuck", "down"] {
        assert!(!known.contains(secret), "{secret} in {known}");
    }
}

#[test]
fn a_way_that_the_key_lacks_is_remembered_and_can_be_taken_away() {
    let mut table = mill();
    table.says("area 7 name=Yard | go yard", "remember");
    table.says("room 1", "7. Yard");
    assert!(!table.play("way 1 none | room 1").contains("Yard"));
    table.refuses("go 9", "`area 9` adds it");
}

#[test]
fn every_game_can_be_played_in_a_site() {
    for system in [System::Knave, System::Fifth] {
        let mut table = Table::in_game(system, &format!("pc Wren hp=8 | {MILL}"));
        table.play(
            "force go 2 | meet | damage foes 99 | force go 3 | force go 2 | treasure here | take",
        );
        assert_eq!(table.get("place.area"), "2");
        table.refuses("meet", "no");
    }
}

const TOWER: &str = r#"(name: "Tower", areas: [
    (key: "1", name: "Gate", exits: [(to: "2")]),
    (key: "2", name: "Hall", text: "Old words.", exits: [(to: "1"), (to: "3", passage: stairs_down)], monsters: [(name: "Orc", count: "2", hit_points: [3, 5])]),
    (key: "3", name: "Vault", level: 2, exits: [(to: "2", passage: stairs_up)]),
])"#;

#[test]
fn an_adventure_taken_in_again_keeps_what_play_did_though_its_rooms_are_numbered_anew() {
    let mut table = Table::after(HILD);
    take_in(&mut table, "adventure tower.md", TOWER);
    table.play("enter | go 2 | meet | damage orc-1 9 | damage orc-2 1 | end");
    take_in(
        &mut table,
        "adventure tower.md",
        &TOWER
            .replace("\"2\", name", "\"5\", name")
            .replace("to: \"2\"", "to: \"5\"")
            .replace("Old", "New"),
    );
    assert_eq!(table.get("place.area"), "5");
    table.says("room", "New words.");
    table.says("room", "1 × Orc left (hp 4)");
    assert_eq!(table.campaign.state().world.sites.len(), 1);
    table.play("go down");
    assert_eq!(table.campaign.state().environment(), Environment::Dungeon(2));
}

#[test]
fn a_map_joins_the_key_that_has_its_numbers() {
    let mut table = Table::after(HILD);
    take_in(&mut table, "adventure tower.md", TOWER);
    let map = r#"(name: "Plan 7", part: map, areas: [
        (key: "1", squares: [(0, 0)], exits: [(to: "2", direction: east, feet: 360)]),
        (key: "2", squares: [(2, 0), (3, 0)], exits: [(to: "1", direction: west, feet: 360)]), (key: "3"),
    ])"#;
    take_in(&mut table, "adventure plan.json", map);
    table.play("enter tower | go east");
    assert_eq!((table.get("place.site"), table.get("clock.turns")), ("Tower".into(), 3.into()));
    // The hall is two squares long.
    table.play("meet rolled 6 6 6 6");
    assert_eq!(table.campaign.state().encounter.as_ref().unwrap().distance, 20);
}

const MOOR: &str = r#"(name: "Moor", layout: region, areas: [
    (key: "0303", terrain: clear), (key: "0304", terrain: forest, links: ["Tower"]), (key: "0305", terrain: swamp),
])"#;

#[test]
fn a_hex_takes_its_share_of_a_days_march_and_holds_its_sites() {
    let mut table = Table::after(&format!("{HILD} | give Hild 7 rations, waterskin"));
    take_in(&mut table, "adventure tower.md", TOWER);
    take_in(&mut table, "adventure moor.md", MOOR);
    table.play("go 0303");
    assert_eq!(table.get("clock.turns"), 0);
    // 24 miles a day, and 16 in forest: 6 miles take three eighths of 144 turns.
    table.play("go 0304 guide");
    assert_eq!(table.get("clock.turns"), 54);
    table.play("enter");
    assert_eq!(
        table.get("place"),
        serde_json::json!({"site": "Tower", "area": "1", "hex": "0304"})
    );
    table.play("go out");
    assert_eq!(table.get("place.area"), serde_json::Value::Null);
}

#[test]
fn a_lost_party_goes_astray_into_a_hex_that_is_rolled_and_kept() {
    let mut table = Table::after(&format!("{HILD} | give Hild 7 rations, waterskin"));
    take_in(&mut table, "adventure moor.md", MOOR);
    table.play("go 0303 | go 0305 rolled 1");
    let astray = table.get("place.hex");
    assert!(astray == "0203" || astray == "0403", "{astray}");
    let terrain = table.campaign.state().environment();
    table.play(&format!("go 0303 guide | go {} guide", astray.as_str().unwrap()));
    assert_eq!(table.campaign.state().environment(), terrain);
}

#[test]
fn rolled_rooms_never_overlap_and_hide_their_secrets() {
    for seed in 0..12 {
        let mut table = Table::of(System::Bx, seed);
        table.play(HILD);
        for _ in 0..25 {
            let told = table.play("force explore") + &table.play("room");
            assert!(
                told.lines().all(|line| !(line.contains("Exit") && line.contains("secret"))),
                "{told}"
            );
        }
        let world = &table.campaign.state().world;
        let areas: Vec<_> = world.places.values().map(|place| place.area()).collect();
        let floor = areas
            .iter()
            .flat_map(|area| area.squares.iter().map(|square| (area.level, square.0, square.1)));
        let mut floor: Vec<_> = floor.collect();
        let squares = floor.len();
        floor.sort_unstable();
        floor.dedup();
        assert!(floor.len() == squares && areas.len() > 10, "seed {seed}");
        table.play("force enter 1");
        assert_eq!(table.get("place.area"), "1");
    }
}

#[test]
fn rolled_numbers_are_scaled_to_a_small_party() {
    let mut table =
        Table::after(&format!("{HILD} | pc Pip thief PLAIN | rule scale_encounters on | delve"));
    // Two of the six that the books assume meet a third of 7 goblins, rounded up.
    table.play("encounter goblin rolled 4 3");
    assert_eq!(table.get("foes").as_array().unwrap().len(), 3);
}

#[test]
fn a_step_stays_in_its_region_and_a_first_go_only_places_the_party() {
    let mut table = Table::after(
        "pc Hild fighter | wander off | site Vale hexes | area 0102 terrain=forest name=Oaks | go 0102",
    );
    assert_eq!(table.campaign.state().now.0, 0);
    let told = table.play("site Fen hexes | area 0101 terrain=swamp | go 0101 | go south guide");
    assert!(!told.contains("Oaks") && table.campaign.state().now.0 > 0, "{told}");
}

#[test]
fn going_out_from_deep_within_takes_the_walk_back() {
    let mut table = Table::after(
        "pc Hild fighter PLAIN | wander off | site Mill | way 2 north | go 2 | way 3 north | go 3",
    );
    let before = table.campaign.state().now;
    table.play("go out");
    assert_eq!(before.until(table.campaign.state().now), 2 * crate::rules::time::TURN);
    assert!(table.campaign.state().world.here().is_none());
}

#[test]
fn a_modules_own_monsters_keep_their_kinds_wander_and_can_be_corrected() {
    let key = "## Wandering monsters\n\n| d2 | Monster |\n|---|---|\n| 1-2 | 2 skeletons |\n\n## 1. Crypt\n\n\
        **4 Skeletons:** AC 3, HD 1, hp 4 each, #AT 1, D 1-6, MV 60' (20'), Save F1, ML 12.\n\n## 2. Pit\n\nA scroll of *protection from evil* lies here.";
    let source = crate::import::Source { name: "Crypt".into(), text: key.into() };
    let adventure = crate::import::adventure(&[source], "Crypt", Default::default()).unwrap();
    let scroll = &adventure.areas[1].treasure[0].item;
    assert!(scroll.spells[0].is("protection from evil"), "{scroll:?}");
    let mut table = Table::after("pc Osric cleric PLAIN | wander off");
    table.campaign.set_inbox(Some(Inbox::Adventure(adventure.into())));
    table.play("adventure crypt.md | enter | encounter");
    assert_eq!(table.get("foes.0.ac"), 3);
    table.play("repel Osric | force end | area 2 monsters=\"1 skeleton\"");
    table.play("monster Skeleton AC 5, HD 1, Att 1 × claw (1d6), ML 12. Undead. | meet");
    assert_eq!(table.get("foes.0.ac"), 5);
}
