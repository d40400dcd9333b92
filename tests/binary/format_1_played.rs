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
