//! `hireling roll`, as scripts use it.

use std::path::Path;

use serde_json::{Value, json};

/// The exit status and all that was printed.
pub fn hireling(home: &Path, arguments: &[&str], input: &str) -> (Option<i32>, String) {
    let mut command = assert_cmd::Command::new(env!("CARGO_BIN_EXE_hireling"));
    command.args(arguments).env("HIRELING_HOME", home).write_stdin(input);
    let output = command.output().expect("the binary runs");
    (output.status.code(), String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into())
}

fn roll(arguments: &str) -> (Option<i32>, String) {
    let home = tempfile::tempdir().expect("a temporary folder");
    hireling(home.path(), &["roll"].into_iter().chain(arguments.split(' ')).collect::<Vec<_>>(), "")
}

#[test]
fn the_defaults_and_flags_choose_what_is_rolled() {
    for (arguments, printed) in [
        ("--faces 7", "d20: [7] = 7"),
        ("--faces 7 --dialect 5e", "1d20: [7] = 7"),
        ("--faces 2 --dialect 5e 1d4-5", "1d4-5: [2] - 5 = 0"),
        ("2d6 + 3 --faces 1,2", "2d6+3: [1, 2] + 3 = 6"),
        ("--faces -1,1 2dF", "2dF: [-1, 1] = 0"),
        ("--rounding half-odd 5/2", "5/2: 5 / 2 = 3"),
        ("--duality -1 --faces 3,2", "Duality: Hope [3] + Fear [2] - 1 = 4 with Hope"),
        ("--check -s", "repeat(4d6kh3sd, 6)"),
        ("--check --json d%", r#"{"canonical":"1d100"}"#),
        ("--times 2 --faces 1,2 d4;7", "1d4, 7:  $1  [1] = 1  $2  7\n1d4, 7:  $1  [2] = 2  $2  7"),
    ] {
        assert_eq!(roll(arguments), (Some(0), format!("{printed}\n")), "{arguments}");
    }
}

#[test]
fn a_refusal_exits_with_1_and_wrong_usage_with_2() {
    for (arguments, status, opening) in [
        ("-c", 1, "a critical needs dice"),
        ("-s 3d6", 1, "scores take no expression"),
        ("--duality 2d6", 1, "duality takes only a modifier"),
        ("--check -a L[a]", 1, "advantage, disadvantage and criticals need a number"),
        ("--times 2 --faces 1,2,3 d6", 1, "too many faces: no die took 3"),
        ("--times 2 --faces 1 d6", 1, "too few faces"),
        ("--faces 1,9 2d6", 1, "a d6 has no face 9"),
        ("-a -d", 2, "error:"),
        ("-s --duality", 2, "error:"),
        ("--faces one", 2, "error:"),
        ("--times 0", 2, "error:"),
    ] {
        let (code, printed) = roll(arguments);
        assert!(code == Some(status) && printed.starts_with(opening), "{arguments}: {printed}");
    }
}

#[test]
fn json_spells_out_every_fact_of_a_die() {
    let (_, printed) = roll("--json --faces 1,1,6,2 (1d1)d6r1!!>5cslook[hot]c[>7]");
    let report: Value = serde_json::from_str(&printed).unwrap();
    assert_eq!(report["outputs"], json!([1]));
    let set = &report["results"][0]["tree"];
    assert_eq!(
        [&set["of"], &set["counts"], &set["rolled_first"][0]["as"]],
        ["d6", "successes", "count"]
    );
    assert_eq!([&set["dice"][0]["kept"], &set["dice"][0]["rerolled"]], [false, true]);
    let compounded = json!({
        "value": 8, "face": 6, "rolls": [6, 2], "origin": "reroll", "kept": true, "rerolled": false,
        "exploded": true, "success": true, "failure": false, "critical": "success", "look": "hot",
        "typed": true, "id": null, "label": null,
    });
    assert_eq!(set["dice"][1], compounded);
}

#[test]
fn the_deepest_roll_can_be_printed_both_ways() {
    let deepest = "0+(".repeat(32) + "1d1" + &")d1^1*1".repeat(32);
    assert!(roll(&deepest).1.ends_with(" = 1\n"));
    assert!(roll(&format!("--json {deepest}")).1.contains(r#""outputs":[1]"#));
}

#[test]
fn definitions_come_from_the_settings() {
    let home = tempfile::tempdir().unwrap();
    let settings = home.path().join("settings.ron");
    let roll = |input| hireling(home.path(), &["roll", "--faces", "2", input], "");
    std::fs::write(
        &settings,
        r#"(definitions: (macros: {"axe": "1d8+1"}, dice: {"coin": "heads, tails"}))"#,
    )
    .unwrap();
    assert_eq!(roll("$axe").1, "$axe → 1d8+1: [2] + 1 = 3\n");
    assert_eq!(roll("d{coin}").1, "1d{coin}: [tails]\n");

    std::fs::write(&settings, "(definitions: oops").unwrap();
    assert!(roll("$axe").1.contains("settings.ron"));
    assert_eq!(roll("d6").0, Some(0));
}
