//! Particular spells, against their rules.

use super::Table;

fn with(foes: &str) -> Table {
    let mut table = Table::after(
        "pc Hild fighter scores=10,10,10,10,10,10 level=3 hp=30 gp=0 gear=\"sword, mace\"
         pc Mab magic-user scores=10,10,10,10,10,10 level=11 hp=30 gp=0
         pc Cy cleric scores=10,10,10,10,10,10 level=9 hp=30 gp=0",
    );
    table.play(foes);
    table
}

#[test]
fn only_a_blade_kills_a_sleeper_outright() {
    let mut table = with("spawn 2 gnoll hp=16 | force cast Mab sleep rolled 8 8");
    table.play("attack Hild gnoll-1 | attack Hild gnoll-2 with mace rolled 3");
    assert_eq!([table.get("foes.gnoll-1.hp"), table.get("foes.gnoll-2.hp")], [0, 13]);
}

#[test]
fn range_is_in_feet_indoors_and_yards_outdoors() {
    let mut table = with("memorise Mab web | spawn ogre | distance 30");
    table.refuses("cast Mab web", "does not reach 30'");
    table.says(
        "end | wander off | travel forest | spawn ogre | distance 30 | cast Mab web",
        "entangled",
    );
}

#[test]
fn poison_is_undone_for_ten_rounds_and_no_other_death_is() {
    let mut table =
        with("memorise Cy neutralize poison | spawn pit viper | attack pit Hild rolled 19 1 1");
    table.play("damage Mab 30");
    table.refuses("cast Cy neutralize at Mab", "only those whom poison killed");
    table.play(&["round"; 11].join(" | "));
    table.says("cast Cy neutralize at Hild", "Hild lives again");
    table.play("undo | round");
    table.refuses("cast Cy neutralize at Hild", "last 10 rounds");
}

#[test]
fn each_attack_hit_or_miss_bursts_a_mirror_image() {
    let mut table = with("force cast Mab mirror image rolled 2 | spawn ogre");
    table.play("attack ogre Mab rolled 1 | attack ogre Mab rolled 19");
    assert_eq!(table.get("party.Mab.hp"), 30);
    table.says("attack ogre Mab rolled 19 5", "now 25 hp");
}

#[test]
fn a_ward_against_missiles_stops_a_spike_and_not_a_boulder() {
    let mut table = with(
        "force cast Mab protection from normal missiles | spawn manticore | spawn cyclops | distance 60",
    );
    table.says("attack manticore Mab with tail spike rolled 19 1 1 1 1 1", "Mab is unaffected");
    table.says("attack cyclops Mab with rock rolled 19 1 1 1", "now 27 hp");
}

#[test]
fn magical_fear_is_removed_on_a_save_with_the_casters_level() {
    let mut table = with("spawn orc | cast orc-1 cause fear at Hild rolled 1");
    table.play("force cast Cy remove fear at Hild rolled 6");
    assert_eq!(table.get("party.Hild.effects.0"), "afraid");
    table.says("force cast Cy remove fear at Hild rolled 7", "afraid ends");
}

#[test]
fn remove_curse_frees_the_hand_and_cure_disease_kills_slime() {
    let mut table = with("give Hild sword -1, cursed | equip Hild cursed | spawn green slime");
    table.refuses("equip Hild mace", "cursed");
    table.play("force cast Cy remove curse at Hild | equip Hild mace");
    table.says("force cast Cy cure disease at green", "dies");
}

#[test]
fn cures_pass_over_the_undead_and_feeblemind_over_clerics() {
    let mut table = with("spawn skeleton hp=8 | damage skeleton 4");
    table.says("force cast Cy cure light wounds at skeleton", "unaffected");
    table.says("force cast Mab feeblemind at Cy", "unaffected");
    table.says("cast skeleton feeblemind at Mab rolled 11", "feebleminded");
}

#[test]
fn raise_dead_reaches_back_four_days_a_level_and_leaves_them_weak() {
    let mut table = with("memorise Cy raise dead | damage Hild 30 | day 9");
    table.refuses("cast Cy raise dead at Hild", "only 4 days");
    table.play("undo | day 8 | cast Cy raise dead at Hild | rest day | force cast Cy cure light wounds at Hild");
    assert_eq!([table.get("party.Hild.hp"), table.get("party.Hild.movement")], [1, 60]);
    table.play("spawn skeleton");
    table.refuses("attack Hild", "weak from death");
    table.says("force cast Cy raise dead at skeleton rolled 1", "skeleton-1 dies");
}

#[test]
fn a_stronger_casters_spell_may_outlast_a_dispelling() {
    let mut table = with("force cast Mab shield");
    table.says("force cast Cy dispel magic at Mab rolled 10", "too strong");
    table.says("force cast Cy dispel magic at Mab rolled 11", "Shield ends");
}

#[test]
fn an_anti_magic_shell_stops_spells_both_ways() {
    let mut table = with("spawn ogre hp=20 | force cast Mab anti-magic shell");
    table.play("cast ogre magic missile at Mab | force cast Mab magic missile");
    assert_eq!([table.get("party.Mab.hp"), table.get("foes.ogre-1.hp")], [30, 20]);
}

#[test]
fn confusion_is_rolled_each_round() {
    let mut table = with("spawn 2 orc hp=8");
    table.says("force cast Mab confusion at orc-1 rolled 3 4", "orc-1: idle");
    table.refuses("attack orc-1", "idle");
    table.says("round rolled 1 6 6 6", "turning on friends");
    table.says("foes rolled 20 1", "orc-1 hits orc-2");
}

#[test]
fn cloudkill_harms_each_round_and_kills_only_the_small() {
    let mut table = with("spawn troll hp=20 | spawn gnoll hp=9 | distance 30");
    table.play("force cast Mab cloudkill rolled 20 | round rolled 6 1 1");
    assert_eq!([table.get("foes.troll-1.hp"), table.get("foes.gnoll-1.hp")], [18, 0]);
}

#[test]
fn protection_from_evil_bars_the_enchanted_until_they_are_attacked() {
    let mut table = with("force cast Cy protection from evil | spawn gargoyle");
    table.refuses("attack gargoyle Cy", "a ward keeps");
    table.says("attack Cy gargoyle rolled 1 | attack gargoyle Cy rolled 2", "-1 effect");
}

#[test]
fn what_is_summoned_fights_for_the_caster_until_dispelled() {
    let mut table = with("spawn orc | force cast Mab animate dead");
    assert_eq!(table.campaign.state().side(crate::rules::initiative::Side::Party).count(), 3 + 11);
    table.says("force cast Mab dispel magic at skeleton-1", "Fled: skeleton-1");
}

#[test]
fn created_water_ends_thirst() {
    let mut table = with("wander off | travel forest");
    let thirst = |table: &Table| table.campaign.state().party[0].sheet().unwrap().deprivation.water;
    assert_eq!(thirst(&table), 1);
    table.play("force cast Cy create water");
    assert_eq!(thirst(&table), 0);
}
