//! Bad disks and edited files lose nothing, and each gets a clear message.

use std::fs;
use std::process::Command;

use hireling::store::{self, Session};

use crate::home::{BINARY, Home};
use crate::saves::{HILD, crash_after, edit};

fn bytes(home: &Home) -> Vec<u8> {
    fs::read(home.file("game.ron")).expect("the save")
}

/// What a writer says on refusing the save, which it must leave as it was.
#[track_caller]
fn refusal(home: &Home) -> String {
    let before = bytes(home);
    let message = home.refused(&["run", "game"], "note hello");
    assert_eq!(bytes(home), before);
    message
}

#[cfg(target_os = "linux")]
#[test]
fn a_disk_too_full_to_fold_keeps_the_log() {
    let home = Home::with_game(HILD);
    let before = bytes(&home);
    let mut session = Session::open(&home.file("game.ron")).expect("it opens");
    session.run("damage Hild 3").expect("it plays");
    std::os::unix::fs::symlink("/dev/full", home.file("game.ron.new")).expect("a link");
    assert!(session.close().expect_err("no room").to_string().contains("free some space"));
    assert_eq!(bytes(&home), before);
    assert_eq!(home.inspect("game")["party"][0]["hp"], 5);
}

#[cfg(unix)]
#[test]
fn a_read_only_folder_can_be_read_but_not_played() {
    use std::os::unix::fs::{MetadataExt, PermissionsExt};
    use std::os::unix::process::CommandExt;

    let home = Home::with_game(HILD);
    let before = bytes(&home);
    let allow = |path: &std::path::Path, mode| {
        fs::set_permissions(path, fs::Permissions::from_mode(mode)).expect("a mode");
    };
    fs::remove_file(home.file("game.ron.lock")).expect("a lock file");
    allow(home.path(), 0o755);
    allow(&home.file(""), 0o555);
    let call = |subcommand| {
        let mut command = Command::new(BINARY);
        command.args([subcommand, "game"]).env("HIRELING_HOME", home.path());
        // Permissions do not bind root.
        if home.path().metadata().expect("the home").uid() == 0 {
            command.uid(65534);
        }
        command.output().expect("it runs")
    };
    let played = call("run");
    let verified = call("verify");
    allow(&home.file(""), 0o755);
    assert!(String::from_utf8_lossy(&played.stderr).contains("check its permissions"));
    assert!(verified.status.success());
    assert_eq!(bytes(&home), before);
}

#[test]
fn a_save_cut_at_any_byte_is_refused() {
    let home = Home::with_game("note Noël\n1d6");
    let whole = bytes(&home);
    for length in 0..whole.trim_ascii_end().len() {
        fs::write(home.file("game.ron"), &whole[..length]).expect("it is cut");
        let message = Session::open(&home.file("game.ron")).err().expect("a refusal").to_string();
        assert!(message.contains(", line ") && message.contains("hireling restore"), "{message}");
        assert_eq!(bytes(&home), whole[..length]);
    }
}

#[test]
fn another_saves_log_is_refused() {
    let home = Home::with_game(HILD);
    let other = Home::with_game(HILD);
    crash_after(&other, &["damage Hild 3"]);
    fs::copy(other.file("game.ron.log"), home.file("game.ron.log")).expect("a copy");
    assert!(refusal(&home).contains("the log of another save"));
    assert!(home.file("game.ron.log").exists());
}

#[test]
fn what_cannot_be_read_is_named() {
    for (from, to, expected) in [
        ("weapon_reload", "weapon_relaod", "weapon_relaod"),
        ("format: 2,", "format: 3, <anything>", "a newer hireling"),
        ("hp: 8", "hp: 99999999999", ", line "),
        ("tension: 5", "tension: 255", "tension is at most 6"),
        ("Tension(5)", "Tension(255)", "tension is at most 6"),
    ] {
        let home = Home::with_game(&format!("{HILD}tension 5"));
        edit(&home, "game.ron", |save| save.replace(from, to));
        let message = refusal(&home);
        assert!(message.contains(expected), "{to}: {message}");
    }
}

#[test]
fn absurd_values_never_panic_and_verify_names_them() {
    let script = format!("{HILD}pc Osric cleric\ndamage Hild 1d6 rolled 3\nspawn goblin");
    let original = bytes(&Home::with_game(&script));
    for (from, to) in [
        ("hp: 5", "hp: 2147483647"),
        ("hp: 5", "hp: -2147483648"),
        ("hp:5", "hp:-2147483648"),
        ("max_hp: 8", "max_hp: 0"),
        ("level: 1,", "level: 0,"),
        ("level: 1,", "level: 255,"),
        ("level:1,", "level:255,"),
        ("D(6)", "D(0)"),
        ("hit_die: 8", "hit_die: 0"),
        ("name: \"Osric\"", "name: \"Hild\""),
        ("entries: 4", "entries: 18446744073709551615"),
    ] {
        let home = Home::new();
        fs::create_dir(home.file("")).expect("a folder");
        fs::write(home.file("game.ron"), &original).expect("a copy");
        edit(&home, "game.ron", |save| save.replace(from, to));
        let message = home.refused(&["verify", "game"], "");
        assert!(message.contains("differs at") || message.contains(", line "), "{to}: {message}");
        let calls = ["damage Hild 1", "heal Hild 1", "attack Hild goblin-1", "xp 5000", "undo"];
        let played = calls.map(|line| home.call(&["run", "game"], line));
        for output in played.iter().chain([&home.call(&["inspect", "game"], "")]) {
            assert!(matches!(output.status.code(), Some(0 | 1)), "{to}: {output:?}");
        }
    }
}

#[test]
fn an_editors_habits_change_nothing() {
    let home = Home::with_game(&format!("{HILD}damage Hild 1d6"));
    let before = home.inspect("game");
    edit(&home, "game.ron", |save| {
        let lines = save.replace("    ", "\t").replace('\n', " // mine\r\n  ");
        format!("\u{feff}/* format: 9 */\r\n{lines}")
    });
    assert_eq!(home.inspect("game"), before);
    home.ok(&["run", "game"], "undo");
    assert_eq!(home.inspect("game")["party"][0]["hp"], 8);
    home.ok(&["verify", "game"], "");
}

#[test]
fn restoring_keeps_what_it_replaces() {
    let home = Home::with_game(HILD);
    home.ok(&["run", "game"], "damage Hild 3");
    crash_after(&home, &["damage Hild 1"]);
    let listed = home.ok(&["restore", "game"], "");
    assert!(listed.starts_with("1  entry 1, ") && listed.contains("2  the beginning"), "{listed}");
    assert!(home.refused(&["restore", "game", "3"], "").contains("no backup 3"));
    home.ok(&["restore", "game", "1"], "");
    assert_eq!(home.inspect("game")["party"][0]["hp"], 8);
    home.ok(&["restore", "game", "2"], "");
    assert_eq!(home.inspect("game")["entries"], 0);
    assert_eq!(home.inspect("game-replaced-1")["party"][0]["hp"], 4);
    assert_eq!(home.inspect("game-replaced-2")["party"][0]["hp"], 8);
}

#[test]
fn a_deleted_save_comes_back_but_not_from_a_damaged_backup() {
    let home = Home::with_game(HILD);
    home.ok(&["run", "game"], "damage Hild 3");
    fs::remove_file(home.file("game.ron")).expect("the save");
    edit(&home, "game.ron.bak2", |save| save[..50].to_owned());
    assert!(home.refused(&["restore", "game", "2"], "").contains("cut short"));
    home.ok(&["restore", "game", "1"], "");
    assert_eq!(store::read(&home.file("game.ron")).expect("it opens").entries(), 1);
}

#[cfg(unix)]
#[test]
fn a_disk_too_full_for_a_command_refuses_it() {
    let home = Home::with_game(HILD);
    let before = bytes(&home);
    // A limit on the size of files stands in for the disk, and cuts the write short just as it would.
    let script = format!("ulimit -f 1; echo note {} | \"$0\" run game", "x".repeat(2000));
    let output = Command::new("sh")
        .args(["-c", &script, BINARY])
        .env("HIRELING_HOME", home.path())
        .output()
        .expect("it runs");
    let message = String::from_utf8_lossy(&output.stderr);
    assert!(message.contains("NOT SAVED") && message.contains("ulimit -f"), "{message}");
    assert!(output.stdout.is_empty() && bytes(&home) == before);
    assert_eq!(
        home.ok(&["run", "game", "--json"], "note room"),
        "{\"entry\":2,\"text\":\"Note: room\"}\n"
    );
}

#[test]
fn an_edit_is_named_with_both_values() {
    let home = Home::with_game(&format!("{HILD}damage Hild 3\n2d6 rolled 1 2"));
    edit(&home, "game.ron", |save| save.replace("hp: 5", "hp: 2147483647"));
    let notices = Session::open(&home.file("game.ron")).expect("it opens").notices().concat();
    assert!(
        notices.contains("party.Hild.hp: the file holds 2147483647, and its journal gives 5"),
        "{notices}"
    );
    edit(&home, "game.ron", |save| save.replace("amount:3", "amount:4"));
    let message = home.refused(&["verify", "game"], "");
    assert!(
        message.contains("entry 2 (`damage Hild 3`)")
            && message.contains("amount: the save has 4, the replay gives 3"),
        "{message}"
    );
}

#[test]
fn an_inquiry_finds_every_edit_however_long_ago() {
    let home = Home::with_game("pc Hild fighter hp=5 xp=10");
    edit(&home, "game.ron", |text| {
        text.replacen(" hp: 5,", " hp: 4,", 1).replacen("xp: 10,", "xp: 999,", 1)
    });
    home.ok(&["run", "game"], &"1d6\n".repeat(300));
    let found: serde_json::Value =
        serde_json::from_str(&home.ok(&["audit", "game", "--json"], "")).expect("JSON");
    let edits: Vec<_> = found["edits"].as_array().expect("a list").iter().collect();
    assert_eq!(
        edits,
        [
            "party.Hild.hp: the file holds 4, and its journal gives 5",
            "party.Hild.nature.Character.xp: the file holds 999, and its journal gives 10"
        ]
    );
}

#[test]
fn verify_goes_on_past_a_forged_die() {
    let home = Home::with_game("pc Hild fighter hp=5\ncheck Hild str\ncheck Hild dex");
    let forged = |part: &str| {
        format!(
            "{}{}",
            if part.starts_with("3]") { 4 } else { 3 },
            part.trim_start_matches(char::is_numeric)
        )
    };
    edit(&home, "game.ron", |text| {
        let mut parts = text.split("1d20 [").map(str::to_owned);
        let start = parts.next().expect("a head");
        parts.fold(start, |text, part| text + "1d20 [" + &forged(&part))
    });
    let message = home.refused(&["verify", "game"], "");
    for (line, entry) in message.lines().zip([2, 3]) {
        assert!(
            line.contains(&format!("entry {entry} ")) && line.contains("the face of a d20"),
            "{message}"
        );
    }
    assert_eq!(message.lines().count(), 3, "{message}");
}
