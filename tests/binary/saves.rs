//! A save is never lost or harmed.

use std::fs;

use hireling::store::{self, Session};

use crate::home::Home;

pub const HILD: &str = "pc Hild fighter scores=10,10,10,10,10,10 hp=8 gp=0\n";

/// Plays the lines and stops as a crash would, leaving them in the side log.
pub fn crash_after(home: &Home, lines: &[&str]) {
    let mut session = Session::open(&home.file("game.ron")).expect("it opens");
    lines.iter().for_each(|line| _ = session.run(line).expect("it plays"));
}

pub fn edit(home: &Home, file: &str, change: impl FnOnce(String) -> String) {
    let text = fs::read_to_string(home.file(file)).expect("the file");
    fs::write(home.file(file), change(text)).expect("it is written");
}

#[test]
fn readers_see_the_side_log_and_a_writer_folds_it() {
    let home = Home::with_game(HILD);
    crash_after(&home, &["damage Hild 3"]);
    assert_eq!(home.inspect("game")["party"][0]["hp"], 5);
    assert!(home.file("game.ron.log").exists());
    home.ok(&["run", "game"], "");
    assert!(!home.file("game.ron.log").exists());
    assert_eq!(home.inspect("game")["party"][0]["hp"], 5);
    assert_eq!(store::read(&home.file("game.ron.bak1")).expect("the backup opens").entries(), 1);
}

#[test]
fn a_crash_between_folding_and_removing_the_log_doubles_nothing() {
    let home = Home::with_game(HILD);
    crash_after(&home, &["damage Hild 3"]);
    let log = fs::read(home.file("game.ron.log")).expect("a log");
    home.ok(&["run", "game"], "");
    fs::write(home.file("game.ron.log"), log).expect("it is put back");
    home.ok(&["run", "game"], "damage Hild 1");
    assert_eq!(home.inspect("game")["party"][0]["hp"], 4);
}

#[test]
fn a_torn_last_line_is_dropped_with_a_notice() {
    let home = Home::with_game(HILD);
    crash_after(&home, &["damage Hild 3", "damage Hild 1"]);
    edit(&home, "game.ron.log", |log| log[..log.len() - 9].to_owned());
    let output = home.call(&["run", "game"], "note on we go");
    assert!(String::from_utf8_lossy(&output.stderr).contains("half written"));
    assert_eq!(home.inspect("game")["party"][0]["hp"], 5);
    home.ok(&["verify", "game"], "");
}

#[test]
fn a_second_writer_is_refused_but_a_reader_is_not() {
    let home = Home::with_game(HILD);
    let _first = Session::open(&home.file("game.ron")).expect("it opens");
    assert!(home.refused(&["run", "game"], "note hello").contains("open in another hireling"));
    assert_eq!(home.inspect("game")["entries"], 1);
}

#[test]
fn a_command_that_the_disk_refuses_is_not_done() {
    let home = Home::with_game(HILD);
    let mut session = Session::open(&home.file("game.ron")).expect("it opens");
    fs::create_dir(home.file("game.ron.log")).expect("the log's name is taken");
    assert!(session.run("damage Hild 3").expect_err("no log").to_string().starts_with("NOT SAVED"));
    fs::remove_dir(home.file("game.ron.log")).expect("it is freed");
    assert_eq!(session.run("damage Hild 1").expect("it plays").text, "Hild takes 1, now 7 hp");
}

#[test]
fn undo_reaches_the_beginning_of_a_long_save_opened_by_its_tail() {
    let wounds = format!("note {}\ndamage Hild 1\n", "x".repeat(400)).repeat(600);
    let home = Home::with_game(&format!("pc Hild fighter hp=1000\n{wounds}"));
    home.ok(&["run", "game"], "undo\nundo\nundo");
    assert_eq!(home.inspect("game")["party"][0]["hp"], 402);
    home.ok(&["run", "game"], &"undo\n".repeat(1197));
    assert_eq!(home.inspect("game")["party"][0]["hp"], 1000);
    home.ok(&["run", "game"], &"redo\n".repeat(1200));
    assert_eq!(home.inspect("game")["party"][0]["hp"], 400);
    assert!(home.ok(&["verify", "game"], "").contains("All 3601 entries"));
}

#[test]
fn verify_names_what_was_edited() {
    let home = Home::with_game(&format!("{HILD}damage Hild 3"));
    edit(&home, "game.ron", |save| save.replace("hp: 5", "hp: 7"));
    assert!(
        home.refused(&["verify", "game"], "")
            .contains("party.Hild.hp: the file holds 7, and its journal gives 5")
    );
    edit(&home, "game.ron", |save| save.replace("amount:3", "amount:1"));
    assert!(home.refused(&["verify", "game"], "").contains("entry 2 (`damage Hild 3`)"));
}
