use super::Table;
use crate::rules::System;

fn after(script: &str) -> Table {
    let setup = "pc Ash scores=10,10,10,10,10,10 hp=20 ac=15 | spawn Ogre hp=30 ac=11";
    Table::in_game(System::Fifth, &format!("{setup} | {script}"))
}

#[test]
fn an_attack_hits_on_the_armour_class_and_a_critical_doubles_the_dice() {
    for (attack, left) in [
        ("+5 1d8+3 rolled 5", 30),
        ("+5 1d8+3 rolled 6 4", 23),
        ("+5 1d8+3 adv rolled 2 6 4", 23),
        ("+5 1d8+3 dis rolled 19 2", 30),
        ("+5 1d8+3 rolled 20 4 5", 18),
        ("+15 1d8+3 rolled 1", 30),
        ("+5 1d4-3 rolled 10 1", 30),
    ] {
        assert_eq!(after(&format!("attack Ash Ogre {attack}")).get("foes.0.hp"), left, "{attack}");
    }
}

#[test]
fn a_stat_block_is_kept_only_by_a_game_of_its_edition() {
    let block = "monster Newt AC 13 HP 9 (2d8) Speed 20 ft. STR 8 DEX 16 CON 10 INT 9 WIS 10 CHA 8 CR 1 \
        Bite. Melee Attack: +5, Hit: 1d4+3 piercing damage";
    let mut table =
        after(&format!("rules srd on | {block} | spawn Newt | attack newt Ash rolled 10 2"));
    assert_eq!([table.get("foes.1.hp"), table.get("party.Ash.hp")], [9, 15]);
    table.refuses("monster Eft AC 6, HD 1", "old-school");
    Table::after("").refuses(block, "--preset srd");
}

#[test]
fn temporary_hit_points_go_first_and_are_not_healed() {
    let mut table = after("set Ash temp=5 | damage Ash 3");
    let points = |table: &Table| [table.get("party.Ash.temp_hp"), table.get("party.Ash.hp")];
    assert_eq!(points(&table), [2, 20]);
    table.play("damage Ash 6 | heal Ash 1");
    assert_eq!(points(&table), [0, 17]);
}

#[test]
fn initiative_is_a_d20_and_a_modifier() {
    after("round rolled 10 11").says("next", "Up: Ash");
    after("set Ash init=+3 | round rolled 10 11").says("next", "Up: ogre-1");
}

#[test]
fn nothing_of_bx_shows() {
    let mut table = after("");
    let help =
        crate::command::verbs::of(System::Fifth.game()).map(|verb| format!("help {}", verb.name));
    let lines =
        ["help", "sheet Ash", "sheet Ogre", "round", "foes", "end", "day"].map(String::from);
    let shown: String = help.chain(lines).map(|line| table.play(&line).to_lowercase()).collect();
    for word in [
        "b/x",
        "thac0",
        "torch",
        "light",
        "morale",
        "wander",
        "food",
        "class]",
        "dwarf",
        "troll",
        "encumbrance",
        "turn later",
    ] {
        assert!(!shown.contains(word), "{word} in\n{shown}");
    }
    table.refuses("delve", "not part of 5e");
}

#[test]
fn a_check_is_no_save() {
    after("").says("check Ash str dc=12 rolled 12", "Ash passes a check of STR");
}

#[test]
fn only_the_foe_who_is_up_acts() {
    let text = after("spawn Wolf hp=9 ac=13 | round rolled 10 15 5").play("foes rolled 2");
    assert!(
        text.contains("ogre-1 misses") && text.contains("Up: Ash") && !text.contains("wolf-1"),
        "{text}"
    );
}
