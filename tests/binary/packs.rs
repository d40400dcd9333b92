//! Users' packs.

use std::fs;

use crate::home::Home;

const PACK: &str = r#"(
    monsters: [(name: "Goblin", ac: 2, hd: "3"), (name: "Coward", hd: "1", morale: 1)],
    classes: [(name: "Gnome", hit_die: 4, prime: [dex], xp: [0, 100], bands: [(1, 19, (8, 9, 10, 13, 12))])],
)"#;

fn with_packs() -> Home {
    let home = Home::with_game("");
    fs::create_dir(home.path().join("packs")).expect("a folder");
    fs::write(
        home.path().join("packs/good.ron"),
        format!("\u{feff}{}", PACK.replace('\n', "\r\n")),
    )
    .expect("a pack");
    fs::write(home.path().join("packs/bad.ron"), "(\n    spells: [(name: \"Zap\", levle: 1)],\n)")
        .expect("a pack");
    home
}

#[test]
fn a_pack_replaces_entries_and_a_bad_one_is_named_with_its_line() {
    let output = with_packs().call(&["look", "goblin"], "");
    assert!(String::from_utf8_lossy(&output.stdout).contains("AC 2 [17]  HD 3  THAC0 17"));
    let complaints = String::from_utf8_lossy(&output.stderr);
    assert!(complaints.contains("bad.ron, line 2") && complaints.contains("levle"), "{complaints}");
    assert!(complaints.contains("good.ron, line 2: in `Coward`, `morale`"), "{complaints}");
}

#[test]
fn a_save_plays_on_and_verifies_without_the_pack() {
    let home = with_packs();
    home.ok(&["run", "game"], "pc Fen gnome hp=3 dex=9");
    fs::remove_dir_all(home.path().join("packs")).expect("the packs go");
    assert!(home.ok(&["run", "game"], "xp 100").contains("Fen reaches level 2"));
    home.ok(&["verify", "game"], "");
}
