//! The chronicle, differences, filters and statistics.

use serde_json::json;

use super::Table;
use crate::campaign::players::PlayerView;
use crate::campaign::tally::Tally;
use crate::narration::markup::plain_text;
use crate::reports::changes::{self, Standing};
use crate::reports::filter::Filter;
use crate::reports::{chronicle, statistics};

const EVENING: &str = "wander off | pc Hild fighter PLAIN gear=\"sword, shield\" | note We reach the *gate* <at> dusk. | delve
    spawn 2 goblin hp=3 | round rolled 5 2 | attack Hild goblin-1 rolled 15 4 | secret 1d6 rolled 2 | damage Hild 9 | undo
    rule weapon_reload on | end | force day | save Hild death rolled 3";

#[test]
fn the_chronicle_tells_the_story_and_ends_with_the_sheets() {
    let table = Table::after(EVENING);
    insta::assert_snapshot!("chronicle", chronicle::for_referee(&table.campaign, |_| ()));
    insta::assert_snapshot!(
        "players_chronicle",
        chronicle::for_players(&PlayerView::of(&table.campaign, |_| ()))
    );
}

#[test]
fn a_filter_takes_words_creatures_and_kinds_together() {
    let table = Table::after(EVENING);
    let journal = table.campaign.journal();
    for (text, expected) in [
        ("GATE dusk", &[3][..]),
        ("who:goblin", &[5, 7]),
        ("who:goblin-2", &[5]),
        ("who:hild kind:death", &[7, 9]),
        ("kind:undone", &[9]),
        ("kind:secret", &[8]),
        ("kind:forced", &[13]),
        ("kind:rules", &[11]),
        ("kind:typed kind:check", &[14]),
        ("who:hil", &[]),
    ] {
        let filter = Filter::read(text).unwrap();
        let found: Vec<_> = journal
            .loaded()
            .iter()
            .filter(|entry| filter.admits(entry, journal))
            .map(|entry| entry.n)
            .collect();
        assert_eq!(found, expected, "{text}");
    }
    assert!(Filter::read("kind:fihgt").err().unwrap().contains("did you mean `fight`?"));
}

#[test]
fn a_change_is_told_figure_by_figure() {
    let mut table = Table::after("pc Hild fighter PLAIN gear=\"2 torches\"");
    let before = table.campaign.state().clone();
    table.play("damage Hild 3 | give Hild 5 gp, torch | condition Hild poisoned | spawn orc hp=4");
    let standing = |state| Standing { state, game: table.campaign.game() };
    assert_eq!(
        plain_text(&changes::between(standing(&before), standing(table.campaign.state()))),
        "Hild: Hp 8/8 → 5/8, Load 0 → 5, gp 0 → 5, - Torch ×2, + Torch ×3, + poisoned\n+ orc-1, 4/4 hp"
    );
}

#[test]
fn a_diff_says_where_two_games_part() {
    let start = "pc Hild fighter PLAIN";
    let a = Table::after(&format!("{start} | damage Hild 1"));
    let b = Table::after(&format!("{start} | rule weapon_reload on | pc Pip thief PLAIN"));
    let diff =
        |a: &Table, b: &Table| plain_text(&changes::diff([("a", &a.campaign), ("b", &b.campaign)]));
    let told = diff(&a, &b);
    for expected in [
        "They part at entry 2\n  a: damage Hild 1,",
        "Weapon reload off → on",
        "Hild: Hp 7/8 → 8/8",
        "+ Pip, Thief 1",
    ] {
        assert!(told.contains(expected), "no `{expected}` in\n{told}");
    }
    assert!(diff(&Table::after(start), &a).contains("a ends at entry 1"));
    assert_eq!(
        diff(&a, &a),
        "Their journals agree in all 2 entries.\nTheir rules and parties are the same."
    );
}

#[test]
fn dice_are_counted_by_size_by_character_and_by_whether_typed() {
    let table = Table::after(
        "pc Hild fighter PLAIN | save Hild death rolled 7 | rename Hild Ann | save Ann death rolled 7 | d20 rolled 1 | d20 rolled 2 | undo | 3d2",
    );
    let lots = statistics::json(&Tally::of(table.campaign.journal()));
    let lots: Vec<_> = lots
        .as_array()
        .unwrap()
        .iter()
        .map(|lot| json!([lot["who"], lot["sides"], lot["typed"], lot["rolls"]]))
        .collect();
    assert_eq!(
        lots,
        [json!([null, 2, false, 3]), json!([null, 20, true, 3]), json!(["Ann", 20, true, 2])]
    );
}

#[test]
fn a_loaded_die_is_called_suspect() {
    let verdict = |faces: &str| {
        let table = Table::after(&format!("4d4 rolled {faces}\n").repeat(10));
        plain_text(&statistics::lines(&Tally::of(table.campaign.journal())))
    };
    assert!(
        verdict("4 4 4 1").contains("Every d4, typed: 40 rolls, mean 3.25 (fair 2.5)\n  Suspect")
    );
    assert!(verdict("1 2 3 4").contains("Looks fair."));
}
