//! Nothing reaches the players that they may not know. Most tests play two games that differ only in a secret, and
//! require the players to see the same of both.

use super::Table;
use crate::campaign::players::Players;
use crate::narration::{gear, joined, players};
use crate::reports::chronicle::{Audience, chronicle};
use crate::reports::status;

const PARTY: &str = "wander off | pc Hild fighter PLAIN | pc Mab mu PLAIN spells=sleep";

/// Their chronicle, and everything in the scene after each entry.
pub(super) fn seen(table: &Table) -> String {
    let (mut view, mut scenes) = (Players::new(table.campaign.setup()), Vec::new());
    for entry in table.campaign.journal().standing() {
        view.witness(entry);
        let scene = view.scene();
        let clock = joined(status::clock(&scene.state, table.campaign.game(), false), " ");
        let (figures, ground) =
            (scene.figures.iter().map(players::figure), scene.state.ground.iter().map(gear::label));
        scenes.push(format!(
            "{clock} {} {} {:?}",
            joined(figures, " "),
            joined(ground, " "),
            scene.state
        ));
    }
    scenes.dedup();
    chronicle(&table.campaign, Audience::Players, |_| ()) + &scenes.join("\n")
}

fn after(script: &str) -> String {
    seen(&Table::after(&format!("{PARTY} | {script}")))
}

#[track_caller]
fn look_alike(script: &str, secrets: [&str; 2]) {
    let [first, second] = secrets
        .map(|secret| format!("{PARTY} | {}", script.replace("{}", secret)))
        .map(|script| Table::after(&script));
    let [first_in_full, second_in_full] =
        [&first, &second].map(|table| chronicle(&table.campaign, Audience::Referee, |_| ()));
    assert_ne!(first_in_full, second_in_full, "the referee sees no difference either");
    assert_eq!(seen(&first), seen(&second));
}

#[test]
fn the_seed_does_not_show() {
    let [mut first, mut second] =
        [123_456_789, 987_654_321].map(|seed| Table::of(crate::rules::System::Bx, seed));
    for table in [&mut first, &mut second] {
        table.play(&format!("{PARTY} | spawn 2 ogre | treasure A"));
    }
    assert_eq!(seen(&first), seen(&second));
}

#[test]
fn a_secret_entry_leaves_no_trace() {
    for secret in [
        "1d20",
        "note The abbot lies.",
        "spawn 2 ghoul",
        "give Hild 5 gp, rope",
        "condition Hild cursed ac=-2",
        "set Hild notes=spy",
        "pc Spy thief",
        "thread The traitor",
        "timer 3 turns the flood",
        "damage Hild 2",
        "rule encumbrance none",
    ] {
        look_alike("{} | note Onward. | turn", [&format!("secret {secret}"), ""]);
    }
    look_alike("delve | listen rolled {}", ["1 1", "6 6"]);
    look_alike("delve | search rolled {}", ["1 1", "6 6"]);
    look_alike("secret set Hild notes={} | set Hild notes=brave", ["spy", "ghost"]);
    look_alike("secret spawn {} | end", ["ghoul", "orc"]);
}

#[test]
fn what_was_undone_is_unseen() {
    assert_eq!(
        after("note The abbot lies. | undo | secret note Twice. | undo | redo | turn"),
        after("turn")
    );
}

#[test]
fn foes_hit_points_do_not_show() {
    let fight = "round rolled 6 1 | attack Hild ogre rolled 19 2 | damage ogre 3 | heal ogre 2 | set ogre max_hp=40 | attack ogre Hild rolled 2";
    look_alike(&format!("spawn ogre hp={{}} | {fight}"), ["17", "31"]);
    assert!(
        after(&format!("spawn ogre hp=17 | {fight}"))
            .contains("Hild hits ogre-1, bare hands. ogre-1 takes 2.")
    );
}

#[test]
fn a_hoard_shows_only_as_it_is_taken() {
    look_alike("treasure S rolled {} | turn | leave", ["1 1", "4 4"]);
    assert!(after("treasure S rolled 4 3 | take Hild").contains("Hild picks up 7 gp"));
}

#[test]
fn an_unidentified_item_shows_only_its_looks() {
    let found = |item: &str, then: &str| format!("give Hild {item} | {then}");
    let wield = "equip Hild sword | spawn ogre hp=30 | attack Hild ogre rolled 1 | hand Hild Mab sword | drop Mab sword";
    look_alike(&found("sword {} identified=no", wield), ["+1", "+3"]);
    look_alike(&found("shield {} identified=no", "equip Hild shield"), ["+1", "+2"]);
    look_alike(&found("potion of {} identified=no", "use Hild potion"), ["invisibility", "speed"]);
    look_alike(
        &found("ring of {} identified=no", "equip Hild ring"),
        ["protection", "fire resistance"],
    );
    assert!(after(&found("sword +2 identified=no", "identify Hild sword")).contains("Sword +2"));
}

#[test]
fn an_ambusher_appears_when_it_strikes() {
    let shown = after("secret spawn ghoul | secret spawn orc | attack orc Hild rolled 1");
    assert!(shown.contains("orc-1 misses Hild") && !shown.contains("ghoul"), "{shown}");
}
