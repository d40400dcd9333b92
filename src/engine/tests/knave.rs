use super::Table;
use crate::rules::System;

const WREN: &str =
    r#"pc Wren str=3 dex=2 con=2 int=1 wis=1 cha=1 hp=7 gear="sword, gambeson, shield, 2 rations""#;

fn after(script: &str) -> Table {
    Table::in_game(System::Knave, &format!("{WREN} | {script}"))
}

#[test]
fn a_bonus_is_the_lowest_of_three_dice_and_two_may_be_swapped_once() {
    let mut table = after("pc Rook hp=4 gear=none rolled 6 5 4  1 6 6  2 2 3  3 5 5  6 6 6  5 5 6");
    let bonuses = |table: &Table| {
        ["str", "dex", "con", "int", "wis", "cha"]
            .map(|ability| table.get(&format!("party.Rook.abilities.{ability}")))
    };
    assert_eq!(bonuses(&table), [4, 1, 2, 3, 6, 5]);
    table.play("swap Rook dex wis");
    assert_eq!(bonuses(&table), [4, 6, 2, 3, 1, 5]);
    table.refuses("swap Rook str con", "swap");
}

#[test]
fn a_save_must_beat_its_target() {
    let mut table = after("spawn goblin");
    for (save, outcome) in [
        ("str rolled 12", "fails"),
        ("str rolled 13", "saves"),
        ("str adv rolled 3 13", "saves"),
        ("str dis rolled 13 3", "fails"),
        ("str adv dis rolled 13", "saves"),
        ("dex target=10 rolled 8", "fails"),
        ("dex target=10 rolled 9", "saves"),
        ("str mod=20 rolled 1", "saves"),
        ("breath rolled 13", "fails"),
        ("breath rolled 14", "saves"),
        // A goblin's AC 6 is an armour defence of 13.
        ("str vs goblin-1 rolled 10", "fails"),
        ("str vs goblin-1 rolled 11", "saves"),
    ] {
        table.says(&format!("save Wren {save}"), &format!("Wren {outcome}"));
    }
}

#[test]
fn a_monster_has_four_hit_points_a_die_and_its_dice_for_a_bonus() {
    let mut table = after("spawn ogre");
    assert_eq!([table.get("foes.0.hp"), table.get("foes.0.ac")], [16, 14]);
    table.says("save ogre-1 wis rolled 11", "= 15, needs 16");
}

#[test]
fn damage_has_no_bonus_and_the_defender_may_roll() {
    let mut table = after("spawn ogre | attack Wren ogre rolled 12 5");
    assert_eq!(table.get("foes.0.hp"), 11);
    table.says("spawn goblin | attack goblin Wren defend rolled 19", "Wren defends: d20 [19✎]");
    assert_eq!(table.get("party.Wren.hp"), 7);
    table.play("attack goblin Wren defend rolled 2 4");
    assert_eq!(table.get("party.Wren.hp"), 3);
}

#[test]
fn criticals_wear_gear_only_while_quality_is_on() {
    for (setting, quality) in [("on", 2), ("off", 3)] {
        let table = after(&format!(
            "rule gear_quality {setting} | spawn goblin | attack goblin Wren rolled 20 1 2 | attack Wren goblin rolled 1"
        ));
        assert_eq!(table.get("party.Wren.hp"), 4);
        assert_eq!(table.get("party.Wren.items.Gambeson.quality"), quality);
        assert_eq!(table.get("party.Wren.items.Sword.quality"), quality);
    }
}

#[test]
fn worn_gear_is_repaired_or_at_last_destroyed() {
    let miss = "attack Wren goblin with sword rolled 1";
    let mut table =
        after(&format!("give Wren 5 cp | spawn goblin | {miss} | {miss} | repair Wren sword"));
    assert_eq!(
        [table.get("party.Wren.items.Sword.quality"), table.get("party.Wren.coins.cp")],
        [3, 3]
    );
    table.play(&[miss; 3].join(" | "));
    assert!(table.get("party.Wren.items.Sword").is_null());
}

#[test]
fn the_death_table_kills_or_scars() {
    assert_eq!(after("damage Wren 7 rolled 2").get("party.Wren.alive"), false);
    let table = after("damage Wren 30 rolled 3 2 4");
    assert_eq!([table.get("party.Wren.abilities.str"), table.get("party.Wren.hp")], [1, 4]);
}

#[test]
fn without_the_death_table_only_less_than_nothing_kills() {
    assert_eq!(after("rule death_table off | damage Wren 7").get("party.Wren.alive"), true);
    assert_eq!(after("rule death_table off | damage Wren 8").get("party.Wren.alive"), false);
}

#[test]
fn a_night_heals_a_die_and_a_haven_heals_all() {
    assert_eq!(after("damage Wren 6 | rest night rolled 1").get("party.Wren.hp"), 4);
    assert_eq!(after("damage Wren 6 | rest haven").get("party.Wren.hp"), 7);
}

#[test]
fn a_level_rerolls_hit_points_and_raises_three_different_bonuses() {
    assert_eq!(after("xp Wren 999").get("party.Wren.level"), 1);
    assert_eq!(after("xp Wren 1000 rolled 3 4").get("party.Wren.max_hp"), 8);
    let mut table = after("xp Wren 1000 rolled 5 6");
    assert_eq!(table.get("party.Wren.max_hp"), 11);
    table.refuses("raise Wren str str con", "different");
    table.says("raise Wren str dex con", "STR 3 → 4, DEX 2 → 3, CON 2 → 3");
    table.refuses("raise Wren str dex con", "Wren");
}

#[test]
fn more_than_the_slots_is_flagged_and_never_refused() {
    // Six slots are taken, of twelve.
    let mut table = after("give Wren 600 cp");
    assert!(!table.play("sheet Wren").to_lowercase().contains("overloaded"));
    assert!(table.play("give Wren 100 cp | sheet Wren").to_lowercase().contains("overloaded"));
}

#[test]
fn a_spell_book_casts_once_a_day() {
    let mut table = after("give Wren spell book spells=light | cast Wren light");
    table.refuses("cast Wren light", "read today");
    table.says("day | cast Wren light", "casts Light");
}
