//! Slips at the table, and the ways out of them.

use super::Table;

const FIGHT: &str = "pc Hild fighter PLAIN gear=\"sword, short bow, arrows\" | pc Pip thief PLAIN | spawn 2 goblin hp=5";

#[test]
fn fix_mends_an_earlier_entry_and_plays_the_later_ones_again() {
    let mut table = Table::after(&format!(
        "{FIGHT} | attack Hild g1 rolled 15 3 | damage Pip 2 | undo | heal g1 1"
    ));
    let rolled = table.play("d1000");
    assert_eq!(table.play("fix 4"), "fix 4 attack Hild g1 rolled 15 3");
    table.says("fix 4 attack Hild g2 rolled 15 3", &rolled);
    assert_eq!(
        ["foes.goblin-1.hp", "foes.goblin-2.hp", "party.Pip.hp"].map(|path| table.get(path)),
        [5, 2, 8]
    );
    table.play("fix 12 nothing");
    assert_eq!(table.get("foes.goblin-2.hp"), 5);
}

#[test]
fn a_fix_that_cannot_be_played_through_changes_nothing() {
    let mut table = Table::after(&format!("{FIGHT} | damage g1 1 | note x | undo"));
    table.refuses("fix 3 spawn orc", "entry 4 (`damage g1 1`) would then be refused");
    table.refuses("fix 3 damage Nobody 1", "no one called `Nobody`");
    table.refuses("fix 5 note y", "not an undone one");
    table.refuses("undo 3", "`fix 3`");
    for line in ["undo", "redo", "help", "fix 1 note x", "forecast"] {
        table.refuses(&format!("fix 4 {line}"), "as it should have been");
    }
}

#[test]
fn a_paper_sheet_comes_in_as_it_is_written() {
    let mut table = Table::after(
        "pc Bran fighter PLAIN ac=2 gear=\"plate mail, shield, 10 foot pole, 50ft rope, spell book, 3 lucky teeth\"",
    );
    let items = table.get("party.Bran.items");
    let listed: Vec<_> = items
        .as_array()
        .unwrap()
        .iter()
        .map(|item| format!("{} {}", item["count"], item["name"].as_str().unwrap()))
        .collect();
    assert_eq!(listed[2..], ["1 Pole", "1 Rope", "1 spell book", "3 lucky teeth"]);
    table.play("stow Bran shield | pc Odd fighter PLAIN ac=1 gear=\"plate mail, shield\" | stow Odd shield");
    assert_eq!([table.get("party.Bran.ac"), table.get("party.Odd.ac")], [3, 1]);
    table.refuses("pc Cat thief gear=\"lether, rope\"", "did you mean `Leather`");
}

#[test]
fn loot_takes_a_dead_characters_things_and_no_one_elses() {
    let mut table = Table::after(FIGHT);
    table.refuses("loot Hild", "Hild is alive");
    table.refuses("loot goblin-1", "`treasure`");
    table.play("damage Hild 99 | loot Hild");
    assert_eq!(
        [table.get("party.Hild.items.0"), table.get("party.Pip.items.0.name")],
        [serde_json::Value::Null, "Sword".into()]
    );
}

#[test]
fn shoot_uses_the_distance_between_the_sides() {
    let mut table = Table::after(&format!("{FIGHT} | distance 120"));
    table.says("shoot Hild rolled 2", "-1 range");
    table.says("distance 5 | shoot Hild rolled 2", "+1 range");
}

#[test]
fn a_turning_that_is_sure_rolls_only_its_hit_dice() {
    let mut table = Table::after("pc Mave cleric level=2 PLAIN | spawn 5 skeleton");
    table.says("turn Mave rolled 1 2", "Turned: skeleton-1, skeleton-2, skeleton-3");
}

#[test]
fn other_words_for_a_command_lead_to_it() {
    let mut table = Table::after(FIGHT);
    for (line, expected) in [
        ("shop", "`prices`"),
        ("verify", "for a shell"),
        ("enter dungeon", "`delve`"),
        ("give Pip rope to Hild", "`hand "),
        ("odds Hild g1", "prompt shows"),
    ] {
        table.refuses(line, expected);
    }
}

#[test]
fn a_hoard_stays_behind_when_the_party_gets_away() {
    let mut table = Table::after(&format!("{FIGHT} | treasure S"));
    assert_ne!(table.get("ground.0"), serde_json::Value::Null);
    table.says("evade", "gets away");
    assert_eq!(table.get("ground.0"), serde_json::Value::Null);
}

#[test]
fn the_oracles_odds_are_heard_however_they_are_put() {
    let mut table = Table::after("");
    for (line, expected) in [
        ("ask very likely is he drunk rolled 3 3 12", "is he drunk (sure)\n  Yes"),
        ("ask very unlikely is he drunk rolled 18 3 12", "(remote)\n  No"),
        ("ask is he drunk? likely rolled 7 3 12", "is he drunk? (likely)\n  Yes"),
        ("ask is rain likely? rolled 7 3 12", "is rain likely?\n  No"),
    ] {
        table.says(line, expected);
    }
}

#[test]
fn a_count_of_goods_may_be_dice_unless_they_are_bought() {
    let mut table = Table::after(
        "pc Hild fighter PLAIN | give Hild 2d6*10 gp rolled 3 4 | loot d4 torches rolled 2",
    );
    assert_eq!(
        [table.get("party.Hild.coins.gp"), table.get("party.Hild.items.Torch.count")],
        [70, 2]
    );
    table.refuses("buy Hild 2d6 torches", "not dice");
    table.refuses("give Hild 999d100 gems", "1,000");
}

#[test]
fn a_knave_finds_their_own_rules_and_prices() {
    let mut table = Table::in_game(crate::rules::System::Knave, "pc Wren gear=\"bow, shield\"");
    assert_eq!(table.get("party.Wren.ac"), 11);
    table.says("look combat", "beat the armour defence");
    table.says("prices", "Sword 10 cp");
    table.says("clock \"Torch thief\" 4", "○○○○ Torch thief");
    table.refuses("table room weather", "no table `room weather`");
    table.play("delve | spawn ghoul");
    table.refuses("delve", "foes are still here");
    table.says("foes rolled 1 1 1", "Round 1");
}

#[test]
fn tab_mends_a_misspelling_and_lists_a_rolled_character() {
    let mut table = Table::in_game(crate::rules::System::Knave, "pc Wren cp=5000");
    let first = |table: &Table, line| {
        crate::command::assist::assist(line, &table.campaign).completions[0].line.clone()
    };
    assert_eq!([first(&table, "dmaage"), first(&table, "heal Wern")], ["damage ", "heal Wren "]);
    let rolled = table.play("npc");
    assert!(rolled.contains(&format!("  {}, ", first(&table, "npc ")["npc ".len()..].trim())));
    table.refuses("roll weather", "`table weather`");
    table.refuses("buy Wren spell book", "would be blank");
}

#[test]
fn a_fix_says_what_it_changed() {
    let mut table = Table::after("pc Hild fighter hp=9 | damage Hild 5 | note on");
    let told = table.play("fix 2 damage Hild 2");
    assert!(
        told.contains("Entry 2 is mended")
            && told.contains("4")
            && told.lines().last().is_some_and(|it| it.contains('7')),
        "{told}"
    );
}
