//! Particular magic items, against their rules.

use super::Table;

fn with(script: &str) -> Table {
    let mut table = Table::after(
        "pc Hild fighter scores=10,10,10,10,10,10 hp=30 gp=0 gear=sword
         pc Cy cleric scores=10,10,10,10,10,10 level=9 hp=30 gp=0",
    );
    table.play(script);
    table
}

#[test]
fn a_staff_of_healing_works_once_a_day_on_each() {
    let mut table = with("give Cy staff of healing | damage Hild,Cy 20 | use Cy staff at Hild");
    table.refuses("use Cy staff at Hild", "once in 1 day on Hild");
    table.says("use Cy staff at Cy rolled 1", "heals 2");
    table.says("day | use Cy staff at Hild rolled 1", "heals 2");
}

#[test]
fn a_staff_of_striking_spends_a_charge_only_on_a_hit() {
    let mut table =
        with("give Cy staff of striking charges=1 | spawn ogre hp=20 | use Cy staff rolled 1");
    table.says("use Cy staff rolled 20 3 4", "now 13 hp");
    table.refuses("use Cy staff", "no charges");
}

#[test]
fn the_horn_deafens_and_rests_a_turn() {
    let mut table = with("give Hild horn of blasting | spawn ogre hp=20 | distance 50");
    table.says("use Hild horn rolled 3 4 1", "deaf");
    assert_eq!(table.get("foes.ogre-1.hp"), 13);
    table.refuses("use Hild horn", "once in 1 turn");
}

#[test]
fn a_second_invulnerability_in_a_week_works_backwards() {
    let mut table = with("give Hild 2 potion of invulnerability | use Hild potion");
    assert_eq!(table.get("party.Hild.ac"), 7);
    table.play("day 6 | use Hild potion");
    assert_eq!(table.get("party.Hild.ac"), 11);
}

#[test]
fn two_lasting_potions_cancel_but_healing_mixes() {
    let mut table = with(
        "give Hild potion of speed, potion of healing, potion of ESP | use Hild speed | use Hild healing",
    );
    assert_eq!(table.get("party.Hild.movement"), 240);
    table.says("use Hild ESP", "sick from potions for 3 turns");
    assert_eq!(table.get("party.Hild.effects"), serde_json::json!(["sick from potions"]));
}

#[test]
fn mist_neither_strikes_nor_is_struck() {
    let mut table = with("give Hild potion of gaseous form | spawn ogre | use Hild potion");
    table.refuses("attack Hild", "Gaseous Form");
    table.says("attack ogre Hild rolled 20", "unaffected");
    assert_eq!(table.get("party.Hild.items"), serde_json::json!([]));
}

#[test]
fn giant_strength_doubles_and_the_girdle_lends_a_giants_aim() {
    let mut table = with("give Hild potion of giant strength | spawn ogre hp=90 | use Hild potion");
    table.says("attack Hild rolled 19 4", "takes 8");
    table.play("clear Hild potion | give Hild girdle | equip Hild girdle");
    table.says("attack Hild rolled 7 4", "takes 8");
    table.says("rule variable_weapon_damage off | attack Hild rolled 7 4 5", "takes 9");
}

#[test]
fn the_flaming_sword_knows_its_enemies() {
    let mut table = with("give Hild sword +1, flaming | equip Hild flaming");
    for (monster, bonus) in
        [("thoul", 1), ("troll", 2), ("pegasus", 2), ("treant", 3), ("zombie", 3)]
    {
        table.says(
            &format!("spawn {monster} hp=20 | attack Hild {monster} rolled 20 1"),
            &format!("takes {}", 1 + bonus),
        );
    }
}

#[test]
fn a_scarab_absorbs_and_a_ring_turns_while_they_have_charges() {
    let mut table = with("give Hild scarab charges=1 | spawn ogre hp=20");
    table.says("cast ogre finger of death at Hild", "Hild is unaffected");
    table.says("cast ogre finger of death at Hild rolled 1", "Hild dies");
    table.play("give Cy ring of spell turning charges=1 | equip Cy ring");
    table.says("cast ogre magic missile at Cy rolled 2", "ogre-1 takes 3");
    table.says("cast ogre magic missile at Cy rolled 2", "Cy takes 3");
}

#[test]
fn a_third_ring_stops_all_but_the_cursed() {
    let mut table = with("give Hild ring of protection, ring of water walking, ring of weakness");
    table.play("equip Hild ring of protection | equip Hild water");
    assert_eq!(table.get("party.Hild.ac"), 8);
    table.says("equip Hild weakness", "only cursed rings work");
    assert_eq!(table.get("party.Hild.ac"), 9);
    table.says("spawn ogre | attack Hild rolled 2", "-3 STR");
}

#[test]
fn a_thief_misreads_one_scroll_in_ten() {
    let mut table = with("pc Wick thief PLAIN level=10 | give Wick scroll of shield");
    table.says("use Wick scroll rolled 10", "misread");
    assert_eq!(table.get("party.Wick.ac"), 9);
    table.play("undo | use Wick scroll rolled 11");
    assert_eq!(table.get("party.Wick.ac"), 4);
}

#[test]
fn a_staff_of_several_powers_asks_which() {
    let mut table = with(
        "pc Mab magic-user PLAIN | give Mab staff of power charges=1 | spawn ogre hp=30 | distance 40",
    );
    table.refuses("use Mab staff", "POWER");
    table.says("use Mab staff fire ball rolled 1 1 1 1 1 1 1 1 1", "takes 8");
    table.refuses("use Mab staff cold", "no charges");
}
