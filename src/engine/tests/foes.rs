//! Foes that are left to themselves: their bows, spells and reasons.

use super::Table;

fn after(script: &str) -> Table {
    Table::after(&format!(
        "pc Hild fighter scores=10,10,10,10,10,10 hp=30 gp=0 gear=sword | {script}"
    ))
}

#[test]
fn they_shoot_from_afar_and_from_the_rear() {
    let mut table = after("spawn 3 goblin gear=\"bow, arrows\" | distance 40");
    let told = table.play("foes rolled 2 2 2");
    assert!(
        told.contains("the enemy is in range") && told.matches("+1 range").count() == 3,
        "{told}"
    );
    let told = table.play("distance 5 | width 10 | foes rolled 2 2 2");
    assert_eq!(
        (told.matches(", short bow").count(), told.matches(", weapon").count()),
        (1, 2),
        "{told}"
    );
}

#[test]
fn a_stat_blocks_bow_and_spells_are_used() {
    let mut table = after(
        "monster Archer AC 7, HD 1, Att 1 × longbow (1d6) or 1 × sword (1d8) | spawn archer | distance 200",
    );
    table.says("foes rolled 2", "-1 range");
    let mut table = after(
        "monster Witch AC 9, HD 3, Att 1 × dagger (1d4). Spells: 1st: magic missile x2, light | spawn witch | distance 60",
    );
    assert_eq!(table.play("foes rolled 1").matches("casts Magic Missile").count(), 1);
    table.says("foes rolled 1", "now 26 hp");
    table.refuses("cast witch magic missile", "has cast or lost");
    assert!(!table.play("foes").contains("casts"));
}

#[test]
fn a_caster_who_is_hit_first_loses_the_spell() {
    let mut table =
        after("spawn gnoll hp=20 spells=sleep | round rolled 6 1 | attack Hild rolled 20 1");
    table.says("foes", "loses Sleep");
    table.refuses("cast gnoll sleep", "has cast or lost");
}

#[test]
fn they_cross_ground_under_fire_at_their_own_pace() {
    let mut table = after("give Hild long bow | spawn ogre | distance 100");
    table.says("foes", "Distance 70'");
}

#[test]
fn the_rank_behind_steps_up_as_its_turn_comes() {
    let mut table = after(
        "width 5 | spawn 2 goblin hp=1 morale=12 | round rolled 6 1 | attack Hild rolled 20 1",
    );
    table.refuses("attack Hild goblin-2", "front");
    table.says("foes rolled 2", "goblin-2 misses");
}

#[test]
fn borrowed_figures_keep_nothing_of_the_first_name() {
    let mut table = after("spawn 2 goblin as old sailor hp=4");
    assert_eq!(table.get("foes.old-sailor-2.ac"), 6);
    let told = table.play("foes") + &table.play("end");
    assert!(!told.to_lowercase().contains("goblin"), "{told}");
}

#[test]
fn a_forecast_casts_turns_and_shoots() {
    let wins = |script: &str| Table::after(script).forecast(200).wins;
    let mage = "pc Mab magic-user PLAIN";
    assert!(wins(&format!("{mage} | spawn 2 orc | distance 100")) < 60);
    assert_eq!(wins(&format!("{mage} spells=sleep | spawn 2 orc | distance 100")), 200);
    assert_eq!(
        wins("pc Cy cleric scores=10,10,10,10,10,10 hp=90 level=4 gp=0 | spawn 2 skeleton"),
        200
    );
    let archer = "pc Hild fighter PLAIN gear=\"sword, long bow, arrows\" | spawn gnoll";
    assert!(wins(&format!("{archer} | distance 200")) > wins(archer) + 40);
}

#[test]
fn each_closes_at_its_own_best_pace() {
    let archer = "give Hild short bow | give Hild 20 arrows";
    // A bat flies 180' a turn, which is 60' a round.
    after(&format!("{archer} | spawn giant bat | distance 100")).says("foes", "40'");
    let told = after(&format!("{archer} | spawn yellow mould | distance 100")).play("foes");
    assert!(!told.contains("60'"), "{told}");
}

#[test]
fn a_group_spell_needs_the_whole_group_and_thralls_are_spared() {
    let told = after("spawn 12 nixie").play("foes rolled 1");
    assert_eq!(told.matches("group spell").count(), 1, "{told}");
    assert!(told.contains("charmed") && !told.contains(", weapon"), "{told}");
}

#[test]
fn the_undead_have_no_mind_to_sway_and_no_body_to_sicken() {
    for spell in ["confusion", "cause fear", "cause disease"] {
        let mut table = after("spawn wight");
        let told = table.play(&format!("force cast Hild {spell} at wight"));
        assert!(!["confused", "afraid", "diseased"].iter().any(|it| told.contains(it)), "{told}");
    }
}

#[test]
fn a_breath_for_one_burns_no_bystander() {
    let mut table = after("spawn ogre | spawn hellhound (4) ally | distance 5");
    assert!(!table.play("attack hellhound ogre with breath").contains("Hild"));
}

#[test]
fn images_do_not_fool_a_bat() {
    let mut table = after("force cast Hild mirror image rolled 4 | spawn giant bat");
    table.says("attack giant-bat-1 Hild rolled 19 3", "now 27 hp");
}

#[test]
fn troops_wear_the_armour_that_they_roll() {
    // A pirate of 36 to 50 has chainmail, and THAC0 19 hits AC 5 on 14.
    after("spawn pirate rolled 4 40").says("attack Hild pirate rolled 13", "14");
}

#[test]
fn a_roc_is_fearless_in_its_lair() {
    let told = after("encounter 1 giant roc lair").play("morale giant-roc-1");
    assert!(told.contains("hold") && !told.contains("needs"), "{told}");
}

#[test]
fn the_end_of_an_encounter_says_what_becomes_of_the_summoned() {
    after("spawn ogre | force cast Hild sticks to snakes").says("end", "While the magic lasts");
}

#[test]
fn a_stat_block_may_say_in_passing_that_it_is_undead() {
    for (words, is_undead) in [
        ("ML 12, undead", true),
        ("ML 12 (undead, never flees)", true),
        ("ML 12. Special: None beyond undead immunities", true),
        ("ML 12 (serves undead masters)", false),
    ] {
        let table = Table::after(&format!(
            "monster Husk AC 7, HD 2, Att 1 × claw (1d8), {words} | spawn husk"
        ));
        let husk = table.campaign.state().creatures().next().unwrap();
        assert_eq!(husk.is_kind(crate::content::Kind::Undead), is_undead, "{words}");
    }
}
