//! Other programs change an open campaign's files, and no line of play is lost.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Command, Output, Stdio};
use std::sync::LazyLock;

use hireling::store::{self, Session};

use crate::home::{BINARY, Home};
use crate::saves::crash_after;

const SAVE: &str = "game.ron";
const LOG: &str = "game.ron.log";
const LOCK: &str = "game.ron.lock";
const KEPT: &str = "game-kept-1.ron";

/// A campaign, and what another machine made of it with `note other`.
struct Sample {
    save: Vec<u8>,
    entries: u64,
    their_log: Vec<u8>,
    their_save: Vec<u8>,
}

static SHORT: LazyLock<Sample> = LazyLock::new(|| Sample::new("note first\n"));
/// It is opened by its tail, and large enough for the rest to be read by a thread.
static LONG: LazyLock<Sample> = LazyLock::new(|| {
    let early = format!("note {}\n", "x".repeat(60_000)).repeat(9);
    let late = format!("note {}\n", "y".repeat(200)).repeat(400);
    Sample::new(&format!("note first\n{early}{late}"))
});

impl Sample {
    fn new(script: &str) -> Self {
        let home = Home::with_game(script);
        let save = read(&home, SAVE);
        crash_after(&home, &["note other"]);
        let their_log = read(&home, LOG);
        home.ok(&["run", "game"], "");
        let entries = script.lines().count() as u64;
        Self { save, entries, their_log, their_save: read(&home, SAVE) }
    }

    fn home(&self) -> Home {
        let home = Home::new();
        fs::create_dir(home.file("")).expect("a folder");
        fs::write(home.file(SAVE), &self.save).expect("a copy");
        home
    }

    /// Asserts that a campaign opens whole, with these notes after the sample's.
    #[track_caller]
    fn is_followed_by(&self, save: &Path, notes: &[&str]) {
        let entries = store::read(save).expect("it opens").entries();
        assert_eq!(entries, self.entries + notes.len() as u64, "{}", save.display());
        let log = fs::read_to_string(save.with_extension("ron.log")).unwrap_or_default();
        let text = fs::read_to_string(save).expect("the save") + &log;
        for note in notes.iter().chain(&["first"]) {
            assert!(text.contains(&format!("command:\"note {note}\"")), "{note} is lost");
        }
    }
}

fn read(home: &Home, file: &str) -> Vec<u8> {
    fs::read(home.file(file)).expect("the file")
}

fn delete(home: &Home, file: &str) {
    _ = fs::remove_file(home.file(file));
}

fn rename_over(home: &Home, file: &str, bytes: &[u8]) {
    fs::write(home.file("arriving"), bytes).expect("it is written");
    fs::rename(home.file("arriving"), home.file(file)).expect("it is renamed");
}

/// In place, with the time set back as a sync tool would.
fn overwrite(home: &Home, file: &str, bytes: &[u8]) {
    let modified = home.file(file).metadata().and_then(|file| file.modified());
    let mut file = File::create(home.file(file)).expect("it opens");
    file.write_all(bytes).expect("it is written");
    _ = modified.map(|time| file.set_modified(time));
}

/// Changes the bytes of a file, if it is there.
fn alter(home: &Home, file: &str, change: impl FnOnce(String) -> String) {
    if let Ok(text) = fs::read_to_string(home.file(file)) {
        overwrite(home, file, change(text).as_bytes());
    }
}

#[cfg(unix)]
fn put_file_in_place_of_folder(home: &Home) {
    fs::remove_dir_all(home.file("")).expect("it goes");
    fs::write(home.path().join("campaigns"), "").expect("a file takes its name");
}

fn open(home: &Home) -> Session {
    Session::open(&home.file(SAVE)).expect("it opens")
}

fn play(session: &mut Session, notes: &[&str]) {
    notes.iter().for_each(|note| _ = session.run(&format!("note {note}")).expect("it plays"));
}

/// What follows the change.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Then {
    PlayAndQuit,
    PlayAndCrash,
    Quit,
    Drop,
}

struct Ended {
    home: Home,
    notes: &'static [&'static str],
    /// The notices, and the error of closing.
    said: String,
}

/// Plays `note early`, makes the change, and ends play.
fn play_through(sample: &Sample, then: Then, change: impl FnOnce(&Home)) -> Ended {
    let home = sample.home();
    let mut session = open(&home);
    play(&mut session, &["early"]);
    change(&home);
    let plays = matches!(then, Then::PlayAndQuit | Then::PlayAndCrash);
    let notes: &[&str] = if plays { &["early", "later", "last"] } else { &["early"] };
    play(&mut session, &notes[1..]);
    let mut said = session.notices().concat();
    match then {
        Then::PlayAndQuit => session.close().expect("it closes"),
        Then::Quit => said.extend(session.close().err().map(|error| error.to_string())),
        Then::PlayAndCrash => std::mem::forget(session),
        Then::Drop => drop(session),
    }
    Ended { home, notes, said }
}

fn each_way(test: impl Fn(&Sample, Then)) {
    for then in [Then::PlayAndQuit, Then::PlayAndCrash, Then::Quit, Then::Drop] {
        println!("short, {then:?}");
        test(&SHORT, then);
        println!("long, {then:?}");
        test(&LONG, then);
    }
}

/// Play goes on under the same name, and the next command has `notice`, or none if that is empty.
fn carries_on(notice: &str, change: impl Fn(&Home)) {
    each_way(|sample, then| {
        let Ended { home, notes, said } = play_through(sample, then, &change);
        sample.is_followed_by(&home.file(SAVE), notes);
        assert!(!home.file(KEPT).exists());
        if notes.len() > 1 {
            assert!(said.contains(notice) && said.is_empty() == notice.is_empty(), "{said}");
        }
    });
}

/// Our game is kept under a new name, and `file` stays as `change` left it. `theirs` are the notes that it then holds.
fn parts_ways(file: &str, theirs: Option<&[&str]>, change: impl Fn(&Home, &Sample)) {
    each_way(|sample, then| {
        let mut left = Vec::new();
        let Ended { home, notes, said } = play_through(sample, then, |home| {
            change(home, sample);
            left = read(home, file);
        });
        sample.is_followed_by(&home.file(KEPT), notes);
        assert!(read(&home, file) == left, "{file} was touched");
        theirs.into_iter().for_each(|theirs| sample.is_followed_by(&home.file(SAVE), theirs));
        assert!(then == Then::Drop || said.contains("now the campaign `game-kept-1`"), "{said}");
        assert!(!home.file("game-kept-2.ron").exists());
    });
}

#[test]
fn a_deleted_file_is_written_again() {
    carries_on("The save was deleted", |home| delete(home, SAVE));
    carries_on("The side log was deleted", |home| delete(home, LOG));
    carries_on("", |home| delete(home, LOCK));
}

#[test]
fn a_log_cut_short_is_written_again() {
    carries_on("cut short", |home| alter(home, LOG, |log| log[..log.len() - 9].into()));
    carries_on("cut short", |home| overwrite(home, LOG, b""));
}

#[cfg(unix)]
#[test]
fn a_deleted_or_renamed_folder_is_made_again() {
    carries_on("deleted or moved", |home| fs::remove_dir_all(home.file("")).expect("it goes"));
    carries_on("deleted or moved", |home| {
        fs::rename(home.file(""), home.path().join("moved")).expect("it moves");
    });
}

#[cfg(unix)]
#[test]
fn the_same_bytes_change_nothing() {
    for put in [rename_over, overwrite] {
        carries_on("", |home| {
            [SAVE, LOG, LOCK].into_iter().for_each(|file| put(home, file, &read(home, file)));
        });
    }
}

#[test]
fn another_machines_save_is_kept_beside_ours() {
    for put in [rename_over, overwrite] {
        parts_ways(SAVE, Some(&["other"]), |home, sample| put(home, SAVE, &sample.their_save));
    }
}

#[cfg(unix)]
#[test]
fn another_machines_log_is_kept_beside_ours() {
    for put in [rename_over, overwrite] {
        parts_ways(LOG, Some(&["other"]), |home, sample| put(home, LOG, &sample.their_log));
    }
    parts_ways(LOG, Some(&["other"]), |home, sample| {
        delete(home, SAVE);
        rename_over(home, LOG, &sample.their_log);
    });
}

#[test]
fn a_file_that_may_still_be_arriving_is_left_alone() {
    parts_ways(SAVE, None, |home, _| overwrite(home, SAVE, b""));
    parts_ways(SAVE, None, |home, _| alter(home, SAVE, |save| save + "more"));
    parts_ways(LOG, None, |home, _| alter(home, LOG, |log| log + "more\n"));
}

#[test]
fn a_change_that_keeps_the_size_and_the_time_is_found() {
    for sample in [&SHORT, &LONG] {
        let Ended { home, notes, said } = play_through(sample, Then::PlayAndQuit, |home| {
            // A backup that is a hard link is overwritten with it.
            fs::hard_link(home.file(SAVE), home.file("game.ron.bak1")).expect("a link");
            alter(home, SAVE, |save| save.replace("first", "FIRST"));
        });
        sample.is_followed_by(&home.file(KEPT), notes);
        assert!(said.contains("changed the save"), "{said}");
        assert!(String::from_utf8_lossy(&read(&home, SAVE)).contains("note FIRST"));
    }
}

#[test]
fn a_log_that_appears_is_not_written_to() {
    for sample in [&SHORT, &LONG] {
        let home = sample.home();
        let mut session = open(&home);
        rename_over(&home, LOG, &sample.their_log);
        play(&mut session, &["later"]);
        assert!(session.notices().concat().contains("changed the side log"));
        session.close().expect("it closes");
        sample.is_followed_by(&home.file(SAVE), &["other"]);
        sample.is_followed_by(&home.file(KEPT), &["later"]);
    }
}

#[test]
fn quitting_without_a_command_copies_only_what_would_be_lost() {
    for sample in [&SHORT, &LONG] {
        let quit_after = |change: &dyn Fn(&Home)| {
            let home = sample.home();
            let session = open(&home);
            change(&home);
            (session.close().is_ok(), home)
        };
        for (file, theirs) in [(SAVE, &sample.their_save), (LOG, &sample.their_log)] {
            let (is_quiet, home) = quit_after(&|home| rename_over(home, file, theirs));
            assert!(is_quiet && !home.file(KEPT).exists() && read(&home, file) == *theirs);
        }
        let (is_quiet, home) = quit_after(&|home| delete(home, SAVE));
        assert!(is_quiet && read(&home, SAVE) == sample.save);
        let (is_quiet, home) = quit_after(&|home| rename_over(home, SAVE, b"("));
        assert!(!is_quiet && read(&home, KEPT) == sample.save && read(&home, SAVE) == b"(");
    }
}

#[cfg(unix)]
#[test]
fn two_writers_after_a_deleted_lock_each_keep_their_game() {
    for sample in [&SHORT, &LONG] {
        for before in [&[][..], &["early"]] {
            let home = sample.home();
            let mut first = open(&home);
            play(&mut first, before);
            delete(&home, LOCK);
            let mut second = open(&home);
            play(&mut first, &["later"]);
            play(&mut second, &["other"]);
            assert!(first.notices().concat().contains("took the lock"));
            assert!(second.notices().is_empty());
            assert!(home.refused(&["run", "game-kept-1"], "").contains("open in another"));
            first.close().and_then(|()| second.close()).expect("both close");
            sample.is_followed_by(&home.file(KEPT), &[before, &["later"]].concat());
            sample.is_followed_by(&home.file(SAVE), &[before, &["other"]].concat());
        }
    }
}

#[cfg(unix)]
#[test]
fn a_replaced_lock_is_taken_again() {
    let home = SHORT.home();
    let mut session = open(&home);
    rename_over(&home, LOCK, b"other");
    play(&mut session, &["later"]);
    assert!(home.refused(&["run", "game"], "").contains("open in another"));
}

#[test]
fn undo_reaches_history_that_was_overwritten() {
    let home = LONG.home();
    let mut session = open(&home);
    play(&mut session, &["early"]);
    overwrite(&home, SAVE, b"");
    (0..=LONG.entries).for_each(|_| _ = session.run("undo").expect("it is undone"));
    session.close().expect("it closes");
    let verified = home.ok(&["verify", "game-kept-1"], "");
    assert!(verified.contains(&format!("All {} entries", 2 * (LONG.entries + 1))), "{verified}");
}

#[cfg(unix)]
#[test]
fn with_nowhere_to_write_a_command_is_refused_and_quitting_says_so() {
    let home = SHORT.home();
    let mut session = open(&home);
    play(&mut session, &["early"]);
    put_file_in_place_of_folder(&home);
    assert!(session.run("note later").expect_err("no folder").to_string().starts_with("NOT SAVED"));
    assert!(session.close().expect_err("no folder").to_string().contains("could NOT be written"));
}

/// Pipes `note early` to `hireling run`, makes the change once it is shown, and then pipes `rest`.
fn pipe_through(home: &Home, change: impl FnOnce(), rest: &str) -> Output {
    let mut child = Command::new(BINARY)
        .args(["run", "game"])
        .env("HIRELING_HOME", home.path())
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .expect("it starts");
    let mut input = child.stdin.take().expect("a pipe");
    let mut output = BufReader::new(child.stdout.take().expect("a pipe"));
    input.write_all(b"note early\n").expect("it is sent");
    output.read_line(&mut String::new()).expect("a result");
    change();
    input.write_all(rest.as_bytes()).expect("it is sent");
    drop(input);
    child.wait_with_output().expect("it ends")
}

#[test]
fn a_piped_script_is_told_on_a_command_and_on_quitting() {
    for (rest, notes) in [("note later\n", &["early", "later"][..]), ("", &["early"])] {
        let home = SHORT.home();
        let ended = pipe_through(&home, || rename_over(&home, SAVE, &SHORT.their_save), rest);
        let said = String::from_utf8_lossy(&ended.stderr);
        assert!(ended.status.success() && said.matches("`game-kept-1`").count() == 1, "{said}");
        SHORT.is_followed_by(&home.file(KEPT), notes);
        SHORT.is_followed_by(&home.file(SAVE), &["other"]);
    }
}

#[cfg(unix)]
#[test]
fn a_script_whose_game_cannot_be_written_again_fails() {
    let home = SHORT.home();
    let ended = pipe_through(&home, || put_file_in_place_of_folder(&home), "");
    let said = String::from_utf8_lossy(&ended.stderr);
    assert!(ended.status.code() == Some(1) && said.contains("could NOT be written"), "{said}");
}

#[cfg(unix)]
#[test]
fn the_screen_says_where_the_game_went_and_resumes_it() {
    let home = SHORT.home();
    let mut screen = crate::pty::Pty::start(&home, &["play", "game"]);
    screen.send("", "Note: first");
    screen.send("note early\r", "Note: early");
    rename_over(&home, SAVE, &SHORT.their_save);
    screen.send("note later\r", "`game-kept-1`");
    screen.send("quit\r", "");
    assert!(screen.child.wait().expect("it ends").success());
    // It is said again on the ordinary screen, where no key clears it.
    let is_repeated = || screen.is_restored() && screen.text().contains("game-kept-1");
    crate::pty::eventually(is_repeated, || screen.text());
    SHORT.is_followed_by(&home.file(KEPT), &["early", "later"]);
    crate::pty::Pty::start(&home, &[]).send("", "Note: later");
}

#[cfg(unix)]
#[test]
fn a_limit_on_file_size_while_folding_leaves_the_log() {
    let home = LONG.home();
    let output = Command::new("sh")
        .args(["-c", "ulimit -f 64; echo note early | \"$0\" run game", BINARY])
        .env("HIRELING_HOME", home.path())
        .output()
        .expect("it runs");
    let said = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success() && said.contains("safe in the side log"), "{output:?}");
    assert!(read(&home, SAVE) == LONG.save && !home.file("game.ron.new").exists());
    LONG.is_followed_by(&home.file(SAVE), &["early"]);
}

#[test]
fn a_device_name_gets_a_file_that_windows_can_hold() {
    let home = SHORT.home();
    home.ok(&["new", "Con"], "");
    assert!(home.file("Con_.ron").exists());
    assert_eq!(home.inspect("con")["entries"], 0);
    if cfg!(unix) {
        fs::rename(home.file(SAVE), home.file("Aux.ron")).expect("it is renamed");
        assert_eq!(home.inspect("Aux")["entries"], 1);
    }
}
