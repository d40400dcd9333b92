//! The shape of the code: which module may use which, and what the core may not touch.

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
