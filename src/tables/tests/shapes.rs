//! The shapes that tables take in print, and in other programs' files.

use super::{reads, refuses, remarks, tables};

const DOORS: &str = "File 1d4: 1-3 Oak / 4 Iron";
const FOUR: &str = "File 1d4: 1 A / 2 B / 3 C / 4 D";

#[test]
fn sideways_and_folded_tables_stand_upright() {
    reads(&[
        ("| | |\n|-|-|\n|1-3|4|\n|Oak|Iron|", DOORS),
        ("|1-3|4|\n|-|-|\n|Oak|Iron|", DOORS),
        ("|1|2|\n|-|-|\n|A|B|\n|3|4|\n|C|D|", FOUR),
        ("Roll,1-3,4\nDoor,Oak,Iron", DOORS),
        ("|d4|R| | |\n|-|-|-|-|\n|1|A|3|C|\n|2|B|4|D|", FOUR),
        ("|||||\n|-|-|-|-|\n|1|A|2|B|\n|3|C|4|D|", FOUR),
        ("|||||\n|-|-|-|-|\n|1|A|3|C|\n|2|B|||", "File 1d3: 1 A / 2 B / 3 C"),
        ("|||\n|-|-|\n|1. A|3. C|\n|2. B|4. D|", FOUR),
        ("d4\n1 A 3 C\n2 B 4 D", FOUR),
        (
            "|d2|R|Cost|Coin|\n|-|-|-|-|\n|1|A|3|gp|\n|2|B|4|sp|",
            "File 1d2: 1 A | 3 | gp / 2 B | 4 | sp",
        ),
    ]);
}

#[test]
fn a_blank_header_costs_no_row() {
    reads(&[
        ("| |\n|-|\n|**Door**|\n|Oak|\n|Iron|", "File 1d2: 1 Oak / 2 Iron"),
        ("| |\n|-|\n|Oak|\n|Iron|", "File 1d2: 1 Oak / 2 Iron"),
        ("| |\n|-|\n|**Oak**|\n|**Iron**|", "File 1d2: 1 Oak / 2 Iron"),
    ]);
}

#[test]
fn each_column_of_ranges_is_a_table() {
    reads(&[
        (
            "|Fen|Moor|R|\n|-|-|-|\n|1-3|—|Eel|\n|4|1-4|Crow|",
            "File (Fen) 1d4: 1-3 Eel / 4 Crow\nFile (Moor) 1d4: 1-4 Crow",
        ),
        (
            "R,Day (d2),Night (d4)\nCart,1-2,1\nOwl,,2-4",
            "File (Day) 1d2: 1-2 Cart\nFile (Night) 1d4: 1 Cart / 2-4 Owl",
        ),
        ("d2,Number,R\n1,1-3,Eels\n2,4,Crows", "File 1d2: 1 1-3 | Eels / 2 4 | Crows"),
    ]);
}

#[test]
fn two_rolls_may_pick_one_row() {
    reads(&[
        ("|d2|d3|R|\n|-|-|-|\n|1|-|A|\n|2|1-2|B|\n| |3|C|", "File d23: 11-13 A / 21-22 B / 23 C"),
        (
            "|d6|1-2|3|4|\n|-|-|-|-|\n|1|A|B|C|\n|2|D|E|F|",
            "File d24: 11-12 A / 13 B / 14 C / 21-22 D / 23 E / 24 F",
        ),
        ("d2,d10,R\n1,1-9,A\n1,10,B\n2,1-10,C", "File 1d20: 1-9 A / 10 B / 11-20 C"),
    ]);
}

#[test]
fn weights_may_stand_in_any_column_but_a_load_is_no_weight() {
    reads(&[
        ("Door,Weight\nOak,3\nIron,1", DOORS),
        ("Door,Weight\nOak,3.0\nIron,1E+00\nTotal,4", DOORS),
        ("Door,Chance\nOak,75%\nIron,25%", "File 1d100: 1-75 Oak / 76-100 Iron"),
        ("Item,Cost,Weight\nAxe,4,3\nRope,1,5", "File 1d2: 1 Axe | 4 | 3 / 2 Rope | 1 | 5"),
        ("d2,Item,Weight\n1,Axe,3\n2,Rope,5", "File 1d2: 1 Axe | 3 / 2 Rope | 5"),
    ]);
    refuses(&[("Door,Weight\nOak,3\nAsh,n/a\nIron,1", "line 3: `n/a` is not a weight")]);
    assert_eq!(
        remarks("Door,Weight\nOak,3\nIron,1"),
        "line 1: took `Weight` for how likely each row is"
    );
}

#[test]
fn a_row_that_no_roll_gives_is_named() {
    for text in
        ["|d4|R|\n|-|-|\n|1-3|Oak|\n|—|Glass|\n|4|Iron|", "d4,R\n\n1-3,Oak\n--,Glass\n4,Iron"]
    {
        reads(&[(text, DOORS)]);
        assert_eq!(remarks(text), "line 4: passed over `Glass`, which no roll gives");
    }
}

#[test]
fn a_modified_die_need_not_reach_the_first_row() {
    reads(&[("|d6 + rank|R|\n|-|-|\n|2-6|A|\n|7-9|B|", "File 1d6: 1-6 A / 7-9 B")]);
}

#[test]
fn fudge_dice_keep_their_curve() {
    let table = tables("|2dF|R|\n|-|-|\n|-2|A|\n|-1 to +1|B|\n|+2|C|").remove(0);
    assert_eq!(table.dice(), "2dF");
    assert_eq!(table.chances().iter().map(|it| it.ways).collect::<Vec<_>>(), [1, 7, 1]);
    assert_eq!(ron::from_str(&ron::to_string(&table).unwrap()), Ok(table));
}

#[test]
fn a_csv_without_ranges_keeps_every_row() {
    reads(&[
        ("Oak,Barred\nIron,Ajar", "File 1d2: 1 Oak | Barred / 2 Iron | Ajar"),
        ("Door,Hinge\n---,---\nOak,Rusty\nIron,Oiled", "File 1d2: 1 Oak | Rusty / 2 Iron | Oiled"),
        ("Door,Bolts\nOak,12\nIron,30", "File 1d2: 1 Oak | 12 / 2 Iron | 30"),
        (
            "Name,Trait\n\"Old\noak\",Barred\nIron,Ajar",
            "File 1d2: 1 Old oak | Barred / 2 Iron | Ajar",
        ),
        ("Name, Trait\nOak, Barred\nIron", "File 1d2: 1 Oak | Barred / 2 Iron | "),
        ("Oak,\nAsh,Barred\nIron,Ajar", "File 1d3: 1 Oak |  / 2 Ash | Barred / 3 Iron | Ajar"),
    ]);
    assert!(remarks("Oak,Barred\nIron,Ajar").starts_with("line 1: took `Oak, Barred` for a row"));
    assert!(remarks("Name,Trait\nOak,Ajar").starts_with("line 1: took `Name, Trait` for headings"));
}

#[test]
fn foundrys_json() {
    let table = |formula: &str, results: &str| {
        format!(r#"{{"name":"T","formula":"{formula}","results":[{results}]}}"#)
    };
    reads(&[
        (
            &table(
                "1d4",
                r#"{"range":[4,4],"name":"Iron"},{"range":[1,3],"text":"<p>Oak &amp; <b>ash</b></p>"}"#,
            ),
            "T 1d4: 1-3 Oak & ash / 4 Iron",
        ),
        (
            &table("", r#"{"weight":3,"text":"Oak"},{"weight":1,"text":"Iron"}"#),
            "T 1d4: 1-3 Oak / 4 Iron",
        ),
        (
            &table("1d3", r#"{"range":[1,2],"text":"A"},{"range":[2,3],"text":"B"}"#),
            "T 1d3: 1 A / 2 A; B / 3 B",
        ),
        (
            &table(
                "1d2",
                r#"{"range":[1,1],"text":"[[/r 2d4 # x]] @UUID[Actor.q]{rats}"},{"range":[2,2],"text":"Gems","collection":"RollTable"}"#,
            ),
            "T 1d2: 1 [[2d4]] rats / 2 [[Gems]]",
        ),
        (
            &table("1d3", r#"{"range":[1,1],"text":"A"},{"range":[3,3],"text":"B"}"#),
            "T 1d3: 1 A / 2 [[T]] / 3 B",
        ),
        (
            &format!("```json\n{}\n```", table("d2", r#"{"range":["1",2.0],"text":"A"}"#)),
            "T 1d2: 1-2 A",
        ),
        (r#"["Oak", "Iron"]"#, "File 1d2: 1 Oak / 2 Iron"),
    ]);
    assert_eq!(
        remarks(&table("1d100", r#"{"range":[1,98],"text":"A"}"#)),
        "line 1: rolls 1d98 in place of `1d100`"
    );
    refuses(&[
        ("{\"name\": \"Sword\"}", "line 1: this JSON is no RollTable"),
        ("{\"name\":\n“T”}", "line 2: this is not sound JSON"),
    ]);
}

#[test]
fn html() {
    reads(&[
        (
            "<html><nav><ul><li>Home<li>About</ul></nav><h1>Doors</h1><table><tr><th>d4<th>R<tr><td>1-3<td><p>Oak</p><tr><td>4<td>Iron</table>",
            "Doors 1d4: 1-3 Oak / 4 Iron",
        ),
        (
            "# Doors\n\n<ol><li>Oak &amp; ash</li><li>Iron</li></ol>",
            "Doors 1d2: 1 Oak & ash / 2 Iron",
        ),
    ]);
}
