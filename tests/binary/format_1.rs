//! What the first release stored. No file of `saves/format-1/` is ever rewritten: mend the program instead.

use std::fs;
use std::path::Path;

use serde_json::Value;
use sha2::{Digest, Sha256};

use crate::home::Home;
use crate::recorded::assert_holds;

const FOLDER: &str = "saves/format-1";
const SYSTEMS: [&str; 3] = ["bx", "knave", "5e"];
const DIGEST: &str = "e5354fdfad7d8515";

fn frozen(file: &str) -> String {
    fs::read_to_string(Path::new(FOLDER).join(file)).expect(file)
}

fn home_with_the_saves() -> Home {
    let home = Home::new();
    fs::create_dir_all(home.file("")).expect("the folder");
    for file in ["bx.ron", "knave.ron", "5e.ron", "5e.ron.log"] {
        fs::write(home.file(file), frozen(file)).expect("a copy");
    }
    home
}

/// Of the folder's files in order of name, leaving out its README.
pub fn digest(folder: &Path) -> String {
    let mut files: Vec<_> =
        fs::read_dir(folder).expect("the folder").flatten().map(|file| file.path()).collect();
    files.retain(|file| !file.ends_with("README.md"));
    files.sort();
    let digest = files
        .iter()
        .fold(Sha256::new(), |digest, file| digest.chain_update(fs::read(file).expect("a file")))
        .finalize();
    digest.iter().take(8).map(|byte| format!("{byte:02x}")).collect()
}

#[test]
fn the_files_are_as_they_were_frozen() {
    assert_eq!(digest(Path::new(FOLDER)), DIGEST);
}

#[test]
fn each_save_opens_whole_and_plays_on() {
    let home = home_with_the_saves();
    for system in SYSTEMS {
        let opened = home.call(&["inspect", system, "--json"], "");
        assert_eq!(String::from_utf8_lossy(&opened.stderr), "");
        let then: Value = serde_json::from_str(&frozen(&format!("{system}.json"))).expect("JSON");
        assert_holds(&home.inspect(system), &then, system);
        assert!(
            home.ok(&["export", system], "")
                .contains(then["party"][0]["name"].as_str().expect("a name"))
        );
        home.ok(&["run", system], "next\nundo");
        assert_holds(&home.inspect(system)["party"], &then["party"], system);
        let refusal = home.refused(&["run", system], &"undo\n".repeat(500));
        assert!(
            refusal.contains("nothing to undo")
                && home.inspect(system)["party"] == Value::Array(Vec::new())
        );
    }
}

#[test]
fn their_commands_still_give_the_same_entries() {
    let home = home_with_the_saves();
    SYSTEMS
        .iter()
        .for_each(|system| assert!(home.ok(&["verify", system], "").contains("die for die")));
}

#[test]
fn the_pack_and_the_settings_are_read() {
    let home = Home::new();
    fs::create_dir(home.path().join("packs")).expect("the folder");
    fs::write(home.path().join("packs/pack.ron"), frozen("pack.ron")).expect("a copy");
    fs::write(home.path().join("settings.ron"), frozen("settings.ron")).expect("a copy");
    for name in ["Mire hound", "Ember", "Thorn", "Sickle", "Tinker"] {
        let output = home.call(&["look", name], "");
        assert!(
            output.stderr.is_empty() && String::from_utf8_lossy(&output.stdout).contains(name),
            "{output:?}"
        );
    }
}
