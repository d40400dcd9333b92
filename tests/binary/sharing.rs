//! The readers of a save: they follow a live game, and write nothing.

use std::collections::BTreeMap;
use std::fs;

use hireling::store::Session;

use crate::home::Home;
use crate::pty::{Pty, eventually};
use crate::saves::{HILD, crash_after};

#[test]
fn the_players_screen_follows_the_game_and_keeps_its_secrets() {
    let home = Home::with_game(HILD);
    let mut screen = Pty::start(&home, &["watch", "game"]);
    screen.send("", "Hild joins");
    let mut session = Session::open(&home.file("game.ron")).expect("it opens");
    for line in [
        "spawn ogre hp=77",
        "secret note ambush",
        "treasure S rolled 4 4",
        "secret give Hild rope",
        "damage ogre 5",
        "note oops",
    ] {
        session.run(line).expect("it plays");
    }
    screen.send("", "oops");
    let text = screen.text();
    assert!(text.contains("ogre-1 takes 5"), "{text}");
    for secret in ["77", "72", "ambush", "8 gp", "Rope"] {
        assert!(!text.contains(secret), "`{secret}` in\n{text}");
    }
    session.run("undo").expect("it plays");
    session.close().expect("it folds");
    home.ok(&["run", "game"], "damage Hild 3");
    screen.send("", "5/8");
    assert!(!screen.text().contains("oops"));
    home.ok(&["restore", "game", "1"], "");
    screen.send("", "8/8");
    screen.send("q", "");
    eventually(|| screen.is_restored(), || screen.text());
}

#[test]
fn no_reader_writes_anything() {
    let home = Home::with_game(HILD);
    crash_after(&home, &["damage Hild 3"]);
    let files = || {
        let paths = [home.path().to_owned(), home.file("")]
            .into_iter()
            .flat_map(|folder| fs::read_dir(folder).expect("a folder"));
        let stamped = |path: std::path::PathBuf| {
            (
                path.clone(),
                (fs::read(&path).ok(), path.metadata().and_then(|file| file.modified()).ok()),
            )
        };
        paths.map(|file| stamped(file.expect("a file").path())).collect::<BTreeMap<_, _>>()
    };
    let before = files();
    assert!(home.ok(&["export", "game"], "").contains("Hild takes 3, now 5 hp."));
    assert!(home.ok(&["diff", "game", "game"], "").contains("agree in all 2 entries"));
    for reader in ["inspect", "verify", "stats"] {
        home.ok(&[reader, "game"], "");
    }
    for (reader, keys, expected) in [("inspect", "G1\r", "After entry 1"), ("watch", "", "5/8")] {
        let mut screen = Pty::start(&home, &[reader, "game"]);
        screen.send("", "q quit");
        screen.send(keys, expected);
        screen.send("q", "");
        assert!(screen.child.wait().expect("it ends").success());
    }
    assert_eq!(files(), before);
}

#[test]
fn a_full_export_has_every_entry_and_its_dice_and_the_players_one_no_loyalty() {
    let home = Home::with_game(
        "pc Hild fighter hp=8\nretainer Tam fighter loyalty=11\nset Tam loyalty=12\ndamage Hild 1d6 rolled 5\nundo",
    );
    let full = home.ok(&["export", "game", "--full"], "");
    assert!(
        full.lines()
            .any(|line| line.starts_with("- **4** (undone) damage Hild") && line.contains("5✎")),
        "{full}"
    );
    assert!(
        full.contains("Loyalty")
            && !home.ok(&["export", "game", "--players"], "").to_lowercase().contains("loyalty")
    );
}

#[test]
fn the_table_exports_without_a_shell_and_overwrites_nothing() {
    let home = Home::with_game("note In the open.\nsecret note The canary.");
    home.ok(&["run", "game"], "export players\nexport players\nexport story tale.md\nexport vault");
    let read = |path| std::fs::read_to_string(path).expect("an export");
    assert_eq!(
        read(home.file("game-players-chronicle-2.md")),
        home.ok(&["export", "game", "--players"], "")
    );
    assert_eq!(read(home.path().join("tale.md")), home.ok(&["export", "game", "--story"], ""));
    assert!(home.file("game-vault").is_dir());
    assert!(home.refused(&["run", "game"], "export tale.md").contains("never overwritten"));
}
