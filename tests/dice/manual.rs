//! The tables of examples in `docs/dice.md`.

use crate::spellings::{remark, suggestion};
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
fn the_suggestions_and_remarks_are_those_given() {
    let refused = rows(&["Refused", "Suggested"]);
    let remarked = rows(&["Remarked on", "The other meaning"]);
    assert!(refused.len() > 5 && remarked.len() > 15);
    for row in refused {
        assert_eq!(suggestion(&row[0]), row[1]);
    }
    for row in remarked {
        let said = remark(&row[0]);
        assert!(said.ends_with(&format!(", write {}\n", row[1])), "{}: {said}", row[0]);
        parsed(&row[1]);
    }
}
