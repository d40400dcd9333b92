//! What `audit` finds.

use serde_json::json;

use super::Table;
use crate::reports::audit;

#[test]
fn every_override_is_listed_with_who_gained() {
    let mut table = Table::after(
        "pc Hild fighter PLAIN gear=sword | spawn orc hp=20 | note mod=3 is no modifier | d6
set Hild gp=+3 | give Hild 50 gp | rule weapon_reload on | check Hild str mod=20 | force set Hild str=19
attack Hild orc rolled 2 | undo | attack Hild orc rolled 19 3 | damage Hild 5 | note later | fix 13 damage Hild 1 | xp 10 | set Hild hp=1",
    );
    let found = audit::json(&table.campaign, &[], &[])["findings"].clone();
    let brief = found
        .as_array()
        .unwrap()
        .iter()
        .map(|each| json!([each["entry"], each["kinds"], each["was"], each["gained"]]));
    assert_eq!(
        json!(brief.collect::<Vec<_>>()),
        json!([
            [5, ["set"], null, ["Hild"]],
            [6, ["gift"], null, ["Hild"]],
            [7, ["rule"], null, []],
            [8, ["modifier"], null, ["Hild"]],
            [9, ["forced", "set"], null, ["Hild"]],
            [12, ["typed", "retry"], 10, ["Hild"]],
            [16, ["fix"], 13, ["Hild"]],
            [19, ["gift"], null, ["Hild"]],
            [20, ["set"], null, []],
        ])
    );
    table.play("d20 | undo | d4 | d20");
    assert_eq!(audit::json(&table.campaign, &[], &[])["findings"].clone()[9]["was"], 21);
}

#[test]
fn a_fix_that_strikes_out_is_listed_once() {
    let table = Table::after("pc Hild fighter PLAIN | damage Hild 1d4 | d6 | fix 2 nothing");
    assert_eq!(
        audit::json(&table.campaign, &[], &[])["findings"].clone(),
        json!([{"entry": 5, "kinds": ["fix"], "command": null, "was": 2, "gained": ["Hild"]}])
    );
}

#[test]
fn a_wound_that_is_undone_and_dealt_again_is_a_retry() {
    let table = Table::after("pc Hild fighter PLAIN | damage Hild 7 | undo | damage Hild 1");
    assert_eq!(
        audit::json(&table.campaign, &[], &[])["findings"].clone(),
        json!([{"entry": 4, "kinds": ["retry"], "command": "damage Hild 1", "was": 2, "gained": ["Hild"]}])
    );
}

#[test]
fn a_death_that_is_undone_is_listed_until_it_is_redone() {
    let mut table = Table::after("pc Hild fighter PLAIN | damage Hild 20 | undo");
    assert_eq!(
        audit::json(&table.campaign, &[], &[])["findings"],
        json!([{"entry": 3, "kinds": ["spared"], "command": null, "was": 2, "gained": ["Hild"]}])
    );
    assert_eq!(
        audit::json(&table.campaign, &[], &[audit::Override::Spared])["findings"],
        json!([])
    );
    table.play("redo");
    assert_eq!(audit::json(&table.campaign, &[], &[])["findings"], json!([]));
}
