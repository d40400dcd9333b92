//! What is read as a table can be rolled, rolled again in part, and stored. No two share a name.
#![no_main]

use hireling::random::{Engine, Seed, Stream};
use hireling::tables::{self, How, Table};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(tables) = tables::read(text, "Fuzz") else { return };
    let shelf: Vec<_> = tables.iter().collect();
    let mut stream = Stream::new(Seed::new(1), Engine::default(), "tables");
    let names: std::collections::HashSet<_> = tables.iter().map(Table::name).collect();
    assert_eq!(names.len(), tables.len());
    for table in &tables {
        let chances = table.chances();
        assert_eq!(chances.iter().map(|chance| chance.ways).sum::<u64>(), chances[0].out_of);
        assert_eq!(ron::from_str::<Table>(&ron::to_string(table).unwrap()).as_ref(), Ok(table));
        for how in [How::default(), How::default().each_column().modifier(-3)] {
            if let Ok(draw) = table.roll(how, &shelf, &mut stream) {
                _ = (draw.text(), draw.reroll(0, &shelf, &mut stream));
            }
        }
    }
});
