//! Spells, potions, scrolls and wands.

use super::Table;

fn with(level: u8, spells: &str, foes: &str) -> Table {
    Table::after(&format!(
        "pc Hild fighter PLAIN | pc Mab mu PLAIN level={level} spells=\"{spells}\" | {foes} | distance 30"
    ))
}

#[test]
fn casting_spends_the_spell_until_a_sleep_and_an_hour() {
    let mut table = with(1, "magic missile", "spawn ogre hp=20");
    table.says("cast Mab mag rolled 4", "ogre-1 takes 5");
    table.refuses("cast Mab magic missile", "no Magic Missile memorised");
    table.play("end");
    table.refuses("memorise Mab", "rest night");
    table.says("rest night | memorise all", "6 turns later");
    assert_eq!(table.get("party.Mab.spells.0"), "Magic Missile");
}

#[test]
fn a_hit_before_the_casting_loses_the_spell() {
    let mut table = with(1, "sleep", "spawn orc");
    table.says(
        "declare Mab sleep | round | attack orc Mab rolled 20 1",
        "Mab is disrupted, and loses Sleep",
    );
    table.refuses("cast Mab sleep", "no Sleep memorised");
}

#[test]
fn sleep_takes_the_weakest_first_and_never_the_undead() {
    let mut table = with(1, "sleep", "spawn gnoll | spawn 3 kobold | spawn skeleton | spawn ogre");
    let told = table.play("cast Mab sleep rolled 2 2 1 1 1 1");
    assert_eq!((told.matches("is asleep for 4 turns").count(), told.contains("gnoll")), (3, false));
    table.says("undo | cast Mab sleep at ogre-1", "ogre-1 is asleep");
    table.says("attack Hild ogre rolled 1", "asleep ends");
}

#[test]
fn a_fire_ball_is_a_die_a_level_with_a_save_for_half() {
    let mut table = with(5, "fire ball", "spawn 2 ogre hp=30 | spawn red dragon hp=40");
    table.play("cast Mab fire ball rolled 1 2 3 4 5  20 1");
    assert_eq!(
        ["ogre-1", "ogre-2", "red-dragon-1"].map(|foe| table.get(&format!("foes.{foe}.hp"))),
        [23, 15, 33]
    );
}

#[test]
fn hold_and_charm_take_persons_only() {
    let mut table = with(5, "hold person, charm person", "spawn orc | spawn troll");
    table.says("cast Mab hold at orc-1 rolled 17", "orc-1 is paralysed for 5 turns");
    table.says("cast Mab charm at troll-1", "troll-1 is unaffected");
}

#[test]
fn boons_change_the_figures_while_they_last() {
    let mut table = with(5, "shield, protection from evil, haste", "spawn orc");
    table.play("pc Osric cleric PLAIN level=4 spells=bless | cast Mab shield | cast Mab protection | cast Osric bless | cast Mab haste");
    assert_eq!([table.get("party.Mab.ac"), table.get("party.Hild.movement")], [4, 240]);
    table.says("attack orc Mab rolled 15", "-1 effect = 14, needs 15");
    table.says("attack Hild orc rolled 2", "+1 effect");
    table.says("end | turn", "Shield ends");
}

#[test]
fn a_cleric_chooses_the_way_round_while_casting() {
    let mut table = Table::after(
        "pc Osric cleric PLAIN level=3 spells=\"cure light wounds, cure light wounds\" | damage Osric 6 | spawn orc hp=8",
    );
    table.says("cast Osric cure rolled 3", "Osric heals 4");
    table.says("cast Osric cause rolled 20 2", "orc-1 takes 3");
}

#[test]
fn light_blinds_an_enemy_and_any_other_spell_shows_its_text_and_is_timed() {
    let mut table = with(3, "light, ventriloquism", "spawn orc");
    table.says("cast Mab light at orc rolled 2", "orc-1 is blind for 9 turns");
    let told = table.play("cast Mab ventriloquism");
    assert!(told.contains("Left to the referee: The caster's words"), "{told}");
    assert!(told.ends_with("Mab: Ventriloquism for 2 turns (20 minutes)"), "{told}");
}

#[test]
fn potions_scrolls_and_wands_are_used_up() {
    let mut table = with(1, "sleep", "spawn ogre hp=30");
    table.play("give Mab potion of healing, wand of cold charges=1, spell scroll (2 spells) spells=\"shield, web\" | damage Mab 5");
    table.says("use Mab potion rolled 1", "heals 2");
    table.says("use Mab wand rolled 1 1 1 1 1 1 2", "ogre-1 takes 6");
    table.refuses("use Mab wand", "no charges");
    table.play("hand Mab Hild scroll");
    table.refuses("use Hild scroll web", "does not cast arcane");
    table.play("hand Hild Mab scroll | distance 10 | use Mab scroll shield | use Mab scroll");
    assert_eq!(
        [table.get("party.Mab.items.1"), table.get("foes.ogre-1.effects.0")],
        [serde_json::json!(null), "entangled".into()]
    );
}
