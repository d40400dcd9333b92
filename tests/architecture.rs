//! The shape of the code: which module may use which, and what the core may not touch.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

/// What reaches outside the process's own memory.
const IMPURE: [&str; 9] = [
    "fs::",
    "std::env",
    "std::process",
    "::now()",
    "getrandom",
    "crossterm",
    "ratatui",
    "println!",
    "io::std",
];

/// In the order that `lib.rs` declares them.
fn modules() -> Vec<String> {
    let root = fs::read_to_string("src/lib.rs").expect("the crate root");
    let declared = root
        .lines()
        .filter_map(|line| line.trim_start_matches("pub ").strip_prefix("mod ")?.strip_suffix(';'));
    declared.map(str::to_owned).collect()
}

fn files(path: PathBuf) -> Vec<PathBuf> {
    match fs::read_dir(&path) {
        Ok(folder) => folder.flatten().flat_map(|entry| files(entry.path())).collect(),
        Err(_) => vec![path.with_extension("rs")],
    }
}

/// Each line of a module outside comments and tests, with its file.
fn code(module: &str) -> Vec<(PathBuf, String)> {
    let mut lines = Vec::new();
    for file in files(Path::new("src").join(module)) {
        let text = fs::read_to_string(&file).unwrap_or_default();
        let is_test = file.iter().any(|part| part == "tests" || part == "tests.rs");
        let body =
            text.split("#[cfg(test)]\nmod tests {").next().filter(|_| !is_test).unwrap_or_default();
        lines.extend(
            body.lines()
                .filter(|line| !line.trim_start().starts_with("//"))
                .map(|line| (file.clone(), line.to_owned())),
        );
    }
    assert!(!lines.is_empty(), "no code found for {module}");
    lines
}

#[test]
fn each_module_imports_only_those_above_it() {
    let modules = modules();
    assert_eq!(modules.last().map(String::as_str), Some("cli"));
    for (rank, module) in modules.iter().enumerate() {
        for (file, line) in code(module) {
            for path in line.split("crate::").skip(1) {
                let used: String =
                    path.chars().take_while(|c| c.is_alphanumeric() || *c == '_').collect();
                assert!(
                    modules[..=rank].contains(&used),
                    "{} reaches down: {line}",
                    file.display()
                );
            }
        }
    }
}

#[test]
fn nothing_above_the_store_touches_a_file_the_clock_or_the_terminal() {
    for module in modules().iter().take_while(|module| *module != "store") {
        for (file, line) in code(module) {
            assert!(
                !IMPURE.iter().any(|call| line.contains(call)),
                "{} is not pure: {line}",
                file.display()
            );
        }
    }
}

/// Whatever differs between games goes through `Game`. The help is worded for each game, so it may name them.
#[test]
fn only_the_rules_know_one_game_from_another() {
    let games = ["bx::", "knave::", "fifth::", "Bx", "Knave", "Fifth", ".title() =="];
    for module in modules().iter().skip_while(|module| *module != "campaign") {
        for (file, line) in code(module) {
            let outside_strings: String = line.split('"').step_by(2).collect();
            let is_help = file.ends_with("verbs/games.rs")
                || line.contains("knave::VERBS")
                || line.ends_with('\\')
                || line.ends_with("\",");
            let names_a_game = games.iter().any(|game| outside_strings.contains(game));
            assert!(is_help || !names_a_game, "{} names a game: {line}", file.display());
        }
    }
}

/// So no part of `Game` can have one game's rule as its default.
#[test]
fn the_parts_of_a_game_know_no_game() {
    for (file, line) in code("rules") {
        let is_a_game = ["bx", "knave", "fifth", "own", "system.rs"]
            .iter()
            .any(|own| file.iter().any(|part| part == *own));
        let uses_one = ["bx::", "knave::", "fifth::"].iter().any(|game| line.contains(game));
        assert!(is_a_game || !uses_one, "{} uses a game: {line}", file.display());
    }
}

#[test]
fn the_folders_of_a_module_form_no_circle() {
    for module in modules() {
        let mut bodies: BTreeMap<String, String> = BTreeMap::new();
        for (file, line) in code(&module).into_iter().filter(|(file, _)| file.iter().count() > 3) {
            let folder = file.iter().nth(2).expect("a folder").to_string_lossy().into_owned();
            bodies.entry(folder).or_default().push_str(&line);
        }
        let uses = |body: &str, folder: &str| {
            [&module, "super"].iter().any(|parent| body.contains(&format!("{parent}::{folder}::")))
        };
        // Take away each folder that uses none of those left. Only a circle can stop that.
        let mut left: BTreeSet<_> = bodies.keys().collect();
        while let Some(&leaf) = left
            .iter()
            .find(|&&own| left.iter().all(|&other| other == own || !uses(&bodies[own], other)))
        {
            left.remove(leaf);
        }
        assert!(left.is_empty(), "in {module}, these are in or above a circle: {left:?}");
    }
}
