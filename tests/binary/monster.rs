//! `hireling monster`

use serde_json::{Value, json};

use crate::home::Home;

#[test]
fn json_gives_the_figures_and_what_was_assumed() {
    let block = "Slag AC 15, HD 2, Att 2 × claw (1d4), 1 × fist (2d8 + 1d6 heat), ML 8";
    let printed = Home::new().ok(&["monster", "-", "--json"], block);
    let slag = &serde_json::from_str::<Value>(&printed).expect("JSON")[0];
    assert_eq!(
        json!([slag["name"], slag["ac"], slag["hd"], slag["xp"]]),
        json!(["Slag", 4, "2", 20])
    );
    assert_eq!(slag["attacks"][0][1], json!({"name": "fist", "times": 1, "damage": "2d8+1d6"}));
    assert_eq!(slag["assumed"][0], "AC 15 is ascending, so 4 descending");
}

#[test]
fn a_refused_block_is_named_and_the_others_are_still_shown() {
    let output = Home::new().call(&["monster", "-"], "Newt: AC 6, HD 1\n\nEft: AC 6, HD lots\n");
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stdout).starts_with("Newt\n  Read: AC"));
    assert!(String::from_utf8_lossy(&output.stderr).starts_with("Line 3, Eft: `HD lots`"));
}
