//! Time, light, supplies, travel, treasure and experience.

use super::Table;
use crate::campaign::Event;
use crate::campaign::event::{ExpeditionEvent, Hazard};

const FOUR: &str = "pc Ash fighter PLAIN | pc Bree fighter PLAIN | pc Cole fighter PLAIN | pc Dara fighter PLAIN | wander off";

fn delving(gear: &str) -> Table {
    Table::after(&format!("pc Hild fighter PLAIN gear=\"{gear}\" | wander off | delve"))
}

#[test]
fn a_torch_warns_and_then_stops_the_clock_as_it_dies() {
    let mut table = delving("2 torches, tinder box");
    table.says("light | turn 5", "Hild's torch is low");
    table.says("turn 9", "It is dark");
    assert_eq!(table.get("clock.turns"), 6);
    table.play("light | douse");
    table.refuses("light", "nobody has a torch");
    table.says("give Hild lantern, oil | light", "for 24 turns");
}

#[test]
fn six_turns_tire_and_one_rests() {
    let mut table = delving("sword");
    table.says("turn 5 | turn", "tired");
    table.says(
        "turn 20 | spawn ogre hp=20 | attack Hild ogre rolled 15 4",
        "d20 [15✎] -1 tired = 14, needs 14\nogre-1 takes 3",
    );
    let told = table.play("flee ogre | end | rest | spawn ogre | attack Hild ogre rolled 2");
    assert!(!told.contains("tired"), "{told}");
}

#[test]
fn wanderers_are_checked_every_second_turn_and_stop_the_clock() {
    let mut table = delving("sword");
    table.says("wander on | turn 10 rolled 2 1  7", "Something comes");
    assert_eq!(table.get("clock.turns"), 4);
    table.says("turn 4 rolled 1", "ignored: 1");
    table.says("flee foes | end | rest 4 rolled 1", "ignored: 1");
    table.says("wander on mod=1 | turn 2 rolled 2", "Something comes");
}

#[test]
fn wanderers_come_at_one_check_in_six() {
    let mut table = Table::after("pc Hild fighter PLAIN | delve");
    let mut checks = 0;
    let mut meetings = 0;
    while meetings < 300 {
        table.play("turn 100");
        for event in &table.campaign.journal().loaded().last().unwrap().events {
            match event {
                Event::Expedition(ExpeditionEvent::Passed(passage)) => {
                    checks += passage.quiet.as_ref().map_or(0, |quiet| quiet.faces.len())
                }
                Event::Expedition(ExpeditionEvent::Chanced {
                    hazard: Hazard::Wanderers, ..
                }) => {
                    checks += 1;
                    meetings += 1;
                }
                _ => {}
            }
        }
        if table.campaign.state().encounter.is_some() {
            table.play("end");
        }
    }
    // 1,800 checks are expected for 300 meetings, with a deviation of 95.
    assert!((1520..2080).contains(&checks), "{checks}");
}

#[test]
fn each_character_has_their_own_chance_and_the_referees_rolls_are_secret() {
    let mut table = Table::after(
        "pc Hild fighter PLAIN str=16 | pc Ela elf PLAIN | pc Nori dwarf PLAIN | pc Wick thief PLAIN level=3 | wander off | delve",
    );
    let found = |table: &mut Table, command| {
        table.play(command).lines().take(4).map(|line| line.contains(" any ")).collect::<Vec<_>>()
    };
    assert_eq!(found(&mut table, "listen rolled 2 2 2 3"), [false, true, true, true]);
    assert_eq!(found(&mut table, "search rolled 2 2 2 2"), [false, true, false, false]);
    assert_eq!(found(&mut table, "search traps rolled 2 2 2 2"), [false, false, true, false]);
    assert!(table.campaign.journal().loaded().last().unwrap().secret);
    assert_eq!(table.get("clock.turns"), 2);
    table.says("door rolled 4", "Hild forces");
    table.says("trap all 1d6 rolled 3 2 5", "Ela takes 5");
    table.says("fall Hild 25 rolled 3 4", "takes 7");
}

#[test]
fn a_day_eats_standard_rations_before_iron() {
    let table = Table::after(
        "pc Hild fighter PLAIN gear=\"2 iron rations, 1 ration, waterskin\" | day 9 | wander off | delve | day 2",
    );
    assert_eq!(
        [table.get("party.Hild.items.0.count"), table.get("party.Hild.items.1.name")],
        [serde_json::json!(1), "Waterskin".into()]
    );
}

#[test]
fn deprivation_penalties() {
    for (setting, hit, feet, hp) in [("on", "-1 hungry", 60, 4), ("off", "[2✎], needs", 120, 8)] {
        let mut table = Table::after(&format!(
            "rule deprivation_penalties {setting} | pc Hild fighter PLAIN gear=rations | wander off"
        ));
        table.says("travel clear guide", "1 day without water");
        table.says("spawn orc | attack Hild orc rolled 2", hit);
        table.play("end | day | day rolled 4");
        assert_eq!([table.get("party.Hild.movement"), table.get("party.Hild.hp")], [feet, hp]);
        table.play("return");
        assert_eq!(table.get("party.Hild.movement"), 120);
    }
}

#[test]
fn only_a_whole_day_of_rest_heals() {
    let mut table = Table::after(
        "pc Hild fighter PLAIN con=18 | damage Hild 6 | rest night | day | rest day rolled 2",
    );
    assert_eq!(table.get("party.Hild.hp"), 4);
    table.says("rest 2 days rolled 3 3", "Hild heals 1");
}

#[test]
fn travel_goes_at_the_slowest_pace_by_terrain() {
    let mut table = Table::after("pc Hild fighter PLAIN gear=leather | pc Pip halfling PLAIN");
    table.says("travel hills rolled 3 3", "12 miles");
    table.says("travel swamp 5 rolled 3 4", "The party is lost");
    table.says("travel forest road forced forage rolled 1 3 6", "40.5 miles");
    table.refuses("travel forest", "forced march");
    table.says("wander off | rest day | travel clear 7 guide", "tired");
    table.says("wander on | travel mountains guide rolled 3", "Something comes");
}

#[test]
fn every_table_of_every_place_gives_an_encounter() {
    let mut table = Table::after("pc Hild fighter PLAIN | wander off");
    let terrains = <crate::content::Terrain as crate::names::Keyword>::ALL
        .iter()
        .map(|terrain| format!("travel {terrain} 0"));
    for place in terrains.chain((1..=9).map(|level| format!("delve {level}"))) {
        table.says(&format!("{place} | encounter"), "Reaction");
        table.play("end");
    }
    for band in ["basic", "expert", "cleric", "fighter", "mage"] {
        table.says(&format!("adventurers {band}"), "Reaction");
        table.play("treasure | end");
    }
}

#[test]
fn a_hoard_lies_until_it_is_taken_and_the_excess_stays() {
    let mut table =
        Table::after("pc Ash fighter PLAIN gp=1500 | pc Bree fighter PLAIN | wander off | delve");
    table.says("treasure unguarded rolled 6 99 99 99 99", "Treasure: 600 sp  (secret)");
    table.play("treasure J rolled 1 2 99 | take");
    assert_eq!(
        [
            table.get("party.Bree.coins.sp"),
            table.get("party.Ash.coins.cp"),
            table.get("ground.0.count")
        ],
        [600, 100, 900]
    );
    table.says("treasure magic potion | take Bree potion", "[unidentified]");
    table.says("identify Bree potion", "identified");
}

#[test]
fn stocking_follows_the_table() {
    let mut table = delving("sword");
    table.says("stock rolled 6 2", "a trap");
    assert_eq!(table.get("ground.0.name"), "sp");
    table.says("stock rolled 3 4", "Reaction");
}

const FIGHT: &str = "spawn 2 goblin hp=1 | damage goblins 1 | end";

#[test]
fn xp_award_timing() {
    for (setting, before) in [("on_return", [0, 53]), ("immediate", [52, 52])] {
        let mut table = Table::after(&format!(
            "{FOUR} | rule xp_award_timing {setting} | delve | {FIGHT} | loot 202 gp"
        ));
        let in_the_dungeon = table.get("party.Ash.xp");
        table.play("return | return");
        assert_eq!([in_the_dungeon, table.get("party.Ash.xp")], before);
    }
}

#[test]
fn toggling_the_timing_pays_everything_exactly_once() {
    let steps = [
        "loot 400 gp",
        "spawn 4 orc hp=1 | damage orcs 1 | end",
        "drop Ash 100 gp",
        "loot 2 gems value=100",
        "take Ash gp",
    ];
    for modes in 0..64 {
        let mut table = Table::after(&format!("{FOUR} | delve"));
        for (index, step) in steps.iter().chain(&["return"]).enumerate() {
            table.play(&format!(
                "rule xp_award_timing {} | {step}",
                if modes >> index & 1 == 1 { "immediate" } else { "on_return" }
            ));
        }
        assert_eq!(table.get("party.Dara.xp"), (400 + 40 + 200) / 4, "modes {modes:06b}");
    }
}

#[test]
fn only_treasure_brought_home_counts() {
    let mut table = Table::after(&format!(
        "{FOUR} | give Ash 500 gp | delve | loot 400 gp, sword +1, 1 gem value=50 | damage Dara 8 | drop Ash 150 gp"
    ));
    table.says("pc Eda thief PLAIN gp=90 | return", "treasure 300 XP");
    assert_eq!([table.get("party.Ash.xp"), table.get("party.Dara.xp")], [75, 0]);
    table.play("cash | return");
    assert_eq!(table.get("party.Ash.xp"), 75);
}

#[test]
fn the_business_of_town() {
    let mut table = Table::after(
        "pc Ash fighter PLAIN gp=20 gear=\"6 torches, tinder box\" | pc Bree fighter PLAIN | wander off",
    );
    table.says("hire Ash Tam thief PLAIN rolled 3 4 2 3", "Tam refuses");
    table.says("hire Ash Tam thief PLAIN rolled 6 6", "loyalty 7 → 8");
    table.play("delve | light | loot 150 gp, 1 gem value=100 | day | return | split");
    assert_eq!(
        ["Ash", "Bree", "Tam"].map(|who| table.get(&format!("party.{who}.coins.gp"))),
        [120, 100, 50]
    );
    table.says("restock", "Ash buys Torch ×6");
    table.says("wages", "Tam is paid 2 gp");
    table.refuses("wages", "no retainer is owed");
}
