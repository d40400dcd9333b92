//! `hireling table`

use std::fs;

use serde_json::{Value, json};

use crate::home::Home;

const INN: &str = "# Inn\n|d2|Sign|Host|\n|-|-|-|\n|1|Goat|Sly|\n|2|Bell|Kind|\n\n# Yard\n- Mud\n- Outside, [[Wind]]\n";

fn with_file(name: &str, bytes: impl AsRef<[u8]>) -> Home {
    let home = Home::new();
    fs::write(home.path().join(name), bytes).expect("a file");
    home
}

fn json(home: &Home, arguments: &str) -> Value {
    let arguments: Vec<_> = ["table", "--json"].into_iter().chain(arguments.split(' ')).collect();
    serde_json::from_str(&home.ok(&arguments, "")).expect("JSON")
}

#[test]
fn the_flags_choose_the_table_the_columns_and_the_modifier() {
    let home = with_file("inn.md", INN);
    assert_eq!(json(&home, "inn.md --faces 2 --mod -1")["text"], "Sign: Goat; Host: Sly");
    assert_eq!(json(&home, "inn.md --each --faces 1,2")["text"], "Sign: Goat; Host: Kind");
    assert_eq!(json(&home, "inn.md --name ya --faces 2,1")["text"], "Outside, the air is still");
    assert_eq!(json(&home, "wind --faces 1")["text"], "the air is still");
    let hosts = ["table", "inn.md", "--column", "host", "--times", "2", "--faces", "2,1"];
    assert_eq!(home.ok(&hosts, ""), "Kind\nSly\n");
}

#[test]
fn a_seed_repeats_its_rolls() {
    let home = Home::new();
    let week = |seed| home.ok(&["table", "weather", "--times", "7", "--seed", seed], "");
    assert_eq!(week("1"), week("1"));
    assert_ne!(week("1"), week("2"));
}

#[test]
fn rows_show_how_a_spreadsheets_file_was_read() {
    let home = with_file("inns.csv", b"W4;Haus\r\n1\x963;Zum L\xf6wen\r\n4;Krug\r\n");
    let table = &json(&home, "inns.csv --rows")["tables"][0];
    assert_eq!((&table["name"], &table["dice"]), (&json!("inns"), &json!("1d4")));
    let first =
        json!({"min": 1, "max": 3, "text": "Zum Löwen", "texts": ["Zum Löwen"], "chance": 0.75});
    assert_eq!(table["rows"][0], first);
}

#[test]
fn refusals_name_the_cause() {
    let home = with_file("doors.txt", "d6\n1-2 Oak\n4-6 Iron");
    assert!(home.refused(&["table", "doors.txt"], "").starts_with("doors.txt, line 3: a gap"));
    assert!(home.refused(&["table", "wether"], "").contains("did you mean `Weather`?"));
    assert!(home.refused(&["table", "wind", "--faces", "1,2"], "").starts_with("too many faces"));
    assert!(home.refused(&["table", "wind", "--faces", "9"], "").contains("correct number 1"));
}

#[test]
fn control_characters_in_a_table_never_reach_the_terminal() {
    let home = with_file("odd.txt", "1 a\u{1b}[2Jb\n2 c");
    assert!(home.ok(&["table", "odd.txt", "--faces", "1"], "").contains("a\u{fffd}[2Jb"));
}

#[test]
fn a_folder_is_read_whole_and_what_it_passes_over_is_named() {
    let home = Home::new();
    for (file, text) in [
        ("vault/Day.md", "|d2|Sky|\n|-|-|\n|1|`dice: [[Rain#^kind]]`|\n|2|Dry|"),
        ("vault/wet/Rain.md", "|Kind|\n|-|\n|Drizzle|\n|Sleet|\n^kind"),
        ("vault/.trash/Old.md", "- A\n- B"),
        ("vault/Diary.md", "# Diary\n\nIt rained."),
    ] {
        let path = home.path().join(file);
        fs::create_dir_all(path.parent().expect("a folder")).expect("a folder");
        fs::write(path, text).expect("a file");
    }
    assert_eq!(json(&home, "vault --name day --faces 1,2")["text"], "Sleet");
    let read = json(&home, "vault --rows");
    assert_eq!(read["tables"].as_array().map(Vec::len), Some(2));
    assert!(read["remarks"][0].as_str().is_some_and(|it| it.starts_with("passed over Diary.md")));
    let dealt = ["table", "vault/wet/Rain.md", "--deck", "--times", "3", "--faces", "1,1,1"];
    assert_eq!(home.ok(&dealt, ""), "Drizzle\nSleet\nDrizzle\n");
}
