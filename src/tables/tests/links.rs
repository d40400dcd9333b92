//! Links within a note, and between the notes of a vault.

use super::reads;
use crate::random::TypedFaces;
use crate::tables::{How, Reading, read_with_remarks, title_of_file};

fn vault(notes: &[(&str, &str)]) -> Reading {
    let mut all = Reading::default();
    for (file, text) in notes {
        let mut reading = read_with_remarks(text, &title_of_file(file)).unwrap();
        reading.set_file(file);
        all.tables.extend(reading.tables);
    }
    all.keep_apart_from(&[]);
    all.check_links(&[]);
    all
}

fn roll(vault: &Reading, table: usize, faces: &[i64]) -> String {
    let shelf: Vec<_> = vault.tables.iter().collect();
    let draw = shelf[table].roll(How::default(), &shelf, &mut TypedFaces::new(faces.to_vec()));
    draw.map_or_else(|error| error.to_string(), |draw| draw.text())
}

#[test]
fn a_block_id_is_no_row() {
    for end in ["|\n^id", "| ^id", "|\n\n^id", "|\n| ^id |", " ^id |"] {
        reads(&[(&format!("|Door|\n|-|\n|Oak|\n|Iron{end}"), "File 1d2: 1 Oak / 2 Iron")]);
    }
    reads(&[("- Oak %% weak %%\n- 2^n\n^id", "File 1d2: 1 Oak / 2 2^n")]);
}

#[test]
fn a_roller_finds_its_table_in_the_note_that_it_names() {
    let beasts = |first| format!("|Beast|Mood|\n|-|-|\n|{first}|calm|\n|Rat|wild|\n^t");
    for (cell, faces, expected) in [
        ("`dice: [[Low Moor#^t]]|Beast`", &[1][..], "Hare"),
        ("`dice: [[Fen^t]]|nodice`", &[1], "Beast: Eel; Mood: calm"),
        ("`dice: [](Low%20Moor.md#^t)|Mood`", &[2], "wild"),
        ("`dice: 2[[v/Fen#^t]]|Beast`", &[1, 2], "Eel, Rat"),
        ("`dice: [[Fen]]`", &[2], "Beast: Rat; Mood: wild"),
        ("`dice: 2d4` gnats", &[1, 4], "5 gnats"),
        ("[[People/Reeve|the reeve]] at [[Places/Mill#Loft]]", &[], "the reeve at Loft"),
        (
            "`dice: [[Gone#^t]]`",
            &[],
            "`Day` calls for [[Gone#^t]], which is not here; import that note too, or the whole folder",
        ),
    ] {
        let day = format!("|dice: 1d2|R|\n|-|-|\n|1|{cell}|\n|2|Calm|\n^t");
        let notes =
            [("v/Day.md", &*day), ("v/Fen.md", &beasts("Eel")), ("v/Low Moor.md", &beasts("Hare"))];
        assert_eq!(roll(&vault(&notes), 0, &[&[1], faces].concat()), expected);
    }
}

#[test]
fn a_renamed_table_is_still_the_one_that_its_own_file_calls() {
    let note = |name, sky| format!("# {name}\n- [[Sky]]\n# Sky\n- {sky}");
    let vault =
        vault(&[("fen/sky.md", &note("Fen", "Fog")), ("moor/sky.md", &note("Moor", "Hail"))]);
    assert_eq!(
        vault.remarks,
        ["another file has a table called `Sky`, so this one is `Sky (moor)`"]
    );
    assert_eq!([roll(&vault, 0, &[1, 1]), roll(&vault, 2, &[1, 1])], ["Fog", "Hail"]);
}

#[test]
fn a_link_to_no_table_is_remarked_on() {
    let vault = vault(&[("a.md", "# Day\n- [[Wether]]\n# Weather\n- Fog")]);
    assert_eq!(
        vault.remarks,
        ["links to no table are read as text: [[Wether]] (did you mean `Weather`?)"]
    );
}
