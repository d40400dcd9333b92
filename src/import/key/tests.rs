use super::*;
use crate::content::Terrain;
use crate::narration::world;

fn folder(notes: &[(&str, &str)]) -> Adventure {
    let source = |&(name, text): &(&str, &str)| Source { name: name.into(), text: text.into() };
    read(&notes.iter().map(source).collect::<Vec<_>>(), "Mill", Default::default()).unwrap()
}

fn file(text: &str) -> Adventure {
    folder(&[("mill", text)])
}

fn titles(adventure: &Adventure) -> String {
    adventure.areas.iter().map(|area| area.title()).collect::<Vec<_>>().join("; ")
}

fn exits(area: &Area) -> String {
    let told = area.exits.iter().map(|exit| world::exit(exit, exit.to.as_deref()));
    told.collect::<Vec<_>>().join("; ")
}

/// The first of three areas.
fn room(text: &str) -> (Arc<Area>, String) {
    let adventure = file(&format!("## 1. Gate\n\n{text}\n\n## 2. Hidden Loft\n\n## 3. Pit\n"));
    (adventure.areas[0].clone(), adventure.remarks.join("\n"))
}

#[test]
fn every_style_of_key_gives_the_same_areas() {
    for text in [
        "## 1. Gate\nMud.\n## 2. Loft\nHay.",
        "### Area 1: Gate\nMud.\n### Area 2: Loft\nHay.",
        "## 1 – Gate\r\nMud.\r\n## 2 – Loft\r\nHay.",
        "**1) Gate.** Mud.\n\n**2) Loft.** Hay.",
        "1. **Gate**: Mud.\n2. **Loft**: Hay.",
        "1. Gate. Mud.\n2. Loft. Hay.",
        "Room 1: Gate\nMud.\n\nRoom 2: Loft\nHay.",
        "# Mill\n## Background\nOld.\n## Gate\nMud.\n## Loft\nHay.",
        "## 1. Gate\nMud.\n\n**2. Loft.** Hay.",
    ] {
        let adventure = file(text);
        assert_eq!(titles(&adventure), "1. Gate; 2. Loft", "{text}");
        assert_eq!([&adventure.areas[0].text, &adventure.areas[1].text], ["Mud.", "Hay."]);
    }
}

#[test]
fn lists_and_tables_are_not_areas() {
    let adventure = file(
        "Wandering Monsters (d4)\n1. 2 orcs\n2. Wind\n3. Bats\n4. A ghoul\n\n\
         1. Gate. Mud.\n2. Loft. It holds:\n1. Hay\n2. Straw\n3. Pit. Deep.\n4. Well. Dry.",
    );
    assert_eq!(titles(&adventure), "1. Gate; 2. Loft; 3. Pit; 4. Well");
    assert_eq!(adventure.wandering.as_deref(), Some("Wandering Monsters (Mill)"));
    assert_eq!(adventure.tables[0].rows().len(), 4);
}

#[test]
fn a_faulty_table_is_only_a_remark() {
    let (area, remarks) = room("| d6 | Noise |\n|---|---|\n| 1-2 | Drip |\n| 5-6 | 2 orcs |");
    assert!(area.text.contains("Drip") && area.monsters.is_empty());
    assert!(remarks.contains("kept only as text"), "{remarks}");
}

#[test]
fn each_level_has_its_own_keys() {
    let adventure = file(
        "# Mill\n## Level 1\n### 1. Gate\nStairs descend to level 2, area 1.\n### 2. Loft\n\
         ## Level 2\n### 1. Race\nA door leads to area 2.\n### 2. Sump\n",
    );
    assert_eq!(titles(&adventure), "1. Gate; 2. Loft; 2-1. Race; 2-2. Sump");
    assert_eq!(exits(&adventure.areas[2]), "door to 2-2; stairs up to 1");
    assert_eq!(adventure.areas[3].level, Some(2));
}

#[test]
fn pages_are_undone() {
    let adventure = file(
        "1. Gate. The mud of the yard is deep\nand cold, and a door leads on to area\n\
         2. Nothing else is here but some\nPage 4\nold straw.\n2. Loft. Hay.",
    );
    assert!(adventure.areas[0].text.ends_with("area 2. Nothing else is here but some old straw."));
    assert_eq!(adventure.text, "Page 4");
}

#[test]
fn exits_are_read_and_mentions_are_not() {
    for (text, wanted) in [
        ("A ladder climbs to area 3.", "stairs up to 3"),
        ("- **North:** stuck door to [[#2. Hidden Loft]]", "north: stuck door to 2"),
        ("Doors lead north to 2 and east to 3.", "north: door to 2; east: door to 3"),
        ("There is a secret door. It leads to area 3.", "secret door to 3"),
        ("A door leads to room 3. It is locked.", "locked door to 3"),
        ("A passage runs west.", "west: way"),
        ("Exits: 2, 3", "way to 2; way to 3"),
        ("A tunnel leads to area 9.", "way to 9"),
        ("The key is in area 3. Guards flee to area 2.", ""),
        ("He has the key to the door to area 3.", ""),
        (
            "```mermaid\ngraph TD\nA[1. Gate] -->|locked| B[Pit]\nA -.-> 2\n```",
            "locked door to 3; secret door to 2",
        ),
    ] {
        assert_eq!(exits(&room(text).0), wanted, "{text}");
    }
}

#[test]
fn monsters_are_counted_and_mentions_are_not() {
    for (text, wanted) in [
        ("Three orcs (hp 4, 6, 2) dice here.", "3 Orc [4, 6, 2]"),
        ("1d4 giant centipedes and an owlbear.", "1d4 Centipede, Giant []; 1 Owl Bear []"),
        ("A vampire (8 HD, 38hp).", "1 Vampire (8) [38]"),
        ("Two wolves.\n\n**2 Wolves:** AC 7, HD 2, hp 9, 8, Att 1 × bite (1d6)", "2 Wolf [9, 8]"),
        ("Four bog imps (AC 6, HD 1, hp 3 each) wait here.", "4 Bog imp [3]"),
        ("No ogre has been here. A statue of a dragon holds two goblin skulls.", ""),
        ("Noise brings the 4 orcs from area 3.", ""),
    ] {
        let area = room(text).0;
        let told =
            area.monsters.iter().map(|it| format!("{} {} {:?}", it.count, it.name, it.hit_points));
        assert_eq!(told.collect::<Vec<_>>().join("; "), wanted, "{text}");
    }
    assert!(room("A hydra sleeps.").1.contains("Hydra (5)"));
    assert!(room("Three grumkins lurk here.").1.contains("`Three grumkins` is no monster"));
}

#[test]
fn treasure_is_read_and_prices_are_not() {
    for (text, wanted) in [
        ("A chest (1,200sp) and a silver locket worth 25 gp.", "1200 sp 10; 1 Silver locket 2500"),
        ("Two rubies (50 gp each), a +1 dagger.", "2 Ruby 5000; 1 Dagger +1 0"),
        ("Treasure: potion of healing, 3 torches", "1 Potion of Healing 0; 3 Torch 0"),
        ("It takes a turn to unhook the silver clapper worth 5 gp.", "1 Silver clapper 500"),
        ("A hermit clutches his gold cup, worth 5 gp.", "1 Gold cup 500"),
        ("A statue of the god, worth 5 gp.", "1 Statue 500"),
        ("Ale costs 2 sp. She offers a reward of 100 gp.", ""),
    ] {
        let area = room(text).0;
        let items = area.treasure.iter().map(|loot| &loot.item);
        assert!(items.clone().all(|item| item.unidentified == item.magic.is_some()));
        let told = items.map(|item| format!("{} {} {}", item.count, item.name, item.value));
        assert_eq!(told.collect::<Vec<_>>().join("; "), wanted, "{text}");
    }
}

#[test]
fn the_players_hear_nothing_of_the_referees() {
    for (text, wanted) in [
        ("> A **cold** [[Yard|yard]]. %%Orcs hide.%%", "A cold yard."),
        ("> [!read-aloud]\n> Mud.\n\n> [!secret]\n> A pit.", "Mud."),
        ("*Mud lies deep here.* It hides a pit.", "Mud lies deep here."),
        ("> Mud.\n>\n> GM: it hides a pit.", "Mud."),
        ("> Mud.\n\nIf they dig:\n\n> Bones.", "Mud."),
        ("> [!note] The mud hides a pit.", ""),
        ("> A pit: save vs wands or fall.", ""),
    ] {
        assert_eq!(room(text).0.read_aloud, wanted, "{text}");
    }
}

#[test]
fn a_folder_has_a_room_to_a_note() {
    let adventure = folder(&[
        ("10 Sump", "Wet."),
        ("9 Race", "---\nlevel: 2\n---\n> Water.\n\n## Exits\n- [[10 Sump]]"),
        ("Overview", "An old mill."),
    ]);
    assert_eq!(titles(&adventure), "9. Race; 10. Sump");
    assert_eq!(exits(&adventure.areas[1]), "way to 9");
    assert_eq!(adventure.areas[0].read_aloud, "Water.");
    assert!(adventure.text.contains("An old mill."));
}

#[test]
fn hexes_come_from_a_table_or_from_headings() {
    for text in [
        "6-mile hexes.\n\n| Hex | Terrain | Notes |\n|---|---|---|\n| 0203 | Bog | [[Mill]] |\n| 0204 | Woods | |",
        "Each hex is six miles.\n## 02.03 Reeds\nTerrain: marsh\n\n[[Mill]]\n## 02.04 Oaks (forest)",
    ] {
        let region = file(text);
        let hexes: Vec<_> = region.areas.iter().map(|hex| (&*hex.key, hex.terrain)).collect();
        assert_eq!(hexes, [("0203", Some(Terrain::Swamp)), ("0204", Some(Terrain::Forest))]);
        assert_eq!((region.layout, region.hex_miles), (Layout::Region, Some(6)));
        assert_eq!(region.areas[0].links, [Name::from("Mill")]);
    }
}

#[test]
fn a_long_site_is_no_region() {
    let text: String = (1..=2100).map(|key| format!("{key}. Cell. Bare.\n")).collect();
    let site = file(&text);
    assert_eq!((site.layout, site.areas.len()), (Layout::Site, 2100));
}

#[test]
fn a_text_with_no_key_is_one_area() {
    assert_eq!(file("A quiet village.").areas[0].text, "A quiet village.");
}

proptest::proptest! {
    #![proptest_config(proptest::prelude::ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), cases: 2000, ..Default::default() })]

    #[test]
    fn any_text_gives_unique_keys(text in r"x(\n|\n\n| |## |> |\*\*|1\. |2\) |0203 |[()|:,.é*-]|\[\[|\]\]|a |3 |orcs |door |to |area |north |AC 5, HD 1|gp |worth |\+1 |potion of |d6 |---|Exits|sword ){0,40}") {
        let adventure = file(&text);
        let keys: HashSet<_> = adventure.areas.iter().map(|area| &area.key).collect();
        proptest::prop_assert_eq!(keys.len(), adventure.areas.len());
    }
}
