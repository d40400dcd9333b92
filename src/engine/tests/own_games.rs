//! Games that are data: the one that ships, the manual's, and files with mistakes.

use super::Table;
use crate::campaign::{Campaign, Inbox, Setup};
use crate::random::Seed;
use crate::rules::System;
use crate::rules::own::OwnGame;

const PIP: &str = "pc Pip str=10 dex=10 wil=10 hp=3 gp=0";

fn mice(gear: &str, script: &str) -> Table {
    Table::in_game(System::Own, &format!("{PIP} gear=\"{gear}\" | {script}"))
}

fn ferry() -> &'static str {
    include_str!("../../../docs/games.md")
        .split("```ron game\n")
        .nth(1)
        .unwrap()
        .split("```")
        .next()
        .unwrap()
}

fn playing(text: &str, script: &str) -> Table {
    let setup = Setup::new("Test", Seed::new(1)).playing(OwnGame::read(text).unwrap());
    let mut table = Table { campaign: Campaign::new(setup) };
    table.play(script);
    table
}

#[test]
fn every_shipped_game_reads_and_all_its_creatures_and_spells_play() {
    for name in OwnGame::shipped_names() {
        let text = OwnGame::shipped_text(name).unwrap();
        for listing in OwnGame::read(text).unwrap().game().library().unwrap() {
            let name = listing.name();
            let line = match listing {
                crate::content::Listing::Monster(_) => format!("spawn {name} | round | foes"),
                crate::content::Listing::MagicItem(_) => {
                    format!("spawn x hd=1 | give Pip {name} | cast Pip {name} power=3")
                }
                _ => continue,
            };
            assert!(!playing(text, "pc Pip hp=99").play(&line).is_empty(), "{name}");
        }
    }
}

#[test]
fn hit_points_and_pips_choose_the_background() {
    let mut table = Table::in_game(System::Own, "pc Pip str=9 dex=9 wil=9 rolled 3 1");
    table.says("sheet Pip", "Woodcutter");
    assert_eq!(table.get("party.Pip.items.Axe.equipped"), true);
}

#[test]
fn armour_comes_off_a_blow_and_a_shield_takes_a_paw() {
    let mut table = mice("sword", "spawn snake | attack Pip snake rolled 8");
    assert_eq!(table.get("foes.0.hp"), 12 - (8 - 2));
    table.refuses("attack Pip snake dis rolled 5", "d4");
    mice("sword, light armour", "spawn snake").refuses("attack Pip snake rolled 8", "d6");
}

#[test]
fn critical_damage_fells_and_kills_the_untended() {
    let mut table = mice("none", "damage Pip 5 rolled 9");
    assert_eq!(table.get("party.Pip.effects"), serde_json::json!(["injured", "incapacitated"]));
    table.says("turn 6", "Pip dies");
    let mut table = mice("none", "damage Pip 5 rolled 9 | rest short");
    table.says("save Pip dex rolled 2 11", "fails");
    table.says("rest full", "injured ends");
    assert_eq!(table.get("party.Pip.abilities.str"), 10);
    mice("none", "").says("damage Pip 13", "Pip dies");
}

#[test]
fn a_creatures_own_critical_and_stat_take_the_place_of_the_games() {
    let table = mice("none", "spawn centipede | attack centipede Pip rolled 5 20 4");
    assert_eq!(
        [table.get("party.Pip.abilities.dex"), table.get("party.Pip.abilities.str")],
        [8, 6]
    );
    assert_eq!(table.get("party.Pip.effects"), serde_json::json!([]));
}

#[test]
fn a_spell_spends_on_fours_and_miscasts_on_sixes() {
    let mut table =
        mice("magic missile", "spawn owl | cast Pip magic missile power=3 rolled 1 4 6 2 20");
    assert_eq!(
        [
            table.get("foes.0.hp"),
            table.get("party.Pip.items.0.charges"),
            table.get("party.Pip.abilities.wil")
        ],
        [1, 1, 8]
    );
    assert_eq!(table.get("party.Pip.effects.0"), "drained");
    table.refuses("cast Pip magic missile power=2", "only 1");
    table.says("recharge Pip magic missile", "3");
}

#[test]
fn conditions_fill_slots_beyond_grit_and_a_full_pack_hinders() {
    let mut table = mice("5 spear", "condition Pip frightened");
    table.says("save Pip wil rolled 1 11", "fails");
    table.says("set Pip level=2 | sheet Pip", "10 of 10");
}

#[test]
fn a_dex_save_sets_the_order_for_the_whole_fight() {
    let mut table = mice("none", "spawn rat | round rolled 11");
    assert_eq!(table.get("order"), serde_json::json!(["rat-1", "Pip"]));
    assert!(!table.play("round").contains("DEX"));
}

#[test]
fn grades_follow_the_total_and_do_what_they_say() {
    let mut table = playing(ferry(), "pc Ida nerve=1 wits=0 heart=1 | spawn eel");
    for (faces, grade) in
        [("2 3", "trouble"), ("3 3", "at a cost"), ("4 4", "at a cost"), ("4 5", "clean")]
    {
        table.says(&format!("check Ida nerve rolled {faces}"), grade);
    }
    table.play("attack Ida eel rolled 3 3 1");
    assert_eq!([table.get("party.Ida.hp"), table.get("foes.0.hp")], [6, 3]);
    table.says("damage Ida 9", "out cold");
}

#[test]
fn a_newer_copy_is_taken_in_and_undone() {
    let mut table = playing(ferry(), "");
    table
        .campaign
        .set_inbox(Some(Inbox::Game(OwnGame::read(&ferry().replace("hp: 4", "hp: 9")).unwrap())));
    table.says("game ferry.ron | spawn eel", "9 hp");
    table.says("undo | undo | spawn eel", "4 hp");
}

#[test]
fn a_mistake_has_its_line_and_a_suggestion() {
    for (right, wrong, line, says) in [
        ("hit_points:", "hit_ponts:", 8, "did you mean `hit_points`"),
        ("6+$heart", "6+$haert", 8, "did you mean `heart`"),
        ("Apply(\"out cold\")", "Apply(\"out clod\")", 24, "did you mean `out cold`"),
        ("coins: \"2d6\"", "coins: \"99999999d6\"", 9, "dice"),
        ("coins: \"2d6\"", "derived: {\"a\": \"$b\", \"b\": \"$a+1\"}", 9, "refers to itself"),
        ("coins: \"2d6\"", "stand_ins: {\"breth\": \"wits\"}", 9, "did you mean `breath`"),
        ("Improve(\"hp\"", "Improve(\"hart\"", 30, "did you mean `heart`"),
        ("on: dawn,", "on: dawn, when: [Has(\"out clod\")],", 31, "did you mean `out cold`"),
        ("Change(\"luck\", \"2\")", "Roll(\"1d6\", [(2, []), (5, [])])", 31, "must rise to 6"),
        ("about: \"Down", "modifiers: [Score(str, -3)], about: \"Down", 33, "built-in games"),
        ("about: \"Down", "modifiers: [Fills(1)], about: \"Down", 33, "$burden"),
        (", qualities: [melee]", "", 35, "shoots"),
        (
            "at_least: \"7\",",
            "at_least: \"7\", naturals: (passes: 1, fails: 6),",
            10,
            "the face that passes",
        ),
        ("the hull.", "the hull.\\n\\nMood (d6)\\n1 Calm\\n4-6 Wild", 39, "in the tables"),
    ] {
        let fault = OwnGame::read(&ferry().replacen(right, wrong, 1)).unwrap_err();
        assert!(fault.line == line && fault.problem.contains(says), "{wrong}: {fault}");
    }
    assert_eq!(System::Own.game().title(), "Own game");
}

#[test]
fn a_character_made_at_a_higher_level_or_with_gear_has_all_that_the_game_gives() {
    let mut table = playing(ferry(), "pc Ida heart=1 level=3 gear=\"2 boathooks\"");
    assert_eq!(table.get("party.Ida.hp"), 6 + 1 + 2);
    table.says("sheet Ida", "2/2");
}

#[test]
fn a_bow_stays_in_the_hand_and_is_what_wears() {
    let mut table = mice(
        "axe, bow",
        "spawn snake | distance 30 | shoot Pip snake rolled 1 | shoot Pip snake rolled 1",
    );
    let told = table.play("end rolled 6 1");
    assert!(told.contains("Bow") && !told.contains("Axe"), "{told}");
}

#[test]
fn a_game_may_name_its_coins() {
    assert_eq!(mice("axe", "give Pip 30 pips").get("party.Pip.coins.gp"), 30);
}

#[test]
fn a_stat_that_is_set_to_nothing_has_fallen_to_it() {
    assert_eq!(mice("axe", "set Pip str=0").get("party.Pip.alive"), false);
}

#[test]
fn where_attacks_always_hit_a_modifier_is_to_the_damage() {
    let table = mice("dagger", "spawn snake | attack Pip snake mod=2 rolled 3");
    assert_eq!(table.get("foes.0.hp"), 12 - (3 + 2 - 2));
}
