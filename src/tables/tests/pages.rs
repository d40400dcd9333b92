//! Long pages: which of their lists are random tables, and what each is called.

use super::{reads, refuses, remarks, tables};

const TABLE: &str = "|d2|Result|\n|-|-|\n|1|A|\n|2|B|";

fn names(page: &str) -> String {
    let tables = tables(&page.replace("TABLE", TABLE));
    tables.iter().map(|table| table.name()).collect::<Vec<_>>().join(", ")
}

#[test]
fn what_is_no_random_table_is_passed_over_by_name() {
    for (other, reason) in [
        ("|Item|Cost|\n|-|-|\n|Rope|1 gp|\n|Axe|4 gp|", "prices or figures"),
        ("|Level|Title|\n|-|-|\n|1|Page|\n|2|Squire|", "a table to look things up in"),
        ("|Armour Class|7|\n|-|-|\n|Hit Dice|2|\n|Morale|8|", "a stat block"),
        ("|Stat|Value|\n|-|-|\n|AC|12|\n|HD|2|\n|Move|slow|\n|Damage|1d8|", "a stat block"),
        ("4hp, 9 STR, claws (d4)\n- a\n- b\n- c\n- d", "a stat block"),
        ("- [One](#one)\n- [Two](#two)", "a list of contents"),
        ("- **Fall:** Take harm.\n- **Swim:** Hold on.", "a list with no dice"),
    ] {
        let page = format!("# Other\n\n{other}\n\n# Omens\n\n{TABLE}");
        reads(&[(&page, "Omens 1d2: 1 A / 2 B")]);
        assert!(
            remarks(&page).ends_with(&format!("passed over {reason}, in `Other`")),
            "{}",
            remarks(&page)
        );
    }
    refuses(&[("# Orc\n\n|AC|7|\n|-|-|\n|HD|2|\n|Morale|8|", "line 3: no random table found")]);
}

#[test]
fn a_faulty_table_is_named_and_sinks_only_itself() {
    let gapped = "# Gap\n\n|d3|R|\n|-|-|\n|1|A|\n|3|B|\n\n";
    let page = format!("{gapped}# Omens\n\n{TABLE}");
    assert_eq!(names(&page), "Omens");
    assert!(remarks(&page).starts_with("line 6: passed over `Gap`: a gap: no row covers 2"));
    refuses(&[(&format!("{gapped}# Smells\n- Tar\n- Rot"), "line 6: a gap")]);
}

#[test]
fn tables_with_dice_come_before_mere_lists() {
    assert_eq!(names("# Smells\n- Tar\n- Rot\n\n# Omens\nTABLE"), "Omens, Smells");
    assert_eq!(names("# Day\n- [[Omens]]\n- Calm\n\n# Omens\nTABLE"), "Day, Omens");
}

#[test]
fn an_adventure_gives_up_its_tables_and_not_its_rooms() {
    let room =
        |key| format!("## {key}. Cell\n\nDamp straw covers the floor.\n\n- A cot\n- A pail\n\n");
    let rooms: String = (1..=4).map(room).collect();
    assert_eq!(names(&format!("# Gaol\n\n{rooms}## Noises\nTABLE")), "Noises");
    refuses(&[(&rooms, "line 5: no random table found")]);
}

#[test]
fn a_table_is_called_what_a_person_would_call_it() {
    for (page, expected) in [
        ("# Fen sounds\n### Category: Fen\nTABLE", "Fen sounds"),
        ("# Fen sounds\nAt night.\n## Table\nTABLE", "Fen sounds"),
        ("# Foes\n## Type: Ghost\nTABLE\n## Type: Beast\nTABLE", "Type: Ghost, Type: Beast"),
        ("## Table\nTABLE", "File"),
        ("# Tinker\n## What broke? Roll 1d2:\nTABLE", "What broke?"),
        ("# Fen\n## Sounds\nTABLE\n## Smells\nTABLE", "Sounds, Smells"),
        ("# Fen\n## Sky\nTABLE\n# Moor\n## Sky\nTABLE", "Sky (Fen), Sky (Moor)"),
        ("TABLE\n^night-sounds\n\nTABLE\n^smells", "night sounds, smells"),
        ("> [!note]- Omens\n> |d2|Result|\n> |-|-|\n> |1-2|A|", "Omens"),
    ] {
        assert_eq!(names(page), expected, "{page}");
    }
}

#[test]
fn a_file_is_called_by_its_words() {
    let title = crate::tables::title_of_file;
    assert_eq!(title("/a/fen_sounds.md"), "fen sounds");
    assert_eq!(title("/a/levels-1-3.csv"), "levels 1-3");
    assert_eq!(title("/a/Omens/README.md"), "Omens");
}
