//! Encounters and fights. Each flag is played on and off.

use serde_json::json;

use super::Table;

const HILD: &str = "pc Hild fighter PLAIN gear=sword";
const THREE: &str = "pc Ash fighter PLAIN | pc Bree fighter PLAIN | pc Cole fighter PLAIN";

/// The value at `path` and the last command's telling, with the flag on and then off.
#[track_caller]
fn on_and_off(flag: &str, script: &str, path: &str) -> [(serde_json::Value, String); 2] {
    ["on", "off"].map(|setting| {
        let mut table = Table::after(&format!("rule {flag} {setting}"));
        let told = table.play(script);
        (table.get(path), told)
    })
}

#[test]
fn variable_weapon_damage() {
    let mut table = Table::after(&format!("{HILD} str=13 | spawn ogre hp=20"));
    table.says("attack Hild ogre rolled 19 8", "takes 9");
    table.refuses("attack Hild ogre with hands rolled 19 3", "a d2 has no face 3");
    table.play("rule variable_weapon_damage off");
    table.refuses("attack Hild ogre rolled 19 8", "a d6 has no face 8");
    table.says("attack Hild ogre rolled 19 6", "Rule: Variable weapon damage is off");
}

#[test]
fn individual_initiative() {
    let [on, off] = on_and_off(
        "individual_initiative",
        "pc Pip halfling PLAIN dex=13 | spawn orc | round rolled 3 4",
        "order",
    );
    assert_eq!((on.0, off.0), (json!(["Pip", "orc-1"]), json!(["orc-1", "Pip"])));
    assert!(on.1.contains("Rule: Individual"));
}

#[test]
fn thac0_arithmetic() {
    let script =
        format!("{HILD} str=13 | spawn golem hd=2 ac=-2 hp=10 | attack Hild golem rolled 19 4");
    let [on, off] = on_and_off("thac0_arithmetic", &script, "foes.golem-1.hp");
    assert_eq!([on.0, off.0], [10, 5]);
    assert!(on.1.contains("needs 21") && on.1.contains("Rule: THAC0") && !off.1.contains("Rule"));
}

#[test]
fn weapon_reload() {
    let shot = "attack Hild ogre range=100 rolled 2";
    let mut table = Table::after(&format!(
        "pc Hild fighter PLAIN gear=\"crossbow, 9 bolts\" | spawn ogre | round | {shot} | round | {shot}"
    ));
    table.play("rule weapon_reload on | round");
    table.refuses(shot, "weapon_reload");
    table.play(&format!("round | {shot}"));
    assert_eq!(table.get("party.Hild.items.Crossbow bolts.count"), 6);
}

#[test]
fn hd5_counts_as_magical() {
    let blow = |attacker, target| {
        let script = format!(
            "spawn {attacker} | spawn {target} hp=13 | attack {attacker} {target} rolled 20 4 1 1"
        );
        on_and_off("hd5_counts_as_magical", &script, &format!("foes.{target}-1.hp"))
            .map(|(hp, _)| hp)
    };
    assert_eq!(blow("troll", "wight"), [9, 13]);
    assert_eq!(blow("ogre", "wight"), [13, 13]);
    assert_eq!(blow("troll", "mummy"), [13, 13]);
    assert_eq!(blow("werewolf", "wight"), [8, 13]);
}

#[test]
fn magic_item_death_save() {
    let script = |face| {
        format!("{HILD} | give Hild sword +1, 9 gp | damage Hild 20 source=breath rolled {face}")
    };
    let [on, off] = on_and_off("magic_item_death_save", &script(14), "ground.0.name");
    assert_eq!((on.0, off.0), (json!("Sword +1"), json!(null)));
    assert!(
        on.1.contains("Destroyed: Sword, 9 gp") && off.1.contains("Rule: Magic items save is off")
    );
    assert_eq!(Table::after(&script(13)).get("ground"), json!([]));
}

#[test]
fn aoe_friendly_fire() {
    let script =
        format!("{THREE} | width 10 | spawn 2 goblin hp=3 | blast 1d6 at goblin span=40 rolled 3");
    let [on, off] = on_and_off("aoe_friendly_fire", &script, "party.Bree.hp");
    assert_eq!([on.0, off.0], [5, 8]);
    assert!(on.1.contains("Rule: Friendly fire is on") && !on.1.contains("Cole"));
}

#[test]
fn formation_width_limit() {
    let script = format!(
        "{THREE} | width 10 | spawn 6 goblin hp=3 | distance 30 | blast 3 at goblins span=20"
    );
    let [on, off] = on_and_off("formation_width_limit", &script, "foes.goblin-5.alive");
    assert_eq!([on.0, off.0], [true, false]);
    let mut table = Table::after(&format!("{THREE} | width 10 | spawn 3 goblin | round"));
    table.refuses("attack Ash goblin-3", "goblin-3 is not in the front rank");
    table.play("damage Ash 8");
    table.refuses("attack Cole goblin-1", "Cole is not in the front rank");
    table.play("round | attack Cole goblin-1");
}

#[test]
fn ties_are_rolled_again_and_slow_weapons_come_last() {
    let mut table = Table::after(
        "pc Ash fighter PLAIN gear=staff | pc Bree fighter PLAIN | spawn orc | round rolled 2 2 6 1",
    );
    assert_eq!(table.get("order"), json!(["Bree", "orc-1", "Ash"]));
    table.says("next", "Up: orc-1");
    table.says("next | next", "Round 2");
    table.play("rule individual_initiative on | spawn 20 kobold | round");
    assert_eq!(table.get("order.22"), "Ash");
}

#[test]
fn a_natural_20_hits_and_a_natural_1_misses() {
    let mut table = Table::after(&format!("{HILD} | spawn ogre hp=20"));
    assert_eq!(table.outcome("attack Hild ogre mod=-9 rolled 20 1").unwrap().success, Some(true));
    assert_eq!(table.outcome("attack Hild ogre mod=20 rolled 1").unwrap().success, Some(false));
}

#[test]
fn missiles_take_dex_and_range_and_need_room() {
    let mut table = Table::after(
        "pc Pip halfling PLAIN str=18 dex=13 gear=\"short bow, 2 arrows, dagger\" | spawn ogre hp=20",
    );
    table.says(
        "attack Pip ogre with bow range=50 rolled 11 3",
        "+1 DEX +1 class +1 range = 14, needs 14",
    );
    table.says("attack Pip ogre with bow range=101 rolled 12", "-1 range");
    table.refuses("attack Pip ogre with bow range=20", "no arrows");
    table.refuses("attack Pip ogre with dagger range=31", "does not reach 31'");
    table.says("attack Pip ogre with dagger range=10 rolled 19 2", "takes 2");
    table.says("end", "Pip picks up Dagger");
    table.play("give Pip arrows | spawn ogre");
    table.refuses("attack Pip ogre with bow", "more than 5'");
}

#[test]
fn damage_is_summed_then_doubled_then_raised_then_resisted() {
    let mut table = Table::after(
        "pc Wick thief PLAIN str=13 gear=\"sword +1\" | pc Mab mu PLAIN str=3 gear=dagger | spawn ogre hp=40 | spawn mummy hp=20",
    );
    table.says("attack Wick ogre backstab rolled 8 3", "takes 10");
    table.says("attack Mab ogre rolled 20 1", "takes 1");
    table.says("attack Wick mummy rolled 20 7", "takes 4");
    table.says("attack Mab mummy rolled 20", "mummy-1 is unaffected");
    table.refuses("attack Mab ogre backstab", "a thief back-stabs");
}

#[test]
fn oil_burns_again_next_round_and_holy_water_only_the_undead() {
    let mut table =
        Table::after("pc Hild fighter PLAIN gear=\"oil, holy water\" | spawn ogre hp=20 | round");
    table.says("attack Hild ogre with holy range=10 rolled 20", "unaffected");
    table.play("attack Hild ogre with oil range=10 rolled 20 5 | round rolled 7 1 2");
    assert_eq!((table.get("foes.ogre-1.hp"), table.get("party.Hild.items")), (json!(8), json!([])));
}

#[test]
fn the_retreating_and_the_helpless_are_easy_marks() {
    let mut table =
        Table::after("pc Hild fighter PLAIN gear=shield | spawn orc | round | retreat Hild");
    table.says("attack orc Hild rolled 8 1", "+2 retreat = 10, needs 10");
    table.refuses("attack Hild orc", "Hild is retreating");
    table.says("condition Hild paralysed 2 rounds | attack orc Hild rolled 2", "takes 2");
    table.says("round | round", "paralysed ends");
}

#[test]
fn a_group_spreads_its_routines_along_the_front_rank() {
    let mut table = Table::after(&format!("{THREE} | width 10 | spawn 3 troll"));
    let told = table.play("attack trolls rolled 1 1 1 1 1 1");
    assert_eq!(
        [
            told.matches("troll-1 misses Ash").count(),
            told.matches("troll-2 misses Bree").count(),
            told.matches("misses").count()
        ],
        [3, 3, 6]
    );
}

#[test]
fn poison_paralysis_petrification_and_drain_are_resolved() {
    let mut table = Table::after(&format!(
        "{THREE} | pc Ela elf PLAIN level=3 | spawn black widow | spawn ghoul | spawn cockatrice | spawn wight"
    ));
    table.says("attack widow Ash rolled 20 1 1 2", "Ash is poisoned, and dies in 1 turn");
    table.says("attack ghoul Bree with bite rolled 20 1 2 1 2", "Bree is paralysed for 3 turns");
    table.says("attack ghoul Ela with bite rolled 20 1", "Ela is unaffected");
    table.says("attack cockatrice Cole rolled 20 1 2", "Cole is petrified");
    table.says("attack wight Ela rolled 20 3", "drained to level 2");
    assert_eq!(table.get("party.Ela.xp"), 6000);
    table.says("end", "Ash dies");
}

#[test]
fn a_troll_mends_and_rises_unless_it_is_burnt() {
    let mut table = Table::after(&format!(
        "{HILD} | spawn troll hp=30 | round | damage troll 10 | damage troll 6 source=fire | round | round"
    ));
    assert_eq!(table.get("foes.troll-1.hp"), 14);
    table.play("round | round | round | round | round");
    assert_eq!(table.get("foes.troll-1.hp"), 24);
    table.says("damage troll 30 rolled 1 1 | round | round", "troll-1 lives again");
    table.play("damage troll 9 rolled 1 1 | damage troll 1 source=acid | round | round | round");
    assert_eq!(table.get("foes.troll-1.alive"), false);
}

#[test]
fn breath_deals_the_dragons_hit_points_three_times_a_day() {
    let mut table = Table::after(
        "pc Ash fighter PLAIN hp=99 | pc Bree fighter PLAIN hp=99 | spawn red dragon hp=31",
    );
    table.play("attack red Ash with breath rolled 15 14");
    assert_eq!([table.get("party.Ash.hp"), table.get("party.Bree.hp")], [84, 68]);
    table.play("attack red with breath | attack red with breath");
    table.refuses("attack red with breath", "no breath left");
}

#[test]
fn morale_is_called_for_twice_and_two_passes_end_it() {
    let mut table = Table::after(&format!("{HILD} | spawn 4 goblin hp=1"));
    table.says("damage g1 1", "First death: morale is due");
    table.says("condition g2 asleep", "Half are down");
    table.says("round rolled 1 6", "Check morale");
    table.says("morale mod=5 rolled 4 5", "holds");
    table.says("morale rolled 1 1 | morale", "no roll is needed");
    table.says("undo | undo | morale rolled 4 4 | end", "4 × Goblin, worth 20 XP");
}

#[test]
fn turning_spends_hit_dice_on_the_weakest_first() {
    let mut table =
        Table::after("pc Osric cleric PLAIN level=4 | spawn 2 wight | spawn 3 skeleton");
    table.play("turn undead rolled 3 4 3 4");
    assert_eq!(table.get("foes.skeleton-3.alive"), false);
    table.refuses("attack wight-1 Osric", "out of the fight: turned");
    table.says("repel rolled 1 5", "fails to turn");
    table.says("repel rolled 6 6 1 1", "Turned: wight-2");
}

#[test]
fn an_encounter_rolls_number_surprise_distance_and_reaction() {
    let mut table = Table::after(&format!("{HILD} | wander off | delve"));
    let told = table.play("encounter goblin rolled 1 1  3 4  1 3  2 3  6 6");
    assert!(
        ["goblin-2 3 hp", "The party is surprised", "Distance 50'", "friendly"]
            .iter()
            .all(|part| told.contains(part)),
        "{told}"
    );
    table.play("round");
    assert_eq!(table.get("order"), json!(["goblin-1", "goblin-2"]));
    table.says(
        "end | give Hild torch, tinder | light | encounter 1 orc rolled 4 3 6 6",
        "No surprise  party [3✎]\nDistance 30'",
    );
}

#[test]
fn only_the_faster_get_away_and_running_exhausts() {
    let mut table = Table::after(&format!("{HILD} | spawn goblin"));
    table.says("evade", "gets away");
    table.says("spawn orc | evade", "give chase");
    table.says("distance 20 | run 30", "Hild is exhausted");
    assert_eq!(table.get("party.Hild.ac"), 11);
    table.says("end | rest 3", "exhausted ends");
}

#[test]
fn one_undo_takes_back_deaths_and_expiries() {
    let mut table = Table::after(&format!(
        "{THREE} | spawn 2 orc | condition Ash brave 1 rounds hit=1 | timer 1 turn the tide"
    ));
    let before = table.campaign.state().clone();
    table.says("blast 99 at orcs span=40 | undo | end", "Time: the tide");
    table.play("undo");
    assert_eq!(*table.campaign.state(), before);
}

#[test]
fn a_foe_who_cannot_reach_anyone_waits() {
    let mut table = Table::after(
        "rule individual_initiative on | pc Hild fighter PLAIN | wander off | delve | spawn 3 wolf
round rolled 1 2 3 6",
    );
    table.play("foes");
    assert_eq!(table.get("party.Hild.hp"), 8);
}
