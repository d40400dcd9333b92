//! Ranges, the dice that they imply, and chances.

use super::{reads, refuses, tables};

#[test]
fn ranges_read_as_printed() {
    reads(&[
        ("1 - 2 A\n3—4 B\n5 to 6 C", "File 1d6: 1-2 A / 3-4 B / 5-6 C"),
        ("d% Road\n01–40 A\n41–99 B\n00 C", "Road 1d100: 1-40 A / 41-99 B / 100 C"),
        ("1-8 A\n9-0 B", "File 1d10: 1-8 A / 9-10 B"),
        ("d100\n00-49 A\n50-99 B", "File d[0..99]: 0-49 A / 50-99 B"),
        ("2d6\n≤5 A\n6-8 B\n9 or more C", "File 2d6: 2-5 A / 6-8 B / 9-12 C"),
        ("d8,R\n<3,A\n\"3, 4\",B\n>4,C", "File 1d8: 1-2 A / 3-4 B / 5-8 C"),
        ("d6\n−3 to −1 A\n0 B\n1-6 C\n7+ D", "File 1d6: -3 to -1 A / 0 B / 1-6 C / 7 D"),
        ("d6-3,R\n-2--1,A\n0,B\n+1 to +3,C", "File 1d6-3: -2 to -1 A / 0 B / 1-3 C"),
        ("|2d6 + CHA|R|\n|-|-|\n|6-|A|\n|7-9|B|\n|10+|C|", "File 2d6: 2-6 A / 7-9 B / 10-12 C"),
        ("d4\n4 A\n2-3 B\n1 C", "File 1d4: 1 C / 2-3 B / 4 A"),
        ("1 - Rats\n2 - 1 bat\n3 - 2d6 owls", "File 1d3: 1 Rats / 2 1 bat / 3 2d6 owls"),
    ]);
}

#[test]
fn the_dice_come_from_the_header_or_else_the_span() {
    reads(&[
        ("3-10 A\n11-18 B", "File 3d6: 3-10 A / 11-18 B"),
        ("2-4 A\n5-8 B", "File 2d4: 2-4 A / 5-8 B"),
        ("11-36 A\n41-66 B", "File d66: 11-36 A / 41-66 B"),
        ("111-366 A\n411-666 B", "File d666: 111-366 A / 411-666 B"),
        ("1-36 A\n37-66 B", "File 1d66: 1-36 A / 37-66 B"),
        ("2 or less A\n3-11 B\n12+ C", "File 2d6: 2 A / 3-11 B / 12 C"),
        ("d12 + d8 Wilds\n2-10 A\n11-20 B", "Wilds 1d12+1d8: 2-10 A / 11-20 B"),
        (
            "# T\n\nRoll 2d6 here.\n\n|Roll|R|\n|-|-|\n|6 or less|A|\n|7+|B|",
            "T 2d6: 2-6 A / 7-12 B",
        ),
        ("# T\n\nCheck 1d6 a day.\n\n|Roll|R|\n|-|-|\n|1-6|A|\n|7-8|B|", "T 1d8: 1-6 A / 7-8 B"),
        ("# T (2d2)\n- A\n- B\n- C", "T 2d2: 2 A / 3 B / 4 C"),
    ]);
}

#[test]
fn rows_that_do_not_fit_together_are_refused_with_the_line() {
    refuses(&[
        ("d8\n1-2 A\n5-8 B", "line 3: a gap: no row covers 3-4"),
        ("d8\n1-2 A\n3-6 B", "line 3: a gap: 1d8 can roll 7-8"),
        ("d8\n2 A\n3-8 B", "line 2: a gap: 1d8 can roll 1,"),
        ("d66\n11-16 A\n22-66 B", "line 3: a gap: no row covers 21;"),
        ("d66\n11-16 A\n17 B\n21-66 C", "line 3: d66 cannot roll 17"),
        ("1. A\n2. B\n4. C", "line 3: a gap: no row covers 3"),
        ("# T\n\n1. A\n2. B\n4. C", "line 5: a gap: no row covers 3"),
        ("1 A\n2 B\n2 C\n3 D", "line 3: an overlap: 2 is also in the row 2"),
        ("1 a\n2 b\n2 c\n3 d", "line 3: an overlap: 2"),
        ("d6,R\n1-4,A\n3-6,B", "line 3: an overlap: 3-4 is also in the row 1-4"),
        ("d6,R\n3+,A\n1-2,B\n6,C", "line 4: an overlap: 6"),
        ("d6\n3-1 A\n4-6 B", "line 2: the range from 3 to 1 runs backwards"),
        ("3-5 A\n6-10 B", "line 1: cannot tell which dice give 3-10"),
        ("4 or less A\n5-9 B\n10+ C", "line 1: cannot tell which dice"),
        ("d6 Smells\nSmoke\nTar\nRot", "line 1: 1d6 needs 6 rows, and the list has 3"),
        ("d2,R\n1,A\ntwo,B", "line 3: `two` is not a range"),
        ("d3,R\nN/A,A\n2,B\n3,C", "line 2: `N/A` is not a range"),
        ("d2\tR\n1E+00\tA\n2E+00\tB", "line 2: `1E+00` is not a range"),
        ("Weight,R\n2,A\n0,B", "line 3: `0` is not a weight"),
        ("d2,R\n1,A\n,B\n2,C", "line 3: this row has no range"),
        ("|d2|R|\n|-|-|\n|1|A|\n|2||", "line 4: the row 2 has no text"),
        ("", "line 1: no table found"),
        ("PK\u{3}\u{4}\0\0", "line 1: a NUL character"),
    ]);
}

#[test]
fn dates_are_refused_however_the_spreadsheet_wrote_them() {
    for date in [
        "2-Mar",
        "Mar-02",
        "02. Mrz",
        "2/3/2025",
        "2025-02-03",
        "03.02.2025",
        "2025-02-03 00:00:00",
        "45691",
    ] {
        let refusal = format!("line 3: `{date}` is a date");
        refuses(&[(&format!("d4;R\n1;A\n{date};B\n4;C"), &refusal)]);
    }
    refuses(&[("d6 Pests\n2-Jan Rats\n3 Bats\n6-Apr Owls", "line 2: `2-Jan` is a date")]);
}

#[test]
fn chances_are_exact() {
    let ways =
        |text| tables(text)[0].chances().iter().map(|it| (it.ways, it.out_of)).collect::<Vec<_>>();
    assert_eq!(ways("3 A\n4-10 B\n11-18 C"), [(1, 216), (107, 216), (108, 216)]);
    assert_eq!(ways("11-23 A\n24-66 B"), [(9, 36), (27, 36)]);
    assert_eq!(ways("d4+d6\n2-3 A\n4-10 B"), [(3, 24), (21, 24)]);
    assert_eq!(ways("d6\n-1 to 0 A\n1-2 B\n3-9 C"), [(0, 6), (2, 6), (4, 6)]);
}
