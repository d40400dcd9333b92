//! 5e with the rules of its SRD. Each figure is worked out from those rules.

use super::Table;
use crate::campaign::players::PlayerView;
use crate::reports::summary;

const PARTY: &str = "pc Bran scores=10,10,10,10,10,10 level=5 hp=40 ac=15 hd=d10 attacks=\"sword x2 +7 1d8+4 slashing\"
    pc Ilse scores=10,10,10,10,10,10 int=18 level=5 hp=30 ac=12 saves=int slots=4,3,2";

fn after(script: &str) -> Table {
    Table::by_the_srd(&format!("{PARTY} | {script}"))
}

fn hp(script: &str, who: &str) -> serde_json::Value {
    after(script).get(&format!("{who}.hp"))
}

fn bears(table: &Table, who: &str, condition: &str) -> bool {
    table.campaign.state().creatures().any(|it| it.name.is(who) && it.count_of(condition) > 0)
}

#[test]
fn a_monster_is_the_librarys_or_is_refused() {
    let mut table = after("spawn 2 goblin | attack goblin-1 Bran with scimitar rolled 11 4");
    assert_eq!([table.get("foes.1.hp"), table.get("party.Bran.hp")], [7, 40 - 6]);
    table.refuses("spawn snarglefex", "snarglefex");
}

#[test]
fn damage_is_resisted_by_its_type() {
    for (line, left) in [
        ("spawn skeleton | damage skeleton 4 bludgeoning", 13 - 8),
        ("spawn skeleton | damage skeleton 4 poison", 13),
        ("spawn imp | damage imp 5 slashing", 10 - 2),
        ("spawn imp | damage imp 5 slashing source=magic", 10 - 5),
        ("spawn imp | attack Bran imp +20 rolled 5 2", 10 - 3),
    ] {
        assert_eq!(hp(line, "foes.0"), left, "{line}");
    }
}

#[test]
fn a_spell_takes_a_slot_and_grows_with_it() {
    let mut table = after("spawn ogre | cast Ilse burning hands level=2 rolled 1 2 3 4 1");
    assert_eq!(table.get("foes.0.hp"), 59 - 10);
    table.play("cast Ilse fireball | heal ogre 59 | cast Ilse fireball");
    table.refuses("cast Ilse fireball", "slot");
    // A cantrip has two dice from level 5.
    assert_eq!(hp("spawn ogre | cast Ilse fire bolt rolled 10 3 4", "foes.0"), 59 - 7);
}

#[test]
fn a_higher_slot_reaches_more() {
    let held = |cast: &str| {
        let table = after(&format!("spawn 3 guard | cast Ilse hold person {cast}"));
        ["guard-1", "guard-2", "guard-3"].map(|who| bears(&table, who, "paralyzed"))
    };
    assert_eq!(held("rolled 1"), [true, false, false]);
    assert_eq!(held("level=3 rolled 1 1"), [true, true, false]);
}

#[test]
fn concentration_is_checked_once_for_a_blow_and_its_loss_ends_the_spell() {
    let holding = "spawn guard | spawn young red dragon | cast Ilse hold person at guard rolled 1";
    let table = after(&format!("{holding} | damage Ilse 22 rolled 11"));
    assert!(bears(&table, "guard-1", "paralyzed"));
    let table = after(&format!("{holding} | damage Ilse 22 rolled 10"));
    assert!(!bears(&table, "guard-1", "paralyzed"));
    // 18 piercing and 6 fire make DC 12.
    let told = after(holding).play("attack young-red-dragon-1 Ilse with bite rolled 10 6 6 6 11");
    assert!(told.matches("with CON").count() == 1 && told.contains("needs 12"), "{told}");
}

#[test]
fn a_scroll_is_concentrated_on_too() {
    let table = after(
        "spawn guard | give Ilse scroll of hold person | use Ilse scroll at guard rolled 1 | damage guard 1",
    );
    assert!(bears(&table, "guard-1", "paralyzed"));
}

#[test]
fn a_condition_ends_on_a_save_as_its_bearers_turn_ends() {
    let held = "spawn guard | round rolled 1 2 20 | cast Ilse hold person rolled 1";
    assert!(bears(&after(&format!("{held} | next rolled 14")), "guard-1", "paralyzed"));
    assert!(!bears(&after(&format!("{held} | next rolled 15")), "guard-1", "paralyzed"));
}

#[test]
fn a_melee_hit_on_the_paralyzed_has_advantage_and_is_critical() {
    let line = "spawn ogre | condition ogre paralyzed | attack Bran ogre +7 rolled 1 10 3 3";
    assert_eq!(hp(line, "foes.0"), 59 - (3 + 3 + 4));
}

#[test]
fn damage_entered_by_hand_wakes_a_sleeper() {
    let mut table = after("spawn goblin | cast Ilse sleep rolled 8 8 8 8 8");
    assert!(bears(&table, "goblin-1", "asleep"));
    table.play("damage goblin 1");
    assert!(!bears(&table, "goblin-1", "asleep"));
}

#[test]
fn a_spell_knows_a_creatures_type() {
    let warded = "spawn imp | cast Ilse protection from evil and good";
    assert_eq!(hp(&format!("{warded} | attack imp Ilse rolled 19 2"), "party.Ilse"), 30);
}

#[test]
fn breath_recharges_on_a_five() {
    let breathed = "set Bran max_hp=400 hp=400 | spawn adult red dragon | round rolled 20 1 10
        attack dragon Bran with fire breath";
    after(&format!("{breathed} | next rolled 4"))
        .refuses("attack dragon Bran with fire breath", "has not recharged");
    after(&format!("{breathed} | next rolled 5"))
        .says("attack dragon Bran with fire breath", "catches Bran");
}

#[test]
fn a_legend_has_three_actions_and_three_resistances() {
    let mut table = after("set Bran max_hp=400 hp=400 | spawn adult red dragon | round");
    table.play("use dragon wing attack at Bran | use dragon tail attack at Bran");
    table.refuses("use dragon tail attack at Bran", "legendary");
    let fails = "blast 10 cold at dragon save=dex dc=30";
    table.play(&[fails; 4].join(" | "));
    assert_eq!(table.get("foes.0.hp"), 256 - 5 - 5 - 5 - 10);
}

#[test]
fn the_dying_save_until_three_of_a_kind() {
    for (then, is_alive, left) in [
        ("save Bran death rolled 1 | save Bran death rolled 9", false, 0),
        (
            "save Bran death rolled 9 | save Bran death rolled 9 | save Bran death rolled 20",
            true,
            1,
        ),
        ("damage Bran 1 | damage Bran 1", true, 0),
        ("damage Bran 40", false, 0),
        // The bite is critical, and its fire is no third failure.
        ("spawn young red dragon | attack dragon Bran with bite rolled 10 10 1 1 1 1 1 1", true, 0),
    ] {
        let table = after(&format!("damage Bran 40 | {then}"));
        assert_eq!(
            (table.get("party.Bran.alive"), table.get("party.Bran.hp")),
            (is_alive.into(), left.into()),
            "{then}"
        );
    }
    assert_eq!(after("damage Bran 80").get("party.Bran.alive"), false);
    let mut table = after("damage Bran 40");
    table.refuses("rest short", "Bran is dying");
    table.says("condition Bran stable | rest short", "later");
}

#[test]
fn rests_give_back_hit_dice_and_slots() {
    let mut table =
        after("damage Bran 30 | cast Ilse shield | rest short | hitdice Bran 4 rolled 1 2 3 4");
    assert_eq!(table.get("party.Bran.hp"), 10 + 10);
    table.refuses("hitdice Bran 2", "hit dice");
    let told = table.play("rest long");
    assert!(told.contains("hit dice 1/5 → 3/5") && told.contains("slot 1 3/4 → 4/4"), "{told}");
}

#[test]
fn skills_and_saves_add_proficiency() {
    let mut table = after("set Bran dex=14 skills=athletics expertise=stealth");
    table.says("check Bran stealth rolled 5", "= 13");
    table.says("check Bran athletics rolled 5", "= 8");
    table.says("save Ilse int rolled 5", "= 12");
}

#[test]
fn a_called_total_takes_its_place_and_a_kind_shares_a_turn() {
    let table = after("spawn 2 orc | round rolled 15 3 9 | spawn wolf | init wolf 12");
    assert_eq!(table.get("order"), serde_json::json!(["Bran", "wolf-1", "orc-1", "orc-2", "Ilse"]));
}

#[test]
fn the_players_see_how_hurt_a_foe_looks_and_no_figure() {
    let table = after("spawn 3 ogre | round | damage ogre-2 1 | damage ogre-3 30");
    let seen = summary::json_for_players(&PlayerView::of(&table.campaign, |_| ())).to_string();
    assert!(
        ["healthy", "hurt", "bloodied"].iter().all(|word| seen.contains(word))
            && !seen.contains("58"),
        "{seen}"
    );
}

#[test]
fn a_pack_adds_to_the_game_that_it_is_written_for() {
    let pack = r#"[Monster((name: "Mire hound", ac: 7, hd: "2")), Monster((name: "Bog wight", ac: 14, hd: "4", hp: 22, block: (cr: "2")))]"#;
    let packs: Vec<_> = crate::content::ron_options().from_str(pack).unwrap();
    let [mut fifth, mut old] = [after(""), Table::after("")];
    [&mut fifth, &mut old]
        .into_iter()
        .for_each(|table| table.campaign.use_packs(packs.clone().into()));
    fifth.says("spawn bog wight", "22 hp");
    fifth.refuses("look mire hound", "mire hound");
    old.says("look mire hound", "Mire hound");
    old.refuses("look bog wight", "bog wight");
}

#[test]
fn totals_called_before_anyone_has_acted_cost_nobody_a_turn() {
    let mut table = after("spawn mage | round rolled 20 9 3");
    table.says("init Bran 1", "Up: Ilse");
    table.says("init mage 24", "Up: mage-1");
    table.play("foes");
    table.says("init Bran 30 | next", "Round 2");
}

#[test]
fn the_dying_and_a_fallen_troll_have_their_turns() {
    after("spawn orc | round rolled 10 20 1 | damage Bran 40").says("next", "Up: Bran");
    after("spawn troll | round rolled 20 1 10 | damage troll 200").says("next", "Up: troll-1");
}

#[test]
fn a_level_does_not_lift_the_dying() {
    let table = after("damage Bran 40 | xp Bran 8000");
    assert_eq!([table.get("party.Bran.hp"), table.get("party.Bran.max_hp")], [0, 46]);
}

#[test]
fn a_bonus_before_a_weapon_is_no_count() {
    let mut table = after("give Bran +2 rapier, 3 +1 dagger");
    assert_eq!(
        [
            table.get("party.Bran.items.Rapier +2.count"),
            table.get("party.Bran.items.Dagger +1.count")
        ],
        [1, 3]
    );
    table.refuses("give Bran +5 gp", "without `+`");
}

#[test]
fn a_key_names_the_monsters_and_things_of_its_own_edition() {
    let text = "## 1. Hall\n\nAn **ogre zombie** guards a +1 longsword and a spell scroll of fireball.\n\n## 2. Pit\n\nTwo cinder hounds sleep here with a swarm of bats.";
    let table = after(
        "monster Cinder Hound Medium beast, unaligned Armor Class 13 Hit Points 9 (2d8) Speed 40 ft. STR 12 DEX 12 CON 10 INT 3 WIS 10 CHA 6 Challenge 1/4",
    );
    let source = crate::import::Source { name: "Fen".into(), text: text.into() };
    let read = crate::import::adventure(&[source], "Fen", table.campaign.lore()).unwrap();
    let hall = &read.areas[0];
    let names: Vec<_> = read.areas.iter().flat_map(|it| &it.monsters).map(|it| &*it.name).collect();
    assert_eq!(names, ["Ogre Zombie", "Cinder Hound", "Swarm of Bats"]);
    assert_eq!(
        [&*hall.treasure[0].item.name, &*hall.treasure[1].item.spells[0]],
        ["Longsword +1", "Fireball"]
    );
}

#[test]
fn foes_pass_the_turn_to_the_dying() {
    after("spawn guard | round rolled 1 2 20 | damage Bran 40 | damage Ilse 30")
        .says("foes rolled 1 1", "Up: Ilse");
}

#[test]
fn a_swing_that_is_left_over_can_be_made_alone() {
    let mut table = after("spawn 2 guard");
    table.says("attack Bran guard-1 rolled 17 8", "1 to go");
    assert_eq!(table.play("attack Bran guard-2 with sword rolled 1").matches("guard-2").count(), 1);
}

#[test]
fn a_secret_wound_does_not_show_in_a_foes_look() {
    let table = after("spawn ogre | round | secret damage ogre 30");
    let seen = summary::json_for_players(&PlayerView::of(&table.campaign, |_| ())).to_string();
    assert!(seen.contains("healthy") && !seen.contains("bloodied"), "{seen}");
}

#[test]
fn a_sneak_attack_keeps_the_weapons_bonus_and_type() {
    let mut table = Table::by_the_srd(
        "pc Vex hp=30 attacks=\"rapier x2 +7 1d8+4 piercing, sneak +7 1d8+4+3d6 piercing\" | spawn wight hp=99",
    );
    // 4 + 4 + 9 is halved to 8, and the second blow's 4 + 4 to 4.
    table.says("attack Vex wight +3d6 rolled 8 4 3 3 3 8 4", "resisted");
    assert_eq!(table.get("foes.0.hp"), 87);
    table.play("attack Vex wight with sneak rolled 8 4 3 3 3");
    assert_eq!(table.get("foes.0.hp"), 79);
    table.play("attack Vex wight 2d6 rolled 7 1 1");
    assert_eq!(table.get("foes.0.hp"), 77);
    table.refuses("attack Vex wight with rapier 1d8+4+3d6", "`+3d6` to its damage");
}

#[test]
fn slips_at_a_5e_table_are_caught() {
    let mut table = Table::by_the_srd("pc Vex hp=30 | wander off | set Vex temp=5");
    table.refuses("condition Vex poisond", "did you mean `poisoned`");
    table.refuses("damage Vex 10 slashng", "did you mean `slashing`");
    table.refuses("hitdice Vex", "has lost no hit points");
    table.play("condition Vex \"poisond\" | rest long");
    assert_eq!(table.get("party.Vex.temp_hp"), 0);
}
