//! Rolling, making characters, wounds, and taking things back.

use super::Table;
use crate::rules::System;

#[test]
fn a_character_is_rolled_scores_then_hit_points_then_gold() {
    let table =
        Table::after("pc Hild fighter str=13 int=9 wis=9 dex=9 cha=9 rolled 6 6 4  5  1 2 3");
    assert_eq!(table.get("party.Hild.abilities.con"), 16);
    assert_eq!(table.get("party.Hild.max_hp"), 7);
    assert_eq!(table.get("party.Hild.coins.gp"), 60);
}

#[test]
fn each_level_adds_a_die_and_con_until_name_level() {
    let table =
        Table::after("pc Hild fighter level=11 scores=9,9,9,9,6,9 gp=0 rolled 1 8 8 8 8 8 8 8 8");
    assert_eq!(table.get("party.Hild.max_hp"), 1 + 8 * 7 + 2 * 2);
    assert_eq!(table.get("party.Hild.xp"), 480_000);
}

#[test]
fn the_first_hit_die_is_rerolled_only_under_its_flag() {
    let mut table = Table::after("pc Ash fighter scores=9,9,9,9,13,9 gp=0 rolled 2 1 5");
    table.play(
        "rule hp_reroll_at_first_level on | pc Bree fighter scores=9,9,9,9,13,9 gp=0 rolled 2 1 5",
    );
    assert_eq!([table.get("party.Ash.hp"), table.get("party.Bree.hp")], [3, 6]);
}

#[test]
fn drawn_scores_always_meet_the_class_and_given_ones_must() {
    for seed in 0..20 {
        let mut table = Table::of(System::Bx, seed);
        table.play("pc Pip halfling");
        assert!(["con", "dex"].iter().all(|ability| {
            table.get(&format!("party.Pip.abilities.{ability}")).as_i64() >= Some(9)
        }));
    }
    let mut table = Table::after("");
    table.refuses("pc Nori dwarf con=8", "needs CON 9 or more, not 8; `force`");
    table.says("force pc Nori dwarf con=8", "(forced)");
    table.refuses("pc nori fighter", "already someone called Nori");
}

#[test]
fn without_a_class_the_scores_choose() {
    assert_eq!(Table::after("pc Mab scores=9,15,9,12,9,9").get("party.Mab.class"), "Magic-User");
}

#[test]
fn wounds_kill_at_0_and_healing_stops_at_the_maximum() {
    let mut table = Table::after("pc Hild fighter PLAIN | pc Osric cleric PLAIN | damage all 5");
    table.says("heal Hild, Osric 20", "Osric heals 5, now 8 hp");
    table.says("damage Hild 9", "Hild takes 9 and dies");
    table.refuses("heal Hild 1", "Hild is dead");
    table.says("set Hild hp=2", "lives again");
}

#[test]
fn typed_faces_come_first_and_leave_the_stream_alone() {
    let mut table = Table::after("");
    let first = table.play("1d100 | undo | 1d100");
    table.says("undo | 2d100 rolled 00 17 9", "Not needed, so ignored: 9");
    assert_eq!(table.play("1d100"), first);
    table.refuses("3d6 rolled _ 7", "a d6 has no face 7");
    table.says("note I rolled 5", "I rolled 5");
}

#[test]
fn rolls_of_one_subject_do_not_shift_another() {
    let made = |before| Table::after(before).play("pc Hild fighter");
    assert_eq!(made(""), made("10d6"));
}

#[test]
fn undo_and_redo_walk_the_live_history_only() {
    let mut table = Table::after(
        "pc Hild fighter PLAIN | damage Hild 1 | damage Hild 2 | undo | damage Hild 4",
    );
    table.refuses("redo", "nothing to redo");
    for (command, hp) in
        [("undo", 7), ("undo", 8), ("redo", 7), ("undo", 8), ("redo", 7), ("redo", 3)]
    {
        table.play(command);
        assert_eq!(table.get("party.Hild.hp"), hp, "after {command}");
    }
    table.play("undo | undo | undo");
    table.refuses("undo", "nothing to undo");
}

#[test]
fn macros_and_custom_dice_are_kept_in_the_campaign() {
    let mut table = Table::after("macro axe 1d8+2 | die weather sun, rain");
    table.says("$axe*2 rolled 3", "= 10");
    table.says("d{weather} rolled 2", "rain");
    table.play("undefine axe");
    table.refuses("$axe", "axe");
}
