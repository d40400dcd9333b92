//! Numbers, names and sheets as people give them at the table.

use serde_json::json;

use super::Table;
use crate::campaign::tally::Tally;
use crate::rules::System;

const STRONG: &str =
    "pc Hild fighter scores=16,10,10,10,10,10 hp=8 gp=0 gear=sword | spawn ogre hp=300";

#[test]
fn a_total_includes_its_modifiers() {
    let mut table = Table::after(STRONG);
    // THAC0 19 against AC 5 needs 14, and STR 16 adds 2 to both rolls.
    table.says("attack Hild ogre total 14 9", "d20 [12✎] +2 STR = 14");
    assert_eq!(table.get("foes.0.hp"), 291);
    table.says("attack Hild ogre total 13", "misses");
    table.says("attack Hild ogre total 22 _", "[20✎]");
    table.refuses("attack Hild ogre total 23", "cannot come to 23");
    table.refuses("attack Hild ogre total 14 11", "cannot come to 11");
    table.refuses("attack Hild ogre total 14 rolled 3", "not both");
    assert!(Tally::of(table.campaign.journal()).all.keys().all(|lot| !lot.typed));
}

#[test]
fn any_roll_can_be_called_by_its_total() {
    for (line, total) in [
        ("3d6+2", 19),
        ("1d6!", 15),
        ("4d6kh3", 7),
        ("1d20-1d4", -2),
        ("2d6*10", 110),
        ("1d1000000", 765_432),
        ("40d6", 139),
    ] {
        let mut table = Table::after("spawn ogre hp=1000000");
        table.says(&format!("{line} total {total}"), &format!("= {total}"));
    }
    let mut table = Table::after("pc Mab mu level=5 PLAIN spells=\"fire ball\" | spawn ogre hp=30");
    table.says("dis d20+5 total 18", "18");
    table.says("cast Mab fire ball total 21 2", "takes 21");
    table.refuses("2d6*10 total 115", "cannot come to 115");
    table.says("pc Odo fighter total 13 9 10 11 16 8 7 120", "Fighter 1, 7 hp, 120 gp");
}

#[test]
fn total_is_still_a_word_and_a_name() {
    let table = Table::after("pc Total fighter PLAIN | damage Total 3");
    assert_eq!(table.get("party.0.hp"), 5);
    Table::after("").says("ask Is it a total loss?", "Is it a total loss?");
}

#[test]
fn percentile_dice_are_tens_and_units_where_nothing_else_fits() {
    for (faces, lost) in [
        ("d100 rolled 70 3", 73),
        ("d100 rolled 00 5", 5),
        ("d100 rolled 00 0", 100),
        ("2d100 rolled 70 3", 73),
        ("2d100 rolled 70 3 10 0", 83),
        ("d100+d6 rolled 70 3 4", 77),
        ("2d10 rolled 0 4", 14),
    ] {
        assert_eq!(
            Table::after(&format!("spawn ogre hp=300 | damage ogre {faces}")).get("foes.0.hp"),
            300 - lost,
            "{faces}"
        );
    }
}

#[test]
fn a_sign_is_a_change_unless_the_figure_can_be_negative() {
    let mut table = Table::after(
        "pc Hild fighter scores=10,10,10,10,10,10 hp=5/9 gp=20 | set Hild hp=+3 gp=-5 gp=-5 xp=+100 str=+1 ac=-1",
    );
    assert_eq!(
        ["hp", "coins.gp", "xp", "abilities.str", "ac"]
            .map(|key| table.get(&format!("party.0.{key}"))),
        [8, 10, 100, 11, -1].map(|value| json!(value))
    );
    table.says("set Hild hp=+30", "hp 8 → 9");
    table.refuses("set Hild gp=-11", "that comes to -1");
    table.refuses("set Hild ac=+1", "its whole new figure");
    assert_eq!(
        Table::in_game(System::Knave, "pc Wren str=3 | set Wren str=+1")
            .get("party.0.abilities.str"),
        1
    );
}

#[test]
fn monsters_take_hit_points_one_each_or_rolled() {
    let hit_points = |line: &str| {
        Table::after(line).campaign.state().creatures().map(|each| each.hp).collect::<Vec<_>>()
    };
    assert_eq!(hit_points("spawn 3 goblin hp=2,5,7"), [2, 5, 7]);
    assert_eq!(hit_points("spawn goblin hp=4, 6 ac=5"), [4, 6]);
    assert_eq!(hit_points("spawn 2 goblin hp=2d8+2 rolled 1 2 8 8"), [5, 18]);
    assert_eq!(hit_points("spawn 2 goblin hp=1,000"), [1000, 1000]);
    Table::after("").refuses("spawn 3 goblin hp=2,5", "hit points for 2");
}

#[test]
fn a_paper_sheet_is_taken_as_written() {
    let mut table = Table::after(
        "pc Mab mu level=3 PLAIN spells=\"sleep x2, light, web\" gear=\"scroll of web, rope, scroll (fireball, fly), shield scroll\" | spawn goblin",
    );
    assert_eq!(table.get("party.0.spells"), json!(["Sleep", "Sleep", "Web"]));
    table.says("sheet Mab", "Sleep, Light, Web");
    table.says("sheet Mab", "Spell Scroll (Fire Ball, Fly)");
    table.says("use Mab scroll of web", "casts Web");
    table.says("use Mab scroll of fly", "casts Fly");
    table.says("use Mab shield scroll", "casts Shield");
    Table::in_game(System::Knave, "pc Wren gear=\"spellbook of sleep\" | spawn goblin")
        .says("cast Wren sleep", "casts Sleep");
}

#[test]
fn a_question_keeps_a_first_word_that_only_looks_like_odds() {
    let mut table = Table::after("");
    table.says("ask Even the guards sleep?", "Even the guards sleep?\n");
    table.says("ask Sure footing on the ledge?", "Sure footing on the ledge?\n");
    table.says("ask Likely is the gate shut?", "is the gate shut? (likely)");
    table.says("ask unlikely the gate is shut?", "the gate is shut? (unlikely)");
}

#[test]
fn knave_has_one_price_for_each_thing_in_copper() {
    let mut table = Table::in_game(System::Knave, "pc Wren gear=none | give Wren 700 cp");
    table.refuses("buy Wren plate mail", "costs 8000 cp, and Wren has 700 cp");
    table.says("buy Wren brigandine", "(500 cp)");
    table.says("sell Wren brigandine", "250 cp");
    let prices = table.play("prices");
    assert!(!prices.contains("Chainmail") && !prices.contains(" gp"), "{prices}");
}

#[test]
fn a_name_can_be_seen_and_picks_one() {
    let mut table = Table::after("pc Hild fighter PLAIN gear=rope");
    for line in ["pc all", "retainer Foes", "rename Hild party"] {
        table.refuses(line, "means several");
    }
    for line in ["pc \u{200b}", "rename Hild \u{3164}", "item Hild rope name=\u{2800}"] {
        table.refuses(line, "can be seen");
    }
    table.refuses("pc Hi\u{200b}ld", "already someone");
    table.refuses(&format!("item Hild rope name={}", "x".repeat(61)), "at most 60");
}

#[test]
fn a_sum_too_large_to_hold_is_refused() {
    let mut table = Table::after("pc Hild fighter PLAIN level=14");
    for line in ["give Hild 1000000000 gp", "give Hild 1000000000 arrows", "xp Hild 1000000000"] {
        (0..4).for_each(|_| _ = table.play(line));
        table.refuses(line, "more than can be counted");
    }
    table.refuses("damage Hild 1d1*100000*100000", "more than can be counted");
    table.refuses("sell Hild arrows price=1000000000", "more than can be counted");
}

#[test]
fn a_group_answers_to_its_last_word_and_a_timer_to_in() {
    let mut table = Table::after("pc Hild fighter PLAIN | spawn 2 giant rat hp=4 | damage rats 1");
    assert!(table.campaign.state().creatures().skip(1).all(|rat| rat.hp == 3));
    table.says("timer in 3 days the tide", "3 days: the tide");
    table.play("track Hild luck 3");
    table.refuses("clear Hild luck", "`track WHO luck 0`");
    table.play("track Hild luck 0");
}
