//! Drawing without replacement.

use super::tables;
use crate::random::TypedFaces;
use crate::tables::{Decks, How};

#[test]
fn the_rows_that_are_left_keep_their_odds() {
    // Of 36 rolls, 15 give Low, 6 give Mid and 15 give High.
    let table = tables("2d6\n2-6 Low\n7 Mid\n8-12 High").remove(0);
    let mut decks = Decks::default();
    let mut draw = |faces: &[i64]| {
        let how = How::default().without_replacement();
        let draw = table.roll_from(&decks, how, &[], &mut TypedFaces::new(faces.to_vec()));
        let draw = draw.map_err(|error| error.to_string())?;
        decks.record(&draw);
        Ok::<_, String>(format!("{} {}", draw.steps[0].dice(), draw.text()))
    };
    assert_eq!(draw(&[1, 2]).unwrap(), "2d6 Low");
    assert_eq!(draw(&[7]).unwrap(), "1d21 High");
    assert_eq!(draw(&[6]).unwrap(), "1d6 Mid");
    assert!(draw(&[1]).unwrap_err().contains("no cards left"));
}

#[test]
fn a_deck_gives_no_card_twice_within_one_result() {
    let all = tables(
        r#"[(name: "Hand", rows: ["[[Cards]] [[Cards]]"]), (name: "Cards", deck: true, rows: ["A", "B", "C"])]"#,
    );
    let shelf: Vec<_> = all.iter().collect();
    let hand = all[0].roll(How::default(), &shelf, &mut TypedFaces::new([1, 1, 1])).unwrap();
    assert_eq!(hand.text(), "A B");
    assert_eq!(hand.reroll(0, &shelf, &mut TypedFaces::new([1])).unwrap().text(), "C B");
    assert_eq!(ron::from_str(&ron::to_string(&all).unwrap()), Ok(all));
}
