//! Nothing reaches the players that they may not know. Most tests play two games that differ only in a secret, and
//! require the players to see the same of both.

use super::Table;
use crate::campaign::players::Witness;
use crate::reports::{chronicle, summary};

const PARTY: &str = "wander off | pc Hild fighter PLAIN | pc Mab mu PLAIN spells=sleep";

/// Their chronicle, their JSON, and how things stood after each entry.
pub(super) fn seen(table: &Table) -> String {
    let mut witness = Witness::new(table.campaign.setup());
    let mut moments = Vec::new();
    for entry in table.campaign.journal().standing() {
        witness.witness(entry);
        moments.push(format!("{:?}", witness.view(0)));
    }
    moments.dedup();
    let view = witness.view(usize::MAX);
    format!(
        "{}{}\n{}",
        chronicle::for_players(&view),
        summary::json_for_players(&view),
        moments.join("\n")
    )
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
        [&first, &second].map(|table| chronicle::for_referee(&table.campaign, |_| ()));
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

#[test]
fn a_mended_entry_stays_secret_unless_it_is_made_public() {
    for (fix, shows) in [
        ("fix 4 note SEEN", false),
        ("secret fix 4 note SEEN", false),
        ("fix 4 public note SEEN", true),
    ] {
        assert_eq!(after(&format!("secret note typo | {fix}")).contains("SEEN"), shows, "{fix}");
    }
    assert!(!after("note typo | secret fix 4 note SEEN").contains("SEEN"));
}

#[test]
fn secret_figures_do_not_show_through_open_entries() {
    look_alike("secret xp Hild {} | xp 100", ["10", "500"]);
    look_alike("give Hild 20 gp | secret give Hild {} gp | buy Hild rope", ["10", "500"]);
    look_alike("secret give Hild {} | drop Hild all | take Mab", ["rope", "2 torches"]);
    look_alike(
        "give Hild rope | secret item Hild rope note={} | hand Hild Mab rope",
        ["frayed", "elven"],
    );
    look_alike("secret rename Hild {} | damage all 1 | xp 10", ["Mira", "Odo"]);
    look_alike("secret clock 4 {} | tick 1 cult | close cult", ["cult wakes", "cult flees"]);
    look_alike("secret table {} | reroll 1", ["npc", "npc | secret reroll 1"]);
    look_alike("spawn orc | secret spawn {} | flee foes | end", ["ghoul", "2 orc"]);
}

#[test]
fn a_hidden_companion_appears_when_named_and_keeps_their_sheet() {
    let script = "secret retainer Spy thief PLAIN notes=traitor gear=\"garlic\" | xp 90 | heal all 1 | order Mab";
    let shown = after(script);
    assert!(
        !shown.contains("Spy") && !shown.contains("÷ 3") && shown.contains("Hild +30"),
        "{shown}"
    );
    let shown = after(&format!("{script} | damage Spy 2"));
    assert!(
        shown.contains("Spy takes 2") && !shown.contains("traitor") && !shown.contains("Garlic"),
        "{shown}"
    );
}

#[test]
fn a_thing_given_in_secret_appears_once_it_is_identified() {
    assert!(after("secret give Hild garlic | identify Hild garlic").contains("- Garlic"));
}
