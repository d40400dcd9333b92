//! The subcommands' contract with scripts.

use serde_json::{Value, json};

use crate::home::Home;

const HILD: &str = "pc Hild fighter scores=13,9,9,16,10,8 hp=8 gp=30\n";

#[test]
fn new_takes_its_options_and_never_overwrites() {
    let home = Home::new();
    home.ok(
        &[
            "new",
            "Deep Delve",
            "--seed",
            "7",
            "--engine",
            "pcg64",
            "--rule",
            "encumbrance=none",
            "--lock-rules",
        ],
        "",
    );
    assert!(home.refused(&["new", "deep delve"], "").contains("already exists"));
    let state = home.inspect("Deep Delve");
    assert_eq!(
        [&state["format"], &state["seed"], &state["engine"]],
        [&json!(2), &json!("7"), &json!("pcg64")]
    );
    assert_eq!(state["ruleset"]["encumbrance"], "none");
    assert!(home.refused(&["run", "Deep Delve"], "rule encumbrance basic").contains("locked"));
    assert!(
        home.refused(&["new", "x", "--rule", "encumberance=none"], "")
            .contains("did you mean `encumbrance`")
    );
    assert!(home.ok(&["list"], "").starts_with("Deep Delve  B/X"));
    assert!(home.refused(&["verify", "Deep Dleve"], "").contains("did you mean `Deep Delve`"));
}

#[test]
fn wrong_usage_exits_with_2() {
    for arguments in [
        &["new"][..],
        &["new", "x", "--system", "gurps"],
        &["new", "x", "--seed", "-1"],
        &["frobnicate"],
    ] {
        assert_eq!(Home::new().call(arguments, "").status.code(), Some(2), "{arguments:?}");
    }
}

#[test]
fn a_script_stops_at_the_first_refusal_and_keeps_what_came_before() {
    let home = Home::with_game(HILD);
    let output = home.call(
        &["run", "game", "-", "--json"],
        "# a wound\r\ndamage hi 3\r\n\r\nheal Hlid 1\r\nheal Hild 2\r\n",
    );
    assert_eq!(output.status.code(), Some(1));
    let printed: Value = serde_json::from_slice(&output.stdout).expect("one object");
    assert_eq!(printed, json!({"entry": 2, "text": "Hild takes 3, now 5 hp"}));
    let message =
        "line 4: there is no one called `Hlid`; did you mean `Hild`?\n  heal Hlid 1\n       ^^^^\n";
    assert_eq!(String::from_utf8_lossy(&output.stderr), message);
    assert_eq!(home.inspect("game")["party"][0]["hp"], 5);
}

#[test]
fn inspect_looks_back_to_any_entry() {
    let home = Home::with_game(&format!("{HILD}damage Hild 3\nundo"));
    let hp_at = |entry| {
        let state: Value =
            serde_json::from_str(&home.ok(&["inspect", "game", "--json", "--at", entry], ""))
                .expect("JSON");
        state["party"][0]["hp"].clone()
    };
    assert_eq!(["0", "1", "2", "3"].map(hp_at), [json!(null), json!(8), json!(5), json!(8)]);
    assert_eq!(home.inspect("game")["party"][0]["ac"], 7);
    assert!(home.refused(&["inspect", "game", "--at", "4"], "").contains("ends at 3"));
}

#[test]
fn users_text_never_reaches_the_terminal_raw() {
    let home = Home::with_game("");
    for form in [&["run", "game"][..], &["run", "game", "--json"]] {
        let printed = home.ok(form, "note a\x1b[2Jb\u{9b}c");
        assert!(!printed.trim_end().contains(char::is_control), "{printed:?}");
    }
}

#[test]
fn the_full_screen_asks_for_a_terminal() {
    assert!(Home::new().refused(&[], "").contains("needs a terminal"));
}

#[test]
fn a_piped_script_plays_alike_with_any_line_end_and_as_utf_16() {
    let script = "# two notes\nnote a\nnote b\n";
    let utf_16 = format!("\u{feff}{script}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for script in
        [script.replace('\n', "\r").into_bytes(), script.replace('\n', "\r\n").into_bytes(), utf_16]
    {
        let home = Home::new();
        home.ok(&["new", "game"], "");
        assert_eq!(home.call(&["run", "game"], &script).stdout, b"Note: a\nNote: b\n");
    }
}

#[test]
fn a_fork_rolls_as_the_original_did_and_never_overwrites() {
    let home = Home::with_game("100d6\n");
    let second = home.ok(&["run", "game"], "20d20\n");
    home.ok(&["fork", "game", "other", "--at", "1"], "");
    assert_eq!(home.ok(&["run", "other"], "20d20\n"), second);
    assert!(home.refused(&["fork", "game", "other"], "").contains("already exists"));
    assert!(home.refused(&["fork", "game", "third", "--at", "3"], "").contains("ends at 2"));
}

#[test]
fn the_credits_give_the_sources_and_every_licence_that_the_package_declares() {
    let credits = Home::new().ok(&["credits"], "");
    for source in ["Gavin Norman", "Ben Milton", "Open Game License v 1.0 © 2000"] {
        assert!(credits.contains(source), "{source}");
    }
    let licences = [
        ("MIT", "Permission is hereby granted"),
        ("LicenseRef-Open-Game-License-1.0a", "Open Game License 1.0a"),
        ("CC-BY-4.0", "CC BY 4.0"),
        ("BSD-3-Clause", "BSD 3-Clause"),
    ];
    assert_eq!(env!("CARGO_PKG_LICENSE"), licences.map(|(id, _)| id).join(" AND "));
    for (id, wording) in licences {
        assert!(credits.contains(wording), "{id}");
    }
}

#[cfg(unix)]
#[test]
fn bash_completes_the_names_of_campaigns() {
    let home = Home::new();
    for name in ["Abbey", "Aber Fen", "Mill"] {
        home.ok(&["new", name], "");
    }
    let script = home.ok(&["completions", "bash"], "")
        + r#"
COMP_WORDS=("$1" play Ab); COMP_CWORD=2
_hireling_with_campaigns hireling Ab play
printf '%s\n' "${COMPREPLY[@]}" | sort"#;
    let output = std::process::Command::new("bash")
        .args(["-c", &script, "bash", env!("CARGO_BIN_EXE_hireling")])
        .env("HIRELING_HOME", home.path())
        .output()
        .unwrap();
    assert_eq!(String::from_utf8_lossy(&output.stdout), "Abbey\nAber\\ Fen\n");
}
