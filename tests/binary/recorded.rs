//! Reading the JSON that the first release printed. The unit tests of `hireling inspect` use this too.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value;

pub const PLAYED_SAVES: [&str; 4] = ["bx", "bx-killed", "knave", "5e"];

pub fn played_file(name: &str) -> PathBuf {
    Path::new("tests/format-1").join(name)
}

pub fn json_lines(name: &str) -> Vec<Value> {
    let text = fs::read_to_string(played_file(name)).expect(name);
    text.lines().map(|line| serde_json::from_str(line).expect("JSON")).collect()
}

/// `changes` maps JSON pointers to their new values.
pub fn apply(changes: &Value, state: &mut Value) {
    for (pointer, value) in changes.as_object().expect("an object") {
        *state.pointer_mut(pointer).expect(pointer) = value.clone();
    }
}

/// What `inspect --json` showed after each entry, from entry 0 on.
pub fn states(save: &str) -> impl Iterator<Item = Value> {
    let mut state = Value::Null;
    json_lines(&format!("{save}.states.jsonl")).into_iter().map(move |changes| {
        apply(&changes, &mut state);
        state.clone()
    })
}

/// A later release may add keys, but every old key keeps its value.
#[track_caller]
pub fn assert_holds(now: &Value, then: &Value, path: &str) {
    match (now, then) {
        _ if now == then => {}
        (Value::Object(ours), Value::Object(theirs)) => {
            for (key, then) in theirs {
                let path = format!("{path}.{key}");
                let now = ours.get(key).unwrap_or_else(|| panic!("{path} is missing"));
                assert_holds(now, then, &path);
            }
        }
        (Value::Array(ours), Value::Array(theirs)) if ours.len() == theirs.len() => {
            for (index, (now, then)) in ours.iter().zip(theirs).enumerate() {
                assert_holds(now, then, &format!("{path}[{index}]"));
            }
        }
        _ => assert_eq!(now, then, "{path}"),
    }
}
