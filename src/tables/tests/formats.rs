//! Each format, as people write it.

use super::{reads, refuses, tables};

const DOORS: &str = "Doors 1d4: 1-3 Oak / 4 Iron";
const UNNAMED: &str = "File 1d4: 1-3 Oak / 4 Iron";

#[test]
fn markdown_tables_and_lists() {
    reads(&[
        (
            "---\ntitle: Doors\ntags:\n- a\n- b\n---\n|d4|R|\n|-|-|\n|1-3|*Oak*|\n|4|[Iron](x)|\n^doors",
            DOORS,
        ),
        ("# Doors\n\n- Roll once.\n- Listen first.\n\nd4 | R\n--|--\n1-3 | Oak\n4 | Iron", DOORS),
        ("# Doors\n\n| d4 | R |\n| 1-3 | Oak |\n| 4 | Iron |", DOORS),
        ("## Doors (d4)\n- **1-3:** Oak\n- **4:** Iron\n\n## Notes\n- x\n- y", DOORS),
        ("# Doors\n\n1-3. Oak\n\n4. Iron\n\nThat is all.", DOORS),
        ("# Doors\n```\n1-3 Oak\n4 Iron\n```", DOORS),
        ("> **Doors**\n>\n> |R|d4|\n> |-|-|\n> |Oak|1-3|\n> |Iron|4|", DOORS),
        ("|d4|1-3|4|\n|-|-|-|\n|Door|Oak|Iron|", UNNAMED),
        ("|d4|R|d4|R|\n|-|-|-|-|\n|1|A|3|C|\n|2|B|4|D|", "File 1d4: 1 A / 2 B / 3 C / 4 D"),
        ("|d4|R|\n|-|-|\n|1-3|Oak|\n\n|d4|R|\n|-|-|\n|4|Iron|", UNNAMED),
        ("1. A\n1. B\n1. C", "File 1d3: 1 A / 2 B / 3 C"),
        ("# T\n1. A\n2-3. B\n4. C", "T 1d4: 1 A / 2-3 B / 4 C"),
        ("# T\n1. A purse of\n   20 coins\n2. B", "T 1d2: 1 A purse of 20 coins / 2 B"),
        ("- 2 rats\n- 3 bats\n- An owl", "File 1d3: 1 2 rats / 2 3 bats / 3 An owl"),
        ("- A\n  - a\n- 2d6*10 or 1d4*5<br><name>", "File 1d2: 1 A; a / 2 2d6*10 or 1d4*5 <name>"),
        (
            "# Inn\n**Sign**\n- A\n- B\n\n**Host**\n- C\n- D",
            "Sign 1d2: 1 A / 2 B\nHost 1d2: 1 C / 2 D",
        ),
        ("# T\n\n2 guards stand here.\n\n1. A\n2. B", "T 1d2: 1 A / 2 B"),
        ("# T\nSmoke\nTar", "T 1d2: 1 Smoke / 2 Tar"),
        ("|Sign|Host|\n|-|-|\n|A|B|\n|C|D|", "File 1d2: 1 A | B / 2 C | D"),
    ]);
    refuses(&[(
        "|d2|R|\n|-|-|\n|1|A|\n|2|this|that|",
        "line 4: this row has 3 cells, and the header 2",
    )]);
}

#[test]
fn separated_cells() {
    reads(&[
        ("\u{feff}Doors,,\r\n,,\r\nd4,R,\r\n1-3,Oak,\r\n\r\n4,Iron,\r\n", DOORS),
        ("sep=;\nd4;R\n1-3;Oak\n4;Iron", UNNAMED),
        ("1-3\tOak\r4\tIron", UNNAMED),
        (",Roll,R\n,'1-3,Oak\n,4.0,Iron\n\n,From my notebook,", UNNAMED),
        ("Weight,R\n3,Oak\n1,Iron", UNNAMED),
        ("d4,R\n\u{1b}[1;32m1-3,Oak\u{1b}[0m\n４,Iron", UNNAMED),
        ("min,max,R\n1,3,Oak\n4,4,Iron", UNNAMED),
        ("R,d4\nOak,1-3\nIron,4", UNNAMED),
        ("d4,R\n1-3,Oak\nd4,R\n4,Iron", UNNAMED),
        (
            "d2,R\n1,\"Two\nlines\"\n2,Rope, 1,000 feet",
            "File 1d2: 1 Two lines / 2 Rope, 1,000 feet",
        ),
        (
            "1\t\"Halt!\" he cries, twice\n2\tA cart with\nthree wheels",
            "File 1d2: 1 \"Halt!\" he cries, twice / 2 A cart with three wheels",
        ),
        ("d2,Sign\n1,A\n2,B\n\nd2,Host\n1,C\n2,D", "Sign 1d2: 1 A / 2 B\nHost 1d2: 1 C / 2 D"),
        ("Sign,Host\nA,B\nC,D", "File 1d2: 1 A | B / 2 C | D"),
    ]);
    assert_eq!(tables("d2;Sign;Host\n1;A;B\n2;C;")[0].columns(), ["Sign", "Host"]);
    refuses(&[
        ("d3,R\n1,A\n2,\"B\n3,C", "line 3: a quote opens here"),
        ("d2,X,Y\n\n1,A,B\n2,C,D,E", "line 4: this row has 4 cells, and the header 3"),
    ]);
}

#[test]
fn text_pasted_from_a_book() {
    reads(&[
        ("Doors\nd4 Result\n1-3\nOak\n4\nIron\n\nRoll again for a lock.", DOORS),
        ("d4 Doors\n1-3 Oak\nd4 Doors\n4 Iron", DOORS),
        ("100 Doors\n1 A\n2 B", "100 Doors 1d2: 1 A / 2 B"),
        ("1-3 A band of\n12 goblins\n4-6 Rats", "File 1d6: 1-3 A band of 12 goblins / 4-6 Rats"),
        ("1 A camp,\n2 tents\n2 Rats", "File 1d2: 1 A camp, 2 tents / 2 Rats"),
        ("d2\n1 Rats\n2 A pit\n10 feet deep", "File 1d2: 1 Rats / 2 A pit 10 feet deep"),
        (
            "1 A nest\n2d6 rats\n2 A two-\nheaded ﬂy",
            "File 1d2: 1 A nest 2d6 rats / 2 A two-headed fly",
        ),
        ("d2 Sign\n1 A\n2 B\nd2 Host\n1 C\n2 D", "Sign 1d2: 1 A / 2 B\nHost 1d2: 1 C / 2 D"),
        ("Sign\n1 A\n2 B\n\nHost\n1 C\n2 D", "Sign 1d2: 1 A / 2 B\nHost 1d2: 1 C / 2 D"),
        ("1 Rope, frayed\n2 Coin, bent", "File 1d2: 1 Rope, frayed / 2 Coin, bent"),
    ]);
}

#[test]
fn bare_lists() {
    reads(&[
        ("Rope, frayed\nCoin, bent\n", "File 1d2: 1 Rope, frayed / 2 Coin, bent"),
        ("Smells:\nSmoke\n\nTar", "Smells 1d2: 1 Smoke / 2 Tar"),
        ("Result\nSmoke\nTar", "File 1d2: 1 Smoke / 2 Tar"),
        ("Smoke,\nTar,\n", "File 1d2: 1 Smoke / 2 Tar"),
        ("d2 Smells\nSmoke\nTar", "Smells 1d2: 1 Smoke / 2 Tar"),
        (
            "2d6 goblins\n3 rats\nAn owl\n1,000 gp",
            "File 1d4: 1 2d6 goblins / 2 3 rats / 3 An owl / 4 1,000 gp",
        ),
        ("Smells\n• Wet\ndog\n• Tar", "Smells 1d2: 1 Wet dog / 2 Tar"),
    ]);
}

#[test]
fn ron() {
    reads(&[
        ("// Mine\nTable(name: \"Doors\", rows: [(\"1-3\", \"Oak\"), (4, \"Iron\")])", DOORS),
        ("[(dice: \"d4\", rows: [(1, 3, \"Oak\"), (4, 4, \"Iron\")])]", UNNAMED),
        ("(rows: [\"A\", \"B\"])", "File 1d2: 1 A / 2 B"),
    ]);
    refuses(&[
        ("(name: \"T\",\nrows: [\n(1, \"A\"),\n(3, \"B\"),\n])", "line 4: a gap: no row covers 2"),
        ("(name: \"T\",\nrow: [])", "line 2: Unexpected field named `row`"),
        ("(name: \"T\", dice: \"six\", rows: [\"A\"])", "line 1: `six` is not a table's dice"),
    ]);
}
