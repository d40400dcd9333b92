//! Whatever the text, a refusal or a sound table.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::random::{Engine, Seed, Stream};
use crate::tables::{Draw, How, Table, read};

const STARTS: [&str; 38] = [
    "^a",
    "<table><tr><td>",
    "<ol><li>",
    "{\"results\":[",
    "4dF",
    "--",
    "|1|2|",
    "Name,Weight",
    "",
    "",
    "1",
    "2",
    "3",
    "1-2",
    "3–4",
    "00",
    "0",
    "-1",
    "2+",
    "2 or less",
    "11-66",
    "999999999",
    "d2",
    "d66",
    "2d2-2",
    "d[0..1]",
    "#",
    "-",
    "1.",
    "|",
    "|-|-|",
    "---",
    "```",
    ">",
    "(rows:[",
    "min,max",
    "3-Jan",
    "•",
];
const PIECES: [&str; 35] = [
    "`dice: ", "`", "#^a", "%%", "<td>", " ", " ", " ", ",", ";", "\t", "|", "\"", "A", "b", "of",
    "é", "\u{ad}", "*", "<br>", "[[", "]]", "[[A]]", "[[File]]", "[[1d4!]]", "1d6", "d2", "x", "1",
    "2", "\r", "(", "])", ":", "\\",
];

fn texts() -> impl Strategy<Value = String> {
    let pieces = prop::collection::vec(prop::sample::select(&PIECES[..]), 0..6);
    let line = (prop::sample::select(&STARTS[..]), pieces)
        .prop_map(|(start, rest)| format!("{start}{}\n", rest.concat()));
    prop_oneof![9 => prop::collection::vec(line, 0..7).prop_map(|lines| lines.concat()), 1 => any::<String>()]
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 3_000,
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn no_text_panics_and_what_is_read_can_be_stored(text in texts()) {
        let tables = read(&text, "File").unwrap_or_default();
        let shelf: Vec<_> = tables.iter().collect();
        let mut stream = Stream::new(Seed::new(1), Engine::default(), "tables");
        for table in &tables {
            prop_assert_eq!(&ron::from_str::<Table>(&ron::to_string(table)?)?, table);
            let chances = table.chances();
            prop_assert_eq!(chances.iter().map(|chance| chance.ways).sum::<u64>(), chances[0].out_of);
            let Ok(draw) = table.roll(How::default().each_column(), &shelf, &mut stream) else { continue };
            let draw = draw.reroll(0, &shelf, &mut stream).unwrap_or(draw);
            prop_assert_eq!(ron::from_str::<Draw>(&ron::to_string(&draw)?)?.parts(), draw.parts());
        }
    }
}
