//! Stashes, followers, vehicles, downtime and works.

use super::Table;
use crate::rules::System;

fn rich(more: &str) -> Table {
    Table::after(&format!(
        "rule encumbrance detailed | wander off | pc Hild fighter PLAIN | set Hild gp=300 | {more}"
    ))
}

#[test]
fn a_stash_is_kept_in_town_and_earns_nothing() {
    let mut table = rich("pc Pip halfling PLAIN | stash Hild 250 gp | delve");
    table.refuses("withdraw Hild 10 gp", "not in town");
    table.play("loot 100 gp | return | withdraw Hild 50 gp | split | damage Hild 99 | withdraw Pip from Hild 200 gp | delve | return");
    assert_eq!(
        [
            table.get("party.Pip.xp"),
            table.get("party.Pip.coins.gp"),
            table.get("party.Hild.coins.gp")
        ],
        [50, 250, 150]
    );
}

#[test]
fn downtime_heals_and_pays_from_the_fund_first() {
    let mut table = rich(
        "damage Hild 3 | follower Wat torchbearer wage=5sp | follower Guards archer count=10 | upkeep 2gp | fund Hild 20 gp | timer 5 days fair",
    );
    let told = table.play("downtime 29 days");
    assert!(told.contains("Time: fair") && told.contains("The fund pays 15 gp"), "{told}");
    // 30 days of wages are 15 gp and 50 gp, and 29 of upkeep 58 gp.
    assert_eq!(
        [
            table.get("party.Hild.hp"),
            table.get("party.Hild.coins.gp"),
            table.get("party.Wat.coins.gp"),
            table.get("clock.day")
        ],
        [8, 177, 15, 30]
    );
    table.refuses("wages", "wages");
    table.refuses("downtime 10 weeks", "Hild");
    table.play("delve");
    table.refuses("downtime", "not in town");
}

#[test]
fn followers_take_no_share_and_no_turn() {
    let mut table = rich(
        "follower Wat porter | follower Dob mule | follower Ulf heavy footman | give Dob rations, waterskin | delve | loot 3000 gp",
    );
    assert_eq!(
        [
            table.get("party.Wat.coins.gp"),
            table.get("party.Dob.coins.gp"),
            table.get("party.Ulf.ac")
        ],
        [800, 1920, 4]
    );
    table.says("day", "1 ration");
    table.says("spawn orc | round rolled 6 1", "Up: Hild, Ulf");
    table.refuses("xp Wat 10", "takes no XP");
    table.play("return | split");
    assert_eq!(
        [
            table.get("party.Dob.coins.gp"),
            table.get("party.Wat.xp"),
            table.get("party.Hild.coins.gp")
        ],
        [0, 0, 3300]
    );
}

#[test]
fn beasts_and_carts_set_the_pace() {
    let mut table = rich("follower Ash riding horse buy");
    assert_eq!(table.get("party.Hild.coins.gp"), 225);
    table.says("travel clear guide", "48 miles");
    table.says("give Ash 3001 cp | travel clear guide", "24 miles");
    table.play("retire Ash | follower Wain cart | follower Dob mule");
    table.refuses("travel clear guide", "takes 2 mules");
    table.says("follower Dob count=2 | travel clear guide", "12 miles");
    table.refuses("travel forest guide", "without a road");
    table.play("give Wain 4001 cp");
    table.refuses("travel clear guide", "takes 4 mules");
}

#[test]
fn a_vessel_goes_by_its_crew_the_wind_and_the_current() {
    let mut table = rich("follower Gull small sailing ship hp=80");
    table.refuses("travel ocean", "lacks its crew");
    table.play("follower Crew sailors count=10");
    table.refuses("travel ocean", "needs a captain");
    table.says("follower Rook captain | travel ocean rolled 6 3 4", "Gull makes 90 miles");
    table.says("travel ocean guide rolled 1 1", "makes 0 miles");
    table.says("damage Gull 17 | travel ocean 3 guide rolled 6 6", "makes 216 miles");
    assert_eq!(table.get("clock.day"), 4);
    table.says("travel ocean open rolled 6 3 4", "los");
    table.play("retire Gull | follower Punt river boat | follower Crew count=6");
    // Two of eight oarsmen are missing, which is two whole tenths.
    table.says("travel river upstream rolled 2", "makes 20 miles");
    table.refuses("travel ocean open", "not fit for the open sea");
}

#[test]
fn a_doused_light_is_kept_under_the_flag() {
    let mut table = rich("give Hild tinder box, 2 \"candle\", 1 torch | delve");
    table.refuses("light Hild candle", "say how long");
    table.says("light Hild candle 3 turns feet=5", "lights a candle for 3 turns");
    table.says("turn | douse | light Hild candle", "for 3 turns");
    table.says("rule keep_doused_lights on | turn | douse | light Hild candle", "for 2 turns");
    table.says("douse | light | turn 2 | douse | light", "torch for 4 turns");
}

#[test]
fn building_takes_gold_an_engineer_and_days() {
    let mut table = rich("set Hild gp=100000 | stash Hild 99000 gp");
    table.refuses("build Hild keep", "1 engineer");
    table.says("follower Aldo engineer | build Hild tower 40x60", "64000 gp, 128 days");
    table.says("build Hild stone house, 2 wooden houses town furnished", "2250 gp, 5 days");
    assert_eq!(table.get("party.Hild.stash.coins.gp"), 33750);
    table.says("day 5", "is finished");
    table.says(
        "domain Hild Fen settlers=120 | day 360 | stash",
        "Hild's stash: 34950 gp\nHild owns Stone house, Wooden house ×2\nHild owns Tower 40x60",
    );
}

#[test]
fn research_may_fail() {
    let mut table =
        Table::after("pc Mab mu level=3 PLAIN | set Mab gp=9000 | follower Al alchemist");
    table.refuses("research Mab spell Frost Lance level=3", "cannot cast");
    table.refuses("research Mab item potion of healing level=1", "level 9");
    table.says("research Mab spell Frost Lance level=2", "2000 gp, 28 days");
    table.says("force research Mab spell Ice level=1 | day 14 rolled 15", "Ice fails");
    table.says("day 14 rolled 16 | sheet Mab", "Frost Lance");
    table.says("research Al item potion of healing level=2", "500 gp, 7 days");
    table.says("day 7 rolled 16 | stash", "Potion of Healing");
}

#[test]
fn a_knave_s_mule_has_twenty_slots() {
    let mut table =
        Table::in_game(System::Knave, "pc Wren | follower Dob mule | damage Wren 1 | downtime 2");
    assert_eq!(table.get("party.Wren.hp"), table.get("party.Wren.max_hp"));
    table.says("sheet Dob", "0 of 20");
}

#[test]
fn a_knave_s_mule_has_one_price_as_goods_and_as_a_follower() {
    let mut table = Table::in_game(System::Knave, "pc Wren | give Wren 1000 cp");
    let purse = |table: &Table| table.get("party.Wren.coins.cp").as_u64().unwrap();
    let before = purse(&table);
    table.play("buy Wren mule");
    assert_eq!(purse(&table), before - 300);
    table.play("follower Dob mule buy");
    assert_eq!(purse(&table), before - 600);
}

#[test]
fn the_fund_may_be_named_after_the_things() {
    let mut table = Table::after("pc Hild fighter PLAIN | give Hild 30 gp | fund Hild 30 gp");
    table.play("withdraw Hild 10 gp from the fund");
    assert_eq!(table.get("party.Hild.coins.gp"), 10);
}
