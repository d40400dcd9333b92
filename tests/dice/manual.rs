//! Every example in `docs/dice.md`.

use crate::command::hireling;
use crate::{outputs, parsed};

const MANUAL: &str = include_str!("../../docs/dice.md");

/// The rows of each table that has these last columns, from those columns on.
fn rows(columns: &[&str]) -> Vec<Vec<String>> {
    let cells = |row: &str| -> Vec<String> {
        let cells = row.trim_matches('|').split(" |");
        cells.map(|cell| cell.trim().trim_matches('`').replace("\\|", "|")).collect()
    };
    let last = |row: &str| {
        let mut cells = cells(row.trim_end_matches(" |"));
        cells.split_off(cells.len().saturating_sub(columns.len()))
    };
    let manual = MANUAL.replace("\r\n", "\n");
    let tables = manual
        .split("\n\n")
        .filter(|it| it.lines().next().is_some_and(|head| last(head) == columns));
    tables.flat_map(|table| table.lines().skip(2).map(last)).collect()
}

/// The lines of each fenced block in this language.
fn blocks(language: &str) -> impl Iterator<Item = Vec<&'static str>> {
    let fenced =
        MANUAL.split("```").skip(1).step_by(2).map(|block| block.lines().collect::<Vec<_>>());
    fenced.filter(move |lines| lines[0] == language).map(|lines| lines[1..].to_vec())
}

#[test]
fn the_tables_of_examples_are_right() {
    let examples = rows(&["Example", "Faces", "Gives"]);
    assert!(examples.len() > 50);
    for example in examples {
        let faces: Vec<_> = example[1].split_whitespace().map(|it| it.parse().unwrap()).collect();
        assert_eq!(outputs(&example[0], &faces), example[2], "{}", example[0]);
    }
    let forms = rows(&["Typed", "Canonical"]);
    assert!(!forms.is_empty());
    for form in forms {
        assert_eq!(parsed(&form[0]).to_string(), form[1]);
    }
}

#[test]
fn the_shell_sessions_print_what_is_shown() {
    let home = tempfile::tempdir().unwrap();
    let lines: Vec<_> = blocks("console").flatten().collect();
    assert!(!lines.is_empty());
    for session in lines.chunk_by(|_, next| !next.starts_with("$ ")) {
        let command = session[0].strip_prefix("$ hireling ").unwrap();
        let arguments: Vec<_> = command.split(' ').map(|word| word.trim_matches('\'')).collect();
        let (_, printed) = hireling(home.path(), &arguments, "");
        assert_eq!(printed.lines().collect::<Vec<_>>(), session[1..], "{command}");
    }
}

#[test]
fn the_lines_for_the_prompt_are_accepted_and_roll_what_is_shown() {
    let home = tempfile::tempdir().unwrap();
    hireling(home.path(), &["new", "game"], "");
    let lines: Vec<_> = blocks("text").flatten().collect();
    assert!(!lines.is_empty());
    for exchange in lines.chunk_by(|_, next| !next.starts_with("> ")) {
        let command = exchange[0].strip_prefix("> ").unwrap();
        let (status, printed) = hireling(home.path(), &["run", "game"], command);
        assert_eq!(status, Some(0), "{command}: {printed}");
        assert!(exchange[1..].iter().all(|line| printed.contains(line)), "{command}: {printed}");
    }
}

#[test]
fn the_settings_shown_are_read() {
    let home = tempfile::tempdir().unwrap();
    let settings = blocks("ron").next().unwrap().join("\n");
    std::fs::write(home.path().join("settings.ron"), settings).unwrap();
    let (_, printed) = hireling(home.path(), &["roll", "--check", "$attack; d{weather}"], "");
    assert_eq!(printed, "1d20+5, 1d{weather}\n");
}
