//! What the second release stored. No file of `saves/format-2/` is ever rewritten: mend the program instead.

use std::fs;
use std::path::Path;

use serde_json::Value;

use crate::format_1::digest;
use crate::home::Home;
use crate::recorded::assert_holds;

const FOLDER: &str = "saves/format-2";
const SAVES: [&str; 5] = ["bx", "knave", "5e", "mausritter", "own"];
const DIGEST: &str = "78735feb4c4b676e";

fn frozen(file: &str) -> String {
    fs::read_to_string(Path::new(FOLDER).join(file)).expect(file)
}

fn json(text: &str) -> Value {
    serde_json::from_str(text).expect("JSON")
}

fn home_with(save: &str) -> Home {
    let home = Home::new();
    fs::create_dir_all(home.file("")).expect("the folder");
    for file in [format!("{save}.ron"), format!("{save}.ron.log")] {
        if Path::new(FOLDER).join(&file).exists() {
            fs::write(home.file(&file), frozen(&file)).expect("a copy");
        }
    }
    home
}

#[test]
fn the_files_are_as_they_were_frozen() {
    assert_eq!(digest(Path::new(FOLDER)), DIGEST);
}

#[test]
fn each_save_opens_whole_plays_on_and_undoes_to_its_beginning() {
    for save in SAVES {
        let home = home_with(save);
        let then = json(&frozen(&format!("{save}.json")));
        let opened = home.call(&["inspect", save, "--json"], "");
        assert_eq!(String::from_utf8_lossy(&opened.stderr), "");
        assert_holds(&json(&String::from_utf8_lossy(&opened.stdout)), &then, save);
        home.ok(&["run", save], "damage all 1d4\nundo");
        for part in ["party", "foes", "pages", "place", "clock", "streams"] {
            assert_holds(&home.inspect(save)[part], &then[part], part);
        }
        assert!(home.refused(&["run", save], &"undo\n".repeat(1000)).contains("nothing to undo"));
        assert_eq!(home.inspect(save)["party"], Value::Array(Vec::new()));
    }
}

#[test]
fn their_commands_still_give_the_same_entries() {
    for save in SAVES {
        assert!(home_with(save).ok(&["verify", save], "").contains("die for die"), "{save}");
    }
}

#[test]
fn the_game_the_pack_the_preset_and_the_settings_are_read() {
    let home = Home::new();
    for (file, folder) in
        [("pack.ron", "packs"), ("grim.ron", "presets"), ("settings.ron", ""), ("game.ron", "")]
    {
        fs::create_dir_all(home.path().join(folder)).expect("the folder");
        fs::write(home.path().join(folder).join(file), frozen(file)).expect("a copy");
    }
    home.ok(&["game", "game.ron"], "");
    home.ok(&["new", "grim", "--preset", "grim"], "");
    assert_eq!(home.inspect("grim")["ruleset"]["dying"], "negative");
    for name in ["Shadow", "Sleep"] {
        let output = home.call(&["look", name], "");
        assert!(output.stderr.is_empty(), "{output:?}");
        assert!(String::from_utf8_lossy(&output.stdout).contains(name), "{output:?}");
    }
}
