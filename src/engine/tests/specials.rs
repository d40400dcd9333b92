//! Monsters' specials against their rules, and the same vocabulary in a pack.

use super::Table;
use crate::content::{Listing, Pack, Resolves, ron_options};

const HILD: &str =
    "pc Hild fighter scores=10,10,10,10,10,10 level=3 hp=60 gp=0 gear=\"sword, chainmail\"";

fn against(monster: &str) -> Table {
    Table::after(&format!("{HILD} | spawn {monster}"))
}

fn listings(pack: &str) -> Vec<Listing> {
    ron_options().from_str::<Pack>(pack).unwrap().into_listings()
}

fn with_pack(pack: &str) -> Table {
    let mut table = Table::after(HILD);
    table.campaign.use_packs(listings(pack).into());
    table
}

#[test]
fn a_hug_takes_both_claws() {
    let mut table = against("owl bear");
    table.says("attack owl rolled 19 1 1 1", "now 59 hp");
    table.says("attack owl rolled 19 1 19 1 4 4 1", "now 49 hp");
}

#[test]
fn the_swallowed_are_digested_until_the_worm_dies() {
    let mut table = against("purple worm hp=20");
    table.says("attack purple Hild with bite rolled 20 1 1", "swallowed");
    table.says("round rolled 6 1 2 2 2", "takes 6");
    table.says("attack Hild purple rolled 2", "-4 effect");
    table.refuses("attack Hild purple with hands", "swallowed");
    table.says("damage purple 20", "swallowed ends");
}

#[test]
fn a_gaze_takes_all_in_melee_who_do_not_look_away() {
    let mut table =
        against("basilisk | pc Bo fighter PLAIN | pc Cy fighter PLAIN | condition Hild averted");
    table.play("attack basilisk Hild rolled 1 1 20");
    assert_eq!(
        ["Hild", "Bo", "Cy"].map(|who| table.get(&format!("party.{who}.effects.0")).to_string()),
        ["\"averted\"", "\"petrified\"", "null"]
    );
    table.says("attack Hild basilisk rolled 2", "-4 effect");
    table.says("attack basilisk Hild with bite rolled 2", "+2 effect");
}

#[test]
fn mummy_rot_stops_cures_and_slows_rest_tenfold() {
    let mut table = against("mummy | attack mummy Hild rolled 19 10");
    table.says("cast mummy cure light wounds at Hild", "unaffected");
    table.play("damage mummy 99 | end | rest day 10 rolled 2");
    assert_eq!(table.get("party.Hild.hp"), 52);
}

#[test]
fn a_hydra_loses_a_head_for_each_eight_hit_points() {
    let mut table = against("hydra (5) | damage hydra 23");
    assert_eq!(table.play("attack hydra rolled 1 1 1").matches("misses").count(), 3);
}

#[test]
fn a_manticore_has_four_volleys_of_six() {
    let mut table = against("manticore | distance 100");
    for _ in 0..4 {
        assert_eq!(
            table
                .play("attack manticore with tail spike rolled 1 1 1 1 1 1")
                .matches("misses")
                .count(),
            6
        );
    }
    table.refuses("attack manticore with tail spike", "used up");
}

#[test]
fn a_stirge_clings_and_drains_instead_of_attacking() {
    let mut table = against("stirge");
    table.says("attack stirge rolled 12 1", "+2 effect");
    table.refuses("attack stirge", "Blood drain");
    table.says("round rolled 6 1 3", "now 56 hp");
    table.says("end", "blood drain ends");
}

#[test]
fn rust_takes_plain_metal_and_a_plus_from_magic() {
    let mut table = against("rust monster hp=40 | attack rust Hild rolled 19");
    assert_eq!(table.get("party.Hild.ac"), 9);
    table.play("give Hild sword +2 | equip Hild sword +2");
    table.says("attack Hild rolled 20 1 20", "Hild is unaffected");
    table.says("attack Hild rolled 20 1 21", "now +1");
    table.says("attack Hild rolled 20 1 11", "no longer magic");
}

#[test]
fn a_pudding_buds_and_a_lycanthrope_infects_past_half() {
    let mut table = against("black pudding");
    table.says("attack Hild rolled 19", "small-pudding-1");
    let mut table = against("werewolf | set Hild hp=14/14");
    assert!(!table.play("attack werewolf rolled 19 3 4").contains("lycanthropy"));
    table.says("attack werewolf rolled 19 1 1", "lycanthropy");
    assert!(!table.play("attack Hild werewolf rolled 19 1").contains("takes"));
    table.says("use werewolf human shape | attack Hild werewolf rolled 10 1", "takes 1");
}

#[test]
fn some_act_first_or_last_whatever_the_dice() {
    against("pit viper").says("round rolled 6 1", "Up: pit-viper-1");
    against("zombie").says("round rolled 1 6", "Up: Hild");
}

#[test]
fn a_lost_turn_is_the_victims_next() {
    let mut table = against(
        "horned chameleon | round rolled 6 1 | next | attack horned Hild with tail rolled 19",
    );
    table.play("round rolled 6 1");
    table.refuses("attack Hild", "knocked down");
    table.says("next", "knocked down ends");
}

#[test]
fn a_leader_steadies_goblins_and_the_sun_dazzles_them() {
    let mut table = against("2 goblin | condition goblin-1 leader");
    table.says("morale goblins rolled 4 5", "holds");
    table.says(
        "end | wander off | travel forest | spawn goblin | attack goblin rolled 2",
        "-1 effect",
    );
}

#[test]
fn rats_attack_by_the_pack() {
    assert_eq!(
        against("12 rat").play("attack normal-rats rolled 1 20 1 20").matches("misses").count(),
        2
    );
}

#[test]
fn a_pack_has_the_whole_vocabulary_and_the_first_releases_words() {
    let mut table = with_pack(
        r#"(monsters: [(name: "Asp", ac: 7, hd: "1",
              attacks: [[(name: "bite", damage: "1", riders: [Inflict(condition: stunned, save: death), Apply("itch")])]],
              features: [(name: "Burst", on: death, does: [Damage("3", [])])])],
            conditions: [(name: "itch", features: [(on: round, does: [Damage("2", [])])])])"#,
    );
    table.says("spawn asp hp=1 | attack asp rolled 19 1", "stunned");
    table.play("clear Hild stunned | round | attack Hild rolled 19 1");
    assert_eq!(table.get("party.Hild.hp"), 60 - 1 - 2 - 3);
}

#[test]
fn effects_without_end_and_names_that_lead_nowhere_are_refused() {
    let mut table = with_pack(
        r#"(conditions: [(name: "echo", at_once: true, features: [(on: round, does: [Apply("echo")])]),
                         (name: "slip", at_once: true, features: [(on: round, does: [Apply("nothing")])])],
            monsters: [(name: "Twin", hd: "1", features: [(on: arrival, does: [Summon("2", Listed("Twin"))])])])"#,
    );
    table.refuses("condition Hild echo", "without end");
    table.refuses("spawn twin", "without end");
    table.refuses("condition Hild slip", "`nothing`, which the library lacks");
}

#[test]
fn the_deepest_entry_that_a_pack_may_have_can_be_saved_and_read() {
    let pack = |depth: usize| {
        let does = format!("{}Heal(\"1\"){}", "To(itself, [".repeat(depth), "])".repeat(depth));
        format!(
            r#"(magic_items: [(name: "Deep", class: misc, about: "", magic: (does: [{does}]))])"#
        )
    };
    let deepest =
        (1..).take_while(|&depth| listings(&pack(depth))[0].flaw().is_none()).last().unwrap();
    with_pack(&pack(deepest)).says("give Hild deep | use Hild deep", "heals");
}

#[test]
fn a_timer_alone_is_not_part_and_a_bare_mark_is_not_all() {
    let label = |magic: &str| {
        listings(&format!(
            r#"(spells: [(name: "X", list: arcane, level: 1, about: "Text.", magic: ({magic}))])"#
        ))[0]
            .coverage()
            .resolves
    };
    let labels =
        [r#"lasts: "1 turn""#, "does: [Lasting(())]", "does: [Inflict(cursed)]", "does: [Kill]"]
            .map(label);
    assert_eq!(labels, [Resolves::None, Resolves::None, Resolves::Part, Resolves::All]);
}
