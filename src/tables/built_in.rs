//! The tables that come with the program.

use std::sync::LazyLock;

use super::{Table, read};

/// Each file of `assets/tables/`, under the name for a table that has no heading.
const FILES: &[(&str, &str)] = &[
    ("Dungeon", include_str!("../../assets/tables/dungeon.md")),
    ("House", include_str!("../../assets/tables/house.md")),
    ("Ideas", include_str!("../../assets/tables/ideas.md")),
    ("Knave", include_str!("../../assets/tables/knave.md")),
    ("People", include_str!("../../assets/tables/people.md")),
    ("Weather", include_str!("../../assets/tables/weather.md")),
    ("World", include_str!("../../assets/tables/world.md")),
];

pub(crate) fn built_in() -> &'static [Table] {
    static TABLES: LazyLock<Vec<Table>> = LazyLock::new(|| {
        let tables = |&(name, text)| read(text, name).expect("a test reads each built-in table");
        FILES.iter().flat_map(tables).collect()
    });
    &TABLES
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::names::fold;
    use crate::tables::template::{Piece, pieces};

    #[test]
    fn every_file_is_embedded() {
        assert_eq!(std::fs::read_dir("assets/tables").unwrap().count(), FILES.len());
    }

    #[test]
    fn names_differ_and_every_link_leads_somewhere() {
        let names: HashSet<_> = built_in().iter().map(|table| fold(table.name())).collect();
        assert_eq!(names.len(), built_in().len());
        let texts = built_in().iter().flat_map(Table::rows).flat_map(|row| row.texts());
        for piece in texts.flat_map(|text| pieces(text)) {
            if let Piece::Link(link) = piece {
                let is_dice = link.parse::<crate::dice::Expression>().is_ok();
                assert!(is_dice || names.contains(&fold(link)), "[[{link}]]");
            }
        }
    }
}
