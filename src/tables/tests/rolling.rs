//! Rolling, rerolling and the limits.

use super::{refuses, tables};
use crate::random::{DrawError, Engine, Seed, Stream, TypedFaces};
use crate::tables::{Draw, How, RollError, Table};

fn roll(tables: &[Table], how: How, faces: &[i64]) -> Result<Draw, RollError> {
    let mut faces = TypedFaces::new(faces.iter().copied());
    let draw = tables[0].roll(how, &tables.iter().collect::<Vec<_>>(), &mut faces)?;
    assert_eq!(faces.spare().count(), 0);
    Ok(draw)
}

fn one_row(name: &str, text: &str) -> Table {
    ron::from_str(&format!("(name: {name:?}, rows: [{text:?}])")).unwrap()
}

fn refusal(tables: &[Table]) -> String {
    let mut stream = Stream::new(Seed::new(1), Engine::default(), "tables");
    tables[0]
        .roll(How::default(), &tables.iter().collect::<Vec<_>>(), &mut stream)
        .unwrap_err()
        .to_string()
}

#[test]
fn dice_in_a_text_are_rolled_and_other_words_are_left() {
    let cases: [(&str, &[i64], &str); 7] = [
        ("d4+1 rats, 1d6 bats.", &[2, 5], "d4+1 (3) rats, 1d6 (5) bats."),
        ("1d6 x 1,000 gp", &[3], "1d6 x 1,000 (3000) gp"),
        ("1d4–1 owls and 2d4sp", &[1, 2, 2], "1d4–1 (0) owls and 2d4 (4)sp"),
        ("1d6 - 2 are asleep", &[4], "1d6 (4) - 2 are asleep"),
        ("[[ 2d6kh1 ]]/[[1L[red,blue]]]", &[2, 5, 2], "5/blue"),
        ("Room D7, R2d2, 3d printing, 0d6, [[open", &[], "Room D7, R2d2, 3d printing, 0d6, [[open"),
        ("1d6+1d4 xorns", &[1, 2], "1d6+1d4 (3) xorns"),
    ];
    for (text, faces, expected) in cases {
        let draw = roll(&[one_row("T", text)], How::default(), &[&[1], faces].concat());
        assert_eq!(draw.unwrap().text(), expected);
    }
}

#[test]
fn a_modified_roll_outside_the_table_takes_the_nearest_end() {
    let mood = tables("2 Sour\n3-11 Wary\n12 Warm");
    for (modifier, expected) in [(-9, "Sour"), (4, "Wary"), (5, "Warm"), (i64::MAX, "Warm")] {
        assert_eq!(
            roll(&mood, How::default().modifier(modifier), &[3, 4]).unwrap().text(),
            expected
        );
    }
}

#[test]
fn a_link_takes_the_first_table_of_its_folded_name() {
    let shelf = [one_row("T", "[[CAFE]]"), one_row("Café", "first"), one_row("Cafe", "second")];
    assert_eq!(roll(&shelf, How::default(), &[1, 1]).unwrap().text(), "first");
    let short = roll(&[one_row("T", "[[1d6]]")], How::default(), &[1]).unwrap_err();
    assert!(matches!(short.draw_error(), Some(DrawError::Exhausted { .. })));
}

#[test]
fn one_part_is_rerolled_and_the_rest_stay() {
    let inn = tables(
        "# Inn\n|d2|Sign|Host|\n|-|-|-|\n|1|[[Beast]]|Sly|\n|2|Bell|Kind|\n# Beast\n- 1d4 goats\n- Ox",
    );
    let shelf: Vec<_> = inn.iter().collect();
    let draw = roll(&inn, How::default().each_column(), &[1, 1, 3, 2]).unwrap();
    let parts: Vec<_> =
        draw.parts().iter().map(|part| format!("{}={}", part.label, part.text)).collect();
    assert_eq!(parts, ["Sign=1d4 (3) goats", "Beast=1d4 (3) goats", "1d4=3", "Host=Kind"]);
    assert_eq!(draw.faces().map(|(_, face)| face.value).collect::<Vec<_>>(), [1, 1, 3, 2]);
    let again = |part, face| draw.reroll(part, &shelf, &mut TypedFaces::new([face]));
    assert_eq!(again(0, 2).unwrap().text(), "Sign: Bell; Host: Kind");
    assert_eq!(again(1, 2).unwrap().text(), "Sign: Ox; Host: Kind");
    assert_eq!(again(2, 4).unwrap().text(), "Sign: 1d4 (4) goats; Host: Kind");
    assert_eq!(again(3, 1).unwrap().text(), "Sign: 1d4 (3) goats; Host: Sly");
    assert_eq!(again(2, 4).unwrap().faces().count(), 1);
    assert!(again(4, 1).unwrap_err().to_string().contains("it has 4"));
    let unknown = roll(&inn, How::default().column("Hots"), &[]).unwrap_err();
    assert!(unknown.to_string().contains("did you mean `Host`?"));
}

#[test]
fn an_endless_loop_is_refused_by_name_and_rolling_again_is_not() {
    refuses(&[("# A\n- [[B]]\n- [[B]]!\n# B\n- [[C]]\n# C\n- [[b]]", "line 5: a loop: B → C → B")]);
    assert!(
        refusal(&[one_row("A", "[[B]]"), one_row("B", "[[A]]")]).starts_with("a loop: A → B → A")
    );
    let twice = tables("# A\n- x\n- [[A]] and [[A]]");
    assert_eq!(roll(&twice, How::default(), &[2, 1, 1]).unwrap().text(), "x and x");
}

#[test]
fn the_limits_hold_exactly() {
    let chain = |length: usize| -> Vec<Table> {
        let text =
            |place| if place == length { "1d1".to_owned() } else { format!("[[T{}]]", place + 1) };
        (1..=length).map(|place| one_row(&format!("T{place}"), &text(place))).collect()
    };
    let deepest = roll(&chain(32), How::default(), &[1; 33]).unwrap();
    assert_eq!(
        ron::from_str::<Draw>(&ron::to_string(&deepest).unwrap()).unwrap().text(),
        "1d1 (1)"
    );
    assert!(refusal(&chain(33)).starts_with("tables are nested too deep at `T33`"));

    let calls = |count, text: &str| [one_row("T", &"[[U]]".repeat(count)), one_row("U", text)];
    assert_eq!(roll(&calls(9_999, "x"), How::default(), &[1; 10_000]).unwrap().text().len(), 9_999);
    assert!(refusal(&calls(10_000, "x")).starts_with("too many draws"));
    assert!(refusal(&calls(2, "6000d6")).starts_with("too many draws"));
    assert!(refusal(&calls(2, &"x".repeat(32_769))).starts_with("too much text"));
}
