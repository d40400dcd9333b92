//! Long campaigns that the first release played. No file of `tests/format-1/` is ever rewritten: mend the
//! program instead. `src/cli/inspect/tests.rs` compares their every entry.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;

use serde_json::Value;

use crate::format_1::digest;
use crate::home::Home;
use crate::recorded::{PLAYED_SAVES, apply, assert_holds, json_lines, played_file, states};

const DIGEST: &str = "6ecc4487c9094aa6";
/// Runs of undos, each in a process of its own. Together they pass the side log and the stored checkpoint.
const UNDO_RUNS: [usize; 5] = [1, 1, 10, 60, 130];

/// It has no packs and no table files, so the save must hold all that it needs.
fn home_with(save: &str) -> Home {
    let home = Home::new();
    fs::create_dir_all(home.file("")).expect("the folder");
    for file in [format!("{save}.ron"), format!("{save}.ron.log")] {
        if played_file(&file).exists() {
            fs::copy(played_file(&file), home.file(&file)).expect("a copy");
        }
    }
    home
}

fn files(home: &Home) -> BTreeMap<PathBuf, Vec<u8>> {
    let folder = fs::read_dir(home.file("")).expect("the folder");
    folder.flatten().map(|file| (file.path(), fs::read(file.path()).expect("a file"))).collect()
}

/// Standard output of a call that must succeed without a notice.
#[track_caller]
fn without_notices(home: &Home, arguments: &[&str], input: &str) -> String {
    let output = home.call(arguments, input);
    let notices = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success() && notices.is_empty(), "{arguments:?}: {notices}");
    String::from_utf8_lossy(&output.stdout).into_owned()
}

#[track_caller]
fn inspect_at(home: &Home, save: &str, entry: usize) -> Value {
    let json = without_notices(home, &["inspect", save, "--json", "--at", &entry.to_string()], "");
    serde_json::from_str(&json).expect("JSON")
}

#[track_caller]
fn assert_verifies(home: &Home, save: &str, entries: usize) {
    let verdict = without_notices(home, &["verify", save], "");
    assert!(verdict.contains(&format!("All {entries} entries")), "{save}: {verdict}");
}

/// The entries that are not undone, oldest first.
fn standing_entries(save: &str) -> Vec<usize> {
    let text = fs::read_to_string(played_file(&format!("{save}.standing.json"))).expect(save);
    serde_json::from_str(&text).expect("JSON")
}

#[test]
fn the_files_are_as_they_were_frozen() {
    assert_eq!(digest(&played_file("")), DIGEST);
}

#[test]
fn each_opens_whole_and_verifies_and_readers_write_nothing() {
    for save in PLAYED_SAVES {
        let home = home_with(save);
        let before = files(&home);
        let states: Vec<_> = states(save).collect();
        let last = states.len() - 1;
        assert_holds(&home.inspect(save), &states[last], save);
        assert_holds(&inspect_at(&home, save, last / 2), &states[last / 2], save);
        assert_verifies(&home, save, last);
        assert!(files(&home) == before, "reading {save} changed its folder");
    }
}

#[test]
fn each_plays_on_with_the_same_results() {
    for save in PLAYED_SAVES {
        let home = home_with(save);
        let steps = json_lines(&format!("{save}.next.jsonl"));
        let script: Vec<_> =
            steps.iter().map(|step| step["command"].as_str().expect("a command")).collect();
        let answers = without_notices(&home, &["run", save, "--json"], &script.join("\n"));
        assert_eq!(answers.lines().count(), steps.len(), "{save}");

        let mut state = states(save).last().expect("a state");
        for (step, answer) in steps.iter().zip(answers.lines()) {
            let answer: Value = serde_json::from_str(answer).expect("JSON");
            // The wording is not promised, so the state below stands in for `text`.
            for key in ["entry", "success"] {
                assert_eq!(answer[key], step["answer"][key], "{save}: {answer} was {step}");
            }
            apply(&step["changes"], &mut state);
        }
        assert_holds(&home.inspect(save), &state, save);
    }
}

#[test]
fn each_undoes_from_a_new_command_back_across_the_old_entries() {
    for save in PLAYED_SAVES {
        let home = home_with(save);
        let states: Vec<_> = states(save).collect();
        let mut standing = standing_entries(save);
        without_notices(&home, &["run", save], "pc Newcomer");
        let mut entries = states.len();
        standing.push(entries);

        for undos in UNDO_RUNS {
            without_notices(&home, &["run", save], &"undo\n".repeat(undos));
            entries += undos;
            standing.truncate(standing.len() - undos);
            let back_at = *standing.last().expect("an entry");
            let mut expected = states[back_at].clone();
            expected["entries"] = entries.into();
            assert_holds(&home.inspect(save), &expected, &format!("{save} back at {back_at}"));
        }
        assert_verifies(&home, save, entries);
    }
}

#[test]
fn playing_migrates_and_keeps_the_original_with_its_log() {
    let home = home_with("bx-killed");
    let before = home.inspect("bx-killed");
    without_notices(&home, &["run", "bx-killed"], "");
    for suffix in ["", ".log"] {
        let kept =
            fs::read(home.file(&format!("bx-killed.ron.format-1{suffix}"))).expect("the copy");
        assert!(
            kept == fs::read(played_file(&format!("bx-killed.ron{suffix}"))).expect("the original")
        );
    }
    let mut after = home.inspect("bx-killed");
    assert_eq!((before["format"].as_u64(), after["format"].as_u64()), (Some(1), Some(2)));
    after["format"] = 1.into();
    assert_eq!(after, before);
}

/// A kill can fall between writing the new save and removing the old log.
#[test]
fn an_old_log_left_beside_the_migrated_save_adds_nothing_twice() {
    let home = home_with("bx-killed");
    without_notices(&home, &["run", "bx-killed"], "");
    let migrated = home.inspect("bx-killed");
    fs::copy(played_file("bx-killed.ron.log"), home.file("bx-killed.ron.log")).expect("a copy");
    assert_eq!(home.inspect("bx-killed"), migrated);
    without_notices(&home, &["run", "bx-killed"], "note Onward.");
    assert_verifies(
        &home,
        "bx-killed",
        migrated["entries"].as_u64().expect("a count") as usize + 1,
    );
}

#[test]
fn an_edit_by_hand_survives_the_migration() {
    let home = home_with("bx");
    let text = fs::read_to_string(home.file("bx.ron")).expect("the save");
    fs::write(home.file("bx.ron"), text.replacen("max_hp: ", "max_hp: 10", 1)).expect("the edit");
    let edited = home.inspect("bx")["party"].clone();
    let opened = home.call(&["run", "bx"], "");
    assert!(String::from_utf8_lossy(&opened.stderr).contains("edited by hand"));
    assert!(edited[0]["max_hp"].as_u64() >= Some(100));
    assert_eq!(home.inspect("bx")["party"], edited);
}

#[test]
fn a_log_from_a_later_release_is_refused() {
    let home = home_with("bx");
    fs::write(home.file("bx.ron.log"), "(format:3,anything:[])\n").expect("the log");
    assert!(home.refused(&["run", "bx"], "note Hello.").contains("a newer hireling"));
}
