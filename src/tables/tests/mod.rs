mod any_text;
mod decks;
mod formats;
mod links;
mod pages;
mod ranges;
mod rolling;
mod shapes;
mod storing;

use super::{Table, read, read_with_remarks};

#[track_caller]
fn tables(text: &str) -> Vec<Table> {
    read(text, "File").unwrap_or_else(|error| panic!("{text:?}: {error}"))
}

/// What the reader says of the text, a remark to a line.
#[track_caller]
fn remarks(text: &str) -> String {
    read_with_remarks(text, "File").unwrap().remarks.join("\n")
}

/// Each table as `Name 1d6: 1-3 Oak / 4-6 Iron`, a line each.
fn outline(text: &str) -> String {
    let outline = |table: &Table| {
        let rows: Vec<_> =
            table.rows().iter().map(|row| format!("{} {}", row.range(), row.text())).collect();
        format!("{} {}: {}", table.name(), table.dice(), rows.join(" / "))
    };
    match read(text, "File") {
        Ok(tables) => tables.iter().map(outline).collect::<Vec<_>>().join("\n"),
        Err(error) => error.to_string(),
    }
}

#[track_caller]
fn check_all(cases: &[(&str, &str)], agrees: fn(&str, &str) -> bool) {
    let wrong = cases.iter().filter(|(text, expected)| !agrees(&outline(text), expected));
    let wrong: Vec<_> = wrong
        .map(|(text, expected)| {
            format!("{text:?}\n  wanted {expected}\n     got {}", outline(text))
        })
        .collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[track_caller]
fn reads(cases: &[(&str, &str)]) {
    check_all(cases, |got, expected| got == expected);
}

#[track_caller]
fn refuses(cases: &[(&str, &str)]) {
    check_all(cases, |got, start| got.starts_with(start));
}

/// Each example in the manual is followed by a quotation of how it reads.
#[test]
fn the_manuals_examples_read_as_it_says() {
    let manual = include_str!("../../../docs/tables.md").replace("\r\n", "\n");
    let examples: Vec<_> = manual.split("```text\n").skip(1).collect();
    assert_eq!(examples.len(), 8);
    for example in examples {
        let (text, rest) = example.split_once("```\n\n").unwrap();
        let quoted: Vec<_> = rest.lines().map_while(|line| line.strip_prefix("> ")).collect();
        let check = if quoted[0].starts_with("line ") { refuses } else { reads };
        check(&[(text, &quoted.join("\n"))]);
    }
}
