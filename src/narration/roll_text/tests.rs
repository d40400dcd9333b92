use unicode_width::UnicodeWidthChar;

use super::*;
use crate::dice::{self, Definition, Definitions, Dialect, Expression, Kind, Options};
use crate::random::TypedFaces;

fn rolled(kind: Kind, input: &str, faces: &[i64]) -> Roll {
    let mut known = Definitions::default();
    known.insert(Definition::parse_macro("attack", "d20+5", &known).unwrap());
    known.insert(Definition::parse_die("sky", "sun, rain, storm").unwrap());
    let expression = Expression::parse_with(input, &Options::default().definitions(known)).unwrap();
    expression.roll_as(kind, &mut TypedFaces::new(faces.to_vec())).unwrap()
}

fn text(lines: &[Line]) -> String {
    lines.iter().map(|line| line.to_string().replace('✎', "")).collect::<Vec<_>>().join("\n")
}

#[track_caller]
fn reads(input: &str, faces: &[i64], wanted: &str) {
    assert_eq!(text(&lines(&rolled(Kind::Plain, input, faces))), wanted);
}

#[test]
fn one_set_and_one_modifier_have_a_fixed_form() {
    reads("3D8 - 1", &[4, 2, 8], "3d8-1: [4, 2, 8] - 1 = 13");
    reads("d12", &[7], "d12: [7] = 7");
    let as_kind = |kind, faces| text(&lines(&rolled(kind, "d10+1", faces)));
    assert_eq!(
        as_kind(Kind::Advantage, &[2, 9]),
        "d10+1 (Advantage): [9] + 1 = 10, dropped [2] + 1 = 3"
    );
    assert_eq!(
        as_kind(Kind::Disadvantage, &[2, 9]),
        "d10+1 (Disadvantage): [2] + 1 = 3, dropped [9] + 1 = 10"
    );
    assert_eq!(as_kind(Kind::Critical, &[2, 9]), "d10+1 (Critical!): [2, 9] + 1 = 12");
}

#[test]
fn scores_run_from_the_highest_with_the_dropped_die_last() {
    let roll = dice::scores(&mut TypedFaces::new([2, 6, 2, 3].repeat(6))).unwrap();
    assert_eq!(text(&lines(&roll)), ["[6, 3, 2, (2)] = 11"; 6].join("\n"));
}

#[test]
fn duality_names_the_higher_die() {
    let duality = |modifier, faces: [i64; 2]| {
        text(&lines(&dice::duality(modifier, &mut TypedFaces::new(faces)).unwrap()))
    };
    assert_eq!(duality(2, [9, 4]), "Duality: Hope [9] + Fear [4] + 2 = 15 with Hope");
    assert_eq!(duality(-1, [4, 9]), "Duality: Hope [4] + Fear [9] - 1 = 12 with Fear");
    assert_eq!(duality(0, [5, 5]), "Duality: Hope [5] + Fear [5] = 10, critical success");
}

#[test]
fn the_reading_is_shown_only_where_it_is_not_plain() {
    reads("2d6+1×10", &[4, 2], "2d6+1×10 → (2d6+1)*10: ([4, 2] + 1) * 10 = 70");
    reads("(2d6+1)x10", &[4, 2], "(2d6+1)x10: ([4, 2] + 1) * 10 = 70");
    reads("1d6 × 1,000", &[4], "1d6×1,000: [4] * 1000 = 4000");
    reads("$attack*2", &[3], "$attack*2 → (1d20+5)*2: ([3] + 5) * 2 = 16");
    reads("d20 adv", &[3, 8], "d20 adv: [(3), 8] = 8");
    let bx = Expression::parse_with("2d6+1*10", &Options::default().dialect(Dialect::Bx)).unwrap();
    let roll = bx.roll(&mut TypedFaces::new([1, 2])).unwrap();
    assert_eq!(text(&lines(&roll)), "2d6+1*10 → (2d6+1)*10: ([1, 2] + 1) * 10 = 40");
}

#[test]
fn each_fate_of_a_die_shows_without_colour() {
    reads("2d6r1!kh2", &[1, 6, 2, 3], "2d6r1!kh2: [1↻, 6!, (2), 3] = 9");
    reads("3d10>=7f1cs", &[10, 1, 4], "3d10>=7f1cs: [10✓★, 1✗, 4] = 0 successes");
    reads("1d20cf", &[1], "1d20cf: [1†] = 1");
    reads("1d6!!p", &[6, 6, 2], "1d6!!p: [12‹6!+6→5!+2→1›] = 12");
    reads("2d6min3", &[1, 4], "2d6min3: [1→3, 4] = 7");
    assert_eq!(working(&rolled(Kind::Plain, "2d6+3", &[4, 2])).to_string(), "[4✎, 2✎] + 3 = 9");
    let legend: String = legend().iter().map(Line::to_string).collect();
    assert!("(↻!✓✗★†→‹✎".chars().all(|glyph| legend.contains(glyph) && glyph.width() == Some(1)));
}

#[test]
fn looks_choose_roles_and_unknown_ones_are_plain() {
    let line = working(&rolled(Kind::Plain, "[1,2,3]look[1:good,1:mauve,muted]", &[]));
    let role = |text| line.spans().iter().find(|span| span.text().contains(text)).unwrap().role;
    assert_eq!(["1", "2", "3"].map(role), [Role::Good, Role::Die, Role::Muted]);
}

#[test]
fn the_rest_of_the_language_reads_as_its_working() {
    reads("(1d4)d6", &[2, 1, 6], "(1d4)d6: ([2])d6 [1, 6] = 7");
    reads("{2d6, 1d8}kh1", &[1, 2, 5], "{2d6, 1d8}kh1: {[1, 2], [5]} [(3), 5] = 5");
    reads("5d10o", &[7, 3, 7, 3, 3], "5d10o: [7, 3, 7, 3, 3] = 2 sets: 3×3, 2×7");
    reads("3d10g10", &[7, 3, 5], "3d10g10: [7, 3, 5] = 1 group: 7+5");
    reads("2d6[fire]+3 # axe", &[1, 2], "2d6+3: [1, 2] fire + 3 = 6  # axe");
    reads("1d20i[>9]{2d4}", &[12, 1, 2], "1d20i[>9]{2d4}: [12] → [1, 2] = 3");
    reads("2L[a,b]", &[2, 1], "2L[a,b]: [2, 1] = b, a");
    reads("3d{sky}", &[2, 1, 2], "3d{sky}: [rain, sun, rain] = 1 sun, 2 rain");
    reads("repeat(d6, 2)", &[2, 5], "repeat(d6,2): 2, 5\n  [2] = 2\n  [5] = 5");
    reads("1d6; m[1]", &[5], "1d6, m[1]:\n  $1  [5] merged\n  $2  [5] = 5");
    reads("\"a\\nb\u{1b}\"", &[], "\"a\\nb\u{fffd}\": a\nb\u{fffd}");
    let greedy = text(&lines(&rolled(Kind::Plain, "13d1g13", &[1; 13])));
    assert!(greedy.lines().nth(1).unwrap().starts_with("  greedy-groups: "), "{greedy}");
}

#[test]
fn the_tree_has_a_line_for_each_part_and_die() {
    let roll = rolled(Kind::Plain, "(1d2)d6!kh1-1[curse]", &[1, 6, 2]);
    let wanted = "\
(1d2)d6!kh1-1
  sum = 5
    1d6 = 6
      count: 1d2 = 1
        1  typed
      6!  typed, exploded
      (2)  typed, from an explosion, dropped
    - 1  # curse";
    assert_eq!(text(&tree(&roll)), wanted);
}

#[test]
fn the_deepest_roll_is_worded_on_a_small_stack() {
    let worded = || {
        let input = "0+{".repeat(32) + "1d1" + &"}^1*1".repeat(32);
        let roll = rolled(Kind::Plain, &input, &[1]);
        (text(&lines(&roll)).ends_with(" = 1"), tree(&roll).len())
    };
    let thread = std::thread::Builder::new().stack_size(2 << 20).spawn(worded).unwrap();
    // Each level has four nodes, three numbers and a die; then come the caption, the d1 and its die.
    assert_eq!(thread.join().unwrap(), (true, 32 * 8 + 3));
}

#[test]
fn a_roll_edited_into_nonsense_is_still_worded() {
    let nodes = [
        "Chain(terms:[],total:1)",
        "Set((of:Some(D(-4)),dice:[(value:1,rolls:[(value:9223372036854775807,is:[Exploded]),(value:9)])],total:0))",
        "Set((dice:[],total:3,with:Some((counts:Sets,groups:[[]],first:[(Cap,Sentence(\"\"))]))))",
        "Branch((subject:Sentence(\"x\"),cases:[7,8],listed:true))",
        "Repeat((results:[]))",
        "Call(function:Abs,arguments:[],total:0)",
    ];
    let results = nodes.map(|node| format!("(node:{node})")).into_iter().chain([String::new()]);
    for result in results {
        for kind in ["Plain", "Advantage", "Scores", "Duality"] {
            let stored =
                format!("(canonical:\"x\",kind:{kind},results:[{result}],dropped:[{result}])");
            let roll: Roll = ron::from_str(&stored).unwrap();
            assert!(!lines(&roll).is_empty() && !tree(&roll).is_empty(), "{stored}");
            assert_eq!(roll.faces().count(), 0);
        }
    }
}
