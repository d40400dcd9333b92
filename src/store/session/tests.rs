//! Sessions on saves that are long, full, damaged or changed meanwhile.

use std::fs;

use super::*;
use crate::campaign::Setup;
use crate::random::Seed;
use crate::store;

fn open_new(path: &Path) -> Session {
    store::create(path, Setup::new("game", Seed::new(1))).unwrap();
    Session::open(path).unwrap()
}

/// Plays `line` on a copy of the save, and returns the size that it is folded to.
fn size_after(path: &Path, line: &str) -> u64 {
    let folder = tempfile::tempdir().unwrap();
    let copy = folder.path().join("copy.ron");
    fs::copy(path, &copy).unwrap();
    let mut session = Session::open(&copy).unwrap();
    session.run(line).unwrap();
    session.close().unwrap();
    fs::metadata(copy).unwrap().len()
}

#[test]
fn a_long_save_fills_to_its_limit_and_no_further() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.ron");
    let note = format!("note {}", "x".repeat(200));
    let mut session = open_new(&path);
    (0..1000).for_each(|_| _ = session.stage(&note).unwrap());
    session.sync().unwrap();
    session.close().unwrap();
    let limit = fs::metadata(&path).unwrap().len() + 5000;

    let mut session = Session::open(&path).unwrap();
    assert!(session.save.unread.is_some());
    session.size.limit = limit;
    session.run(&note).unwrap();
    session.load_whole_journal().unwrap();
    let refusal = (0..20).find_map(|_| session.run(&note).err()).unwrap().to_string();
    assert!(refusal.starts_with("NOT SAVED") && refusal.contains("1 GiB"), "{refusal}");
    let entries = session.campaign().entries();
    session.close().unwrap();
    assert!(fs::metadata(&path).unwrap().len() <= limit && size_after(&path, &note) > limit);

    let mut session = Session::open(&path).unwrap();
    session.size.limit = limit;
    session.stage(&note).unwrap();
    assert!(session.sync().unwrap_err().to_string().contains("1 GiB"));
    session.close().unwrap();
    assert_eq!(store::read(&path).unwrap().entries(), entries);
}

#[test]
fn a_short_command_that_brings_back_a_large_state_is_measured_to_the_byte() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.ron");
    let mut session = open_new(&path);
    session.run(&format!("note {}", "x".repeat(60_000))).unwrap();
    session.run("spawn 50 goblin").unwrap();
    session.run("undo").unwrap();
    session.close().unwrap();
    let size = size_after(&path, "redo");
    assert!(size > fs::metadata(&path).unwrap().len() + 5000);

    let mut session = Session::open(&path).unwrap();
    session.size.limit = size - 1;
    assert!(session.run("redo").unwrap_err().to_string().contains("1 GiB"));
    session.size.limit = size;
    session.run("redo").unwrap();
}

#[test]
fn a_checkpoint_does_not_repeat_the_book_and_undo_keeps_it() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.ron");
    let mut session = open_new(&path);
    session.stage("page Sedge owes silver").unwrap();
    (0..1000).for_each(|_| _ = session.stage("1d6").unwrap());
    session.sync().unwrap();
    session.close().unwrap();
    let text = fs::read_to_string(&path).unwrap();
    assert_eq!(text.split(format::JOURNAL_OPENS).next().unwrap().matches("owes silver").count(), 1);

    let mut session = Session::open(&path).unwrap();
    session.run("undo").unwrap();
    assert!(session.save.unread.is_some() && session.notices().is_empty());
    assert_eq!(session.campaign().state().book.pages.len(), 1);
}

/// With a table, a page and three areas, of which the last moves are after the checkpoint.
fn long_and_rich(path: &Path) {
    let [key, table] = ["crypt.md", "sky.txt"].map(|name| path.with_file_name(name));
    let room =
        |n: u8| format!("## {n}. Vault\n\nDust.\n\n- East: passage to area {}\n\n", n % 3 + 1);
    fs::write(&key, [1, 2, 3].map(room).concat()).unwrap();
    fs::write(&table, "1 Storm\n2 Calm\n").unwrap();
    let mut session = open_new(path);
    let opening = format!(
        "pc Hild fighter|wander off|page Sedge owes silver|import {}|adventure {}|enter",
        table.display(),
        key.display()
    );
    let lines = opening.split('|').chain(["1d6"; 1000]).chain(["go 2", "go 3"]);
    lines.for_each(|line| _ = session.stage(line).unwrap());
    session.sync().unwrap();
    session.close().unwrap();
}

#[test]
fn contents_that_are_parsed_late_are_the_same_through_undo_and_a_fold() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.ron");
    long_and_rich(&path);
    for line in ["undo", "undo", "redo", "table sky"] {
        let mut session = Session::open(&path).unwrap();
        assert!(session.save.unparsed.is_some() && session.notices().is_empty());
        session.run(line).unwrap();
        let state = session.campaign().state().clone();
        session.close().unwrap();
        let whole = store::read(&path).unwrap();
        assert_eq!((whole.state(), state.world.places.len()), (&state, 3));
        engine::verify::verify(whole, |_| {}).unwrap();
    }
}

#[test]
fn damage_that_is_found_late_is_named_and_never_saved() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.ron");
    long_and_rich(&path);
    let text = fs::read_to_string(&path).unwrap().replacen("Table((name", "Table((nome", 1);
    let line = text.lines().position(|line| line.contains("nome")).unwrap() + 1;
    fs::write(&path, &text).unwrap();
    assert!(load(&path, Extent::Tail).is_err());

    let mut session = Session::open(&path).unwrap();
    _ = session.run("note before it is found");
    let refusal = session.run("table sky").unwrap_err().to_string();
    assert!(refusal.contains(&format!("line {line}:")) && refusal.contains("nome"), "{refusal}");
    _ = session.close();
    assert_eq!(fs::read_to_string(&path).unwrap(), text);
}

#[test]
fn a_save_that_arrives_during_a_fold_is_not_overwritten() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.ron");
    let mut session = open_new(&path);
    session.run("note ours").unwrap();
    let folded = session.files.fold(|_, _| fs::write(&path, "theirs"));
    assert!(folded.unwrap_err().to_string().contains("just as it was being written"));
    drop(session);
    assert_eq!(fs::read_to_string(&path).unwrap(), "theirs");
    assert_eq!(store::read(&folder.path().join("game-kept-1.ron")).unwrap().entries(), 1);
}

#[test]
fn a_save_deleted_during_a_fold_is_written_again() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.ron");
    let mut session = open_new(&path);
    session.run("note ours").unwrap();
    let folded = session.files.fold(|_, _| fs::remove_file(&path));
    assert!(folded.unwrap_err().to_string().contains("just as it was being written"));
    drop(session);
    assert_eq!(store::read(&path).unwrap().entries(), 1);
}
